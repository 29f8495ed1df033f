//! The game's tables to read and search, our rulings, and the campaign's house rules.

mod grid;
mod house_rules;
mod library;

use itertools::Itertools;

use self::house_rules::HouseRules;
use self::library::Library;
use crate::search::reference::{self, Shelf};
use crate::ui::prelude::*;
use crate::words::mentions;

#[derive(Default)]
pub(super) struct Rulebook {
    tab: Shelf,
    query: String,
    library: Library,
    house_rules: HouseRules,
}

impl Rulebook {
    pub(super) fn open(&mut self, shelf: Shelf, query: String) {
        (self.tab, self.query) = (shelf, query);
    }

    pub(super) fn open_table(&mut self, title: &'static str, query: String, scene: &Scene<'_>) {
        let shelf = self.library.turn_to(title, scene).unwrap_or(self.tab);
        self.open(shelf, query);
    }
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let tabs = [self.library.shelves(scene), vec![Shelf::Rulings, Shelf::HouseRules]].concat();
        if !tabs.contains(&self.tab) {
            self.tab = tabs[0];
        }
        let top = ui.available_rect_before_wrap();
        if ui.tabs_among(&tabs, &mut self.tab) {
            self.query.clear();
        }
        let corner = top.with_min_x(top.right() - size::SIDEBAR).translate(egui::vec2(0.0, -space::SMALL));
        let is_retyped = ui
            .new_child(egui::UiBuilder::new().max_rect(corner))
            .search_box(&mut self.query, "Search")
            .changed();
        match self.tab {
            Shelf::HouseRules => self.house_rules.show(ui, scene, &mut self.query),
            Shelf::Rulings => {
                ui.card(|ui| ui.scrolling("rulings", |ui| ui.markdown(&rulings(scene, &self.query))))
            }
            _ => self.library.show(ui, scene, &mut self.tab, &self.query, is_retyped),
        }
    }
}

/// Those in play that mention the query, under their headings.
fn rulings(scene: &Scene<'_>, query: &str) -> String {
    let rulings = reference::rulings(scene.history.rules_at(scene.at));
    let found = rulings
        .filter(|(heading, line)| mentions(&format!("{heading} {line}"), query))
        .chunk_by(|&(heading, _)| heading);
    let sections = found
        .into_iter()
        .map(|(heading, lines)| format!("## {heading}\n{}\n\n", lines.map(|(_, line)| line).join("\n")));
    Some(sections.collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "Nothing matches.".to_owned())
}

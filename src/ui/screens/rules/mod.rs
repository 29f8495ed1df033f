//! The game's tables to read and search, our rulings, and the campaign's house rules.

mod grid;
mod house_rules;
mod library;
mod pages;

use self::house_rules::HouseRules;
use self::library::Library;
use crate::rules::{Feature, RULINGS, house};
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

keywords! {
    Tab {
        People = "people", "People";
        Gear = "gear", "Gear";
        Magic = "magic", "Magic";
        Fighting = "fighting", "Fighting";
        Health = "health", "Health";
        Overland = "overland", "Overland";
        Rulings = "rulings", "Rulings";
        HouseRules = "house-rules", "House rules";
    }
}

#[derive(Default)]
pub(super) struct Rulebook {
    tab: Tab,
    query: String,
    library: Library,
    house_rules: HouseRules,
}

impl Rulebook {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let tabs = [self.library.shelves(scene), vec![Tab::Rulings, Tab::HouseRules]].concat();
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
            Tab::HouseRules => self.house_rules.show(ui, scene, &mut self.query),
            Tab::Rulings => {
                ui.card(|ui| ui.scrolling("rulings", |ui| ui.markdown(&rulings(scene, &self.query))))
            }
            _ => self.library.show(ui, scene, &mut self.tab, &self.query, is_retyped),
        }
    }
}

/// Those in play that mention the query, under their headings.
fn rulings(scene: &Scene<'_>, query: &str) -> String {
    let sections =
        |text: &'static str| text.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    let is_in_play = |heading: &str| match heading {
        "Time" => true,
        "Healing" => scene.uses(Feature::Healing),
        "Travel" | "The map" | "Pace and supplies" => scene.uses(Feature::Travel),
        "Crafting" => scene.uses(Feature::Crafting),
        _ => scene.uses(Feature::Sheets),
    };
    let of_the_house = sections(house::RULINGS).filter(|_| scene.uses(Feature::Attributes));
    let in_play = of_the_house.chain(sections(RULINGS).filter(|(heading, _)| is_in_play(heading)));
    let found = in_play.filter_map(|(heading, rulings)| {
        let found: Vec<_> = rulings
            .lines()
            .filter(|line| !line.is_empty() && mentions(&format!("{heading} {line}"), query))
            .collect();
        (!found.is_empty()).then(|| format!("## {heading}\n{}\n\n", found.join("\n")))
    });
    Some(found.collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "Nothing matches.".to_owned())
}

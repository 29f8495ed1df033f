//! The book's tables to search, our rulings, and the campaign's house rules.

mod house_rules;
mod reference;

use self::reference::Reference;
use crate::campaign::facts::OwnSpell;
use crate::rules::RULINGS;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

keywords! {
    Tab {
        Races = "races", "Races";
        Classes = "classes", "Classes";
        SkillCosts = "skill-costs", "Skill costs";
        Skills = "skills", "Skills";
        Equipment = "equipment", "Equipment";
        Paths = "paths", "Paths";
        Spells = "spells", "Spells";
        Rulings = "rulings", "Rulings";
        HouseRules = "house-rules", "House rules";
    }
}

#[derive(Default)]
pub(super) struct Rulebook {
    tab: Tab,
    query: String,
    reference: Memo<Tab, Reference>,
}

impl Rulebook {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.tabs(&mut self.tab);
        if self.tab == Tab::HouseRules {
            return ui.card(|ui| house_rules::show(ui, scene));
        }
        ui.toolbar(
            |ui| _ = ui.search_box(&mut self.query, "Search"),
            |ui| {
                if matches!(self.tab, Tab::Paths | Tab::Spells) && ui.secondary("Add a spell").clicked() {
                    scene.compose(OwnSpell { level: 1, ..OwnSpell::default() });
                }
            },
        );
        ui.card(|ui| match self.tab {
            Tab::Rulings => ui.scrolling("rulings", |ui| ui.markdown(&rulings(&self.query))),
            tab => self.reference.get(scene.history, &tab, || Reference::of(tab, scene.history)).show(
                ui,
                scene,
                &self.query,
            ),
        });
    }
}

/// Those that mention the query, under their headings.
fn rulings(query: &str) -> String {
    let sections = RULINGS.split("\n## ").skip(1).filter_map(|section| {
        let (heading, rulings) = section.split_once('\n')?;
        let found: Vec<_> = rulings
            .lines()
            .filter(|line| !line.is_empty() && mentions(&format!("{heading} {line}"), query))
            .collect();
        (!found.is_empty()).then(|| format!("## {heading}\n{}\n\n", found.join("\n")))
    });
    Some(sections.collect::<String>())
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| "Nothing matches.".to_owned())
}

//! The world's pages, its tables, and the party's loot.

mod aside;
mod dated;
mod list;
mod loot;
mod page;
mod tables;
pub(super) mod today;

pub(super) use self::page::texts;
use crate::campaign::facts::{RollTable, TableKind};
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tab {
        Pages = "pages", "Pages";
        Tables = "tables", "Tables";
        Loot = "loot", "Loot";
    }
}

#[derive(Default)]
pub(super) struct World {
    list: list::PageList,
    page: page::OpenPage,
}

impl World {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut tab = scene.chosen.world_tab;
        if ui.tabs(&mut tab) {
            scene.desk().chosen.world_tab = tab;
        }
        match tab {
            Tab::Pages => self.pages(ui, scene),
            Tab::Tables => tables::show(ui, scene),
            Tab::Loot => ui.scrolling("loot", |ui| loot::of_the_party(ui, scene)),
        }
    }

    fn pages(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let world = scene.campaign().world();
        let chosen = scene.chosen.page.and_then(|key| world.page(key));
        let Some(page) = chosen.or_else(|| world.page(self.list.first(scene)?)) else {
            let purpose =
                "People, places, factions, quests and lore, each on a page that links to the others.";
            return ui.empty_state("No page yet", purpose, |ui| {
                scene.first_steps(ui, &[Action::NewPage, Action::Import]);
            });
        };
        ui.split(
            size::LIST,
            |ui| self.list.show(ui, scene, page.key()),
            |ui| _ = ui.push_id(page.key(), |ui| ui.scrolling("page", |ui| self.page.show(ui, scene, &page))),
        );
    }
}

impl Scene<'_> {
    pub(crate) fn new_table(&self) {
        self.desk().chosen.world_tab = Tab::Tables;
        self.desk().turn_to(super::Screen::World);
        self.compose(RollTable { kind: TableKind::Other, ..RollTable::default() });
    }
}

//! The map and the planner, the journeys made and planned, and the tables rolled on the way.

mod changes;
mod compare;
mod journeys;
mod log;
mod planner;
mod routes;
mod tables;
pub(super) mod today;

use self::planner::Planner;
use crate::campaign::{CreatureId, JourneyId};
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tab {
        Map = "map", "Map";
        Days = "days", "Day by day";
        Compare = "compare", "Compare";
        Journeys = "journeys", "Journeys";
        Tables = "tables", "Weather and encounters";
    }
}

#[derive(Default)]
pub(super) struct Travel {
    /// Left open, the map if there is one.
    tab: Option<Tab>,
    planner: Planner,
    /// The journey that was last in hand; when another is, it is shown.
    shown: Option<JourneyId>,
}

impl Travel {
    pub(super) fn open(&mut self, tab: Tab, scene: &Scene<'_>) {
        (self.tab, self.shown) = (Some(tab), scene.chosen.journey);
    }

    pub(super) fn point_out(&mut self, hex: Hex, scene: &Scene<'_>) {
        self.open(Tab::Map, scene);
        self.planner.map.sought = Some(hex);
    }

    pub(super) fn plan_the_rest(
        &mut self,
        id: JourneyId,
        turn_back: bool,
        carrying: Option<CreatureId>,
        scene: &Scene<'_>,
    ) {
        let rest = scene.history.trip(id).and_then(|trip| changes::continuation(scene, trip, turn_back));
        let Some(mut journey) = rest else { return };
        if let Some(who) = carrying {
            changes::seat(who, &mut journey, scene);
        }
        self.open(if journey.from.is_some() { Tab::Map } else { Tab::Days }, scene);
        self.planner.begin(journey, scene);
    }

    pub(super) fn show_whole_map(&mut self, scene: &Scene<'_>) {
        self.open(Tab::Map, scene);
        self.planner.map = Default::default();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if std::mem::replace(&mut self.shown, scene.chosen.journey) != scene.chosen.journey {
            self.tab = Some(Tab::Journeys);
        }

        let has_rules = scene.history.rules_at(scene.at).marching().sets_a_pace();
        let planning = match scene.campaign().map().tiles.is_empty() {
            true if has_rules => Tab::Compare,
            true => Tab::Days,
            false => Tab::Map,
        };
        let mut tab = self.tab.unwrap_or(planning);
        if ui.some_tabs(&mut tab, |tab| has_rules || tab != Tab::Compare) {
            self.tab = Some(tab);
        }
        match tab {
            Tab::Map | Tab::Days | Tab::Compare => self.planner.show(ui, scene, tab),
            Tab::Tables => ui.scrolling("tables", |ui| tables::show(ui, scene)),
            Tab::Journeys => journeys::show(ui, scene),
        }
    }
}

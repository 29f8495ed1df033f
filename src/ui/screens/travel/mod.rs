//! The map and the planner, the journeys made and planned, and the tables rolled on the way.

mod journeys;
mod log;
mod planner;
mod tables;

use self::planner::Planner;
use crate::campaign::JourneyId;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tab {
        Plan = "plan", "Plan and map";
        Journeys = "journeys", "Journeys";
        Tables = "tables", "Weather and encounters";
    }
}

#[derive(Default)]
pub(super) struct Travel {
    tab: Tab,
    planner: Planner,
    /// The journey that was last in hand; when another is, it is shown.
    shown: Option<JourneyId>,
}

impl Travel {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if std::mem::replace(&mut self.shown, scene.chosen.journey) != scene.chosen.journey {
            self.tab = Tab::Journeys;
        }
        ui.tabs(&mut self.tab);
        match self.tab {
            Tab::Plan => self.planner.show(ui, scene),
            Tab::Tables => ui.scrolling("tables", |ui| tables::show(ui, scene)),
            Tab::Journeys => {
                if let Some(continuation) = journeys::show(ui, scene) {
                    self.planner.begin(continuation, scene);
                    self.tab = Tab::Plan;
                }
            }
        }
    }
}

//! A calendar on its way in.

use super::{Preview, all_warnings};
use crate::exchange::{ImportedCalendar, Plan};
use crate::refusal::Result;
use crate::ui::prelude::*;

/// What a calendar's file brings, and what it cannot. Where it can be read in several ways, the
/// others are offered.
pub(crate) fn calendar_report(ui: &mut Ui, imported: &mut ImportedCalendar) {
    ui.add_space(space::SMALL);
    if !imported.others.is_empty() {
        ui.section("Read it as");
        let reading = |imported: &ImportedCalendar| format!("{}: {}", imported.label, imported.today());
        let others = || imported.others.iter().map(reading).enumerate().collect();
        if let Some(other) = ui.picker("Read it as", &reading(imported), others) {
            imported.turn_to(other);
        }
        ui.add_space(space::SMALL);
    }
    ui.section("What comes in");
    for line in imported.came_in() {
        ui.label(line);
    }
    ui.add_space(space::SMALL);
    ui.section("What does not");
    all_warnings(ui, &imported.left_out);
    if imported.left_out.is_empty() {
        ui.muted("Nothing is left out.");
    }
}

impl Preview for ImportedCalendar {
    fn show(&mut self, ui: &mut Ui, _: &Scene<'_>) {
        calendar_report(ui, self);
    }

    fn amount(&self) -> Option<String> {
        Some("the calendar".to_owned())
    }

    fn plan(&self, history: &History) -> Option<Result<Plan>> {
        Some(self.command(history).map(|command| Plan::of(command, history)))
    }
}

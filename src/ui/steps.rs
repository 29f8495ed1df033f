//! The question that a step of a plan puts when the clock reaches it.

use super::prelude::*;
use crate::calendar::Span;
use crate::campaign::Id;
use crate::campaign::facts::{Note, StepOutcome};
use crate::daybook::{Command, Draft, WorldCommand};

impl Scene<'_> {
    /// Its three answers, side by side.
    pub(super) fn step_answers(&self, ui: &mut Ui, id: Id<Note>) {
        let (Ok(entry), Ok(note)) = (self.campaign().entry(id), self.campaign().get(id)) else { return };
        let settle = |outcome| {
            let fact = Note { outcome: Some(outcome), ..note.clone() }.into();
            let step = Command::Amend(entry.id, Draft { fact, ..Draft::of(entry) });
            self.answer(Command::Together(Some(format!("{outcome}: {}", note.title)), vec![step]));
        };
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::SMALL;
            if ui.act_on("It happens", &note.title) {
                settle(StepOutcome::Happened);
            }
            let later = ui.compact("Put it off…").accessible_name(format!("Put it off: {}", note.title));
            egui::Popup::menu(&later).show(|ui| {
                let week = self.history.calendar().week();
                ui.caption("The later steps move with it.");
                for (label, span) in [
                    ("By a day", Span::DAY),
                    ("By three days", Span::DAY * 3),
                    ("By a week", week),
                    ("By two weeks", week * 2),
                    ("By four weeks", week * 4),
                ] {
                    if ui.menu_item(label).clicked() {
                        // One that the clock has run past is put off from now.
                        let by = self.history.now().max(entry.at) + span - entry.at;
                        self.answer(Command::World(WorldCommand::PutOff(id, by)));
                    }
                }
            });
            if ui.act_on("It was foiled", &note.title) {
                settle(StepOutcome::Foiled);
            }
        });
    }

    /// Leaves the notice as it is, since that may offer to go on.
    fn answer(&self, command: Command) {
        let answered = self.desk().daybook.apply(command);
        self.report(answered.map(drop));
    }

    /// A step with its page, its words and its answers, if it still waits for one.
    pub(super) fn step_question(&self, ui: &mut Ui, id: Id<Note>) {
        let Some(note) = self.campaign().world().step_due(id, self.history.now()) else { return };
        let whose = note.page.map(|page| format!("{}: ", self.campaign().name(page))).unwrap_or_default();
        ui.horizontal_top(|ui| {
            ui.icon(Icon::Flag, Tone::Accent);
            ui.vertical(|ui| {
                ui.bold(format!("{whose}{}", note.title));
                if !note.text.is_empty() {
                    ui.muted(crate::markdown::opening(&note.text, 200));
                }
                self.step_answers(ui, id);
            });
        });
    }
}

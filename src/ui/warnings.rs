//! Warnings where they show, each with the one press that allows it.

use super::prelude::*;
use crate::campaign::history::Warning;
use crate::daybook::{Acceptance, Command};

impl Scene<'_> {
    pub(crate) fn warning_row(&self, ui: &mut Ui, warning: &Warning) {
        let text = warning.describe(self.history);
        ui.wrapping_ends(|ui| ui.warning(&text), |ui| self.allow_button(ui, warning, &text));
    }

    /// For one that is allowed already, it takes that back.
    pub(crate) fn allow_button(&self, ui: &mut Ui, warning: &Warning, text: &str) {
        let accepted = !self.history.is_allowed(warning);
        let (label, hint) = match accepted {
            true => ("Allow", "It then shows only under Timeline › Warnings"),
            false => ("Warn again", "It shows on Today again"),
        };
        if ui.compact(label).accessible_name(format!("{label}: {text}")).on_hover_text(hint).clicked() {
            let only = Some(warning.concern.clone());
            self.run(Command::Accept(Acceptance { entry: warning.entry, only, accepted }));
        }
    }
}

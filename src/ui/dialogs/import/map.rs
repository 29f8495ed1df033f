//! A Text Mapper file on its way in: its scale, and what it brings.

use crate::daybook::{Command, MapCommand, Outcome, preview};
use crate::refusal::Result;
use crate::ui::forms::travel::read_miles;
use crate::ui::memo::Memo;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;

pub(super) struct Map {
    import: MapCommand,
    form: FormState,
    /// The scale changes nothing that is previewed.
    preview: Memo<(), Result<Outcome>>,
    is_sound: bool,
}

impl Map {
    pub(super) fn new(import: MapCommand) -> Self {
        Self { import, form: FormState::default(), preview: Memo::default(), is_sound: false }
    }

    pub(super) fn is_ready(&self) -> bool {
        self.is_sound && !self.form.seen.unreadable_field
    }

    pub(super) fn command(&self) -> Command {
        Command::Map(self.import.clone())
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let previewed = self
            .preview
            .get(scene.history, &(), || preview(Command::Map(self.import.clone()), scene.history));
        self.is_sound = previewed.is_ok();
        let outcome = match previewed {
            Ok(outcome) => outcome,
            Err(refusal) => return ui.error(refusal.to_string()),
        };
        if let MapCommand::Import(_, hex_miles) = &mut self.import {
            let miles = hex_miles.get_or_insert(scene.campaign().map().layout.hex_miles);
            self.form.show(ui, Some(scene.history), |form| {
                form.parsed(
                    "",
                    "Miles across a hex",
                    "8",
                    miles,
                    |&miles| f64::from(miles).to_string(),
                    read_miles,
                );
            });
        }
        let map = outcome.history.campaign().map();
        ui.section("What comes in");
        let places = map.places().count();
        for (name, amount) in [("Hexes", map.tiles.len()), ("Named places", places)] {
            ui.fact_row(name, |ui| _ = ui.label(grouped(amount as i64)));
        }
        warning_list(ui, &outcome.warnings);
    }
}

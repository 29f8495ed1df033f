//! A map on its way in: its scale, and what it brings.

use super::{Preview, all_warnings};
use crate::exchange::{ImportedMap, Plan};
use crate::refusal::Result;
use crate::ui::forms::travel::read_miles;
use crate::ui::prelude::*;

pub(super) struct Map {
    imported: ImportedMap,
    amounts: [(&'static str, usize); 5],
    form: FormState,
}

impl Map {
    pub(super) fn new(imported: ImportedMap) -> Self {
        let tiles = || imported.tiles.values().flatten();
        let amounts = [
            ("Hexes", tiles().count()),
            (
                "With a road, trail or river",
                tiles().filter(|tile| tile.roads | tile.trails | tile.rivers != 0).count(),
            ),
            ("With a note", tiles().filter(|tile| !tile.note.is_empty()).count()),
            ("Named places", tiles().filter(|tile| !tile.place.is_empty()).count()),
            ("Places for the GM only", imported.hidden_places.len()),
        ];
        Self { imported, amounts, form: FormState::default() }
    }
}

impl Preview for Map {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.form.show(ui, Some(scene.history), |form| {
            let miles = &mut self.imported.hex_miles;
            form.parsed(
                "",
                "Miles across a hex",
                "8",
                miles,
                |&miles| f64::from(miles).to_string(),
                read_miles,
            );
        });
        ui.section("What comes in");
        for (name, amount) in self.amounts.into_iter().filter(|(_, amount)| *amount > 0) {
            ui.fact_row(name, |ui| _ = ui.label(grouped(amount as i64)));
        }
        all_warnings(ui, &self.imported.warnings);
        if !scene.campaign().map().tiles.is_empty() {
            ui.warning("This takes the place of the map that is there.");
        }
    }

    fn amount(&self) -> Option<String> {
        (!self.form.seen.unreadable_field).then(|| "the map".to_owned())
    }

    fn plan(&self, history: &History) -> Option<Result<Plan>> {
        Some(Ok(self.imported.plan(history)))
    }
}

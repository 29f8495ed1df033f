//! The sections of a sheet, each on a card.

use crate::games::sheet::{Readers, Row};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    const ABREAST: f32 = 4.0;
    let mut sections = creature.sheet();
    sections.retain(|section| section.readers == Readers::Everyone && !section.rows.is_empty());
    // Four abreast where they fit, and never three and one.
    let quarter = (ui.available_width() / ABREAST - space::CARD).floor();
    let least_width = if quarter > size::SIDEBAR { quarter } else { size::CARD.max(quarter * 1.5) };
    ui.card_grid(sections.len(), least_width, |ui, card| {
        ui.section(&sections[card].heading);
        for row in sections[card].rows.iter().filter(|row| !row.name.is_empty()) {
            show_row(ui, scene, row);
        }
    });
    let counters = creature.counters();
    if !counters.is_empty() {
        ui.card(|ui| {
            ui.section("Counters");
            crate::ui::screens::counters::rows(ui, scene, creature, &counters);
        });
    }
    if !creature.fact.notes.is_empty() {
        ui.card(|ui| {
            ui.section("Notes");
            ui.markdown(&creature.fact.notes);
        });
    }
}

pub(crate) fn show_row(ui: &mut Ui, scene: &Scene<'_>, row: &Row) {
    const LONGEST_ON_A_LINE: usize = 32;
    if row.working.is_none() && row.name.len() + row.text.len() > LONGEST_ON_A_LINE {
        ui.horizontal_wrapped(|ui| (ui.muted(&row.name), ui.label(&row.text)));
        return;
    }
    let figure = |ui: &mut Ui| match &row.working {
        Some(working) => scene.figure(ui, row.text.clone(), || working.clone()),
        None => _ = ui.label(&row.text),
    };
    let Some(fact) = &row.leads_to else { return ui.fact_row(&row.name, figure) };
    let link = |ui: &mut Ui| {
        if ui.name_link(&row.name).clicked() {
            scene.compose(fact.clone());
        }
    };
    ui.ends(link, figure);
}

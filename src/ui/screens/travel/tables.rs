//! The tables that a journey can roll on.

use itertools::Itertools;

use crate::campaign::facts::{RollTable, TableKind, TableRow};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let (campaign, rules) = (scene.campaign(), scene.history.rules_at(scene.at));
    let mut seasons: Vec<_> =
        campaign.calendar().spec().seasons.iter().map(|season| Some(season.name.as_str())).unique().collect();
    seasons.extend(seasons.is_empty().then_some(None));
    ui.section("Weather, by season");
    ui.card_grid(seasons.len(), size::SIDEBAR, |ui, index| {
        let (name, table) =
            (seasons[index].unwrap_or("All year"), campaign.weather_table(seasons[index], rules));
        ui.toolbar(
            |ui| _ = ui.title(name),
            |ui| match campaign.all::<RollTable>().rfind(|(_, _, own)| **own == table) {
                Some((id, ..)) => scene.amend_button(ui, id, name),
                None => {
                    _ = ui
                        .icon_button(Icon::Pencil, &format!("Edit {name}"))
                        .clicked()
                        .then(|| scene.compose(table.clone()))
                }
            },
        );
        rows(ui, &table);
    });
    ui.toolbar(
        |ui| _ = ui.section("Encounters, by terrain"),
        |ui| {
            if ui.secondary("Make a table").clicked() {
                scene.compose(RollTable {
                    chance: 15,
                    rows: vec![TableRow { weight: 1, result: String::new() }],
                    ..RollTable::default()
                });
            }
        },
    );
    let tables: Vec<_> =
        campaign.all::<RollTable>().filter(|(_, _, table)| table.kind == TableKind::Encounters).collect();
    if tables.is_empty() {
        ui.empty_state(
            "No encounter tables",
            "A journey can check your tables once a day. An encounter stops the clock at noon.",
            |_| {},
        );
    }
    ui.push_id("encounters", |ui| {
        ui.card_grid(tables.len(), size::CARD, |ui, index| {
            let (id, _, table) = tables[index];
            let name = format!(
                "{}, {}% a day",
                capitalised(table.applies_to.as_deref().unwrap_or("anywhere")),
                table.chance
            );
            ui.toolbar(|ui| _ = ui.title(&name), |ui| scene.amend_button(ui, id, &name));
            rows(ui, table);
        });
    });
}

fn rows(ui: &mut Ui, table: &RollTable) {
    let total = table.rows.iter().map(|row| row.weight).sum::<i64>().max(1);
    for row in table.rows.iter().take(20) {
        ui.fact_row(&row.result, |ui| _ = ui.label(crate::dice::percent(row.weight as f64 / total as f64)))
    }
}

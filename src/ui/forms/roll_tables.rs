//! A table of weather or of encounters.

use crate::campaign::facts::{RollTable, TableKind, TableRoll, TableRow};
use crate::campaign::world::tables::{list_of_rows, rows_of_list};
use crate::ui::prelude::*;

pub(super) fn table(form: &mut Form<'_>, table: &mut RollTable) {
    if table.kind == TableKind::Other {
        form.text("name", "Name", "What it is rolled by", table.name.get_or_insert_default());
        form.list("rows", "Rows", &mut table.rows, |rows| list_of_rows(rows), rows_of_list);
        form.ui.caption("A row on each line; paste any list. 3-5. gives a row its numbers. Dice and [[tables]] in a row are rolled too.");
        return;
    }
    let history = form.history();
    if table.kind == TableKind::Encounters {
        let terrains = || history.rules_at(history.now()).travel.terrain.keys().cloned();
        form.pair(
            |form| {
                form.pick_or_none(
                    "terrain",
                    ("Terrain", "Any"),
                    &mut table.applies_to,
                    |name| capitalised(name),
                    terrains,
                )
            },
            |form| form.number("chance", "Chance each day, in percent", &mut table.chance),
        );
    }
    form.field("rows", "Results, and the weight of each", |form| {
        for (line, row) in (1..).zip(&mut table.rows) {
            form.pair(
                |form| match table.kind {
                    TableKind::Weather => _ = form.ui.label(&row.result),
                    TableKind::Encounters | TableKind::Other => {
                        _ = form.input(
                            &format!("Result {line}"),
                            "",
                            &mut row.result,
                            String::clone,
                            |text| Ok(text.to_owned()),
                        )
                    }
                },
                |form| {
                    _ = form.input(
                        &format!("Weight {line}"),
                        "",
                        &mut row.weight,
                        i64::to_string,
                        read_number,
                    )
                },
            );
        }
        if table.kind == TableKind::Encounters {
            let (adds, drops) = form.wrapped(|ui| {
                (
                    ui.compact("Add a result").clicked(),
                    table.rows.len() > 1 && ui.compact("Drop the last").clicked(),
                )
            });
            table.rows.resize(
                table.rows.len() + usize::from(adds) - usize::from(drops),
                TableRow { weight: 1, result: String::new() },
            );
        }
    });
}

pub(super) fn roll(form: &mut Form<'_>, roll: &mut TableRoll) {
    let sides = form.history().campaign().world().table(&roll.table).map_or(0, RollTable::sides);
    form.optional_number("roll", &format!("{}: d{sides}", roll.table), "Rolled for you", &mut roll.roll);
    if !roll.text.is_empty() {
        form.notes("text", "What it came to", &mut roll.text);
    }
}

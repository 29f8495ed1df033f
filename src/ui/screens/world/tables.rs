//! Tables to roll on: the campaign's own, and those that come with the program.

use crate::campaign::EntryId;
use crate::campaign::facts::{RollTable, TableRoll};
use crate::campaign::world::Linked;
use crate::campaign::world::tables::numbers_of;
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::words::same_name;

const LATEST_ROLLS: usize = 8;

type Listed<'a> = (Option<EntryId>, &'a RollTable);

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let world = scene.campaign().world();
    let tables = world.tables();
    let chosen = scene.chosen.table.and_then(|table| world.table_at(table));
    let chosen = tables.iter().find(|(_, table)| chosen.is_some_and(|chosen| std::ptr::eq(chosen, *table)));
    let Some(&(id, table)) = chosen.or(tables.first()) else { return };
    let list = |ui: &mut Ui| {
        scene.bind(ui.primary(Action::NewTable.label()), Action::NewTable);
        let row = |&(id, other): &Listed<'_>| ListRow {
            title: other.title().to_owned(),
            detail: crate::markdown::opening(&other.rows[0].result, 60),
            badge: id.is_some().then(|| (Tone::Accent, "Yours".to_owned())),
            is_chosen: std::ptr::eq(other, table),
        };
        if let Some(&(id, table)) = ui.searchable_chooser("tables", &tables, |(_, table)| table.title(), row)
            && let Some(linked) = id.map(Linked::Entry).or_else(|| Linked::shipped_table(table.title()))
        {
            scene.open_table(linked);
        }
    };
    ui.split(size::LIST, list, |ui| {
        ui.set_max_width(ui.available_width().min(size::PAGE));
        ui.scrolling("table", |ui| {
            ui.card(|ui| heading(ui, scene, (id, table)));
            ui.card(|ui| rows(ui, scene, table));
        });
    });
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, (id, table): Listed<'_>) {
    let name = table.title();
    ui.toolbar(
        |ui| _ = ui.headline(name),
        |ui| {
            if ui.primary("Roll").accessible_name(format!("Roll: {name}")).clicked() {
                scene.roll_on(name);
            }
            if table.sides() > 1 && ui.secondary(format!("Type a d{}…", table.sides())).clicked() {
                scene.compose(TableRoll { table: name.to_owned(), ..TableRoll::default() });
            }
            match id {
                Some(id) => scene.amend_button(ui, id, name),
                None if ui.icon_button(Icon::Pencil, "Edit a copy of your own").clicked() => {
                    scene.compose(table.clone())
                }
                None => {}
            }
        },
    );
    ui.caption(format!("Roll it anywhere as [[{name}]], or by its name in the dice box or in Find."));
    let rolls = scene.campaign().all::<TableRoll>().rev().filter(|(.., roll)| same_name(&roll.table, name));
    for (_, at, roll) in rolls.take(LATEST_ROLLS) {
        ui.rule();
        ui.wrapping_ends(
            |ui| _ = ui.vertical(|ui| scene.markdown(ui, &roll.text)),
            |ui| {
                if ui.icon_button(Icon::Copy, "Copy").clicked() {
                    ui.ctx().copy_text(roll.text.clone());
                }
                ui.caption(scene.moment(at));
            },
        );
    }
}

fn rows(ui: &mut Ui, scene: &Scene<'_>, table: &RollTable) {
    for (numbers, row) in numbers_of(&table.rows).zip(&table.rows) {
        let result = |ui: &mut Ui| scene.markdown(ui, &row.result);
        ui.split(size::CELL / 2.0, |ui| _ = ui.muted(numbers), result);
    }
}

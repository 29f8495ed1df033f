use crate::campaign::facts::{Item, ItemChange};
use crate::campaign::history::Holding;
use crate::daybook::{Command, Draft};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let belongings = creature.belongings();
    let pounds = belongings.iter().map(|holding| holding.pounds()).fold(0.0, |sum, pounds| sum + pounds);
    ui.toolbar(
        |ui| {
            if pounds > 0.0 {
                ui.muted(format!("{pounds:.0} lb in all"));
            }
        },
        |ui| {
            if ui.secondary("Add a belonging").clicked() {
                scene.compose(Item { who: Some(creature.id), ..Item::default() });
            }
        },
    );
    if belongings.is_empty() {
        ui.muted("Weapons, and armour that is worn, count on the sheet.");
        return;
    }
    let buttons_width = if belongings.iter().any(|&holding| can_be_used(holding, scene)) { 2.7 } else { 2.0 };
    let columns = [Column::Wide("Item"), Column::Figure("Count", 0.55), Column::Figure("", buttons_width)];
    ui.table(
        "belongings",
        &columns,
        &belongings,
        super::table_height(ui),
        |ui, &holding, column| match column {
            0 => ui.toolbar(
                |ui| _ = ui.label(holding.name(scene.history)),
                |ui| {
                    if can_be_used(holding, scene) {
                        crate::ui::screens::workshop::charges_left(ui, scene, holding.id);
                    }
                },
            ),
            1 => _ = ui.muted(grouped(holding.quantity)),
            _ => buttons(ui, scene, creature, holding),
        },
    );
}

fn can_be_used(holding: Holding, scene: &Scene<'_>) -> bool {
    scene.campaign().can_be_used(holding.id)
}

fn buttons(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, holding: Holding) {
    let (name, change) = (
        holding.name(scene.history),
        ItemChange { who: Some(creature.id), item: holding.id, ..ItemChange::default() },
    );
    scene.amend_button(ui, holding.id, name);
    if ui.act_on("Sell or give", name) {
        let sold_for =
            if scene.history.counts_coins() { Default::default() } else { holding.resale(&creature) };
        scene.compose(ItemChange { gone: 1, sold_for, ..change.clone() });
    }
    if can_be_used(holding, scene) {
        return scene.campaign().magic_items().use_buttons(ui, scene, creature.id, holding.id);
    }
    if let Some(facts) = creature.lighting(holding) {
        if ui.act_on("Light", name) {
            scene.run(Command::RecordAll(facts.map(|fact| Draft::new(scene.at, fact)).into()));
        }
        return;
    }
    let mut worn = holding.worn;
    if ui.checkbox(&mut worn, "Worn").accessible_name(format!("Worn: {name}")).changed() {
        scene.record(ItemChange { worn: Some(worn), ..change });
    }
}

//! A creature's counters, spent and regained at a press.

use crate::campaign::facts::Spending;
use crate::campaign::history::CounterAt;
use crate::ui::prelude::*;

/// For a card: a button for each, which spends one.
pub(crate) fn buttons(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let counters = creature.counters();
    if counters.is_empty() || !creature.is_alive() {
        return;
    }
    ui.add_space(space::HAIR);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::SMALL);
        for counter in &counters {
            let name = format!("Spend one of {}’s {}", creature.name(), counter.name);
            let button = ui.compact(&format!("{}: {}/{}", counter.name, counter.left.value, counter.max));
            if button.accessible_name(&name).on_hover_text(name).clicked() {
                scene.record(spending(creature, counter, 1));
            }
        }
    });
}

/// For a sheet.
pub(crate) fn rows(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, counters: &[CounterAt]) {
    for counter in counters {
        let name = |ui: &mut Ui| {
            let refills = counter.resets.map_or("Refilled by hand".to_owned(), |refill| {
                format!("Refills {}", refill.label().to_lowercase())
            });
            if ui.name_link(&counter.name).on_hover_text(refills).clicked() {
                scene.compose(spending(creature, counter, 1));
            }
        };
        ui.toolbar(name, |ui| {
            if ui.icon_button(Icon::Plus, &format!("Regain one of {}", counter.name)).clicked() {
                scene.record(spending(creature, counter, -1));
            }
            scene.explained(ui, counter.left.clone(), |left| {
                format!("{} / {}", grouped(left), grouped(counter.max))
            });
            if ui.icon_button(Icon::Minus, &format!("Spend one of {}", counter.name)).clicked() {
                scene.record(spending(creature, counter, 1));
            }
        });
    }
}

fn spending(creature: CreatureAt<'_>, counter: &CounterAt, amount: i64) -> Spending {
    Spending { who: creature.id, counter: counter.name.clone(), amount }
}

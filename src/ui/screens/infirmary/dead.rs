//! A corpse: its decay, what must be healed first, and each way back.

use crate::campaign::facts::{Cure, Revival};
use crate::dice::percent;
use crate::rules::Feature;
use crate::ui::prelude::*;
use crate::words::listed;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let Some(death) = creature.death() else { return };
    ui.card(|ui| {
        ui.toolbar(
            |ui| _ = ui.bold(format!("Died on {}", scene.moment(death.at))),
            |ui| {
                if ui.act_on("Restore to life", creature.name()) {
                    scene.record(Revival { who: creature.id });
                }
            },
        );
        if !scene.uses(Feature::Healing) {
            return;
        }
        match &creature.bars_to_life()[..] {
            [] => _ = ui.label("The body is fit to live."),
            bars => ui.warning(format!("Before the body can live: {}.", listed(bars))),
        }
        ui.fact_row("The body", |ui| {
            scene.explained(ui, death.decay(scene.at, creature.rules()), |decay| decay.to_string())
        });
        if let Some(until) = death.preserved_until(scene.at) {
            ui.fact_row("Preserved until", |ui| _ = ui.label(scene.moment(until)));
        }
        if let Some((stage, at)) = death.next_decay(scene.at, creature.rules()) {
            ui.fact_row(format!("{stage} from"), |ui| _ = ui.label(scene.moment(at)));
        }
        if !death.is_in_grace(scene.at) {
            raisings(ui, scene, creature);
        }
    });
}

fn raisings(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let columns = [
        Column::Wide("Raising"),
        Column::Figure("Needs", 0.8),
        Column::Figure("Chance", 0.8),
        Column::Text("Statuses until", 1.6),
        Column::Figure("", 0.55),
    ];
    ui.table("raisings", &columns, &creature.raisings(), size::ASIDE, |ui, way, column| {
        match (column, &way.bar) {
            (0, _) => _ = ui.label(way.remedy.name()),
            (1, None) => match &way.dc {
                Some(dc) => scene.explained(ui, dc.clone(), |dc| format!("DC {dc}")),
                None => _ = ui.muted("No roll"),
            },
            (2, None) => _ = ui.label(percent(way.chance)),
            (3, None) => _ = ui.muted(scene.moment(way.deadline)),
            (3, Some(bar)) => _ = ui.muted(capitalised(bar)),
            (4, None) if ui.act_on("Try…", way.remedy.name()) => {
                let supply =
                    creature.remedies(None).into_iter().find(|(remedy, _)| remedy.id == way.remedy.id);
                scene.compose(Cure {
                    who: creature.id,
                    with: way.remedy.id.clone(),
                    by: supply.and_then(|(_, supply)| supply.giver()),
                    ..Cure::default()
                });
            }
            _ => {}
        }
    });
}

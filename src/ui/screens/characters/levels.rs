use crate::ui::prelude::*;
use crate::ui::screens::creature::take_level;

/// For a game whose levels bring only points that are typed.
pub(crate) fn taken(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.toolbar(
        |ui| _ = ui.muted(format!("Entered the story at level {}.", creature.fact.level)),
        |ui| {
            if ui.secondary("Take a level").clicked() {
                take_level(scene, creature);
            }
        },
    );
    for taken in creature.levels().iter().rev() {
        let (Some(at), Ok(gained)) = (taken.at, scene.campaign().get(taken.entry)) else { continue };
        ui.fact_row(format!("Level {}, {}", taken.level, scene.date(at.day())), |ui| {
            scene.amend_button(ui, taken.entry, &format!("level {}", taken.level));
            if gained.endurance != 0 {
                ui.label(format!("{} endurance", signed(gained.endurance)));
            }
            ui.label(format!("{} hit points", signed(gained.hit_dice.iter().sum())));
        });
    }
}

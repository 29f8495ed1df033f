use crate::campaign::facts::Check;
use crate::rules::characters::USUAL_DIFFICULTY;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let columns = [
        Column::Wide("Skill: click to make a check"),
        Column::Figure("Ranks", 0.6),
        Column::Figure("Total", 0.6),
    ];
    ui.table(
        "skills",
        &columns,
        &creature.skills(),
        super::table_height(ui),
        |ui, skill, column| match column {
            0 if skill.is_rolled() => check_link(ui, scene, creature, &skill.to_string()),
            0 => _ = ui.muted(skill.to_string()),
            1 => _ = ui.muted(creature.build().ranks(&skill.to_string()).to_string()),
            _ if skill.is_rolled() => scene.explained(ui, creature.skill(skill), signed),
            _ => {}
        },
    );
}

pub(super) fn check_link(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, skill: &str) {
    if ui.name_link(skill).clicked() {
        scene.compose(Check {
            who: creature.id,
            skill: skill.to_owned(),
            dc: USUAL_DIFFICULTY,
            ..Check::default()
        });
    }
}

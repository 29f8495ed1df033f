use crate::campaign::facts::Check;
use crate::games::GameTab;
use crate::games::darkest::rules::characters::Skill;
use crate::ui::prelude::*;
use crate::ui::screens::characters::table_height;

pub(super) struct Skills;

impl GameTab for Skills {
    fn title(&self) -> &'static str {
        "Skills"
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui.card(|ui| list(ui, scene, creature));
    }
}

fn list(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let columns = [
        Column::Wide("Skill: click to make a check"),
        Column::Figure("Ranks", 0.6),
        Column::Figure("Total", 0.6),
    ];
    ui.table("skills", &columns, &creature.skills(), table_height(ui), |ui, skill, column| match column {
        0 if skill.is_rolled() => check_link(ui, scene, creature, &skill.to_string()),
        0 => _ = ui.muted(skill.to_string()),
        1 => _ = ui.muted(creature.build().ranks(&skill.to_string()).to_string()),
        _ if skill.is_rolled() => scene.explained(ui, creature.skill(skill), signed),
        _ => {}
    });
}

fn check_link(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, skill: &str) {
    if ui
        .name_link(skill)
        .on_hover_ui(|ui| {
            _ = ui.label(
                Skill::named(skill).map_or("", |skill| crate::games::darkest::glossary::of_skill(skill.row)),
            )
        })
        .clicked()
    {
        scene.compose(Check::usual(creature.id, skill));
    }
}

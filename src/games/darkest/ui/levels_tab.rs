use crate::campaign::facts::LevelUp;
use crate::games::darkest::rules::characters::LevelReport;
use crate::ui::prelude::*;
use crate::ui::screens::characters::table_height;
use crate::ui::screens::creature::take_level;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.toolbar(
        |ui| _ = ui.muted("Any level can be corrected; those above it follow."),
        |ui| {
            if creature.xp_range().1.is_some() && ui.secondary("Take a level").clicked() {
                take_level(scene, creature);
            }
        },
    );
    let highest = creature.levels().last().map_or(0, |taken| taken.level).max(creature.fact.level);
    let levels: Vec<_> = (0..=highest)
        .rev()
        .map(|level| (level, creature.levels().iter().find(|taken| taken.level == level)))
        .collect();
    let columns = [
        Column::Text("Level", 0.5),
        Column::Text("Taken", 1.2),
        Column::Wide("Skills"),
        Column::Figure("Points left", 0.8),
        Column::Figure("", 0.7),
    ];
    ui.table("levels", &columns, &levels, table_height(ui), |ui, &(level, taken), column| {
        match (column, taken) {
            (0, _) => _ = ui.label(level.to_string()),
            (1, _) => {
                _ = ui.muted(
                    taken
                        .and_then(|taken| taken.at)
                        .map_or_else(|| "Before the story".to_owned(), |at| scene.date(at.day())),
                )
            }
            (2, Some(taken)) => {
                if let Some(fault) = taken.outcome.faults.first() {
                    ui.icon(Icon::TriangleAlert, Tone::Accent).on_hover_text(capitalised(fault));
                }
                let skills = scene.campaign().get(taken.entry).into_iter().flat_map(|chosen| &chosen.skills);
                ui.label(
                    skills
                        .map(|purchase| format!("{} {}", purchase.skill, purchase.ranks))
                        .collect::<Vec<_>>()
                        .join(", "),
                );
            }
            (3, Some(taken)) if let Some(report) = taken.outcome.own.get::<LevelReport>() => {
                scene.figure(ui, grouped(report.points_left()), || report.points.working.clone())
            }
            (4, Some(taken)) => scene.amend_button(ui, taken.entry, &format!("level {level}")),
            (4, None) if ui.act_on("Fill in", &format!("level {level}")) => {
                scene.compose(LevelUp { who: creature.id, starting_level: Some(level), ..LevelUp::default() })
            }
            _ => {}
        }
    });
}

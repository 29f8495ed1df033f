//! The tabs of a sheet in the house system.

use crate::campaign::facts::{Training, Turning};
use crate::campaign::history::CourseTaken;
use crate::dice::percent;
use crate::games::GameTab;
use crate::games::house::history::HouseSheet;
use crate::games::house::rules::{Attribute, Difficulty, Mode, Situation, Stance, Undead};
use crate::ui::prelude::*;
use crate::ui::screens::characters::table_height;

/// How the figures of a fight are asked for.
#[derive(Default)]
pub(crate) struct Fighting {
    mode: Mode,
    situations: Vec<Situation>,
}

impl GameTab for Fighting {
    fn title(&self) -> &'static str {
        "Fighting"
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui.card(|ui| self.figures(ui, scene, creature));
        ui.caption(
            "The tables have no attack charts. Roll by your own with these figures, and press Damage.",
        );
    }
}

impl Fighting {
    fn figures(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        let Some(kit) = creature.kit() else { return };
        ui.horizontal_wrapped(|ui| ui.options(&mut self.mode));
        egui::CollapsingHeader::new("Surprise, position and other modifiers").show_unindented(ui, |ui| {
            ui.horizontal_wrapped(|ui| ui.toggles(Situation::ALL, &mut self.situations));
        });
        let stance = Stance { mode: self.mode, situations: &self.situations };
        if kit.weapons.is_empty() {
            ui.muted("Add a weapon under Belongings, to see what it hits and hurts by.");
        }
        for &weapon @ (item, listed) in &kit.weapons {
            ui.ends(
                |ui| _ = (ui.bold(&item.name), ui.caption(&listed.note)),
                |ui| match kit.attack(weapon, stance) {
                    Ok(attack) => {
                        if let Some(rate) = attack.rate {
                            ui.muted(rate.label());
                        }
                        scene
                            .explained(ui, attack.critical, |chance| format!("{}% critical", signed(chance)));
                        let is_capped = attack.most_damage < *attack.damage.value.range().end();
                        let most = if is_capped {
                            format!(", at most {}", attack.most_damage)
                        } else {
                            String::new()
                        };
                        scene.explained(ui, attack.damage, |dice| format!("{dice}{most}"));
                        scene.explained(ui, attack.to_hit, |bonus| format!("{} to hit", signed(bonus)));
                    }
                    Err(refusal) => _ = ui.muted(capitalised(&refusal.cause)),
                },
            );
        }
        ui.rule();
        ui.fact_row("Initiative", |ui| scene.explained(ui, kit.initiative(stance), signed));
        let attacks: [(_, &[_]); 3] =
            [("", &[]), (", from behind", &[Situation::Behind]), (", surprised", &[Situation::Surprise])];
        for (how, attacked) in attacks {
            let class = kit.armour_class(stance, attacked);
            ui.fact_row(format!("Armour class{how}"), |ui| {
                if let Ok(class) = class {
                    scene.explained(ui, class, grouped);
                }
            });
        }
    }
}

pub(super) struct Courses;

impl GameTab for Courses {
    fn title(&self) -> &'static str {
        "Training"
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        if let Some(sheet) = creature.house() {
            ui.card(|ui| training(ui, scene, creature, &sheet));
        }
    }
}

fn training(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, sheet: &HouseSheet<'_>) {
    ui.toolbar(
        |ui| _ = ui.section("Skills"),
        |ui| {
            if ui.secondary("Train…").clicked() {
                let subject =
                    creature.courses().last().map_or(Attribute::St.key(), |last| &last.subject).to_owned();
                scene.compose(Training { who: creature.id, subject, ..Training::default() });
            }
        },
    );
    if sheet.skills().is_empty() {
        ui.muted("None yet. Train one, or type starting skills by editing the character.");
    }
    for (name, score) in sheet.skills() {
        ui.fact_row(name, |ui| {
            scene.explained(ui, score, |score| format!("{score}%, {}", sheet.game.skill_label(score)))
        });
    }
    if !creature.courses().is_empty() {
        ui.add_space(space::SMALL);
        let columns = [
            Column::Wide("Course"),
            Column::Text("Ends", 1.2),
            Column::Figure("Result", 1.4),
            Column::Figure("", 0.35),
        ];
        let courses: Vec<_> = creature.courses().iter().rev().collect();
        ui.table("courses", &columns, &courses, table_height(ui), |ui, course, column| match column {
            0 => _ = ui.label(&course.subject_name),
            1 => _ = ui.muted(scene.date(course.period.end.day())),
            2 => result(ui, scene, course),
            _ => scene.amend_button(ui, course.id, "the course"),
        });
    }
}

fn result(ui: &mut Ui, scene: &Scene<'_>, course: &CourseTaken) {
    if course.period.end > scene.at {
        return drop(ui.muted(format!("{} to improve", percent(course.chance))));
    }
    scene.explained(
        ui,
        course.gain.clone(),
        |gain| if gain == 0 { "No gain".to_owned() } else { signed(gain) },
    );
}

pub(super) struct Magic;

impl GameTab for Magic {
    fn title(&self) -> &'static str {
        "Magic"
    }

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        if let Some(sheet) = creature.house() {
            magic(ui, scene, creature, &sheet);
        }
    }
}

fn magic(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, sheet: &HouseSheet<'_>) {
    ui.card_grid(2, size::CARD, |ui, card| {
        if card == 0 {
            ui.section("Chance to cast");
            for (difficulty, chance) in Difficulty::ALL
                .iter()
                .filter_map(|&difficulty| Some((difficulty, sheet.casting_chance(difficulty)?)))
            {
                ui.fact_row(difficulty.label(), |ui| {
                    scene.explained(ui, chance, |chance| format!("{chance}%"))
                });
            }
            return;
        }
        let attempt = |undead| Turning { who: creature.id, undead, count: 1, ..Turning::default() };
        ui.section("Chance to turn one of the undead");
        if !sheet.class.turns_undead {
            return drop(ui.muted("This class does not turn undead."));
        }
        for turning in Undead::ALL.iter().copied().map(attempt) {
            let Ok(chance) = sheet.turning(&turning) else { continue };
            ui.fact_row(turning.undead.label(), |ui| {
                if ui.act_on("Turn", turning.undead.label()) {
                    scene.compose(turning.clone());
                }
                scene.figure(ui, percent(chance.odds().affects_any), || chance.factor.working);
            });
        }
    });
}

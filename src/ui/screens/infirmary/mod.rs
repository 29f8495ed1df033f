//! Who is hurt, ill or dead, what would help, and when each is fit.

mod dead;
mod figure;
mod illness;
mod patient;
mod plans;
mod wounds;

use super::creature;
use crate::campaign::facts::Exposure;
use crate::rules::Feature;
use crate::rules::healing::Care;
use crate::ui::action::Action;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Infirmary {
    patient: patient::Patient,
}

impl Infirmary {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let belongs_here = |each: &Standing<'_>| {
            each.is_a_patient()
                || each.care() == Care::BedRest
                || !each.is_alive()
                || each.losses().next().is_some()
                || each.holds().next().is_some()
        };
        let mut patients: Vec<_> = scene.history.everyone(scene.at).filter(belongs_here).collect();
        patients.sort_by_cached_key(|each| {
            (
                each.countdown().is_none(),
                !each.is_alive(),
                !each.is_a_patient(),
                each.creature.role,
                each.penalty().value,
            )
        });
        let shown =
            patients.iter().find(|each| Some(each.id) == scene.chosen.creature).or(patients.first()).copied();
        toolbar(ui, scene, shown);
        let Some(shown) = shown else {
            ui.empty_state("Nobody is hurt", "Record damage, an injury or a poison, and see hit points return and the day that each wound closes.", None);
            return;
        };
        let list = |ui: &mut Ui| {
            let row = |each: &Standing<'_>| ListRow {
                title: each.name().to_owned(),
                detail: outlook(scene, *each),
                badge: creature::alarm(*each),
                is_chosen: each.id == shown.id,
            };
            if let Some(clicked) = ui.chooser("patients", &patients, row) {
                scene.choose(clicked.id);
            }
        };
        ui.split(size::LIST - space::WIDE, list, |ui| self.patient.show(ui, scene, shown));
    }
}

fn toolbar(ui: &mut Ui, scene: &Scene<'_>, shown: Option<Standing<'_>>) {
    let fit = |ui: &mut Ui| {
        if let Some(fit) = scene.history.everyone_fit(scene.at) {
            let is_undecided = scene.history.party(scene.at).any(|each| each.is_undecided());
            ui.muted(format!("The party is {} on", fit_word(is_undecided)));
            scene.explained(ui, fit, |at| scene.moment(at));
        }
    };
    ui.toolbar(fit, |ui| {
        if scene.uses(Feature::Healing) && ui.secondary("Poison or disease").clicked() {
            let victim = shown.or_else(|| scene.history.party(scene.at).next());
            scene.compose(Exposure {
                who: victim.map(|each| each.id).unwrap_or_default(),
                ..Exposure::default()
            });
        }
        [Action::Injure, Action::Damage].into_iter().for_each(|action| scene.action_button(ui, action));
    });
    ui.add_space(space::SMALL);
}

/// While an illness has checks to come, the date is an estimate.
fn fit_word(is_undecided: bool) -> &'static str {
    if is_undecided { "likely fit" } else { "fit" }
}

/// The most pressing thing to say of it, in a few words.
fn outlook(scene: &Scene<'_>, each: Standing<'_>) -> String {
    let next = creature::countdown(each).into_iter().find(|(what, _)| *what != "Unconscious");
    match (next, each.death(), each.fit_at()) {
        (Some((what, left)), ..) => format!("{what} in {left}"),
        (_, Some(death), _) => format!("Died {}", death.at.relative_to(scene.at)),
        (.., Some(fit)) if fit > scene.at => {
            capitalised(&format!("{} {}", fit_word(each.is_undecided()), fit.relative_to(scene.at)))
        }
        (.., Some(_)) => "Fit".to_owned(),
        (.., None) => "Not recovering".to_owned(),
    }
}

//! Who is hurt, ill or dead, what would help, and when each is fit.

mod dead;
mod figure;
mod illness;
mod patient;
mod plans;
mod wounds;

use super::creature;
use crate::calendar::Moment;
use crate::campaign::facts::Exposure;
use crate::rules::healing::Care;
use crate::ui::action::Action;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Infirmary {
    patient: patient::Patient,
}

impl CreatureAt<'_> {
    pub(crate) fn is_in_the_infirmary(&self) -> bool {
        let has_troubles = self.is_a_patient()
            || !self.is_alive()
            || self.losses().next().is_some()
            || self.statuses().any(|active| active.status.is_an_ailment());
        (has_troubles || self.care() == Care::BedRest) && !self.is_an_extra()
    }
}

impl Infirmary {
    pub(super) fn plan_for_the_party(&mut self) {
        (self.patient.tab, self.patient.plans.for_the_party) = (patient::Tab::Plans, true);
    }
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut patients: Vec<_> =
            scene.history.everyone(scene.at).filter(CreatureAt::is_in_the_infirmary).collect();
        patients.sort_by_cached_key(|patient| {
            (
                patient.danger().is_none(),
                !patient.is_alive(),
                !patient.is_a_patient(),
                patient.fact.role,
                patient.penalty().value,
            )
        });
        let shown = patients
            .iter()
            .find(|patient| Some(patient.id) == scene.chosen.creature)
            .or(patients.first())
            .copied();
        toolbar(ui, scene, shown);
        let Some(shown) = shown else {
            ui.empty_state("Nobody is hurt", "Record damage, an injury or a poison, and see hit points return and the day that each wound closes.", |_| {});
            return;
        };
        let list = |ui: &mut Ui| {
            let row = |patient: &CreatureAt<'_>| ListRow {
                title: patient.name().to_owned(),
                detail: most_pressing(scene, *patient),
                badge: creature::alarm(*patient),
                is_chosen: patient.id == shown.id,
            };
            if let Some(clicked) = ui.searchable_chooser("patients", &patients, |patient| patient.name(), row)
            {
                scene.choose(clicked.id);
            }
        };
        ui.split(size::LIST - space::WIDE, list, |ui| self.patient.show(ui, scene, shown));
    }
}

fn toolbar(ui: &mut Ui, scene: &Scene<'_>, shown: Option<CreatureAt<'_>>) {
    let fit = |ui: &mut Ui| {
        if let Some(fit) = scene.history.everyone_fit(scene.at) {
            let outlook = Outlook::of(scene.history.party(scene.at));
            let who = match scene.history.not_recovering(scene.at).collect::<Vec<_>>()[..] {
                [] => "The party is".to_owned(),
                [one] => format!("All but {} are", shortened(one.name(), 14)),
                ref several => format!("All but {} are", several.len()),
            };
            ui.muted(format!("{who} {} on", outlook.fit()));
            scene.explained(ui, fit, |at| outlook.when(at, scene));
        }
    };
    ui.toolbar(fit, |ui| {
        if scene.history.rules_at(scene.at).recovery().has_illnesses()
            && ui.secondary("Poison or disease").clicked()
        {
            let victim = shown.or_else(|| scene.history.party(scene.at).next());
            scene.compose(Exposure {
                who: victim.map(|creature| creature.id).unwrap_or_default(),
                ..Exposure::default()
            });
        }
        for action in [Action::Injure, Action::Damage] {
            scene.action_button(ui, action);
        }
    });
    ui.add_space(space::SMALL);
}

/// While an illness has checks to come, the day that anyone is fit is an estimate.
#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    Certain,
    Likely,
}

impl Outlook {
    fn of<'a>(patients: impl IntoIterator<Item = CreatureAt<'a>>) -> Self {
        if patients.into_iter().any(|patient| patient.is_undecided()) { Self::Likely } else { Self::Certain }
    }

    fn fit(self) -> &'static str {
        if self == Self::Likely { "likely fit" } else { "fit" }
    }

    fn when(self, at: Moment, scene: &Scene<'_>) -> String {
        if self == Self::Likely { scene.date(at.day()) } else { scene.moment(at) }
    }
}

/// In a few words.
fn most_pressing(scene: &Scene<'_>, creature: CreatureAt<'_>) -> String {
    let next = creature::countdown(creature).into_iter().find(|(what, _)| *what != "Unconscious");
    match (next, creature.death(), creature.fit_at()) {
        (Some((what, left)), ..) => format!("{what} in {left}"),
        (_, Some(death), _) => format!("Died {}", death.at.relative_to(scene.at)),
        (.., Some(fit)) if fit > scene.at => {
            capitalised(&format!("{} {}", Outlook::of([creature]).fit(), fit.relative_to(scene.at)))
        }
        (.., Some(_)) => why_still_listed(scene, creature),
        (.., None) => "Not recovering".to_owned(),
    }
}

/// Of one who has nothing to wait for.
fn why_still_listed(scene: &Scene<'_>, creature: CreatureAt<'_>) -> String {
    let loss = creature.losses().next().map(|(_, part)| capitalised(part));
    let ailment = || {
        let active = creature.statuses().find(|active| active.status.is_an_ailment())?;
        Some(active.describe(scene.at, scene.history))
    };
    loss.or_else(ailment).unwrap_or_else(|| "Fit, and still in bed".to_owned())
}

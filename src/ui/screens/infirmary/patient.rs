//! One patient: how it stands, and a tab each for its troubles, its chart and its plans.

use super::plans::Plans;
use super::{Outlook, dead, illness, wounds};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{CareChange, Cure, Damage, Heal, Injury, StatusChange};
use crate::rules::Feature;
use crate::rules::healing::{Care, Status};
use crate::ui::prelude::*;
use crate::ui::screens::creature;
use crate::words::keywords;

keywords! {
    Tab {
        Troubles = "troubles", "Wounds and illness";
        Chart = "chart", "Chart";
        Plans = "plans", "Recovery plans";
    }
}

#[derive(Default)]
pub(super) struct Patient {
    pub(super) tab: Tab,
    pub(super) plans: Plans,
}

impl Patient {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        ui.scrolling("patient", |ui| {
            ui.card(|ui| summary(ui, scene, creature));
            if scene.uses(Feature::Healing) {
                ui.tabs(&mut self.tab);
            }
            match self.tab {
                Tab::Troubles => {
                    dead::show(ui, scene, creature);
                    creature.rules().recovery().patient_cards(ui, scene, creature);
                    for affliction in creature.afflictions() {
                        ui.card(|ui| illness::show(ui, scene, creature, affliction));
                    }
                    wounds::show(ui, scene, creature);
                }
                Tab::Chart => ui.card(|ui| chart(ui, scene, creature)),
                Tab::Plans => self.plans.show(ui, scene, creature),
            }
        });
    }
}

fn summary(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (who, name) = (creature.id, creature.name());
    let title = |ui: &mut Ui| {
        scene.title_link(ui, who);
        ui.caption(creature.summary());
    };
    ui.toolbar(title, |ui| {
        if scene.uses(Feature::Healing) && ui.act_on("Cure…", name) {
            scene.compose(Cure { who, ..Cure::default() });
        }
        creature.rules().recovery().patient_buttons(ui, scene, creature);
        if ui.act_on("Condition", name) {
            scene.compose(StatusChange { who, status: Status::Own, ..StatusChange::default() });
        }
        if ui.act_on("Injury", name) {
            scene.compose(Injury { who, ..Injury::default() });
        }
        if ui.act_on("Heal", name) {
            scene.compose(Heal { who, hp: 1 });
        }
        if ui.act_on("Damage", name) {
            scene.compose(Damage { who, hp: 1 });
        }
    });
    creature::hit_points(ui, scene, creature);
    ui.add_space(space::HAIR);
    creature::chips(ui, scene, creature);
    creature::emergency(ui, scene, creature);
    if !scene.uses(Feature::Healing) && !creature.rules().recovery().keeps_vitals() {
        ui.caption("This game has no rule for healing, so hit points come back when you press Heal.");
    }
    if creature.is_alive() && scene.uses(Feature::Healing) {
        let outlook = Outlook::of([creature]);
        let fit = creature.fit_at().filter(|&fit| fit > scene.at).map(|fit| outlook.when(fit, scene));
        ui.toolbar(
            |ui| care(ui, scene, creature),
            |ui| _ = fit.map(|fit| ui.caption(format!("{} on {fit}", capitalised(outlook.fit())))),
        );
    }
}

fn care(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    for &care in Care::ALL {
        let option = ui
            .option(creature.care() == care, care.label())
            .accessible_name(format!("{care}: {}", creature.name()));
        if option.clicked() && creature.care() != care {
            scene.record_unless_it_warns(CareChange { who: creature.id, care, injury: None });
        }
    }
}

/// From the start of its trouble to the day that it is fit.
fn chart(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    const SAMPLES: i64 = 48;
    let from = creature.unwell_since();
    let until = creature
        .fit_at()
        .or(creature.turning_points().last())
        .unwrap_or(scene.at)
        .max(scene.at)
        .max(from + Span::MINUTE);
    let step = Span((until - from).0 / SAMPLES + 1);
    let turns = creature
        .turning_points()
        .filter(|at| (from..=until).contains(at))
        .flat_map(|at| [at - Span::SECOND, at]);
    let mut moments: Vec<_> = (-1..=SAMPLES + 1).map(|sample| from + step * sample).chain(turns).collect();
    moments.sort();
    moments.dedup();
    let unit =
        [Span::DAY, Span::HOUR].into_iter().find(|&unit| until - from > unit * 3).unwrap_or(Span::MINUTE);
    let origin = from.day().midnight();
    let x = |at: Moment| (at - origin).0 as f64 / unit.0 as f64;
    let label = |x: f64| {
        let at = origin + Span((x * unit.0 as f64).round() as i64);
        if unit == Span::DAY { scene.date(at.day()) } else { at.clock() }
    };
    type Reading = fn(CreatureAt<'_>) -> i64;
    let figures: [(&str, Reading); 2] =
        [("Hit points", |then| then.hit_points().value), ("Penalty", |then| then.penalty().value)];
    for (name, figure) in figures {
        let points: Vec<_> = moments
            .iter()
            .filter_map(|&at| Some([x(at), figure(scene.history.creature_at(creature.id, at)?) as f64]))
            .collect();
        let mut levels: Vec<_> =
            [f64::min, f64::max].map(|further| points.iter().map(|point| point[1]).fold(0.0, further)).into();
        levels.dedup();
        let levels = levels.into_iter().map(|level| (grouped(level as i64), level)).collect();
        Chart {
            name,
            height: size::CELL,
            lines: vec![(name.to_owned(), points)],
            levels,
            marker: Some(x(scene.at)),
            x_label: &label,
        }
        .show(ui);
    }
    ui.caption("The upright line is now. What lies beyond it is a forecast, if nothing changes.");
}

//! Who is hurt, how they are cared for, and when each wound closes.

use super::creature;
use crate::campaign::facts::{CareChange, Damage, Heal, Injury, Mend};
use crate::campaign::history::Wound;
use crate::rules::healing::{Care, Condition};
use crate::ui::action::Action;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let needs_a_card = |each: &Standing<'_>| {
        each.is_a_patient() || each.care() == Care::BedRest || each.condition() == Condition::Dead
    };
    let mut patients: Vec<_> = scene.history.everyone(scene.at).filter(needs_a_card).collect();
    patients.sort_by_key(|each| (each.condition() == Condition::Dead, each.creature.role));
    let fit = |ui: &mut Ui| {
        if let Some(fit) = scene.history.everyone_fit(scene.at) {
            ui.muted("The party is fit on");
            scene.explained(ui, fit, |at| scene.moment(at));
        }
    };
    ui.toolbar(fit, |ui| {
        [Action::Injure, Action::Damage].into_iter().for_each(|action| scene.action_button(ui, action))
    });
    ui.add_space(space::SMALL);
    if patients.is_empty() {
        ui.empty_state(
            "Nobody is hurt",
            "Record damage or an injury, and see hit points return and the day that each wound closes.",
            None,
        );
    }
    ui.scrolling("patients", |ui| {
        ui.card_grid(patients.len(), size::NOTICE, |ui, index| patient(ui, scene, patients[index]))
    });
}

fn patient(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let who = each.id;
    let name = |ui: &mut Ui| {
        scene.title_link(ui, who);
        ui.caption(each.summary());
    };
    ui.toolbar(name, |ui| {
        let mut pressed =
            |label: &str| ui.compact(label).accessible_name(format!("{label}: {}", each.name())).clicked();
        if pressed("Injury") {
            scene.compose(Injury { who, ..Injury::default() });
        }
        if pressed("Heal") {
            scene.compose(Heal { who, hp: 1 });
        }
        if pressed("Damage") {
            scene.compose(Damage { who, hp: 1 });
        }
    });
    creature::chips(ui, scene, each);
    creature::hit_points(ui, scene, each);
    if each.condition() != Condition::Dead {
        ui.add_space(space::SMALL);
        ui.toolbar(
            |ui| care(ui, scene, each),
            |ui| {
                _ = each
                    .fit_at()
                    .filter(|&fit| fit > scene.at)
                    .map(|fit| ui.caption(format!("Fit {}", fit.relative_to(scene.at))))
            },
        );
    }
    each.wounds().for_each(|open| wound(ui, scene, open));
}

fn care(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    for &care in Care::ALL {
        let option =
            ui.option(each.care() == care, care.label()).accessible_name(format!("{care}: {}", each.name()));
        if option.clicked() && each.care() != care {
            scene.record_unless_it_warns(CareChange { who: each.id, care, injury: None });
        }
    }
}

fn wound(ui: &mut Ui, scene: &Scene<'_>, wound: &Wound) {
    let injury = wound.injury();
    ui.rule();
    ui.toolbar(
        |ui| _ = ui.bold(&injury.name),
        |ui| {
            scene.amend_button(ui, wound.id(), &injury.name);
            let heals = wound
                .ends
                .map_or_else(|| "not healing".to_owned(), |ends| format!("heals {}", scene.moment(ends)));
            scene.figure(ui, heals, || wound.heals_at(scene.history).working);
        },
    );
    ui.meter(Tone::Wound, wound.progress(scene.at));
    ui.horizontal_wrapped(|ui| {
        ui.muted(format!("{}, {}", injury.severity, signed(wound.penalty_at(scene.at))));
        let parts = wound
            .parts_left(scene.at)
            .map(|(_, part)| Some(part.clone()))
            .filter(|_| wound.parts_left(scene.at).count() > 1);
        for part in [None].into_iter().chain(parts) {
            let label = format!("Mend {}", part.as_deref().unwrap_or("it"));
            if ui.compact(&label).accessible_name(format!("{label}: {}", injury.name)).clicked() {
                scene.record(Mend { who: injury.who, injury: wound.id(), part });
            }
        }
        if ui.compact("Its own care…").clicked() {
            scene.compose(CareChange { who: injury.who, care: Care::Untreated, injury: Some(wound.id()) });
        }
    });
}

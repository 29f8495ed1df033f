//! A patient's wounds, losses and statuses, beside the body that they are on.

use super::figure;
use crate::campaign::facts::{CareChange, Cure, Injury, Mend};
use crate::campaign::history::Wound;
use crate::rules::Feature;
use crate::rules::healing::Care;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let body = |ui: &mut Ui| {
        if let Some(place) = figure::show(ui, creature) {
            scene.compose(Injury { who: creature.id, place: Some(place), ..Injury::default() });
        }
    };
    let list = |ui: &mut Ui| {
        ui.section("Wounds");
        if creature.wounds().next().is_none() {
            ui.muted("No wound is open. Press a part of the body to record one there.");
        }
        for open in creature.wounds() {
            wound(ui, scene, creature, open);
        }
        losses(ui, scene, creature);
        statuses(ui, scene, creature);
    };
    ui.card(|ui| ui.split(figure::SIZE.x, body, list));
}

fn wound(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, wound: &Wound) {
    let (injury, who, id) = (wound.injury(), wound.injury().who, wound.id());
    ui.rule();
    ui.toolbar(
        |ui| {
            scene.mark_if_secret(ui, id.entry());
            ui.bold(&injury.name);
        },
        |ui| {
            scene.amend_button(ui, id, &injury.name);
            let heals = creature.prospect_of(wound).heals(|ends| scene.moment(ends));
            scene.figure(ui, heals, || wound.heals_at(scene.history).working);
        },
    );
    ui.meter(Tone::Wound, wound.progress(scene.at));
    let particulars = [
        scene.uses(Feature::Healing).then(|| injury.severity.to_string()),
        Some(wound.penalty_at(scene.at)).filter(|&penalty| penalty != 0).map(signed),
        injury.whereabouts().map(|place| place.label().to_lowercase()),
    ];
    ui.ends(
        |ui| _ = ui.muted(itertools::join(particulars.iter().flatten(), ", ")),
        |ui| {
            mend_or_cure(ui, scene, wound, None);
            if scene.uses(Feature::Healing) && ui.act_on("Care…", &injury.name) {
                scene.compose(CareChange { who, care: Care::Untreated, injury: Some(id) });
            }
        },
    );
    // A part that is lost is listed with the losses.
    let is_listed = |&(part, _): &(usize, _)| injury.parts.len() > 1 && !injury.anatomy(part).is_lost;
    for (_, part) in wound.parts_left(scene.at).filter(is_listed) {
        ui.fact_row(format!("• {}", capitalised(part)), |ui| mend_or_cure(ui, scene, wound, Some(part)));
    }
}

/// Laid out from the right.
fn mend_or_cure(ui: &mut Ui, scene: &Scene<'_>, wound: &Wound, part: Option<&str>) {
    let (who, injury, name) = (wound.injury().who, wound.id(), part.unwrap_or(&wound.injury().name));
    let part = part.filter(|_| !wound.injury().parts.is_empty()).map(str::to_owned);
    if scene.uses(Feature::Healing) && ui.act_on("Cure…", name) {
        scene.compose(Cure { who, injury: Some(injury), part: part.clone(), ..Cure::default() });
    }
    if ui.act_on("Mend", name) {
        scene.record(Mend { who, injury, part });
    }
}

fn losses(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    for (index, (wound, part)) in creature.losses().enumerate() {
        if index == 0 {
            ui.add_space(space::SMALL);
            ui.section("Never heals by waiting");
        }
        ui.ends(|ui| _ = ui.label(capitalised(part)), |ui| mend_or_cure(ui, scene, wound, Some(part)));
    }
}

fn statuses(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    for (index, active) in creature.statuses().chain(creature.statuses_to_come()).enumerate() {
        if index == 0 {
            ui.add_space(space::SMALL);
            ui.section("Statuses");
        }
        let text = active.describe(scene.at, scene.history);
        ui.ends(
            |ui| _ = ui.label(&text),
            |ui| {
                if ui.act_on("End", &text) {
                    scene.record(active.ending(creature.id, scene.history));
                }
            },
        );
    }
}

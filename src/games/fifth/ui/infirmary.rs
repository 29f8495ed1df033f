//! A patient's exhaustion, hit dice, poisons and death saves.

use crate::calendar::Moment;
use crate::campaign::facts::{BrokenSleep, RestKind, Resting, StatusEnd};
use crate::daybook::{Command, Draft};
use crate::dice::percent;
use crate::games::fifth::characters::{chance_to_save, hit_dice, save_now};
use crate::games::fifth::facts::{DeathSave, Exhaustion, Stabilising, TemporaryHitPoints};
use crate::games::fifth::recovery::{Case, Health, Life};
use crate::rules::abilities::Ability;
use crate::ui::prelude::*;
use crate::ui::screens::creature::roll_or_type;

pub(crate) fn buttons(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    if ui.act_on("Exhaust", creature.name()) {
        scene.compose(Exhaustion { who: creature.id, levels: 1 });
    }
    if ui.act_on("Temp HP", creature.name()) {
        scene.compose(TemporaryHitPoints { who: creature.id, hp: 1 });
    }
}

pub(crate) fn cards(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    if !creature.is_alive() {
        return;
    }
    ui.card(|ui| strength(ui, scene, creature));
    for case in Health::of(&creature).cases.iter().filter(|case| case.runs_at(scene.at)) {
        ui.push_id(case.source, |ui| ui.card(|ui| affliction(ui, scene, creature, case)));
    }
}

fn strength(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (health, who, name) = (Health::of(&creature), vec![creature.id], creature.name());
    ui.toolbar(
        |ui| _ = ui.bold("Rest"),
        |ui| {
            if ui.act_on("Broken night", name) {
                scene.compose(BrokenSleep { who: who.clone() });
            }
            for kind in [RestKind::Long, RestKind::Short] {
                if ui.act_on(kind.label(), name) {
                    scene.compose(Resting { who: who.clone(), kind, ..Resting::default() });
                }
            }
        },
    );
    let dice = hit_dice(creature.fact, creature.level()).0;
    ui.fact_row("Hit dice", |ui| {
        scene.explained(ui, health.hit_dice_left(&creature), |left| format!("{left} of {dice}"))
    });
    ui.fact_row("Exhaustion", |ui| {
        scene.explained(ui, health.exhaustion(&creature), |levels| count(levels, "level"))
    });
    ui.fact_row("Speed", |ui| scene.explained(ui, creature.speed(), |feet| format!("{feet} ft")));
    let state = health.at(scene.at);
    for (levels, need) in [(state.hungry, "food"), (state.thirsty, "water")] {
        if levels > 0 {
            ui.warning(format!("No rest lifts {} before a full day’s {need}.", count(levels, "level")));
        }
    }
}

fn affliction(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, case: &Case) {
    let name = &case.affliction.name;
    let title = |ui: &mut Ui| {
        ui.bold(name);
        if !case.shows_at(scene.at) {
            ui.chip(Tone::Accent, "No symptoms: for the GM only");
        }
    };
    ui.toolbar(title, |ui| {
        scene.amend_button(ui, case.source, name);
        if ui.act_on("Cure", name) {
            scene.record(StatusEnd::own(creature.id, name));
        }
    });
    ui.label(case.affliction.effect());
    if let Some(shows) = case.shows.filter(|&shows| shows > scene.at) {
        ui.fact_row("It shows", |ui| _ = ui.label(scene.moment(shows)));
    }
    if case.period.end < Moment::LAST {
        ui.fact_row("It ends", |ui| _ = ui.label(scene.moment(case.period.end)));
    }
    let made = case.saves.iter().filter(|save| save.at <= scene.at);
    let made: Vec<_> = made.map(|save| format!("{} against {}", save.total, save.dc)).collect();
    if !made.is_empty() {
        ui.caption(format!("Saves so far: {}.", made[made.len().saturating_sub(6)..].join(", ")));
    }
    let Some(due) = case.due else { return };
    let bonus = save_now(Ability::Con, &creature).value;
    let dc = if case.saves.is_empty() { case.affliction.dc } else { case.affliction.repeat_dc() };
    let odds = format!("{} against DC {dc}, {}", signed(bonus), percent(chance_to_save(bonus, dc)));
    if due > scene.at {
        return ui.fact_row(format!("The next save: {odds}"), |ui| _ = ui.label(scene.moment(due)));
    }
    ui.toolbar(
        |ui| _ = ui.toned(Tone::Accent, format!("A save is due: {odds}")),
        |ui| {
            let Some(typed) = roll_or_type(ui, scene, "Your total", name) else { return };
            let Ok(entry) = scene.campaign().entry(case.source) else { return };
            let fact = case.with_save(typed.unwrap_or(case.next_die() + bonus)).into();
            scene.run(Command::Amend(entry.id, Draft { fact, ..Draft::of(entry) }));
        },
    );
}

/// The tally of one who is dying, with the next save at hand.
pub(crate) fn death_saves(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (who, name) = (creature.id, creature.name());
    match Health::of(&creature).at(creature.at).life {
        Life::Dying { successes, failures } => {
            ui.error(format!("Death saves: {successes} made, {failures} failed"));
            ui.toolbar(
                |_| {},
                |ui| {
                    if ui.act_on("Stabilise", name) {
                        scene.record(Stabilising { who, hours: None });
                    }
                    if let Some(roll) = roll_or_type(ui, scene, "d20", &format!("{name}’s death save")) {
                        scene.record(DeathSave { who, roll, hours: None });
                    }
                },
            );
        }
        Life::Stable { wakes } => _ = ui.muted(format!("Comes round {}", wakes.relative_to(creature.at))),
        Life::Up | Life::Dead => {}
    }
}

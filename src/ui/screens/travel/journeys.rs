//! Journeys made and planned, and what can be changed in the middle of one.

use super::log;
use crate::campaign::facts::{Halt, Journey};
use crate::campaign::history::Trip;
use crate::daybook::{Command, Draft};
use crate::ui::forms::travel::{pace, toll};
use crate::ui::prelude::*;

/// Returns a journey to be planned as the rest of the one shown.
pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) -> Option<Journey> {
    let mut trips: Vec<_> = scene.history.trips().collect();
    trips.sort_by_key(|trip| std::cmp::Reverse((trip.away.contains(&scene.at), trip.away.start)));
    let Some(chosen) = scene.chosen.journey.and_then(|id| scene.history.trip(id)).or(trips.first().copied())
    else {
        ui.empty_state("No journey yet", "Each journey that you set out on keeps its log here.", |_| {});
        return None;
    };
    let list = |ui: &mut Ui| {
        ui.searchable_chooser(
            "journeys",
            &trips,
            |trip| scene.campaign().name(trip.id),
            |trip| row(scene, trip, trip.id == chosen.id),
        )
        .into_iter()
        .for_each(|trip| scene.choose(trip.id))
    };
    let mut continuation = None;
    ui.split(size::SIDEBAR + space::WIDE, list, |ui| continuation = ui.card(|ui| journey(ui, scene, chosen)));
    continuation
}

fn row(scene: &Scene<'_>, trip: &Trip, is_chosen: bool) -> ListRow {
    let badge = match scene.at {
        at if at < trip.away.start => Some((Tone::Muted, "Planned".to_owned())),
        at if at < trip.away.end => Some((Tone::Travel, "Under way".to_owned())),
        _ => (!trip.arrives).then(|| (Tone::Muted, "Broken off".to_owned())),
    };
    let detail = format!("{} · {} mi", scene.date(trip.away.start.day()), trip.miles());
    ListRow { title: scene.campaign().name(trip.id).to_owned(), detail, badge, is_chosen }
}

fn journey(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) -> Option<Journey> {
    let (name, history) = (scene.campaign().name(trip.id), scene.history);
    ui.toolbar(|ui| _ = ui.headline(name), |ui| scene.amend_button(ui, trip.id, name));
    scene.links(ui, scene.campaign().get(trip.id).map_or(&[], |journey| &journey.who));
    pace(ui, history, trip);
    let walked = format!("{} of {} miles · {}", trip.miles_by(scene.at), trip.miles(), toll(trip, history));
    let ending = if trip.arrives { "arrival" } else { "broken off" };
    ui.ends(
        |ui| _ = ui.label(walked),
        |ui| scene.explained(ui, trip.arrival(history), |day| format!("{ending} {}", scene.date(day))),
    );
    ui.meter(Tone::Travel, (f64::from(trip.miles_by(scene.at)) / f64::from(trip.miles())) as f32);
    history
        .warnings(scene.at)
        .filter(|warning| warning.entry == trip.id.entry())
        .for_each(|warning| ui.warning(warning.describe(history)));
    let continuation = changes(ui, scene, trip);
    log::show(ui, history, trip).into_iter().for_each(|edited| amend(scene, trip, edited));
    continuation
}

fn amend(scene: &Scene<'_>, trip: &Trip, edited: Journey) {
    if let Ok(entry) = scene.campaign().entry(trip.id) {
        scene.run(Command::Amend(entry.id, Draft { fact: edited.into(), ..Draft::of(entry) }));
    }
}

/// Offered while it is under way, or halted with someone still there.
fn changes(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) -> Option<Journey> {
    let (journey, is_under_way) = (scene.campaign().get(trip.id).ok()?, trip.away.contains(&scene.at));
    let is_there = |each: CreatureAt<'_>| each.last_trip().is_some_and(|last| last.id == trip.id);
    let who: Vec<_> =
        journey.who.iter().copied().filter(|&who| scene.creature_at(who).is_some_and(is_there)).collect();
    if who.is_empty() || (trip.arrives && !is_under_way) {
        return None;
    }
    let buttons = ui.horizontal_wrapped(|ui| {
        let goes_on = ui
            .secondary(if is_under_way { "Change course" } else { "Go on" })
            .on_hover_text("Reroute, change mounts, or split off some of the travellers.")
            .clicked();
        let turn_back = ui.secondary("Turn back").clicked();
        if let Some(day) = trip.next_march(scene.at, scene.history).filter(|_| is_under_way)
            && ui.secondary("Lose a day").on_hover_text(format!("No miles on {}", scene.date(day))).clicked()
        {
            amend(
                scene,
                trip,
                Journey { lost_days: [&journey.lost_days[..], &[day]].concat(), ..journey.clone() },
            );
        }
        if is_under_way && ui.secondary("Halt").clicked() {
            scene.record(Halt { journey: trip.id });
        }
        (goes_on || turn_back).then_some(turn_back)
    });
    let (turn_back, parting) = (buttons.inner?, trip.parting(scene.at, scene.history));
    let legs = if parting.hex.is_none() && !turn_back { parting.onward } else { Vec::new() };
    let (name, via, to) = Default::default();
    Some(Journey {
        name,
        who,
        from: parting.hex,
        via,
        to,
        legs,
        continues: Some(trip.id),
        turn_back,
        supplies: parting.supplies,
        ..journey.clone()
    })
}

//! What can be changed in the middle of a journey.

use crate::campaign::facts::{Halt, Journey, Provisioning, Seat};
use crate::campaign::history::{DaySpent, PlaceNames, Trip};
use crate::campaign::{CreatureId, JourneyId};
use crate::daybook::{Command, Draft};
use crate::money::Money;
use crate::rules::travel::Supplies;
use crate::ui::forms::travel::food;
use crate::ui::prelude::*;

pub(super) fn amend(scene: &Scene<'_>, id: JourneyId, edited: Journey) {
    if let Ok(entry) = scene.campaign().entry(id) {
        scene.run(Command::Amend(entry.id, Draft { fact: edited.into(), ..Draft::of(entry) }));
    }
}

/// Those who are on it, or are still where it was halted.
pub(super) fn still_there(scene: &Scene<'_>, trip: &Trip) -> Vec<CreatureId> {
    let is_there = |creature: CreatureAt<'_>| {
        let last = creature.trips().rfind(|(_, away)| away.start <= scene.at);
        let stays = |ends| ends > scene.at || ends >= trip.away.end;
        last.is_some_and(|(last, away)| last.id == trip.id && stays(away.end))
    };
    let travellers = scene.campaign().get(trip.id).map_or(&[][..], |journey| &journey.who);
    travellers.iter().copied().filter(|&who| scene.creature_at(who).is_some_and(is_there)).collect()
}

/// Offered while it is under way, or halted with someone still there.
pub(super) fn buttons(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) {
    let is_under_way = trip.away.contains(&scene.at);
    if still_there(scene, trip).is_empty() || (trip.arrives && !is_under_way) {
        return;
    }
    if is_under_way {
        the_next_day(ui, scene, trip);
    }
    let goes_on = ui.secondary(if is_under_way { "Change course" } else { "Set out again" });
    if goes_on.on_hover_text("Reroute, change mounts, or split off some of the travellers.").clicked() {
        plan_the_rest(scene, trip, false);
    }
    if ui.secondary("Turn back").clicked() {
        plan_the_rest(scene, trip, true);
    }
    if is_under_way && ui.secondary("Halt").on_hover_text("The journey ends where it stands.").clicked() {
        scene.record(Halt { journey: trip.id, ..Halt::default() });
    }
}

/// What can be made of the first day that is not yet decided.
fn the_next_day(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) {
    let (Some(next), Ok(journey)) = (trip.next_day(scene.at), scene.campaign().get(trip.id)) else { return };
    let (day, date) = (next.day, scene.date(next.day));
    let rest = if day == scene.at.day() { "Rest today" } else { "Rest tomorrow" };
    for (label, spent, meaning) in [
        (rest, DaySpent::Halted, format!("They stay in camp on {date}.")),
        ("We are lost", DaySpent::Astray, format!("They march on {date}, and come no nearer.")),
    ] {
        if ui.option(next.spent == spent, label).on_hover_text(meaning).clicked() {
            let mut edited = journey.clone();
            edited.lost_days.retain(|&other| other != day);
            edited.astray_days.retain(|&other| other != day);
            match spent {
                _ if next.spent == spent => {}
                DaySpent::Astray => edited.astray_days.push(day),
                _ => edited.lost_days.push(day),
            }
            amend(scene, trip.id, edited);
        }
    }
    if ui.secondary("Forage or buy food").clicked() {
        scene.compose(provisioning(scene, trip));
    }
}

/// What would see the group to its goal, or else a day's food.
fn provisioning(scene: &Scene<'_>, trip: &Trip) -> Provisioning {
    let mut more = Provisioning { journey: trip.id, ..Provisioning::default() };
    let (Some(next), Some(last)) = (trip.next_day(scene.at), trip.days.last()) else { return more };
    let left = last.supplies.unwrap_or_default();
    more.dried = (-left.food()).max(0);
    more.fodder = if trip.counts_fodder() { (-left.fodder).max(0) } else { 0 };
    if more.supplies() == Supplies::default() {
        more.fresh = next.group.mouths.people;
    }
    let (bought, who) = (more.supplies(), still_there(scene, trip));
    food::charge(more.bill(), bought, &who, scene.at, scene.history);
    more
}

/// The rest of a journey as it would go on, for those who are still there.
pub(super) fn continuation(scene: &Scene<'_>, trip: &Trip, turn_back: bool) -> Option<Journey> {
    let (journey, parting) = (scene.campaign().get(trip.id).ok()?, trip.parting(scene.at, scene.history));
    let legs = match parting.hex {
        _ if turn_back => trip.whole(scene.history).way_home(scene.at),
        None => parting.onward,
        Some(_) => Vec::new(),
    };
    let mut rest = Journey {
        name: String::new(),
        who: still_there(scene, trip),
        from: parting.hex,
        via: Vec::new(),
        to: None,
        legs,
        continues: Some(trip.id),
        turn_back,
        supplies: None,
        shares_stores: trip.days.iter().any(|day| day.supplies.is_some()) || journey.supplies.is_some(),
        paid: Money::ZERO,
        ..journey.clone()
    };
    rest.drop_lost_seats();
    Some(rest)
}

pub(super) fn plan_the_rest(scene: &Scene<'_>, trip: &Trip, turn_back: bool) {
    // At a place the new course begins there, and not at the last night's camp.
    let place = trip.just_reached(scene.at).filter(|&hex| PlaceNames::of(scene.campaign()).at(hex).is_some());
    if place.is_some() && trip.away.contains(&scene.at) {
        scene.record(Halt { journey: trip.id, hex: place, ..Halt::default() });
    }
    scene.go_to(Destination::RestOfJourney { journey: trip.id, turn_back, carrying: None });
}

pub(super) fn plan_to_carry(scene: &Scene<'_>, trip: &Trip, who: CreatureId) {
    scene.go_to(Destination::RestOfJourney { journey: trip.id, turn_back: false, carrying: Some(who) });
}

/// Puts someone in the first vehicle, or else on the likeliest bearer.
pub(super) fn seat(who: CreatureId, journey: &mut Journey, scene: &Scene<'_>) {
    journey.seats.retain(|seat| seat.who != who && seat.rides != Some(who));
    journey.drop_lost_seats();
    let passenger = (!journey.vehicles.is_empty()).then_some(1);
    let walks = |other: &CreatureAt<'_>| journey.seats.iter().all(|seat| seat.who != other.id);
    let others = journey.who.iter().filter_map(|&other| scene.creature_at(other));
    let bearer =
        others.filter(|other| other.can_act() && walks(other)).max_by_key(|other| other.fact.breed.is_some());
    let rides = bearer.map(|bearer| bearer.id).filter(|_| passenger.is_none());
    if rides.is_some() || passenger.is_some() {
        journey.seats.push(Seat { who, rides, passenger, pulls: None });
    }
}

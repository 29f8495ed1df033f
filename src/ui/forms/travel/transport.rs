//! Who rides, who pulls and who is carried.

use crate::calendar::Moment;
use crate::campaign::facts::{Journey, Seat};
use crate::campaign::{Campaign, CreatureId};
use crate::rules::travel::pace::Vehicle;
use crate::ui::prelude::*;

/// "On Star", "Pulls Cart 1"
pub(crate) fn how_it_goes(seat: &Seat, journey: &Journey, campaign: &Campaign) -> String {
    let vehicle = |number: i64| {
        let kind =
            journey.vehicles.get(number as usize - 1).and_then(|vehicle| vehicle.kind.split(" (").next());
        format!("{} {number}", kind.unwrap_or_default())
    };
    match (seat.rides, seat.pulls, seat.passenger) {
        (Some(mount), ..) => format!("On {}", campaign.name(mount)),
        (_, Some(number), _) => format!("Pulls {}", vehicle(number)),
        (_, _, Some(number)) => format!("In {}", vehicle(number)),
        _ => "On foot".to_owned(),
    }
}

/// In a large cast the travellers' buttons are the player characters', so their animals are offered here.
pub(super) fn animals_at_hand(form: &mut Form<'_>, journey: &mut Journey, at: Moment) {
    const MOST: usize = 8;
    if form.history().everyone(at).nth(MOST).is_none() || journey.continues.is_some() {
        return;
    }
    let is_ours = |animal: &CreatureAt<'_>| animal.party().is_none() || animal.is_in_the_party();
    let animals = form.history().animals(at).filter(|animal| !journey.who.contains(&animal.id));
    let animals: Vec<_> = animals
        .filter(|animal| is_ours(animal) && animal.is_alive() && animal.trip().is_none())
        .take(MOST)
        .collect();
    if animals.is_empty() {
        return;
    }
    form.ui.horizontal_wrapped(|ui| {
        ui.caption("Take along");
        for animal in animals {
            if ui.compact(animal.name()).accessible_name(format!("Take along: {}", animal.name())).clicked() {
                journey.who.push(animal.id);
            }
        }
    });
}

pub(super) fn seats(form: &mut Form<'_>, journey: &mut Journey, has_vehicles: bool) {
    let campaign = form.history().campaign();
    let text = |seat: &Seat| how_it_goes(seat, journey, campaign);
    let mut picked = None;
    form.field("seats", "How each one goes", |form| {
        for &who in &journey.who {
            let walking = Seat { who, ..Seat::default() };
            let shown = text(journey.seats.iter().find(|seat| seat.who == who).unwrap_or(&walking));
            let choices =
                || seats_for(who, journey).into_iter().map(|seat| (seat.clone(), text(&seat))).collect();
            form.ui.toolbar(
                |ui| _ = ui.label(campaign.name(who)),
                |ui| {
                    picked = ui
                        .picker(&format!("How {} goes", campaign.name(who)), &shown, choices)
                        .or(picked.take())
                },
            );
        }
    });
    if let Some(seat) = picked {
        journey.seats.retain(|other| other.who != seat.who);
        journey.seats.extend(Some(seat).filter(|seat| *seat != Seat { who: seat.who, ..Seat::default() }));
    }
    if !has_vehicles {
        return;
    }
    for (number, vehicle) in (1..).zip(&mut journey.vehicles) {
        form.number("vehicles", &format!("Pounds of cargo in {} {number}", vehicle.kind), &mut vehicle.cargo);
    }
    let rules = form.rules();
    form.wrapped(|ui| {
        let kinds = || rules.vehicles().map(|kind| (kind.name.clone(), kind.name.clone())).collect();
        journey.vehicles.extend(
            ui.picker("Add a vehicle", "Add a vehicle", kinds).map(|kind| Vehicle { kind, cargo: 0 }),
        );
        if !journey.vehicles.is_empty() && ui.secondary("Leave the last").clicked() {
            let last = Some(journey.vehicles.len() as i64);
            journey.seats.retain(|seat| seat.pulls != last && seat.passenger != last);
            journey.vehicles.pop();
        }
    });
}

fn seats_for(who: CreatureId, journey: &Journey) -> Vec<Seat> {
    let walking = Seat { who, ..Seat::default() };
    let mounts = journey
        .who
        .iter()
        .filter(|&&other| other != who)
        .map(|&other| Seat { rides: Some(other), ..walking });
    let aboard = (1..=journey.vehicles.len() as i64).flat_map(|number| {
        [Seat { passenger: Some(number), ..walking }, Seat { pulls: Some(number), ..walking }]
    });
    [walking.clone()].into_iter().chain(mounts).chain(aboard).collect()
}

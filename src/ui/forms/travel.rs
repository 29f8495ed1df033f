use crate::calendar::Day;
use crate::campaign::facts::Journey;
use crate::campaign::history::Trip;
use crate::campaign::{Entry, Id};
use crate::refusal::Refusal;
use crate::rules::travel::{Leg, Miles, Way, Weather};
use crate::ui::prelude::*;

pub(super) fn suggested_name(history: &History) -> String {
    format!("Journey {}", history.trips().count() + 1)
}

pub(in crate::ui) fn new_leg() -> Leg {
    Leg { miles: Miles::whole(24), terrain: "open".to_owned(), way: None }
}

pub(super) fn journey(form: &mut Form<'_>, journey: &mut Journey) {
    form.text("name", "Name", &suggested_name(form.history()), &mut journey.name);
    form.creatures("who", "Travellers", &mut journey.who);
    form.field("legs", "Legs: miles, terrain and way", |form| {
        let mut number = 0;
        let can_remove = journey.legs.len() > 1;
        journey.legs.retain_mut(|each| {
            number += 1;
            leg(form, each, number, can_remove)
        });
        if form.ui.compact("Add a leg").clicked() {
            journey.legs.push(new_leg());
        }
    });
    form.keyword("rest", "Rest", &mut journey.rest);
}

/// Returns whether the leg stays.
fn leg(form: &mut Form<'_>, leg: &mut Leg, number: usize, can_remove: bool) -> bool {
    let terrains = &form.history().rules_at(form.history().now()).travel.terrain;
    let read_miles = |text: &str| {
        let miles = crate::words::whole_number(text).map(|miles| miles as f64).or(text.trim().parse().ok());
        miles.ok_or_else(|| Refusal::new("type the miles"))?.try_into()
    };
    let mut stays = true;
    form.columns(3, |form, column| match column {
        0 => {
            _ = form.input(
                &format!("Miles of leg {number}"),
                "miles",
                &mut leg.miles,
                |&miles| f64::from(miles).to_string(),
                read_miles,
            )
        }
        1 => {
            let choices = || terrains.keys().map(|terrain| (terrain.clone(), capitalised(terrain))).collect();
            leg.terrain = form
                .ui
                .picker(&format!("Terrain of leg {number}"), &capitalised(&leg.terrain), choices)
                .unwrap_or(leg.terrain.clone());
        }
        _ => {
            let name = |way: Option<Way>| way.map_or("Off road", Way::label);
            let choices =
                || [None, Some(Way::Road), Some(Way::Trail)].map(|way| (way, name(way).to_owned())).to_vec();
            form.ui.toolbar(
                |ui| {
                    leg.way =
                        ui.picker(&format!("Way of leg {number}"), name(leg.way), choices).unwrap_or(leg.way)
                },
                |ui| {
                    stays =
                        !(can_remove && ui.icon_button(Icon::X, &format!("Remove leg {number}")).clicked())
                },
            );
        }
    });
    stays
}

/// A day's weather in a log; returns the journey as changed, if it was.
pub(in crate::ui) fn weather(ui: &mut Ui, journey: &Journey, day: Day, date: &str) -> Option<Journey> {
    let now = journey.weather.get(&day).copied().unwrap_or_default();
    let button = ui.compact(now.label()).accessible_name(format!("Weather on {date}"));
    let menu = egui::Popup::menu(&button)
        .show(|ui| Weather::ALL.iter().copied().filter(|each| ui.button(each.label()).clicked()).last());
    let picked = menu?.inner?;
    let mut journey = journey.clone();
    journey.weather.insert(day, picked);
    journey.weather.retain(|_, weather| *weather != Weather::Clear);
    Some(journey)
}

/// "10 days, no fatigue"
pub(in crate::ui) fn toll(trip: &Trip, history: &History) -> String {
    let fatigue = trip.fatigue_on_arrival(history);
    let fatigue = if fatigue < 0 { format!("fatigue {}", signed(fatigue)) } else { "no fatigue".to_owned() };
    format!("{}, {fatigue}", count(trip.days.len() as i64, "day"))
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let Some(trip) = history.trip(Id::new(entry.id)) else { return };
    ui.rule();
    ui.fact_row("Sets the pace", |ui| {
        _ = ui.label(format!("{}, {} ft", history.campaign().name(trip.slowest), trip.speed))
    });
    let arrives = history.calendar().short_date(trip.arrives_on(), history.now());
    ui.fact_row(format!("Arrival after {}", toll(trip, history)), |ui| {
        _ = working::figure(ui, history, arrives, || trip.arrival(history).working)
    });
}

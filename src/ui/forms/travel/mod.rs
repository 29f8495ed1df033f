//! The forms of a journey, and of what is written down on the way.

pub(crate) mod food;
pub(crate) mod transport;

use crate::calendar::Moment;
use crate::campaign::facts::{Halt, Journey, Meeting};
use crate::campaign::history::Trip;
use crate::campaign::map::WATER;
use crate::campaign::{Entry, Id};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Conveyance, Hex, Leg, Miles, Way};
use crate::ui::prelude::*;
use crate::words::{listed, whole_number};

pub(super) fn suggested_name(journey: &Journey, history: &History) -> String {
    match (journey.to, journey.continues) {
        (Some(to), _) => format!("To {}", history.campaign().map().name_of(to)),
        (_, Some(earlier)) => format!(
            "{}, {}",
            history.campaign().name(earlier),
            if journey.turn_back { "turning back" } else { "continued" }
        ),
        _ => format!("Journey {}", history.trips().len() + 1),
    }
}

/// A day's walk over the plainest ground that the game has.
pub(crate) fn new_leg(history: &History) -> Leg {
    Leg::over(history.rules_at(history.now()).travel.plainest_terrain(), Miles::whole(24))
}

pub(crate) fn read_miles(text: &str) -> Result<Miles> {
    let miles = whole_number(text).map(|miles| miles as f64).or(text.trim().parse().ok());
    miles.ok_or_else(|| Refusal::new("type the miles"))?.try_into()
}

fn optional_miles(form: &mut Form<'_>, key: &str, label: &str, hint: &str, miles: &mut Option<Miles>) {
    form.optional(key, label, hint, miles, |&miles| f64::from(miles).to_string(), read_miles);
}

pub(super) fn journey(form: &mut Form<'_>, journey: &mut Journey, at: Moment) {
    let (history, travellers) = (form.history(), journey.who.len());
    let rules = history.rules_at(at);
    form.text("name", "Name", &suggested_name(journey, history), &mut journey.name);
    form.creatures("who", "Travellers", &mut journey.who);
    if journey.who.len() < travellers {
        journey.drop_lost_seats();
    }
    transport::animals_at_hand(form, journey, at);
    let is_typed = journey.legs.first().is_some_and(|leg| leg.hex.is_none());
    if is_typed {
        legs(form, &mut journey.legs);
    } else if !journey.turn_back {
        places(form, journey);
    }
    let is_aboard = journey.legs.iter().find_map(|leg| leg.by).filter(|_| is_typed);
    if let Some(by) = journey.vessel.or(is_aboard) {
        let (usual, before) = (rules.marching().vessel_miles(by).to_string(), journey.vessel_miles);
        optional_miles(form, "vessel_miles", "Miles a day aboard", &usual, &mut journey.vessel_miles);
        if journey.vessel_miles != before && journey.to.is_some() {
            journey.legs.clear();
        }
    }
    let marching = rules.marching();
    marching.journey_fields(form, journey);
    if marching.tiring().is_some() {
        form.keyword("rest", "Rest", &mut journey.rest);
    }
    if !marching.sets_a_pace() {
        optional_miles(form, "daily_miles", "Miles a day", "", &mut journey.daily_miles);
    }
    if !history.campaign().map().tiles.is_empty() && !journey.turn_back {
        form.folded("Route", false, |form| way(form, journey));
    }
    if marching.sets_a_pace() {
        let heading = if marching.goes_by_speed() { "Mounts and vehicles" } else { "Another pace" };
        form.folded(heading, !journey.seats.is_empty() || journey.daily_miles.is_some(), |form| {
            if marching.goes_by_speed() {
                transport::seats(form, journey, marching.counts_loads());
            }
            optional_miles(form, "daily_miles", "Miles a day", "By the rules", &mut journey.daily_miles);
        });
    }
    form.folded("Food, weather and encounters", journey.supplies.is_some(), |form| {
        food::supplies(form, journey, at);
        form.switch("Roll each day’s weather", &mut journey.roll_weather);
        let checked = (journey.check_encounters, journey.check_nights);
        form.switch("Check for encounters by day", &mut journey.check_encounters);
        form.switch("Check for encounters by night", &mut journey.check_nights);
        journey.game_tables |= checked != (journey.check_encounters, journey.check_nights);
    });
}

pub(super) fn halt(form: &mut Form<'_>, halt: &mut Halt) {
    let campaign = form.history().campaign();
    match halt.hex {
        Some(hex) => {
            form.ui.label(format!(
                "{} ends at {}.",
                campaign.name(halt.journey),
                campaign.map().name_of(hex)
            ));
        }
        None if halt.who.is_empty() => {
            form.ui.label(format!("{} ends where it stands.", campaign.name(halt.journey)));
        }
        None => form.creatures("who", "Left behind", &mut halt.who),
    }
}

pub(super) fn meeting(form: &mut Form<'_>, meeting: &mut Meeting) {
    form.notes("notes", "What happened", &mut meeting.notes);
    form.text("what", "What they met", "", &mut meeting.what);
    form.keyword("outcome", "How it went", &mut meeting.outcome);
}

/// A change of any of these finds the route anew.
fn places(form: &mut Form<'_>, journey: &mut Journey) {
    let (map, before) =
        (form.history().campaign().map(), (journey.from, journey.to, journey.via.len(), journey.vessel));
    let unchosen = if journey.continues.is_some() { "As before" } else { "Click the map" };
    let place = |form: &mut Form<'_>, key, label, hex: &mut Option<Hex>| {
        let shown = hex.map_or_else(|| unchosen.to_owned(), |hex| capitalised(&map.name_of(hex)));
        form.pick(key, label, &shown, hex, || {
            map.places().map(|(hex, name)| (Some(hex), name.to_owned())).collect()
        });
    };
    if !map.tiles.is_empty() {
        form.pair(
            |form| place(form, "from", "From", &mut journey.from),
            |form| place(form, "to", "To", &mut journey.to),
        );
        let ways = [
            (None, "Over land"),
            (Some(Conveyance::Boat), "With a boat"),
            (Some(Conveyance::Flight), "By air"),
        ];
        form.choice("vessel", "They go", &mut journey.vessel, ways.map(|(by, name)| (by, name.to_owned())));
    }
    if !journey.via.is_empty() {
        let stops = format!("By way of {}", listed(journey.via.iter().map(|&hex| map.name_of(hex))));
        form.ui.ends(
            |ui| _ = ui.muted(stops),
            |ui| {
                if ui.compact("Go direct").clicked() {
                    journey.via.clear();
                }
            },
        );
    }
    if before != (journey.from, journey.to, journey.via.len(), journey.vessel) {
        journey.legs.clear();
    }
}

fn way(form: &mut Form<'_>, journey: &mut Journey) {
    let is_typed = journey.legs.first().is_some_and(|leg| leg.hex.is_none());
    let first_leg = new_leg(form.history());
    form.wrapped(|ui| {
        if !is_typed && ui.options(&mut journey.route) && journey.to.is_some() {
            journey.legs.clear();
        }
        if ui.secondary(if is_typed { "Use the map" } else { "Type the legs" }).clicked() {
            (journey.from, journey.via, journey.to, journey.vessel) = Default::default();
            journey.legs = if is_typed { Vec::new() } else { vec![first_leg] };
        }
    });
}

fn legs(form: &mut Form<'_>, legs: &mut Vec<Leg>) {
    form.field("legs", "Legs, in miles", |form| {
        let (mut number, can_remove) = (0, legs.len() > 1);
        legs.retain_mut(|stretch| {
            number += 1;
            leg(form, stretch, number, can_remove)
        });
        if form.ui.compact("Add a leg").clicked() {
            legs.push(new_leg(form.history()));
        }
    });
}

/// Returns whether the leg stays.
fn leg(form: &mut Form<'_>, leg: &mut Leg, number: usize, can_remove: bool) -> bool {
    let rules = form.history().rules_at(form.history().now());
    let (mut stays, travel, has_rules) = (true, &rules.travel, rules.marching().sets_a_pace());
    let miles = |form: &mut Form<'_>| {
        _ = form.input(
            &format!("Miles of leg {number}"),
            "miles",
            &mut leg.miles,
            |&miles| f64::from(miles).to_string(),
            read_miles,
        )
    };
    form.ends(miles, |ui| {
        stays = !(can_remove && ui.icon_button(Icon::X, &format!("Remove leg {number}")).clicked());
        let name = |going: (Option<Way>, Option<Conveyance>)| match going {
            (_, Some(by)) => by.label(),
            (Some(way), _) => way.label(),
            _ => "Off road",
        };
        let goings = || {
            let on_foot = [None, Some(Way::Road), Some(Way::Trail)].map(|way| (way, None));
            let all = on_foot.into_iter().chain(Conveyance::ALL.iter().map(|&by| (None, Some(by))));
            all.map(|going| (going, name(going).to_owned())).collect()
        };
        if let Some(going) = ui.picker(&format!("Way of leg {number}"), name((leg.way, leg.by)), goings) {
            (leg.way, leg.by) = going;
            if leg.by == Some(Conveyance::Boat) {
                WATER.clone_into(&mut leg.terrain);
            } else if leg.by.is_none() && travel.terrain_name(&leg.terrain).is_err() {
                travel.plainest_terrain().clone_into(&mut leg.terrain);
            }
        }
        let terrains = || travel.terrain.keys().map(|name| (name.clone(), capitalised(name))).collect();
        if has_rules
            && leg.by != Some(Conveyance::Boat)
            && let Some(picked) =
                ui.picker(&format!("Terrain of leg {number}"), &capitalised(&leg.terrain), terrains)
        {
            leg.terrain = picked;
        }
    });
    stays
}

/// "10 days, no fatigue"
pub(crate) fn toll(days: usize, last: &Trip, history: &History) -> String {
    let days = count(days as i64, "day");
    match last.fatigue_on_arrival(history) {
        _ if !counts_fatigue(last, history) => days,
        fatigue @ ..0 => format!("{days}, fatigue {}", signed(fatigue)),
        _ => format!("{days}, no fatigue"),
    }
}

pub(crate) fn counts_fatigue(trip: &Trip, history: &History) -> bool {
    history.rules_at(trip.away.start).marching().tiring().is_some()
}

pub(crate) fn slowest(ui: &mut Ui, history: &History, trip: &Trip) {
    let pace = trip.pace(history);
    if trip.goes_by_speed(history) {
        ui.fact_row(format!("Slowest: {}", history.campaign().name(pace.slowest)), |ui| {
            working::figure(ui, history, format!("{} ft", pace.speed.value), || pace.speed.working);
        });
    }
    history.rules_at(trip.away.start).marching().plan_lines(ui, history, trip);
}

/// The slowest, and what would help.
pub(crate) fn pace(ui: &mut Ui, history: &History, trip: &Trip) {
    slowest(ui, history, trip);
    if let Some(help) = trip.pace(history).help.filter(|_| trip.goes_by_speed(history)) {
        ui.caption(help);
    }
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let Some(trip) = history.trip(Id::new(entry.id)) else { return };
    ui.rule();
    pace(ui, history, trip);
    let arrives = history.calendar().short_date(trip.arrives_on(), history.now());
    food::estimate(ui, history, trip);
    ui.ends(
        |ui| _ = ui.bold(format!("{} mi, {}", trip.miles(), toll(trip.days.len(), trip, history))),
        |ui| _ = working::figure(ui, history, arrives, || trip.arrival(history).working),
    );
}

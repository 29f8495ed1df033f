use crate::campaign::facts::{Journey, Seat};
use crate::campaign::history::Trip;
use crate::campaign::{CreatureId, Entry, Id};
use crate::refusal::{Refusal, Result};
use crate::rules::Feature;
use crate::rules::travel::pace::{Vehicle, vehicles};
use crate::rules::travel::{Hex, Leg, Miles, Way, price_of_food};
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
        _ => format!("Journey {}", history.trips().count() + 1),
    }
}

pub(crate) fn new_leg() -> Leg {
    Leg { miles: Miles::whole(24), terrain: "open".to_owned(), way: None, hex: None }
}

pub(crate) fn read_miles(text: &str) -> Result<Miles> {
    let miles = whole_number(text).map(|miles| miles as f64).or(text.trim().parse().ok());
    miles.ok_or_else(|| Refusal::new("type the miles"))?.try_into()
}

pub(super) fn journey(form: &mut Form<'_>, journey: &mut Journey) {
    form.text("name", "Name", &suggested_name(journey, form.history()), &mut journey.name);
    form.creatures("who", "Travellers", &mut journey.who);
    if journey.legs.first().is_some_and(|leg| leg.hex.is_none()) {
        legs(form, &mut journey.legs);
    } else if !journey.turn_back {
        places(form, journey);
    }
    let has_rules = form.uses(Feature::Travel);
    let daily_miles = |form: &mut Form<'_>, hint, miles: &mut Option<Miles>| {
        form.optional(
            "daily_miles",
            "Miles a day",
            hint,
            miles,
            |&miles| f64::from(miles).to_string(),
            read_miles,
        )
    };
    if has_rules {
        form.keyword("rest", "Rest", &mut journey.rest);
    } else {
        daily_miles(form, "", &mut journey.daily_miles);
    }
    if !form.history().campaign().map().tiles.is_empty() && !journey.turn_back {
        form.folded("The way", false, |form| way(form, journey));
    }
    if has_rules {
        form.folded(
            "Mounts and vehicles",
            !journey.seats.is_empty() || journey.daily_miles.is_some(),
            |form| {
                transport(form, journey);
                daily_miles(form, "By the rules; type it for a ship", &mut journey.daily_miles);
            },
        );
    }
    form.folded("Food, weather and encounters", journey.supplies.is_some(), |form| provisions(form, journey));
}

/// A change of any of these finds the route anew.
fn places(form: &mut Form<'_>, journey: &mut Journey) {
    let (map, before) = (form.history().campaign().map(), (journey.from, journey.to, journey.via.len()));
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
    }
    if !journey.via.is_empty() {
        let stops = format!("By way of {}", listed(journey.via.iter().map(|&hex| map.name_of(hex))));
        form.ui.ends(
            |ui| _ = ui.muted(stops),
            |ui| _ = ui.compact("Go direct").clicked().then(|| journey.via.clear()),
        );
    }
    if before != (journey.from, journey.to, journey.via.len()) {
        journey.legs.clear();
    }
}

fn way(form: &mut Form<'_>, journey: &mut Journey) {
    let is_typed = journey.legs.first().is_some_and(|leg| leg.hex.is_none());
    form.wrapped(|ui| {
        if !is_typed && ui.options(&mut journey.route) && journey.to.is_some() {
            journey.legs.clear();
        }
        if ui.secondary(if is_typed { "Use the map" } else { "Type the legs" }).clicked() {
            (journey.from, journey.via, journey.to) = Default::default();
            journey.legs = Vec::from_iter((!is_typed).then(new_leg));
        }
    });
}

fn legs(form: &mut Form<'_>, legs: &mut Vec<Leg>) {
    form.field("legs", "Legs, in miles", |form| {
        let (mut number, can_remove) = (0, legs.len() > 1);
        legs.retain_mut(|each| {
            number += 1;
            leg(form, each, number, can_remove)
        });
        if form.ui.compact("Add a leg").clicked() {
            legs.push(new_leg());
        }
    });
}

/// Returns whether the leg stays.
fn leg(form: &mut Form<'_>, leg: &mut Leg, number: usize, can_remove: bool) -> bool {
    let terrains = &form.history().rules_at(form.history().now()).travel.terrain;
    let (mut stays, has_rules) = (true, form.uses(Feature::Travel));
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
        if !has_rules {
            return;
        }
        let name = |way: Option<Way>| way.map_or("Off road", Way::label);
        let ways =
            || [None, Some(Way::Road), Some(Way::Trail)].map(|way| (way, name(way).to_owned())).to_vec();
        leg.way = ui.picker(&format!("Way of leg {number}"), name(leg.way), ways).unwrap_or(leg.way);
        let terrains = || terrains.keys().map(|terrain| (terrain.clone(), capitalised(terrain))).collect();
        leg.terrain = ui
            .picker(&format!("Terrain of leg {number}"), &capitalised(&leg.terrain), terrains)
            .unwrap_or(leg.terrain.clone());
    });
    stays
}

fn transport(form: &mut Form<'_>, journey: &mut Journey) {
    let campaign = form.history().campaign();
    let vehicle_name = |number: i64| {
        journey
            .vehicles
            .get(number as usize - 1)
            .map_or("", |vehicle| vehicle.kind.split(" (").next().unwrap_or(""))
    };
    let text = |seat: &Seat| match (seat.rides, seat.pulls, seat.passenger) {
        (Some(mount), ..) => format!("On {}", campaign.name(mount)),
        (_, Some(number), _) => format!("Pulls {} {number}", vehicle_name(number)),
        (_, _, Some(number)) => format!("In {} {number}", vehicle_name(number)),
        _ => "On foot".to_owned(),
    };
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
    for (number, vehicle) in (1..).zip(&mut journey.vehicles) {
        form.number("vehicles", &format!("Pounds of cargo in {} {number}", vehicle.kind), &mut vehicle.cargo);
    }
    form.wrapped(|ui| {
        let kinds = || vehicles().map(|kind| (kind.name.clone(), kind.name.clone())).collect();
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

fn provisions(form: &mut Form<'_>, journey: &mut Journey) {
    let mut is_counted = journey.supplies.is_some();
    form.switch("Count the food, in days for one", &mut is_counted);
    journey.supplies = is_counted.then(|| journey.supplies.unwrap_or_default());
    if let Some(supplies) = &mut journey.supplies {
        form.columns(3, |form, column| match column {
            0 => form.number("supplies", "Fresh", &mut supplies.fresh),
            1 => form.number("supplies", "Dried", &mut supplies.dried),
            _ => form.number("supplies", "Fodder", &mut supplies.fodder),
        });
    }
    form.switch("Roll each day’s weather", &mut journey.roll_weather);
    form.switch("Check for encounters on your tables", &mut journey.check_encounters);
}

/// "10 days, no fatigue"
pub(crate) fn toll(trip: &Trip, history: &History) -> String {
    let days = count(trip.days.len() as i64, "day");
    match trip.fatigue_on_arrival(history) {
        _ if !goes_by_the_rules(trip, history) => days,
        fatigue @ ..0 => format!("{days}, fatigue {}", signed(fatigue)),
        _ => format!("{days}, no fatigue"),
    }
}

/// Otherwise it has only typed miles: no pace and no fatigue.
pub(crate) fn goes_by_the_rules(trip: &Trip, history: &History) -> bool {
    history.rules_at(trip.away.start).uses(Feature::Travel)
}

pub(crate) fn slowest(ui: &mut Ui, history: &History, trip: &Trip) {
    let pace = &trip.pace;
    ui.fact_row(format!("Slowest: {}", history.campaign().name(pace.slowest)), |ui| {
        _ = working::figure(ui, history, format!("{} ft", pace.speed.value), || pace.speed.working.clone())
    });
}

/// The slowest, and what would help.
pub(crate) fn pace(ui: &mut Ui, history: &History, trip: &Trip) {
    if goes_by_the_rules(trip, history) {
        slowest(ui, history, trip);
        trip.pace.help.iter().for_each(|help| _ = ui.caption(help));
    }
}

/// Counted in days for one person, and priced as dried rations.
pub(crate) fn food(ui: &mut Ui, history: &History, trip: &Trip) {
    let days = trip.food_needed();
    let price = (!history.counts_coins()).then(|| history.coins().show(price_of_food(days)));
    ui.fact_row(count(days, "daily ration"), |ui| _ = price.map(|price| ui.label(price)));
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let Some(trip) = history.trip(Id::new(entry.id)) else { return };
    ui.rule();
    pace(ui, history, trip);
    let arrives = history.calendar().short_date(trip.arrives_on(), history.now());
    food(ui, history, trip);
    ui.ends(
        |ui| _ = ui.bold(format!("{} mi, {}", trip.miles(), toll(trip, history))),
        |ui| _ = working::figure(ui, history, arrives, || trip.arrival(history).working),
    );
}

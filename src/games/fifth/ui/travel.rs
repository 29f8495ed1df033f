//! A journey's pace and hours, and what they are likely to cost.

use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::campaign::facts::{Journey, RollsByCreature};
use crate::campaign::history::Trip;
use crate::dice::percent;
use crate::games::fifth::characters::{chance_to_save, save_now};
use crate::games::fifth::figures;
use crate::games::fifth::recovery::{Cause, Health};
use crate::games::fifth::tables::{SHIPS, Ship};
use crate::games::fifth::travel::{Pace, USUAL_HOURS, hours_past_the_usual, march_dc};
use crate::rules::Figure;
use crate::rules::abilities::Ability;
use crate::rules::travel::{Conveyance, Miles};
use crate::ui::prelude::*;

const MOST_TRAVELLERS: usize = 8;

pub(crate) fn fields(form: &mut Form<'_>, journey: &mut Journey) {
    if let Some(by) = journey.vessel.or_else(|| journey.legs.iter().find_map(|leg| leg.by)) {
        let listing =
            |ship: &Ship| (ship.daily_miles(), format!("{} · {} miles a day", ship.name, ship.daily_miles()));
        let ships =
            || SHIPS.iter().filter(|ship| ship.flies == (by == Conveyance::Flight)).map(listing).collect();
        if let Some(miles) = form.wrapped(|ui| ui.picker("Ship", "Go by a listed ship", ships)) {
            journey.vessel_miles = Some(Miles::whole(miles));
        }
    }
    let mut pace = Pace::of(journey);
    form.keyword("pace", "Pace", &mut pace);
    if pace != Pace::of(journey) {
        journey.pace = Some(pace.key().to_owned());
    }
    form.optional_number(
        "hours",
        "Hours a day",
        &format!("{USUAL_HOURS}; more is a forced march"),
        &mut journey.hours,
    );
    journey.saves.0.retain(|who, _| journey.who.contains(who));
    if hours_past_the_usual(journey) > 0 {
        saves(form, "Saves from real dice", &journey.who, &mut journey.saves);
    }
}

/// The totals of each one's saves, folded away.
pub(crate) fn saves(form: &mut Form<'_>, heading: &str, group: &[CreatureId], saves: &mut RollsByCreature) {
    let campaign = form.history().campaign();
    form.folded(heading, !saves.0.is_empty(), |form| {
        for &who in group {
            let label = format!("{}’s totals, in order", campaign.name(who));
            form.numbers("saves", &label, "The app rolls", saves.0.entry(who).or_default());
        }
    });
    saves.tidy();
}

pub(crate) fn plan_lines(ui: &mut Ui, history: &History, trip: &Trip) {
    let Ok(journey) = history.campaign().get(trip.id) else { return };
    let stragglers = trip.days.iter().filter_map(|day| {
        day.group.travellers.iter().find(|traveller| traveller.is_slowed && traveller.speed.is_some())
    });
    for (days, who) in stragglers.map(|traveller| traveller.who).sorted().dedup_with_count() {
        let name = history.campaign().name(who);
        ui.warning(format!("{name} holds all to a slow pace for {}.", count(days as i64, "day")));
    }
    if hours_past_the_usual(journey) > 0 {
        forced_march(ui, history, trip, journey);
    }
    let terrains = &figures(history.rules_at(trip.away.start)).terrain;
    let walked = journey.legs.iter().filter(|leg| leg.by.is_none()).map(|leg| &leg.terrain).unique();
    let mut notes = walked.filter_map(|name| {
        let terrain = terrains.get(name)?;
        Some(format!(
            "{}: navigate DC {}, forage DC {}.",
            capitalised(name),
            terrain.navigation,
            terrain.foraging
        ))
    });
    ui.caption(format!("{}. {}", Pace::of(journey).effect(), notes.join(" ")));
}

/// Each traveller's chance of a whole day without exhaustion, with the saves as they fall.
fn forced_march(ui: &mut Ui, history: &History, trip: &Trip, journey: &Journey) {
    let hours = hours_past_the_usual(journey).min(24);
    let dcs = if hours == 1 { String::new() } else { format!(" to {}", march_dc(hours)) };
    ui.muted(format!("Passing a day’s saves, DC {}{dcs}", march_dc(1)));
    for traveller in
        journey.who.iter().filter_map(|&who| history.creature_at(who, trip.away.start)).take(MOST_TRAVELLERS)
    {
        let save = save_now(Ability::Con, &traveller);
        let chance = (1..=hours).map(|hour| chance_to_save(save.value, march_dc(hour))).product();
        let working = || {
            let mut working = save.working;
            let made = Health::of(&traveller).steps.iter().filter_map(|step| match step.cause {
                Cause::March { journey, dc, total } if journey == trip.id => Some((step.order.0, dc, total)),
                _ => None,
            });
            for (at, dc, total) in made.take(12) {
                let (when, verdict) =
                    (history.calendar().short_moment(at, at), if total < dc { "fails" } else { "passes" });
                working.push(format!("{when}: {verdict} DC {dc}"), Figure::Number(total));
            }
            working
        };
        ui.fact_row(traveller.name(), |ui| _ = working::figure(ui, history, percent(chance), working));
    }
}

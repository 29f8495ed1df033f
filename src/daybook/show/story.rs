//! Dates, fights, commissions, journeys, sessions and entries.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::calendar::Moment;
pub(super) use crate::campaign::facts::reports::{fight, job as commission};
use crate::campaign::facts::{Holder, Session, Watch};
use crate::campaign::history::{Event, PlaceNames, Trip, Warning};
use crate::campaign::{Entry, History, Id, shown};

pub(super) fn date(at: Moment, history: &History) -> Value {
    let (calendar, day) = (history.calendar(), at.day());
    shown!(history, {
        "now": at,
        "month": calendar.date(day).month_name,
        "weekday": calendar.weekday_name(day),
        "days_in_year": calendar.days_in_year(day),
        "text": calendar.long_date(day),
        "season": calendar.season(day),
        "moons": calendar.moons(day).collect::<BTreeMap<_, _>>(),
    })
}

pub(super) fn journey(trip: &Trip, at: Moment, history: &History) -> Value {
    let (places, whole) = (PlaceNames::of(history.campaign()), trip.whole(history));
    let log = trip.days.iter().map(|day| {
        let evening = trip.evening_of(day, history);
        let fatigue: BTreeMap<_, _> =
            evening.map(|creature| (creature.name(), creature.fatigue_penalty())).collect();
        let met = |watch| trip.encounters_on(day.day, history).find(|met| met.watch == watch);
        shown!(history, {
            "date": day.day,
            "spent": day.spent,
            "miles": day.miles,
            "weather": day.weather,
            "places": trip.places_on(day.day, &places),
            "fatigue": fatigue,
            "encounter": met(Watch::Day).map(|met| met.what),
            "night_encounter": met(Watch::Night).map(|met| met.what),
            "supplies": day.supplies,
        })
    });
    let pace = trip.pace(history);
    let whole = shown!(history, {
        "name": whole.name(),
        "miles": whole.miles(),
        "miles_done": whole.miles_by(at),
        "days": whole.days().count(),
        "arrives_on": whole.arrives_on(),
    });
    shown!(history, {
        "name": history.campaign().name(trip.id),
        "miles": trip.miles(),
        "miles_done": trip.miles_by(at),
        "speed": pace.speed.value,
        "slowest": history.campaign().name(pace.slowest),
        "hex": trip.place_after(trip.miles_by(at), history).map(|(hex, ..)| hex),
        "days": trip.days.len(),
        "arrives_on": trip.arrives.then(|| trip.arrives_on()),
        "whole": whole,
        "log": log.collect::<Value>(),
    })
}

pub(super) fn session(id: Id<Session>, session: &Session, at: Moment, history: &History) -> Value {
    let xp: BTreeMap<_, _> =
        history.everyone(at).filter_map(|earner| Some((earner.name(), earner.award(id.entry())?))).collect();
    let since = history.session_covers(id).map(|(since, _)| since);
    shown!(history, { "title": session.title, "since": since, "at": at, "played": session.played, "notes": session.notes, "xp": xp })
}

pub(super) fn event(event: Event, history: &History) -> Value {
    shown!(history, { "at": event.at, "kind": event.kind(), "text": event.describe(history) })
}

pub(super) fn warning(warning: &Warning, history: &History) -> Value {
    let campaign = history.campaign();
    let at = campaign.entry(warning.entry).map_or(history.now(), |entry| entry.at);
    let parties = history.parties_in(warning.entry, at).into_iter();
    shown!(history, {
        "entry": warning.entry,
        "text": warning.describe(history),
        "accepted": history.is_allowed(warning),
        "at": at,
        "parties": parties.map(|party| Holder::Party(party).name(campaign)).collect::<Vec<_>>(),
    })
}

pub(super) fn entry(entry: &Entry, history: &History) -> Value {
    let verb = entry.fact.verb();
    let text = entry.fact.describe(history.campaign());
    shown!(history, { "entry": entry.id, "at": entry.at, "label": entry.label, "secret": entry.secret, "came_with": entry.came_with, "do": verb, "text": text, "fields": history.to_words(&entry.fact)[verb] })
}

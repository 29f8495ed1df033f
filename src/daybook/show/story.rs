//! Dates, fights, commissions, journeys, sessions and entries.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::Session;
use crate::campaign::history::{Event, Fight, Job, Trip};
use crate::campaign::{Entry, History, Id};

pub(super) fn date(at: Moment, history: &History) -> Value {
    let (calendar, day) = (history.calendar(), at.day());
    json!({
        "now": at,
        "month": calendar.date(day).month_name,
        "weekday": calendar.weekday_name(day),
        "days_in_year": calendar.days_in_year(day),
        "text": calendar.long_date(day),
        "season": calendar.season(day),
        "moons": calendar.moons(day).collect::<BTreeMap<_, _>>(),
    })
}

pub(super) fn fight(fight: &Fight<'_>, history: &History) -> Value {
    let order = fight.order().into_iter().map(|(each, turn)| {
        let preparation =
            each.preparation().map(|spell| json!({ "rounds": spell.rounds, "needs": spell.needs }));
        json!({
            "name": each.name(),
            "initiative": turn.map(|turn| turn.value.total()),
            "hp": each.hit_points().value,
            "condition": each.condition(),
            "action": each.orders().action,
            "dodge": each.defence(false).value,
            "preparation": preparation,
        })
    });
    json!({
        "name": fight.encounter.name,
        "round": fight.rounds.len(),
        "under_way": fight.is_under_way(),
        "next": fight.next_to_strike().map(|who| history.campaign().name(who)),
        "order": order.collect::<Value>(),
    })
}

pub(super) fn commission(job: &Job, at: Moment, history: &History) -> Value {
    json!({
        "name": history.campaign().name(job.id),
        "maker": history.campaign().name(job.maker()),
        "weeks": job.quote.map(|quote| quote.weeks),
        "level": job.quote.map(|quote| quote.level),
        "cost_mites": job.quote.map(|quote| quote.price.0),
        "status": job.status(at),
        "days_worked": job.days_worked(at),
        "days_off_left": job.days_off_left(at, history).value,
        "ready_on": job.ready_on(),
        "ruined_on": job.ruined_on(),
    })
}

pub(super) fn journey(trip: &Trip, at: Moment, history: &History) -> Value {
    let log = trip.days.iter().map(|day| {
        let evening = trip.evening_of(day.day, history);
        let fatigue: BTreeMap<_, _> = evening.map(|each| (each.name(), each.fatigue().value)).collect();
        json!({ "date": day.day, "miles": day.miles, "weather": day.weather, "fatigue": fatigue, "encounter": day.encounter, "supplies": day.supplies })
    });
    json!({
        "name": history.campaign().name(trip.id),
        "miles": trip.miles(),
        "miles_done": trip.miles_by(at),
        "speed": trip.pace.speed.value,
        "slowest": history.campaign().name(trip.pace.slowest),
        "hex": trip.place_after(trip.miles_by(at), history).map(|(hex, ..)| hex),
        "days": trip.days.len(),
        "arrives_on": trip.arrives.then(|| trip.arrives_on()),
        "log": log.collect::<Value>(),
    })
}

pub(super) fn session(id: Id<Session>, session: &Session, at: Moment, history: &History) -> Value {
    let xp: BTreeMap<_, _> =
        history.everyone(at).filter_map(|each| Some((each.name(), each.award(id.entry())?))).collect();
    let since = history.session_covers(id).map(|(since, _)| since);
    json!({ "title": session.title, "since": since, "at": at, "played": session.played, "notes": session.notes, "xp": xp })
}

pub(super) fn event(event: Event, history: &History) -> Value {
    json!({ "at": event.at, "kind": event.kind(), "text": event.describe(history) })
}

pub(super) fn entry(entry: &Entry, history: &History) -> Value {
    let verb = entry.fact.verb();
    let text = entry.fact.describe(history.campaign());
    json!({ "entry": entry.id, "at": entry.at, "label": entry.label, "secret": entry.secret, "came_with": entry.came_with, "do": verb, "text": text, "fields": json!(entry.fact)[verb] })
}

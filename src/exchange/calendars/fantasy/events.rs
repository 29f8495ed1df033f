//! Fantasy Calendar's events. One that comes round as our notes can is one note; any other is
//! written out for the years ahead.

use std::cmp::Ordering;

use itertools::Itertools;
use serde_json::Value;

use super::conditions::{Condition, Part, Reader};
use super::file::World;
use crate::calendar::{Calendar, Day};
use crate::campaign::facts::Repeat;
use crate::exchange::calendars::{ImportedCalendar, When};
use crate::exchange::html::{markdown, plain};
use crate::exchange::json::{is_on, text, whole};
use crate::refusal::{Refusal, Result};

/// How far and how often an event is written out.
const DAYS_AHEAD: i64 = 3660;
const MOST_TIMES: usize = 130;
const MOST_WRITTEN_OUT: usize = 500;

pub(super) fn add_all(
    events: &[Value],
    categories: &[Value],
    world: &World,
    imported: &mut ImportedCalendar,
) {
    let (calendar, today) = (imported.calendar.clone(), imported.now.day());
    let reader = Reader { world, calendar: &calendar, today };
    let mut written_out = 0;
    for event in events {
        let (data, title) = (&event["data"], text(&event["name"]));
        let pause =
            whole(&data["limited_repeat_num"]).filter(|_| is_on(&data["limited_repeat"])).unwrap_or(0);
        let days = whole(&data["duration"]).filter(|_| is_on(&data["has_duration"])).unwrap_or(1);
        let times = reader.event(data).and_then(|condition| {
            if let Some(when) = as_one_note(&condition, pause, &calendar, today) {
                return Ok(vec![when?]);
            }
            written_out += 1;
            if written_out > MOST_WRITTEN_OUT {
                return Err(Refusal::new(format!(
                    "more than {MOST_WRITTEN_OUT} events have rules of their own"
                )));
            }
            let times = times_ahead(&condition, pause, &calendar, today);
            if let Some(last) = times.last() {
                imported.left_out.push(format!(
                    "“{}” recurs by a rule of its own, and is noted each time until {}",
                    plain(title),
                    calendar.long_date(last.at.day())
                ));
            }
            Ok(times)
        });
        let times = times.map(|times| {
            times.into_iter().map(|when| When { days: when.days.max(days), ..when }).collect_vec()
        });
        let is_ahead =
            times.iter().flatten().any(|when| when.repeats == Repeat::Never && when.at.day() > today);
        let secret = world.settings.hide_events
            || world.settings.only_reveal_today && is_ahead
            || is_hidden(event, categories);
        imported.add_note(title, markdown(text(&event["description"])), secret, times);
    }
}

/// By itself or by its category, which it names by number or by a slug of the category's name. If
/// that names none, any of the hidden ones may be meant.
fn is_hidden(event: &Value, categories: &[Value]) -> bool {
    let hides = |settings: &Value| is_on(&settings["hide"]) || is_on(&settings["hide_full"]);
    let slug = |id: &Value| {
        let words = id.as_str().map_or_else(|| id.to_string(), |name| deunicode::deunicode(&plain(name)));
        words.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
    };
    let id = &event["event_category_id"];
    let has_none = id.is_null() || id == "" || whole(id) == Some(-1);
    let its_own = categories
        .iter()
        .filter(|category| [slug(&category["id"]), slug(&category["name"])].contains(&slug(id)));
    let mut meant = its_own.collect_vec();
    if meant.is_empty() {
        meant.extend(categories);
    }
    let is_a_hidden_one =
        |category: &&Value| hides(&category["category_settings"]) || hides(&category["event_settings"]);
    hides(&event["settings"]) || !has_none && meant.iter().any(is_a_hidden_one)
}

/// The parts of the date that must be exactly so, if nothing else is asked.
fn exact_parts<'a>(condition: &Condition<'a>) -> Option<Vec<(Part<'a>, i64)>> {
    match condition {
        Condition::Test(part, Ordering::Equal, number) => Some(vec![(*part, *number)]),
        Condition::All(all) => Some(all.iter().map(exact_parts).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}

/// `pause` is the number of days after each time in which it cannot come again.
fn as_one_note(
    condition: &Condition<'_>,
    pause: i64,
    calendar: &Calendar,
    today: Day,
) -> Option<Result<When>> {
    let mut parts = exact_parts(condition)?;
    parts.sort_by_key(|(part, _)| (!matches!(part, Part::Year), !matches!(part, Part::Month)));
    let on = |year, month, position| When::of(year, month, position, calendar, today);
    let when = match parts[..] {
        [(Part::DayCount, day)] => calendar.check_reach(Day(day)).map(|()| When::once(Day(day))),
        [(Part::Year, year), (Part::Month, month), (Part::Position, position)] => {
            on(Some(year), Some(month), position)
        }
        [(Part::Month, month), (Part::Position, position)] => on(None, Some(month), position),
        [(Part::Position, position)] => on(None, None, position),
        [(Part::Weekday, weekday)] => {
            let mut days = (0..calendar.days_in_year(today)).map(|later| today + later);
            let day = days
                .find(|&day| calendar.date(day).weekday.is_some_and(|index| index as i64 + 1 == weekday))?;
            Ok(When::always(day, Repeat::Weekly))
        }
        [(Part::Phase(theirs, ours), phase)] => {
            let day = ours.next_aged(theirs.middle_of(phase)? * ours.cycle, today);
            Ok(When { moon: Some(ours.name.clone()), ..When::always(day, Repeat::Lunar) })
        }
        [(Part::Season, index)] => {
            let season = calendar.spec().seasons.get(usize::try_from(index).ok()?)?;
            on(None, Some(season.month), season.day).map(|when| {
                let days = (0..calendar.days_in_year(today)).map(|later| when.at.day() + later);
                When {
                    days: days.take_while(|&day| calendar.season(day) == Some(&season.name)).count() as i64,
                    ..when
                }
            })
        }
        _ => return None,
    };
    let skips_some = |when: &When| {
        let next = when.note().next_repeat(when.at, when.at, calendar);
        next.is_some_and(|next| next.day() - when.at.day() <= pause)
    };
    (!when.as_ref().is_ok_and(skips_some)).then_some(when)
}

/// From the start of this year. Days that follow each other are one time.
fn times_ahead(condition: &Condition<'_>, pause: i64, calendar: &Calendar, today: Day) -> Vec<When> {
    let (mut times, mut latest) = (Vec::<When>::new(), None::<Day>);
    for day in (calendar.new_year(calendar.date(today).year).0..today.0 + DAYS_AHEAD).map(Day) {
        if latest.is_some_and(|latest| day - latest <= pause)
            || !condition.holds(day, &calendar.date(day), calendar)
        {
            continue;
        }
        if let Some(running) = times.last_mut().filter(|_| latest == Some(day - 1)) {
            running.days += 1;
        } else if times.len() == MOST_TIMES {
            break;
        } else {
            times.push(When::once(day));
        }
        latest = Some(day);
    }
    times
}

//! Calendarium, the Obsidian plugin, and its forerunner. It began as a port of Fantasy Calendar, so
//! its years are put in that form and read there. Months count from 0, and days from 1.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::fantasy::file::{self, Date, Timespan};
use super::{ImportedCalendar, When, fantasy};
use crate::calendar::{Calendar, CalendarSpec, Day, Era};
use crate::campaign::facts::Repeat;
use crate::exchange::html::{Texts, plain};
use crate::exchange::json::{Real, Whole, items, text, typed, whole};
use crate::refusal::{Refusal, Result};

/// How many times an event that recurs between two dates may be written out.
const MOST_TIMES: usize = 400;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Static {
    months: Vec<Timespan>,
    weekdays: Vec<Named>,
    #[serde(default)]
    first_week_day: Whole,
    #[serde(default)]
    offset: Whole,
    overflow: Option<bool>,
    #[serde(default)]
    leap_days: Vec<LeapDay>,
    #[serde(default)]
    moons: Vec<Moon>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct LeapDay {
    name: Option<String>,
    timespan: Whole,
    intercalary: bool,
    after: Whole,
    numbered: bool,
    offset: Whole,
    interval: Vec<Term>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Term {
    interval: Whole,
    exclusive: bool,
    ignore: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Moon {
    name: String,
    cycle: Real,
    offset: Real,
}

pub(super) fn recognises(value: &Value) -> bool {
    [value, &value["calendars"][0]].iter().any(|calendar| calendar["static"]["months"].is_array())
}

/// The plugin's default calendar comes first.
pub(super) fn read(value: &Value) -> Vec<Result<ImportedCalendar>> {
    let calendars = value["calendars"].as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let in_order = calendars.iter().sorted_by_key(|calendar| calendar["id"] != value["defaultCalendar"]);
    in_order.take(super::MOST_READINGS).map(calendar).collect()
}

fn calendar(value: &Value) -> Result<ImportedCalendar> {
    let fixed: Static = typed(&value["static"]).map_err(|refusal| refusal.in_context("static"))?;
    let current = date(&value["current"]).ok_or_else(|| Refusal::new("it has no current date"))?;
    let has_pausing_moons =
        !fixed.moons.is_empty() && fixed.months.iter().any(|month| month.kind == "intercalary");
    let first_day = fixed.first_week_day.0 + 1 + if current.year.0 == 1 { 0 } else { fixed.offset.0 };
    let moon = |moon: Moon| file::Moon {
        name: moon.name,
        cycle: moon.cycle,
        shift: moon.offset,
        ..Default::default()
    };
    let eras = items(&value["static"]["eras"]);
    let world = file::World {
        year_data: file::Year {
            global_week: fixed.weekdays.into_iter().map(|weekday| weekday.name).collect(),
            first_day: Whole(first_day),
            overflow: fixed.overflow.unwrap_or(true),
            timespans: fixed.months,
            leap_days: fixed.leap_days.into_iter().filter_map(leap_day).collect(),
        },
        moons: fixed.moons.into_iter().map(moon).collect(),
        eras: eras.iter().map(era).collect(),
        seasons: seasons(&value["seasonal"]),
        ..Default::default()
    };
    let mut imported = fantasy::calendar(text(&value["name"]), &world, &current)?;
    imported.calendar = with_ends_of_eras(imported.calendar, eras)?;
    if has_pausing_moons {
        let remark =
            "Calendarium’s moons skip the intercalary months. Here they do not, so their phases may differ";
        imported.left_out.push(remark.to_owned());
    }
    for event in items(&value["events"]) {
        let note = text(&event["note"]).trim_end_matches(".md");
        let link = if note.is_empty() { String::new() } else { format!("\n\n[[{note}]]") };
        let open = format!("{}{link}", text(&event["description"])).trim().to_owned();
        let when = times(event, &imported.calendar, imported.now.day());
        // The plugin has no players, so nothing in it is marked as theirs to see.
        imported.add_note(text(&event["name"]), Ok(Texts { open, ..Texts::default() }), true, when);
    }
    Ok(imported)
}

fn date(value: &Value) -> Option<Date> {
    let [year, timespan, day] = ["year", "month", "day"].map(|part| whole(&value[part]).map(Whole));
    Some(Date { year: year?, timespan: timespan?, day: day?, ..Date::default() })
}

fn day(value: &Value, calendar: &Calendar) -> Option<Day> {
    date(value).and_then(|date| calendar.day(date.year.0, date.timespan.0 + 1, date.day.0).ok())
}

/// A leap day without a rule never comes.
fn leap_day(day: LeapDay) -> Option<file::LeapDay> {
    let terms = day.interval.iter().filter(|term| term.interval.0 > 0);
    let mut terms = terms.sorted_by_key(|term| Reverse(term.interval.0)).map(|term| {
        let marks =
            [(term.exclusive, "!"), (term.ignore, "+")].map(|(holds, mark)| if holds { mark } else { "" });
        format!("{}{}", marks.concat(), term.interval.0)
    });
    let interval = Some(terms.join(",")).filter(|rule| !rule.is_empty())?;
    Some(file::LeapDay {
        name: day.name.unwrap_or_default(),
        timespan: day.timespan,
        interval: interval.into(),
        offset: day.offset,
        intercalary: day.intercalary,
        day: day.after,
        not_numbered: !day.numbered,
        ..Default::default()
    })
}

fn era(era: &Value) -> file::Era {
    let begins = date(&era["date"]).or(date(&era["start"])).filter(|_| era["isStartingEra"] != true);
    file::Era {
        name: text(&era["name"]).to_owned(),
        settings: file::EraSettings {
            starting_era: begins.is_none(),
            restart: era["restart"] == true,
            ends_year: era["endsYear"] == true,
            use_custom_format: false,
        },
        date: begins.unwrap_or_default(),
    }
}

/// An era that ends before the next begins is followed by a nameless one.
fn with_ends_of_eras(calendar: Calendar, eras: &[Value]) -> Result<Calendar> {
    let mut spec = CalendarSpec::from(calendar.clone());
    for era in eras {
        let Some(after) = day(&era["end"], &calendar).map(|last| last + 1) else { continue };
        if calendar.era(after).is_some_and(|(running, _)| running.name == plain(text(&era["name"]))) {
            let date = calendar.date(after);
            spec.eras.push(Era { year: date.year, month: date.month, day: date.position, ..Era::default() });
        }
    }
    spec.try_into()
}

fn seasons(seasonal: &Value) -> file::Seasons {
    let real = |value: &Value| typed::<Real>(value).unwrap_or_default();
    let season = |season: &Value| file::Season {
        name: text(&season["name"]).to_owned(),
        timespan: whole(&season["month"]).map(Whole),
        day: whole(&season["day"]).map(Whole),
        duration: Real(real(&season["duration"]).0 + real(&season["peak"]).0),
        ..Default::default()
    };
    file::Seasons {
        data: items(&seasonal["seasons"]).iter().map(season).collect(),
        global_settings: file::SeasonSettings {
            periodic_seasons: seasonal["type"] == "Periodic",
            season_offset: real(&seasonal["offset"]),
        },
        locations: Vec::new(),
    }
}

/// One part of an event's date: a number, null for any, or a pair between which it recurs.
fn bounds(part: &Value) -> [Option<i64>; 2] {
    if part.is_array() { [whole(&part[0]), whole(&part[1])] } else { [whole(part); 2] }
}

fn times(event: &Value, calendar: &Calendar, today: Day) -> Result<Vec<When>> {
    let date = &event["date"];
    if event["type"] == "Undated" || date["day"].is_null() {
        return Err(Refusal::new("it has no date"));
    }
    let [years, months, days] = ["year", "month", "day"].map(|part| bounds(&date[part]));
    let only = |[first, last]: [Option<i64>; 2]| first.filter(|_| first == last);
    let is_open = |bounds: [Option<i64>; 2]| bounds == [None, None];
    let when = match (only(years), only(months), only(days)) {
        (year @ Some(_), Some(month), Some(position)) => {
            When::of(year, Some(month + 1), position, calendar, today)?
        }
        (None, month, Some(position)) if is_open(years) && (month.is_some() || is_open(months)) => {
            When::of(None, month.map(|month| month + 1), position, calendar, today)?
        }
        (None, Some(month), Some(position)) if years[1].is_none() => {
            let first = When::of(years[0], Some(month + 1), position, calendar, today)?;
            When { repeats: Repeat::Yearly, ..first }
        }
        _ => return written_out(years, months, days, calendar, today),
    };
    // The end of one that recurs has no year of its own.
    let (first, end) = (calendar.date(when.at.day()), &event["end"]);
    let last = [first.year, first.year + 1].into_iter().find_map(|year| {
        let month = whole(&end["month"]).map_or(first.month, |month| month + 1);
        let year = whole(&end["year"]).filter(|_| when.repeats == Repeat::Never).unwrap_or(year);
        calendar.day(year, month, whole(&end["day"])?).ok().filter(|&last| last >= when.at.day())
    });
    Ok(vec![When { days: last.map_or(1, |last| last - when.at.day() + 1), ..when }])
}

/// A run of days in each month that is meant. If the years are open, each comes round every year.
fn written_out(
    years: [Option<i64>; 2],
    months: [Option<i64>; 2],
    days: [Option<i64>; 2],
    calendar: &Calendar,
    today: Day,
) -> Result<Vec<When>> {
    let this_year = calendar.date(today).year;
    let first_year = years[0].unwrap_or(this_year.min(years[1].unwrap_or(this_year)));
    let repeats = if years[1].is_none() { Repeat::Yearly } else { Repeat::Never };
    let last_year = years[1].unwrap_or(first_year);
    let last_month = calendar.spec().months.len() as i64 - 1;
    let months = months[0].unwrap_or(0).max(0)..=months[1].unwrap_or(last_month).min(last_month);
    if (last_year - first_year + 1) * (months.clone().count() as i64).max(1) > MOST_TIMES as i64 {
        return Err(Refusal::new(format!("it recurs more than {MOST_TIMES} times between its dates")));
    }
    let runs = (first_year..=last_year).cartesian_product(months).filter_map(|(year, month)| {
        let (begins, length) = calendar.month_extent(year, month + 1).ok()?;
        let (first, last) = (days[0].unwrap_or(1).max(1), days[1].unwrap_or(length).min(length));
        let when = When { repeats, days: last - first + 1, ..When::once(begins + (first - 1)) };
        (first <= last).then_some(when)
    });
    Ok(runs.collect())
}

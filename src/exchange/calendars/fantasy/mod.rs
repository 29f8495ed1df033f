//! Fantasy Calendar's exports. Its day count becomes ours, so its `epoch` checks the import.

mod conditions;
mod events;
pub(super) mod file;
mod moons;

use serde_json::Value;

use self::file::{File, Seasons, Timespan, World};
use super::{ImportedCalendar, MORNING, time_of_day};
use crate::calendar::{Calendar, CalendarSpec, Clause, Day, Era, LeapDay, LeapRule, Month, Season};
use crate::exchange::html::plain;
use crate::exchange::json::{Whole, typed};
use crate::refusal::{Refusal, Result};
use crate::words::grouped;

pub(super) fn recognises(value: &Value) -> bool {
    value.get("static_data").is_some()
}

pub(super) fn read(value: &Value) -> Result<ImportedCalendar> {
    let File { name, static_data: world, dynamic_data: current, events, categories } = typed(value)?;
    let mut imported = calendar(&name, &world, &current)?;
    events::add_all(&events, &categories, &world, &mut imported);
    Ok(imported)
}

/// All but its events.
pub(super) fn calendar(name: &str, world: &World, current: &file::Date) -> Result<ImportedCalendar> {
    let mut left_out = Vec::new();
    let calendar = years(world, &mut left_out)?;
    let today = day(current, &calendar).map_err(|refusal| refusal.in_context("the current date"))?;
    let (calendar, today) = without_cut_days(calendar, today, world)?;
    if let Some(Whole(theirs)) = current.epoch.filter(|theirs| theirs.0 != today.0) {
        left_out.push(format!(
            "The file counts its current date as day {}, and its months add up to day {}: check the weekday and the moons",
            grouped(theirs),
            grouped(today.0)
        ));
    }
    let [hours, minutes] = world.clock.as_ref().map_or([24, 60], |clock| [clock.hours.0, clock.minutes.0]);
    let seconds =
        current.hour.unwrap_or_default().0.saturating_mul(minutes) + current.minute.unwrap_or_default().0;
    let time = time_of_day(seconds.saturating_mul(60), [hours, minutes, 60], &mut left_out);
    let spec = CalendarSpec {
        name: plain(name),
        eras: eras(world, &mut left_out),
        seasons: seasons(&world.seasons, &calendar, today, &mut left_out),
        moons: moons::read(world, &mut left_out),
        ..calendar.into()
    };
    if !world.cycles.data.is_empty() {
        left_out.push("The named cycles, such as a zodiac, are left out".to_owned());
    }
    if !world.seasons.locations.is_empty() {
        left_out.push("The locations and their weather are left out".to_owned());
    }
    let now = today.at(current.hour.map_or(MORNING, |_| time));
    Ok(ImportedCalendar::new(spec.try_into()?, now, left_out))
}

fn day(date: &file::Date, calendar: &Calendar) -> Result<Day> {
    calendar.day(date.year.0, date.timespan.0 + 1, date.day.0)
}

/// An era may cut its year short, and here every year is whole. So the count of days and the week
/// are set back by what was cut, and hold from the last such era on.
fn without_cut_days(calendar: Calendar, today: Day, world: &World) -> Result<(Calendar, Day)> {
    let (mut days, mut weekdays) = (0, 0);
    for era in world.eras.iter().take(200).filter(|era| era.settings.ends_year && !era.settings.starting_era)
    {
        let Ok(last) = day(&era.date, &calendar) else { continue };
        let next_year = calendar.new_year(era.date.year.0) + calendar.days_in_year(last);
        if next_year <= today {
            days += next_year - last - 1;
            weekdays += calendar.week_comes_to(next_year) - calendar.week_comes_to(last + 1);
        }
    }
    let weekday = calendar.week_comes_to(today) - weekdays;
    Ok((calendar.turned(today, weekday).calling(today - days, today)?, today - days))
}

/// All that decides a day's date and weekday.
fn years(world: &World, left_out: &mut Vec<String>) -> Result<Calendar> {
    let (year, year_zero) = (&world.year_data, world.settings.year_zero_exists);
    let mut months = Vec::new();
    for span in &year.timespans {
        let name = plain(&span.name);
        if !year.overflow
            && span.week.as_ref().is_some_and(|week| !week.is_empty() && *week != year.global_week)
        {
            left_out.push(format!("{name} has weekdays of its own, and takes the common week instead"));
        }
        let every = Clause { every: span.interval.0, offset: span.offset.0, leap: true };
        let festival = span.kind == "intercalary";
        months.push(Month {
            name,
            days: span.length.0,
            festival,
            only_in: (every.every > 1).then(|| LeapRule::new([every])).transpose()?,
            starts_on: (!year.overflow && !festival).then_some(1),
            number_offset: 0,
        });
    }
    let leap_days = year
        .leap_days
        .iter()
        .map(|day| leap_day(day, world, left_out).map_err(|refusal| refusal.in_context(plain(&day.name))));
    let calendar = Calendar::try_from(CalendarSpec {
        year_zero,
        first_weekday: 1,
        weekdays: year.global_week.iter().map(|name| plain(name)).collect(),
        months,
        leap_days: leap_days.collect::<Result<_>>()?,
        ..CalendarSpec::default()
    })?;
    let first_year = i64::from(!year_zero);
    let first_day = calendar.new_year(first_year);
    calendar.turned(first_day, year.first_day.0).calling(Day(0), first_day)
}

fn leap_day(day: &file::LeapDay, world: &World, left_out: &mut Vec<String>) -> Result<LeapDay> {
    let (name, year_zero) = (plain(&day.name), world.settings.year_zero_exists);
    let month = usize::try_from(day.timespan.0).ok().and_then(|index| world.year_data.timespans.get(index));
    let month = month.ok_or_else(|| Refusal::new(format!("there is no month {}", day.timespan.0)))?;
    if day.adds_week_day {
        left_out.push(format!("{name} adds a weekday of its own, and takes one of the common week instead"));
    }
    if month.interval.0 > 1 && year_zero {
        left_out.push(format!(
            "{name} is counted from the first {} since year 0: check its years",
            plain(&month.name)
        ));
    }
    let interval = day.interval.as_str().map_or_else(|| day.interval.to_string(), str::to_owned);
    let clause = |term: &str| {
        let number: i32 = (term.trim_matches(['!', '+', ' ']).parse())
            .map_err(|_| Refusal::new(format!("cannot read the leap rule \"{interval}\"")))?;
        let (number, leap) = (i64::from(number), !term.contains('!'));
        let clause = match day.cyclic_interval {
            true => Clause { every: day.offset.0, offset: number, leap },
            false => {
                Clause { every: number, offset: if term.contains('+') { 0 } else { day.offset.0 }, leap }
            }
        };
        Ok(in_years(clause, month, year_zero))
    };
    Ok(LeapDay {
        years: LeapRule::new(interval.split(',').map(clause).collect::<Result<Vec<_>>>()?)?,
        name,
        month: day.timespan.0 + 1,
        festival_after: day.intercalary.then_some(day.day.0),
        unnumbered: day.intercalary && day.not_numbered,
    })
}

/// A leap day's rule counts the times that its month has come, which for a leap month are not years.
fn in_years(clause: Clause, month: &Timespan, year_zero: bool) -> Clause {
    let (apart, first_count) = (month.interval.0.max(1), i64::from(!year_zero));
    let first_year = first_count + (month.offset.0 - first_count).rem_euclid(apart);
    Clause {
        every: clause.every * apart,
        offset: first_year + (clause.offset - first_count) * apart,
        ..clause
    }
}

fn eras(world: &World, left_out: &mut Vec<String>) -> Vec<Era> {
    if world.settings.hide_eras && !world.eras.is_empty() {
        left_out.push(
            "The eras are left out: they are hidden from players, and here every era is shown".to_owned(),
        );
        return Vec::new();
    }
    let era = |era: &file::Era| {
        let (name, date, settings) = (plain(&era.name), &era.date, &era.settings);
        if settings.ends_year && !settings.starting_era {
            left_out.push(format!(
                "{name} cuts its year short. Here that year runs to its end, so the weekdays and moons on the far side of it may differ"
            ));
        }
        if settings.use_custom_format {
            left_out.push(format!("{name} has its own way of writing years, and takes ours instead"));
        }
        match settings.starting_era {
            true => Era::from_the_beginning(name),
            // The date is the last of the era before, and this one begins with the next year.
            false if settings.ends_year => {
                let year = date.year.0 + 1 + i64::from(date.year.0 == -1 && !world.settings.year_zero_exists);
                Era { name, year, month: 1, day: 1, restarts: settings.restart }
            }
            false => Era {
                name,
                year: date.year.0,
                month: date.timespan.0 + 1,
                day: date.day.0,
                restarts: settings.restart,
            },
        }
    };
    world.eras.iter().map(era).collect()
}

fn seasons(seasons: &Seasons, calendar: &Calendar, today: Day, left_out: &mut Vec<String>) -> Vec<Season> {
    let dated = seasons.data.iter().map(|season| {
        Some(Season { name: plain(&season.name), month: season.timespan?.0 + 1, day: season.day?.0 })
    });
    let is_periodic = seasons.global_settings.periodic_seasons && !seasons.data.is_empty();
    if let Some(dated) = dated.collect::<Option<_>>().filter(|_| !is_periodic) {
        return dated;
    }
    let length = |season: &file::Season| season.transition_length.0 + season.duration.0;
    let round: f64 = seasons.data.iter().map(length).sum();
    if round < 1.0 || (round - calendar.days_in_year(today) as f64).abs() > 1.0 {
        left_out
            .push(format!("The seasons are left out: they come round in {round} days, not with the year"));
        return Vec::new();
    }
    left_out.push(
        "The seasons are given by length, and are fixed at the dates that they have this year".to_owned(),
    );
    let new_year = calendar.new_year(calendar.date(today).year);
    let mut begins = seasons.global_settings.season_offset.0 - new_year.0 as f64;
    let fixed = seasons.data.iter().map(|season| {
        let date = calendar.date(new_year + begins.rem_euclid(round) as i64);
        begins += length(season);
        Season { name: plain(&season.name), month: date.month, day: date.position }
    });
    fixed.collect()
}

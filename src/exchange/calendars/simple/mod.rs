//! Simple Calendar's exports, of both versions, and its presets.

mod file;
mod notes;

use serde_json::Value;

use self::file::{Date, LeapYear, World};
use super::{ImportedCalendar, MORNING, MOST_READINGS, time_of_day};
use crate::calendar::{
    Calendar, CalendarSpec, Clause, Day, Era, LeapDay, LeapRule, Moment, Month, Moon, Phases, Season,
};
use crate::exchange::html::plain;
use crate::exchange::json::{Whole, items, typed};
use crate::refusal::{Refusal, Result, within};

pub(super) fn recognises(value: &Value) -> bool {
    ["calendars", "calendar", "monthSettings"].iter().any(|key| value.get(key).is_some())
}

/// Each of its calendars, and then the first as Pathfinder 2e would have it.
pub(super) fn read(file: &Value) -> Vec<Result<ImportedCalendar>> {
    let (worlds, counts_from) = match (file["calendars"].as_array(), file.get("calendar")) {
        (Some(worlds), _) => (worlds.as_slice(), 0),
        (None, Some(preset)) => (std::slice::from_ref(preset), 0),
        (None, None) => (std::slice::from_ref(file), 1),
    };
    let read = |world: World| Reader { world, counts_from, left_out: Vec::new() }.read(&file["notes"]);
    let mut readings: Vec<_> =
        worlds.iter().take(MOST_READINGS).map(|world| typed(world).and_then(read)).collect();
    if let Some(mut world) = worlds.first().and_then(|world| typed(world).ok()).filter(may_be_pathfinders) {
        world.leap_year.rule = "gregorian".to_owned();
        let label = "With the leap years of Pathfinder 2e (400, !100, 4)".to_owned();
        readings.push(read(world).map(|imported| ImportedCalendar { label, ..imported }));
    }
    readings
}

/// In a world of Pathfinder 2e, Simple Calendar sets the file's leap rule aside. Every file has the
/// switch for that, so the months must tell.
fn may_be_pathfinders(world: &World) -> bool {
    const MONTHS: [i64; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    world.general["pf2eSync"] == true
        && world.leap_year.rule == "custom"
        && world.months.iter().map(|month| month.number_of_days.0).eq(MONTHS)
}

struct Reader {
    world: World,
    /// The number of the first month and the first day.
    counts_from: i64,
    left_out: Vec<String>,
}

impl Reader {
    fn read(mut self, notes: &Value) -> Result<ImportedCalendar> {
        let calendar = self.calendar()?;
        let now = self.now(&calendar).map_err(|refusal| refusal.in_context("the current date"))?;
        let mut imported = ImportedCalendar::new(calendar, now, std::mem::take(&mut self.left_out));
        for note in items(notes).iter().chain(items(&notes[&self.world.id])) {
            self.add_note(note, &mut imported);
        }
        Ok(imported)
    }

    /// Counted from 1. Like Simple Calendar, this takes anything before the first for the first.
    fn ordinal(&self, number: Whole) -> i64 {
        (number.0 - self.counts_from).max(0) + 1
    }

    fn day(&self, date: &Date, calendar: &Calendar) -> Result<Day> {
        calendar.day(date.year.0, self.ordinal(date.month), self.ordinal(date.day))
    }

    fn clock(&self) -> [i64; 3] {
        let time = self.world.time.as_ref();
        time.map_or([24, 60, 60], |time| {
            [time.hours_in_day.0, time.minutes_in_hour.0, time.seconds_in_minute.0]
        })
    }

    fn now(&mut self, calendar: &Calendar) -> Result<Moment> {
        let Some(date) = &self.world.current_date else {
            return Ok(calendar.new_year(self.world.year.numeric_representation.0).at(MORNING));
        };
        Ok(self.day(date, calendar)?.at(time_of_day(date.seconds.0, self.clock(), &mut self.left_out)))
    }

    fn calendar(&mut self) -> Result<Calendar> {
        let (year, leap_years) = (&self.world.year, leap_rule(&self.world.leap_year)?);
        let era = plain(&format!("{} {}", year.prefix, year.postfix));
        let mut spec = CalendarSpec {
            name: plain(&self.world.name),
            year_zero: true,
            first_weekday: 1,
            weekdays: self.world.weekdays.iter().map(|weekday| plain(&weekday.name)).collect(),
            eras: Vec::from_iter((!era.is_empty()).then(|| Era::from_the_beginning(era))),
            ..CalendarSpec::default()
        };
        if spec.weekdays.is_empty() {
            self.left_out.push("The calendar has no week, so it is given one of a single day".to_owned());
            spec.weekdays.push("Day".to_owned());
        }
        for month in &self.world.months {
            add_month(month, leap_years.as_ref(), &mut spec)
                .map_err(|refusal| refusal.in_context(&month.name))?;
        }
        let seasons = self.world.seasons.iter().map(|season| Season {
            name: plain(&season.name),
            month: self.ordinal(season.starting_month).min(spec.months.len() as i64),
            day: self.ordinal(season.starting_day),
        });
        spec.seasons = seasons.collect();
        let calendar = Calendar::try_from(spec)?;
        let anchor = calendar.new_year(year.year_zero.0);
        let calendar = calendar.turned(anchor, year.first_weekday.0 + 1);
        self.name_what_has_no_place();
        CalendarSpec { moons: self.moons(&calendar), ..calendar.into() }.try_into()
    }

    fn name_what_has_no_place(&mut self) {
        let World { year, seasons, leap_year, .. } = &self.world;
        let from_year_zero = LeapYear { rule: leap_year.rule.clone(), starting_year: Whole(0), ..*leap_year };
        let remarks = [
            (!year.year_names.is_empty(), "The names of the years are left out"),
            (
                seasons.iter().any(|season| season.sunrise_time.0 != 0),
                "The seasons’ times of sunrise and sunset are left out: the rules set those",
            ),
            (
                leap_rule(leap_year).is_ok_and(|rule| rule != leap_rule(&from_year_zero).unwrap_or_default()),
                "Its leap years do not count from year 0. Simple Calendar’s weekdays can be one off in such a calendar: check today’s",
            ),
        ];
        self.left_out
            .extend(remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned()));
    }

    fn moons(&mut self, calendar: &Calendar) -> Vec<Moon> {
        let mut moons = Vec::new();
        for moon in &self.world.moons {
            let (name, first) = (plain(&moon.name), &moon.first_new_moon);
            let month = calendar.month_extent(first.year.0, self.ordinal(first.month));
            let Some((month_begins, _)) = month.ok().filter(|_| moon.cycle_length.0 > 0.0) else {
                self.left_out
                    .push(format!("The moon “{name}” is left out: it has no cycle, or no first new moon"));
                continue;
            };
            if !["", "none"].contains(&first.year_reset.as_str()) {
                self.left_out.push(format!(
                    "The moon “{name}” starts afresh every few years. Here it keeps one cycle, so its phases may differ"
                ));
            }
            let phases = Phases::new(moon.phases.iter().map(|phase| (plain(&phase.name), phase.length.0)));
            if phases.is_err() {
                self.left_out
                    .push(format!("The phases of “{name}” cannot be read, so it has the usual eight"));
            }
            let new_moon = month_begins + (self.ordinal(first.day) - 1);
            moons.push(Moon {
                name,
                cycle: moon.cycle_length.0,
                shift: new_moon.0 as f64 - moon.cycle_day_adjust.0,
                phases: phases.unwrap_or_default(),
            });
        }
        moons
    }
}

fn leap_rule(LeapYear { rule, custom_mod, starting_year }: &LeapYear) -> Result<Option<LeapRule>> {
    let clause = |every, leap| Clause { every, offset: starting_year.0, leap };
    match rule.as_str() {
        "gregorian" => LeapRule::new([clause(400, true), clause(100, false), clause(4, true)]).map(Some),
        "custom" if custom_mod.0 > 0 => LeapRule::new([clause(custom_mod.0, true)]).map(Some),
        "custom" | "none" | "" => Ok(None),
        other => Err(Refusal::not_among("leapYear.rule", other, ["none", "gregorian", "custom"])),
    }
}

/// A month has its shorter length, and leap days in the years that have the longer.
fn add_month(month: &file::Month, leap_years: Option<&LeapRule>, spec: &mut CalendarSpec) -> Result<()> {
    let common = month.number_of_days.0;
    let leap = leap_years.and(month.number_of_leap_year_days).map_or(common, |days| days.0);
    within("days", common, 0..=1000).and(within("days in a leap year", leap, 0..=1000))?;
    let (shorter, longer) = (common.min(leap), common.max(leap));
    let longer_in = match leap_years {
        Some(years) if leap > common => Some(years.clone()),
        Some(years) if leap < common => Some(years.opposite()?),
        _ => None,
    };
    if let Some(years) = longer_in.clone().filter(|_| shorter > 0) {
        let (name, month) = (String::new(), spec.months.len() as i64 + 1);
        let day = LeapDay { name, month, years, festival_after: None, unnumbered: false };
        spec.leap_days.extend(std::iter::repeat_n(day, (longer - shorter) as usize));
    }
    spec.months.push(Month {
        name: plain(&month.name),
        days: if shorter > 0 { shorter } else { longer },
        festival: month.intercalary && !month.intercalary_include,
        only_in: longer_in.filter(|_| shorter == 0),
        starts_on: month.starting_weekday.map(|weekday| weekday.0).filter(|&weekday| weekday > 0),
        number_offset: month.numeric_representation_offset.0,
    });
    Ok(())
}

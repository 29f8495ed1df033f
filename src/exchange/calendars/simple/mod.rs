//! Simple Calendar's exports, of both versions, and its presets.

mod file;

use itertools::Itertools;
use serde_json::Value;

use self::file::{Date, LeapYear, NoteData, World};
use super::{ImportedCalendar, MORNING, plain, time_of_day};
use crate::calendar::{
    Calendar, CalendarSpec, Clause, Day, Era, LeapDay, LeapRule, Moment, Month, Moon, Season,
};
use crate::campaign::facts::Repeat;
use crate::exchange::json::{Whole, typed};
use crate::refusal::{Refusal, Result, within};

pub(super) fn read(value: &Value) -> Result<ImportedCalendar> {
    let mut left_out = Vec::new();
    let (world, counts_from) = match (value["calendars"].as_array().map(Vec::as_slice), value.get("calendar"))
    {
        (Some([]), _) => return Err(Refusal::new("this export holds no calendar")),
        (Some([first, others @ ..]), _) => {
            let names = others.iter().map(|other| other["name"].as_str().unwrap_or_default());
            left_out.extend(
                names.map(|name| format!("The calendar “{name}” is left out: only the file’s first is read")),
            );
            (first, 0)
        }
        (None, Some(preset)) => (preset, 0),
        (None, None) => (value, 1),
    };
    let mut reader = Reader { world: typed(world)?, counts_from, left_out };
    let calendar = reader.calendar()?;
    let now = reader.now(&calendar).map_err(|refusal| refusal.in_context("the current date"))?;
    let left_out = std::mem::take(&mut reader.left_out);
    let mut imported = ImportedCalendar { calendar, now, notes: Vec::new(), left_out };
    let notes = value["notes"].as_array().or(value["notes"][&reader.world.id].as_array());
    notes.into_iter().flatten().for_each(|note| reader.add_note(note, &mut imported));
    Ok(imported)
}

struct Reader {
    world: World,
    /// The number of the first month and the first day.
    counts_from: i64,
    left_out: Vec<String>,
}

impl Reader {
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
        let World { year, seasons, leap_year, general, .. } = &self.world;
        let remarks = [
            (!year.year_names.is_empty(), "The names of the years are left out"),
            (
                seasons.iter().any(|season| season.sunrise_time.0 != 0),
                "The seasons’ times of sunrise and sunset are left out: the rules set those",
            ),
            (
                leap_year.rule == "custom" && general["pf2eSync"] == true,
                "The file’s own leap rule is used. If the world was one of Pathfinder 2e, it followed 400, !100, 4 instead",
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
            if ![0, 8].contains(&moon.phases.len()) {
                self.left_out
                    .push(format!("The moon “{name}” is shown in 8 phases instead of {}", moon.phases.len()));
            }
            let new_moon = month_begins + (self.ordinal(first.day) - 1);
            moons.push(Moon {
                name,
                cycle: moon.cycle_length.0,
                shift: new_moon.0 as f64 - moon.cycle_day_adjust.0,
            });
        }
        moons
    }

    fn add_note(&self, note: &Value, imported: &mut ImportedCalendar) {
        let title = note["name"].as_str().or(note["title"].as_str()).unwrap_or_default();
        let pages = note["pages"].as_array().into_iter().flatten().map(|page| &page["text"]["content"]);
        let html = [&note["content"]].into_iter().chain(pages).filter_map(Value::as_str).join("\n");
        let secret = note["ownership"]["default"] == 0 || note["permission"]["default"] == 0;
        let data = typed::<NoteData>(&note["flags"]["foundryvtt-simple-calendar"]["noteData"])
            .map_err(|_| Refusal::new("its date cannot be read"));
        let when = data.as_ref().map_err(Clone::clone).and_then(|data| self.when(data, &imported.calendar));
        let last_day = data.ok().and_then(|data| self.day(&data.end_date?, &imported.calendar).ok());
        let days = last_day.zip(when.as_ref().ok()).map_or(1, |(last, (first, _))| last - first.day() + 1);
        if imported.add_note(title, &html, secret, when) {
            imported.note_lasts(title, days);
        }
    }

    fn when(&self, data: &NoteData, calendar: &Calendar) -> Result<(Moment, Repeat)> {
        within("repeats", data.repeats.0, 0..=3)?;
        let repeats =
            [Repeat::Never, Repeat::Weekly, Repeat::Monthly, Repeat::Yearly][data.repeats.0 as usize];
        let (start, clock) = (&data.start_date, self.clock());
        let seconds = (start.hour.0 * clock[1] + start.minute.0).saturating_mul(clock[2]);
        // A clock that differs has been named once already.
        let time = if data.all_day { MORNING } else { time_of_day(seconds, clock, &mut Vec::new()) };
        Ok((self.day(start, calendar)?.at(time), repeats))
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

//! What donjon's calendar generator saves. It has no leap days, and no current day.

use serde_json::Value;

use super::{ImportedCalendar, MORNING, When};
use crate::calendar::{Calendar, CalendarSpec, Month, Moon};
use crate::exchange::html::{Texts, plain};
use crate::exchange::json::{Real, items, text, typed, whole};
use crate::refusal::{Refusal, Result, within};

pub(super) fn recognises(value: &Value) -> bool {
    value.get("year_len").is_some() && value.get("month_len").is_some()
}

pub(super) fn read(value: &Value) -> Result<ImportedCalendar> {
    let mut months = Vec::new();
    for part in parts(value, "n_months", "months", "Month")? {
        let days = whole(part.figure(&value["month_len"]));
        let days = days.ok_or_else(|| Refusal::of("month_len", format!("{} has no length", part.name)))?;
        months.push(Month { name: part.name, days, ..Month::default() });
    }
    let weekdays = parts(value, "week_len", "weekdays", "Day")?.into_iter().map(|part| part.name).collect();
    let spec =
        CalendarSpec { year_zero: true, first_weekday: 1, weekdays, months, ..CalendarSpec::default() };
    let (year, first_day) = (whole(&value["year"]).unwrap_or(1), whole(&value["first_day"]).unwrap_or(0));
    let calendar = Calendar::try_from(spec)?;
    let new_year = calendar.new_year(year);
    calendar.check_reach(new_year)?;
    let (year_length, mut left_out) = (calendar.days_in_year(new_year), Vec::new());
    if let Some(theirs) = whole(&value["year_len"]).filter(|&theirs| theirs != year_length) {
        left_out
            .push(format!("The file gives the year {theirs} days, and its months add up to {year_length}"));
    }
    let mut moons = Vec::new();
    for part in parts(value, "n_moons", "moons", "Moon")? {
        let [cycle, shift] = ["lunar_cyc", "lunar_shf"].map(|key| typed::<Real>(part.figure(&value[key])));
        let (cycle, shift) = (cycle?.0, shift?.0);
        if cycle > 0.0 {
            let age_at_new_year = (year * year_length + first_day) as f64 - shift;
            moons.push(Moon {
                name: part.name,
                cycle,
                shift: new_year.0 as f64 - age_at_new_year,
                ..Moon::default()
            });
        } else {
            left_out.push(format!("The moon “{}” is left out: it has no cycle", part.name));
        }
    }
    let calendar = CalendarSpec { moons, ..calendar.turned(new_year, first_day + 1).into() }.try_into()?;
    let mut imported = ImportedCalendar::new(calendar, new_year.at(MORNING), left_out);
    for (date, words) in value["notes"].as_object().into_iter().flatten() {
        add_note(date, text(words).trim(), &mut imported);
    }
    Ok(imported)
}

/// A month, weekday or moon.
struct Part<'a> {
    index: usize,
    written: &'a str,
    name: String,
}

impl Part<'_> {
    /// Figures are kept under its name, or under its index if it has none.
    fn figure<'v>(&self, figures: &'v Value) -> &'v Value {
        let found = figures.get(self.written).or(figures.get(self.index.to_string()));
        found.unwrap_or(&figures[self.index])
    }
}

/// The count is trusted, as the list keeps the names of those that were taken away.
fn parts<'a>(value: &'a Value, count: &'static str, list: &str, noun: &str) -> Result<Vec<Part<'a>>> {
    let number = whole(&value[count]).unwrap_or(items(&value[list]).len() as i64);
    within(count, number, 0..=100)?;
    let part = |index: usize| {
        let written = text(&value[list][index]);
        let name = if written.trim().is_empty() { format!("{noun} {}", index + 1) } else { plain(written) };
        Part { index, written, name }
    };
    Ok((0..number as usize).map(part).collect())
}

/// A note has no title, so its first words are that.
fn add_note(date: &str, words: &str, imported: &mut ImportedCalendar) {
    const LONGEST_TITLE: usize = 80;
    if words.is_empty() {
        return;
    }
    let numbers: Vec<i64> = date.rsplitn(3, '-').map_while(|number| number.trim().parse().ok()).collect();
    let day = match numbers[..] {
        [day, month, year] => imported.calendar.day(year, month, day),
        _ => Err(Refusal::new(format!("\"{date}\" is no date"))),
    };
    let title = crate::markdown::opening(words.lines().next().unwrap_or_default(), LONGEST_TITLE);
    let open = if title == words { String::new() } else { words.to_owned() };
    // donjon has no players, so nothing in it is marked as theirs to see.
    imported.add_note(
        &title,
        Ok(Texts { open, ..Texts::default() }),
        true,
        day.map(|day| vec![When::once(day)]),
    );
}

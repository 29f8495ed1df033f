//! The dates that Calendarium reads from a note's front matter. Months count from 1 there.

use super::VaultNote;
use crate::calendar::{Calendar, Day, Moment};
use crate::campaign::facts::{Note, Repeat, check_name};
use crate::exchange::calendars::When;
use crate::refusal::{Refusal, Result};
use crate::words::folded;

/// The note on the calendar that a page's `fc-date` or `fc-start` asks for.
pub(super) fn dated_note(
    note: &VaultNote,
    calendar: &Calendar,
    today: Day,
) -> Option<Result<(Moment, Note)>> {
    let key = ["fc-date", "fc-start"].into_iter().find(|key| note.matter.first(key).is_some())?;
    let title = note.matter.first("fc-display-name").filter(|name| check_name("title", name).is_ok());
    let dated = when(note, key, calendar, today).map(|mut first| {
        if let Ok(last) = when(note, "fc-end", calendar, first.at.day()) {
            first.days = last.at.day() - first.at.day() + 1;
        }
        (first.at, Note { title: title.unwrap_or(&note.page.title).trim().to_owned(), ..first.note() })
    });
    // Such a note cannot come round before its date, so it begins in this year at the latest.
    Some(dated.map(|(at, note)| {
        match note.first_from(calendar.new_year(calendar.date(today).year), at, calendar) {
            Some(first) if note.repeats != Repeat::Never => (first.min(at), note),
            _ => (at, note),
        }
    }))
}

/// `year-month-day`, or a map of those three. A part that is `*` or missing repeats.
fn when(note: &VaultNote, key: &str, calendar: &Calendar, today: Day) -> Result<When> {
    let written = note.matter.first(key).unwrap_or_default().trim().replace('−', "-");
    let unreadable = || Refusal::new(format!("\"{written:.40}\" is no date: write it like 812-03-15"));
    let in_a_map =
        |part: &str| note.matter.values(key).find_map(|value| value.strip_prefix(part)?.strip_prefix(':'));
    let sign = if written.starts_with('-') { -1 } else { 1 };
    let mut in_text = written.trim_start_matches('-').split(['-', '/']);
    let parts = match in_a_map("day") {
        Some(day) => [in_a_map("year"), in_a_map("month"), Some(day)],
        None => [in_text.next(), in_text.next(), in_text.next()],
    };
    let [year, month, day] =
        parts.map(|part| part.map(str::trim).filter(|part| !matches!(*part, "*" | "" | "null")));
    let year =
        year.map(|year| year.parse::<i32>().map(|year| sign * i64::from(year)).map_err(|_| unreadable()));
    let month = month
        .map(|month| month.parse().ok().or_else(|| month_called(month, calendar)).ok_or_else(unreadable));
    let day = day.and_then(|day| day.split(['T', ' ']).next()?.parse::<u16>().ok()).ok_or_else(unreadable)?;
    When::of(year.transpose()?, month.transpose()?, day.into(), calendar, today)
}

/// By its name, or the start of that.
fn month_called(name: &str, calendar: &Calendar) -> Option<i64> {
    let (name, months) = (folded(name), &calendar.spec().months);
    let exact = months.iter().position(|month| folded(&month.name) == name);
    exact
        .or_else(|| months.iter().position(|month| folded(&month.name).starts_with(&name)))
        .map(|index| index as i64 + 1)
}

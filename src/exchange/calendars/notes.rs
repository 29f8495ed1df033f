//! The notes that come with a calendar.

use super::{ImportedCalendar, MORNING};
use crate::calendar::{Calendar, Day, Moment};
use crate::campaign::facts::{LONGEST_NAME, MOST_DAYS_OF_A_NOTE, Note, Repeat, check_note, tidy_name};
use crate::exchange::html::{Texts, paragraphs, plain};
use crate::refusal::{Refusal, Result};

#[derive(Debug, Clone)]
pub(super) struct DatedNote {
    pub(super) at: Moment,
    pub(super) note: Note,
    pub(super) secret: bool,
    /// It recurs before its date as well as after.
    pub(super) has_no_beginning: bool,
}

/// When a note falls, and for how long.
#[derive(Debug, Clone)]
pub(in crate::exchange) struct When {
    pub(in crate::exchange) at: Moment,
    pub(in crate::exchange) days: i64,
    pub(super) repeats: Repeat,
    pub(super) moon: Option<String>,
    pub(super) has_no_beginning: bool,
}

impl When {
    pub(super) fn once(day: Day) -> Self {
        Self { at: day.at(MORNING), days: 1, repeats: Repeat::Never, moon: None, has_no_beginning: false }
    }

    /// On days like this one, before it and after.
    pub(super) fn always(day: Day, repeats: Repeat) -> Self {
        Self { repeats, has_no_beginning: repeats != Repeat::Never, ..Self::once(day) }
    }

    /// Without a year it comes every year, and without a month too, every month.
    pub(in crate::exchange) fn of(
        year: Option<i64>,
        month: Option<i64>,
        position: i64,
        calendar: &Calendar,
        today: Day,
    ) -> Result<Self> {
        /// Far enough to meet any leap day that a note is likely to be on.
        const YEARS_SEARCHED: i64 = 100;
        let this_year = calendar.date(today).year;
        let (day, repeats) = match (year, month) {
            (Some(year), Some(month)) => (Some(calendar.day(year, month, position)?), Repeat::Never),
            (None, Some(month)) => {
                let mut years = this_year..this_year + YEARS_SEARCHED;
                (years.find_map(|year| calendar.day(year, month, position).ok()), Repeat::Yearly)
            }
            (_, None) => {
                let mut months = 1..=calendar.spec().months.len() as i64;
                let year = year.unwrap_or(this_year);
                (months.find_map(|month| calendar.day(year, month, position).ok()), Repeat::Monthly)
            }
        };
        Ok(Self::always(day.ok_or_else(never)?, repeats))
    }

    /// One that falls so, and has no words yet.
    pub(in crate::exchange) fn note(&self) -> Note {
        let days = (self.days > 1).then_some(self.days.min(MOST_DAYS_OF_A_NOTE));
        Note { repeats: self.repeats, moon: self.moon.clone(), days, ..Note::default() }
    }
}

fn never() -> Refusal {
    Refusal::new("its day never comes")
}

impl ImportedCalendar {
    /// Adds another tool's note at each of its times, or says why not. The secret part of a note
    /// that the players may read is a second note.
    pub(super) fn add_note(
        &mut self,
        title: &str,
        texts: Result<Texts>,
        secret: bool,
        times: Result<Vec<When>>,
    ) {
        let title = plain(title);
        if let Err(refusal) = self.try_to_add(title.clone(), texts, secret, times) {
            self.left_out.push(format!("The note “{title}” is left out: {refusal}"));
        }
    }

    fn try_to_add(
        &mut self,
        mut title: String,
        texts: Result<Texts>,
        secret: bool,
        times: Result<Vec<When>>,
    ) -> Result<()> {
        const MARK: &str = " (for the GM)";
        let (times, texts) = (times?, texts?);
        if times.is_empty() {
            return Err(never());
        }
        tidy_name("title", &mut title)?;
        let whole = paragraphs([&texts.open, &texts.secret]);
        check_note("text", &whole)?;
        let parts = if secret || texts.secret.is_empty() {
            vec![(title, whole, secret)]
        } else {
            let short: String = title.chars().take(LONGEST_NAME - MARK.len()).collect();
            vec![(title, texts.open, false), (short + MARK, texts.secret, true)]
        };
        for when in times {
            for (title, text, secret) in parts.iter().cloned() {
                self.bytes_of_notes += text.len();
                if self.check_limits().is_ok() {
                    let note = Note { title, text, known: !secret, ..when.note() };
                    self.notes.push(DatedNote {
                        at: when.at,
                        note,
                        secret,
                        has_no_beginning: when.has_no_beginning,
                    });
                }
            }
        }
        Ok(())
    }
}

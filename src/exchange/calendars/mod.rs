//! Calendars from files, with their current date and their notes. Whatever cannot keep its meaning
//! is named.

mod calendarium;
mod donjon;
mod fantasy;
mod notes;
mod own;
mod simple;

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use self::notes::DatedNote;
pub(super) use self::notes::When;
pub(super) use self::own::write_calendar;
use super::json::CALENDAR_FORMAT;
use super::{JsonFile, unread};
use crate::calendar::{Calendar, Day, Moment, Span};
use crate::campaign::History;
use crate::campaign::facts::{Note, Repeat};
use crate::daybook::{Command, Draft, NewCampaign};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::{count, listed};

const MOST_NOTES: usize = 50_000;
const MOST_BYTES_OF_NOTES: usize = 64 << 20;
const MOST_READINGS: usize = 20;
/// For a date that comes without a time.
const MORNING: Span = Span(6 * Span::HOUR.0);

#[derive(Debug, Clone)]
pub(crate) struct ImportedCalendar {
    pub(crate) calendar: Calendar,
    /// The file's current date.
    pub(crate) now: Moment,
    notes: Vec<DatedNote>,
    bytes_of_notes: usize,
    /// What did not come in, or came in changed.
    pub(crate) left_out: Vec<String>,
    /// Tells it from the file's other readings.
    pub(crate) label: String,
    /// The file's other calendars, or this one by another leap rule.
    pub(crate) others: Vec<Self>,
}

/// A calendar that brings nothing with it, on the first morning of its year 1.
impl From<Calendar> for ImportedCalendar {
    fn from(calendar: Calendar) -> Self {
        let now = calendar.new_year(1).at(NewCampaign::FIRST_HOUR);
        Self::new(calendar, now, Vec::new())
    }
}

/// Whether it is a calendar's file of any tool that is read.
pub(super) fn recognises(value: &Value) -> bool {
    value["format"] == CALENDAR_FORMAT
        || [calendarium::recognises, donjon::recognises, fantasy::recognises, simple::recognises]
            .iter()
            .any(|recognises| recognises(value))
}

fn readings(value: &Value) -> Result<Vec<Result<ImportedCalendar>>> {
    Ok(match value {
        _ if value["format"] == CALENDAR_FORMAT => vec![own::read(value)],
        _ if calendarium::recognises(value) => calendarium::read(value),
        _ if donjon::recognises(value) => vec![donjon::read(value)],
        _ if fantasy::recognises(value) => vec![fantasy::read(value)],
        _ => {
            unread::check_json(value)?;
            if !simple::recognises(value) {
                return Err(Refusal::new(
                    "this is no file of Fantasy Calendar, Simple Calendar, Calendarium, donjon or Dungeon Daybook",
                ));
            }
            simple::read(value)
        }
    })
}

impl ImportedCalendar {
    fn new(calendar: Calendar, now: Moment, left_out: Vec<String>) -> Self {
        let label = Some(calendar.spec().name.clone()).filter(|name| !name.is_empty());
        let label = label.unwrap_or_else(|| "As the file has it".to_owned());
        Self { calendar, now, notes: Vec::new(), bytes_of_notes: 0, left_out, label, others: Vec::new() }
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::of(&JsonFile::read(path)?)
    }

    pub(crate) fn of(file: &JsonFile) -> Result<Self> {
        if file.is_a_campaign() {
            return Err(file.refusal(unread::WHOLE_CAMPAIGN));
        }
        file.interpret(|value: &Value| {
            let checked = |reading: Result<Self>| reading.and_then(|read| read.check_limits().map(|()| read));
            let mut readings = readings(value)?.into_iter().map(checked);
            let mut first =
                readings.next().ok_or_else(|| Refusal::new("this export holds no calendar"))??;
            for reading in readings {
                match reading {
                    Ok(other) => first.others.push(other),
                    Err(refusal) => {
                        first.left_out.push(format!("Another calendar in it is left out: {refusal}"))
                    }
                }
            }
            Ok(first)
        })
    }

    fn check_limits(&self) -> Result<()> {
        at_most("notes", self.notes.len(), MOST_NOTES)?;
        at_most("bytes of notes", self.bytes_of_notes, MOST_BYTES_OF_NOTES)
    }

    /// Changes places with one of its [`Self::others`].
    pub(crate) fn turn_to(&mut self, other: usize) {
        let mut others = std::mem::take(&mut self.others);
        std::mem::swap(self, &mut others[other]);
        self.others = others;
    }

    /// "Mon, 21 Arodus 4723"
    pub(crate) fn today(&self) -> String {
        let (weekday, date) =
            (self.calendar.weekday_name(self.now.day()), self.calendar.long_date(self.now.day()));
        weekday.map_or(date.clone(), |weekday| format!("{weekday}, {date}"))
    }

    /// A line for each part that came in.
    pub(crate) fn came_in(&self) -> Vec<String> {
        let (spec, counted) = (self.calendar.spec(), |number: usize, noun| count(number as i64, noun));
        let festivals = spec.months.iter().filter(|month| month.festival).count();
        let recurring = self.notes.iter().filter(|dated| dated.note.repeats != Repeat::Never).count();
        let list = |parts: &[(usize, &'static str)]| {
            listed(
                parts.iter().filter(|(number, _)| *number > 0).map(|&(number, noun)| counted(number, noun)),
            )
        };
        let lines = [
            format!("The date: {}, {}", self.calendar.long_date(self.now.day()), self.now.clock()),
            list(&[
                (spec.months.len() - festivals, "month"),
                (festivals, "festival"),
                (spec.leap_days.len(), "leap day"),
                (spec.weekdays.len(), "weekday"),
            ]),
            list(&[(spec.eras.len(), "era"), (spec.seasons.len(), "season"), (spec.moons.len(), "moon")]),
            list(&[(self.notes.len() - recurring, "one-off note"), (recurring, "recurring note")]),
            match self.notes.iter().filter(|dated| dated.secret).count() {
                0 => String::new(),
                secret => format!("For the GM only: {}", counted(secret, "note")),
            },
        ];
        lines.into_iter().filter(|line| !line.is_empty()).collect()
    }

    /// The date that was typed, or else the file's current one.
    pub(crate) fn start(&self, ruleset: Ruleset, typed: Option<&str>) -> Result<Moment> {
        typed.map_or(Ok(self.now), |text| self.calendar.parse(text, self.now, ruleset.rules().day.sunrise))
    }
    pub(crate) fn new_campaign(
        &self,
        name: &str,
        ruleset: Ruleset,
        start: Option<&str>,
    ) -> Result<NewCampaign> {
        let mut new = NewCampaign::new(name, ruleset, self.calendar.clone());
        new.start = self.start(ruleset, start)?;
        new.notes = self.drafts(new.start.day()).collect();
        Ok(new)
    }

    /// Takes the place of a campaign's calendar, so that its today is the file's current date.
    /// Notes that the campaign has already do not come in twice.
    pub(crate) fn command(&self, history: &History) -> Result<Command> {
        let (today, named) = (history.now().day(), self.now.day());
        let known: HashSet<_> =
            history.campaign().all::<Note>().map(|(_, at, note)| (at, note.title.as_str())).collect();
        let drafts =
            self.drafts(named).map(|draft| Draft { at: draft.at + Span::DAY * (today - named), ..draft });
        let is_new = |draft: &Draft| !known.contains(&(draft.at, draft.fact.name().unwrap_or_default()));
        Ok(Command::SetCalendar(
            self.calendar.clone().laid_over(today, named)?,
            drafts.filter(is_new).collect(),
        ))
    }

    /// Our notes recur only after their date, so the others are dated in the year of `start` at the latest.
    fn drafts(&self, start: Day) -> impl Iterator<Item = Draft> {
        let new_year = self.calendar.new_year(self.calendar.date(start).year);
        self.notes.iter().map(move |dated| {
            let first = dated.note.first_from(new_year, dated.at, &self.calendar);
            let at = first.filter(|_| dated.has_no_beginning).map_or(dated.at, |first| first.min(dated.at));
            Draft { secret: dated.secret, ..Draft::new(at, dated.note.clone()) }
        })
    }
}

/// The time of day on a clock of so many hours, minutes and seconds, in proportion on ours.
fn time_of_day(seconds: i64, clock: [i64; 3], left_out: &mut Vec<String>) -> Span {
    let [hours, minutes, in_a_minute] = clock.map(|figure| figure.clamp(1, 100_000));
    if clock != [24, 60, 60] {
        left_out.push(format!(
            "The day of {hours} hours of {minutes} minutes of {in_a_minute} seconds: a day here has 24 of 60 of 60, and times are set in proportion"
        ));
    }
    let day = i128::from(hours * minutes * in_a_minute);
    Span((i128::from(seconds).clamp(0, day - 1) * i128::from(Span::DAY.0) / day) as i64)
}

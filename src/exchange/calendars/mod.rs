//! Calendars from files, with their current date and their notes. Whatever cannot keep its meaning
//! is named.

mod fantasy;
mod html;
mod own;
mod simple;

use std::collections::HashSet;
use std::path::Path;

use serde_json::Value;

use self::html::{markdown, plain};
pub(super) use self::own::write_calendar;
use super::JsonFile;
use super::json::CALENDAR_FORMAT;
use crate::calendar::{Calendar, Day, Moment, Span};
use crate::campaign::History;
use crate::campaign::facts::{Note, Repeat, check_note, tidy_name};
use crate::daybook::{Command, Draft, NewCampaign};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::{count, listed};

const MOST_NOTES: usize = 50_000;
/// For a date that comes without a time.
const MORNING: Span = Span(6 * Span::HOUR.0);

#[derive(Debug, Clone)]
pub(crate) struct ImportedCalendar {
    pub(crate) calendar: Calendar,
    /// The file's current date.
    pub(crate) now: Moment,
    notes: Vec<DatedNote>,
    /// What did not come in, or came in changed.
    pub(crate) left_out: Vec<String>,
}

#[derive(Debug, Clone)]
struct DatedNote {
    at: Moment,
    note: Note,
    secret: bool,
    /// It recurs before its date as well as after.
    has_no_beginning: bool,
}

/// A calendar that brings nothing with it, on the first morning of its year 1.
impl From<Calendar> for ImportedCalendar {
    fn from(calendar: Calendar) -> Self {
        Self {
            now: calendar.new_year(1).at(NewCampaign::FIRST_HOUR),
            calendar,
            notes: Vec::new(),
            left_out: Vec::new(),
        }
    }
}

impl ImportedCalendar {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::of(&JsonFile::read(path)?)
    }

    pub(crate) fn of(file: &JsonFile) -> Result<Self> {
        file.interpret(|value: &Value| {
            let has = |key| value.get(key).is_some();
            let imported = match () {
                () if value["format"] == CALENDAR_FORMAT => own::read(value),
                () if file.is_a_campaign() => Err(Refusal::new(
                    "this is a whole campaign: open it from the welcome screen, or with daybook new --from",
                )),
                () if has("static_data") => fantasy::read(value),
                () if has("calendars") || has("calendar") || has("monthSettings") => simple::read(value),
                () => Err(Refusal::new(
                    "this is no file of Fantasy Calendar, Simple Calendar or Dungeon Daybook",
                )),
            }?;
            at_most("notes", imported.notes.len(), MOST_NOTES).map(|()| imported)
        })
    }

    /// A line for each part that came in.
    pub(crate) fn came_in(&self) -> Vec<String> {
        let (spec, counted) = (self.calendar.spec(), |number: usize, noun| count(number as i64, noun));
        let festivals = spec.months.iter().filter(|month| month.festival).count();
        let recurring = self.notes.iter().filter(|each| each.note.repeats != Repeat::Never).count();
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
        self.notes.iter().map(move |each| {
            let first = each.note.repeats.first_from(new_year, each.at, &self.calendar);
            let at = first.filter(|_| each.has_no_beginning).map_or(each.at, |first| first.min(each.at));
            Draft { secret: each.secret, ..Draft::new(at, each.note.clone()) }
        })
    }

    /// Adds another tool's note, whose title and text are HTML, or says why not.
    fn add_note(&mut self, title: &str, html: &str, secret: bool, when: Result<(Moment, Repeat)>) -> bool {
        let mut title = plain(title);
        let dated = when.and_then(|(at, repeats)| {
            let text = markdown(html)?;
            tidy_name("title", &mut title).and(check_note("text", &text))?;
            let note = Note { title: title.clone(), text, repeats, ..Note::default() };
            Ok(DatedNote { at, note, secret, has_no_beginning: repeats != Repeat::Never })
        });
        let added = dated.map(|dated| self.notes.push(dated));
        added
            .map_err(|refusal| self.left_out.push(format!("The note “{title}” is left out: {refusal}")))
            .is_ok()
    }

    fn note_lasts(&mut self, title: &str, days: i64) {
        if days > 1 {
            self.left_out
                .push(format!("“{}” lasts {days} days, and is noted on the first alone", plain(title)));
        }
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

//! Simple Calendar's notes, which are entries of Foundry's journal.

use serde_json::Value;

use super::Reader;
use super::file::NoteData;
use crate::calendar::Calendar;
use crate::campaign::facts::Repeat;
use crate::exchange::calendars::{ImportedCalendar, MORNING, When, time_of_day};
use crate::exchange::html::{Texts, markdown, paragraphs};
use crate::exchange::json::{items, text, typed, whole};
use crate::refusal::{Refusal, Result, within};

/// Foundry's levels of ownership. Below the first, a user cannot read an entry.
const OBSERVER: i64 = 2;
const OWNER: i64 = 3;
const INHERITED: i64 = -1;

impl Reader {
    pub(super) fn add_note(&self, note: &Value, imported: &mut ImportedCalendar) {
        let title = note["name"].as_str().or(note["title"].as_str()).unwrap_or_default();
        let data = typed::<NoteData>(&note["flags"]["foundryvtt-simple-calendar"]["noteData"]);
        let data = data.map_err(|_| Refusal::new("its date cannot be read"));
        let when = data.and_then(|data| self.when(&data, &imported.calendar));
        let secret = is_hidden(note, 0) || note["playerVisible"] == false;
        imported.add_note(title, texts(note), secret, when.map(|when| vec![when]));
    }

    fn when(&self, data: &NoteData, calendar: &Calendar) -> Result<When> {
        within("repeats", data.repeats.0, 0..=3)?;
        let repeats =
            [Repeat::Never, Repeat::Weekly, Repeat::Monthly, Repeat::Yearly][data.repeats.0 as usize];
        let (start, clock) = (&data.start_date, self.clock());
        let seconds = (start.hour.0 * clock[1] + start.minute.0).saturating_mul(clock[2]);
        // A clock that differs has been named once already.
        let time = if data.all_day { MORNING } else { time_of_day(seconds, clock, &mut Vec::new()) };
        let first = self.day(start, calendar)?;
        let last = data.end_date.as_ref().and_then(|end| self.day(end, calendar).ok()).unwrap_or(first);
        Ok(When { at: first.at(time), days: last - first + 1, ..When::always(first, repeats) })
    }
}

/// A page may be hidden though its entry is not.
fn texts(note: &Value) -> Result<Texts> {
    let mut all = markdown(text(&note["content"]))?;
    for page in items(&note["pages"]) {
        let Texts { open, secret } = markdown(text(&page["text"]["content"]))?;
        all = match is_hidden(page, OBSERVER) {
            true => Texts { secret: paragraphs([all.secret, open, secret]), ..all },
            false => Texts { open: paragraphs([all.open, open]), secret: paragraphs([all.secret, secret]) },
        };
    }
    Ok(all)
}

/// Whether any player may be unable to read it. Owners are taken for its author and the GMs, and
/// the default counts when no other user has a level. A preset's notes have no levels at all.
fn is_hidden(document: &Value, inherited: i64) -> bool {
    let Some(levels) = document["ownership"].as_object().or(document["permission"].as_object()) else {
        return false;
    };
    let default =
        levels.get("default").and_then(whole).filter(|&level| level != INHERITED).unwrap_or(inherited);
    let users =
        levels.iter().filter(|(user, _)| *user != "default").map(|(_, level)| whole(level).unwrap_or(0));
    let players =
        users.filter(|&level| level != OWNER).map(|level| if level == INHERITED { default } else { level });
    !levels.is_empty() && players.min().unwrap_or(default) < OBSERVER
}

//! Our own calendar files, to carry a world from one campaign to the next.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{DatedNote, ImportedCalendar, MORNING};
use crate::calendar::{Calendar, Day, Moment};
use crate::campaign::Campaign;
use crate::campaign::facts::Note;
use crate::exchange::json::{CALENDAR_FORMAT, VERSION, typed};
use crate::refusal::{Refusal, Result};

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: i64,
    now: String,
    calendar: Calendar,
    #[serde(default)]
    notes: Vec<Dated>,
}

#[derive(Serialize, Deserialize)]
struct Dated {
    at: String,
    #[serde(default)]
    secret: bool,
    note: Note,
}

pub(in crate::exchange) fn write_calendar(campaign: &Campaign) -> Result<Vec<u8>> {
    let calendar = campaign.calendar();
    let notes = campaign.all::<Note>().map(|(id, at, note)| Dated {
        at: calendar.fixed_moment(at),
        secret: campaign.is_secret(id.entry()),
        // Its page stays behind.
        note: Note { page: None, ..note.clone() },
    });
    let file = File {
        format: CALENDAR_FORMAT.to_owned(),
        version: VERSION,
        now: calendar.fixed_moment(campaign.now()),
        calendar: calendar.clone(),
        notes: notes.collect(),
    };
    serde_json::to_vec_pretty(&file).map_err(Refusal::new)
}

pub(super) fn read(value: &Value) -> Result<ImportedCalendar> {
    let File { now, calendar, notes, .. } = typed(value)?;
    let moment = |text: &str| -> Result<Moment> {
        calendar.parse(text, Day(calendar.spec().epoch).midnight(), MORNING)
    };
    let notes = notes.into_iter().map(|Dated { at, secret, note }| {
        let at = moment(&at).map_err(|refusal| refusal.in_context(&note.title))?;
        Ok(DatedNote { at, note, secret, has_no_beginning: false })
    });
    let (now, notes) =
        (moment(&now).map_err(|refusal| refusal.in_context("now"))?, notes.collect::<Result<_>>()?);
    Ok(ImportedCalendar { notes, ..ImportedCalendar::new(calendar, now, Vec::new()) })
}

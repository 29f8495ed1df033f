//! Starting a campaign, empty or as the sample.

use std::path::Path;
use std::sync::Arc;

use super::{Daybook, preview, script};
use crate::calendar::{Calendar, CalendarSpec, Day, Moment, Span};
use crate::campaign::facts::tidy_name;
use crate::campaign::{Campaign, EntryId, Header, History, Party, PartyId};
use crate::refusal::{Refusal, Result};
use crate::rules::Ruleset;
use crate::store::Store;

const SAMPLE: &str = include_str!("../../assets/sample.jsonl");

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NewCampaign {
    pub(crate) name: String,
    pub(crate) ruleset: Ruleset,
    pub(crate) calendar: Calendar,
    pub(crate) start: Moment,
    pub(crate) seed: i64,
    /// Commands that it has already been through; they cannot be undone.
    story: &'static str,
}

impl NewCampaign {
    /// Begins on the first morning of year 1.
    pub(crate) fn new(name: &str, ruleset: Ruleset, calendar: Calendar) -> Self {
        let start = Day(calendar.spec().epoch).at(Span::HOUR * 8);
        Self { name: name.to_owned(), ruleset, calendar, start, seed: rand::random(), story: "" }
    }

    pub(crate) fn built_in_calendar(name: &str) -> Result<Calendar> {
        CalendarSpec::built_in(name)
            .ok_or_else(|| Refusal::not_among("calendar", name, CalendarSpec::built_in_names()))?
            .try_into()
    }

    pub(crate) fn sample() -> Result<Self> {
        Ok(Self {
            story: SAMPLE,
            ..Self::new("The Ashen March", Ruleset::Darkest, Self::built_in_calendar("plain")?)
        })
    }

    pub(crate) fn read_start(&self, text: &str) -> Result<Moment> {
        self.calendar.parse(text, self.start, self.ruleset.rules().day.sunrise)
    }

    pub(crate) fn create(mut self, path: &Path) -> Result<Daybook> {
        tidy_name("name", &mut self.name)?;
        let party = PartyId(1);
        let header =
            Header { name: self.name, ruleset: self.ruleset, seed: self.seed, next_entry: EntryId(1), party };
        let parties = [(party, Party { name: "The party".to_owned(), now: self.start })].into();
        let mut history =
            Arc::new(History::derive(Campaign::new(header, self.calendar, parties, Vec::new()))?);
        script::each_line(self.story, |line| {
            history = preview(script::parse(line, &history)?, &history)?.history;
            Ok(())
        })?;
        let store =
            Store::create(path, history.campaign()).map_err(|refusal| refusal.in_context(path.display()))?;
        Daybook::of(path, store, history)
    }
}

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

pub(crate) const EXTENSION: &str = "daybook";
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

    /// Creates it under a file name made from its own, never that of another campaign.
    pub(crate) fn create_in(mut self, folder: &Path) -> Result<Daybook> {
        tidy_name("name", &mut self.name)?;
        std::fs::create_dir_all(folder).map_err(|error| Refusal::new(error).in_context(folder.display()))?;
        let stem = file_stem(&self.name);
        let mut path = folder.join(format!("{stem}.{EXTENSION}"));
        for number in 2.. {
            if !path.exists() {
                break;
            }
            path.set_file_name(format!("{stem} {number}.{EXTENSION}"));
        }
        self.create(&path)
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

/// A name made safe as one file's name on any system.
fn file_stem(name: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "-" };
    let short: String = name.trim_start_matches('.').chars().take(50).collect();
    Some(sanitize_filename::sanitize_with_options(short, options))
        .filter(|stem| !stem.is_empty())
        .unwrap_or_else(|| "Campaign".to_owned())
}

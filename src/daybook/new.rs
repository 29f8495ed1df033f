//! Starting a campaign: empty, as the sample, or from one that was exported.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Command, Daybook, Draft, preview, script};
use crate::calendar::{Calendar, CalendarSpec, Moment, Span};
use crate::campaign::facts::tidy_name;
use crate::campaign::{Campaign, EntryId, Header, History, Party, PartyId};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result};
use crate::store::Store;

pub(crate) const EXTENSION: &str = "daybook";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NewCampaign {
    pub(crate) name: String,
    pub(crate) ruleset: Ruleset,
    pub(crate) calendar: Calendar,
    pub(crate) start: Moment,
    pub(crate) seed: i64,
    /// What comes with its calendar.
    pub(crate) notes: Vec<Draft>,
    /// Commands that it has already been through; they cannot be undone.
    story: &'static str,
}

impl NewCampaign {
    pub(crate) const FIRST_HOUR: Span = Span(8 * Span::HOUR.0);

    /// Begins on the first morning of year 1.
    pub(crate) fn new(name: &str, ruleset: Ruleset, calendar: Calendar) -> Self {
        let start = calendar.new_year(1).at(Self::FIRST_HOUR);
        Self {
            name: name.to_owned(),
            ruleset,
            calendar,
            start,
            seed: rand::random(),
            notes: Vec::new(),
            story: "",
        }
    }

    pub(crate) fn built_in_calendar(name: &str) -> Result<Calendar> {
        CalendarSpec::built_in(name)
            .ok_or_else(|| Refusal::not_among("calendar", name, CalendarSpec::built_in_names()))?
            .try_into()
    }

    pub(crate) fn sample(ruleset: Ruleset) -> Result<Self> {
        let sample = ruleset.sample();
        Ok(Self {
            story: sample.script,
            ..Self::new(sample.name, ruleset, Self::built_in_calendar("plain")?)
        })
    }

    /// Creates it under a file name made from its own, never that of another campaign.
    pub(crate) fn create_in(mut self, folder: &Path) -> Result<Daybook> {
        tidy_name("name", &mut self.name)?;
        let path = Daybook::unused_path(folder, &self.name)?;
        self.create(&path)
    }

    pub(crate) fn create(self, path: &Path) -> Result<Daybook> {
        let history = self.history()?;
        let store = Store::create(path, history.campaign(), |_| Ok(()))
            .map_err(|refusal| refusal.in_context(path.display()))?;
        Daybook::of(path, store, history)
    }

    pub(super) fn history(mut self) -> Result<Arc<History>> {
        tidy_name("name", &mut self.name)?;
        let party = PartyId(1);
        let header =
            Header { name: self.name, ruleset: self.ruleset, seed: self.seed, next_entry: EntryId(1), party };
        let parties = [(party, Party::new("The party", self.start))].into();
        let mut history =
            Arc::new(History::derive(Campaign::new(header, self.calendar, parties, Vec::new()))?);
        history = preview(Command::RecordAll(self.notes), &history)?.history;
        script::each_line(self.story, |line| {
            history = preview(script::parse(line, &history)?, &history)?.history;
            Ok(())
        })?;
        Ok(history)
    }
}

impl Daybook {
    /// Where a campaign of this name would go in `folder`, which is made if need be.
    pub(crate) fn unused_path(folder: &Path, name: &str) -> Result<PathBuf> {
        std::fs::create_dir_all(folder).map_err(|error| Refusal::new(error).in_context(folder.display()))?;
        // Backups outlive a deleted campaign, and a new one must not inherit them.
        let is_free = |path: &Path| !path.exists() && !super::Backups::of(path).folder().exists();
        Ok(crate::files::first_path(folder, name, EXTENSION, is_free))
    }

    /// A new file that holds `campaign`. None is left behind unless it is sound.
    pub(crate) fn restore(path: &Path, campaign: &Campaign) -> Result<Self> {
        // The file's own constraints are the first check, so nothing is derived before it is written.
        let approve = |mut store: Store| {
            let history = super::read(&mut store)?;
            Self::of(path, store, history)?.check()
        };
        drop(Store::create(path, campaign, approve).map_err(|refusal| refusal.in_context(path.display()))?);
        Self::open(path)
    }
}

impl Draft {
    /// The entry that a script's command would record, with the same defaults.
    pub(crate) fn from_command(command: &serde_json::Value, history: &History) -> Result<Self> {
        match script::parse(&command.to_string(), history)? {
            Command::Record(draft) => Ok(draft),
            _ => Err(Refusal::new("this command records no entry")),
        }
    }
}

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Record, check_name, forget, links, reports, sort_once, trim};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::money::Money;
use crate::refusal::{Result, within};

/// Any other downtime: research, building, training, running an inn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Project {
    pub(crate) name: String,
    /// A day counts only if all of them are there.
    pub(crate) who: Vec<CreatureId>,
    pub(crate) days: i64,
    pub(crate) cost: Money,
    /// Left out, the first of those who work on it.
    pub(crate) payer: Option<CreatureId>,
    /// Otherwise one day off is the end of it.
    pub(crate) interruptible: bool,
}

impl Default for Project {
    fn default() -> Self {
        Self {
            name: String::new(),
            who: Vec::new(),
            days: 7,
            cost: Money::ZERO,
            payer: None,
            interruptible: true,
        }
    }
}

impl Record for Project {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.payer = self.payer.or(self.who.first().copied().filter(|_| self.cost > Money::ZERO));
        sort_once(&mut self.who);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known_group("who", &self.who)?;
        campaign.all_known("payer", self.payer)?;
        within("days", self.days, 1..=100_000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Jobs, Affected::Purses]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.job(entry.id).map(|job| reports::job(job, entry.at, history))
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied().chain(self.payer))
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.payer, gone);
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is taken up by {}", self.name, campaign.names(&self.who))
    }
}

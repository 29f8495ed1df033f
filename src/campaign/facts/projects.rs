use serde::{Deserialize, Serialize};

use super::{Gate, Record, forget, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId};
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
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        self.payer = self.payer.or(self.who.first().copied().filter(|_| self.cost > Money::ZERO));
        gate.some_of("who", &mut self.who)?;
        gate.all_known("payer", self.payer)?;
        within("days", self.days, 1..=100_000)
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

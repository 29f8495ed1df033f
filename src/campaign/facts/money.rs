use serde::{Deserialize, Serialize};

use super::{Gate, Record, check_note, forget, links};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::money::Money;
use crate::refusal::{Refusal, Result};

/// Money changing hands. A side that is left out is the world.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Payment {
    pub(crate) amount: Money,
    pub(crate) from: Option<CreatureId>,
    pub(crate) to: Option<CreatureId>,
    #[serde(default)]
    pub(crate) note: String,
}

impl Record for Payment {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        if self.from == self.to {
            return Err(Refusal::of(
                "to",
                "a payment needs a different from and to, and one of them a character",
            ));
        }
        check_note("note", &self.note)?;
        gate.all_known("from", self.from)?;
        gate.all_known("to", self.to)
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.from.into_iter().chain(self.to))
    }

    fn forget(&mut self, gone: EntryId) {
        // The other side's purse must not change because this one left the roster.
        if self.from.is_some() && self.to.is_some() {
            forget(&mut self.from, gone);
            forget(&mut self.to, gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let amount = campaign.header().ruleset.rules().coins.show(self.amount);
        let deed = match (self.from, self.to) {
            (Some(from), Some(to)) => format!("{} pays {} {amount}", campaign.name(from), campaign.name(to)),
            (Some(from), None) => format!("{} pays {amount}", campaign.name(from)),
            (None, to) => format!("{} receives {amount}", campaign.name(to.unwrap_or_default())),
        };
        if self.note.is_empty() { deed } else { format!("{deed}: {}", self.note) }
    }
}

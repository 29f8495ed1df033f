use serde::{Deserialize, Serialize};

use super::{Affected, Context, LONGEST_NAME, Record, links};
use crate::calendar::{Moment, Span};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::healing::Status;
use crate::words::Keyword;

/// A state that no wound carries, such as a stun.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusChange {
    pub(crate) who: CreatureId,
    pub(crate) status: Status,
    /// See [`Status::amount_means`].
    #[serde(default)]
    pub(crate) amount: i64,
    /// Left out, until it is ended. For one who is dying, the time left.
    pub(crate) lasts: Option<Span>,
    #[serde(default)]
    pub(crate) note: String,
    /// It begins so much later.
    pub(crate) after: Option<Span>,
    /// Ending that status ends this one too.
    pub(crate) during: Option<Status>,
}

impl Record for StatusChange {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        self.amount = self.amount.saturating_abs();
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        if self.status.is_timed() && self.lasts.is_none() {
            return Err(Refusal::of("lasts", "say how many rounds, like 3r"));
        }
        at_most("note", self.note.chars().count(), LONGEST_NAME)?;
        within("amount", self.amount, self.status.amount_means().is_some().into()..=1000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let note = if self.note.is_empty() { String::new() } else { format!(" ({})", self.note) };
        format!("{}: {}{note}", campaign.name(self.who), self.status.label().to_lowercase())
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusEnd {
    pub(crate) who: CreatureId,
    pub(crate) status: Status,
}

impl Record for StatusEnd {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: no longer {}", campaign.name(self.who), self.status.label().to_lowercase())
    }
}

/// A return to life because the game master says so, whatever stands in its way.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revival {
    pub(crate) who: CreatureId,
}

impl Record for Revival {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is restored to life", campaign.name(self.who))
    }
}

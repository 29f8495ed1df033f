//! What an import comes to, before anything is stored.

use itertools::Itertools;

use super::Progress;
use crate::campaign::facts::{Context, Kind};
use crate::campaign::{EntryId, History};
use crate::daybook::{Command, Daybook, Draft};
use crate::refusal::{Refusal, Result};
use crate::words::{count, listed};

#[derive(Clone)]
pub(crate) struct Plan {
    /// A new calendar or map, which the entries may need.
    pub(super) first: Option<Command>,
    pub(crate) drafts: Vec<Draft>,
    pub(super) amendments: Vec<Command>,
    pub(crate) warnings: Vec<String>,
    /// The number that the first draft takes, so that the others can refer to it.
    pub(super) first_id: EntryId,
    /// The campaign's next number when the plan was made.
    made_at: EntryId,
}

impl Plan {
    pub(super) fn on(history: &History) -> Self {
        let next = history.campaign().header().next_entry;
        let (drafts, amendments, warnings) = Default::default();
        Self { first: None, drafts, amendments, warnings, first_id: next, made_at: next }
    }

    pub(crate) fn of(command: Command, history: &History) -> Self {
        Self { first: Some(command), ..Self::on(history) }
    }

    /// The number that the next draft will have.
    pub(super) fn next_id(&self) -> EntryId {
        EntryId(self.first_id.0 + self.drafts.len() as i64)
    }

    pub(crate) fn count<K: Kind>(&self) -> usize {
        self.drafts.iter().filter(|draft| K::within(&draft.fact).is_some()).count()
    }

    /// "1 character and 12 sessions"
    pub(crate) fn amount(&self) -> String {
        let nouns = self.drafts.iter().map(|draft| draft.fact.noun());
        let counts = nouns.clone().counts();
        listed(nouns.unique().map(|noun| count(counts[noun] as i64, noun)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none() && self.drafts.is_empty() && self.amendments.is_empty()
    }

    /// All of it as one undo step, which is called after `what` it brings.
    pub(crate) fn command(&self, what: &str) -> Command {
        let entries = (!self.drafts.is_empty()).then(|| Command::RecordAll(self.drafts.clone()));
        let commands = self.first.iter().cloned().chain(entries).chain(self.amendments.iter().cloned());
        Command::Together(Some(format!("Import {what}")), commands.collect())
    }

    /// Gives the command's entry and every warning. Until it is saved, it can be cancelled.
    pub(crate) fn apply(
        self,
        what: &str,
        daybook: &mut Daybook,
        progress: &Progress,
    ) -> Result<(Option<EntryId>, Vec<String>)> {
        if self.is_empty() {
            return Ok((None, self.warnings));
        }
        progress.begin("Saving");
        let outcome = daybook.apply_if(self.command(what), |before| {
            if before.campaign().header().next_entry != self.made_at {
                return Err(Refusal::new("the campaign has changed meanwhile: read the file again"));
            }
            progress.check()
        })?;
        Ok((outcome.entry, [self.warnings, outcome.warnings].concat()))
    }
}

/// Checks a draft as its command will, while the place that it came from can still be named.
pub(super) fn prepare(mut draft: Draft, history: &History) -> Result<Draft> {
    let campaign = history.campaign();
    draft.fact.prepare(&Context {
        history,
        campaign,
        id: campaign.header().next_entry,
        at: draft.at,
        came_with: None,
    })?;
    Ok(draft)
}

/// Every fault of a file, so that they can be mended in one go.
#[derive(Default)]
pub(super) struct Problems {
    first: Vec<Refusal>,
    count: usize,
}

impl Problems {
    const MOST_LISTED: usize = 50;

    pub(super) fn add(&mut self, refusal: Refusal) {
        self.count += 1;
        if self.first.len() < Self::MOST_LISTED {
            self.first.push(refusal);
        }
    }

    pub(super) fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|refusal| self.add(refusal)).ok()
    }

    pub(super) fn refuse(mut self) -> Result<()> {
        match self.count {
            0 | 1 => self.first.pop().map_or(Ok(()), Err),
            all => {
                let more = (all > Self::MOST_LISTED).then(|| format!("and {} more", all - Self::MOST_LISTED));
                let lines = self.first.iter().map(ToString::to_string).chain(more).join("\n");
                Err(Refusal::new(format!("it has {}:\n{lines}", count(all as i64, "problem"))))
            }
        }
    }
}

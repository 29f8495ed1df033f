//! The last stage: entries checked against whole sheets, which exist only now.

use std::sync::Arc;

use super::findings::Origin;
use super::stale::Stale;
use super::{Concern, History, Replay, Warning};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Affected, Context};
use crate::campaign::{Entry, EntryId};

impl History {
    pub(super) fn renew_reviews(&self, mut stale: Stale, replay: &mut Replay<'_>) {
        if stale.is_everything {
            for entry in self.campaign.entries.by_id() {
                let warnings = self.review(entry);
                if !warnings.is_empty() {
                    replay.warn_of(warnings);
                    replay.file(Origin::Review(entry.id));
                }
            }
            return;
        }
        // A day's work on a bench is settled at noon, but takes its mana from sunrise.
        let since = stale.since - Span::DAY;
        // What one sheet or body gives to another, as mana is sent, counts for the rest of that day.
        for &who in stale.sheets.union(&stale.bodies) {
            for entry in self.on_the_sheet(who, since, Moment::LAST) {
                for other in entry.fact.links().into_iter().filter(|&other| other != who.entry()) {
                    let that_day = self.on_the_sheet(other, entry.at, entry.at + Span::DAY);
                    stale.entries.extend(that_day.map(|later| later.id));
                }
            }
        }
        for &who in &stale.sheets {
            stale.entries.extend(self.on_the_sheet(who, since, Moment::LAST).map(|entry| entry.id));
            let jobs =
                self.lives.get(&who).into_iter().flat_map(|life| life.jobs.around(since, Moment::LAST));
            stale.entries.extend(jobs.filter(|job| job.period().start >= since).map(|job| job.id));
        }
        for id in stale.entries {
            if let Some(entry) = self.campaign.entries.get(id) {
                replay.warn_of(self.review(entry));
            }
            replay.file(Origin::Review(id));
        }
    }

    fn on_the_sheet(
        &self,
        who: impl Into<EntryId>,
        first: Moment,
        last: Moment,
    ) -> impl Iterator<Item = &Arc<Entry>> {
        let entries = self.campaign.about_between(who, first, last);
        entries.filter(|entry| entry.fact.affects().contains(&Affected::Sheets))
    }

    fn review(&self, entry: &Entry) -> Vec<Warning> {
        let mut warnings = entry.fact.review(entry, self);
        if let Err(refusal) = entry.fact.check_fit(&Context::of(entry, self)) {
            warnings.push(Warning::new(entry.id, Concern::Misfit(refusal), Moment::LAST));
        }
        warnings
    }
}

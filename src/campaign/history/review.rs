//! The last stage: entries checked against whole sheets, which exist only now.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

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
        for (who, changes) in std::mem::take(&mut stale.sheets) {
            for days in days_touched(changes) {
                for entry in self.on_the_sheet(who, days.start, days.end) {
                    stale.entries.insert(entry.id);
                    stale.entries.extend(self.resting_on(entry));
                }
                let jobs =
                    self.lives.get(&who).into_iter().flat_map(|life| life.jobs.around(days.start, days.end));
                stale.entries.extend(jobs.filter(|job| days.contains(&job.period().start)).map(|job| job.id));
            }
        }
        for &who in &stale.bodies {
            for entry in self.on_the_sheet(who, stale.since, Moment::LAST) {
                stale.entries.extend(self.resting_on(entry));
            }
        }
        for id in stale.entries {
            if let Some(entry) = self.campaign.entries.get(id) {
                replay.warn_of(self.review(entry));
            }
            replay.file(Origin::Review(id));
        }
    }

    /// What passes between two creatures, as mana is sent, rests on both their sheets and bodies, and
    /// counts for the rest of that day.
    fn resting_on(&self, entry: &Entry) -> impl Iterator<Item = EntryId> {
        let both = Some(entry.fact.links()).filter(|links| links.len() > 1).unwrap_or_default();
        let at = entry.at;
        both.into_iter().flat_map(move |who| self.on_the_sheet(who, at, at + Span::DAY)).map(|later| later.id)
    }

    fn on_the_sheet(
        &self,
        who: impl Into<EntryId>,
        first: Moment,
        last: Moment,
    ) -> impl Iterator<Item = &Arc<Entry>> {
        let entries = self.campaign.about_between(who, first, last);
        entries.filter(|entry| {
            entry.fact.affects().iter().any(|part| matches!(part, Affected::Sheets | Affected::SheetsThatDay))
        })
    }

    fn review(&self, entry: &Entry) -> Vec<Warning> {
        let mut warnings = entry.fact.review(entry, self);
        if let Err(refusal) = entry.fact.check_fit(&Context::of(entry, self)) {
            warnings.push(Warning::new(entry.id, Concern::Misfit(refusal), Moment::LAST));
        }
        warnings
    }
}

/// With a day more at each end, and joined where they overlap. A day's work on a bench is settled at
/// noon but takes its mana from sunrise, and what is worn at sunrise counts until the next.
fn days_touched(mut changes: Vec<Range<Moment>>) -> impl Iterator<Item = Range<Moment>> {
    changes.sort_by_key(|change| change.start);
    let widened = changes.into_iter().map(|change| change.start - Span::DAY..change.end + Span::DAY);
    widened.coalesce(|a, b| if b.start <= a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) })
}

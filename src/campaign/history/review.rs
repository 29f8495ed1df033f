//! The last stage: entries checked against whole sheets, which exist only now.

use std::sync::Arc;

use super::findings::Origin;
use super::stale::Stale;
use super::{History, Replay, belongings};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Fact;
use crate::campaign::{CreatureId, Entry};

impl History {
    pub(super) fn renew_reviews(&self, mut stale: Stale, replay: &mut Replay<'_>) {
        // A day's work on a bench is settled at noon, but takes its mana from sunrise.
        let since = stale.since - Span::DAY;
        for &who in &stale.sheets {
            for entry in self.magic_of(who, since, Moment::LAST) {
                stale.entries.insert(entry.id);
                if let Fact::ManaTransfer(sent) = &entry.fact {
                    stale
                        .entries
                        .extend(self.magic_of(sent.to, entry.at, entry.at + Span::DAY).map(|each| each.id));
                }
            }
            let jobs = self.standing(who, since).into_iter().flat_map(|each| each.jobs());
            stale.entries.extend(jobs.filter(|job| job.period().start >= since).map(|job| job.id));
        }
        for id in stale.entries {
            self.campaign.entries.get(id).into_iter().for_each(|entry| self.review(entry, replay));
            replay.file(Origin::Review(id));
        }
    }

    fn magic_of(&self, who: CreatureId, first: Moment, last: Moment) -> impl Iterator<Item = &Arc<Entry>> {
        let entries = self.campaign.about(who);
        let later = entries[entries.partition_point(|entry| entry.at < first)..].iter();
        later
            .take_while(move |entry| entry.at <= last)
            .filter(|entry| matches!(entry.fact, Fact::Casting(_) | Fact::ManaTransfer(_)))
    }

    fn review(&self, entry: &Entry, replay: &mut Replay<'_>) {
        belongings::review(entry, replay);
        self.review_magic(entry, replay);
        self.review_maker(entry, replay);
        self.review_item_use(entry, replay);
    }
}

//! The last stage: entries checked against whole sheets, which exist only now.

use std::sync::Arc;

use super::findings::Origin;
use super::stale::Stale;
use super::{History, Replay, belongings};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Fact;
use crate::campaign::{CreatureId, Entry};

pub(super) fn is_reviewed(entry: &Entry) -> bool {
    use Fact::*;
    matches!(entry.fact, Casting(_) | ManaTransfer(_) | Item(_) | ItemChange(_) | ItemUse(_) | Commission(_))
}

impl History {
    pub(super) fn renew_reviews(&self, mut stale: Stale, replay: &mut Replay<'_>) {
        // A day's work on a bench is settled at noon, but takes its mana from sunrise.
        let since = stale.since - Span::DAY;
        // Wounds count only in the skill with which mana is sent and received.
        for &who in stale.sheets.union(&stale.bodies) {
            for entry in self.magic_of(who, since, Moment::LAST) {
                if let Fact::ManaTransfer(sent) = &entry.fact {
                    stale
                        .entries
                        .extend(self.magic_of(sent.to, entry.at, entry.at + Span::DAY).map(|each| each.id));
                }
            }
        }
        for &who in &stale.sheets {
            stale.entries.extend(self.magic_of(who, since, Moment::LAST).map(|entry| entry.id));
            let jobs = self.creature_at(who, since).into_iter().flat_map(|each| each.jobs());
            stale.entries.extend(jobs.filter(|job| job.period().start >= since).map(|job| job.id));
        }
        for id in stale.entries {
            let entry = self.campaign.entries.get(id).filter(|entry| is_reviewed(entry));
            entry.into_iter().for_each(|entry| self.review(entry, replay));
            replay.file(Origin::Review(id));
        }
    }

    fn magic_of(&self, who: CreatureId, first: Moment, last: Moment) -> impl Iterator<Item = &Arc<Entry>> {
        self.campaign
            .about_between(who, first, last)
            .iter()
            .filter(|entry| matches!(entry.fact, Fact::Casting(_) | Fact::ManaTransfer(_)))
    }

    fn review(&self, entry: &Entry, replay: &mut Replay<'_>) {
        belongings::review(entry, replay);
        self.review_magic(entry, replay);
        self.review_maker(entry, replay);
        self.review_item_use(entry, replay);
    }
}

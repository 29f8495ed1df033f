//! Removing an entry: what cannot stand without it goes too, and what can forgets it.
//!
//! What others got from a character, paid it or suffered at its hands must stay. Those entries need
//! someone to name, so such a character is only marked as removed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::facts::{Affected, Creature, Fact};
use super::{Campaign, Change, Entry, EntryId, History};

#[derive(Debug, Default)]
pub(crate) struct Removal {
    /// Each entry that is touched, with what is left of it.
    left: BTreeMap<EntryId, Option<Arc<Entry>>>,
    /// The dealings with others that stay as they are.
    pub(crate) spared: BTreeSet<EntryId>,
}

impl Removal {
    pub(crate) fn changes(&self) -> Vec<Change> {
        self.left.iter().map(|(&id, left)| Change::Entry(id, left.clone())).collect()
    }

    pub(crate) fn removed(&self) -> impl Iterator<Item = EntryId> {
        self.left.iter().filter(|(_, left)| left.is_none()).map(|(&id, _)| id)
    }

    pub(crate) fn changed(&self) -> impl Iterator<Item = EntryId> {
        self.left.iter().filter(|(_, left)| left.is_some()).map(|(&id, _)| id)
    }

    fn removes(&self, id: EntryId) -> bool {
        matches!(self.left.get(&id), Some(None))
    }
}

impl Campaign {
    /// With all that rests on it, whoever else that concerns.
    pub(crate) fn removal(&self, id: EntryId) -> Removal {
        self.removal_but_for(id, &BTreeSet::new())
    }

    fn removal_but_for(&self, id: EntryId, kept: &BTreeSet<EntryId>) -> Removal {
        let mut removal = Removal::default();
        let mut doomed = Vec::from_iter(self.entries.get(id).map(|entry| entry.id));
        removal.left.extend(doomed.iter().map(|&id| (id, None)));
        while let Some(gone) = doomed.pop() {
            for referrer in self.about(gone).filter(|referrer| !kept.contains(&referrer.id)) {
                let left = removal.left.entry(referrer.id).or_insert_with(|| Some(referrer.clone()));
                let Some(entry) = left else { continue };
                *left = entry.without(gone).map(Arc::new);
                if left.is_none() {
                    doomed.push(referrer.id);
                }
            }
        }
        removal
    }
}

impl History {
    /// The same as [`Campaign::removal`], except that a character's dealings with others stay. They
    /// go if it is removed once more.
    pub(crate) fn removal(&self, id: EntryId) -> Removal {
        let campaign = self.campaign();
        let whole = campaign.removal(id);
        let Some(entry) = campaign.entries.get(id) else { return whole };
        let Some((.., creature)) = entry.as_kind::<Creature>().filter(|(.., creature)| !creature.removed)
        else {
            return whole;
        };
        let doomed = whole.removed().filter(|&other| other != id).filter_map(|id| campaign.entries.get(id));
        let spared: BTreeSet<_> =
            doomed.filter(|entry| concerns_others(entry, &whole, campaign)).map(|entry| entry.id).collect();
        if spared.is_empty() {
            return whole;
        }
        let mut removal = campaign.removal_but_for(id, &self.needed_by(&spared, id, &whole));
        let fact = Creature { removed: true, party: None, notes: String::new(), ..creature.clone() }.into();
        removal.left.insert(id, Some(Arc::new(Entry { label: None, fact, ..Entry::clone(entry) })));
        Removal { spared, ..removal }
    }

    /// The spared entries, and all without which they would turn out otherwise.
    fn needed_by(&self, spared: &BTreeSet<EntryId>, creature: EntryId, whole: &Removal) -> BTreeSet<EntryId> {
        const SETS_PRICES_AND_DATES: [Affected; 4] =
            [Affected::Careers, Affected::Bodies, Affected::Trips, Affected::Jobs];
        let campaign = self.campaign();
        let mut waiting = Vec::from_iter(spared.iter().copied());
        let jobs = spared.iter().filter_map(|&id| self.job(id));
        let works_until = jobs.filter(|job| job.workers.iter().any(|worker| worker.entry() == creature));
        if let Some(until) = works_until.map(|job| job.period().end).max() {
            let bears_on_the_work = |entry: &&Arc<Entry>| {
                (entry.at <= until || !entry.fact.is_dated())
                    && !matches!(entry.fact, Fact::PartyChange(_))
                    && SETS_PRICES_AND_DATES.iter().any(|part| entry.fact.affects().contains(part))
            };
            waiting.extend(campaign.about(creature).filter(bears_on_the_work).map(|entry| entry.id));
        }
        let mut needed = BTreeSet::from([creature]);
        while let Some(id) = waiting.pop() {
            let Some(entry) = campaign.entries.get(id).filter(|_| needed.insert(id)) else { continue };
            let referrers = campaign.about(id).map(|referrer| referrer.id);
            waiting.extend(entry.links().into_iter().chain(referrers).filter(|&other| whole.removes(other)));
        }
        needed
    }
}

/// Whether it changes anything for a character, belonging or party's purse that stays.
fn concerns_others(entry: &Entry, removal: &Removal, campaign: &Campaign) -> bool {
    let stays = |&id: &EntryId| {
        let fact = campaign.entries.get(id).map(|entry| &entry.fact);
        !removal.removes(id) && matches!(fact, Some(Fact::Creature(_) | Fact::Item(_) | Fact::Commission(_)))
    };
    let affects = entry.fact.affects();
    let is_a_party_s = affects.contains(&Affected::Purses) && !entry.fact.parties().is_empty();
    !affects.is_empty() && (is_a_party_s || entry.fact.links().iter().any(stays))
}

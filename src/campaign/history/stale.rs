//! Which parts of a history a change may have put out of date. Marking too much costs only time.
//! This is what follows from the entries alone; each stage adds what follows from its results.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::agenda::recurs;
use super::belongings;
use crate::calendar::Moment;
use crate::campaign::facts::{Affected, Creature, Holder, Journey, Owner};
use crate::campaign::{Campaign, CreatureId, Entries, Entry, EntryId, Id, Order, THE_BEGINNING, THE_END};

#[derive(Debug)]
pub(super) struct Stale {
    /// Nothing before it has changed, so each stage keeps what it has worked out up to there.
    pub(super) since: Moment,
    /// The history is new, so that every entry is to be reviewed.
    pub(super) is_everything: bool,
    /// Whatever is worked out for one entry alone.
    pub(super) entries: BTreeSet<EntryId>,
    /// Those that are written themselves.
    creatures: BTreeSet<EntryId>,
    pub(super) careers: BTreeSet<CreatureId>,
    /// Their careers too, if they have taken any course.
    pub(super) pupils: BTreeSet<CreatureId>,
    /// The belongings that each creature has, or had, a hand in.
    pub(super) gear: BTreeMap<CreatureId, BTreeSet<EntryId>>,
    /// The time in which each creature carries or wears something else than it did.
    pub(super) loads: Vec<(CreatureId, Range<Moment>)>,
    /// Each with the last place in the story at which something about its journeys is changed.
    pub(super) travellers: BTreeMap<CreatureId, Order>,
    /// The travellers' journeys before this one stand.
    pub(super) first_journey: Option<Order>,
    pub(super) bodies: BTreeSet<CreatureId>,
    pub(super) workers: BTreeSet<CreatureId>,
    /// When the earliest job that an entry refers to was ordered.
    pub(super) first_job: Moment,
    /// Each with the entries that are to be booked again.
    pub(super) purses: BTreeMap<Holder, BTreeSet<EntryId>>,
    /// Those whose spells and commissions must be checked against their sheets again, and for which times.
    pub(super) sheets: BTreeMap<CreatureId, Vec<Range<Moment>>>,
}

impl Stale {
    pub(super) fn nothing() -> Self {
        Self {
            since: Moment::LAST,
            is_everything: false,
            entries: BTreeSet::new(),
            creatures: BTreeSet::new(),
            careers: BTreeSet::new(),
            pupils: BTreeSet::new(),
            gear: BTreeMap::new(),
            loads: Vec::new(),
            first_journey: None,
            travellers: BTreeMap::new(),
            bodies: BTreeSet::new(),
            workers: BTreeSet::new(),
            first_job: Moment::LAST,
            purses: BTreeMap::new(),
            sheets: BTreeMap::new(),
        }
    }

    pub(super) fn everything(campaign: &Campaign) -> Self {
        let everyone: BTreeSet<_> = campaign.all::<Creature>().map(|(id, ..)| id).collect();
        let stands_alone = |entry: &&Arc<Entry>| recurs(entry) || entry.as_kind::<Journey>().is_some();
        let belongings = |who| belongings::ever_of(Owner::Creature(who), campaign);
        let mut all = Self {
            since: Moment::FIRST,
            is_everything: true,
            entries: campaign.entries.by_id().filter(stands_alone).map(|entry| entry.id).collect(),
            careers: everyone.clone(),
            gear: everyone.iter().map(|&who| (who, belongings(who))).collect(),
            first_journey: Some(THE_BEGINNING),
            travellers: everyone.iter().map(|&who| (who, THE_END)).collect(),
            bodies: everyone.clone(),
            workers: everyone,
            ..Self::nothing()
        };
        all.every_purse(campaign);
        all
    }

    pub(super) fn every_purse(&mut self, campaign: &Campaign) {
        let creatures = campaign.all::<Creature>().map(|(id, ..)| Holder::Creature(id));
        for holder in creatures.chain(campaign.parties().keys().copied().map(Holder::Party)) {
            self.purses.entry(holder).or_default();
        }
    }

    /// For an entry that has come or gone, in the campaign that has it. An amendment is both.
    pub(super) fn written(&mut self, entry: &Entry, campaign: &Campaign) {
        self.entries.insert(entry.id);
        // A creature's entries are the same before and after, but for those that are written themselves.
        let is_known = is_a_creature(entry) && !self.creatures.insert(entry.id);
        let referrers = if is_known { Entries::default() } else { campaign.about(entry.id) };
        for referrer in referrers {
            // Nearly all that is worked out reads a creature; of anything else, only the fit is in doubt.
            if is_a_creature(entry) {
                self.written(referrer, campaign);
            } else {
                self.entries.insert(referrer.id);
            }
        }
        if entry.fact.affects().is_empty() {
            return;
        }
        self.changed_from_the_start(entry, campaign);
        self.mark(entry, campaign);
        let linked = entry.fact.links().into_iter().filter_map(|link| campaign.entries.get(link));
        for thing in linked.filter(|thing| !is_a_creature(thing)) {
            self.mark(thing, campaign);
        }
    }

    fn mark(&mut self, entry: &Entry, campaign: &Campaign) {
        let who = creatures_in(entry, campaign);
        for affected in entry.fact.affects() {
            match affected {
                Affected::Careers => self.careers.extend(&who),
                Affected::Courses => self.pupils.extend(&who),
                Affected::Gear => {
                    for holder in self.dealings_in(entry, campaign) {
                        self.gear.entry(holder).or_default().insert(entry.id);
                    }
                }
                Affected::Trips => self.journeys_of(&who, entry.order()..=entry.order()),
                Affected::Bodies => self.bodies.extend(&who),
                Affected::Jobs => {
                    self.first_job = self.first_job.min(entry.at);
                    self.workers.extend(&who);
                }
                Affected::Purses => self.book_again(entry, &who),
                Affected::Sheets => self.sheets_of(&who, start_of(entry)..Moment::LAST),
                Affected::SheetsThatDay => self.sheets_of(&who, entry.at..entry.at),
                // A change to such an entry derives a new history. This one is only referred to.
                Affected::Everything => {}
            }
        }
    }

    /// Marks all that is done with a belonging or a job, and returns everyone who has a hand in it.
    pub(super) fn dealings_in(&mut self, thing: &Entry, campaign: &Campaign) -> Vec<CreatureId> {
        let mut hands = Vec::new();
        for entry in campaign.about(thing.id).map(AsRef::as_ref).chain([thing]) {
            self.entries.insert(entry.id);
            let who = creatures_in(entry, campaign);
            self.book_again(entry, &who);
            hands.extend(who);
        }
        hands
    }

    fn book_again(&mut self, entry: &Entry, creatures: &[CreatureId]) {
        let parties = entry.fact.parties().into_iter().map(Holder::Party);
        for holder in creatures.iter().copied().map(Holder::Creature).chain(parties) {
            self.purses.entry(holder).or_default().insert(entry.id);
        }
    }

    pub(super) fn from(&mut self, moment: Moment) {
        self.since = self.since.min(moment);
    }

    /// From an entry's date, or that of one which refers to it and is dated earlier.
    pub(super) fn changed_from_the_start(&mut self, entry: &Entry, campaign: &Campaign) {
        self.from(start_of(entry));
        self.from(campaign.about(entry.id).next().map_or(Moment::LAST, |first| first.at));
    }

    pub(super) fn sheets_of(&mut self, creatures: &[CreatureId], changed: Range<Moment>) {
        for &who in creatures {
            self.sheets.entry(who).or_default().push(changed.clone());
        }
    }

    pub(super) fn journeys_of(&mut self, travellers: &[CreatureId], changed: RangeInclusive<Order>) {
        let (first, last) = changed.into_inner();
        self.first_journey = Some(self.first_journey.map_or(first, |known| known.min(first)));
        for &who in travellers {
            let known = self.travellers.entry(who).or_insert(last);
            *known = last.max(*known);
        }
    }
}

/// Those that an entry is, or refers to.
fn creatures_in(entry: &Entry, campaign: &Campaign) -> Vec<CreatureId> {
    let ids = entry.fact.links().into_iter().chain([entry.id]);
    ids.filter(|&id| campaign.entries.get(id).is_some_and(|linked| is_a_creature(linked)))
        .map(Id::new)
        .collect()
}

fn start_of(entry: &Entry) -> Moment {
    if entry.fact.is_dated() { entry.at } else { Moment::FIRST }
}

fn is_a_creature(entry: &Entry) -> bool {
    entry.as_kind::<Creature>().is_some()
}

//! Which parts of a history a change may have put out of date. Marking too much costs only time.
//! This is what follows from the entries alone; each stage adds what follows from its results.

use std::collections::BTreeSet;

use super::agenda::recurs;
use super::review::is_reviewed;
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Holder};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id, Order, Subject, THE_BEGINNING};

#[derive(Debug)]
pub(super) struct Stale {
    /// Nothing before it has changed.
    pub(super) since: Moment,
    /// Whatever is worked out for one entry alone.
    pub(super) entries: BTreeSet<EntryId>,
    pub(super) careers: BTreeSet<CreatureId>,
    pub(super) gear: BTreeSet<CreatureId>,
    pub(super) travellers: BTreeSet<CreatureId>,
    /// The travellers' journeys before this one stand.
    pub(super) first_journey: Option<Order>,
    pub(super) bodies: BTreeSet<CreatureId>,
    pub(super) workers: BTreeSet<CreatureId>,
    pub(super) purses: BTreeSet<Holder>,
    /// Those whose spells and commissions must be checked against their sheets again.
    pub(super) sheets: BTreeSet<CreatureId>,
}

impl Stale {
    pub(super) fn nothing() -> Self {
        Self {
            since: Moment::LAST,
            entries: BTreeSet::new(),
            careers: BTreeSet::new(),
            gear: BTreeSet::new(),
            first_journey: None,
            travellers: BTreeSet::new(),
            bodies: BTreeSet::new(),
            workers: BTreeSet::new(),
            purses: BTreeSet::new(),
            sheets: BTreeSet::new(),
        }
    }

    pub(super) fn everything(campaign: &Campaign) -> Self {
        let everyone: BTreeSet<_> = campaign.creatures().map(|(id, _)| id).collect();
        let mut all = Self {
            since: Moment::FIRST,
            entries: campaign
                .entries
                .by_id()
                .filter(|entry| is_reviewed(entry) || recurs(entry))
                .map(|entry| entry.id)
                .collect(),
            careers: everyone.clone(),
            gear: everyone.clone(),
            first_journey: Some(THE_BEGINNING),
            travellers: everyone.clone(),
            bodies: everyone.clone(),
            workers: everyone,
            ..Self::nothing()
        };
        all.every_purse(campaign);
        all
    }

    pub(super) fn every_purse(&mut self, campaign: &Campaign) {
        self.purses.extend(campaign.creatures().map(|(id, _)| Holder::Creature(id)));
        self.purses.extend(campaign.parties().keys().copied().map(Holder::Party));
    }

    /// For an entry that has come or gone, in the campaign that has it. An amendment is both.
    pub(super) fn written(&mut self, entry: &Entry, campaign: &Campaign) {
        self.entries.insert(entry.id);
        // What a blow or a hazard does is in the entries that come with it.
        if matches!(entry.fact.subject(), Subject::Combat | Subject::Notes) {
            return;
        }
        self.from(if entry.fact.is_dated() { entry.at } else { Moment::FIRST });
        self.mark(entry, campaign);
        let linked = entry.fact.links().into_iter().filter_map(|link| campaign.entry(link).ok());
        for thing in
            linked.filter(|each| matches!(each.fact, Fact::Item(_) | Fact::Commission(_) | Fact::Journey(_)))
        {
            self.mark(thing, campaign);
        }
        if let Fact::Creature(_) = entry.fact {
            campaign.about(entry.id).iter().for_each(|each| self.written(each, campaign));
        }
    }

    fn mark(&mut self, entry: &Entry, campaign: &Campaign) {
        let who = creatures_in(entry, campaign);
        let subject = entry.fact.subject();
        if matches!(subject, Subject::Characters | Subject::Experience | Subject::Travel) {
            self.careers.extend(&who);
        }
        if matches!(subject, Subject::Characters | Subject::Crafting | Subject::Money) {
            self.purses.extend(who.iter().copied().map(Holder::Creature));
        }
        match &entry.fact {
            Fact::Creature(_) | Fact::LevelUp(_) => {
                self.sheets.extend(&who);
                self.bodies.extend(&who);
                self.workers.extend(&who);
            }
            Fact::Item(_) | Fact::Commission(_) => {
                let holders = self.dealings_in(entry, campaign);
                self.gear.extend(holders);
                self.workers.extend(who.iter().filter(|_| matches!(entry.fact, Fact::Commission(_))));
            }
            Fact::Project(_) => self.workers.extend(&who),
            Fact::Casting(_) | Fact::ManaTransfer(_) => self.sheets.extend(&who),
            Fact::Journey(_) => {
                self.journeys_from(entry.order());
                self.travellers.extend(&who);
            }
            Fact::Payment(payment) => self.purses.extend(payment.payer().into_iter().chain(payment.payee())),
            Fact::ShareOut(shared) => _ = self.purses.insert(Holder::Party(shared.party)),
            _ if subject == Subject::Healing => self.bodies.extend(&who),
            _ => {}
        }
    }

    /// Marks all that is done with a belonging or a job, and returns everyone who has a hand in it.
    pub(super) fn dealings_in(&mut self, thing: &Entry, campaign: &Campaign) -> Vec<CreatureId> {
        let mut hands = Vec::new();
        for entry in campaign.about(thing.id).iter().map(AsRef::as_ref).chain([thing]) {
            self.entries.insert(entry.id);
            hands.extend(creatures_in(entry, campaign));
        }
        self.purses.extend(hands.iter().copied().map(Holder::Creature));
        self.sheets.extend(&hands);
        hands
    }

    pub(super) fn from(&mut self, moment: Moment) {
        self.since = self.since.min(moment);
    }

    pub(super) fn journeys_from(&mut self, journey: Order) {
        self.first_journey = Some(self.first_journey.map_or(journey, |first| first.min(journey)));
    }
}

/// Those that an entry is, or refers to.
fn creatures_in(entry: &Entry, campaign: &Campaign) -> Vec<CreatureId> {
    let is_a_creature =
        |&id: &EntryId| campaign.entries.get(id).is_some_and(|each| matches!(each.fact, Fact::Creature(_)));
    entry.fact.links().into_iter().chain([entry.id]).filter(is_a_creature).map(Id::new).collect()
}

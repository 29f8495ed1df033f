//! The questions that decide what one party knows at one moment.

use std::collections::HashMap;

use itertools::Itertools;

use super::Explored;
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, PageId, PartyChange, Round};
use crate::campaign::{Campaign, CreatureId, EncounterId, Entry, EntryId, History, Id, PartyId};

pub(crate) struct Knowledge<'a> {
    /// The game master's.
    pub(crate) truth: &'a History,
    pub(crate) party: PartyId,
    pub(crate) at: Moment,
    /// Dice that were rolled ahead have fallen only as far as the clock has really come.
    pub(crate) dice_until: Moment,
    pub(crate) explored: Explored,
    /// The changes of party that are no secret, for each creature in date order.
    moves: HashMap<CreatureId, Vec<(Moment, Option<PartyId>)>>,
}

impl<'a> Knowledge<'a> {
    /// That of the present party.
    pub(crate) fn of(truth: &'a History, at: Moment) -> Self {
        let campaign = truth.campaign();
        let moves = campaign.all::<PartyChange>().filter(|(id, ..)| is_public(id.entry(), campaign));
        let mut knowledge = Self {
            truth,
            party: campaign.header().party,
            at,
            dice_until: at.min(truth.now()),
            explored: Explored::default(),
            moves: moves.map(|(_, at, change)| (change.who, (at, change.party))).into_group_map(),
        };
        knowledge.explored = Explored::by(&knowledge);
        knowledge
    }

    pub(crate) fn campaign(&self) -> &'a Campaign {
        self.truth.campaign()
    }

    /// Whether an entry is not marked as for the game master only.
    pub(crate) fn is_public(&self, id: impl Into<EntryId>) -> bool {
        is_public(id.into(), self.campaign())
    }

    /// `None` also for a secret creature, and for what is no creature.
    fn party_of(&self, who: CreatureId, at: Moment) -> Option<PartyId> {
        let (_, _, creature) = self.campaign().entry(who).ok()?.as_kind::<Creature>()?;
        let moved = self.moves.get(&who).and_then(|moves| moves.iter().rfind(|(since, _)| *since <= at));
        moved.map_or(creature.party, |(_, party)| *party).filter(|_| self.is_public(who))
    }

    /// Whether it was in the party at a moment, or has joined since and can tell of it.
    pub(crate) fn is_ours(&self, who: CreatureId, then: Moment) -> bool {
        [then, self.at].iter().any(|&at| self.party_of(who, at) == Some(self.party))
    }

    /// The parties whose members or purses an entry is about.
    fn parties_in(&self, entry: &Entry) -> Vec<PartyId> {
        match &entry.fact {
            Fact::Creature(_) => Vec::from_iter(self.party_of(Id::new(entry.id), self.at)),
            fact => {
                let members = fact.links().into_iter().filter_map(|id| self.party_of(Id::new(id), entry.at));
                fact.parties().into_iter().chain(members).collect()
            }
        }
    }

    pub(crate) fn concerns_us(&self, entry: &Entry) -> bool {
        self.parties_in(entry).contains(&self.party)
            || entry.fact.links().into_iter().any(|id| self.is_ours(Id::new(id), entry.at))
    }

    /// Whose affair an entry is, if another party's.
    pub(super) fn other_party_of(&self, entry: &Entry) -> Option<PartyId> {
        match entry.fact {
            Fact::Session(_) => self.truth.party_of_session(entry).filter(|&party| party != self.party),
            _ => self.parties_in(entry).first().copied().filter(|_| !self.concerns_us(entry)),
        }
    }

    /// Whether it has happened, and was not another party's affair.
    pub(super) fn were_there_for(&self, entry: &Entry) -> bool {
        let is_elsewhere = || !self.parties_in(entry).is_empty() && !self.concerns_us(entry);
        (entry.at <= self.at || !entry.fact.is_dated())
            && (self.campaign().parties().len() == 1 || !is_elsewhere())
    }

    /// Whether a fight has come to a round.
    pub(super) fn has_reached(&self, encounter: EncounterId, round: i64) -> bool {
        self.campaign().all_about::<Round>(encounter).filter(|(_, at, _)| *at <= self.at).count() as i64
            >= round
    }

    /// Whether they know the creature itself, and not at most its name.
    pub(crate) fn knows_creature(&self, who: CreatureId) -> bool {
        let Ok(creature) = self.campaign().get(who) else { return false };
        self.is_public(who)
            && self.party_of(who, self.at).is_none_or(|party| party == self.party)
            && creature.encounter.is_none_or(|encounter| {
                self.has_begun(encounter) && self.has_reached(encounter, creature.arrives.unwrap_or(1))
            })
    }

    /// Whether they can put a name to it: it is of another party, or its page was revealed.
    pub(super) fn knows_name(&self, who: CreatureId) -> bool {
        let page = self.campaign().world().page(who.into());
        self.is_of_an_open_party(who)
            || page.is_some_and(|page| page.reveals().any(|(_, since, _)| since <= self.at))
    }

    /// Whether it is in a party that is no secret.
    pub(super) fn is_of_an_open_party(&self, who: CreatureId) -> bool {
        let party = self.party_of(who, self.at).and_then(|party| self.campaign().parties().get(&party));
        party.is_some_and(|party| !party.secret)
    }

    pub(crate) fn knows_page(&self, id: PageId) -> bool {
        self.campaign().world().page(id.into()).is_some_and(|page| page.is_known(self.at))
    }

    pub(crate) fn has_begun(&self, encounter: EncounterId) -> bool {
        let first_round = self.campaign().all_about::<Round>(encounter).next();
        self.is_public(encounter) && first_round.is_some_and(|(_, at, _)| at <= self.at)
    }

    /// The fact without the creatures that they do not know and that it can do without, unless
    /// those are `needed`. The rest will be "someone".
    pub(crate) fn without_strangers(&self, fact: impl Into<Fact>, needed: &[CreatureId]) -> Fact {
        let mut fact = fact.into();
        for who in fact.links().into_iter().map(Id::new) {
            let is_a_stranger = self.campaign().get(who).is_ok() && !self.knows_creature(who);
            if is_a_stranger && !self.knows_name(who) && !needed.contains(&who) {
                fact.forget(who.entry());
            }
        }
        fact
    }

    /// Stands for every owner that they do not know. No entry of the game master's has its number.
    pub(crate) fn someone(&self) -> CreatureId {
        Id::new(self.campaign().header().next_entry)
    }
}

fn is_public(id: EntryId, campaign: &Campaign) -> bool {
    campaign.entry(id).is_ok_and(|entry| !entry.secret)
}

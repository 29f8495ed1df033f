//! Who is in which party, when several live in one world at dates of their own.

use super::{CreatureAt, History, Warning};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, PartyChange};
use crate::campaign::{Entry, EntryId, Id, PartyId};

impl CreatureAt<'_> {
    pub(crate) fn party(&self) -> Option<PartyId> {
        let changes = self.history.campaign.all_about::<PartyChange>(self.id);
        changes
            .take_while(|(_, at, _)| *at <= self.at)
            .last()
            .map_or(self.fact.party, |(_, _, change)| change.party)
    }

    pub(crate) fn is_in_the_party(&self) -> bool {
        self.party() == Some(self.history.campaign.header().party)
    }
}

impl History {
    fn concerned(&self, id: EntryId, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> {
        let links = self.campaign.entry(id).map(|entry| entry.links()).unwrap_or_default();
        links.into_iter().chain([id]).filter_map(move |id| self.creature_at(Id::new(id), at))
    }

    /// Whether it is another party's affair, with none of the present party in it.
    pub(super) fn is_elsewhere(&self, entry: EntryId, at: Moment) -> bool {
        let parties = || self.parties_in(entry, at);
        self.campaign.parties().len() > 1
            && parties().next().is_some()
            && parties().all(|party| party != self.campaign.header().party)
    }

    /// Those whose members or purse an entry is about.
    fn parties_in(&self, entry: EntryId, at: Moment) -> impl Iterator<Item = PartyId> {
        let purses = match self.campaign.entries.get(entry).map(|entry| &entry.fact) {
            Some(Fact::Payment(payment)) => [payment.from_party, payment.to_party],
            Some(Fact::ShareOut(shared)) => [Some(shared.party), None],
            _ => [None, None],
        };
        self.concerned(entry, at).map(|each| each.party()).chain(purses).flatten()
    }

    /// Those that still matter at a moment, and are not another party's affair.
    pub(crate) fn warnings_for_the_party(&self, at: Moment) -> impl Iterator<Item = &Warning> {
        self.warnings(at).filter(move |warning| !self.is_elsewhere(warning.entry, at))
    }

    /// A warning for each other party that has already lived past an entry which could touch it:
    /// one about its own members, or about someone whom all share.
    pub(crate) fn in_the_past_of_others(&self, entry: &Entry) -> Vec<String> {
        let others = self
            .campaign
            .parties()
            .iter()
            .filter(|(id, party)| **id != self.campaign.header().party && party.now > entry.at);
        let touched = others.filter(|(id, _)| {
            entry.fact.is_dated()
                && self.concerned(entry.id, entry.at).any(|each| {
                    each.fact.party == Some(**id) || each.party().is_none_or(|party| party == **id)
                })
        });
        touched
            .map(|(_, party)| {
                format!(
                    "This is in the past of {}, who have reached {}",
                    party.name,
                    self.calendar().short_date(party.now.day(), entry.at)
                )
            })
            .collect()
    }
}

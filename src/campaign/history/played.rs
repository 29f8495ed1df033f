//! What a change does to the days that other parties have already played.

use std::sync::Arc;

use itertools::Itertools;

use super::{Event, History, Shift};
use crate::calendar::Moment;
use crate::campaign::facts::Holder;
use crate::campaign::{CreatureId, Entry, PartyId};
use crate::money::Money;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PastChange {
    /// The entry is dated before that party's now, and is about one of them or someone whom all share.
    Entry(PartyId),
    Event(PartyId, Shift),
    /// As of that party's now.
    Purse {
        party: PartyId,
        holder: Holder,
        was: Money,
        is: Money,
    },
}

impl PastChange {
    pub(crate) fn party(&self) -> PartyId {
        match *self {
            Self::Entry(party) | Self::Event(party, _) | Self::Purse { party, .. } => party,
        }
    }

    /// As opposed to one that only could.
    pub(crate) fn moves_something(&self) -> bool {
        !matches!(self, Self::Entry(_))
    }
}

impl History {
    /// For the parties other than the one that made the change, which recorded or amended `entry`.
    pub(crate) fn past_changes(&self, before: &Self, entry: Option<&Entry>) -> Vec<PastChange> {
        if self.campaign.parties().len() == 1 {
            return Vec::new();
        }
        let acting = [before, self].map(|history| history.campaign.header().party);
        let has_played = |party: &PartyId, at: Moment| {
            !acting.contains(party) && before.now_of(*party).is_some_and(|now| at <= now)
        };
        let mut changes = Vec::new();
        if let Some(entry) = entry.filter(|entry| entry.fact.is_dated()) {
            // One who changes party touches the one that it leaves, which only `before` knows.
            let touched =
                [before, self].into_iter().flat_map(|history| history.parties_touched_by(entry)).unique();
            let ahead = touched.filter(|party| has_played(party, Moment(entry.at.0 + 1)));
            changes.extend(ahead.map(PastChange::Entry));
        }
        for shift in self.shifts_since(before).into_iter().sorted_by_key(Shift::earliest) {
            let (at, history) = (shift.earliest(), if shift.dates.has_left() { before } else { self });
            for party in history.parties_in(Event { at, what: shift.what }.entry(), at) {
                if has_played(&party, at) {
                    changes.push(PastChange::Event(party, shift.clone()));
                }
            }
        }
        changes.extend(self.purses_changed_since(before).filter(|change| !acting.contains(&change.party())));
        changes
    }

    /// When a maker is done with the work that parties ahead of the present one have played through.
    pub(crate) fn end_of_played_work(&self, maker: CreatureId, at: Moment) -> Option<Moment> {
        let others = self.campaign.parties().iter().filter(|(id, _)| **id != self.campaign.header().party);
        let played_until = others.map(|(_, party)| party.now).max()?;
        let begun = self
            .creature_at(maker, at)?
            .jobs()
            .filter(|job| job.bench.is_some() && job.period().start <= played_until);
        begun.map(|job| job.period().end).max().filter(|&end| end > at)
    }

    /// Those that its creatures are in then or go over to later; for a creature in none, all that play on.
    fn parties_touched_by(&self, entry: &Entry) -> Vec<PartyId> {
        let mut parties = Vec::new();
        for creature in self.creatures_in(entry, entry.at) {
            let own = creature.parties_from_now_on().collect_vec();
            parties.extend(if own.is_empty() && !creature.is_an_extra() {
                self.parties_in_play()
            } else {
                own
            });
        }
        parties.into_iter().sorted().dedup().collect()
    }

    fn purses_changed_since<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = PastChange> {
        let of_parties = self.campaign.parties().keys().map(|&party| (party, Holder::Party(party)));
        let of_players = self
            .players(Moment::LAST)
            .filter_map(|player| Some((player.party()?, Holder::Creature(player.id))));
        of_parties.chain(of_players).filter_map(move |(party, holder)| {
            let [old, new] = [before, self].map(|history| history.purses.get(&holder));
            if old.map(Arc::as_ptr) == new.map(Arc::as_ptr) {
                return None;
            }
            let now = before.now_of(party)?;
            let [was, is] = [old, new].map(|purse| purse.map_or(Money::ZERO, |purse| purse.balance(now)));
            (was != is).then_some(PastChange::Purse { party, holder, was, is })
        })
    }

    /// For money that passes from one party to another: each side on the entry's date, and on its
    /// own party's if that is later.
    pub(crate) fn balances_between_parties(&self, entry: &Entry) -> Vec<(Holder, Moment)> {
        let purses = entry.fact.parties().into_iter().map(|party| (party, Holder::Party(party)));
        let members = self.creatures_in(entry, entry.at);
        let members = members.filter_map(|member| Some((member.party()?, Holder::Creature(member.id))));
        let sides = purses.chain(members).collect_vec();
        if sides.iter().map(|(party, _)| party).all_equal() {
            return Vec::new();
        }
        let dated = sides.into_iter().flat_map(|(party, holder)| {
            let later = self.now_of(party).filter(|now| now.day() > entry.at.day());
            [entry.at].into_iter().chain(later).map(move |at| (holder, at))
        });
        dated.collect()
    }
}

//! Who is in which party, when several live in one world at dates of their own.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{CreatureAt, History, Warning, up_to};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Creature, Fact, PartyChange};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id, PartyId};
use crate::rules::travel::Hex;

/// The party that a creature is in from each moment on. The first holds from the beginning.
pub(super) type Memberships = Arc<[(Moment, Option<PartyId>)]>;

pub(super) fn memberships(who: CreatureId, creature: &Creature, campaign: &Campaign) -> Memberships {
    let changes = campaign.all_about::<PartyChange>(who).map(|(_, at, change)| (at, change.party));
    [(Moment::FIRST, creature.party)].into_iter().chain(changes).collect()
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn party(&self) -> Option<PartyId> {
        up_to(&self.life.memberships, self.at, |(from, _)| *from).last()?.1
    }

    pub(crate) fn is_in_the_party(&self) -> bool {
        self.party() == Some(self.history.campaign.header().party)
    }

    /// Its present party, and each that it goes over to later.
    pub(super) fn parties_from_now_on(&self) -> impl Iterator<Item = PartyId> + use<'a> {
        let at = self.at;
        let later = self.life.memberships.iter().filter(move |(from, _)| *from > at);
        self.party().into_iter().chain(later.filter_map(|(_, party)| *party))
    }

    /// The party that it last went over to, whatever the date in view, and when it did.
    pub(crate) fn last_move(&self) -> (Moment, Option<PartyId>) {
        self.life.memberships.last().copied().unwrap_or((Moment::FIRST, None))
    }

    /// How far its own story has been played: to its party's now, or to the day that it left one.
    pub(crate) fn own_date(&self) -> Moment {
        match self.last_move() {
            (since, Some(party)) => self.history.now_of(party).map_or(since, |now| now.max(since)),
            (Moment::FIRST, None) => self.history.now(),
            (since, None) => since,
        }
    }
}

impl History {
    pub(crate) fn now_of(&self, party: PartyId) -> Option<Moment> {
        self.campaign.parties().get(&party).map(|party| party.now)
    }

    /// A party's player characters, by name.
    pub(crate) fn party_members(
        &self,
        party: PartyId,
        at: Moment,
    ) -> impl Iterator<Item = CreatureAt<'_>> + Clone {
        self.players(at).filter(move |player| player.party() == Some(party))
    }

    /// Those who have gone over to a party and not left it, whatever the dates.
    pub(crate) fn last_members(&self, party: PartyId) -> impl Iterator<Item = CreatureAt<'_>> {
        self.everyone(Moment::LAST).filter(move |creature| creature.party() == Some(party))
    }

    /// All but those that have had members and have lost them all.
    pub(crate) fn parties_in_play(&self) -> Vec<PartyId> {
        let manned: BTreeSet<_> = self.players(Moment::LAST).filter_map(|player| player.party()).collect();
        let is_a_joining =
            |entry: &Arc<Entry>| matches!(entry.fact, Fact::Creature(_) | Fact::PartyChange(_));
        let is_in_play =
            |party: &PartyId| manned.contains(party) || !self.campaign.of_party(*party).any(is_a_joining);
        self.campaign.parties().keys().copied().filter(is_in_play).collect()
    }

    /// Where a party is: where the first of its members is whose place is known.
    pub(crate) fn place_of(&self, party: PartyId, at: Moment) -> Option<Hex> {
        self.party_members(party, at).find_map(|member| member.whereabouts())
    }

    /// The first evening on which two parties come to the same hex, for each pair that does.
    /// Only the days that one of them has yet to play are looked at.
    pub(crate) fn meetings_of_parties(&self) -> Vec<(Day, Hex, [PartyId; 2])> {
        const MOST_DAYS: usize = 400;
        let (evening, parties) = (self.rules_at(self.now()).day.evening, self.parties_in_play());
        let last = self.trips().map(|trip| trip.away.end.day()).max().unwrap_or_default();
        let meeting = |(one, other): (PartyId, PartyId)| {
            let shared = |day: Day| {
                self.place_of(one, day.at(evening))
                    .filter(|&hex| self.place_of(other, day.at(evening)) == Some(hex))
            };
            let mut days =
                (self.now_of(one)?.min(self.now_of(other)?).day().0..=last.0).take(MOST_DAYS).map(Day);
            days.find_map(|day| Some((day, shared(day).filter(|_| shared(day - 1).is_none())?, [one, other])))
        };
        parties.into_iter().tuple_combinations().filter_map(meeting).collect()
    }

    /// Those that an entry is, or refers to.
    pub(super) fn creatures_in(&self, entry: &Entry, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> {
        let ids = entry.links().into_iter().chain([entry.id]);
        ids.filter_map(move |id| self.creature_at(Id::new(id), at))
    }

    /// The parties whose members or purse an entry is about. One that names none, as a halt or a
    /// round does, goes by what it refers to.
    pub(crate) fn parties_in(&self, entry: EntryId, at: Moment) -> BTreeSet<PartyId> {
        /// From a blow to its monster to the monster's encounter.
        const MOST_STEPS: usize = 2;
        let mut entries = Vec::from_iter(self.campaign.entries.get(entry));
        let mut parties = BTreeSet::new();
        for _ in 0..=MOST_STEPS {
            for entry in &entries {
                parties.extend(self.creatures_in(entry, at).filter_map(|creature| creature.party()));
                // A creature names only the party that it began in.
                if !matches!(entry.fact, Fact::Creature(_)) {
                    parties.extend(entry.fact.parties());
                }
            }
            if !parties.is_empty() {
                break;
            }
            let links = entries.iter().flat_map(|entry| entry.links());
            entries = links.filter_map(|id| self.campaign.entries.get(id)).collect();
        }
        parties
    }

    /// Whether an entry is about a party, or else about none and so about the world that all share.
    pub(crate) fn is_affair_of(&self, party: PartyId, entry: EntryId, at: Moment) -> bool {
        if self.campaign.parties().len() == 1 {
            return true;
        }
        let parties = self.parties_in(entry, at);
        parties.is_empty() || parties.contains(&party)
    }

    /// Every party's, allowed or not, that still matter on the date of a party that they are about.
    /// The present party's date is `at`.
    pub(crate) fn warnings_of_all_parties(&self, at: Moment) -> Vec<(&Warning, BTreeSet<PartyId>)> {
        let present = self.campaign.header().party;
        let date_of = |&party: &PartyId| if party == present { Some(at) } else { self.now_of(party) };
        let earliest = self.campaign.parties().keys().filter_map(date_of).min().unwrap_or(at);
        let of_parties = self.all_warnings(earliest).filter_map(|warning| {
            let parties = self.parties_in(warning.entry, self.campaign.entries.get(warning.entry)?.at);
            let date = parties.iter().filter_map(date_of).min().unwrap_or(at);
            (warning.until > date).then_some((warning, parties))
        });
        of_parties.collect()
    }
}

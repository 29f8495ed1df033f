//! A group's food and fodder: eaten, restocked, divided when the group splits, and left over.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

use super::{Group, Trip};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::Fact;
use crate::campaign::history::History;
use crate::campaign::{Campaign, CreatureId, Entry, Id, JourneyId};
use crate::rules::Rules;
use crate::rules::travel::{Stores, Supplies};

/// What became of a journey's stores.
#[derive(Debug, Default)]
pub(super) struct StoresAtTheEnd {
    /// To each journey that continues it.
    handed_over: Vec<(JourneyId, Stores)>,
    left: Option<Stores>,
    /// Those whom the rest belongs to.
    owners: Vec<CreatureId>,
    has_had_fodder: bool,
}

impl StoresAtTheEnd {
    pub(super) fn handed_to(&self, next: JourneyId) -> Option<Stores> {
        self.handed_over.iter().find(|(id, _)| *id == next).map(|(_, stores)| *stores)
    }
}

/// The stores of a journey that is being walked.
pub(super) struct Larder<'a> {
    /// All who set out.
    group: Arc<Group>,
    stores: StoresAtTheEnd,
    /// The restockings and partings still to come.
    entries: VecDeque<&'a Entry>,
}

impl<'a> Larder<'a> {
    pub(super) fn new(
        id: JourneyId,
        group: Arc<Group>,
        left: Option<Stores>,
        campaign: &'a Campaign,
    ) -> Self {
        let stores = StoresAtTheEnd { left, owners: group.who().collect(), ..StoresAtTheEnd::default() };
        let entries = campaign
            .about(id)
            .map(AsRef::as_ref)
            .filter(|entry| matches!(entry.fact, Fact::Provisioning(_) | Fact::Journey(_) | Fact::Halt(_)));
        Self { group, stores, entries: entries.collect() }
    }

    /// Gives what is left in the evening, if food is counted.
    pub(super) fn feed(&mut self, day: Day, group: &Group, rules: &Rules) -> Option<Supplies> {
        while let Some(&entry) = self.entries.front() {
            match &entry.fact {
                Fact::Provisioning(more) if entry.at < day.at(rules.day.evening) => {
                    let stores = self.stores.left.unwrap_or(Stores::packed(Supplies::default(), day));
                    self.stores.left = Some(stores.restocked(more.supplies(), day, rules));
                }
                _ if entry.at <= day.at(rules.day.noon) => self.part_with(entry),
                _ => break,
            }
            self.entries.pop_front();
        }
        self.stores.has_had_fodder |= self.stores.left.is_some_and(|stores| stores.left.fodder > 0);
        self.stores.left = self.stores.left.map(|stores| stores.after_day(day, group.mouths, rules));
        self.stores.left.map(|stores| stores.left)
    }

    fn part_with(&mut self, entry: &Entry) {
        let StoresAtTheEnd { handed_over, left: Some(stores), owners, .. } = &mut self.stores else { return };
        match &entry.fact {
            Fact::Journey(next) => {
                let leavers = owners.iter().copied().filter(|who| next.who.contains(who)).collect_vec();
                let taken = match next.supplies {
                    Some(packed) => packed,
                    None if !next.shares_stores => Supplies::default(),
                    None if leavers == *owners => stores.left.in_hand(),
                    None => stores.left.share(self.group.mouths_of(&leavers), self.group.mouths_of(owners)),
                };
                handed_over.push((Id::new(entry.id), stores.holding(taken)));
                stores.left = stores.left.less(taken);
                owners.retain(|who| !leavers.contains(who));
            }
            // Whoever is left behind takes nothing along.
            Fact::Halt(halt) => owners.retain(|who| !halt.who.contains(who)),
            // Bought after the last day's march.
            Fact::Provisioning(more) => stores.left = stores.left.in_hand() + more.supplies(),
            _ => {}
        }
    }

    pub(super) fn close(mut self) -> StoresAtTheEnd {
        while let Some(entry) = self.entries.pop_front() {
            self.part_with(entry);
        }
        self.stores
    }
}

impl Trip {
    /// What it takes in all: fresh food for as long as that keeps, and then dried.
    pub(crate) fn supplies_needed(&self, rules: &Rules) -> Supplies {
        let mut needed = Supplies::default();
        for (age, day) in (0..).zip(&self.days) {
            let keeps = Span::DAY * age < rules.span(rules.travel.fresh_keeps);
            *(if keeps { &mut needed.fresh } else { &mut needed.dried }) += day.group.mouths.people;
            needed.fodder += day.group.mouths.animals;
        }
        needed
    }

    /// Animals graze, unless fodder is ever carried for them.
    pub(crate) fn counts_fodder(&self) -> bool {
        self.stores.has_had_fodder
    }

    /// The share of some travellers in what was left of the last journeys on which they counted food.
    pub(crate) fn leftovers(who: &[CreatureId], at: Moment, history: &History) -> Supplies {
        let last_counted = |&who: &CreatureId| {
            let mut trips = history.creature_at(who, at)?.trips();
            let (trip, _) = trips.rfind(|(trip, away)| away.start < at && trip.stores.left.is_some())?;
            (trip.away.end <= at).then_some(trip)
        };
        let mut leftovers = Supplies::default();
        for trip in who.iter().filter_map(last_counted).unique_by(|trip| trip.id) {
            let (Some(stores), Some(first)) = (trip.stores.left, trip.days.first()) else { continue };
            let owners = &trip.stores.owners;
            let is_here = |owner: &CreatureId| {
                who.contains(owner) && last_counted(owner).is_some_and(|last| last.id == trip.id)
            };
            let here = owners.iter().copied().filter(is_here).collect_vec();
            let left = stores.unspoilt(at.day(), history.rules_at(at));
            leftovers = leftovers + left.share(first.group.mouths_of(&here), first.group.mouths_of(owners));
        }
        leftovers
    }
}

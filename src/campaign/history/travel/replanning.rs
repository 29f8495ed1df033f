//! The itineraries while journeys are planned again. A change is felt only until each traveller is
//! home and rested as it was before; from there its old journeys stand.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::Itinerary;
use crate::calendar::Moment;
use crate::campaign::facts::Journey;
use crate::campaign::history::{Lives, RulesOverTime};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, JourneyId, Order, THE_BEGINNING, THE_END};

pub(super) struct Replanning<'a> {
    lives: &'a Lives,
    rules: &'a RulesOverTime,
    /// Those whom the change has reached.
    drafts: BTreeMap<CreatureId, Draft>,
    /// The journeys that it may yet reach.
    in_doubt: BTreeSet<Order>,
}

#[derive(Default)]
struct Draft {
    itinerary: Itinerary,
    course: Course,
}

#[derive(Clone, Copy)]
enum Course {
    /// Its old journeys stand from this place among them, and are yet to be copied.
    AsBefore(usize),
    /// Its journeys are planned again, at least up to this one.
    Disturbed(Order),
}

impl Default for Course {
    fn default() -> Self {
        Self::AsBefore(0)
    }
}

impl<'a> Replanning<'a> {
    pub(super) fn new(lives: &'a Lives, rules: &'a RulesOverTime) -> Self {
        Self { lives, rules, drafts: BTreeMap::new(), in_doubt: BTreeSet::new() }
    }

    /// Has a creature's journeys planned again from `first` to `last`, and for as long as that is felt.
    pub(super) fn disturb(&mut self, who: CreatureId, first: Order, last: Order) {
        self.catch_up(who, first, last);
        self.doubt_those_of(who, first, last);
    }

    /// The journeys among some entries, from `first` on.
    pub(super) fn doubt<'e>(&mut self, entries: impl Iterator<Item = &'e Arc<Entry>>, first: Order) {
        let journeys = entries.filter(|entry| entry.as_kind::<Journey>().is_some());
        self.in_doubt.extend(journeys.map(|entry| entry.order()).filter(|&journey| journey >= first));
    }

    /// The earliest that has been neither removed nor moved to another date.
    pub(super) fn next_in_doubt<'c>(
        &mut self,
        campaign: &'c Campaign,
    ) -> Option<(JourneyId, Moment, &'c Journey)> {
        let mut in_doubt = std::iter::from_fn(|| self.in_doubt.pop_first());
        in_doubt.find_map(|(at, id)| campaign.entries.get(id).filter(|entry| entry.at == at)?.as_kind())
    }

    /// Its old journeys from `first` to `last`, and the one after.
    fn doubt_those_of(&mut self, who: CreatureId, first: Order, last: Order) {
        let Some(old) = self.lives.get(&who).map(|life| &life.itinerary) else { return };
        let later = old.journeys[old.place_of(first)..].iter().map(|outing| outing.order);
        self.in_doubt.extend(later.take_while_inclusive(|&journey| journey <= last));
    }

    /// Its itinerary up to a journey, from which it is disturbed at least until `last`.
    fn catch_up(&mut self, who: CreatureId, first: Order, last: Order) -> &mut Itinerary {
        let Draft { itinerary, course } = self.drafts.entry(who).or_default();
        if let Course::AsBefore(place) = *course {
            if let Some(old) = self.lives.get(&who).map(|life| &life.itinerary) {
                itinerary.copy(old, place..old.place_of(first), self.rules);
            }
            *course = Course::Disturbed(last);
        }
        itinerary
    }

    /// Whether the change is still felt by one who sets out on a journey.
    pub(super) fn is_disturbed(&mut self, who: CreatureId, journey: Order) -> bool {
        let Some(Draft { itinerary, course }) = self.drafts.get_mut(&who) else { return false };
        if let Course::Disturbed(last) = *course
            && last < journey
            && let Some(old) = self.lives.get(&who).map(|life| &life.itinerary)
            && itinerary.fresh_start(journey).is_some_and(|start| Some(start) == old.fresh_start(journey))
        {
            *course = Course::AsBefore(old.place_of(journey));
        }
        matches!(course, Course::Disturbed(_))
    }

    /// Lends out the itineraries of some travellers, as they are on the eve of a journey.
    pub(super) fn lend(
        &mut self,
        travellers: &[CreatureId],
        journey: Order,
    ) -> BTreeMap<CreatureId, Itinerary> {
        travellers
            .iter()
            .map(|&who| (who, std::mem::take(self.catch_up(who, journey, THE_BEGINNING))))
            .collect()
    }

    pub(super) fn take_back(&mut self, itineraries: BTreeMap<CreatureId, Itinerary>, journey: Order) {
        for (who, itinerary) in itineraries {
            self.doubt_those_of(who, next_after(journey), journey);
            self.drafts.entry(who).or_default().itinerary = itinerary;
        }
    }

    pub(super) fn finish(mut self) -> Vec<(CreatureId, Itinerary)> {
        let reached: Vec<_> = self.drafts.keys().copied().collect();
        reached.into_iter().map(|who| (who, std::mem::take(self.catch_up(who, THE_END, THE_END)))).collect()
    }
}

pub(super) fn next_after((at, id): Order) -> Order {
    (at, EntryId(id.0 + 1))
}

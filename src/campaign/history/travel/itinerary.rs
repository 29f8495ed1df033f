//! One creature's journeys, and how tired they leave it.

use std::ops::Range;

use super::{Toll, Trip};
use crate::calendar::{Day, Moment};
use crate::campaign::history::house_rules::RulesOverTime;
use crate::campaign::history::{CreatureAt, RoadDay};
use crate::campaign::{JourneyId, Order};
use crate::rules::travel::{Fatigue, Hex};
use crate::rules::{Explained, Source, Working};

#[derive(Debug, Clone, Default)]
pub(crate) struct Itinerary {
    /// In the order of their entries.
    pub(in crate::campaign::history) journeys: Vec<Outing>,
    marches: Vec<DayOnTheRoad>,
    /// The days that wear its vitals down, in a game that keeps any.
    pub(in crate::campaign::history) road: Vec<RoadDay>,
}

/// One creature's part in a journey.
#[derive(Debug, Clone)]
pub(in crate::campaign::history) struct Outing {
    pub(in crate::campaign::history) order: Order,
    pub(in crate::campaign::history) away: Range<Moment>,
    pub(super) is_carried: bool,
    /// Where it is left, if that is on the map.
    pub(super) ends_at: Option<Hex>,
    /// When this journey and all before it are over.
    home_by: Moment,
    /// How long the list of days that wear it down has become.
    road_days: usize,
}

impl Outing {
    pub(in crate::campaign::history) fn id(&self) -> JourneyId {
        JourneyId::new(self.order.1)
    }
}

#[derive(Debug, Clone, Copy)]
struct DayOnTheRoad {
    day: Day,
    /// Its place among the journeys.
    journey: usize,
    toll: Toll,
    evening: Fatigue,
    /// The points that each day of rest after it removes.
    rest_removes: i64,
}

impl Itinerary {
    fn marches_before(&self, day: Day) -> usize {
        // While a journey is being made, it is nearly always all of them.
        match self.marches.last() {
            Some(latest) if latest.day < day => self.marches.len(),
            _ => self.marches.partition_point(|march| march.day < day),
        }
    }

    fn last_before(&self, day: Day) -> Option<&DayOnTheRoad> {
        self.marches[..self.marches_before(day)].last()
    }

    /// On the morning of `day`.
    pub(crate) fn fatigue_before(&self, day: Day) -> Fatigue {
        self.last_before(day).map_or_else(Fatigue::default, |last| {
            last.evening.after_rest(day - last.day - 1, last.rest_removes)
        })
    }

    pub(super) fn march(&mut self, day: Day, toll: Toll, rules: &RulesOverTime) {
        let place = self.marches_before(day);
        if self.marches.get(place).is_some_and(|march| march.day == day) {
            return;
        }
        let rest_removes = rules.at(day.midnight()).travel.rest_removes;
        let journey = self.journeys.len();
        self.marches
            .insert(place, DayOnTheRoad { day, journey, toll, evening: Fatigue::default(), rest_removes });
        self.count_from(place, rules);
    }

    /// Ends a journey whose days have been marched.
    pub(super) fn arrive(
        &mut self,
        order: Order,
        away: Range<Moment>,
        is_carried: bool,
        ends_at: Option<Hex>,
    ) {
        let home_by = self.journeys.last().map_or(away.end, |last| last.home_by.max(away.end));
        self.journeys.push(Outing { order, away, is_carried, ends_at, home_by, road_days: self.road.len() });
    }

    pub(super) fn place_of(&self, journey: Order) -> usize {
        self.journeys.partition_point(|outing| outing.order < journey)
    }

    /// All that a journey takes over from those before it; `None` if the creature is still away or tired.
    pub(super) fn fresh_start(&self, journey: Order) -> Option<(Option<Hex>, &[RoadDay])> {
        let Some(last) = self.journeys[..self.place_of(journey)].last() else { return Some((None, &[])) };
        let day = journey.0.day();
        let is_fresh = last.home_by.day() < day && self.fatigue_before(day) == Fatigue::default();
        is_fresh.then(|| (last.ends_at, &self.road[..last.road_days]))
    }

    /// Goes on with some journeys of another itinerary. The first must have the same fresh start in both.
    pub(super) fn copy(&mut self, other: &Self, places: Range<usize>, rules: &RulesOverTime) {
        let copied = &other.journeys[places.clone()];
        let Some((first, last)) = copied.first().zip(copied.last()) else { return };
        let (first_day, end) = (first.order.0.day(), last.home_by.day() + 1);
        let days = other.marches[other.marches_before(first_day)..other.marches_before(end)].iter();
        // A later journey that overlaps these has marched on some of their days of rest.
        let is_copied = |march: &&DayOnTheRoad| march.journey < places.end;
        let unmixed = self.marches.len() + days.clone().take_while(is_copied).count();
        let first_place = self.journeys.len();
        // With room for a next journey, or adding its first day would move them all.
        self.marches.reserve(days.len() + 32);
        self.marches.extend(
            days.filter(is_copied).map(|&march| DayOnTheRoad {
                journey: first_place + (march.journey - places.start),
                ..march
            }),
        );
        self.count_from(unmixed, rules);
        self.road.extend(&other.road[self.road.len()..last.road_days]);
        self.journeys.extend_from_slice(copied);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.journeys.shrink_to_fit();
        self.marches.shrink_to_fit();
    }

    /// Only journeys that overlap leave more than the last day to count.
    fn count_from(&mut self, place: usize, rules: &RulesOverTime) {
        for index in place..self.marches.len() {
            let DayOnTheRoad { day, toll, .. } = self.marches[index];
            let morning = self.fatigue_before(day);
            let rules = rules.at(day.midnight());
            let tiring = rules.marching().tiring().filter(|_| toll.tires);
            self.marches[index].evening = tiring.map_or(morning, |tiring| tiring.after_march(morning, rules));
        }
    }

    /// All journeys that end at a moment or later, and perhaps some others between them.
    pub(in crate::campaign::history) fn not_over_by(&self, at: Moment) -> &[Outing] {
        &self.journeys[self.journeys.partition_point(|outing| outing.home_by < at)..]
    }

    pub(in crate::campaign::history) fn journey_at(&self, at: Moment) -> Option<JourneyId> {
        let begun = self.not_over_by(at).iter().take_while(|outing| outing.order.0 <= at);
        begun.filter(|outing| outing.away.contains(&at)).last().map(Outing::id)
    }
}

impl<'a> CreatureAt<'a> {
    fn first_uncounted_day(&self) -> Day {
        self.at.day() + i64::from(self.at.time_of_day() >= self.rules().day.evening)
    }

    /// [`Self::fatigue`] without its working, for a whole log's worth of travellers.
    pub(crate) fn fatigue_penalty(&self) -> i64 {
        -self.life.itinerary.fatigue_before(self.first_uncounted_day()).points
    }

    /// Zero or negative.
    pub(crate) fn fatigue(&self) -> Explained<i64> {
        match self.rules().marching().tiring() {
            Some(tiring) => tiring.penalty(self),
            None => Working::new(Source::Entries).gives(self.fatigue_penalty()),
        }
    }

    /// How its last day on the road left it, and the days of rest since.
    pub(crate) fn last_march(&self) -> Option<(Fatigue, i64)> {
        let today = self.first_uncounted_day();
        self.life.itinerary.last_before(today).map(|last| (last.evening, today - last.day - 1))
    }

    pub(crate) fn trip(&self) -> Option<&'a Trip> {
        self.history.trip(self.life.itinerary.journey_at(self.at)?)
    }

    /// All its journeys, past and planned, each with the time that it spends on it.
    pub(crate) fn trips(&self) -> impl DoubleEndedIterator<Item = (&'a Trip, Range<Moment>)> + use<'a> {
        let history = self.history;
        self.life
            .itinerary
            .journeys
            .iter()
            .filter_map(|outing| Some((history.trip(outing.id())?, outing.away.clone())))
    }

    /// Where on the map its travels have brought it.
    pub(crate) fn whereabouts(&self) -> Option<Hex> {
        let (trip, away) = self.trips().rfind(|(_, away)| away.start <= self.at)?;
        let has_left_it = self.at >= away.end && away.end < trip.away.end;
        if has_left_it {
            return trip.parting(away.end, self.history).hex;
        }
        trip.route(&self.history.campaign).hex_after(trip.position(self.at))
    }

    /// The journey that it is on or last made.
    pub(crate) fn last_trip(&self) -> Option<&'a Trip> {
        self.trips().rfind(|(_, away)| away.start <= self.at).map(|(trip, _)| trip)
    }
}

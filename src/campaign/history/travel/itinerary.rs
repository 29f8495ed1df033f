//! One creature's journeys, and how tired they leave it.

use std::ops::Range;

use super::{Toll, Trip};
use crate::calendar::{Day, Moment};
use crate::campaign::JourneyId;
use crate::campaign::history::house_rules::RulesOverTime;
use crate::campaign::history::{CreatureAt, RoadDay};
use crate::rules::travel::{Fatigue, Hex};
use crate::rules::{Explained, Source, Working};

#[derive(Debug, Clone, Default)]
pub(crate) struct Itinerary {
    /// In order of setting out.
    pub(in crate::campaign::history) journeys: Vec<(JourneyId, Range<Moment>)>,
    marches: Vec<DayOnTheRoad>,
    /// The days that wear its vitals down, in a game that keeps any.
    pub(in crate::campaign::history) road: Vec<RoadDay>,
    /// Where each of the journeys left it, if that is on the map.
    pub(super) ends: Vec<Option<Hex>>,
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
    fn last_before(&self, day: Day) -> Option<&DayOnTheRoad> {
        // While a journey is being made, the latest is nearly always the one.
        let latest = self.marches.last().filter(|march| march.day < day);
        latest.or_else(|| self.marches[..self.marches.partition_point(|march| march.day < day)].last())
    }

    /// On the morning of `day`.
    pub(crate) fn fatigue_before(&self, day: Day) -> Fatigue {
        self.last_before(day).map_or_else(Fatigue::default, |last| {
            last.evening.after_rest(day - last.day - 1, last.rest_removes)
        })
    }

    pub(super) fn march(&mut self, day: Day, toll: Toll, rules: &RulesOverTime) {
        let Err(place) = self.marches.binary_search_by_key(&day, |march| march.day) else { return };
        let rest_removes = rules.at(day.midnight()).travel.rest_removes;
        let journey = self.journeys.len();
        self.marches
            .insert(place, DayOnTheRoad { day, journey, toll, evening: Fatigue::default(), rest_removes });
        self.count_from(place, rules);
    }

    /// As it was before the journeys that are to be made again, which are its last.
    pub(super) fn before(&self, is_made_again: impl Fn(JourneyId) -> bool, rules: &RulesOverTime) -> Self {
        let kept = self.journeys.iter().rposition(|(id, _)| !is_made_again(*id)).map_or(0, |last| last + 1);
        let marches = self.marches.iter().filter(|march| march.journey < kept).copied().collect();
        let journeys = self.journeys[..kept].to_vec();
        let road = self
            .road
            .iter()
            .filter(|day| journeys.iter().any(|(id, _)| *id == day.journey))
            .copied()
            .collect();

        let mut earlier = Self { journeys, marches, road, ends: self.ends[..kept].to_vec() };
        earlier.count_from(self.marches.iter().take_while(|march| march.journey < kept).count(), rules);
        earlier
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

    pub(in crate::campaign::history) fn journey_at(&self, at: Moment) -> Option<JourneyId> {
        self.journeys.iter().rev().find(|(_, away)| away.contains(&at)).map(|(id, _)| *id)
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
        self.life.itinerary.journeys.iter().filter_map(|(id, away)| Some((history.trip(*id)?, away.clone())))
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

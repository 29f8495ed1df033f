//! One creature's journeys, and how tired they leave it.

use std::ops::Range;

use super::Trip;
use crate::calendar::{Day, Moment};
use crate::campaign::JourneyId;
use crate::campaign::history::CreatureAt;
use crate::campaign::history::house_rules::RulesOverTime;
use crate::rules::travel::{Fatigue, Hex};
use crate::rules::{Explained, Figure, Source};
use crate::words::count;

#[derive(Debug, Clone, Default)]
pub(in crate::campaign::history) struct Itinerary {
    /// In order of setting out.
    pub(in crate::campaign::history) journeys: Vec<(JourneyId, Range<Moment>)>,
    marches: Vec<DayOnTheRoad>,
}

#[derive(Debug, Clone, Copy)]
struct DayOnTheRoad {
    day: Day,
    /// Its place among the journeys.
    journey: usize,
    /// A ridden day is neither a march nor a rest.
    tires: bool,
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
    pub(super) fn fatigue_before(&self, day: Day) -> Fatigue {
        self.last_before(day).map_or_else(Fatigue::default, |last| {
            last.evening.after_rest(day - last.day - 1, last.rest_removes)
        })
    }

    pub(super) fn march(&mut self, day: Day, tires: bool, rules: &RulesOverTime) {
        let Err(place) = self.marches.binary_search_by_key(&day, |march| march.day) else { return };
        let rest_removes = rules.at(day.midnight()).travel.rest_removes;
        let journey = self.journeys.len();
        self.marches
            .insert(place, DayOnTheRoad { day, journey, tires, evening: Fatigue::default(), rest_removes });
        self.count_from(place, rules);
    }

    /// As it was before the journeys that are to be made again, which are its last.
    pub(super) fn before(&self, is_made_again: impl Fn(JourneyId) -> bool, rules: &RulesOverTime) -> Self {
        let kept = self.journeys.iter().rposition(|(id, _)| !is_made_again(*id)).map_or(0, |last| last + 1);
        let marches = self.marches.iter().filter(|march| march.journey < kept).copied().collect();
        let mut earlier = Self { journeys: self.journeys[..kept].to_vec(), marches };
        earlier.count_from(self.marches.iter().take_while(|march| march.journey < kept).count(), rules);
        earlier
    }

    /// Only journeys that overlap leave more than the last day to count.
    fn count_from(&mut self, place: usize, rules: &RulesOverTime) {
        for index in place..self.marches.len() {
            let DayOnTheRoad { day, tires, .. } = self.marches[index];
            let morning = self.fatigue_before(day);
            self.marches[index].evening =
                if tires { morning.after_travel_day(&rules.at(day.midnight()).travel) } else { morning };
        }
    }

    pub(in crate::campaign::history) fn journey_at(&self, at: Moment) -> Option<JourneyId> {
        self.journeys.iter().rev().find(|(_, away)| away.contains(&at)).map(|(id, _)| *id)
    }
}

impl<'a> CreatureAt<'a> {
    /// Zero or negative; it counts against attacks and damage.
    pub(crate) fn fatigue(&self) -> Explained<i64> {
        let (rules, itinerary) = (self.rules(), &self.life.itinerary);
        let first_uncounted = self.at.day() + i64::from(self.at.time_of_day() >= rules.day.evening);
        let points = itinerary.fatigue_before(first_uncounted).points;
        let mut working = rules.working(
            Source::Ruling(9),
            &["travel.days-before-rest", "travel.rest-removes", "travel.riders-tire"],
        );
        if let Some(&DayOnTheRoad { day, evening, .. }) = itinerary.last_before(first_uncounted) {
            working.push("Marched in a row", Figure::Days(evening.days_in_a_row));
            working.push(
                format!(
                    "−1 for each {} or part, after the first",
                    count(rules.travel.days_before_rest, "day")
                ),
                Figure::Signed(-evening.points),
            );
            if first_uncounted - day > 1 {
                working.push(
                    format!("{} of rest since", count(first_uncounted - day - 1, "day")),
                    Figure::Signed(evening.points - points),
                );
            }
        }
        working.total("To attacks and damage", Figure::Signed(-points)).gives(-points)
    }

    pub(crate) fn trip(&self) -> Option<&'a Trip> {
        self.history.trip(self.life.itinerary.journey_at(self.at)?)
    }

    /// All its journeys, past and planned, each with the time that it spends on it.
    pub(crate) fn trips(&self) -> impl DoubleEndedIterator<Item = (&'a Trip, Range<Moment>)> + use<'a> {
        let history = self.history;
        self.life.itinerary.journeys.iter().filter_map(|(id, away)| Some((history.trip(*id)?, away.clone())))
    }

    /// The journey that it is on or last made.
    /// Where on the map its travels have brought it.
    pub(crate) fn whereabouts(&self) -> Option<Hex> {
        self.last_trip()?.parting(self.at, self.history).hex
    }

    pub(crate) fn last_trip(&self) -> Option<&'a Trip> {
        self.trips().rfind(|(_, away)| away.start <= self.at).map(|(trip, _)| trip)
    }
}

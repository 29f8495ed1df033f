//! Changes of course: where each begins, and the whole journey that they add up to.

use std::collections::HashSet;
use std::ops::Range;

use super::{TravelDay, Trip};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::Journey;
use crate::campaign::history::History;
use crate::campaign::{Campaign, JourneyId};
use crate::rules::travel::{Hex, Leg, Miles, Route, Stores};
use crate::rules::{Explained, Figure, Rules};

/// The way that a change of course really takes, once the journey before it is worked out.
#[derive(Debug)]
pub(super) struct Detour {
    from: Option<Hex>,
    legs: Vec<Leg>,
}

impl Detour {
    pub(super) fn route(&self) -> Route<'_> {
        Route { from: self.from, legs: &self.legs }
    }
}

/// How a journey begins.
pub(super) struct Outset {
    pub(super) day: Day,
    pub(super) detour: Option<Detour>,
    pub(super) stores: Option<Stores>,
}

impl Outset {
    /// `earlier` is the one that it continues, if that has set out by then.
    pub(super) fn of(
        (id, at, journey): (JourneyId, Moment, &Journey),
        earlier: Option<&Trip>,
        campaign: &Campaign,
        rules: &Rules,
    ) -> Self {
        let mut day = at.first_day_reaching(rules.day.noon);
        let behind = earlier.map_or(&[][..], |earlier| earlier.days_before(at));
        if let Some(last) = behind.last() {
            day = day.max(last.day + 1);
        }
        let walked = behind.last().map_or(Miles::ZERO, TravelDay::walked);
        let planned = journey.continues.and_then(|earlier| campaign.get(earlier).ok()).map(Journey::route);
        let detour = earlier.map(|earlier| earlier.route(campaign)).or(planned).and_then(|route| {
            let legs = match journey.fork {
                _ if journey.same_way && journey.turn_back => route.between(walked, Miles::ZERO),
                _ if journey.same_way => route.onward(walked),
                Some(fork) if !fork.is_near(walked) => {
                    route.joining(journey.route(), fork, walked, journey.turn_back)
                }
                _ => return None,
            };
            Some(Detour { from: route.hex_after(walked).filter(|_| journey.from.is_some()), legs })
        });
        let share =
            earlier.filter(|_| journey.shares_stores).and_then(|earlier| earlier.stores.handed_to(id));
        Self { day, detour, stores: journey.supplies.map(|packed| Stores::packed(packed, day)).or(share) }
    }
}

/// The choices of those who leave a journey part of the way along.
pub(crate) struct Parting {
    pub(crate) walked: Miles,
    pub(crate) hex: Option<Hex>,
    pub(crate) onward: Vec<Leg>,
    pub(crate) back: Vec<Leg>,
}

/// One journey through all its changes of course. A group that splits off has its own, which
/// shares the days before they parted.
pub(crate) struct WholeJourney<'a> {
    /// Never empty. Each with those of its days that belong to this journey.
    parts: Vec<(&'a Trip, &'a [TravelDay])>,
    history: &'a History,
}

impl Trip {
    /// The days that are behind those who leave it at a moment.
    fn days_before(&self, at: Moment) -> &[TravelDay] {
        if self.stops_at_a_place && at >= self.away.end {
            return &self.days;
        }
        let leaves = at.first_day_reaching(self.hours.noon);
        &self.days[..self.days.partition_point(|day| day.day < leaves)]
    }

    pub(crate) fn parting(&self, at: Moment, history: &History) -> Parting {
        let route = self.route(&history.campaign);
        let walked = self.days_before(at).last().map_or(Miles::ZERO, TravelDay::walked);
        Parting {
            walked,
            hex: route.hex_after(walked),
            onward: route.onward(walked),
            back: route.between(walked, Miles::ZERO),
        }
    }

    fn earlier<'a>(&self, history: &'a History) -> Option<&'a Self> {
        history.trip(history.campaign.get(self.id).ok()?.continues?)
    }

    /// The change of course that takes most of those who were on it to the last.
    pub(crate) fn goes_on_as<'a>(&self, history: &'a History) -> Option<&'a Self> {
        let takes = |next: &Journey| match self.days.last() {
            Some(last) => last.group.who().filter(|who| next.who.contains(who)).count(),
            None => next.who.len(),
        };
        let later = history.campaign.all_about::<Journey>(self.id).rev();
        let (next, _) =
            later.map(|(id, _, next)| (id, takes(next))).filter(|&(_, n)| n > 0).max_by_key(|&(_, n)| n)?;
        history.trip(next)
    }

    pub(crate) fn whole<'a>(&'a self, history: &'a History) -> WholeJourney<'a> {
        // Amendments can make two journeys continue each other.
        let mut seen = HashSet::from([self.id]);
        let mut trips = vec![self];
        while let Some(earlier) =
            trips[trips.len() - 1].earlier(history).filter(|other| seen.insert(other.id))
        {
            trips.push(earlier);
        }
        trips.reverse();
        while let Some(next) =
            trips[trips.len() - 1].goes_on_as(history).filter(|other| seen.insert(other.id))
        {
            trips.push(next);
        }
        let part = |(index, &trip): (usize, &&'a Self)| {
            let left = trips.get(index + 1).and_then(|next| history.campaign.entry(next.id).ok());
            (trip, left.map_or(&trip.days[..], |next| trip.days_before(next.at)))
        };
        WholeJourney { parts: trips.iter().enumerate().map(part).collect(), history }
    }
}

impl<'a> WholeJourney<'a> {
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = &'a Trip> {
        self.parts.iter().map(|&(trip, _)| trip)
    }

    pub(crate) fn days(&self) -> impl DoubleEndedIterator<Item = (&'a Trip, &'a TravelDay)> {
        self.parts.iter().flat_map(|&(trip, days)| days.iter().map(move |day| (trip, day)))
    }

    /// The part that ends it. A change of course after the goal is reached has no days, and is none.
    pub(crate) fn last(&self) -> &'a Trip {
        let walked = self.parts.iter().rfind(|(_, days)| !days.is_empty());
        let (last, _) = self.parts[self.parts.len() - 1];
        walked.filter(|_| last.arrives).map_or(last, |&(trip, _)| trip)
    }

    /// The part that is under way at a moment, or else the nearest.
    pub(crate) fn part_at(&self, at: Moment) -> &'a Trip {
        let has_begun = |trip: &&Trip| self.history.campaign.entry(trip.id).is_ok_and(|entry| entry.at <= at);
        self.parts().rfind(has_begun).unwrap_or(self.parts[0].0)
    }

    /// That of its latest goal or its own group, rather than of a mere change of pace.
    pub(crate) fn name(&self) -> &'a str {
        let campaign = &self.history.campaign;
        let keeps_the_name = |trip: &Trip| {
            let goes_on = trip.earlier(self.history).and_then(|earlier| earlier.goes_on_as(self.history));
            goes_on.is_some_and(|next| next.id == trip.id)
                && campaign.get(trip.id).is_ok_and(|journey| journey.same_way && !journey.turn_back)
        };
        campaign.name(self.parts().rfind(|trip| !keeps_the_name(trip)).unwrap_or(self.parts[0].0).id)
    }

    pub(crate) fn away(&self) -> Range<Moment> {
        self.parts[0].0.away.start.min(self.last().away.start)..self.last().away.end
    }

    pub(crate) fn arrives_on(&self) -> Option<Day> {
        self.last().arrives.then(|| self.last().arrives_on())
    }

    pub(crate) fn miles(&self) -> Miles {
        self.miles_by(Moment::LAST)
    }

    pub(crate) fn miles_by(&self, at: Moment) -> Miles {
        let of_part = |&(trip, days): &(&Trip, &[TravelDay])| {
            trip.position(at).min(days.last().map_or(Miles::ZERO, TravelDay::walked))
        };
        self.parts.iter().map(of_part).sum()
    }

    /// All the way to where it began, for those who turn back.
    pub(crate) fn way_home(&self, at: Moment) -> Vec<Leg> {
        let (campaign, mut legs) = (&self.history.campaign, Vec::new());
        let current = self.part_at(at).id;
        for &(trip, days) in self.parts.iter().rev().skip_while(|(trip, _)| trip.id != current) {
            let behind = if trip.id == current { trip.days_before(at) } else { days };
            let walked = behind.last().map_or(Miles::ZERO, TravelDay::walked);
            legs.extend(trip.route(campaign).between(walked, Miles::ZERO));
            if campaign.get(trip.id).is_ok_and(|journey| journey.turn_back) {
                break;
            }
        }
        legs
    }

    /// The working of its last part, after the miles of those before.
    pub(crate) fn arrival(&self) -> Explained<Day> {
        let mut arrival = self.last().arrival(self.history);
        let before = self.miles() - self.last().miles();
        if before > Miles::ZERO {
            arrival.working.push("Before the last change of course", Figure::Miles(before));
            arrival.working.steps.rotate_right(1);
        }
        arrival
    }
}

//! How a journey turns out, and where it stands at any moment.

use std::ops::Range;

use itertools::Itertools;

use super::pace::Pace;
use crate::calendar::{Day, Moment, Span};
use crate::campaign::JourneyId;
use crate::campaign::history::{CreatureAt, History};
use crate::rules::travel::{Ahead, Hex, Leg, March, Miles, Supplies, Weather};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::capitalised;

#[derive(Debug)]
pub(crate) struct Trip {
    pub(crate) id: JourneyId,
    /// From setting out to the evening of its last day.
    pub(crate) away: Range<Moment>,
    pub(super) evening: Span,
    /// On setting out.
    pub(crate) pace: Pace,
    pub(crate) days: Vec<TravelDay>,
    /// False if it is halted, or everyone leaves it, short of its goal.
    pub(crate) arrives: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct TravelDay {
    pub(crate) day: Day,
    pub(crate) weather: Weather,
    pub(super) speed: i64,
    pub(super) walked_before: Miles,
    /// Zero on a rest day.
    pub(crate) miles: Miles,
    /// People, as opposed to animals.
    pub(super) mouths: i64,
    /// What is left in the evening.
    pub(crate) supplies: Option<Supplies>,
    pub(crate) encounter: Option<String>,
}

impl TravelDay {
    pub(crate) fn is_rest(&self) -> bool {
        self.miles == Miles::ZERO
    }

    pub(crate) fn walked(&self) -> Miles {
        self.walked_before + self.miles
    }
}

/// The choices of those who leave a journey part of the way along.
pub(crate) struct Parting {
    pub(crate) hex: Option<Hex>,
    pub(crate) onward: Vec<Leg>,
    pub(crate) back: Vec<Leg>,
    pub(crate) supplies: Option<Supplies>,
}

impl Trip {
    pub(crate) fn arrives_on(&self) -> Day {
        self.away.end.day()
    }

    pub(crate) fn miles(&self) -> Miles {
        self.days.last().map_or(Miles::ZERO, TravelDay::walked)
    }

    /// A day's miles count from its evening.
    pub(crate) fn miles_by(&self, at: Moment) -> Miles {
        self.days.iter().rfind(|day| day.day.at(self.evening) <= at).map_or(Miles::ZERO, TravelDay::walked)
    }

    /// Days of food for one person that it takes in all.
    pub(crate) fn food_needed(&self) -> i64 {
        self.days.iter().map(|day| day.mouths).sum()
    }

    /// The first day on the move that is not yet decided at `at`.
    pub(crate) fn next_march(&self, at: Moment, history: &History) -> Option<Day> {
        let first = at.first_day_reaching(history.rules_at(at).day.noon);
        self.days.iter().find(|day| day.day >= first && !day.is_rest()).map(|day| day.day)
    }

    pub(crate) fn parting(&self, at: Moment, history: &History) -> Parting {
        let leaves = at.first_day_reaching(history.rules_at(at).day.noon);
        let last_day = self.days.iter().rfind(|day| day.day < leaves);
        let (journey, walked) =
            (history.campaign.get(self.id).ok(), last_day.map_or(Miles::ZERO, TravelDay::walked));
        let (legs, start) = journey.map_or((&[][..], None), |journey| (&journey.legs[..], journey.from));
        let onward: Vec<_> =
            Ahead::of(legs, walked).stretches().map(|(leg, miles)| Leg { miles, ..leg.clone() }).collect();
        // Going back, each leg ends where it began.
        let (mut left, starts) = (walked, [start].into_iter().chain(legs.iter().map(|leg| leg.hex)));
        let behind = legs.iter().zip(starts).map_while(|(leg, hex)| {
            let miles = Some(leg.miles.min(left)).filter(|&miles| miles > Miles::ZERO)?;
            left = left - miles;
            Some(Leg { miles, hex, ..leg.clone() })
        });
        let back = behind.collect_vec().into_iter().rev().collect();
        let hex = legs[..legs.len() - onward.len()].last().map_or(start, |leg| leg.hex);
        let supplies = last_day.map_or(journey.and_then(|journey| journey.supplies), |day| day.supplies);
        Parting {
            hex,
            onward,
            back,
            supplies: supplies.map(|left| Supplies {
                dried: left.dried.max(0),
                fodder: left.fodder.max(0),
                ..left
            }),
        }
    }

    /// The two hexes that it is between after so many miles, and how far from the first, from 0 to 1.
    pub(crate) fn place_after(&self, walked: Miles, history: &History) -> Option<(Hex, Hex, f32)> {
        let journey = history.campaign.get(self.id).ok()?;
        let (mut from, mut left) = (journey.from?, walked);
        for leg in &journey.legs {
            if left < leg.miles {
                return Some((from, leg.hex?, (f64::from(left) / f64::from(leg.miles)) as f32));
            }
            (from, left) = (leg.hex?, left - leg.miles);
        }
        Some((from, from, 0.0))
    }

    pub(crate) fn arrival(&self, history: &History) -> Explained<Day> {
        let rest_days = self.days.iter().filter(|day| day.is_rest()).count() as i64;
        let typed = history.campaign.get(self.id).ok().and_then(|journey| journey.daily_miles);
        let typed = typed.map(|miles| ("Each day, as typed".to_owned(), Figure::Miles(miles)));
        let (who_sets_the_pace, speed) = typed.unwrap_or_else(|| self.pace.step(&history.campaign));
        let house_rules = self.pace.speed.working.house_rules.clone();
        let mut working = Working { house_rules, ..Working::new(Source::Ruling(9)) };
        let legs = history.campaign.get(self.id).map_or(&[][..], |journey| &journey.legs);
        for rules in [self.away.start, self.away.end].map(|at| history.rules_at(at)) {
            rules.mark(&mut working, &["mixed-terrain", "travel.days-before-rest", "travel.riders-tire"]);
            let weathers = self.days.iter().map(|day| day.weather).filter(|_| !rules.changes().is_empty());
            for weather in weathers.unique() {
                let grounds = legs.iter().unique_by(|leg| (&leg.terrain, leg.way));
                grounds.for_each(|leg| leg.mark(&mut working, weather, rules));
            }
        }
        working
            .step("Distance", Figure::Miles(self.miles()))
            .step(who_sets_the_pace, speed)
            .step("Sets out", Figure::Date(self.away.start.day()))
            .step("On the move", Figure::Days(self.days.len() as i64 - rest_days))
            .step("At rest", Figure::Days(rest_days))
            .total(if self.arrives { "Arrives" } else { "Breaks off" }, Figure::Moment(self.away.end))
            .gives(self.arrives_on())
    }

    /// The ground that a day crosses, and the working of its miles; `None` on a rest day.
    pub(crate) fn march(&self, day: &TravelDay, history: &History) -> Option<(String, Explained<Miles>)> {
        let journey = history.campaign.get(self.id).ok().filter(|_| !day.is_rest())?;
        let rules = history.rules_at(day.day.at(history.rules_at(self.away.start).day.noon));
        if journey.daily_miles.is_some() {
            let typed = Working::new(Source::Entries).total("Covered", Figure::Miles(day.miles));
            return Some(("On the way".to_owned(), typed.gives(day.miles)));
        }
        let march = March::plan(Ahead::of(&journey.legs, day.walked_before), day.speed, day.weather, rules);
        let ground = march.stretches.iter().map(|stretch| stretch.leg.ground()).unique().join(", ");
        Some((capitalised(&ground.to_lowercase()), march.explained(rules)))
    }

    /// Those who are still on it, as they stand on the evening of one of its days.
    pub(crate) fn evening_of<'a>(
        &self,
        day: Day,
        history: &'a History,
    ) -> impl Iterator<Item = CreatureAt<'a>> + use<'a> {
        let (id, evening, noon) =
            (self.id, day.at(self.evening), day.at(history.rules_at(self.away.start).day.noon));
        let travellers = history
            .campaign
            .get(id)
            .into_iter()
            .flat_map(|journey| &journey.who)
            .filter_map(move |&who| history.creature_at(who, evening));
        travellers.filter(move |each| {
            each.life.itinerary.journeys.iter().any(|(journey, away)| *journey == id && away.end > noon)
        })
    }

    /// That of the most tired.
    pub(crate) fn fatigue_on_arrival(&self, history: &History) -> i64 {
        self.evening_of(self.arrives_on(), history).map(|each| each.fatigue().value).min().unwrap_or(0)
    }
}

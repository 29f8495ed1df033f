//! Journeys day by day, and the fatigue that they leave.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Concern, Happening, History, Holdings, Life, Replay, Standing};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::Journey;
use crate::campaign::{CreatureId, JourneyId};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Ahead, Fatigue, March, Miles, Rest, Weather};
use crate::rules::{Explained, Figure, Source};
use crate::words::{count, listed};

/// How a journey turns out.
#[derive(Debug)]
pub(crate) struct Trip {
    pub(crate) id: JourneyId,
    /// From setting out to the evening of arrival.
    pub(crate) away: Range<Moment>,
    pub(crate) slowest: CreatureId,
    pub(crate) speed: i64,
    /// Never empty.
    pub(crate) days: Vec<TravelDay>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct TravelDay {
    pub(crate) day: Day,
    pub(crate) weather: Weather,
    walked_before: Miles,
    /// Zero on a rest day.
    pub(crate) miles: Miles,
}

/// One creature's journeys.
#[derive(Debug, Default)]
pub(super) struct Itinerary {
    /// In order of setting out.
    pub(super) journeys: Vec<(JourneyId, Range<Moment>)>,
    /// Each day that it travelled, with its fatigue that evening.
    marches: Vec<(Day, Fatigue)>,
}

impl Itinerary {
    /// On the morning of `day`.
    fn fatigue_before(&self, day: Day) -> Fatigue {
        let earlier = &self.marches[..self.marches.partition_point(|(marched, _)| *marched < day)];
        earlier.last().map_or_else(Fatigue::default, |&(last, fatigue)| fatigue.after_rest(day - last - 1))
    }

    fn march(&mut self, day: Day, replay: &Replay<'_>) {
        let Err(place) = self.marches.binary_search_by_key(&day, |(marched, _)| *marched) else { return };
        self.marches.insert(place, (day, Fatigue::default()));
        // Only journeys that overlap leave later days to count again.
        for index in place..self.marches.len() {
            let day = self.marches[index].0;
            self.marches[index].1 =
                self.fatigue_before(day).after_travel_day(&replay.rules.at(day.midnight()).travel);
        }
    }

    pub(super) fn journey_at(&self, at: Moment) -> Option<JourneyId> {
        self.journeys.iter().rev().find(|(_, away)| away.contains(&at)).map(|(id, _)| *id)
    }
}

pub(super) fn replay(
    lives: &mut BTreeMap<CreatureId, Life>,
    holdings: &Holdings,
    replay: &mut Replay<'_>,
) -> Result<BTreeMap<JourneyId, Trip>> {
    let mut trips = BTreeMap::new();
    for (id, at, journey) in replay.campaign.all::<Journey>() {
        let trip = Trip::plan(id, at, journey, lives, holdings, replay)?;
        for &who in &journey.who {
            let Some(Life { itinerary, .. }) = lives.get_mut(&who) else { continue };
            if let Some(&(other, _)) =
                itinerary.journeys.last().filter(|(_, away)| away.end > trip.away.start)
            {
                replay.warn(id, Concern::AlreadyTravelling(who, other), trip.away.end);
            }
            itinerary.journeys.push((id, trip.away.clone()));
            trip.days.iter().filter(|day| !day.is_rest()).for_each(|day| itinerary.march(day.day, replay));
        }
        replay.happens(trip.away.start, Happening::SetsOut(id));
        for rest in trip.days.iter().filter(|day| day.is_rest()) {
            replay.happens(
                rest.day.at(replay.rules.at(at).day.sunrise).max(trip.away.start),
                Happening::RestDay(id),
            );
        }
        replay.happens(trip.away.end, Happening::Arrives(id));
        trips.insert(id, trip);
    }
    Ok(trips)
}

impl Trip {
    fn plan(
        id: JourneyId,
        at: Moment,
        journey: &Journey,
        lives: &BTreeMap<CreatureId, Life>,
        holdings: &Holdings,
        replay: &Replay<'_>,
    ) -> Result<Self> {
        let speeds = journey.who.iter().filter_map(|&who| {
            Some((
                holdings.outfit(who, lives.get(&who)?, at).speed(replay.campaign.get(who).ok()?.speed).value,
                who,
            ))
        });
        let (speed, slowest) = speeds.min().unwrap_or_default();
        if speed == 0 {
            return Err(Refusal::of(
                "who",
                format!(
                    "{} has a speed of 0, so {} would never end",
                    replay.campaign.name(slowest),
                    journey.name
                ),
            ));
        }
        let hours = replay.rules.at(at).day;
        let first = at.first_day_reaching(hours.noon);
        let on_the_road = journey
            .who
            .iter()
            .filter_map(|who| lives.get(who))
            .map(|life| life.itinerary.fatigue_before(first));
        let mut wearied = on_the_road.max_by_key(|fatigue| fatigue.days_in_a_row).unwrap_or_default();
        let (mut ahead, mut walked_before) = (Ahead::of(&journey.legs, Miles::ZERO), Miles::ZERO);
        let mut days = Vec::new();
        while !ahead.is_empty() || days.is_empty() {
            if days.len() == Journey::MOST_DAYS {
                let limit = count(Journey::MOST_DAYS as i64, "day");
                return Err(Refusal::of(
                    "legs",
                    format!("{} has too many miles for its pace: the limit is {limit}", journey.name),
                ));
            }
            let day = first + days.len() as i64;
            let (rules, weather) =
                (replay.rules.at(day.at(hours.noon)), journey.weather.get(&day).copied().unwrap_or_default());
            let rests = journey.rest == Rest::EverySeventhDay && wearied.is_due_a_rest(&rules.travel);
            let miles = if rests { Miles::ZERO } else { March::plan(ahead, speed, weather, rules).miles() };
            wearied = if rests { wearied.after_rest(1) } else { wearied.after_travel_day(&rules.travel) };
            days.push(TravelDay { day, weather, walked_before, miles });
            (ahead, walked_before) = (ahead.after(miles), walked_before + miles);
        }
        let sets_out = if first == at.day() { at } else { first.at(hours.sunrise) };
        Ok(Self {
            id,
            away: sets_out..(first + (days.len() as i64 - 1)).at(hours.evening),
            slowest,
            speed,
            days,
        })
    }

    pub(crate) fn arrives_on(&self) -> Day {
        self.away.end.day()
    }

    pub(crate) fn miles(&self) -> Miles {
        self.days.iter().map(|day| day.miles).sum()
    }

    /// A day's miles count from its evening.
    pub(crate) fn miles_by(&self, at: Moment) -> Miles {
        self.days
            .iter()
            .filter(|day| day.day.at(self.away.end.time_of_day()) <= at)
            .map(|day| day.miles)
            .sum()
    }

    pub(crate) fn arrival(&self, history: &History) -> Explained<Day> {
        let rest_days = self.days.iter().filter(|day| day.is_rest()).count() as i64;
        history
            .rules_at(self.away.start)
            .working(Source::Ruling(9), &["travel", "mixed-terrain"])
            .step("Distance", Figure::Miles(self.miles()))
            .step(format!("{} sets the pace", history.campaign.name(self.slowest)), Figure::Feet(self.speed))
            .step("Sets out", Figure::Date(self.away.start.day()))
            .step("On the move", Figure::Days(self.days.len() as i64 - rest_days))
            .step("At rest", Figure::Days(rest_days))
            .total("Arrives", Figure::Moment(self.away.end))
            .gives(self.arrives_on())
    }

    /// The ground that a day crosses, and the working of its miles; `None` on a rest day.
    pub(crate) fn march(&self, day: &TravelDay, history: &History) -> Option<(String, Explained<Miles>)> {
        let journey = history.campaign.get(self.id).ok().filter(|_| !day.is_rest())?;
        let rules = history.rules_at(day.day.at(history.rules_at(self.away.start).day.noon));
        let march = March::plan(Ahead::of(&journey.legs, day.walked_before), self.speed, day.weather, rules);
        let mut grounds: Vec<_> = march.stretches.iter().map(|stretch| stretch.leg.ground()).collect();
        grounds.dedup();
        Some((listed(grounds), march.explained(rules)))
    }

    /// The travellers as they stand on the evening of one of the days.
    pub(crate) fn evening_of<'a>(
        &self,
        day: Day,
        history: &'a History,
    ) -> impl Iterator<Item = Standing<'a>> + use<'a> {
        let evening = day.at(self.away.end.time_of_day());
        history
            .campaign
            .get(self.id)
            .into_iter()
            .flat_map(|journey| &journey.who)
            .filter_map(move |&who| history.standing(who, evening))
    }

    /// That of the most tired.
    pub(crate) fn fatigue_on_arrival(&self, history: &History) -> i64 {
        self.evening_of(self.arrives_on(), history).map(|each| each.fatigue().value).min().unwrap_or(0)
    }
}

impl TravelDay {
    pub(crate) fn is_rest(&self) -> bool {
        self.miles == Miles::ZERO
    }
}

impl<'a> Standing<'a> {
    /// Zero or negative; it counts against attacks and damage.
    pub(crate) fn fatigue(&self) -> Explained<i64> {
        let (rules, itinerary) = (self.rules(), &self.life.itinerary);
        let first_uncounted = self.at.day() + i64::from(self.at.time_of_day() >= rules.day.evening);
        let points = itinerary.fatigue_before(first_uncounted).points;
        let mut working = rules.working(Source::Ruling(9), &["travel.days-before-rest"]);
        let marched =
            &itinerary.marches[..itinerary.marches.partition_point(|(day, _)| *day < first_uncounted)];
        if let Some(&(last, worn)) = marched.last() {
            working.push("Travelled in a row", Figure::Days(worn.days_in_a_row));
            working.push(
                format!(
                    "−1 for each {} or part, after the first",
                    count(rules.travel.days_before_rest, "day")
                ),
                Figure::Signed(-worn.points),
            );
            if first_uncounted - last > 1 {
                working.push(
                    format!("{} of rest since", count(first_uncounted - last - 1, "day")),
                    Figure::Signed(worn.points - points),
                );
            }
        }
        working.total("To attacks and damage", Figure::Signed(-points)).gives(-points)
    }

    pub(crate) fn trip(&self) -> Option<&'a Trip> {
        self.history.trip(self.life.itinerary.journey_at(self.at)?)
    }

    /// All its journeys, past and planned.
    pub(crate) fn trips(&self) -> impl Iterator<Item = &'a Trip> + use<'a> {
        let history = self.history;
        self.life.itinerary.journeys.iter().filter_map(|(id, _)| history.trip(*id))
    }
}

//! Journeys day by day, and the fatigue that they leave.

mod itinerary;
mod pace;
mod trip;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

pub(super) use self::itinerary::Itinerary;
use self::pace::PaceInputs;
pub(crate) use self::trip::{TravelDay, Trip};
use super::findings::Origin;
use super::stale::Stale;
use super::{Concern, Happening, History, Lives, Replay};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Fact, Journey, Role, RollTable, TableKind, table_for};
use crate::campaign::{CreatureId, Id, JourneyId, Order};
use crate::refusal::{Refusal, Result};
use crate::rules::Feature;
use crate::rules::travel::pace::carrier;
use crate::rules::travel::{Ahead, March, Miles, Rest, Supplies};
use crate::words::count;

impl History {
    pub(super) fn renew_trips(&mut self, stale: &mut Stale, replay: &mut Replay<'_>) -> Result<()> {
        let (Some(first), campaign) = (stale.first_journey, replay.campaign) else { return Ok(()) };
        for id in stale.entries.iter().copied().map(Id::new) {
            if self.trips.contains_key(&id) && campaign.get(id).is_err() {
                self.trips.remove(&id);
                replay.file(Origin::Trip(id));
            }
        }

        let (lives, rules) = (&self.lives, replay.rules);
        let rewound = |who: CreatureId, from: Order| {
            let is_made_again = |id: JourneyId| {
                stale.entries.contains(&id.entry())
                    || campaign.entry(id).is_ok_and(|entry| entry.order() >= from)
            };
            lives.get(&who).map(|life| life.itinerary.before(is_made_again, rules)).unwrap_or_default()
        };
        let itineraries: &mut BTreeMap<_, _> =
            &mut stale.travellers.iter().map(|&who| (who, rewound(who, first))).collect();
        let tables: Vec<_> = campaign.all::<RollTable>().map(|(_, _, table)| table).collect();
        for (id, at, journey) in campaign.all_from::<Journey>(first) {
            // One traveller's fatigue can make a whole group rest, and so passes to its companions.
            if !journey.who.iter().any(|who| itineraries.contains_key(who)) {
                continue;
            }
            for &who in &journey.who {
                itineraries.entry(who).or_insert_with(|| rewound(who, (at, id.entry())));
            }
            let leaves = partings(id, journey, replay);
            let mut planner =
                Planner { id, at, journey, tables: &tables, leaves, lives, itineraries, replay };
            let trip = planner.plan()?;
            planner.report(&trip);
            planner.review_supplies(&trip);
            planner.review_vehicles(trip.away.end);
            self.trips.insert(id, Arc::new(trip));
            replay.file(Origin::Trip(id));
        }

        for (who, itinerary) in std::mem::take(itineraries) {
            let Some(life) = self.lives.get_mut(&who) else { continue };
            let (old, new) = (&life.itinerary.journeys, &itinerary.journeys);
            let is_written = |(id, _): &(JourneyId, _)| stale.entries.contains(&id.entry());
            let alike = old.iter().zip(new).take_while(|(old, new)| old == new && !is_written(old)).count();
            let [old, new] = [old, new].map(|journeys| journeys[alike..].iter().collect::<HashSet<_>>());
            let mut changed =
                old.symmetric_difference(&new).chain(new.iter().filter(|each| is_written(each)));
            if changed.any(|(_, away)| life.body.minds_being_away(away)) {
                stale.bodies.insert(who);
            }
            stale.workers.extend((life.itinerary.journeys != itinerary.journeys).then_some(who));
            life.itinerary = Arc::new(itinerary);
        }
        Ok(())
    }
}

/// When each traveller leaves a journey early, by a halt or for a journey that continues it.
fn partings(id: JourneyId, journey: &Journey, replay: &Replay<'_>) -> BTreeMap<CreatureId, Moment> {
    let leavers = replay.campaign.about(id).iter().rev().flat_map(|entry| {
        let who = if let Fact::Journey(next) = &entry.fact { &next.who } else { &journey.who };
        who.iter().map(|&who| (who, entry.at))
    });
    leavers.collect()
}

struct Planner<'a, 'r> {
    id: JourneyId,
    at: Moment,
    journey: &'a Journey,
    tables: &'a [&'a RollTable],
    leaves: BTreeMap<CreatureId, Moment>,
    lives: &'a Lives,
    itineraries: &'a mut BTreeMap<CreatureId, Itinerary>,
    replay: &'a mut Replay<'r>,
}

impl Planner<'_, '_> {
    fn pace(&self, group: &[CreatureId], at: Moment) -> Result<pace::Pace> {
        let pace_inputs = PaceInputs {
            campaign: self.replay.campaign,
            lives: self.lives,
            rules: self.replay.rules.at(at),
            at,
        };
        let pace = pace_inputs.pace(self.journey, group);
        if pace.speed.value == 0 && self.journey.daily_miles.is_none() {
            let (slowest, help) = (self.replay.campaign.name(pace.slowest), pace.help.unwrap_or_default());
            return Err(Refusal::of(
                "who",
                format!("{slowest} has a speed of 0, so {} would never end. {help}", self.journey.name),
            ));
        }
        Ok(pace)
    }

    fn plan(&mut self) -> Result<Trip> {
        let (journey, hours) = (self.journey, self.replay.rules.at(self.at).day);
        let first = self.at.first_day_reaching(hours.noon);
        let sets_out = if first == self.at.day() { self.at } else { first.at(hours.sunrise) };
        let mut trip = Trip {
            id: self.id,
            away: sets_out..sets_out,
            evening: hours.evening,
            pace: self.pace(&journey.who, sets_out)?,
            days: Vec::new(),
            arrives: true,
        };
        let (mut group, mut speed) = (journey.who.clone(), trip.pace.speed.value);
        let is_an_animal =
            |who: &CreatureId| self.replay.campaign.get(*who).is_ok_and(|each| each.role == Role::Animal);
        let animals: Vec<_> = group.iter().copied().filter(is_an_animal).collect();
        let mut today = TravelDay { day: first, supplies: journey.supplies, ..TravelDay::default() };
        let mut ahead = Ahead::of(&journey.legs, Miles::ZERO);
        while !ahead.is_empty() {
            if trip.days.len() == Journey::MOST_DAYS {
                let limit = count(Journey::MOST_DAYS as i64, "day");
                return Err(Refusal::of(
                    "legs",
                    format!("{} has too many miles for its pace: the limit is {limit}", journey.name),
                ));
            }
            let (noon, size) = (today.day.at(hours.noon), group.len());
            group.retain(|who| self.leaves.get(who).is_none_or(|&leaves| leaves > noon));
            if group.is_empty() {
                trip.arrives = false;
                break;
            }
            if group.len() != size {
                speed = self.pace(&group, noon)?.speed.value;
            }
            today.mouths = group.iter().filter(|who| !animals.contains(who)).count() as i64;
            self.spend(&mut today, trip.days.len() as i64, ahead, &group, speed);
            trip.away.end = today.day.at(hours.evening);
            ahead = ahead.after(today.miles);
            let tomorrow = TravelDay {
                day: today.day + 1,
                walked_before: today.walked_before + today.miles,
                supplies: today.supplies,
                ..TravelDay::default()
            };
            trip.days.push(std::mem::replace(&mut today, tomorrow));
        }
        trip.days.shrink_to_fit();
        Ok(trip)
    }

    fn spend(
        &mut self,
        today: &mut TravelDay,
        number: i64,
        ahead: Ahead<'_>,
        group: &[CreatureId],
        speed: i64,
    ) {
        let (journey, day) = (self.journey, today.day);
        let rules = self.replay.rules.at(day.at(self.replay.rules.at(self.at).day.noon));
        let is_due = |who| {
            self.itineraries
                .get(who)
                .is_some_and(|itinerary| itinerary.fatigue_before(day).is_due_a_rest(&rules.travel))
        };
        let rests = journey.lost_days.contains(&day)
            || journey.rest == Rest::EverySeventhDay && group.iter().any(is_due);
        (today.speed, today.weather) = (speed, journey.weather.get(&day).copied().unwrap_or_default());
        if !rests {
            today.miles = match journey.daily_miles {
                Some(miles) => ahead.stretches().map(|(_, miles)| miles).sum::<Miles>().min(miles),
                None => March::plan(ahead, speed, today.weather, rules).miles(),
            };
            // Without rules for travel nobody tires, so no rest falls due either.
            for &who in group.iter().filter(|_| rules.uses(Feature::Travel)) {
                let tires = rules.travel.riders_tire || !pace::is_carried(who, journey, group);
                self.itineraries
                    .entry(who)
                    .and_modify(|itinerary| itinerary.march(day, tires, self.replay.rules));
            }
        }
        let animals = group.len() as i64 - today.mouths;
        today.supplies = today.supplies.map(|left| left.after_day(number, today.mouths, animals, rules));
        let table = ahead
            .stretches()
            .next()
            .and_then(|(leg, _)| table_for(self.tables.iter().copied(), TableKind::Encounters, &leg.terrain));
        let roll = journey.encounter_rolls.get(&day).filter(|_| journey.check_encounters);
        today.encounter = table.zip(roll).and_then(|(table, &roll)| table.result(roll)).map(str::to_owned);
    }

    fn report(&mut self, trip: &Trip) {
        let (id, rules, ends) = (self.id, self.replay.rules.at(self.at), trip.away.end);
        for &who in &self.journey.who {
            let Some(itinerary) = self.itineraries.get_mut(&who) else { continue };
            if let Some(&(other, _)) =
                itinerary.journeys.last().filter(|(_, away)| away.end > trip.away.start)
            {
                self.replay.warn(id, Concern::AlreadyTravelling(who, other), ends);
            }
            itinerary.journeys.push((
                id,
                trip.away.start
                    ..self.leaves.get(&who).map_or(ends, |&leaves| leaves.clamp(trip.away.start, ends)),
            ));
        }
        self.replay.happens(trip.away.start, Happening::SetsOut(id));
        for day in &trip.days {
            let at = |time| Day::at(day.day, time).max(trip.away.start);
            day.is_rest().then(|| self.replay.happens(at(rules.day.sunrise), Happening::RestDay(id)));
            day.encounter
                .is_some()
                .then(|| self.replay.happens(at(rules.day.noon), Happening::Encounter(id)));
        }
        trip.arrives.then(|| self.replay.happens(ends, Happening::Arrives(id)));
    }

    fn review_supplies(&mut self, trip: &Trip) {
        let (id, ends) = (self.id, trip.away.end);
        let first_short = |left: fn(Supplies) -> i64| {
            trip.days.iter().find(|day| day.supplies.is_some_and(|supplies| left(supplies) < 0))
        };
        let counts_fodder = self.journey.supplies.is_some_and(|supplies| supplies.fodder > 0);
        for (what, short) in [
            ("Food", first_short(|left| left.food())),
            ("Fodder", first_short(|left| left.fodder).filter(|_| counts_fodder)),
        ] {
            short.into_iter().for_each(|day| self.replay.warn(id, Concern::RunsOut(what, day.day), ends));
        }
    }

    fn review_vehicles(&mut self, ends: Moment) {
        let (id, rules, campaign) = (self.id, self.replay.rules.at(self.at), self.replay.campaign);
        for (number, vehicle) in (1..).zip(&self.journey.vehicles) {
            let team = self.journey.seats.iter().filter(|seat| seat.pulls == Some(number));
            let breeds =
                team.filter_map(|seat| campaign.get(seat.who).ok()).map(|each| each.breed.as_deref());
            if carrier(&vehicle.kind).is_some_and(|kind| !kind.is_drawn_by(breeds)) {
                let concern = format!("{} has too small a team for its {}", self.journey.name, vehicle.kind);
                self.replay.warn(id, Concern::Flagged(concern), ends);
            }
        }
        let too_rough = self
            .journey
            .legs
            .iter()
            .filter(|leg| !self.journey.vehicles.is_empty() && rules.travel.stops_wheels(leg));
        for terrain in too_rough.map(|leg| &leg.terrain).unique() {
            self.replay.warn(
                id,
                Concern::Flagged(format!("{} takes wheels over {terrain} without a road", self.journey.name)),
                ends,
            );
        }
    }
}

//! A journey as far as it has come.

use super::is_their_plan;
use crate::calendar::{Day, Moment};
use crate::campaign::facts::*;
use crate::campaign::history::Trip;
use crate::campaign::players::Knowledge;
use crate::campaign::{Entry, Id};
use crate::rules::travel::{Leg, Miles};

/// They know the road behind them and today's weather. Ahead they reckon with fair weather, and
/// with easy going wherever they have not seen the ground.
impl Sight for Journey {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let Some(trip) = knowledge.truth.trip(Id::new(entry.id)) else { return Known::Nothing };
        let (now, mut known) = (knowledge.dice_until, self.clone());
        let noon = knowledge.truth.rules_at(now).day.noon;
        let has_passed = |day: Day| day.at(noon) <= now && trip.away.start <= now;
        let last_day = now.day().min(trip.arrives_on());
        known.weather.retain(|&day, _| day <= last_day);
        known.lost_days.retain(|&day| day <= last_day);
        known.notes.retain(|&day, _| has_passed(day));
        known.astray_days.retain(|&day| day < now.day());
        (known.roll_weather, known.check_encounters, known.check_nights, known.game_tables) =
            Default::default();
        (known.encounter_rolls, known.night_rolls) = Default::default();
        // The saves that have not been made yet are still in the GM's hand.
        let saves_made = |who| trip.forced_hours_by(who, now, knowledge.truth);
        for (&who, dice) in &mut known.app_saves.0 {
            dice.truncate(saves_made(who));
        }
        known.app_saves.tidy();

        blank_unseen_ground(&mut known.legs, trip, knowledge);

        // A hidden companion is left out, unless the pace would be wrong without it.
        let carriers = self.seats.iter().filter_map(|seat| seat.rides.or(seat.pulls.map(|_| seat.who)));
        let mut needed: Vec<_> = carriers.collect();
        let speed = |who| knowledge.truth.creature_at(who, entry.at).map(|creature| creature.speed().value);
        let mut in_sight = self.who.iter().filter(|&&who| knowledge.knows_creature(who));
        let slowest = trip.pace(knowledge.truth).slowest;
        if in_sight.all(|&who| speed(who) > speed(slowest)) {
            needed.push(slowest);
        }
        Known::Part(knowledge.without_strangers(known, &needed))
    }

    fn is_common_knowledge(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> bool {
        is_their_plan(entry, knowledge)
    }

    /// An encounter that the game master has yet to answer may still be let pass.
    fn traces(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Vec<(Moment, Fact)> {
        let (truth, journey) = (knowledge.truth, Id::new(entry.id));
        let Some(trip) = truth.trip(journey) else { return Vec::new() };
        let found = trip.days.iter().flat_map(|day| trip.encounters_on(day.day, truth));
        let unanswered = found.filter(|found| found.outcome.is_none() && found.at < knowledge.dice_until);
        let met = unanswered.map(|found| {
            let (at, day, watch, what) = (found.at, found.day, found.watch, found.what);
            (at, Meeting { journey, day: Some(day), watch, what, ..Meeting::default() }.into())
        });
        met.collect()
    }
}

impl Sight for Meeting {
    fn known_to_players(&self, _: &Entry, _: &Knowledge<'_>) -> Known {
        if self.outcome == MeetingOutcome::Passed { Known::Nothing } else { Known::Whole }
    }
}

fn blank_unseen_ground(legs: &mut [Leg], trip: &Trip, knowledge: &Knowledge<'_>) {
    let today = trip.days.iter().rfind(|day| day.day <= knowledge.at.day());
    let (by_tonight, mut start) = (today.map_or(Miles::ZERO, |day| day.walked()), Miles::ZERO);
    let terrains = &knowledge.truth.rules_at(knowledge.at).travel.terrain;
    let Some((easy_going, _)) = terrains.iter().max_by_key(|(_, rate)| **rate) else { return };
    for leg in legs {
        if start >= by_tonight
            && leg.by.is_none()
            && leg.hex.is_some_and(|hex| !knowledge.explored.seen.contains(&hex))
        {
            (leg.terrain, leg.way) = (easy_going.clone(), None);
        }
        start = start + leg.miles;
    }
}

//! Journeys day by day, and the fatigue that they leave.

mod course;
mod encounters;
mod itinerary;
mod morning;
mod pace;
mod places;
mod planner;
mod report;
mod stores;
mod trip;
mod wear;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use self::course::Outset;
pub(crate) use self::course::WholeJourney;
pub(crate) use self::encounters::RoadEncounter;
pub(crate) use self::itinerary::Itinerary;
pub(crate) use self::morning::{Morning, Toll};
pub(crate) use self::pace::{Group, Pace, Traveller};
pub(crate) use self::places::PlaceNames;
use self::planner::{Planner, leavings};
pub(crate) use self::trip::{DaySpent, TravelDay, Trip};
use super::findings::Origin;
use super::stale::Stale;
use super::{History, Replay};
use crate::calendar::Moment;
use crate::campaign::facts::{Journey, RollTable};
use crate::campaign::{CreatureId, Id, JourneyId, Order};
use crate::refusal::Result;

impl History {
    pub(super) fn renew_trips(&mut self, stale: &mut Stale, replay: &mut Replay<'_>) -> Result<()> {
        if replay.rules.at(Moment::FIRST).recovery().keeps_vitals() {
            stale.journeys_of_the_worn(replay.campaign);
        }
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
        let mut made_again = HashSet::new();
        for (id, at, journey) in campaign.all_from::<Journey>(first) {
            // One traveller's fatigue can make a whole group rest, and so passes to its companions.
            let starts_elsewhere = |earlier: JourneyId| {
                made_again.contains(&earlier) || stale.entries.contains(&earlier.entry())
            };
            if !journey.who.iter().any(|who| itineraries.contains_key(who))
                && !journey.continues.is_some_and(starts_elsewhere)
            {
                continue;
            }
            for &who in &journey.who {
                itineraries.entry(who).or_insert_with(|| rewound(who, (at, id.entry())));
            }
            let earlier = journey.continues.filter(|&earlier| {
                campaign.entry(earlier).is_ok_and(|before| before.order() < (at, id.entry()))
            });
            let outset =
                Outset::of((id, at, journey), earlier.and_then(|id| self.trip(id)), campaign, rules.at(at));
            let leaves = leavings(id, journey, campaign);
            let mut planner =
                Planner { id, at, journey, tables: &tables, leaves, lives, itineraries, replay };
            let trip = planner.plan(outset)?;
            planner.report(&trip);
            self.trips.insert(id, Arc::new(trip));
            made_again.insert(id);
            replay.file(Origin::Trip(id));
        }

        for (who, itinerary) in std::mem::take(itineraries) {
            let Some(life) = self.lives.get_mut(&who) else { continue };
            let (old, new) = (&life.itinerary.journeys, &itinerary.journeys);
            let is_written = |(id, _): &(JourneyId, _)| stale.entries.contains(&id.entry());
            let alike = old.iter().zip(new).take_while(|(old, new)| old == new && !is_written(old)).count();
            let [old, new] = [old, new].map(|journeys| journeys[alike..].iter().collect::<HashSet<_>>());
            let mut changed =
                old.symmetric_difference(&new).chain(new.iter().filter(|journey| is_written(journey)));
            if life.itinerary.road != itinerary.road
                || changed.any(|(_, away)| life.body.minds_being_away(away))
            {
                stale.bodies.insert(who);
            }
            if life.itinerary.journeys != itinerary.journeys {
                stale.workers.insert(who);
            }
            life.itinerary = Arc::new(itinerary);
        }
        Ok(())
    }
}

impl History {
    /// The journeys that the present party's members, or those of no party, are on.
    pub(crate) fn on_the_road(&self, at: Moment) -> Vec<&Trip> {
        let is_current = |trip: &&Trip| at < trip.away.end && trip.travellers_at(at, self).next().is_some();
        self.trips()
            .filter(is_current)
            .filter(|trip| self.is_affair_of(self.campaign.header().party, trip.id.entry(), at))
            .collect()
    }
}

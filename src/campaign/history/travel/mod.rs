//! Journeys day by day, and the fatigue that they leave.

mod course;
mod encounters;
mod itinerary;
mod morning;
mod pace;
mod places;
mod planner;
mod replanning;
mod report;
mod stores;
mod trip;
mod wear;

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use self::course::Outset;
pub(crate) use self::course::WholeJourney;
pub(crate) use self::encounters::RoadEncounter;
pub(crate) use self::itinerary::Itinerary;
pub(crate) use self::morning::{Morning, Toll};
pub(crate) use self::pace::{Group, Pace, Traveller};
pub(crate) use self::places::PlaceNames;
use self::planner::{Planner, leavings};
use self::replanning::{Replanning, next_after};
pub(crate) use self::trip::{DaySpent, TravelDay, Trip};
use super::findings::Origin;
use super::stale::Stale;
use super::{History, Life, Replay};
use crate::calendar::Moment;
use crate::campaign::facts::RollTable;
use crate::campaign::{CreatureId, Id, JourneyId};
use crate::refusal::Result;

impl History {
    pub(super) fn renew_trips(&mut self, stale: &mut Stale, replay: &mut Replay<'_>) -> Result<()> {
        if replay.rules.at(Moment::FIRST).recovery().keeps_vitals() {
            stale.journeys_of_the_worn(replay.campaign);
        }
        self.mark_new_paces(stale);
        let (Some(first), campaign) = (stale.first_journey, replay.campaign) else { return Ok(()) };
        for id in stale.entries.iter().copied().map(Id::new) {
            if self.trips.contains_key(&id) && campaign.get(id).is_err() {
                self.trips.remove(&id);
                replay.file(Origin::Trip(id));
            }
        }

        let (lives, rules) = (&self.lives, replay.rules);
        let mut replanning = Replanning::new(lives, rules);
        for (&who, &last) in &stale.travellers {
            replanning.disturb(who, first, last);
        }
        let tables: Vec<_> = campaign.all::<RollTable>().map(|(_, _, table)| table).collect();
        let mut made_again = HashSet::new();
        replanning.doubt(stale.entries.iter().filter_map(|&id| campaign.entries.get(id)), first);
        while let Some((id, at, journey)) = replanning.next_in_doubt(campaign) {
            let order = (at, id.entry());
            let starts_elsewhere = |earlier: JourneyId| {
                made_again.contains(&earlier) || stale.entries.contains(&earlier.entry())
            };
            if !journey.who.iter().any(|&who| replanning.is_disturbed(who, order))
                && !journey.continues.is_some_and(starts_elsewhere)
            {
                continue;
            }
            // One traveller's fatigue can make a whole group rest, and so passes to its companions.
            let mut lent = replanning.lend(&journey.who, order);
            let earlier = journey
                .continues
                .filter(|&earlier| campaign.entry(earlier).is_ok_and(|before| before.order() < order));
            let outset =
                Outset::of((id, at, journey), earlier.and_then(|id| self.trip(id)), campaign, rules.at(at));
            let leaves = leavings(id, journey, campaign);
            let mut planner =
                Planner { id, at, journey, tables: &tables, leaves, lives, itineraries: &mut lent, replay };
            let trip = planner.plan(outset)?;
            planner.report(&trip);
            replanning.take_back(lent, order);
            replanning.doubt(campaign.about(id), next_after(order));
            self.trips.insert(id, Arc::new(trip));
            made_again.insert(id);
            replay.file(Origin::Trip(id));
        }

        for (who, mut itinerary) in replanning.finish() {
            let Some(life) = self.lives.get_mut(&who) else { continue };
            stale.travels_otherwise(who, life, &itinerary);
            itinerary.shrink_to_fit();
            life.itinerary = Arc::new(itinerary);
        }
        Ok(())
    }

    /// Marks the journeys on which another load makes a difference.
    fn mark_new_paces(&self, stale: &mut Stale) {
        for (who, changed) in std::mem::take(&mut stale.loads) {
            let Some(life) = self.lives.get(&who) else { continue };
            let outings = life.itinerary.not_over_by(changed.start).iter();
            let mut paced_otherwise =
                outings.filter(|outing| outing.order.0 <= changed.end && !self.keeps_its_pace(outing.id()));
            if let Some(first) = paced_otherwise.next() {
                stale.journeys_of(&[who], first.order..=paced_otherwise.next_back().unwrap_or(first).order);
            }
        }
    }

    fn keeps_its_pace(&self, id: JourneyId) -> bool {
        let Some((trip, journey)) = self.trip(id).zip(self.campaign.get(id).ok()) else { return false };
        // Those who are left after a parting are mustered again, at another time.
        let stays_whole = self.campaign.about(id).next().is_none();
        stays_whole && journey.muster(trip.away.start, self).1 == *trip.group
    }
}

impl Stale {
    /// Marks what follows from a creature's new itinerary.
    fn travels_otherwise(&mut self, who: CreatureId, life: &Life, new: &Itinerary) {
        let [old_journeys, new_journeys] = [&*life.itinerary, new].map(|itinerary| {
            &itinerary.journeys[self.first_journey.map_or(0, |first| itinerary.place_of(first))..]
        });
        for pair in old_journeys.iter().merge_join_by(new_journeys, |old, new| old.order.cmp(&new.order)) {
            let (old, new) = pair.left_and_right();
            let has_moved = old.map(|old| &old.away) != new.map(|new| &new.away);
            let is_alike = !has_moved && old.map(|old| old.is_carried) == new.map(|new| new.is_carried);
            for outing in old.into_iter().chain(new) {
                if has_moved {
                    self.from(outing.away.start);
                    self.workers.insert(who);
                }
                if !is_alike && life.body.minds_being_away(&outing.away) {
                    self.from(outing.away.start);
                    self.bodies.insert(who);
                }
            }
        }
        let alike = life.itinerary.road.iter().zip(&new.road).take_while(|(old, new)| old == new).count();
        for day in life.itinerary.road[alike..].iter().chain(&new.road[alike..]) {
            self.from(day.sets_out);
            self.bodies.insert(who);
        }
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

//! The road wears travellers down, and the worn hold up the road, in a game that keeps vitals.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::planner::Planner;
use super::{Group, Toll};
use crate::calendar::Moment;
use crate::campaign::facts::Journey;
use crate::campaign::history::RoadDay;
use crate::campaign::history::healing::vitals;
use crate::campaign::history::stale::Stale;
use crate::campaign::{Campaign, CreatureId, EntryId, THE_END};

/// When each traveller is slowed, going by the days planned so far.
#[derive(Default)]
pub(super) struct Wear(BTreeMap<CreatureId, Vec<Range<Moment>>>);

impl Planner<'_, '_> {
    fn keeps_vitals(&self) -> bool {
        self.replay.rules.at(self.at).recovery().keeps_vitals()
    }

    pub(super) fn mark_the_slowed(&self, group: &mut Arc<Group>, morning: Moment, wear: &mut Wear) {
        if !self.keeps_vitals() {
            return;
        }
        for place in 0..group.travellers.len() {
            let who = group.travellers[place].who;
            let slowed = wear.0.entry(who).or_insert_with(|| self.slowed_periods(who));
            let is_slowed = slowed.iter().any(|period| period.contains(&morning));
            if group.travellers[place].is_slowed != is_slowed {
                Arc::make_mut(group).travellers[place].is_slowed = is_slowed;
            }
        }
    }

    fn slowed_periods(&self, who: CreatureId) -> Vec<Range<Moment>> {
        let Some((life, itinerary)) = self.lives.get(&who).zip(self.itineraries.get(&who)) else {
            return Vec::new();
        };
        let (_, vitals) = vitals::of(who, &life.career, &itinerary.road, self.replay);
        vitals.map(|vitals| vitals.slowed().to_vec()).unwrap_or_default()
    }

    pub(super) fn wear_down(
        &mut self,
        group: &Group,
        tolls: &[(CreatureId, Toll)],
        sets_out: Moment,
        has_food: bool,
        wear: &mut Wear,
    ) {
        if !self.keeps_vitals() {
            return;
        }
        for traveller in group.travellers.iter().filter(|traveller| !traveller.is_a_construct) {
            let toll = tolls.iter().find(|(who, _)| *who == traveller.who);
            let (forced_hours, is_fed) =
                (toll.map_or(0, |(_, toll)| toll.forced_hours), has_food || traveller.is_an_animal);
            if let Some(itinerary) =
                self.itineraries.get_mut(&traveller.who).filter(|_| forced_hours > 0 || !is_fed)
            {
                itinerary.road.push(RoadDay { journey: self.id, sets_out, forced_hours, is_fed });
                wear.0.remove(&traveller.who);
            }
        }
    }
}

impl Stale {
    /// Whatever befalls a body can change the pace of the journey that it is on, and of those after.
    pub(super) fn journeys_of_the_worn(&mut self, campaign: &Campaign) {
        for who in self.bodies.clone() {
            let begun = campaign.all_about::<Journey>(who).rfind(|(_, at, _)| *at <= self.since);
            let first = begun.map_or((self.since, EntryId::FIRST), |(id, at, _)| (at, id.entry()));
            self.journeys_of(&[who], first..=THE_END);
        }
    }
}

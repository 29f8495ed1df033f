//! Walks one journey, a day at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::course::Outset;
use super::pace::PaceInputs;
use super::stores::Larder;
use super::wear::Wear;
use super::{DaySpent, Group, Itinerary, Morning, TravelDay, Trip, encounters};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{Fact, Halt, Journey, Provisioning, RollTable};
use crate::campaign::history::{Lives, Replay, Toll};
use crate::campaign::{Campaign, CreatureId, JourneyId};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Ahead, Hex, Miles, Rest, Route};
use crate::words::count;

pub(super) struct Planner<'a, 'r> {
    pub(super) id: JourneyId,
    pub(super) at: Moment,
    pub(super) journey: &'a Journey,
    pub(super) tables: &'a [&'a RollTable],
    /// When each traveller leaves it early.
    pub(super) leaves: BTreeMap<CreatureId, Moment>,
    pub(super) lives: &'a Lives,
    pub(super) itineraries: &'a mut BTreeMap<CreatureId, Itinerary>,
    pub(super) replay: &'a mut Replay<'r>,
}

/// When each traveller leaves a journey early, by a halt or for a journey that continues it.
pub(super) fn leavings(
    id: JourneyId,
    journey: &Journey,
    campaign: &Campaign,
) -> BTreeMap<CreatureId, Moment> {
    // After a halt at a place, those who go on leave from there, whatever the hour.
    let stop = halt_at_a_place(id, journey, campaign).map(|(at, _)| at);
    let mut leaves = BTreeMap::new();
    for entry in campaign.about(id).filter(|entry| stop.is_none_or(|stop| entry.at < stop)) {
        let leavers = match &entry.fact {
            Fact::Journey(next) => &next.who,
            Fact::Halt(halt) if halt.who.is_empty() => &journey.who,
            Fact::Halt(halt) => &halt.who,
            _ => continue,
        };
        for &who in leavers {
            leaves.entry(who).or_insert(entry.at);
        }
    }
    leaves
}

/// A halt whose hex is no longer on the route is an ordinary one.
fn halt_at_a_place(id: JourneyId, journey: &Journey, campaign: &Campaign) -> Option<(Moment, Hex)> {
    let mut halts = campaign.all_about::<Halt>(id).filter_map(|(_, at, halt)| Some((at, halt.hex?)));
    halts.find(|&(_, hex)| journey.legs.iter().any(|leg| leg.hex == Some(hex)))
}

impl Planner<'_, '_> {
    fn muster(&self, who: &[CreatureId], at: Moment) -> Result<Arc<Group>> {
        let (campaign, rules) = (self.replay.campaign, self.replay.rules.at(at));
        let (pace, group) = PaceInputs { campaign, lives: self.lives, rules, at }.muster(self.journey, who);
        if group.speed == 0 && self.journey.goes_by_the_rules() && rules.marching().goes_by_speed() {
            let (slowest, help) = (campaign.name(pace.slowest), pace.help.unwrap_or_default());
            return Err(Refusal::of(
                "who",
                format!("{slowest} has a speed of 0, so {} would never end. {help}", self.journey.name),
            ));
        }
        Ok(Arc::new(group))
    }

    pub(super) fn plan(&mut self, outset: Outset) -> Result<Trip> {
        let (journey, campaign) = (self.journey, self.replay.campaign);
        let hours = self.replay.rules.at(self.at).day;
        let sets_out = if outset.day == self.at.day() { self.at } else { outset.day.at(hours.sunrise) };
        let at_the_outset = self.muster(&journey.who, sets_out)?;
        let mut group = at_the_outset.clone();
        let mut larder = Larder::new(self.id, group.clone(), outset.stores, campaign);
        let route = outset.detour.as_ref().map_or(journey.route(), |detour| detour.route());
        let stop = halt_at_a_place(self.id, journey, campaign);

        let (mut days, mut entered) = (Vec::<TravelDay>::new(), Vec::new());
        let (mut ahead, mut ends, mut stops_at_a_place) =
            (Ahead::of(route.legs, Miles::ZERO), sets_out, false);
        let mut wear = Wear::default();

        while !ahead.is_empty() && !stops_at_a_place {
            if days.len() == Journey::MOST_DAYS {
                let limit = count(Journey::MOST_DAYS as i64, "day");
                let cause = format!("{} has too many miles for its pace: the limit is {limit}", journey.name);
                return Err(Refusal::of("legs", cause));
            }
            let day = outset.day + days.len() as i64;
            let stays = |who: &CreatureId| self.leaves.get(who).is_none_or(|&at| at > day.at(hours.noon));
            if !self.leaves.is_empty() && !group.who().all(|who| stays(&who)) {
                let rest: Vec<_> = group.who().filter(stays).collect();
                if rest.is_empty() {
                    break;
                }
                group = self.muster(&rest, day.at(hours.noon))?;
            }
            let begins = day.at(hours.sunrise).max(sets_out);
            self.mark_the_slowed(&mut group, begins, &mut wear);

            let walked_before = days.last().map_or(Miles::ZERO, TravelDay::walked);
            let (today, tolls) = self.spend(day, ahead, &group);
            let mut today = TravelDay { walked_before, ..today };
            ends = day.at(hours.evening);
            for (at, hex, miles) in hexes_entered(ahead, today.miles, begins, ends) {
                entered.push((at, hex, walked_before + miles));
                if stop.is_some_and(|stop| is_the_stop(stop, hex, day, route, walked_before + miles)) {
                    (today.miles, ends, stops_at_a_place) = (miles, at, true);
                    break;
                }
            }
            let rules = self.replay.rules.at(day.at(hours.noon));
            today.supplies = larder.feed(day, &group, rules);
            let is_fed = today.supplies.is_none_or(|left| left.food() >= 0);
            self.wear_down(&group, &tolls, begins, is_fed, &mut wear);

            let tomorrow = ahead.after(today.miles);
            let camp = tomorrow.leg().filter(|_| !stops_at_a_place);
            let morning = ahead.leg().filter(|_| ends >= day.at(hours.noon));
            [today.encounter, today.night_encounter] =
                encounters::on(day, [morning, camp], journey, self.tables, rules);
            days.push(today);
            ahead = tomorrow;
        }
        days.shrink_to_fit();
        let arrives = ahead.is_empty();
        Ok(Trip {
            id: self.id,
            away: sets_out..ends,
            hours,
            group: at_the_outset,
            days,
            arrives,
            stops_at_a_place,
            entered,
            stores: larder.close(),
            detour: outset.detour,
        })
    }

    /// How a day is spent and how far it goes. It is entered in each traveller's itinerary.
    fn spend(
        &mut self,
        day: Day,
        ahead: Ahead<'_>,
        group: &Arc<Group>,
    ) -> (TravelDay, Vec<(CreatureId, Toll)>) {
        let (journey, campaign) = (self.journey, self.replay.campaign);
        let noon = self.replay.rules.at(self.at).day.noon;
        let rules = self.replay.rules.at(day.at(noon));
        let (marching, weather) = (rules.marching(), journey.weather.get(&day).copied().unwrap_or_default());
        let itinerary = &|who| self.itineraries.get(&who);
        let morning = Morning { campaign, rules, journey, group, day, weather, itinerary };

        let forages = || {
            let mut restockings = campaign.all_about::<Provisioning>(self.id);
            restockings.any(|(_, at, restocking)| restocking.foraged && at.first_day_reaching(noon) == day)
        };
        let mut stages = Vec::new();
        let spent = if journey.astray_days.binary_search(&day).is_ok() {
            stages = morning.stages(ahead);
            DaySpent::Astray
        } else if journey.lost_days.binary_search(&day).is_ok() {
            DaySpent::Halted
        } else if forages() {
            DaySpent::Foraging
        } else {
            stages = morning.stages(ahead);
            // Those who are due a rest can take it aboard, but walk no further from the landing.
            if journey.rest == Rest::EverySeventhDay && is_due_a_rest(&morning) {
                stages.truncate(stages.iter().take_while(|stage| stage.is_aboard).count());
            }
            if stages.is_empty() { DaySpent::Resting } else { DaySpent::Moving }
        };

        let mut tolls = Vec::new();
        if stages.iter().any(|stage| !stage.is_aboard) {
            let mortals = group.travellers.iter().filter(|traveller| !traveller.is_a_construct);
            tolls = mortals
                .filter_map(|traveller| Some((traveller.who, marching.toll(&morning, traveller, &stages)?)))
                .collect();
            for &(who, toll) in &tolls {
                if let Some(itinerary) = self.itineraries.get_mut(&who) {
                    itinerary.march(day, toll, self.replay.rules);
                }
            }
        }
        let gained = stages.iter().filter(|_| spent == DaySpent::Moving).map(|stage| stage.miles);
        (
            TravelDay {
                day,
                weather,
                spent,
                miles: gained.sum(),
                group: group.clone(),
                ..TravelDay::default()
            },
            tolls,
        )
    }
}

fn is_due_a_rest(morning: &Morning<'_>) -> bool {
    let Some(tiring) = morning.rules.marching().tiring() else { return false };
    let mut itineraries = morning.group.who().filter_map(morning.itinerary);
    itineraries.any(|itinerary| tiring.is_due_a_rest(itinerary.fatigue_before(morning.day), morning.rules))
}

/// Each hex that a day's miles reach, with the minute and the miles from the morning's camp.
fn hexes_entered(
    ahead: Ahead<'_>,
    miles: Miles,
    begins: Moment,
    ends: Moment,
) -> impl Iterator<Item = (Moment, Hex, Miles)> {
    let minutes = (ends - begins).0 / Span::MINUTE.0;
    let milestones = ahead.stretches().scan(Miles::ZERO, |so_far, (leg, left)| {
        *so_far = *so_far + left;
        Some((leg.hex, *so_far))
    });
    milestones.take_while(move |&(_, so_far)| so_far <= miles).filter_map(move |(hex, so_far)| {
        Some((ends - Span::MINUTE * (miles - so_far).part_of(minutes, miles), hex?, so_far))
    })
}

/// A route may pass a hex twice. A halt there means the visit of its own day, or else the last.
fn is_the_stop((at, stop): (Moment, Hex), hex: Hex, day: Day, route: Route<'_>, walked: Miles) -> bool {
    let comes_again = || route.milestones().any(|(leg, ends)| ends > walked && leg.hex == Some(stop));
    hex == stop && (day >= at.day() || !comes_again())
}

//! The events and warnings of a journey.

use std::ops::Range;

use itertools::Itertools;

use super::planner::Planner;
use super::{Itinerary, Trip};
use crate::calendar::{Moment, Span};
use crate::campaign::CreatureId;
use crate::campaign::facts::Watch;
use crate::campaign::history::{Concern, Happening, Replay};
use crate::rules::travel::Supplies;

impl Planner<'_, '_> {
    pub(super) fn report(&mut self, trip: &Trip) {
        self.enter_in_itineraries(trip);
        self.announce(trip);
        self.review_supplies(trip);
        self.review_transport(trip);
    }

    fn enter_in_itineraries(&mut self, trip: &Trip) {
        let (id, Range { start, end }) = (self.id, trip.away.clone());
        for &who in &self.journey.who {
            let Some(itinerary) = self.itineraries.get_mut(&who) else { continue };
            let last = itinerary.journeys.last();
            if let Some(other) = last.filter(|last| last.away.end > start) {
                self.replay.warn(id, Concern::AlreadyTravelling(who, other.id()), end);
            }
            let leaves = self.leaves.get(&who).map_or(end, |&leaves| leaves.clamp(start, end));
            let was_at = last.and_then(|last| last.ends_at).filter(|_| self.journey.continues.is_none());
            if let Some((hex, _)) = was_at.zip(self.journey.from).filter(|(was_at, from)| was_at != from) {
                self.replay.warn(id, Concern::Elsewhere(who, hex), end);
            }
            let walked = if leaves < end { trip.miles_by(leaves) } else { trip.miles() };
            let ends_at = trip.route(self.replay.campaign).hex_after(walked);
            itinerary.arrive((self.at, id.entry()), start..leaves, self.journey.carries(who), ends_at);
        }
    }

    fn announce(&mut self, trip: &Trip) {
        // The goal was reached before this change of course.
        if trip.arrives && trip.days.is_empty() {
            return;
        }
        let id = self.id;
        self.replay.happens(trip.away.start, Happening::SetsOut(id));
        for day in &trip.days {
            if day.is_rest() {
                let morning = day.day.at(trip.hours.sunrise).max(trip.away.start);
                self.replay.happens(morning, Happening::RestDay(id));
            }
            for (watch, met) in [(Watch::Day, &day.encounter), (Watch::Night, &day.night_encounter)] {
                if met.is_some() {
                    let what = Happening::Encounter(id, day.day, watch);
                    self.replay.happens(trip.time_of_check(day.day, watch), what);
                }
            }
        }
        if trip.arrives {
            self.replay.happens(trip.away.end, Happening::Arrives(id));
        }
    }

    fn review_supplies(&mut self, trip: &Trip) {
        let first_short = |left: fn(Supplies) -> i64| {
            trip.days.iter().find(|day| day.supplies.is_some_and(|supplies| left(supplies) < 0))
        };
        for (what, short) in [
            ("Food", first_short(|left| left.food())),
            ("Fodder", first_short(|left| left.fodder).filter(|_| trip.counts_fodder())),
        ] {
            if let Some(day) = short {
                self.replay.warn(self.id, Concern::RunsOut(what, day.day), trip.away.end);
            }
        }
    }

    fn review_transport(&mut self, trip: &Trip) {
        let (id, journey, ends) = (self.id, self.journey, trip.away.end);
        let (rules, campaign) = (self.replay.rules.at(self.at), self.replay.campaign);
        if !rules.marching().counts_loads() {
            return;
        }
        for &(bearer, pounds) in &trip.group.overloaded {
            self.replay.warn(id, Concern::CannotCarry { bearer, pounds }, ends);
        }
        for (number, vehicle) in (1..).zip(&journey.vehicles) {
            let team = journey.seats.iter().filter(|seat| seat.pulls == Some(number));
            let breeds =
                team.filter_map(|seat| campaign.get(seat.who).ok()).map(|animal| animal.breed.as_deref());
            if rules.carrier(&vehicle.kind).is_some_and(|kind| !kind.is_drawn_by(breeds)) {
                self.replay.warn(id, Concern::TooSmallATeam(vehicle.kind.clone()), ends);
            }
        }
        if !journey.vehicles.is_empty() {
            let legs = trip.route(campaign).legs.iter();
            let too_rough = legs.filter(|leg| leg.by.is_none() && rules.travel.stops_wheels(leg));
            for terrain in too_rough.map(|leg| &leg.terrain).unique() {
                self.replay.warn(id, Concern::WheelsOffRoad(terrain.clone()), ends);
            }
        }
    }
}

impl Itinerary {
    /// Warns of a walker or mount that is down, and stops the clock on the morning after its fall.
    /// `down` are the periods in which the creature is unconscious or dead.
    pub(in crate::campaign::history) fn report_falls(
        &self,
        who: CreatureId,
        down: impl Iterator<Item = Range<Moment>>,
        replay: &mut Replay<'_>,
    ) {
        for period in down {
            let sunrise = replay.rules.at(period.start).day.sunrise;
            let morning = (period.start + Span::SECOND).first_day_reaching(sunrise).at(sunrise);
            for outing in
                self.not_over_by(period.start).iter().take_while(|outing| outing.order.0 <= period.end)
            {
                let (id, away) = (outing.id(), &outing.away);
                let falls_on_it = away.start <= period.start && morning < away.end.min(period.end);
                let sets_out_so = period.contains(&away.start) && !away.is_empty();
                if (falls_on_it || sets_out_so) && !outing.is_carried {
                    replay.warn(id, Concern::MustBeCarried(who, id), away.end.min(period.end));
                    if falls_on_it {
                        replay.happens(morning, Happening::CannotGoOn(id, who));
                    }
                }
            }
        }
    }
}

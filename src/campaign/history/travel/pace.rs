//! Who holds a group back, and what would help.

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Journey, Role, Seat};
use crate::campaign::history::{CreatureAt, History, Lives};
use crate::campaign::{Campaign, CreatureId};
use crate::rules::equipment::Outfit;
use crate::rules::travel::pace::{Burden, carrier};
use crate::rules::{Explained, Figure, Rules, Source, Working};

#[derive(Debug)]
pub(crate) struct Pace {
    pub(crate) slowest: CreatureId,
    pub(crate) speed: Explained<i64>,
    pub(crate) help: Option<String>,
}

/// What the pace is worked out from, before there is a whole history.
pub(super) struct PaceInputs<'a> {
    pub(super) campaign: &'a Campaign,
    pub(super) lives: &'a Lives,
    pub(super) rules: &'a Rules,
    pub(super) at: Moment,
}

/// A seat is lost when its mount or team has left the group.
pub(super) fn is_carried(who: CreatureId, journey: &Journey, group: &[CreatureId]) -> bool {
    let is_drawn =
        |vehicle| journey.seats.iter().any(|seat| seat.pulls == Some(vehicle) && group.contains(&seat.who));
    journey.seats.iter().any(|seat| {
        seat.who == who
            && (seat.rides.is_some_and(|mount| group.contains(&mount))
                || seat.passenger.is_some_and(is_drawn))
    })
}

impl Creature {
    /// On its own feet, with no rider or cart.
    pub(in crate::campaign::history) fn own_speed(&self, outfit: &Outfit, rules: &Rules) -> Explained<i64> {
        let speed = outfit.speed(self.speed);
        let slowed = if self.laden { (rules.travel.laden_speed - speed.value).min(0) } else { 0 };
        speed.plus("Laden", slowed)
    }
}

impl PaceInputs<'_> {
    pub(super) fn pace(&self, journey: &Journey, group: &[CreatureId]) -> Pace {
        let movers = group.iter().copied().filter(|&who| !is_carried(who, journey, group));
        let mut paces: Vec<_> = movers.filter_map(|who| self.pace_of(who, journey, group)).collect();
        paces.sort_by_key(|pace| pace.speed.value);
        let next_slowest = paces.get(1).map(|pace| pace.speed.value);
        let nobody = || Pace {
            slowest: CreatureId::default(),
            speed: Working::new(Source::Entries).gives(0),
            help: None,
        };
        let mut pace = paces.into_iter().next().unwrap_or_else(nobody);
        let if_carried = next_slowest
            .filter(|&next| next > pace.speed.value)
            .map(|next| format!("Mounted or left behind, the rest would make {next} ft."));
        pace.help = pace.help.or(if_carried);
        pace
    }

    fn pace_of(&self, who: CreatureId, journey: &Journey, group: &[CreatureId]) -> Option<Pace> {
        let (creature, outfit) = (self.campaign.get(who).ok()?, self.lives.get(&who)?.gear.outfit(self.at));
        let (own, burden) =
            (creature.own_speed(&outfit, self.rules), self.burden(who, creature, journey, group));
        if burden.capacity.is_none() && !burden.has_a_rider {
            let help = (own.value < creature.speed).then(|| {
                format!("Out of armour and unladen, {} would make {} ft.", creature.name, creature.speed)
            });
            return Some(Pace { slowest: who, speed: own, help });
        }
        let excess = burden.capacity.map(|capacity| burden.pounds - capacity).filter(|&excess| excess > 0);
        let help = excess
            .map(|excess| format!("With {excess} lb less, {} would make {} ft.", creature.name, own.value));
        Some(Pace { slowest: who, speed: burden.speed(own.value, self.rules), help })
    }

    fn burden(
        &self,
        who: CreatureId,
        creature: &Creature,
        journey: &Journey,
        group: &[CreatureId],
    ) -> Burden {
        let weight_of = |aboard: &dyn Fn(&Seat) -> bool| {
            journey
                .seats
                .iter()
                .filter(|seat| group.contains(&seat.who) && aboard(seat))
                .map(|seat| self.weight(seat.who))
                .sum::<i64>()
        };
        let pulls = journey.seats.iter().find(|seat| seat.who == who).and_then(|seat| seat.pulls);
        if let Some(vehicle) =
            pulls.and_then(|number| journey.vehicles.get(usize::try_from(number - 1).ok()?))
        {
            let capacity = carrier(&vehicle.kind).and_then(|kind| kind.capacity_lb);
            return Burden {
                pounds: vehicle.cargo + weight_of(&|seat| seat.passenger == pulls),
                capacity,
                has_a_rider: false,
            };
        }
        let riders = weight_of(&|seat| seat.rides == Some(who));
        // An animal of no listed breed is taken to bear whatever it is given.
        let unlisted = (creature.role == Role::Animal && riders > 0)
            .then_some(riders + self.gear(who) + self.rules.travel.saddle_weighs);
        let capacity =
            creature.breed.as_deref().and_then(carrier).and_then(|breed| breed.capacity_lb).or(unlisted);
        let gear =
            if riders > 0 { self.gear(who).max(self.rules.travel.saddle_weighs) } else { self.gear(who) };
        Burden { pounds: riders + gear, capacity, has_a_rider: riders > 0 }
    }

    fn weight(&self, who: CreatureId) -> i64 {
        self.campaign
            .get(who)
            .ok()
            .and_then(|creature| creature.pounds)
            .unwrap_or(self.rules.travel.person_weighs)
            + self.gear(who)
    }

    fn gear(&self, who: CreatureId) -> i64 {
        let holdings = self.lives.get(&who).into_iter().flat_map(|life| life.gear.at(self.at));
        holdings.map(|holding| holding.pounds()).sum::<f64>().round() as i64
    }
}

impl Pace {
    pub(super) fn step(&self, campaign: &Campaign) -> (String, Figure) {
        (format!("{} sets the pace", campaign.name(self.slowest)), Figure::Feet(self.speed.value))
    }
}

impl History {
    /// The same journey with its slowest walkers on the fastest animals that are free, on it or at
    /// hand; `None` if nobody more can ride.
    pub(crate) fn mounted(&self, journey: &Journey, at: Moment) -> Option<Journey> {
        let is_free = |each: &CreatureAt<'_>| {
            journey.seats.iter().all(|seat| seat.who != each.id && seat.rides != Some(each.id))
        };
        let can_come = |each: &CreatureAt<'_>| {
            journey.who.contains(&each.id)
                || each.fact.breed.is_some() && each.is_alive() && each.trip().is_none()
        };
        let (animals, walkers): (Vec<_>, Vec<_>) = self
            .everyone(at)
            .filter(|each| is_free(each) && can_come(each))
            .sorted_by_cached_key(|each| each.speed().value)
            .partition(|each| each.fact.role == Role::Animal);
        let mut mounted = journey.clone();
        for (rider, mount) in walkers.iter().zip(animals.iter().rev()) {
            mounted.seats.push(Seat { who: rider.id, rides: Some(mount.id), ..Seat::default() });
            mounted.who.extend((!journey.who.contains(&mount.id)).then_some(mount.id));
        }
        (mounted != *journey).then_some(mounted)
    }
    /// Of a journey, written or not.
    pub(crate) fn pace_of(&self, journey: &Journey, at: Moment) -> Pace {
        PaceInputs { campaign: &self.campaign, lives: &self.lives, rules: self.rules_at(at), at }
            .pace(journey, &journey.who)
    }
}

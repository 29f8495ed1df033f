//! Who is in a group, who holds it back, and what would help.

use itertools::Itertools;

use super::Morning;
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Journey, Role, Seat};
use crate::campaign::history::{CreatureAt, History, Holding, Lives};
use crate::campaign::{Campaign, CreatureId};
use crate::rules::travel::pace::{Burden, Capacity};
use crate::rules::travel::{Ahead, Miles, Mouths, Weather};
use crate::rules::{Explained, Rules, Source, Working};

#[derive(Debug)]
pub(crate) struct Pace {
    pub(crate) slowest: CreatureId,
    pub(crate) speed: Explained<i64>,
    pub(crate) help: Option<String>,
    /// The pounds that the slowest is given, if that is more than it could bear.
    too_much: Option<i64>,
}

impl Pace {
    pub(super) fn of_nobody() -> Self {
        Self {
            slowest: CreatureId::default(),
            speed: Working::new(Source::Entries).gives(0),
            help: None,
            too_much: None,
        }
    }
}

/// Those who travel together on some day.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Group {
    pub(crate) travellers: Vec<Traveller>,
    /// In feet a round: that of the slowest who is not carried.
    pub(crate) speed: i64,
    pub(crate) mouths: Mouths,
    /// Those who are given more than they could bear, with the pounds.
    pub(super) overloaded: Vec<(CreatureId, i64)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Traveller {
    pub(crate) who: CreatureId,
    /// In feet a round, under its armour and its load; `None` if it is carried.
    pub(crate) speed: Option<i64>,
    pub(crate) is_an_animal: bool,
    /// It neither eats nor tires.
    pub(crate) is_a_construct: bool,
    /// Too worn out or ill to keep up.
    pub(crate) is_slowed: bool,
}

impl Group {
    pub(crate) fn who(&self) -> impl Iterator<Item = CreatureId> + Clone {
        self.travellers.iter().map(|traveller| traveller.who)
    }

    pub(super) fn mouths_of(&self, some: &[CreatureId]) -> Mouths {
        mouths(self.travellers.iter().filter(|traveller| some.contains(&traveller.who)))
    }
}

fn mouths<'a>(travellers: impl Iterator<Item = &'a Traveller>) -> Mouths {
    let mut mouths = Mouths::default();
    for traveller in travellers.filter(|traveller| !traveller.is_a_construct) {
        *(if traveller.is_an_animal { &mut mouths.animals } else { &mut mouths.people }) += 1;
    }
    mouths
}

/// What the pace is worked out from, before there is a whole history.
pub(super) struct PaceInputs<'a> {
    pub(super) campaign: &'a Campaign,
    pub(super) lives: &'a Lives,
    pub(super) rules: &'a Rules,
    pub(super) at: Moment,
}

/// A seat is lost when its mount or team has left the group.
fn is_carried(who: CreatureId, journey: &Journey, group: &[CreatureId]) -> bool {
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
    pub(crate) fn own_speed(&self, worn: &[Holding], rules: &Rules) -> Explained<i64> {
        let speed = rules.marching().speed_in(worn, self.speed);
        let slowed = if self.laden { (rules.travel.laden_speed - speed.value).min(0) } else { 0 };
        speed.plus("Laden", slowed)
    }
}

impl PaceInputs<'_> {
    pub(super) fn muster(&self, journey: &Journey, group: &[CreatureId]) -> (Pace, Group) {
        let (mut paces, mut travellers) = (Vec::new(), Vec::new());
        for &who in group {
            let Ok(creature) = self.campaign.get(who) else { continue };
            let pace = if is_carried(who, journey, group) { None } else { self.pace_of(who, journey, group) };
            travellers.push(Traveller {
                who,
                speed: pace.as_ref().map(|pace| pace.speed.value),
                is_an_animal: creature.role == Role::Animal,
                is_slowed: false,
                is_a_construct: creature.is_a_construct(self.rules),
            });
            paces.extend(pace);
        }
        let overloaded = paces.iter().filter_map(|pace| Some((pace.slowest, pace.too_much?))).collect();
        paces.sort_by_key(|pace| pace.speed.value);
        let next_slowest = paces.get(1).map(|pace| pace.speed.value);
        let mut pace = paces.into_iter().next().unwrap_or_else(Pace::of_nobody);
        let speed = pace.speed.value;
        let if_carried = next_slowest
            .filter(|&next| next > speed)
            .map(|next| format!("Mounted or left behind, the rest would make {next} ft."));
        pace.help = pace.help.or(if_carried);
        (pace, Group { speed, mouths: mouths(travellers.iter()), travellers, overloaded })
    }

    fn pace_of(&self, who: CreatureId, journey: &Journey, group: &[CreatureId]) -> Option<Pace> {
        let (creature, worn) = (self.campaign.get(who).ok()?, self.lives.get(&who)?.gear.worn(self.at));
        let own = creature.own_speed(&worn, self.rules);
        let burden =
            self.burden(who, creature, journey, group).filter(|_| self.rules.marching().counts_loads());
        let Some(burden) = burden else {
            let help = (own.value < creature.speed).then(|| {
                format!("Out of armour and unladen, {} would make {} ft.", creature.name, creature.speed)
            });
            return Some(Pace { slowest: who, speed: own, help, too_much: None });
        };
        let excess = Some(burden.pounds - burden.capacity.pounds()).filter(|&excess| excess > 0);
        let help = excess
            .map(|excess| format!("With {excess} lb less, {} would make {} ft.", creature.name, own.value));
        let too_much = burden.is_too_much().then_some(burden.pounds);
        Some(Pace { slowest: who, speed: burden.speed(own.value, self.rules), help, too_much })
    }

    /// `None` for one whose load is not counted.
    fn burden(
        &self,
        who: CreatureId,
        creature: &Creature,
        journey: &Journey,
        group: &[CreatureId],
    ) -> Option<Burden> {
        let weight_of = |aboard: &dyn Fn(&Seat) -> bool| {
            let seats = journey.seats.iter().filter(|seat| aboard(seat) && group.contains(&seat.who));
            seats.map(|seat| self.weight(seat.who)).sum::<i64>()
        };
        let pulls = journey.seats.iter().find(|seat| seat.who == who).and_then(|seat| seat.pulls);
        if let Some(vehicle) =
            pulls.and_then(|number| journey.vehicles.get(usize::try_from(number - 1).ok()?))
        {
            return Some(Burden {
                pounds: vehicle.cargo + weight_of(&|seat| seat.passenger == pulls),
                capacity: Capacity::Listed(self.rules.carrier(&vehicle.kind)?.capacity_lb?),
                is_ridden: false,
            });
        }
        let (riders, travel) = (weight_of(&|seat| seat.rides == Some(who)), &self.rules.travel);
        let listed = creature
            .breed
            .as_deref()
            .and_then(|breed| self.rules.carrier(breed))
            .and_then(|breed| breed.capacity_lb);
        let is_ridden = riders > 0 && (listed.is_some() || creature.role == Role::Animal);
        let pounds =
            riders + if is_ridden { self.gear(who).max(travel.saddle_weighs) } else { self.gear(who) };
        Some(match (listed, self.own_weight(creature)) {
            (Some(capacity), _) => Burden { pounds, capacity: Capacity::Listed(capacity), is_ridden },
            _ if riders == 0 => return None,
            // A person's own pack counts by being marked as laden.
            (None, weight) if !is_ridden => {
                let capacity = Capacity::OfOneWeighing(weight.unwrap_or(travel.person_weighs));
                Burden { pounds: riders, capacity, is_ridden }
            }
            (None, Some(weight)) => Burden { pounds, capacity: Capacity::OfOneWeighing(weight), is_ridden },
            // An animal of unknown size is taken to bear whatever it is given.
            (None, None) => Burden { pounds, capacity: Capacity::Listed(pounds), is_ridden },
        })
    }

    fn own_weight(&self, creature: &Creature) -> Option<i64> {
        creature.pounds.or_else(|| self.rules.marching().weight(creature))
    }

    /// As a rider or a passenger, with its belongings.
    fn weight(&self, who: CreatureId) -> i64 {
        let own = self.campaign.get(who).ok().and_then(|creature| self.own_weight(creature));
        own.unwrap_or(self.rules.travel.person_weighs) + self.gear(who)
    }

    fn gear(&self, who: CreatureId) -> i64 {
        let holdings = self.lives.get(&who).into_iter().flat_map(|life| life.gear.at(self.at));
        holdings.map(|holding| holding.pounds()).sum::<f64>().round() as i64
    }
}

/// Questions about a journey that need not be written yet.
impl Journey {
    pub(crate) fn muster(&self, at: Moment, history: &History) -> (Pace, Group) {
        let (campaign, rules) = (&history.campaign, history.rules_at(at));
        PaceInputs { campaign, lives: &history.lives, rules, at }.muster(self, &self.who)
    }

    /// Its days on the move in fair weather, counted no further than `most`.
    pub(crate) fn fair_days(&self, most: usize, at: Moment, history: &History) -> usize {
        let (campaign, rules, (_, group)) =
            (&history.campaign, history.rules_at(at), self.muster(at, history));
        let (day, weather, itinerary) = (at.day(), Weather::Clear, &|_| None);
        let morning = Morning { campaign, rules, journey: self, group: &group, day, weather, itinerary };
        let (mut ahead, mut days) = (Ahead::of(&self.legs, Miles::ZERO), 0);
        while days < most {
            let miles: Miles = morning.stages(ahead).iter().map(|stage| stage.miles).sum();
            if miles == Miles::ZERO {
                break;
            }
            (ahead, days) = (ahead.after(miles), days + 1);
        }
        days
    }

    /// The same journey with its slowest walkers on the fastest animals that are free, on it or at
    /// hand, and can bear them; `None` if nobody more can ride.
    pub(crate) fn mounted(&self, at: Moment, history: &History) -> Option<Self> {
        let is_free = |candidate: &CreatureAt<'_>| {
            self.seats.iter().all(|seat| seat.who != candidate.id && seat.rides != Some(candidate.id))
        };
        let can_come = |candidate: &CreatureAt<'_>| {
            self.who.contains(&candidate.id)
                || candidate.fact.breed.is_some() && candidate.is_alive() && candidate.trip().is_none()
        };
        let (mut animals, walkers): (Vec<_>, Vec<_>) = history
            .everyone(at)
            .filter(|candidate| is_free(candidate) && can_come(candidate))
            .sorted_by_cached_key(|candidate| candidate.speed().value)
            .partition(|candidate| candidate.fact.role == Role::Animal);
        let rules = history.rules_at(at);
        let inputs = PaceInputs { campaign: &history.campaign, lives: &history.lives, rules, at };
        animals.retain(|animal| {
            inputs.own_weight(animal.fact).is_none_or(|own| own > 2 * rules.travel.person_weighs)
        });
        let mut mounted = self.clone();
        for (rider, mount) in walkers.iter().zip(animals.iter().rev()) {
            mounted.seats.push(Seat { who: rider.id, rides: Some(mount.id), ..Seat::default() });
            if !self.who.contains(&mount.id) {
                mounted.who.push(mount.id);
            }
        }
        (mounted != *self).then_some(mounted)
    }
}

impl Creature {
    /// A golem, an automaton or the like, which neither eats, tires nor heals by itself.
    pub(crate) fn is_a_construct(&self, rules: &Rules) -> bool {
        self.made_by.is_some() || rules.game().is_artificial(self, rules)
    }
}

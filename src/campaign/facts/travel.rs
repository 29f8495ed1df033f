use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Record, RollTable, check_name, check_note, forget, links, sort_once, trim};
use crate::calendar::{Day, Moment};
use crate::campaign::map::RouteBy;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id, JourneyId, shown};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Feature;
use crate::rules::travel::pace::{Vehicle, vehicles};
use crate::rules::travel::{Hex, Leg, Miles, Rest, Supplies, Weather};
use crate::words::{Keyword, same_name};

const MOST_STOPS: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Journey {
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    pub(crate) from: Option<Hex>,
    pub(crate) via: Vec<Hex>,
    pub(crate) to: Option<Hex>,
    pub(crate) route: RouteBy,
    /// Left empty, they are found on the map as it is then, and kept.
    pub(crate) legs: Vec<Leg>,
    /// In place of the rules' pace, whatever the ground and the weather.
    pub(crate) daily_miles: Option<Miles>,
    pub(crate) rest: Rest,
    /// Its travellers leave that journey where it stands. Without legs or a goal of its own, this
    /// one takes over what is left of it, or with `turn_back` what is behind.
    pub(crate) continues: Option<JourneyId>,
    pub(crate) turn_back: bool,
    /// Anyone without a seat walks.
    pub(crate) seats: Vec<Seat>,
    pub(crate) vehicles: Vec<Vehicle>,
    /// Left out, food is not counted.
    pub(crate) supplies: Option<Supplies>,
    /// A day that is not listed is clear.
    pub(crate) weather: BTreeMap<Day, Weather>,
    pub(crate) roll_weather: bool,
    pub(crate) check_encounters: bool,
    /// Each of 1 to [`RollTable::DIE`].
    pub(crate) encounter_rolls: BTreeMap<Day, i64>,
    /// Days on which the group gets nowhere.
    pub(crate) lost_days: Vec<Day>,
    pub(crate) notes: BTreeMap<Day, String>,
}

/// How one traveller goes, if not on foot. Vehicles are numbered from 1.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seat {
    pub(crate) who: CreatureId,
    /// A mount, or someone who carries it.
    pub(crate) rides: Option<CreatureId>,
    pub(crate) pulls: Option<i64>,
    pub(crate) passenger: Option<i64>,
}

impl Journey {
    pub(crate) const MOST_DAYS: usize = 10_000;

    pub(crate) fn miles(&self) -> Miles {
        self.legs.iter().map(|leg| leg.miles).sum()
    }

    fn find_legs(&mut self, context: &Context<'_>) -> Result<()> {
        let left = self
            .continues
            .and_then(|id| context.history.trip(id))
            .map(|trip| trip.parting(context.at, context.history));
        self.from = self.from.or(left.as_ref().and_then(|parting| parting.hex));
        match (self.from, self.to, left) {
            _ if !self.legs.is_empty() => {}
            (_, _, Some(parting)) if self.turn_back => self.legs = parting.back,
            (_, None, Some(parting)) => self.legs = parting.onward,
            (Some(from), Some(to), left) => {
                let stops = [&[from], &self.via[..], &[to]].concat();
                self.legs = context.campaign.map().route(&stops, self.route, &context.rules().travel)?;
                // The miles already made towards the next hex count, if the new route enters it too.
                if let Some(parting) = left.filter(|parting| parting.hex == Some(from))
                    && let (Some(first), Some(begun)) = (self.legs.first_mut(), parting.onward.first())
                    && first.hex == begun.hex
                {
                    first.miles = begun.miles;
                }
            }
            (None, Some(_), _) | (Some(_), None, _) => {
                return Err(Refusal::of("to", "a route needs both a from and a to"));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_order(&self, context: &Context<'_>) -> Result<()> {
        let earlier = self.continues.and_then(|id| context.campaign.entry(id).ok());
        if earlier.is_some_and(|earlier| earlier.order() >= (context.at, context.id)) {
            return Err(Refusal::of("at", "this comes before the journey that it continues"));
        }
        Ok(())
    }

    fn resolve_seats(&mut self) -> Result<()> {
        for Vehicle { kind, .. } in &mut self.vehicles {
            let is_meant =
                |name: &str| same_name(name, kind) || same_name(name.split(" (").next().unwrap_or(""), kind);
            let Some(listed) = vehicles().find(|each| is_meant(&each.name)) else {
                return Err(Refusal::not_among("vehicles", kind, vehicles().map(|each| each.name.as_str())));
            };
            kind.clone_from(&listed.name);
        }
        self.seats.retain(|seat| self.who.contains(&seat.who));
        self.seats.sort_by_key(|seat| seat.who);
        self.seats.dedup_by_key(|seat| seat.who);
        Ok(())
    }

    fn check_seats(&self) -> Result<()> {
        at_most("vehicles", self.vehicles.len(), 100)?;
        self.vehicles.iter().try_for_each(|vehicle| within("vehicles", vehicle.cargo, 0..=1_000_000))?;
        let has_team = |vehicle| self.seats.iter().any(|seat| seat.pulls == Some(vehicle));
        for seat in &self.seats {
            match (seat.rides, seat.pulls, seat.passenger) {
                (Some(mount), None, None)
                    if self.who.contains(&mount) && self.seats.iter().all(|other| other.who != mount) => {}
                (Some(_), None, None) => {
                    return Err(Refusal::of(
                        "seats",
                        "a mount must be on the journey, on its own feet and in no harness",
                    ));
                }
                (None, Some(vehicle), None) | (None, None, Some(vehicle)) => {
                    within("seats", vehicle, 1..=self.vehicles.len() as i64)?
                }
                _ => return Err(Refusal::of("seats", "give each seat one of rides, pulls and passenger")),
            }
        }
        match (1..).zip(&self.vehicles).find(|(number, _)| !has_team(*number)) {
            Some((_, vehicle)) => Err(Refusal::of("seats", format!("nothing pulls the {}", vehicle.kind))),
            None => Ok(()),
        }
    }

    /// Rolls for every day that the journey could take at its slowest, so that a later correction
    /// finds its dice already cast.
    fn roll_ahead(&mut self, context: &Context<'_>) {
        let by_the_rules = || context.history.pace_of(self, context.at).speed.value;
        let speed = self.daily_miles.map_or_else(by_the_rules, |miles| f64::from(miles) as i64).max(1);
        let most_days = (f64::from(self.miles()) * 4.0 / speed as f64) as usize + self.lost_days.len() + 7;
        let mut dice = context.dice();
        for day in (context.at.day().0..).map(Day).take(most_days.min(Self::MOST_DAYS / 2)) {
            let [for_weather, for_encounter] = [(); 2].map(|()| dice.die(RollTable::DIE));
            if self.roll_weather {
                let table =
                    context.campaign.weather_table(context.campaign.calendar().season(day), context.rules());
                self.weather.entry(day).or_insert_with(|| {
                    table
                        .result(for_weather)
                        .and_then(|word| Weather::from_word(word).ok())
                        .unwrap_or_default()
                });
            }
            if self.check_encounters {
                self.encounter_rolls.entry(day).or_insert(for_encounter);
            }
        }
    }
}

impl Record for Journey {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        sort_once(&mut self.who);
        context.campaign.known_group("who", &self.who)?;
        self.check_order(context)?;
        at_most("via", self.via.len(), MOST_STOPS)?;
        let earlier = self.continues.map(|id| context.campaign.known("continues", id)).transpose()?;
        self.daily_miles = self.daily_miles.or(earlier.and_then(|earlier| earlier.daily_miles));
        if self.daily_miles.is_none() && !context.rules().uses(Feature::Travel) {
            let cause = "type the miles a day, as this campaign has no rules for travel";
            return Err(Refusal::of("daily_miles", cause));
        }
        self.find_legs(context)?;
        for leg in &mut self.legs {
            leg.terrain = context.rules().travel.terrain_name(&leg.terrain)?.to_owned();
        }
        self.resolve_seats()?;
        sort_once(&mut self.lost_days);
        self.notes.retain(|_, note| !note.trim().is_empty());
        if self.roll_weather || self.check_encounters {
            // The pace is only worked out for a sound journey.
            self.validate(context.at, context.campaign)?;
            self.roll_ahead(context);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        self.check_order(context)?;
        self.legs.iter().try_for_each(|leg| context.rules().travel.terrain_name(&leg.terrain).map(drop))
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known_group("who", &self.who)?;
        campaign.all_known("continues", self.continues)?;
        at_most("via", self.via.len(), MOST_STOPS)?;
        if self.legs.is_empty() {
            return Err(Refusal::of("legs", "a journey needs legs, or a from and a to that differ"));
        }
        at_most("legs", self.legs.len(), 5000)?;
        self.check_seats()?;
        for days in self.supplies.iter().flat_map(|each| [each.fresh, each.dried, each.fodder]) {
            within("supplies", days, 0..=1_000_000)?;
        }
        self.notes.values().try_for_each(|note| check_note("notes", note))?;
        for &roll in self.encounter_rolls.values() {
            within("encounter_rolls", roll, 1..=RollTable::DIE)?;
        }
        let listed = [self.weather.len(), self.notes.len(), self.lost_days.len(), self.encounter_rolls.len()];
        listed.into_iter().try_for_each(|days| at_most("days", days, Self::MOST_DAYS))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Careers, Affected::Trips]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let trip = history.trip(Id::new(entry.id))?;
        Some(shown!(history, { "days": trip.days.len(), "arrives_on": trip.arrives_on() }))
    }

    fn links(&self) -> Vec<EntryId> {
        [links(self.who.iter().copied()), links(self.continues)].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.continues, gone);
        if self.who.len() > 1 {
            self.who.retain(|traveller| traveller.entry() != gone);
            self.seats.retain(|seat| {
                seat.who.entry() != gone && seat.rides.is_none_or(|mount| mount.entry() != gone)
            });
            if self.check_seats().is_err() {
                self.vehicles.clear();
                self.seats.retain(|seat| seat.rides.is_some());
            }
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {} miles, {}", self.name, self.miles(), campaign.names(&self.who))
    }
}

/// A journey ends where it stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Halt {
    pub(crate) journey: JourneyId,
}

impl Record for Halt {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("journey", self.journey).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Trips]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.journey])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is halted", campaign.name(self.journey))
    }
}

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::on_the_road::{check_supplies, food_payment};
use super::{
    Affected, Context, Fact, FoodBill, Record, RollTable, Watch, check_name, check_note, forget, links,
    sort_once, trim,
};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{ANY_ROLL, RollsByCreature};
use crate::campaign::map::RouteBy;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id, JourneyId, PartyId, shown};
use crate::dice::{Roll, Roller};
use crate::games::Marching;
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Rules;
use crate::rules::travel::pace::Vehicle;
use crate::rules::travel::{
    Conveyance, Hex, Leg, Miles, Rate, Rest, Route, Supplies, Weather, is_the_same_way,
};
use crate::words::{Keyword, grouped, same_name};

const MOST_STOPS: usize = 50;
/// Travellers times days on the move. Each has a figure in the log.
const MOST_TRAVELLER_DAYS: usize = 200_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Journey {
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    pub(crate) from: Option<Hex>,
    pub(crate) via: Vec<Hex>,
    pub(crate) to: Option<Hex>,
    pub(crate) route: RouteBy,
    /// With one, a route on the map may take rivers and cross water, or fly over everything.
    pub(crate) vessel: Option<Conveyance>,
    /// A day's miles aboard, on any leg that has none of its own.
    pub(crate) vessel_miles: Option<Miles>,
    /// Left empty, they are found on the map as it is then, and kept.
    pub(crate) legs: Vec<Leg>,
    /// In place of the rules' pace, whatever the ground and the weather.
    pub(crate) daily_miles: Option<Miles>,
    pub(crate) rest: Rest,
    /// One of the game's paces, and the hours of a day's march, where it has a choice of them.
    pub(crate) pace: Option<String>,
    pub(crate) hours: Option<i64>,
    /// The totals of the saves that a forced march calls for, as typed.
    pub(crate) saves: RollsByCreature,
    /// The d20s of the saves that were not typed.
    pub(crate) app_saves: RollsByCreature,
    /// Its travellers leave that journey where it stands. Without legs or a goal of its own, this
    /// one takes over what is left of it, or with `turn_back` what is behind.
    pub(crate) continues: Option<JourneyId>,
    pub(crate) turn_back: bool,
    /// Its legs were taken over, and so follow any correction of the journey that it continues.
    pub(crate) same_way: bool,
    /// How far along that journey it was planned to begin. If a correction puts the group
    /// elsewhere by then, they walk the difference.
    pub(crate) fork: Option<Miles>,
    /// Anyone without a seat walks.
    pub(crate) seats: Vec<Seat>,
    pub(crate) vehicles: Vec<Vehicle>,
    /// Left out, food is not counted.
    pub(crate) supplies: Option<Supplies>,
    /// Without supplies of its own, it takes its travellers' share from the journey that it continues.
    pub(crate) shares_stores: bool,
    /// For its supplies. With neither of the next two, the present party's purse pays.
    pub(crate) paid: Money,
    pub(crate) payer: Option<CreatureId>,
    pub(crate) paying_party: Option<PartyId>,
    /// A day that is not listed is clear.
    pub(crate) weather: BTreeMap<Day, Weather>,
    pub(crate) roll_weather: bool,
    pub(crate) check_encounters: bool,
    /// Each of 1 to [`RollTable::DIE`].
    pub(crate) encounter_rolls: BTreeMap<Day, i64>,
    pub(crate) check_nights: bool,
    /// By the day whose evening begins the night.
    pub(crate) night_rolls: BTreeMap<Day, i64>,
    /// The game's tables serve for any terrain that the campaign has none for.
    pub(crate) game_tables: bool,
    /// Days on which the group stays in camp, and rests.
    pub(crate) lost_days: Vec<Day>,
    /// Days that are marched, and tire, but gain nothing.
    pub(crate) astray_days: Vec<Day>,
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

    /// As it was planned.
    pub(crate) fn route(&self) -> Route<'_> {
        Route { from: self.from, legs: &self.legs }
    }

    /// A day's miles on a leg, where the game's rules do not set them.
    pub(crate) fn typed_miles(&self, leg: &Leg, marching: &dyn Marching) -> Option<Miles> {
        match leg.by {
            Some(by) => {
                let typed = leg.daily_miles.or(self.vessel_miles).or(self.daily_miles);
                typed.or_else(|| Some(marching.vessel_miles(by)))
            }
            None => leg.daily_miles.or(self.daily_miles),
        }
    }

    /// Whether the game's rules set the miles of any leg.
    pub(crate) fn goes_by_the_rules(&self) -> bool {
        self.daily_miles.is_none() && !self.legs.iter().all(Leg::has_own_pace)
    }

    /// Whether a traveller never has to walk.
    pub(crate) fn carries(&self, who: CreatureId) -> bool {
        self.seats.iter().any(|seat| seat.who == who && seat.pulls.is_none())
            || self.legs.iter().all(|leg| leg.by.is_some())
    }

    pub(crate) fn encounter_roll(&self, day: Day, watch: Watch) -> Option<i64> {
        match watch {
            Watch::Day => self.encounter_rolls.get(&day).copied().filter(|_| self.check_encounters),
            Watch::Night => self.night_rolls.get(&day).copied().filter(|_| self.check_nights),
        }
    }

    /// Rolls again for what a check has found, and not for whether it finds anything.
    pub(crate) fn roll_again(&mut self, day: Day, watch: Watch, dice: &mut impl Roll) {
        let rolls = if watch == Watch::Day { &mut self.encounter_rolls } else { &mut self.night_rolls };
        if let Some(roll) = rolls.get_mut(&day) {
            *roll = (dice.die(RollTable::DIE / 100) - 1) * 100 + (*roll - 1) % 100 + 1;
        }
    }

    pub(crate) fn bill(&mut self) -> FoodBill<'_> {
        FoodBill { paid: &mut self.paid, payer: &mut self.payer, paying_party: &mut self.paying_party }
    }

    /// Takes out the seats and vehicles whose traveller, mount or team is no longer on it.
    pub(crate) fn drop_lost_seats(&mut self) {
        let is_along = |who| self.who.contains(&who);
        self.seats.retain(|seat| is_along(seat.who) && seat.rides.is_none_or(is_along));
        for number in (1..=self.vehicles.len() as i64).rev() {
            if self.seats.iter().all(|seat| seat.pulls != Some(number)) {
                self.vehicles.remove(number as usize - 1);
                self.seats.retain(|seat| seat.passenger != Some(number));
                for later in
                    self.seats.iter_mut().filter_map(|seat| seat.pulls.as_mut().or(seat.passenger.as_mut()))
                {
                    *later -= i64::from(*later > number);
                }
            }
        }
    }

    fn find_legs(&mut self, context: &Context<'_>) -> Result<()> {
        let (history, amended) = (context.history, context.amended::<Self>());
        let left =
            self.continues.and_then(|id| history.trip(id)).map(|trip| trip.parting(context.at, history));
        if let Some(old) = amended {
            if old.continues == self.continues && is_the_same_way(&old.legs, &self.legs) {
                return Ok(());
            }
            // A correction may have moved the group since its start was found.
            if old.from == self.from && old.fork.is_some() && self.legs.is_empty() {
                self.from = None;
            }
        }
        self.from = self.from.or(left.as_ref().and_then(|parting| parting.hex));
        match (self.from, self.to, &left) {
            _ if !self.legs.is_empty() => {}
            (_, _, Some(parting)) if self.turn_back => self.legs.clone_from(&parting.back),
            (_, None, Some(parting)) => self.legs.clone_from(&parting.onward),
            (Some(from), Some(to), _) => {
                let (stops, rules) = ([&[from], &self.via[..], &[to]].concat(), context.rules());
                let marching = rules.marching();
                let vessel = self.vessel.map(|by| {
                    let daily = self.vessel_miles.unwrap_or_else(|| marching.vessel_miles(by));
                    (by, Rate(daily.part_of(100, marching.miles_at(Rate(100)))))
                });
                self.legs = context.campaign.map().route(&stops, self.route, vessel, &rules.travel)?;
                // The miles already made towards the next hex count, if the new route enters it too.
                if let Some(parting) = left.as_ref().filter(|parting| parting.hex == Some(from))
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
        let left = left.filter(|parting| parting.hex == self.from);
        self.fork = left.as_ref().map(|parting| parting.walked).filter(|walked| !walked.is_near(Miles::ZERO));
        self.same_way = left.is_some_and(|parting| {
            is_the_same_way(&self.legs, if self.turn_back { &parting.back } else { &parting.onward })
        });
        Ok(())
    }

    fn resolve_terrain(&mut self, context: &Context<'_>) -> Result<()> {
        let rules = context.rules();
        let needs_a_pace = self.goes_by_the_rules() || self.daily_miles.is_none() && self.legs.is_empty();
        if needs_a_pace && !rules.marching().sets_a_pace() {
            let cause = "type the miles a day, as this campaign has no rules for travel";
            return Err(Refusal::of("daily_miles", cause));
        }
        for leg in &mut self.legs {
            leg.terrain = match rules.travel.terrain_name(&leg.terrain) {
                Err(_) if leg.has_own_pace() => leg.terrain.trim().to_lowercase(),
                // A leg that names no terrain is given this one, which not every game has.
                Err(_) if leg.terrain == Leg::plain_ground() => rules.travel.plainest_terrain().to_owned(),
                known => known?.to_owned(),
            };
        }
        Ok(())
    }

    /// An older release may have stored a larger one, which can still be amended.
    fn check_size(&self, context: &Context<'_>) -> Result<()> {
        let most = MOST_TRAVELLER_DAYS / self.who.len();
        let has_grown = context.amended::<Self>().is_none_or(|old| {
            old.who.len() < self.who.len() || old.legs != self.legs || old.daily_miles != self.daily_miles
        });
        if most < Self::MOST_DAYS && has_grown && self.fair_days(most + 1, context.at, context.history) > most
        {
            let cause = format!(
                "{} travellers can be on the move for at most {} days: the limit is {} travellers times days",
                self.who.len(),
                grouped(most as i64),
                grouped(MOST_TRAVELLER_DAYS as i64)
            );
            return Err(Refusal::of("legs", cause));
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

    fn resolve_seats(&mut self, rules: &Rules) -> Result<()> {
        for Vehicle { kind, .. } in &mut self.vehicles {
            let is_meant =
                |name: &str| same_name(name, kind) || same_name(name.split(" (").next().unwrap_or(""), kind);
            let Some(listed) = rules.vehicles().find(|vehicle| is_meant(&vehicle.name)) else {
                return Err(Refusal::not_among(
                    "vehicles",
                    kind,
                    rules.vehicles().map(|vehicle| vehicle.name.as_str()),
                ));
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
        let by_the_rules = || self.muster(context.at, context.history).1.speed;
        let speed = self.daily_miles.map_or_else(by_the_rules, |miles| f64::from(miles) as i64).max(1);
        let by_speed = (f64::from(self.route().miles()) * 4.0 / speed as f64) as usize;
        let by_the_day =
            if self.legs.iter().any(Leg::has_own_pace) || !context.rules().marching().goes_by_speed() {
                2 * self.fair_days(Self::MOST_DAYS, context.at, context.history)
            } else {
                0
            };
        let most_days = by_speed.max(by_the_day) + self.lost_days.len() + self.astray_days.len() + 7;
        let (mut dice, mut night_dice) = (context.dice(), Roller::seeded(context.dice().die(i64::MAX), 0));
        for day in (context.at.day().0..).map(Day).take(most_days.min(Self::MOST_DAYS / 2)) {
            let for_the_night = night_dice.die(RollTable::DIE);
            if self.check_nights {
                self.night_rolls.entry(day).or_insert(for_the_night);
            }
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
        self.find_legs(context)?;
        self.resolve_terrain(context)?;
        self.resolve_seats(context.rules())?;
        self.bill().resolve(context.campaign);
        sort_once(&mut self.lost_days);
        sort_once(&mut self.astray_days);
        self.notes.retain(|_, note| !note.trim().is_empty());
        // The pace is only worked out for a sound journey.
        self.app_saves.0.retain(|who, _| self.who.contains(who));
        self.validate(context.at, context.campaign)?;
        context.rules().marching().resolve_journey(self, context)?;
        self.check_size(context)?;
        if self.roll_weather || self.check_encounters || self.check_nights {
            self.roll_ahead(context);
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        self.check_order(context)?;
        let mut by_the_rules = self.legs.iter().filter(|leg| !leg.has_own_pace());
        by_the_rules.try_for_each(|leg| context.rules().travel.terrain_name(&leg.terrain).map(drop))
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
        self.pace.as_deref().map(|pace| check_name("pace", pace)).transpose()?;
        self.saves.validate("saves", &self.who, ANY_ROLL, campaign)?;
        self.app_saves.validate("app_saves", &self.who, 1..=20, campaign)?;

        within("hours", self.hours.unwrap_or(1), 1..=24)?;
        self.legs.iter().try_for_each(|leg| check_name("terrain", &leg.terrain))?;
        self.supplies.map(check_supplies).transpose()?;
        campaign.all_known("payer", self.payer)?;
        within("paid", self.paid.0, 0..=Money::LIMIT.0)?;
        for &roll in self.night_rolls.values() {
            within("night_rolls", roll, 1..=RollTable::DIE)?;
        }
        self.notes.values().try_for_each(|note| check_note("notes", note))?;
        for &roll in self.encounter_rolls.values() {
            within("encounter_rolls", roll, 1..=RollTable::DIE)?;
        }
        let by_day =
            [self.weather.len(), self.notes.len(), self.encounter_rolls.len(), self.night_rolls.len()];
        let mut listed = by_day.into_iter().chain([self.lost_days.len(), self.astray_days.len()]);
        listed.try_for_each(|days| at_most("days", days, Self::MOST_DAYS))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Courses, Affected::Trips]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let trip = history.trip(Id::new(entry.id))?;
        Some(shown!(history, { "days": trip.days.len(), "arrives_on": trip.arrives_on() }))
    }

    fn links(&self) -> Vec<EntryId> {
        [links(self.who.iter().copied()), links(self.continues), links(self.payer)].concat()
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.paying_party)
    }

    fn companions(&self, _: &Context<'_>) -> Vec<Fact> {
        food_payment(self.paid, self.payer, self.paying_party)
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.continues, gone);
        if self.who.len() > 1 {
            self.who.retain(|traveller| traveller.entry() != gone);
            self.drop_lost_seats();
            self.saves.forget(gone);
            self.app_saves.forget(gone);
        }
        self.bill().forget(gone);
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {} miles, {}", self.name, self.route().miles(), campaign.names(&self.who))
    }
}

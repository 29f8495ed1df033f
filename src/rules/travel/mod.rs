//! Chapter 9: a day's march, and the fatigue of many.

mod hex;
pub(crate) mod pace;
mod supplies;

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

pub(crate) use self::hex::Hex;
pub(crate) use self::supplies::{Supplies, price_of_food};
use crate::calendar::Term;
use crate::refusal::{Refusal, Result};
use crate::rules::figures::{Percent, between};
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::{capitalised, keywords, same_name};

keywords! {
    Way {
        Road = "road", "Road";
        Trail = "trail", "Trail";
    }
}

keywords! {
    Weather {
        Clear = "clear", "Clear";
        Rain = "rain", "Rain";
        HeavyRain = "heavy-rain", "Heavy rain";
        Snow = "snow", "Snow";
    }
}

keywords! {
    Rest {
        EverySeventhDay = "every-seventh-day", "Every seventh day";
        PressOn = "press-on", "Press on";
    }
}

keywords! {
    MixedTerrain {
        Majority = "majority", "By majority";
        Proportional = "proportional", "Proportional";
    }
}

/// A distance in fixed point. A mile has so many small factors that the thirds and ninths of
/// mixed terrain stay exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Miles(i64);

impl Miles {
    pub(crate) const ZERO: Self = Self(0);
    const UNITS: i64 = 256 * 729 * 125 * 7;
    const LIMIT: f64 = 100_000.0;

    pub(crate) const fn whole(miles: i64) -> Self {
        Self(miles * Self::UNITS)
    }

    /// A day's march at `speed` feet a round.
    pub(crate) fn per_day(speed: i64, rate: Percent) -> Self {
        Self(speed * rate.0 * (Self::UNITS / 100))
    }
}

impl TryFrom<f64> for Miles {
    type Error = Refusal;

    fn try_from(miles: f64) -> Result<Self> {
        if !(0.001..=Self::LIMIT).contains(&miles) {
            return Err(Refusal::new(format!(
                "must be more than 0 and at most {} miles, not {miles}",
                crate::words::grouped(Self::LIMIT as i64)
            )));
        }
        Ok(Self((miles * 1000.0).round() as i64 * (Self::UNITS / 1000)))
    }
}

impl From<Miles> for f64 {
    fn from(miles: Miles) -> Self {
        (miles.0 as f64 / (Miles::UNITS / 1000) as f64).round() / 1000.0
    }
}

/// To a tenth of a mile.
impl fmt::Display for Miles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (f64::from(*self) * 10.0).round() / 10.0)
    }
}

impl Add for Miles {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Miles {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Miles {
    fn sum<I: Iterator<Item = Self>>(distances: I) -> Self {
        distances.fold(Self::ZERO, Add::add)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Leg {
    pub(crate) miles: Miles,
    #[serde(default = "Leg::plain_ground")]
    pub(crate) terrain: String,
    pub(crate) way: Option<Way>,
    /// Where it ends, on a route over the map.
    pub(crate) hex: Option<Hex>,
}

impl Leg {
    fn plain_ground() -> String {
        "open".to_owned()
    }

    /// Notes the house rules that bear on its rate.
    pub(crate) fn mark(&self, working: &mut Working, weather: Weather, rules: &Rules) {
        let terrain = format!("travel.terrain.{}", self.terrain);
        let keys: &[&str] = match (weather, self.way) {
            (Weather::Clear | Weather::Rain | Weather::HeavyRain, Some(Way::Road)) => &["travel.road"],
            (Weather::Clear | Weather::Rain, Some(Way::Trail)) => &["travel.trail"],
            (Weather::Clear | Weather::Rain, None) => &[&terrain],
            (Weather::HeavyRain | Weather::Snow, _) => &[&terrain, "travel.bad-weather"],
        };
        rules.mark(working, keys);
    }
    /// "Road", "Forest".
    pub(crate) fn ground(&self) -> String {
        self.way.map_or_else(|| capitalised(&self.terrain), |way| way.to_string())
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TravelRules {
    road: Percent,
    trail: Percent,
    bad_weather: Percent,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) days_before_rest: i64,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) rest_removes: i64,
    pub(crate) terrain: BTreeMap<String, Percent>,
    pub(crate) riders_halve: bool,
    pub(crate) riders_tire: bool,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    pub(crate) person_weighs: i64,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    pub(crate) saddle_weighs: i64,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) laden_speed: i64,
    fresh_keeps: Term,
    dried_keeps: Term,
    /// By season, in lower case.
    pub(crate) weather: BTreeMap<String, BTreeMap<Weather, u16>>,
}

impl TravelRules {
    /// The terrain's own spelling of `name`.
    pub(crate) fn terrain_name(&self, name: &str) -> Result<&str> {
        let terrains = self.terrain.keys().map(String::as_str);
        terrains
            .clone()
            .find(|each| same_name(each, name))
            .ok_or_else(|| Refusal::not_among("terrain", name, terrains))
    }

    /// Whether a leg is too rough for wheels.
    pub(crate) fn stops_wheels(&self, leg: &Leg) -> bool {
        self.rate(&leg.terrain, leg.way, Weather::Clear) < self.bad_weather
    }

    /// A usable way overrides the ground; otherwise the worse of ground and weather counts.
    pub(crate) fn rate(&self, terrain: &str, way: Option<Way>, weather: Weather) -> Percent {
        let ground = || self.terrain.get(terrain).copied().unwrap_or(self.bad_weather);
        match (weather, way) {
            (Weather::Clear | Weather::Rain | Weather::HeavyRain, Some(Way::Road)) => self.road,
            (Weather::Clear | Weather::Rain, Some(Way::Trail)) => self.trail,
            (Weather::Clear | Weather::Rain, None) => ground(),
            (Weather::HeavyRain | Weather::Snow, _) => ground().min(self.bad_weather),
        }
    }
}

/// What is left of a route.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ahead<'a> {
    legs: &'a [Leg],
    /// How much of the first leg is already behind.
    done: Miles,
}

impl<'a> Ahead<'a> {
    /// What remains of `legs` after `walked`.
    pub(crate) fn of(legs: &'a [Leg], walked: Miles) -> Self {
        Self { legs, done: Miles::ZERO }.after(walked)
    }

    #[must_use]
    pub(crate) fn after(mut self, walked: Miles) -> Self {
        self.done = self.done + walked;
        while let Some((first, rest)) = self.legs.split_first().filter(|(first, _)| first.miles <= self.done)
        {
            self = Self { legs: rest, done: self.done - first.miles };
        }
        self
    }

    pub(crate) fn is_empty(self) -> bool {
        self.legs.is_empty()
    }

    /// Each leg with the miles that are left of it.
    pub(crate) fn stretches(self) -> impl Iterator<Item = (&'a Leg, Miles)> {
        self.legs
            .iter()
            .enumerate()
            .map(move |(index, leg)| (leg, if index == 0 { leg.miles - self.done } else { leg.miles }))
    }
}

/// The part of one leg that a day covers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stretch<'a> {
    pub(crate) leg: &'a Leg,
    rate: Percent,
    pub(crate) miles: Miles,
}

/// One day's march of a group whose slowest member moves `speed` feet a round.
#[derive(Debug, Clone)]
pub(crate) struct March<'a> {
    speed: i64,
    weather: Weather,
    pub(crate) stretches: Vec<Stretch<'a>>,
    /// The rate that set the whole day's distance, when going by majority.
    majority: Option<Percent>,
}

impl<'a> March<'a> {
    pub(crate) fn plan(ahead: Ahead<'a>, speed: i64, weather: Weather, rules: &Rules) -> Self {
        let rated = || {
            ahead.stretches().map(|(leg, miles)| Stretch {
                leg,
                rate: rules.travel.rate(&leg.terrain, leg.way, weather),
                miles,
            })
        };
        let estimate = proportionally(rated(), speed);
        let is_mixed = estimate.iter().any(|stretch| stretch.rate != estimate[0].rate);
        let majority = (is_mixed && rules.mixed_terrain == MixedTerrain::Majority)
            .then(|| most_travelled(&estimate))
            .flatten();
        let stretches = majority.map_or(estimate, |rate| by_majority(rated(), speed, rate));
        Self { speed, weather, stretches, majority }
    }

    pub(crate) fn miles(&self) -> Miles {
        self.stretches.iter().map(|stretch| stretch.miles).sum()
    }

    pub(crate) fn explained(&self, rules: &Rules) -> Explained<Miles> {
        let mut working = rules
            .working(Source::Ruling(9), &["mixed-terrain"])
            .step("Slowest speed", Figure::Feet(self.speed));
        for alike in self.stretches.chunk_by(|a, b| a.rate == b.rate && a.leg.ground() == b.leg.ground()) {
            let (ground, rate) = (alike[0].leg.ground(), alike[0].rate);
            alike[0].leg.mark(&mut working, self.weather, rules);
            let label = format!(
                "{ground}, {}: {}% is {} a day",
                self.weather.to_string().to_lowercase(),
                rate.0,
                Miles::per_day(self.speed, rate)
            );
            working.push(label, Figure::Miles(alike.iter().map(|stretch| stretch.miles).sum()));
        }
        if let Some(rate) = self.majority {
            working.push(
                format!("Most of the day is at {}%, so at most", rate.0),
                Figure::Miles(Miles::per_day(self.speed, rate)),
            );
        }
        working.total("Covered", Figure::Miles(self.miles())).gives(self.miles())
    }
}

/// Spends the day on each stretch at that stretch's own rate.
fn proportionally<'a>(ahead: impl Iterator<Item = Stretch<'a>>, speed: i64) -> Vec<Stretch<'a>> {
    // What is left of the day, as the distance that it would cover at 100%.
    let mut day_left = Miles::whole(speed).0;
    let mut covered = Vec::new();
    for stretch in ahead {
        let reach = Miles((day_left * stretch.rate.0 + 99) / 100);
        covered.push(Stretch { miles: stretch.miles.min(reach), ..stretch });
        if stretch.miles >= reach {
            break;
        }
        day_left -= stretch.miles.0 * 100 / stretch.rate.0;
    }
    covered
}

fn miles_at(rate: Percent, stretches: &[Stretch<'_>]) -> Miles {
    stretches.iter().filter(|stretch| stretch.rate == rate).map(|stretch| stretch.miles).sum()
}

/// The slower rate wins a tie.
fn most_travelled(stretches: &[Stretch<'_>]) -> Option<Percent> {
    stretches
        .iter()
        .map(|stretch| stretch.rate)
        .max_by_key(|&rate| (miles_at(rate, stretches), std::cmp::Reverse(rate)))
}

/// Goes as far as `majority` allows, but never over more of a ground than a whole day of it.
fn by_majority<'a>(
    ahead: impl Iterator<Item = Stretch<'a>>,
    speed: i64,
    majority: Percent,
) -> Vec<Stretch<'a>> {
    let mut day_left = Miles::per_day(speed, majority);
    let mut covered = Vec::new();
    for stretch in ahead {
        let reach = day_left.min(Miles::per_day(speed, stretch.rate) - miles_at(stretch.rate, &covered));
        covered.push(Stretch { miles: stretch.miles.min(reach), ..stretch });
        if stretch.miles >= reach {
            break;
        }
        day_left = day_left - stretch.miles;
    }
    covered
}

/// How worn one creature is by travel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Fatigue {
    pub(crate) days_in_a_row: i64,
    pub(crate) points: i64,
}

impl Fatigue {
    #[must_use]
    pub(crate) fn after_travel_day(self, rules: &TravelRules) -> Self {
        let starts_another_stint = self.days_in_a_row > 0 && self.days_in_a_row % rules.days_before_rest == 0;
        Self { days_in_a_row: self.days_in_a_row + 1, points: self.points + i64::from(starts_another_stint) }
    }

    #[must_use]
    pub(crate) fn after_rest(self, days: i64, points_a_day: i64) -> Self {
        let rested = Self { days_in_a_row: 0, points: (self.points - days * points_a_day).max(0) };
        if days <= 0 { self } else { rested }
    }

    pub(crate) fn is_due_a_rest(self, rules: &TravelRules) -> bool {
        self.days_in_a_row >= rules.days_before_rest
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn leg(miles: i64, terrain: &str, way: Option<Way>) -> Leg {
        Leg { miles: Miles::whole(miles), terrain: terrain.into(), way, hex: None }
    }

    fn first_day(legs: &[Leg], speed: i64, weather: Weather, rules: &Rules) -> f64 {
        March::plan(Ahead::of(legs, Miles::ZERO), speed, weather, rules).miles().into()
    }

    #[test]
    fn every_cell_of_the_overland_table() {
        #[rustfmt::skip]
        const TABLE_9_1: [[u8; 4]; 8] = [
            [9, 6, 4, 3], [18, 12, 8, 6], [27, 18, 12, 9], [36, 24, 16, 12],
            [45, 30, 20, 15], [54, 36, 24, 18], [63, 42, 28, 21], [72, 48, 32, 24],
        ];
        let grounds = [
            leg(99, "swamp", Some(Way::Road)),
            leg(99, "open", None),
            leg(99, "forest", None),
            leg(99, "mountain", None),
        ];
        for (speed, row) in (10..).step_by(10).zip(TABLE_9_1) {
            let miles =
                grounds.clone().map(|ground| first_day(&[ground], speed, Weather::Clear, Rules::darkest()));
            assert_eq!(miles, row.map(f64::from), "{speed} ft");
        }
    }

    #[test]
    fn bad_weather_leaves_the_ground_beneath_at_forty_percent_at_most() {
        for (terrain, way, weather, miles) in [
            ("open", Some(Way::Road), Weather::HeavyRain, 36.0),
            ("open", Some(Way::Road), Weather::Snow, 16.0),
            ("open", Some(Way::Trail), Weather::Rain, 36.0),
            ("open", Some(Way::Trail), Weather::HeavyRain, 16.0),
            ("mountain", Some(Way::Road), Weather::Snow, 12.0),
            ("forest", None, Weather::HeavyRain, 16.0),
        ] {
            assert_eq!(
                first_day(&[leg(99, terrain, way)], 40, weather, Rules::darkest()),
                miles,
                "{terrain} {way:?} {weather}"
            );
        }
    }

    #[test]
    fn mixed_terrain_goes_by_majority_up_to_a_full_day_of_the_slower_ground() {
        let proportional = Rules::darkest().with("mixed-terrain", &json!("proportional")).unwrap();
        // Road miles before the mountain; then the day by majority, and proportionally.
        for (road, majority, estimate) in [(10, 19.0, 15.667), (3, 9.0, 11.0), (24, 27.0, 25.0)] {
            let legs = [leg(road, "open", Some(Way::Road)), leg(99, "mountain", None)];
            assert_eq!(first_day(&legs, 30, Weather::Clear, Rules::darkest()), majority);
            assert_eq!(first_day(&legs, 30, Weather::Clear, &proportional), estimate);
        }
    }

    #[test]
    fn fatigue_comes_on_the_seventh_and_thirteenth_day_and_leaves_a_point_a_day() {
        let after = |days| {
            (0..days).fold(Fatigue::default(), |worn, _| worn.after_travel_day(&Rules::darkest().travel))
        };
        assert_eq!([6, 7, 12, 13, 19].map(|days| after(days).points), [0, 1, 1, 2, 3]);
        assert_eq!(after(13).after_rest(1, 1), Fatigue { days_in_a_row: 0, points: 1 });
    }
}

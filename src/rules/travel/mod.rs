//! The ground, the weather, and the rates that they allow.

mod fatigue;
mod hex;
mod miles;
pub(crate) mod pace;
mod route;
mod stages;
mod supplies;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use self::fatigue::Fatigue;
pub(crate) use self::hex::Hex;
pub(crate) use self::miles::Miles;
pub(crate) use self::route::{Ahead, Route, is_the_same_way};
pub(crate) use self::stages::{Stage, stages};
pub(crate) use self::supplies::{Mouths, Stores, Supplies};
use crate::calendar::Term;
use crate::refusal::{Refusal, Result};
use crate::rules::figures::between;
use crate::rules::{Rules, Working};
use crate::words::{capitalised, keywords, same_name};

keywords! {
    Way {
        Road = "road", "Road";
        Trail = "trail", "Trail";
    }
}

keywords! {
    /// What carries a whole group, so that nobody walks.
    Conveyance {
        Boat = "boat", "By boat";
        Flight = "flight", "By air";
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Leg {
    pub(crate) miles: Miles,
    #[serde(default = "Leg::plain_ground")]
    pub(crate) terrain: String,
    pub(crate) way: Option<Way>,
    /// Where it ends, on a route over the map.
    pub(crate) hex: Option<Hex>,
    #[serde(default)]
    pub(crate) by: Option<Conveyance>,
    /// In place of the journey's pace.
    #[serde(default)]
    pub(crate) daily_miles: Option<Miles>,
}

impl Leg {
    /// On foot and off the road.
    pub(crate) fn over(terrain: &str, miles: Miles) -> Self {
        Self { miles, terrain: terrain.to_owned(), way: None, hex: None, by: None, daily_miles: None }
    }

    /// The rules then need not know its terrain.
    pub(crate) fn has_own_pace(&self) -> bool {
        self.by.is_some() || self.daily_miles.is_some()
    }

    pub(crate) fn plain_ground() -> String {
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

    /// "Road", "Forest", "By boat".
    pub(crate) fn ground(&self) -> String {
        match (self.by, self.way) {
            (Some(by), _) => by.to_string(),
            (_, Some(way)) => way.to_string(),
            _ => capitalised(&self.terrain),
        }
    }
}

/// How far a day goes on some ground, in the game's own unit. It is safe to divide by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Rate(#[serde(deserialize_with = "between::<_, 1, 1000>")] pub(crate) i64);

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct TravelRules {
    road: Rate,
    trail: Rate,
    bad_weather: Rate,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) days_before_rest: i64,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) rest_removes: i64,
    pub(crate) terrain: BTreeMap<String, Rate>,
    pub(crate) riders_halve: bool,
    pub(crate) riders_tire: bool,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    pub(crate) person_weighs: i64,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    pub(crate) saddle_weighs: i64,
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) laden_speed: i64,
    pub(crate) fresh_keeps: Term,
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
            .find(|known| same_name(known, name))
            .ok_or_else(|| Refusal::not_among("terrain", name, terrains))
    }

    /// Open ground, or else the first of the quickest.
    pub(crate) fn plainest_terrain(&self) -> &str {
        if let Some(plain) = ["open", "grassland"].into_iter().find(|&name| self.terrain.contains_key(name)) {
            return plain;
        }
        self.terrain.iter().rev().max_by_key(|(_, rate)| **rate).map_or("open", |(name, _)| name)
    }

    /// Whether a leg is too rough for wheels.
    pub(crate) fn stops_wheels(&self, leg: &Leg) -> bool {
        self.rate_of(leg, Weather::Clear) < self.bad_weather
    }

    pub(crate) fn rate_of(&self, leg: &Leg, weather: Weather) -> Rate {
        self.rate(&leg.terrain, leg.way, weather)
    }

    /// A usable way overrides the ground; otherwise the worse of ground and weather counts.
    pub(crate) fn rate(&self, terrain: &str, way: Option<Way>, weather: Weather) -> Rate {
        let ground = || self.terrain.get(terrain).copied().unwrap_or(self.bad_weather);
        match (weather, way) {
            (Weather::Clear | Weather::Rain | Weather::HeavyRain, Some(Way::Road)) => self.road,
            (Weather::Clear | Weather::Rain, Some(Way::Trail)) => self.trail,
            (Weather::Clear | Weather::Rain, None) => ground(),
            (Weather::HeavyRain | Weather::Snow, _) => ground().min(self.bad_weather),
        }
    }
}

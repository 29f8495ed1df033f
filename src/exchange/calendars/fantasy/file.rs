//! As much of a Fantasy Calendar export as is read. Months count from 0, and days from 1.

use serde::Deserialize;
use serde_json::Value;

use crate::exchange::json::{Real, Whole};

#[derive(Deserialize)]
pub(super) struct File {
    #[serde(default)]
    pub(super) name: String,
    pub(super) static_data: World,
    pub(super) dynamic_data: Date,
    /// Read one by one, so that an odd one costs only itself.
    #[serde(default)]
    pub(super) events: Vec<Value>,
    #[serde(default)]
    pub(super) categories: Vec<Value>,
}

#[derive(Deserialize)]
pub(super) struct World {
    pub(super) year_data: Year,
    pub(super) clock: Option<Clock>,
    #[serde(default)]
    pub(super) settings: Settings,
    #[serde(default)]
    pub(super) moons: Vec<Moon>,
    #[serde(default)]
    pub(super) eras: Vec<Era>,
    #[serde(default)]
    pub(super) seasons: Seasons,
    #[serde(default)]
    pub(super) cycles: Cycles,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) year_zero_exists: bool,
}

#[derive(Deserialize)]
pub(super) struct Clock {
    pub(super) hours: Whole,
    pub(super) minutes: Whole,
}

#[derive(Deserialize)]
pub(super) struct Year {
    pub(super) global_week: Vec<String>,
    pub(super) first_day: Whole,
    pub(super) overflow: bool,
    pub(super) timespans: Vec<Timespan>,
    #[serde(default)]
    pub(super) leap_days: Vec<LeapDay>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Timespan {
    pub(super) name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) length: Whole,
    pub(super) interval: Whole,
    pub(super) offset: Whole,
    pub(super) week: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct LeapDay {
    pub(super) name: String,
    pub(super) timespan: Whole,
    pub(super) interval: Value,
    pub(super) offset: Whole,
    pub(super) cyclic_interval: bool,
    pub(super) intercalary: bool,
    pub(super) day: Whole,
    pub(super) not_numbered: bool,
    pub(super) adds_week_day: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Date {
    pub(super) year: Whole,
    pub(super) timespan: Whole,
    pub(super) day: Whole,
    pub(super) hour: Option<Whole>,
    pub(super) minute: Option<Whole>,
    pub(super) epoch: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Moon {
    pub(super) name: String,
    pub(super) cycle: Real,
    pub(super) shift: Real,
    pub(super) granularity: Option<Whole>,
    pub(super) custom_phase: bool,
    pub(super) hidden: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Era {
    pub(super) name: String,
    pub(super) date: Date,
    pub(super) settings: EraSettings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct EraSettings {
    pub(super) starting_era: bool,
    pub(super) restart: bool,
    pub(super) ends_year: bool,
    pub(super) use_custom_format: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Seasons {
    pub(super) data: Vec<Season>,
    pub(super) locations: Vec<Value>,
    pub(super) global_settings: SeasonSettings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Season {
    pub(super) name: String,
    pub(super) timespan: Option<Whole>,
    pub(super) day: Option<Whole>,
    pub(super) transition_length: Real,
    pub(super) duration: Real,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SeasonSettings {
    pub(super) periodic_seasons: bool,
    pub(super) season_offset: Real,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Cycles {
    pub(super) data: Vec<Value>,
}

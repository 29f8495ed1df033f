//! As much of a Fantasy Calendar export as is read. Months count from 0, and days from 1.

use serde::Deserialize;
use serde_json::Value;

use crate::exchange::json::{Real, Whole};

#[derive(Deserialize)]
pub(in crate::exchange::calendars) struct File {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) static_data: World,
    pub(crate) dynamic_data: Date,
    /// Read one by one, so that an odd one costs only itself.
    #[serde(default)]
    pub(crate) events: Vec<Value>,
    #[serde(default)]
    pub(crate) categories: Vec<Value>,
}

#[derive(Default, Deserialize)]
pub(in crate::exchange::calendars) struct World {
    pub(crate) year_data: Year,
    pub(crate) clock: Option<Clock>,
    #[serde(default)]
    pub(crate) settings: Settings,
    #[serde(default)]
    pub(crate) moons: Vec<Moon>,
    #[serde(default)]
    pub(crate) eras: Vec<Era>,
    #[serde(default)]
    pub(crate) seasons: Seasons,
    #[serde(default)]
    pub(crate) cycles: Cycles,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Settings {
    pub(crate) year_zero_exists: bool,
    pub(crate) hide_events: bool,
    pub(crate) hide_moons: bool,
    pub(crate) hide_eras: bool,
    /// The players see no day after the current one.
    pub(crate) only_reveal_today: bool,
}

#[derive(Deserialize)]
pub(in crate::exchange::calendars) struct Clock {
    pub(crate) hours: Whole,
    pub(crate) minutes: Whole,
}

#[derive(Default, Deserialize)]
pub(in crate::exchange::calendars) struct Year {
    pub(crate) global_week: Vec<String>,
    pub(crate) first_day: Whole,
    pub(crate) overflow: bool,
    pub(crate) timespans: Vec<Timespan>,
    #[serde(default)]
    pub(crate) leap_days: Vec<LeapDay>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Timespan {
    pub(crate) name: String,
    #[serde(rename = "type")]
    pub(crate) kind: String,
    pub(crate) length: Whole,
    pub(crate) interval: Whole,
    pub(crate) offset: Whole,
    pub(crate) week: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct LeapDay {
    pub(crate) name: String,
    pub(crate) timespan: Whole,
    pub(crate) interval: Value,
    pub(crate) offset: Whole,
    pub(crate) cyclic_interval: bool,
    pub(crate) intercalary: bool,
    pub(crate) day: Whole,
    pub(crate) not_numbered: bool,
    pub(crate) adds_week_day: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Date {
    pub(crate) year: Whole,
    pub(crate) timespan: Whole,
    pub(crate) day: Whole,
    pub(crate) hour: Option<Whole>,
    pub(crate) minute: Option<Whole>,
    pub(crate) epoch: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Moon {
    pub(crate) name: String,
    pub(crate) cycle: Real,
    pub(crate) shift: Real,
    pub(crate) granularity: Option<Whole>,
    pub(crate) custom_phase: bool,
    pub(crate) custom_cycle: Value,
    pub(crate) cycle_rounding: Value,
    pub(crate) hidden: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Era {
    pub(crate) name: String,
    pub(crate) date: Date,
    pub(crate) settings: EraSettings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct EraSettings {
    pub(crate) starting_era: bool,
    pub(crate) restart: bool,
    pub(crate) ends_year: bool,
    pub(crate) use_custom_format: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Seasons {
    pub(crate) data: Vec<Season>,
    pub(crate) locations: Vec<Value>,
    pub(crate) global_settings: SeasonSettings,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Season {
    pub(crate) name: String,
    pub(crate) timespan: Option<Whole>,
    pub(crate) day: Option<Whole>,
    pub(crate) transition_length: Real,
    pub(crate) duration: Real,
    pub(crate) time: Sun,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Sun {
    sunrise: Date,
    sunset: Date,
}

impl Sun {
    /// In minutes.
    pub(crate) fn daylight(&self) -> i64 {
        let minutes = |time: &Date| time.hour.unwrap_or_default().0 * 60 + time.minute.unwrap_or_default().0;
        minutes(&self.sunset) - minutes(&self.sunrise)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct SeasonSettings {
    pub(crate) periodic_seasons: bool,
    pub(crate) season_offset: Real,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::exchange::calendars) struct Cycles {
    pub(crate) data: Vec<Value>,
}

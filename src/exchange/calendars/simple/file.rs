//! As much of a Simple Calendar file as is read. The aliases are the keys of its first version.

use serde::Deserialize;
use serde_json::Value;

use crate::exchange::json::{Real, Whole};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    #[serde(default)]
    pub(super) id: String,
    #[serde(default)]
    pub(super) name: String,
    pub(super) current_date: Option<Date>,
    #[serde(alias = "monthSettings")]
    pub(super) months: Vec<Month>,
    #[serde(alias = "weekdaySettings", default)]
    pub(super) weekdays: Vec<Weekday>,
    #[serde(alias = "yearSettings", default)]
    pub(super) year: Year,
    #[serde(alias = "leapYearSettings", default)]
    pub(super) leap_year: LeapYear,
    #[serde(alias = "timeSettings")]
    pub(super) time: Option<Clock>,
    #[serde(alias = "moonSettings", default)]
    pub(super) moons: Vec<Moon>,
    #[serde(alias = "seasonSettings", default)]
    pub(super) seasons: Vec<Season>,
    #[serde(alias = "generalSettings", default)]
    pub(super) general: Value,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Date {
    pub(super) year: Whole,
    pub(super) month: Whole,
    pub(super) day: Whole,
    pub(super) hour: Whole,
    pub(super) minute: Whole,
    /// Of the day in the current date, and of the minute in a note's.
    pub(super) seconds: Whole,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Month {
    pub(super) name: String,
    pub(super) number_of_days: Whole,
    pub(super) number_of_leap_year_days: Option<Whole>,
    pub(super) intercalary: bool,
    pub(super) intercalary_include: bool,
    pub(super) starting_weekday: Option<Whole>,
    pub(super) numeric_representation_offset: Whole,
}

#[derive(Deserialize)]
pub(super) struct Weekday {
    pub(super) name: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Year {
    pub(super) numeric_representation: Whole,
    /// The year that begins on `first_weekday`.
    pub(super) year_zero: Whole,
    pub(super) first_weekday: Whole,
    pub(super) prefix: String,
    pub(super) postfix: String,
    pub(super) year_names: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LeapYear {
    pub(super) rule: String,
    pub(super) custom_mod: Whole,
    pub(super) starting_year: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Clock {
    pub(super) hours_in_day: Whole,
    pub(super) minutes_in_hour: Whole,
    pub(super) seconds_in_minute: Whole,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Moon {
    pub(super) name: String,
    pub(super) cycle_length: Real,
    pub(super) cycle_day_adjust: Real,
    pub(super) first_new_moon: NewMoon,
    pub(super) phases: Vec<Phase>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Phase {
    pub(super) name: String,
    pub(super) length: Real,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct NewMoon {
    pub(super) year: Whole,
    pub(super) month: Whole,
    pub(super) day: Whole,
    pub(super) year_reset: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Season {
    pub(super) name: String,
    pub(super) starting_month: Whole,
    pub(super) starting_day: Whole,
    pub(super) sunrise_time: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NoteData {
    pub(super) start_date: Date,
    pub(super) end_date: Option<Date>,
    #[serde(default)]
    pub(super) all_day: bool,
    #[serde(default)]
    pub(super) repeats: Whole,
}

//! A calendar as its author describes it. Months and weekdays are counted from 1 throughout.

use serde::{Deserialize, Serialize};

use super::{LeapRule, Moon};
use crate::refusal::{Refusal, Result, at_most, within};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CalendarSpec {
    pub(crate) name: String,
    /// The day count on which year 1 begins. Shifting it renames every date and moves nothing.
    pub(crate) epoch: i64,
    /// Without one, year −1 runs into year 1.
    pub(crate) year_zero: bool,
    /// The weekday on which year 1 begins.
    pub(crate) first_weekday: i64,
    pub(crate) weekdays: Vec<String>,
    pub(crate) months: Vec<Month>,
    pub(crate) leap_days: Vec<LeapDay>,
    pub(crate) eras: Vec<Era>,
    pub(crate) seasons: Vec<Season>,
    pub(crate) moons: Vec<Moon>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Month {
    pub(crate) name: String,
    pub(crate) days: i64,
    /// Its days pass outside the week.
    pub(crate) festival: bool,
    /// For a leap month, the years that have it.
    pub(crate) only_in: Option<LeapRule>,
    /// The weekday that it always begins on, whatever came before.
    pub(crate) starts_on: Option<i64>,
    /// Added to the numbers of its days.
    pub(crate) number_offset: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LeapDay {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) month: i64,
    pub(crate) years: LeapRule,
    /// Set for a day outside the week, inserted after this day; otherwise the month grows by a day.
    #[serde(default)]
    pub(crate) festival_after: Option<i64>,
    /// It goes by its name, and later days keep their numbers.
    #[serde(default)]
    pub(crate) unnumbered: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Era {
    pub(crate) name: String,
    pub(crate) year: i64,
    pub(crate) month: i64,
    pub(crate) day: i64,
    /// Its first year is called year 1.
    pub(crate) restarts: bool,
}

impl Era {
    /// One that has always been running.
    pub(crate) fn from_the_beginning(name: String) -> Self {
        Self { name, year: -super::dates::LAST_YEAR, month: 1, day: 1, restarts: false }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Season {
    pub(crate) name: String,
    pub(crate) month: i64,
    pub(crate) day: i64,
}

const BUILT_IN: [(&str, &str); 2] = [
    ("plain", include_str!("../../assets/calendars/plain.toml")),
    ("gregorian", include_str!("../../assets/calendars/gregorian.toml")),
];

impl CalendarSpec {
    pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub(crate) fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(toml::from_str(text).expect("the built-in calendars are tested"))
    }

    pub(super) fn check(&self) -> Result<()> {
        let (months, week) = (self.months.len() as i64, self.weekdays.len() as i64);
        within("months", months, 1..=100)?;
        within("weekdays", week, 1..=100)?;
        within("first_weekday", self.first_weekday, 1..=week)?;
        within("epoch", self.epoch, -1_000_000_000..=1_000_000_000)?;
        at_most("leap_days", self.leap_days.len(), 100)?;
        at_most("eras", self.eras.len(), 200)?;
        at_most("seasons", self.seasons.len(), 100)?;
        at_most("moons", self.moons.len(), 100)?;
        for month in &self.months {
            within("days", month.days, 0..=1000)
                .and(within("starts_on", month.starts_on.unwrap_or(1), 1..=week))
                .and(within("number_offset", month.number_offset, -1000..=1000))
                .map_err(|refusal| refusal.in_context(&month.name))?;
        }
        let ordinary_days =
            self.months.iter().filter(|month| month.only_in.is_none()).map(|month| month.days).sum();
        within("days in an ordinary year", ordinary_days, 1..=10_000)?;
        for leap_day in &self.leap_days {
            within("a leap day's month", leap_day.month, 1..=months)?;
            within("festival_after", leap_day.festival_after.unwrap_or(0), 0..=1000)?;
        }
        for era in &self.eras {
            within("an era's year", era.year, -1_000_000..=1_000_000)?;
            within("an era's month", era.month, 1..=months)?;
        }
        for season in &self.seasons {
            within("a season's month", season.month, 1..=months)?;
        }
        match self
            .moons
            .iter()
            .find(|moon| !(moon.cycle.is_finite() && moon.cycle > 0.0 && moon.shift.is_finite()))
        {
            Some(moon) => {
                Err(Refusal::of("moons", format!("{} needs a cycle of more than 0 days", moon.name)))
            }
            None => Ok(()),
        }
    }
}

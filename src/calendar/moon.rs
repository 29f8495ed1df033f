//! Moons and their phases.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Day;
use crate::refusal::{Refusal, Result, at_most};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Moon {
    pub(crate) name: String,
    /// Days from one new moon to the next.
    pub(crate) cycle: f64,
    /// The day count of any new moon, so that renaming days leaves the sky as it is.
    pub(crate) shift: f64,
    #[serde(skip_serializing_if = "Phases::is_empty")]
    pub(crate) phases: Phases,
}

/// A moon's own phases from the new moon on, each with its days: `Dark 1, Growing 13.5`.
/// Without any, it has the usual eight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Phases(Vec<(String, f64)>);

impl Moon {
    pub(crate) const USUAL_PHASES: [&'static str; 8] = [
        "new",
        "waxing crescent",
        "first quarter",
        "waxing gibbous",
        "full",
        "waning gibbous",
        "last quarter",
        "waning crescent",
    ];

    /// Days since it was last new.
    pub(crate) fn age(&self, day: Day) -> f64 {
        (day.0 as f64 - self.shift).rem_euclid(self.cycle)
    }

    pub(crate) fn set_age(&mut self, age: f64, day: Day) {
        self.shift = day.0 as f64 - age;
    }

    pub(crate) fn phase(&self, day: Day) -> &str {
        let mut left = self.age(day);
        let Some((first, _)) = self.phases.0.first() else {
            return Self::USUAL_PHASES[(left / self.cycle * 8.0).round() as usize % 8];
        };
        let current = self.phases.0.iter().find(|(_, days)| {
            left -= days;
            left < 0.0
        });
        current.map_or(first, |(name, _)| name)
    }

    /// "new" or "full" on the one day that is nearest to it.
    pub(crate) fn turns(&self, day: Day) -> Option<&'static str> {
        let is_nearest = |age: f64| (self.age(day) - age + 0.5).rem_euclid(self.cycle) < 1.0;
        [("new", 0.0), ("full", self.cycle / 2.0)]
            .into_iter()
            .find(|&(_, age)| is_nearest(age))
            .map(|(phase, _)| phase)
    }

    /// The first day, from `from` on, that is the nearest to its being `age` days old.
    pub(crate) fn next_aged(&self, age: f64, from: Day) -> Day {
        /// Beyond any calendar's reach, and short of an overflow.
        const FARTHEST: f64 = 2e9;
        from + (age - self.age(from) + 0.5).rem_euclid(self.cycle).min(FARTHEST) as i64
    }

    /// The first day, from `from` on, when it is as it was on `like`. What fell on the day of a new
    /// moon, a full moon or a quarter keeps to that.
    pub(crate) fn next_as_on(&self, like: Day, from: Day) -> Day {
        let mut quarters = (0..4).map(|quarter| self.cycle * f64::from(quarter) / 4.0);
        let quarter = quarters.find(|&age| self.next_aged(age, like) == like);
        self.next_aged(quarter.unwrap_or(self.age(like)), from)
    }
}

impl Phases {
    pub(crate) fn new(phases: impl IntoIterator<Item = (String, f64)>) -> Result<Self> {
        let tidy = |name: String| itertools::join(name.replace(',', " ").split_whitespace(), " ");
        let phases: Vec<_> = phases.into_iter().map(|(name, days)| (tidy(name), days)).collect();
        at_most("phases", phases.len(), 1000)?;
        if phases.iter().any(|(name, days)| name.is_empty() || !days.is_finite() || *days < 0.0) {
            return Err(Refusal::of("phases", "each needs a name and its days"));
        }
        Ok(Self(phases))
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromStr for Phases {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let phase = |words: &str| {
            let (name, days) = words.trim().rsplit_once(char::is_whitespace)?;
            Some((name.to_owned(), days.parse().ok()?))
        };
        let phases: Option<Vec<_>> =
            text.split(',').filter(|words| !words.trim().is_empty()).map(phase).collect();
        Self::new(phases.ok_or_else(|| Refusal::new("write the phases like Dark 1, Growing 13.5, Bright 1"))?)
    }
}

impl fmt::Display for Phases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&itertools::join(self.0.iter().map(|(name, days)| format!("{name} {days}")), ", "))
    }
}

impl TryFrom<String> for Phases {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Phases> for String {
    fn from(phases: Phases) -> Self {
        phases.to_string()
    }
}

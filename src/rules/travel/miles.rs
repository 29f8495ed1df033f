//! Distance, without a float's rounding.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::Rate;
use crate::refusal::{Refusal, Result};
use crate::words::grouped;

/// A distance in fixed point. A mile has so many small factors that the thirds and ninths of
/// mixed terrain stay exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Miles(pub(crate) i64);

impl Miles {
    pub(crate) const ZERO: Self = Self(0);
    /// Further than any day's journey.
    pub(super) const ENDLESS: Self = Self::whole(1_000_000);
    const UNITS: i64 = 256 * 729 * 125 * 7;
    const LIMIT: f64 = 100_000.0;

    pub(crate) const fn whole(miles: i64) -> Self {
        Self(miles * Self::UNITS)
    }

    /// A day's march at `speed` feet a round, where a rate is a percentage of it.
    pub(crate) fn per_day(speed: i64, rate: Rate) -> Self {
        Self(speed * rate.0 * (Self::UNITS / 100))
    }

    pub(crate) fn distance_from(self, other: Self) -> Self {
        Self((self.0 - other.0).abs())
    }

    /// Miles are stored to a thousandth.
    pub(crate) fn is_near(self, other: Self) -> bool {
        self.distance_from(other).0 < Self::UNITS / 1000
    }

    /// As much of `amount` as this is of `whole`, rounded down.
    pub(crate) fn part_of(self, amount: i64, whole: Self) -> i64 {
        (i128::from(amount) * i128::from(self.0) / i128::from(whole.0.max(1))) as i64
    }

    /// In the proportion of `part` to `whole`.
    #[must_use]
    pub(crate) fn scaled(self, part: Self, whole: Self) -> Self {
        Self(part.part_of(self.0, whole))
    }

    /// For drawing.
    pub(crate) fn share_of(self, whole: Self) -> f32 {
        self.0 as f32 / whole.0.max(1) as f32
    }
}

impl TryFrom<f64> for Miles {
    type Error = Refusal;

    fn try_from(miles: f64) -> Result<Self> {
        if !(0.001..=Self::LIMIT).contains(&miles) {
            return Err(Refusal::new(format!(
                "must be more than 0 and at most {} miles, not {miles}",
                grouped(Self::LIMIT as i64)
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

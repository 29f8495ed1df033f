//! Distance, without a float's rounding.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result};
use crate::rules::figures::Percent;
use crate::words::grouped;

/// A distance in fixed point. A mile has so many small factors that the thirds and ninths of
/// mixed terrain stay exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Miles(pub(super) i64);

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

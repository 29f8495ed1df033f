//! Points in game time. They are plain counts; only a calendar names them.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::Span;

/// Seconds since the midnight that began day 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Moment(pub(crate) i64);

/// A whole day, midnight to midnight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Day(pub(crate) i64);

impl Moment {
    /// Before and after any date that a calendar accepts, with room left for arithmetic.
    pub(crate) const FIRST: Self = Self(-(1 << 48));
    pub(crate) const LAST: Self = Self(1 << 48);

    pub(crate) fn day(self) -> Day {
        Day(self.0.div_euclid(Span::DAY.0))
    }

    pub(crate) fn time_of_day(self) -> Span {
        Span(self.0.rem_euclid(Span::DAY.0))
    }

    /// The first day whose clock shows `time` at or after this moment.
    pub(crate) fn first_day_reaching(self, time: Span) -> Day {
        self.day() + i64::from(self.time_of_day() > time)
    }
}

impl Day {
    pub(crate) fn midnight(self) -> Moment {
        Moment(self.0 * Span::DAY.0)
    }

    pub(crate) fn at(self, time: Span) -> Moment {
        self.midnight() + time
    }
}

impl Add<Span> for Moment {
    type Output = Self;
    fn add(self, span: Span) -> Self {
        Self(self.0 + span.0)
    }
}

impl Sub<Span> for Moment {
    type Output = Self;
    fn sub(self, span: Span) -> Self {
        Self(self.0 - span.0)
    }
}

impl Sub for Moment {
    type Output = Span;
    fn sub(self, earlier: Self) -> Span {
        Span(self.0 - earlier.0)
    }
}

impl Add<i64> for Day {
    type Output = Self;
    fn add(self, days: i64) -> Self {
        Self(self.0 + days)
    }
}

impl Sub<i64> for Day {
    type Output = Self;
    fn sub(self, days: i64) -> Self {
        Self(self.0 - days)
    }
}

impl Sub for Day {
    type Output = i64;
    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

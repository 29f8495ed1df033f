//! Lengths of game time.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::refusal::{Refusal, Result};
use crate::words::{amounts_with_units, count, whole_number};

/// A length of time in seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Span(pub(crate) i64);

impl Span {
    pub(crate) const SECOND: Self = Self(1);
    pub(crate) const ROUND: Self = Self(10);
    pub(crate) const MINUTE: Self = Self(60);
    pub(crate) const HOUR: Self = Self(3600);
    pub(crate) const DAY: Self = Self(86_400);
    /// The week of the rules. A calendar's own week may differ.
    pub(crate) const WEEK: Self = Self(7 * 86_400);
    const LIMIT_DAYS: i64 = 400_000;

    /// Reads `3w 2d`, `5 hours` or `6r`, where a week lasts `week`.
    pub(crate) fn parse(text: &str, week: Self) -> Result<Self> {
        Self::parse_with(text, week, Self::ROUND)
    }

    pub(crate) fn parse_with(text: &str, week: Self, round: Self) -> Result<Self> {
        match Term::parse_with(text, week, round)? {
            Term { months: 0, span } => Ok(span),
            _ => Err(Refusal::new(format!(
                "months differ in length: give \"{text}\" in weeks or days, or give a date"
            ))),
        }
    }

    /// The form that [`Self::parse`] reads back, whatever the length of a week.
    pub(crate) fn typed(self) -> String {
        let units = [(Self::DAY, "d"), (Self::HOUR, "h"), (Self::MINUTE, "m"), (Self::SECOND, "s")];
        let terms: Vec<_> = self.split(&units).map(|(amount, unit)| format!("{amount}{unit}")).collect();
        if terms.is_empty() { "0s".to_owned() } else { terms.join(" ") }
    }

    /// The same, but in weeks where it is a whole number of them.
    pub(crate) fn typed_in(self, week: Self) -> String {
        if self.0 > 0 && self.0 % week.0 == 0 { format!("{}w", self.0 / week.0) } else { self.typed() }
    }

    fn split<'a>(self, units: &'a [(Self, &'static str)]) -> impl Iterator<Item = (i64, &'static str)> + 'a {
        let mut left = self.0.abs();
        units.iter().filter_map(move |&(unit, name)| {
            let amount = left / unit.0;
            left %= unit.0;
            (amount > 0).then_some((amount, name))
        })
    }
}

/// Its two largest units: "17 days 12 hours".
impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units =
            [(Self::DAY, "day"), (Self::HOUR, "hour"), (Self::MINUTE, "minute"), (Self::SECOND, "second")];
        let terms: Vec<_> = self.split(&units).take(2).map(|(amount, unit)| count(amount, unit)).collect();
        f.write_str(&if terms.is_empty() { "no time".to_owned() } else { terms.join(" ") })
    }
}

impl Add for Span {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Span {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i64> for Span {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

/// A duration as a rule states it. It may count months, whose length is a setting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Term {
    months: i64,
    span: Span,
}

impl Term {
    pub(crate) fn of(span: Span) -> Self {
        Self { months: 0, span }
    }

    pub(crate) fn span(self, month_days: i64) -> Span {
        self.span + Span::DAY * (self.months * month_days)
    }

    pub(crate) fn parse(text: &str, week: Span) -> Result<Self> {
        Self::parse_with(text, week, Span::ROUND)
    }

    fn parse_with(text: &str, week: Span, round: Span) -> Result<Self> {
        let unreadable = || {
            Refusal::new(format!(
                "cannot read \"{text}\" as a length of time: write it like 3w 2d, 5h, 10m or 6r"
            ))
        };
        let too_long = || {
            Refusal::new(format!("\"{text}\" is too long: the limit is {}", count(Span::LIMIT_DAYS, "day")))
        };
        let mut term = Self::default();
        for (amount, unit) in amounts_with_units(text).ok_or_else(unreadable)? {
            let amount = whole_number(amount).ok_or_else(unreadable)?.min(i64::from(u32::MAX));
            match unit.to_lowercase().as_str() {
                "mo" | "month" | "months" => term.months += amount,
                "w" | "week" | "weeks" => term.span = term.span + week * amount,
                "d" | "day" | "days" => term.span = term.span + Span::DAY * amount,
                "h" | "hr" | "hour" | "hours" => term.span = term.span + Span::HOUR * amount,
                "m" | "min" | "minute" | "minutes" => term.span = term.span + Span::MINUTE * amount,
                "r" | "round" | "rounds" => term.span = term.span + round * amount,
                "s" | "second" | "seconds" => term.span = term.span + Span::SECOND * amount,
                _ => return Err(unreadable()),
            }
            if term.span(30) > Span::DAY * Span::LIMIT_DAYS {
                return Err(too_long());
            }
        }
        Ok(term)
    }
}

/// "2 months", "14 days", "10 rounds".
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { months, span } = *self;
        let is_in_rounds = span.0 > 0 && span <= Span::MINUTE * 5 && span.0 % Span::ROUND.0 == 0;
        match (months, span.0) {
            (0, _) if is_in_rounds => f.write_str(&count(span.0 / Span::ROUND.0, "round")),
            (0, _) => span.fmt(f),
            (_, 0) => f.write_str(&count(months, "month")),
            _ => write!(f, "{} {span}", count(months, "month")),
        }
    }
}

impl<'de> Deserialize<'de> for Term {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?, Span::WEEK).map_err(de::Error::custom)
    }
}

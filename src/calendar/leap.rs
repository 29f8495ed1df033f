//! Which years a leap day or leap month falls in.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result, within};

/// Clauses such as `400, !100, 4`. The first that matches a year decides: plain for leap, `!` for
/// not. `10@2` matches years 2, 12, 22 and so on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct LeapRule(Vec<Clause>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clause {
    pub(crate) every: i64,
    pub(crate) offset: i64,
    pub(crate) leap: bool,
}

impl LeapRule {
    pub(crate) fn new(clauses: impl IntoIterator<Item = Clause>) -> Result<Self> {
        let checked = clauses.into_iter().map(|clause| {
            within("years between leaps", clause.every, 1..=i64::from(u32::MAX))?;
            Ok(Clause { offset: clause.offset.rem_euclid(clause.every), ..clause })
        });
        let clauses: Vec<_> = checked.collect::<Result<_>>()?;
        within("terms in a leap rule", clauses.len() as i64, 1..=64)?;
        Ok(Self(clauses))
    }

    pub(crate) fn every_fourth_year() -> Self {
        Self(vec![Clause { every: 4, offset: 0, leap: true }])
    }

    /// Holds in just the years in which this does not.
    pub(crate) fn opposite(&self) -> Result<Self> {
        let turned = self.0.iter().map(|&clause| Clause { leap: !clause.leap, ..clause });
        Self::new(turned.chain([Clause { every: 1, offset: 0, leap: true }]))
    }
    pub(super) fn holds(&self, year: i64) -> bool {
        let first_match = self.0.iter().find(|clause| (year - clause.offset).rem_euclid(clause.every) == 0);
        first_match.is_some_and(|clause| clause.leap)
    }

    /// The years after which the pattern repeats.
    pub(super) fn period(&self) -> i64 {
        self.0.iter().map(|clause| clause.every).fold(1, lcm)
    }
}

/// Saturates, so that an absurd cycle is refused for its length instead of overflowing.
pub(super) fn lcm(a: i64, b: i64) -> i64 {
    let (mut gcd, mut rest) = (a, b);
    while rest != 0 {
        (gcd, rest) = (rest, gcd % rest);
    }
    (a / gcd).saturating_mul(b)
}

impl FromStr for LeapRule {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let clause = |word: &str| {
            let (leap, word) = word.trim().strip_prefix('!').map_or((true, word), |rest| (false, rest));
            let (every, offset) = word.split_once('@').unwrap_or((word, "0"));
            Some(Clause { every: every.trim().parse().ok()?, offset: offset.trim().parse().ok()?, leap })
        };
        let clauses: Option<Vec<_>> = text.split(',').map(clause).collect();
        Self::new(clauses.ok_or_else(|| {
            Refusal::new(format!("cannot read the leap rule \"{text}\": write it like 4, or 400, !100, 4"))
        })?)
    }
}

impl fmt::Display for LeapRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, clause) in self.0.iter().enumerate() {
            write!(
                f,
                "{}{}{}",
                if index > 0 { ", " } else { "" },
                if clause.leap { "" } else { "!" },
                clause.every
            )?;
            if clause.offset != 0 {
                write!(f, "@{}", clause.offset)?;
            }
        }
        Ok(())
    }
}

impl TryFrom<String> for LeapRule {
    type Error = Refusal;
    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<LeapRule> for String {
    fn from(rule: LeapRule) -> Self {
        rule.to_string()
    }
}

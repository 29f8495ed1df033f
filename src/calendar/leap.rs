//! Which years a leap day or leap month falls in.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result, at_most};

/// Clauses such as `400, !100, 4`. The first that matches a year decides: plain for leap, `!` for
/// not. `10@2` matches years 2, 12, 22 and so on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct LeapRule(Vec<Clause>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Clause {
    every: i64,
    offset: i64,
    leap: bool,
}

impl LeapRule {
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
            let every = i64::from(every.trim().parse::<std::num::NonZeroU32>().ok()?.get());
            Some(Clause {
                every,
                offset: i64::from(offset.trim().parse::<i32>().ok()?).rem_euclid(every),
                leap,
            })
        };
        at_most("leap rule", text.split(',').count(), 64)?;
        let clauses: Option<_> = text.split(',').map(clause).collect();
        clauses.map(Self).ok_or_else(|| {
            Refusal::new(format!("cannot read the leap rule \"{text}\": write it like 4, or 400, !100, 4"))
        })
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

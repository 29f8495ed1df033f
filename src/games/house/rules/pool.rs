//! A handful of like dice of which the highest count, and its exact odds.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use serde::Deserialize;

use crate::dice::Roll;
use crate::refusal::{Refusal, Result, within};
use crate::words::{signed, whole_number};

/// `3d6`, or `4d6k3+1`: four dice, the highest three kept, then 1 added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Pool {
    count: i64,
    sides: i64,
    kept: i64,
    bonus: i64,
}

impl Pool {
    pub(super) const PERCENTILE: Self = Self { count: 1, sides: 100, kept: 1, bonus: 0 };

    pub(crate) fn roll(self, dice: &mut impl Roll) -> i64 {
        let faces = (0..self.count).map(|_| dice.die(self.sides));
        faces.k_largest(self.kept as usize).sum::<i64>() + self.bonus
    }

    pub(crate) fn range(self) -> RangeInclusive<i64> {
        self.kept + self.bonus..=self.kept * self.sides + self.bonus
    }

    /// The total that was thrown at the table, if these dice can show it; or else a new roll.
    pub(crate) fn given_or_rolled(
        self,
        field: &'static str,
        given: Option<i64>,
        dice: &mut impl Roll,
    ) -> Result<i64> {
        // Rolled either way, so that typing one total leaves the later rolls as they were.
        let total = given.unwrap_or(self.roll(dice));
        within(field, total, self.range())?;
        Ok(total)
    }

    pub(super) fn plus(self, bonus: i64) -> Self {
        Self { bonus: self.bonus + bonus, ..self }
    }

    /// The exact chance of a total for which `holds` is true.
    pub(super) fn chance(self, holds: impl Fn(i64) -> bool) -> f64 {
        // Deals the faces out from the highest, counting the ways to each (dice dealt, sum kept).
        let mut ways = BTreeMap::from([((0, 0), 1_i64)]);
        for face in (1..=self.sides).rev() {
            for ((dealt, sum), so_far) in std::mem::take(&mut ways) {
                let left = self.count - dealt;
                let mut choices = 1;
                for showing in 0..=left {
                    let counted = showing.min((self.kept - dealt).max(0));
                    *ways.entry((dealt + showing, sum + counted * face)).or_default() += so_far * choices;
                    choices = choices * (left - showing) / (showing + 1);
                }
            }
        }
        ways.retain(|&(dealt, sum), _| dealt == self.count && holds(sum + self.bonus));
        ways.values().sum::<i64>() as f64 / self.sides.pow(self.count as u32) as f64
    }
}

impl FromStr for Pool {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let text = text.to_lowercase().replace('−', "-").replace(' ', "");
            let (dice, bonus) = text.find(['+', '-']).map_or((&*text, "0"), |sign| text.split_at(sign));
            let (count, rest) = dice.split_once('d')?;
            let count = if count.is_empty() { "1" } else { count };
            let (sides, kept) = rest.split_once('k').unwrap_or((rest, count));
            let [count, sides, kept, bonus] = [count, sides, kept, bonus].map(whole_number);
            Some(Self { count: count?, sides: sides?, kept: kept?, bonus: bonus? })
        };
        let pool = read().ok_or_else(|| {
            Refusal::new(format!(
                "cannot read \"{text}\" as dice: write them like 2d6+6, or 4d6k3 to keep the highest 3"
            ))
        })?;
        within("dice", pool.count, 1..=10)?;
        within("sides", pool.sides, 1..=20)?;
        within("dice kept", pool.kept, 1..=pool.count)?;
        within("bonus", pool.bonus, -100..=100)?;
        Ok(pool)
    }
}

impl TryFrom<String> for Pool {
    type Error = Refusal;
    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

/// "2d6+6", "best 3 of 4d6, +1".
impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, sides, kept, bonus } = *self;
        match (kept < count, bonus) {
            (false, 0) => write!(f, "{count}d{sides}"),
            (false, _) => write!(f, "{count}d{sides}{}", signed(bonus)),
            (true, 0) => write!(f, "best {kept} of {count}d{sides}"),
            (true, _) => write!(f, "best {kept} of {count}d{sides}, {}", signed(bonus)),
        }
    }
}

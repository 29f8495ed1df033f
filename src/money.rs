//! Sums of money, and the coins that they are typed and shown in.

use std::iter::Sum;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

use crate::refusal::{Refusal, Result, at_most};
use crate::words::{amounts_with_units, grouped, same_name, whole_number};

/// A sum counted in the smallest coin. Negative is a debt.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Money(pub(crate) i64);

impl Money {
    #[must_use]
    pub(crate) fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// Whether it is near the largest that can be counted, where sums stop growing.
    pub(crate) fn is_saturated(self) -> bool {
        self.0.saturating_abs() > i64::MAX / 2
    }

    pub(crate) const ZERO: Self = Self(0);
    /// The largest single sum; millions of them still add up within an `i64`.
    pub(crate) const LIMIT: Self = Self(1_000_000_000_000);
}

impl Add for Money {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Money {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::ZERO, Add::add)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Coin {
    pub(crate) name: String,
    pub(crate) symbol: String,
    /// Its value in the smallest coin.
    pub(crate) worth: std::num::NonZeroU32,
    /// It can be typed, but sums are not written in it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) seldom: bool,
}

impl Coin {
    fn mites(&self) -> i64 {
        self.worth.get().into()
    }

    fn is_called(&self, word: &str) -> bool {
        same_name(&self.symbol, word)
            || same_name(&self.name, word)
            || same_name(&format!("{}s", self.name), word)
    }
}

/// A game's coins, the most valuable first.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Coinage(pub(crate) Vec<Coin>);

impl Coinage {
    /// Refuses coins in which some sum could not be typed or shown.
    pub(crate) fn check(&self) -> Result<()> {
        let coins = &self.0;
        at_most("coins", coins.len(), 20)?;
        if !coins.is_sorted_by(|a, b| a.worth > b.worth) || coins.last().is_none_or(|last| last.mites() != 1)
        {
            return Err(Refusal::new("list them from the most valuable down to one that is worth 1"));
        }
        for (place, coin) in coins.iter().enumerate() {
            if coin.name.trim().is_empty()
                || coin.symbol.is_empty()
                || !coin.symbol.chars().all(char::is_alphabetic)
            {
                return Err(Refusal::new(format!(
                    "coin {} needs a name, and a symbol of letters only",
                    place + 1
                )));
            }
            if coins[..place].iter().any(|other| other.is_called(&coin.symbol) || other.is_called(&coin.name))
            {
                return Err(Refusal::new(format!(
                    "the {} shares its name or symbol with another coin",
                    coin.name
                )));
            }
        }
        Ok(())
    }
    /// Reads `2S 3C 1f` or `12 crowns`.
    pub(crate) fn parse(&self, text: &str) -> Result<Money> {
        let unreadable = || {
            let coins: Vec<_> =
                self.0.iter().map(|coin| format!("{} for {}s", coin.symbol, coin.name)).collect();
            Refusal::new(format!(
                "cannot read \"{text}\" as money: put a coin after each whole number ({})",
                coins.join(", ")
            ))
        };
        if text.trim() == "0" {
            return Ok(Money::ZERO);
        }
        let mut total = Money::ZERO;
        for (amount, unit) in amounts_with_units(text).ok_or_else(unreadable)? {
            let coin = self.0.iter().find(|coin| coin.is_called(unit)).ok_or_else(unreadable)?;
            total = total + Money(whole_number(amount).ok_or_else(unreadable)?.saturating_mul(coin.mites()));
        }
        if total > Money::LIMIT {
            return Err(Refusal::new(format!(
                "\"{text}\" is too large: the limit is {}",
                self.show(Money::LIMIT)
            )));
        }
        Ok(total)
    }

    /// "1S = 6C, 1C = 6f"
    pub(crate) fn rates(&self) -> String {
        let rates = self.0.windows(2).map(|pair| {
            let lesser = Self(self.0.iter().filter(|coin| coin.mites() < pair[0].mites()).cloned().collect());
            format!("1{} = {}", pair[0].symbol, lesser.show(Money(pair[0].mites())))
        });
        itertools::join(rates, ", ")
    }

    /// In the fewest coins: `3S 2C`.
    pub(crate) fn show(&self, sum: Money) -> String {
        let mut left = sum.0.saturating_abs();
        let mut terms = Vec::new();
        for coin in self.0.iter().filter(|coin| !coin.seldom || coin.mites() == 1) {
            if left >= coin.mites() {
                terms.push(format!("{}{}", grouped(left / coin.mites()), coin.symbol));
                left %= coin.mites();
            }
        }
        match sum.0 {
            0 => "0".to_owned(),
            ..0 => format!("−{}", terms.join(" ")),
            _ => terms.join(" "),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn coins_go_in_sixes() {
        let coins = &Rules::of_the_default_game().coins;
        for (typed, mites) in [
            ("1S", 1296),
            ("6C", 1296),
            ("36f", 1296),
            ("216g", 1296),
            ("1,296m", 1296),
            ("2s3c", 3240),
            ("2 Crowns, 1 florin", 468),
        ] {
            assert_eq!(coins.parse(typed), Ok(Money(mites)), "{typed}");
        }
        assert_eq!(coins.show(Money(3240 - 60)), "2S 2C 4f 2g");
        assert_eq!(coins.show(Money(-7)), "−1g 1m");
    }

    #[test]
    fn what_is_not_money_is_refused() {
        for typed in ["", "12", "3x", "-2S", "1.5S", "1,5S", "S", "99999999999S", "99999999999999999999S"] {
            assert!(Rules::of_the_default_game().coins.parse(typed).is_err(), "{typed}");
        }
    }
}

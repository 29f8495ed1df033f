//! The six coins, which have no rates between them, and prices in one of them.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::refusal::{Refusal, Result};
use crate::words::{Keyword, keywords};

keywords! {
    /// The key is the coin's letters.
    Coin {
        Gold = "gp", "gold piece";
        Silver = "sp", "silver piece";
        Copper = "cp", "copper piece";
        CopperBit = "cb", "copper bit";
        QuarterBit = "qb", "quarter bit";
        TinBit = "tb", "tin bit";
    }
}

/// `4sp`, `3.5sp` or `2-5sp`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Price {
    pub(crate) coin: Coin,
    pub(super) least: f64,
    pub(super) most: f64,
}

impl Price {
    const LIMIT: f64 = 1e9;

    /// The fewest whole coins that pay it.
    pub(crate) fn coins(self) -> i64 {
        self.least.ceil() as i64
    }

    pub(super) fn times(self, least: i64, most: i64) -> Self {
        Self { least: self.least * least as f64, most: self.most * most as f64, ..self }
    }
}

impl FromStr for Price {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let unreadable =
            || Refusal::new(format!("cannot read \"{text}\" as a price: write it like 4sp or 2-5sp"));
        let number = |digits: &str| {
            let number = digits.trim().parse().ok();
            number.filter(|number| (0.0..=Self::LIMIT).contains(number)).ok_or_else(unreadable)
        };
        let (amounts, coin) = text.split_at(text.find(char::is_alphabetic).ok_or_else(unreadable)?);
        let (least, most) = amounts.split_once(['-', '–']).unwrap_or((amounts, amounts));
        let (least, most) = (number(least)?, number(most)?);
        let coin = Coin::from_word(coin).map_err(Refusal::new)?;
        (least <= most).then_some(Self { coin, least, most }).ok_or_else(unreadable)
    }
}

impl TryFrom<String> for Price {
    type Error = Refusal;
    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least < self.most {
            write!(f, "{}–", self.least)?;
        }
        write!(f, "{}{}", self.most, self.coin.key())
    }
}

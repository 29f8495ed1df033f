//! The six coins, which have no rates between them until a campaign gives some, and prices in one of them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::money::{Coinage, Money};
use crate::refusal::{Refusal, Result, within};
use crate::words::{Keyword, amounts_with_units, grouped, keywords, listed, whole_number};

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

/// A count of each coin.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Coins(pub(crate) BTreeMap<Coin, i64>);

impl Coins {
    const LIMIT: i64 = 1_000_000_000;

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn check(&self, field: &'static str) -> Result<()> {
        self.0.values().try_for_each(|&count| within(field, count, 0..=Self::LIMIT))
    }

    fn of(counts: impl IntoIterator<Item = (Coin, i64)>) -> Self {
        let mut all = BTreeMap::<Coin, i64>::new();
        for (coin, count) in counts {
            all.insert(coin, all.get(&coin).map_or(count, |sum| sum.saturating_add(count)));
        }
        all.retain(|_, count| *count != 0);
        Self(all)
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self::of(self.0.clone().into_iter().chain(other.0.clone()))
    }

    pub(crate) fn times(&self, factor: i64) -> Self {
        Self::of(self.0.iter().map(|(&coin, count)| (coin, count.saturating_mul(factor))))
    }

    /// What this balance lacks of the coins that a `change` took.
    pub(crate) fn shortfall_after(&self, change: &Self) -> Self {
        let was_taken = |coin| change.0.get(coin).is_some_and(|&count| count < 0);
        Self::of(
            self.0
                .iter()
                .filter(|(coin, count)| **count < 0 && was_taken(*coin))
                .map(|(&coin, &count)| (coin, count)),
        )
        .times(-1)
    }

    pub(crate) fn touches(&self, other: &Self) -> bool {
        self.0.keys().any(|coin| other.0.contains_key(coin))
    }

    /// Written after a sum in `coinage`; whichever is nothing is left out.
    pub(crate) fn beside(&self, sum: Money, coinage: &Coinage) -> String {
        match (sum, self.is_empty()) {
            (_, true) => coinage.show(sum),
            (Money::ZERO, false) => self.to_string(),
            _ => format!("{} and {self}", coinage.show(sum)),
        }
    }
}

impl From<Price> for Coins {
    fn from(price: Price) -> Self {
        Self::of([(price.coin, price.coins())])
    }
}

/// `3sp 2cp`
impl FromStr for Coins {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let count = |(amount, unit)| Some((Coin::from_word(unit).ok()?, whole_number(amount)?));
        let counts = match text.trim() {
            "" | "0" => Some(Vec::new()),
            text => amounts_with_units(text).and_then(|terms| terms.into_iter().map(count).collect()),
        };
        let coins = Self::of(counts.ok_or_else(|| {
            let letters = listed(Coin::ALL.iter().map(|coin| coin.key()));
            Refusal::new(format!(
                "cannot read \"{text}\" as coins: put one of {letters} after each whole number"
            ))
        })?);
        coins.check("amount").map(|()| coins)
    }
}

impl fmt::Display for Coins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<_> =
            self.0.iter().map(|(coin, &count)| format!("{}{}", grouped(count), coin.key())).collect();
        f.write_str(&if terms.is_empty() { "0".to_owned() } else { terms.join(" ") })
    }
}

impl super::HouseSystem {
    /// The worth of the coins that have a rate, and the rest.
    pub(crate) fn exchange(&self, coins: &Coins) -> (Money, Coins) {
        let rate = |coin| self.coin_rates.get(coin).map_or(0, |rate| rate.0);
        let worth = coins.0.iter().map(|(coin, count)| Money(count.saturating_mul(rate(coin)))).sum();
        (
            worth,
            Coins::of(
                coins.0.iter().filter(|(coin, _)| rate(coin) == 0).map(|(&coin, &count)| (coin, count)),
            ),
        )
    }

    /// The coins that have a rate, if any do.
    pub(crate) fn coinage(&self) -> Option<Coinage> {
        let rated = self.coin_rates.iter().filter_map(|(coin, rate)| {
            let worth = u32::try_from(rate.0).ok()?.try_into().ok()?;
            Some(crate::money::Coin {
                name: coin.label().to_owned(),
                symbol: coin.key().to_owned(),
                worth,
                seldom: false,
            })
        });
        let mut coins: Vec<_> = rated.collect();
        coins.sort_by_key(|coin| std::cmp::Reverse(coin.worth));
        (!coins.is_empty()).then_some(Coinage(coins))
    }
}

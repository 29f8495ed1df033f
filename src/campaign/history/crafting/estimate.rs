//! What a commission takes, in whatever game.

use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::facts::Commission;
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::bench::{Quote, Tolerance};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::count;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) days: i64,
    /// What a client pays the maker.
    pub(crate) price: Money,
    /// What the maker pays out on ordering, where the game counts that.
    pub(crate) materials: Option<Money>,
    /// What the finished thing is worth.
    pub(crate) value: Money,
    pub(crate) tolerance: Tolerance,
    /// The weeks and level of an item that is made from spells.
    pub(crate) enchantment: Option<Quote>,
}

impl Estimate {
    /// Work that no delay ruins, and that costs a client only its price.
    pub(crate) fn plain(days: i64, price: Money) -> Self {
        Self { days, price, materials: None, value: price, tolerance: Tolerance::Any, enchantment: None }
    }

    pub(crate) fn as_typed(order: &Commission) -> Result<Explained<Self>> {
        if order.item.is_some() || order.rarity.is_some() || order.scroll.is_some() {
            let cause = "this game has no list of items to make: give the days and a price";
            return Err(Refusal::of("item", cause));
        }
        let days = order.days.ok_or_else(|| Refusal::of("days", "say how many days it takes"))?;
        let price = order.price.unwrap_or_default();
        let working = Working::new(Source::Entries).step("Work", Figure::Days(days));
        Ok(working.step("Price", Figure::Money(price)).gives(Self::plain(days, price)))
    }

    pub(crate) fn cost(self) -> Money {
        self.materials.unwrap_or(self.price)
    }

    /// "5 weeks, level 4, 3S 2C", or "10 days, 200gp"
    pub(crate) fn describe(self, history: &History) -> String {
        let (days, cost) = (count(self.days, "day"), history.coins().show(self.cost()));
        match self.enchantment {
            Some(quote) => format!("{}, level {}, {cost}", count(quote.weeks, "week"), quote.level),
            None if self.materials.is_some() => format!("{days}, {cost} in materials"),
            None if self.price == Money::ZERO => days,
            None => format!("{days}, {cost}"),
        }
    }
}

impl History {
    /// The time and price of an order, written or not.
    pub(crate) fn quote(&self, order: &Commission, at: Moment) -> Result<Explained<Estimate>> {
        let rules = self.rules_at(at);
        let maker_level = self.creature_at(order.maker, at).map(|maker| maker.level());
        rules.quoting().estimate(order, maker_level, rules)
    }
}

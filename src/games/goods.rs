//! A game's price lists and coins.

use std::any::Any;
use std::fmt::Debug;

use super::lender;
use crate::calendar::Span;
use crate::campaign::facts::{Coins, Item};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::rules::travel::pace::Carrier;

pub(crate) trait Goods {
    /// What the game's lists call a ware, if it is on them.
    fn listed_name(&self, _name: &str, _rules: &Rules) -> Option<String> {
        None
    }

    /// The line of its lists that has this very name.
    fn listed(&self, _name: &str) -> Option<&'static dyn Listed> {
        None
    }

    /// The animals and vehicles that a journey can take. By default they are the lender's.
    fn carriers(&self) -> &'static [Carrier] {
        lender().carriers()
    }

    /// Completes a belonging with what is the game's own.
    fn resolve_item(&self, item: &mut Item, _rules: &Rules) -> Result<()> {
        if item.metal.is_none() {
            return Ok(());
        }
        Err(Refusal::of("metal", "this game has no table of metals"))
    }

    /// For a game that counts each coin apart: the worth of those that have a rate, and the rest.
    fn exchange(&self, _coins: &Coins, _rules: &Rules) -> Option<(Money, Coins)> {
        None
    }

    /// What a skilled worker earns in a day, from which downtime's usual terms follow.
    fn day_wage(&self, _rules: &Rules) -> Option<Money> {
        None
    }

    /// Ways to live in a town, each with its cost for a day.
    fn lodgings(&self, _rules: &Rules) -> Vec<(String, Money)> {
        Vec::new()
    }

    /// Whether any of its own coins add up to one sum.
    fn has_sums(&self, _rules: &Rules) -> bool {
        true
    }
}

/// Something on a game's price lists. The game gets its own type back by downcasting.
pub(crate) trait Listed: Any + Debug + Sync {
    fn name(&self) -> &str;

    fn price(&self) -> Money;

    fn pounds(&self) -> f64;

    fn light(&self) -> Option<Light<'_>>;
}

pub(crate) struct Light<'a> {
    /// The ware that lighting it uses up, which may be itself.
    pub(crate) fuel: &'a str,
    pub(crate) burns: Span,
}

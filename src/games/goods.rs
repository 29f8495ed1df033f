//! A game's price lists and coins.

use crate::campaign::facts::{Coins, Item};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;

pub(crate) trait Goods {
    /// What the game's lists call a ware, if it is on them.
    fn listed_name(&self, _name: &str, _rules: &Rules) -> Option<String> {
        None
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

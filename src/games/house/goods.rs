//! The game's wares, and its coins, which have no rates until a campaign gives some.

use super::House;
use super::rules::{Coins, Extra};
use crate::campaign::facts::Item;
use crate::games::{Goods, Listed, lender};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::words::{Keyword, same_name};

impl Goods for House {
    fn listed_name(&self, name: &str, rules: &Rules) -> Option<String> {
        let mut names = rules.house_system().ok()?.wares().map(|(listed, _)| listed);
        names.find(|listed| same_name(listed, name)).map(str::to_owned)
    }

    fn resolve_item(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        if let Some(metal) = &mut item.metal {
            metal.clone_from(&rules.house_system()?.materials.find("metal", metal)?.key);
        }
        let extras: Result<Vec<_>, _> = item.extras.iter().map(|word| Extra::from_word(word)).collect();
        set_extras(item, extras.map_err(|cause| Refusal::of("extras", cause))?);
        Ok(())
    }

    fn exchange(&self, coins: &Coins, rules: &Rules) -> Option<(Money, Coins)> {
        Some(rules.house_system().ok()?.exchange(coins))
    }

    fn has_sums(&self, rules: &Rules) -> bool {
        rules.house_system().is_ok_and(|game| game.coinage().is_some())
    }

    /// Its own tables give no weights, and the borrowed rules deal in the lender's wares.
    fn listed(&self, name: &str) -> Option<&'static dyn Listed> {
        lender().listed(name)
    }
}

pub(super) fn extras_of(item: &Item) -> Vec<Extra> {
    item.extras.iter().filter_map(|key| Extra::from_word(key).ok()).collect()
}

pub(super) fn set_extras(item: &mut Item, mut extras: Vec<Extra>) {
    extras.sort();
    extras.dedup();
    item.extras = extras.into_iter().map(|extra| extra.key().to_owned()).collect();
}

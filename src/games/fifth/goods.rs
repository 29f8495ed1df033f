//! The price list, and what a creature's way of life costs.

use itertools::Itertools;

use super::crafting::Product;
use super::tables::{Gear, gear, magic_item};
use super::{Fifth, figures};
use crate::campaign::facts::{Fact, Item};
use crate::campaign::history::CreatureAt;
use crate::games::{Goods, Listed};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::words::capitalised;

/// The listed gear among a creature's belongings, and whether each is worn.
pub(super) fn gear_of<'a>(
    creature: &CreatureAt<'a>,
) -> impl Iterator<Item = (&'static Gear, bool)> + use<'a> {
    let campaign = creature.history.campaign();
    creature.belongings().into_iter().filter_map(move |holding| {
        let name = match &campaign.entry(holding.id).ok()?.fact {
            Fact::Commission(order) => order.base.as_ref().or(order.item.as_ref())?,
            Fact::Item(item) => item.base.as_ref().unwrap_or(&item.name),
            _ => return None,
        };
        Some((gear(name)?, holding.worn))
    })
}

/// Gives a listed item the book's worth and weight, unless it has its own.
pub(super) fn fill_in(item: &mut Item, rules: &Rules) {
    if let Some(gear) = gear(item.base.as_ref().unwrap_or(&item.name)) {
        item.value = item.value.or(Some(gear.price));
        item.pounds = item.pounds.or(Some(gear.pounds));
    } else if let Some(listed) = magic_item(&item.name) {
        let made = Product::Listed(listed).estimate(rules).ok();
        item.value = item.value.or(made.map(|made| made.value.value));
    }
}

impl Goods for Fifth {
    fn listed_name(&self, name: &str, _: &Rules) -> Option<String> {
        gear(name).map(|gear| gear.name.clone())
    }

    fn listed(&self, name: &str) -> Option<&'static dyn Listed> {
        Some(gear(name)?)
    }

    fn resolve_item(&self, item: &mut Item, rules: &Rules) -> Result<()> {
        if item.metal.is_some() {
            return Err(Refusal::of("metal", "this game has no table of metals"));
        }
        fill_in(item, rules);
        Ok(())
    }

    fn lodgings(&self, rules: &Rules) -> Vec<(String, Money)> {
        let lifestyles = figures(rules).lifestyles.iter().filter(|(_, copper)| **copper > 0);
        let priced = lifestyles.map(|(name, &copper)| (capitalised(name), Money(copper.into())));
        priced.sorted_by_key(|(_, daily)| *daily).collect()
    }
}

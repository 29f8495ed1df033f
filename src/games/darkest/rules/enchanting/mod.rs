//! Chapter 10: what an enchanted item takes to make.

mod design;
mod kinds;
mod materials;
mod recipes;

use std::collections::BTreeMap;

use serde::Deserialize;

use self::materials::Material;
use super::Rules;
use super::spells::Spell;
use crate::money::Money;
use crate::rules::bench::Quote;
use crate::rules::{Explained, Figure, Source, between};
use crate::words::keywords;

pub(crate) use self::design::Design;
pub(crate) use self::kinds::{CombatAbility, ItemKind};
pub(crate) use self::recipes::{RECIPES, crafting_spell, crafting_spells, recipe};

keywords! {
    PriceBy {
        Item = "item", "The item’s level";
        Maker = "maker", "The maker’s level";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct EnchantingRules {
    #[serde(deserialize_with = "between::<_, 0, 1_000_000>")]
    weekly_wage: i64,

    pub(crate) price_by: PriceBy,
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    resale: i64,
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    days_a_week: i64,
    pub(crate) materials: BTreeMap<String, Material>,
}

impl EnchantingRules {
    pub(crate) fn resale(&self, value: Money) -> Money {
        Money(value.0 * self.resale / 100)
    }

    pub(crate) fn wages(&self, weeks: i64, level: i64) -> Money {
        Money(weeks * level * self.weekly_wage)
    }
}

/// What can move a price from the book's.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Terms {
    pub(crate) maker_level: Option<i64>,
    /// The price of the same thing unenchanted.
    pub(crate) mundane: Money,
    pub(crate) agreed: Option<Money>,
}

/// The spells that go into an item.
#[derive(Debug, Clone, Default)]
pub(crate) struct Formula {
    pub(crate) spells: Vec<&'static Spell>,
    /// The level of a spell to be cast from the item.
    pub(crate) implant_level: Option<i64>,
}

impl Quote {
    pub(crate) fn bench_days(self, rules: &Rules) -> i64 {
        self.weeks * rules.darkest().crafting.days_a_week
    }
}

impl Formula {
    /// A week for each spell level, by a maker as high as the highest, paid by week and level.
    pub(crate) fn quote(&self, rules: &Rules) -> Explained<Quote> {
        self.quote_on(Terms::default(), rules)
    }

    pub(crate) fn quote_on(&self, terms: Terms, rules: &Rules) -> Explained<Quote> {
        let spells = self.spells.iter().map(|&spell| (spell.name.as_str(), spell.level));
        let spells = spells.chain(self.implant_level.map(|level| ("The implanted spell", level)));
        let mut working = rules.working(
            Source::Chapter(10),
            &["crafting.weekly-wage", "crafting.price-by", "crafting.materials"],
        );
        let (mut weeks, mut level) = (0, 0);
        for (name, spell_level) in spells {
            working.push(name, Figure::Number(spell_level));
            weeks += spell_level;
            level = level.max(spell_level);
        }
        let paid_level = terms
            .maker_level
            .filter(|_| rules.darkest().crafting.price_by == PriceBy::Maker)
            .unwrap_or(level);
        let mut price = rules.darkest().crafting.wages(weeks, paid_level);
        let sum = format!(
            "Price: {weeks} × {paid_level} × {}",
            rules.coins.show(rules.darkest().crafting.wages(1, 1))
        );
        working = working
            .total("Weeks: the sum", Figure::Number(weeks))
            .total("Level: the highest", Figure::Number(level))
            .total(sum, Figure::Money(price));
        for (label, instead) in [
            ("Never below the mundane price", Some(terms.mundane).filter(|&floor| floor > price)),
            ("As agreed", terms.agreed),
        ] {
            if let Some(instead) = instead {
                (price, working) = (instead, working.total(label, Figure::Money(instead)));
            }
        }
        working.gives(Quote { weeks, level, price })
    }
}

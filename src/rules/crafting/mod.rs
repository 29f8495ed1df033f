//! Chapter 10: what an enchanted item takes to make.

mod bench;
mod recipes;

use serde::Deserialize;

pub(crate) use self::bench::{DaysOff, Outcome, Schedule};
pub(crate) use self::recipes::{RECIPES, crafting_spell, crafting_spells, recipe};
use super::figures::between;
use super::spells::Spell;
use super::{Explained, Figure, Rules, Source};
use crate::money::Money;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CraftingRules {
    #[serde(deserialize_with = "between::<_, 0, 1_000_000>")]
    weekly_wage: i64,
    #[serde(deserialize_with = "between::<_, 0, 1000>")]
    pub(crate) days_off: i64,
}

/// The spells that go into an item.
#[derive(Debug, Clone, Default)]
pub(crate) struct Formula {
    pub(crate) spells: Vec<&'static Spell>,
    /// The level of a spell to be cast from the item.
    pub(crate) implant_level: Option<i64>,
}

/// What an item takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) weeks: i64,
    pub(crate) level: i64,
    pub(crate) price: Money,
}

impl Quote {
    pub(crate) fn bench_days(self) -> i64 {
        self.weeks * 7
    }
}

impl Formula {
    /// A week for each spell level, by a maker as high as the highest, paid by week and level.
    pub(crate) fn quote(&self, rules: &Rules) -> Explained<Quote> {
        let spells = self.spells.iter().map(|&spell| (spell.name.as_str(), spell.level));
        let spells = spells.chain(self.implant_level.map(|level| ("The implanted spell", level)));
        let mut working = rules.working(Source::Chapter(10), &["crafting.weekly-wage"]);
        let (mut weeks, mut level) = (0, 0);
        for (name, spell_level) in spells {
            working.push(name, Figure::Number(spell_level));
            weeks += spell_level;
            level = level.max(spell_level);
        }
        let wage = rules.crafting.weekly_wage;
        let price = Money(weeks * level * wage);
        working
            .total("Weeks: the sum", Figure::Number(weeks))
            .total("Level: the highest", Figure::Number(level))
            .total(
                format!("Price: {weeks} × {level} × {}", rules.coins.show(Money(wage))),
                Figure::Money(price),
            )
            .gives(Quote { weeks, level, price })
    }
}

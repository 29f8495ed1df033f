//! The recipes printed in the book, and the spells that they are made of.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{CombatAbility, Design, Formula, ItemKind};
use crate::games::Ruleset;
use crate::games::darkest::rules::spells::{SPELLS, Spell, Sphere};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::bench::Quote;
use crate::rules::tables::{list, table};
use crate::words::{folded, same_name};

const MITES_IN_A_CROWN: i64 = 216;

#[derive(Debug, Deserialize)]
pub(crate) struct Recipe {
    #[serde(rename = "recipe_id")]
    pub(crate) id: String,
    category: String,
    name: String,
    item_type: ItemKind,
    work: String,
    material: String,
    #[serde(deserialize_with = "list")]
    spheres: Vec<Sphere>,
    bonus: Option<i64>,
    combat_ability: Option<CombatAbility>,
    free_spells: Option<i64>,
    mana_multiplier: Option<i64>,
    scroll_level: Option<i64>,
    uses_per_day: Option<i64>,
    /// Each as `name=level`.
    #[serde(deserialize_with = "list")]
    spells: Vec<String>,
    implanted_spell_level: Option<i64>,
    printed_weeks: i64,
    printed_level: i64,
    printed_cost_crowns: i64,
}

table!(pub(crate) RECIPES: Recipe = "darkest/recipes.csv");

pub(crate) fn recipe(id: &str) -> Result<&'static Recipe> {
    let found = RECIPES.iter().find(|recipe| same_name(&recipe.id, id));
    found.ok_or_else(|| Refusal::of("recipe", format!("the book has no recipe \"{id}\"")))
}

pub(crate) fn crafting_spells() -> &'static [&'static Spell] {
    static CRAFTING: LazyLock<Vec<&Spell>> =
        LazyLock::new(|| SPELLS.iter().filter(|spell| spell.crafting).collect());
    &CRAFTING
}

pub(crate) fn crafting_spell(name: &str) -> Result<&'static Spell> {
    // Two recipes name Craft Leather, which is on no path; their figures fit Craft Organic.
    let meant = if same_name(name, "Craft Leather") { "Craft Organic" } else { name };
    static BY_NAME: LazyLock<HashMap<String, &Spell>> =
        LazyLock::new(|| crafting_spells().iter().rev().map(|&spell| (folded(&spell.name), spell)).collect());
    let found = BY_NAME.get(&folded(meant));
    found.copied().ok_or_else(|| Refusal::of("spells", format!("the book has no crafting spell \"{name}\"")))
}

impl Recipe {
    /// Its name, with as much of its category as tells it from every other.
    pub(crate) fn title(&self) -> String {
        let is_shared = RECIPES.iter().any(|other| other.name == self.name && other.id != self.id);
        let category = self.category.trim_start_matches("Enchanted ");
        if is_shared { format!("{} · {category}", self.name) } else { self.name.clone() }
    }

    /// What the item is, without regard to the spells that the book lists for it.
    pub(crate) fn design(&self) -> Design {
        Design {
            kind: self.item_type,
            material: self.material.clone(),
            power: self
                .bonus
                .or(self.free_spells)
                .or(self.mana_multiplier)
                .or(self.uses_per_day)
                .unwrap_or(1),
            ability: self.combat_ability.unwrap_or_default(),
            spell_level: self.scroll_level.or(self.implanted_spell_level).unwrap_or(1),
            sphere: self.spheres.first().copied().unwrap_or_default(),
            recharge: self.work == "recharge",
        }
    }

    pub(crate) fn formula(&self) -> Formula {
        let spells = self.spells.iter().filter_map(|listed| crafting_spell(listed.rsplit_once('=')?.0).ok());
        Formula { spells: spells.collect(), implant_level: self.implanted_spell_level }
    }

    /// The book's figures, where they break its own rule.
    pub(crate) fn misprint(&self) -> Option<Quote> {
        let printed = Quote {
            weeks: self.printed_weeks,
            level: self.printed_level,
            price: Money(self.printed_cost_crowns * MITES_IN_A_CROWN),
        };
        (printed != self.formula().quote(Ruleset::default().rules()).value).then_some(printed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn all_233_recipes_match_the_book_but_for_five_misprints() {
        let corrected: Vec<_> = RECIPES
            .iter()
            .filter(|recipe| recipe.misprint().is_some())
            .map(|recipe| {
                let quote = recipe.formula().quote(Rules::of_the_default_game()).value;
                (recipe.id.as_str(), quote.weeks, quote.level, quote.price.0 / MITES_IN_A_CROWN)
            })
            .collect();
        assert_eq!(RECIPES.len(), 233);
        assert_eq!(
            corrected,
            [
                ("weapons-metal/weapon-plus-2-low-steel", 5 + 2 + 8, 8, 120),
                ("single-use-items/divine-psionic-spell-5th-level", 1 + 14 + 5, 14, 280),
                ("potions-liquid/divine-psionic-spell-5th-level", 1 + 14 + 15 + 5, 15, 525),
                ("potions-gas/divine-psionic-spell-5th-level", 5 + 14 + 15 + 5, 15, 585),
                ("daily-use-items/divine-psionic-spell-5th-level-1xday", 1 + 14 + 15 + 5, 15, 525),
            ]
        );
    }

    #[test]
    fn a_first_level_maker_charges_a_crown_a_week() {
        let formula = Formula { spells: vec![crafting_spell("craft wood").unwrap()], implant_level: None };
        assert_eq!(
            formula.quote(Rules::of_the_default_game()).value,
            Quote { weeks: 1, level: 1, price: Money(216) }
        );
    }
}

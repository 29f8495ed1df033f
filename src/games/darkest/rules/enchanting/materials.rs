//! What items are made of.

use serde::{Deserialize, Deserializer, de};

use super::{ItemKind, crafting_spell};
use crate::refusal::Result;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Material {
    #[serde(deserialize_with = "spells_that_craft")]
    pub(crate) spells: Vec<String>,
    /// Set for a metal.
    pub(crate) metal_bonus: Option<i8>,
    #[serde(default)]
    pub(crate) too_soft_for_arms: bool,
    pub(crate) only_for: Option<ItemKind>,
}

fn spells_that_craft<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    if !(1..=10).contains(&names.len()) {
        return Err(de::Error::custom("a material takes from 1 to 10 spells"));
    }
    let known = |name: &String| crafting_spell(name).map(|spell| spell.name.clone());
    names.iter().map(known).collect::<Result<_>>().map_err(|refusal| de::Error::custom(refusal.cause))
}

impl Material {
    /// Why it cannot make a kind of item.
    pub(super) fn objection(&self, name: &str, kind: ItemKind) -> Option<String> {
        let needs_its_own = matches!(kind, ItemKind::Scroll | ItemKind::Potion);
        match self.only_for {
            only_for if only_for != needs_its_own.then_some(kind) => {
                Some(format!("{name} cannot make a {}", kind.to_string().to_lowercase()))
            }
            _ if self.metal_bonus.is_some() && !kind.has_a_bonus() => {
                Some("metal holds no implanted spell and enhances no mana".to_owned())
            }
            _ if self.too_soft_for_arms && kind.is_arms() => {
                Some(format!("{name} is too soft for weapons and armour"))
            }
            _ => None,
        }
    }
}

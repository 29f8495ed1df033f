//! From what an item is to the spells that make it.

use serde::{Deserialize, Serialize};

use super::kinds::CONSTRUCTS;
use super::{CombatAbility, Formula, ItemKind, Material, crafting_spell, crafting_spells};
use crate::games::darkest::rules::spells::{Spell, Sphere};
use crate::refusal::{Refusal, Result, within};
use crate::rules::Rules;
use crate::words::{capitalised, count, same_name, signed};

/// What an enchanted item is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Design {
    pub(crate) kind: ItemKind,
    /// For an automaton or golem, which one.
    pub(crate) material: String,
    /// Its bonus, free spells, mana multiplier or uses a day.
    pub(crate) power: i64,
    pub(crate) ability: CombatAbility,
    /// Of the spell that it holds.
    pub(crate) spell_level: i64,
    pub(crate) sphere: Sphere,
    /// Only new charges for an old wand, rod or staff.
    pub(crate) recharge: bool,
}

impl Default for Design {
    fn default() -> Self {
        Self {
            kind: ItemKind::Weapon,
            material: "wood".to_owned(),
            power: 1,
            ability: CombatAbility::None,
            spell_level: 1,
            sphere: Sphere::Arcane,
            recharge: false,
        }
    }
}

impl Design {
    /// What its kind can be made of.
    pub(crate) fn materials<'a>(&self, rules: &'a Rules) -> Vec<&'a str> {
        if self.kind == ItemKind::Construct {
            return CONSTRUCTS.iter().map(|(name, _)| *name).collect();
        }
        let mut fit: Vec<_> = rules
            .darkest()
            .crafting
            .materials
            .iter()
            .filter(|(name, material)| material.objection(name, self.kind).is_none())
            .collect();
        fit.sort_by_cached_key(|(_, material)| {
            material.spells.iter().filter_map(|name| crafting_spell(name).ok()).map(|spell| spell.level).max()
        });
        fit.into_iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The nearest design of another kind.
    pub(crate) fn become_a(&mut self, kind: ItemKind, rules: &Rules) {
        *self = Self {
            kind,
            power: kind.power().map_or(1, |(_, powers)| (*powers.start()).max(1)),
            ability: CombatAbility::None,
            recharge: false,
            ..self.clone()
        };
        let materials = self.materials(rules);
        if !materials.contains(&self.material.as_str()) {
            self.material = materials.first().copied().unwrap_or_default().to_owned();
        }
    }

    /// "Weapon +2 (low steel)"
    pub(crate) fn title(&self) -> String {
        let Self { kind, material, power, spell_level, .. } = self;
        match kind {
            ItemKind::Construct => material.clone(),
            _ if self.recharge => format!("Recharging a {}", kind.to_string().to_lowercase()),
            _ if kind.has_a_bonus() => format!("{kind} {} ({})", signed(*power), capitalised(material)),
            ItemKind::FreeSpells => format!("Enhancer of {}", count(*power, "free spell")),
            ItemKind::MoreMana => format!("Enhancer of mana × {power}"),
            _ => format!("{kind}, spell level {spell_level}"),
        }
    }

    /// The spells that make it, or the limit that it breaks.
    pub(crate) fn formula(&self, rules: &Rules) -> Result<Formula> {
        if self.kind == ItemKind::Construct {
            let known = CONSTRUCTS.iter().find(|(name, _)| same_name(name, &self.material));
            let (_, spell) =
                known.ok_or_else(|| Refusal::not_among("material", &self.material, self.materials(rules)))?;
            return Ok(Formula { spells: vec![crafting_spell(spell)?], implant_level: None });
        }
        self.kind.power().into_iter().try_for_each(|(_, powers)| within("power", self.power, powers))?;
        within("spell_level", self.spell_level, 1..=20)?;
        if self.ability != CombatAbility::None && !self.kind.is_arms() {
            return Err(Refusal::of("ability", "only weapons, armour and shields take a combat ability"));
        }
        let mut spells = Vec::new();
        if self.recharge {
            self.kind
                .charges()
                .ok_or_else(|| Refusal::of("recharge", "only wands, rods and staves are recharged"))?;
        } else {
            let (name, material) = self.material(rules)?;
            spells = material.spells.iter().map(|spell| crafting_spell(spell)).collect::<Result<_>>()?;
            spells.extend(self.enchantment(name, material)?);
        }
        spells.extend(self.charging()?);
        Ok(Formula { spells, implant_level: self.kind.holds_a_spell().then_some(self.spell_level) })
    }

    fn material<'a>(&self, rules: &'a Rules) -> Result<(&'a str, &'a Material)> {
        let found =
            rules.darkest().crafting.materials.iter().find(|(name, _)| same_name(name, &self.material));
        let (name, material) =
            found.ok_or_else(|| Refusal::not_among("material", &self.material, self.materials(rules)))?;
        material
            .objection(name, self.kind)
            .map_or(Ok((name, material)), |objection| Err(Refusal::of("material", objection)))
    }

    fn enchantment(&self, name: &str, material: &Material) -> Result<Vec<&'static Spell>> {
        let implant = || {
            self.first_that_reaches(
                &format!("Implant {}", self.sphere_word()),
                self.spell_level,
                "an implant",
            )
        };
        let enhancer = |words: String| {
            crafting_spells()
                .iter()
                .copied()
                .filter(move |spell| spell.name.starts_with("Mana Enhancer") && spell.name.contains(&words))
        };
        Ok(match self.kind {
            ItemKind::FreeSpells => enhancer(format!("({} Free", self.power)).collect(),
            ItemKind::MoreMana => enhancer(format!("x{} Mana", self.power)).collect(),
            ItemKind::Scroll => {
                vec![self.first_that_reaches("Create Spell Scroll", self.spell_level, "a scroll")?]
            }
            ItemKind::Potion => {
                vec![implant()?, self.first_that_reaches("Make Potion", self.spell_level, "a potion")?]
            }
            ItemKind::SingleUse => vec![implant()?],
            ItemKind::DailyUse => {
                let daily = format!("Daily {} Spell", self.sphere_word());
                vec![
                    implant()?,
                    self.first_that_reaches(&daily, self.spell_level * self.power, "a day’s uses together")?,
                ]
            }
            ItemKind::Wand | ItemKind::Rod | ItemKind::Staff => {
                vec![crafting_spell(&format!("Craft {}", self.kind))?, implant()?]
            }
            _ => self
                .bonus_spell(name, material)?
                .into_iter()
                .chain(crafting_spell(&format!("{} Combat Ability", self.ability)).ok())
                .collect(),
        })
    }

    /// None is needed where the metal's own bonus is enough.
    fn bonus_spell(&self, name: &str, material: &Material) -> Result<Option<&'static Spell>> {
        let natural = material.metal_bonus.map(i64::from);
        if let Some(most) = natural.map(|natural| natural.max(0) + 1).filter(|&most| self.power > most) {
            return Err(Refusal::of("power", format!("{name} holds at most {}", signed(most))));
        }
        let what = match self.kind {
            ItemKind::Weapon => "Weapon",
            ItemKind::SkillItem => "Skill",
            _ => "Armour",
        };
        let spell = || {
            crafting_spell(&format!("+{} {what}", self.power)).map_err(|_| {
                Refusal::of(
                    "power",
                    format!("no spell gives {name} a {} of +{}", what.to_lowercase(), self.power),
                )
            })
        };
        (self.power > natural.unwrap_or(0).max(0)).then(spell).transpose()
    }

    fn charging(&self) -> Result<Option<&'static Spell>> {
        match self.kind.charges() {
            Some((_, highest)) if self.spell_level > highest => Err(Refusal::of(
                "spell_level",
                format!("a {} holds spells up to level {highest}", self.kind.to_string().to_lowercase()),
            )),
            Some(_) => crafting_spell(&format!("Charge {} {}", self.sphere_word(), self.kind)).map(Some),
            None => Ok(None),
        }
    }

    fn sphere_word(&self) -> &'static str {
        if self.sphere == Sphere::Arcane { "Arcane" } else { "Divine/Psionic" }
    }

    /// The lowest of a family such as "Make Potion (3rd Level)" that is enough for `level`.
    fn first_that_reaches(&self, family: &str, level: i64, what: &str) -> Result<&'static Spell> {
        let reach = |spell: &Spell| {
            spell
                .name
                .strip_prefix(family)?
                .strip_prefix(" (")?
                .split(char::is_alphabetic)
                .next()?
                .parse::<i64>()
                .ok()
        };
        let members = crafting_spells().iter().filter_map(|&spell| Some((reach(spell)?, spell)));
        let highest = members.clone().map(|(reach, _)| reach).max().unwrap_or(0);
        let enough = members
            .filter(|(reach, _)| *reach >= level)
            .min_by_key(|(reach, _)| *reach)
            .map(|(_, spell)| spell);
        enough.ok_or_else(|| {
            Refusal::of(
                "spell_level",
                format!("{family} stops at level {highest}, and {what} here needs {level}"),
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::darkest::rules::enchanting::RECIPES;
    use crate::games::darkest::rules::monsters::monster;

    fn names(formula: Formula) -> (Vec<&'static str>, Option<i64>) {
        let mut names: Vec<_> = formula.spells.iter().map(|spell| spell.name.as_str()).collect();
        names.sort_unstable();
        (names, formula.implant_level)
    }

    #[test]
    fn the_description_of_each_printed_item_gives_its_recipes_spells() {
        for recipe in RECIPES.iter() {
            assert_eq!(
                recipe.design().formula(Rules::of_the_default_game()).map(names),
                Ok(names(recipe.formula())),
                "{}",
                recipe.id
            );
        }
    }

    #[test]
    fn an_impossible_design_names_the_limit_that_it_breaks() {
        use ItemKind::*;
        for (kind, material, power, spell_level, sphere, limit) in [
            (Weapon, "iron", 2, 1, Sphere::Arcane, "iron holds at most +1"),
            (Armour, "leather", 4, 1, Sphere::Arcane, "+4"),
            (Weapon, "gold", 1, 1, Sphere::Arcane, "too soft"),
            (Wand, "iron", 1, 1, Sphere::Arcane, "metal holds no"),
            (Wand, "wood", 1, 3, Sphere::Arcane, "up to level 2"),
            (Staff, "wood", 1, 6, Sphere::Divine, "stops at level 5"),
            (DailyUse, "wood", 2, 3, Sphere::Arcane, "needs 6"),
            (Potion, "wood", 1, 1, Sphere::Arcane, "wood cannot make a potion"),
        ] {
            let design =
                Design { kind, material: material.into(), power, spell_level, sphere, ..Design::default() };
            let refusal = design.formula(Rules::of_the_default_game()).unwrap_err().to_string();
            assert!(refusal.contains(limit), "{refusal}");
        }
    }

    #[test]
    fn each_construct_is_a_monster_made_by_one_spell() {
        let weeks =
            CONSTRUCTS.map(|(name, spell)| monster(name).and(crafting_spell(spell).ok()).unwrap().level);
        assert_eq!(weeks, [4, 10, 14, 7, 12, 12, 12, 15, 20, 20]);
    }
}

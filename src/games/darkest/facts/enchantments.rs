//! Enchanted belongings: what they hold, their use, and designs for them.

use serde::{Deserialize, Serialize};

use crate::calendar::Moment;
use crate::campaign::facts::{Affected, Commission, Context, Cure, Fact, ItemUse, Record, check_name, trim};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::games::darkest::rules::characters::{Save, Skill, SkillKind};
use crate::games::darkest::rules::enchanting::{Design, Formula, ItemKind, crafting_spell, recipe};
use crate::games::darkest::rules::equipment::{Stuff, ware};
use crate::games::darkest::rules::spells::Sphere;
use crate::refusal::{Refusal, Result};
use crate::rules::healing::Treatment;
use crate::rules::{Feature, Rules};
use crate::words::Keyword;

impl Fact {
    /// What an enchanted belonging is, and its spell, skill or ability.
    pub(crate) fn enchantment(&self) -> Option<(Design, Option<&str>)> {
        match self {
            Self::Commission(order) => Some((order.enchanted_design()?, order.effect.as_deref())),
            Self::Item(item) => {
                Some((recipe(item.recipe.as_deref()?).ok()?.design(), item.effect.as_deref()))
            }
            _ => None,
        }
    }
}

impl Context<'_> {
    pub(crate) fn resolve_effect(
        &self,
        effect: &mut Option<String>,
        design: Option<&Design>,
        caster: Option<CreatureId>,
    ) -> Result<()> {
        let Some(effect) = effect else { return Ok(()) };
        match design {
            Some(design) if design.kind.is_used() => {
                let spell = self.spell_meant(effect, caster)?;
                let wrong_sphere = design.kind != ItemKind::Scroll
                    && !spell
                        .spheres
                        .iter()
                        .any(|&sphere| (sphere == Sphere::Arcane) == (design.sphere == Sphere::Arcane));
                if spell.level > design.spell_level || wrong_sphere {
                    return Err(Refusal::of(
                        "effect",
                        format!(
                            "{} is no {} spell of level {} or less",
                            spell.name,
                            design.sphere.key(),
                            design.spell_level
                        ),
                    ));
                }
                effect.clone_from(&spell.id);
            }
            Some(design) if design.kind == ItemKind::SkillItem && Save::from_word(effect).is_err() => {
                let skill = Skill::named(effect)?;
                if skill.row.group.is_some() || skill.row.kind == SkillKind::Path {
                    return Err(Refusal::of(
                        "effect",
                        "a skill item cannot help with a weapon or with research",
                    ));
                }
                *effect = skill.to_string();
            }
            _ => {}
        }
        Ok(())
    }
}

/// A design kept for use again.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnRecipe {
    pub(crate) name: String,
    pub(crate) design: Option<Design>,
}

impl Record for OwnRecipe {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        let design = self.design.as_ref().ok_or_else(|| Refusal::of("design", "a recipe needs a design"))?;
        design.formula(context.rules()).map(drop)
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        check_name("name", &self.name)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Crafting)
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("New recipe: {}", self.name)
    }
}

impl ItemUse {
    /// What it comes to, if the item holds a healing spell. The item gives the mana.
    pub(crate) fn cure(&self, campaign: &Campaign) -> Option<Cure> {
        let (design, effect) = campaign.entry(self.item).ok()?.fact.enchantment()?;
        let remedy = campaign.remedy(effect?).filter(|remedy| remedy.treatment != Treatment::Transfer)?;
        let who = self.target.unwrap_or(self.who);
        (design.kind.is_used() && !self.inscribe).then(|| Cure {
            who,
            with: remedy.id.clone(),
            ..Cure::default()
        })
    }
}

impl Commission {
    pub(crate) fn formula(&self, rules: &Rules) -> Result<Formula> {
        match (&self.recipe, &self.design, self.spells.is_empty()) {
            (Some(id), None, true) if self.implant_level.is_none() => {
                recipe(id).map(|recipe| recipe.formula())
            }
            (None, Some(design), true) if self.implant_level.is_none() => design.formula(rules),
            (None, None, false) => {
                let spells = self.spells.iter().map(|name| crafting_spell(name)).collect::<Result<_>>()?;
                Ok(Formula { spells, implant_level: self.implant_level })
            }
            (None, None, true) => Err(Refusal::of("recipe", "give a recipe, a design or some spells")),
            _ => Err(Refusal::of(
                "recipe",
                "give only one of a recipe, a design, and spells with their implant_level",
            )),
        }
    }

    /// What it is; a bare list of spells does not say.
    pub(crate) fn enchanted_design(&self) -> Option<Design> {
        self.design.clone().or_else(|| Some(recipe(self.recipe.as_deref()?).ok()?.design()))
    }

    /// An order to fill a wand, rod or staff with the spell that it has always held.
    pub(crate) fn recharging(item: EntryId, campaign: &Campaign) -> Result<Self> {
        let (design, effect) = campaign
            .entry(item)?
            .fact
            .enchantment()
            .ok_or_else(|| Refusal::of("recharges", "that is no wand, rod or staff"))?;
        let (name, effect) = (format!("Recharge of {}", campaign.name(item)), effect.map(str::to_owned));
        Ok(Self {
            name,
            design: Some(Design { recharge: true, ..design }),
            effect,
            recharges: Some(item),
            ..Self::default()
        })
    }

    /// Whether what it enchants has a blade or plates, which a material cannot give it.
    pub(crate) fn is_too_soft(&self, material: &str, rules: &Rules) -> bool {
        let Some(base) = self.base.as_deref().and_then(ware) else { return false };
        let has_a_blade = base.weapon.is_some_and(|weapon| {
            weapon.melee_skills.iter().any(|skill| skill.ends_with("Axes") || skill.ends_with("Blades"))
        });
        let is_of_metal = has_a_blade || base.armour.is_some() && base.stuff == Some(Stuff::Inorganic);
        is_of_metal
            && rules
                .darkest()
                .crafting
                .materials
                .get(material)
                .is_some_and(|material| material.metal_bonus.is_none())
    }
}

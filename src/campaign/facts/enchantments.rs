//! Enchanted belongings: what they hold, their use, and designs for them.

use serde::{Deserialize, Serialize};

use super::{Fact, Gate, Record, check_note, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::refusal::{Refusal, Result};
use crate::rules::characters::{Save, Skill, SkillKind};
use crate::rules::crafting::{Design, ItemKind, recipe};
use crate::rules::spells::Sphere;
use crate::words::Keyword;

impl Fact {
    /// What an enchanted belonging is, and its spell, skill or ability.
    pub(crate) fn enchantment(&self) -> Option<(Design, Option<&str>)> {
        match self {
            Self::Commission(order) => Some((order.item()?, order.effect.as_deref())),
            Self::Item(item) => {
                Some((recipe(item.recipe.as_deref()?).ok()?.design(), item.effect.as_deref()))
            }
            _ => None,
        }
    }
}

impl Gate<'_> {
    pub(super) fn admit_effect(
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
            _ => check_note("effect", effect)?,
        }
        Ok(())
    }
}

/// A charge spent, a potion drunk, a scroll read or written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemUse {
    pub(crate) who: CreatureId,
    pub(crate) item: EntryId,
    /// A spell is written on a blank scroll.
    #[serde(default)]
    pub(crate) inscribe: bool,
}

impl Record for ItemUse {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        gate.belonging("item", self.item)
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry(), self.item]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!(
            "{} {} {}",
            campaign.name(self.who),
            if self.inscribe { "inscribes" } else { "uses" },
            campaign.name(self.item)
        )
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
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        self.design
            .as_ref()
            .ok_or_else(|| Refusal::of("design", "a recipe needs a design"))?
            .formula(gate.rules())
            .map(drop)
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

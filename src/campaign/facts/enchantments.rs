//! Enchanted belongings: what they hold, their use, and designs for them.

use serde::{Deserialize, Serialize};

use super::{Affected, Context, Cure, Fact, Record, check_name, forget, links, trim};
use crate::calendar::Moment;
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::refusal::{Refusal, Result};
use crate::rules::Feature;
use crate::rules::characters::{Save, Skill, SkillKind};
use crate::rules::combat::Action;
use crate::rules::crafting::{Design, ItemKind, recipe};
use crate::rules::healing::{Treatment, remedy};
use crate::rules::spells::Sphere;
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

/// A charge spent, a potion drunk, a scroll read or written.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ItemUse {
    pub(crate) who: CreatureId,
    pub(crate) item: EntryId,
    /// Whom its healing spell treats. Left out, its user.
    pub(crate) target: Option<CreatureId>,
    /// A spell is written on a blank scroll.
    #[serde(default)]
    pub(crate) inscribe: bool,
}

impl ItemUse {
    /// What it comes to, if the item holds a healing spell. The item gives the mana.
    pub(crate) fn cure(&self, campaign: &Campaign) -> Option<Cure> {
        let (design, effect) = campaign.entry(self.item).ok()?.fact.enchantment()?;
        let remedy = remedy(effect?).filter(|remedy| remedy.treatment != Treatment::Transfer)?;
        let who = self.target.unwrap_or(self.who);
        (design.kind.is_used() && !self.inscribe).then(|| Cure {
            who,
            with: remedy.id.clone(),
            ..Cure::default()
        })
    }
}

impl Record for ItemUse {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        campaign.all_known("target", self.target)?;
        campaign.belonging("item", self.item)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Gear]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        Vec::from_iter(history.review_item_use(entry))
    }

    fn links(&self) -> Vec<EntryId> {
        [vec![self.who.entry(), self.item], links(self.target)].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.target, gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        // A cure that is stored has already left its patient with less to treat.
        let is_stored = context.campaign.all_about::<Cure>(context.id).next().is_some();
        let cure = self.cure(context.campaign).filter(|_| context.rules().uses(Feature::Healing));
        Vec::from_iter(cure.filter(|cure| is_stored || context.why_in_vain(cure).is_none()).map(Fact::from))
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let user = context.history.creature_at(self.who, context.at);
        let disrupted = user.and_then(|user| user.disruption(Action::ActivateItem));
        let in_vain = self.cure(context.campaign).and_then(|cure| context.why_in_vain(&cure));
        disrupted.into_iter().chain(in_vain).collect()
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

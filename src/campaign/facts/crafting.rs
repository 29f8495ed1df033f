use serde::{Deserialize, Serialize};

use super::{Creature, Fact, Gate, OwnRecipe, Record, book_name, forget, links, tidy_name};
use crate::campaign::{Campaign, CommissionId, CreatureId, EntryId, Id};
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Rules;
use crate::rules::crafting::{Design, Formula, ItemKind, crafting_spell, recipe};
use crate::rules::monsters::monster;

/// An order for an enchanted item: by printed recipe, by design, or by its spells.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Commission {
    pub(crate) name: String,
    pub(crate) maker: CreatureId,
    /// Who pays for it and gets it; without one, the maker keeps it.
    pub(crate) client: Option<CreatureId>,
    pub(crate) recipe: Option<String>,
    pub(crate) design: Option<Design>,
    pub(crate) spells: Vec<String>,
    pub(crate) implant_level: Option<i64>,
    /// The weapon or armour of the book's lists that it is.
    pub(crate) base: Option<String>,
    /// The spell that it holds, the skill or save that it helps, or its combat ability.
    pub(crate) effect: Option<String>,
    /// Who casts the implanted spell each day in the maker's place.
    pub(crate) assistant: Option<CreatureId>,
    /// The wand, rod or staff that this fills again.
    pub(crate) recharges: Option<EntryId>,
    /// In place of the book's price.
    pub(crate) price: Option<Money>,
    /// Paid on ordering, with the rest on delivery; left out, all is paid up front.
    pub(crate) deposit: Option<Money>,
    /// A belonging of the client's, taken at its full value.
    pub(crate) trade_in: Option<EntryId>,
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
    pub(crate) fn item(&self) -> Option<Design> {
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

    /// Whether something new passes to its owner on delivery.
    pub(crate) fn makes_a_belonging(&self) -> bool {
        self.item().is_none_or(|design| !design.recharge && design.kind != ItemKind::Construct)
    }
}

impl Record for Commission {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        if let Some(item) = self.recharges {
            let Self { design, effect, .. } = Self::recharging(item, gate.campaign)?;
            (self.design, self.effect, self.recipe) = (design, effect, None);
        }
        if let Some(own) = self.recipe.as_deref().and_then(|name| gate.campaign.find::<OwnRecipe>(name).ok())
        {
            (self.recipe, self.design) = (None, gate.campaign.get(own)?.design.clone());
        }
        at_most("spells", self.spells.len(), 30)?;
        within("implant_level", self.implant_level.unwrap_or(1), 1..=20)?;
        self.formula(gate.rules())?;
        self.base = book_name(self.base.as_deref())?;
        let design = self.item();
        gate.admit_effect(&mut self.effect, design.as_ref(), self.assistant.or(Some(self.maker)))?;
        tidy_name("name", &mut self.name)?;
        gate.known("maker", self.maker)?;
        gate.all_known("assistant", self.assistant)?;
        match self.trade_in {
            Some(item) if item >= gate.id || self.client.is_none() => {
                Err(Refusal::of("trade_in", "it must be something that the client already had"))
            }
            trade_in => trade_in.into_iter().try_for_each(|item| gate.belonging("trade_in", item)),
        }?;
        gate.all_known("client", self.client)
    }

    fn links(&self) -> Vec<EntryId> {
        let things = self.recharges.into_iter().chain(self.trade_in);
        links([self.maker].into_iter().chain(self.client).chain(self.assistant))
            .into_iter()
            .chain(things)
            .collect()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.client, gone);
        forget(&mut self.assistant, gone);
        self.trade_in.take_if(|item| *item == gone || self.client.is_none());
    }

    fn companions(&self, gate: &Gate<'_>) -> Vec<Fact> {
        let construct = self
            .design
            .as_ref()
            .filter(|design| design.kind == ItemKind::Construct)
            .and_then(|design| monster(&design.material));
        let made = |monster| Creature {
            made_by: Some(Id::new(gate.id)),
            ..Creature::of_monster(gate.campaign.unused_name(&self.name), monster)
        };
        construct.map(|monster| made(monster).into()).into_iter().collect()
    }

    fn cautions(&self, gate: &Gate<'_>) -> Vec<String> {
        let Some(maker) = gate.history.creature_at(self.maker, gate.at) else { return Vec::new() };
        let dead =
            (!maker.is_alive()).then(|| format!("{} is dead then, so the work cannot begin", maker.name()));
        // Once its paths are entered, the history says which of the spells it lacks.
        let class = maker.build().class.filter(|_| maker.build().bought.is_empty());
        let spells = self.formula(gate.rules()).map(|formula| formula.spells).unwrap_or_default();
        let closed = spells.iter().find_map(|spell| {
            let (owner, own) = (spell.class.as_ref()?, &class?.name);
            (owner != own).then(|| format!("{} is for the {owner} class, not {}’s", spell.name, maker.name()))
        });
        dead.into_iter().chain(closed).collect()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is ordered from {}", self.name, campaign.name(self.maker))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pause {
    pub(crate) commission: CommissionId,
}

impl Record for Pause {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.all_known("commission", [self.commission])
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("Work on {} is paused", campaign.name(self.commission))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resumption {
    pub(crate) commission: CommissionId,
}

impl Record for Resumption {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.all_known("commission", [self.commission])
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission])
    }

    fn cautions(&self, gate: &Gate<'_>) -> Vec<String> {
        let going =
            gate.history.job(self.commission).filter(|job| job.is_open(gate.at) && !job.is_on_hold(gate.at));
        Vec::from_iter(going.map(|job| format!("No entry has paused {} then", gate.campaign.name(job.id))))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("Work on {} resumes", campaign.name(self.commission))
    }
}

/// A commission changes its place in its maker's queue.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reordering {
    pub(crate) commission: CommissionId,
    /// Left out, it goes last.
    pub(crate) before: Option<CommissionId>,
}

impl Record for Reordering {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        let maker = gate.known("commission", self.commission)?.maker;
        match self.before.map(|other| gate.known("before", other)).transpose()? {
            Some(other) if other.maker != maker => {
                Err(Refusal::of("before", "the two have different makers"))
            }
            _ => Ok(()),
        }
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission].into_iter().chain(self.before))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let place =
            self.before.map_or_else(|| "last".to_owned(), |other| format!("before {}", campaign.name(other)));
        format!("{} is put {place}", campaign.name(self.commission))
    }
}

use serde::{Deserialize, Serialize};

use super::{Gate, Record, forget, links, tidy_name};
use crate::campaign::{Campaign, CommissionId, CreatureId, EntryId};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::crafting::{Formula, crafting_spell, recipe};

/// An order for an enchanted item, by printed recipe or by its spells.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Commission {
    pub(crate) name: String,
    pub(crate) maker: CreatureId,
    /// Who pays for it.
    pub(crate) client: Option<CreatureId>,
    pub(crate) recipe: Option<String>,
    #[serde(default)]
    pub(crate) spells: Vec<String>,
    pub(crate) implant_level: Option<i64>,
}

impl Commission {
    pub(crate) fn formula(&self) -> Result<Formula> {
        match (&self.recipe, self.spells.is_empty()) {
            (Some(id), true) if self.implant_level.is_none() => recipe(id).map(|recipe| recipe.formula()),
            (Some(_), _) => {
                Err(Refusal::of("recipe", "give a recipe, or spells and an implant_level, not both"))
            }
            (None, true) => Err(Refusal::of("recipe", "choose a recipe or some spells")),
            (None, false) => {
                let spells = self.spells.iter().map(|name| crafting_spell(name)).collect::<Result<_>>()?;
                Ok(Formula { spells, implant_level: self.implant_level })
            }
        }
    }
}

impl Record for Commission {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        at_most("spells", self.spells.len(), 30)?;
        within("implant_level", self.implant_level.unwrap_or(1), 1..=20)?;
        self.formula()?;
        tidy_name("name", &mut self.name)?;
        gate.known("maker", self.maker)?;
        gate.all_known("client", self.client)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.maker].into_iter().chain(self.client))
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.client, gone);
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

    fn describe(&self, campaign: &Campaign) -> String {
        format!("Work on {} resumes", campaign.name(self.commission))
    }
}

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ANY_ROLL, Affected, Context, Record, links};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id};
use crate::refusal::{Result, at_most, within};

/// An illness that has not ended after so many checks stays as it is.
pub(crate) const MOST_CHECKS: usize = 1000;

/// A brush with a poison or a disease.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exposure {
    pub(crate) who: CreatureId,
    pub(crate) to: String,
    /// Left out, the illness's usual one.
    pub(crate) penetration: Option<i64>,
    /// The 1E20 of each check in order, the exposure first.
    #[serde(default)]
    pub(crate) rolls: Vec<i64>,
    /// Rolled ahead, so that no correction rolls them again. One counts only where `rolls` has
    /// run out, and only once the clock has passed its check.
    #[serde(default)]
    pub(crate) app_rolls: Vec<i64>,
    /// What the dice of its effects showed, in a game whose poisons have any.
    #[serde(default)]
    pub(crate) effects: Vec<i64>,
}

impl Exposure {
    /// How many dice the program rolls ahead. A longer illness goes round them again.
    pub(crate) const APP_ROLLS: usize = 40;

    pub(crate) fn roll(&self, check: usize) -> i64 {
        let spare = || self.app_rolls.get(check % self.app_rolls.len().max(1));
        self.rolls.get(check).or_else(spare).copied().unwrap_or_default()
    }

    /// With `roll` for one check, and those before it as they fell.
    pub(crate) fn with_roll(&self, check: usize, roll: i64) -> Self {
        Self { rolls: (0..check).map(|earlier| self.roll(earlier)).chain([roll]).collect(), ..self.clone() }
    }
}

impl Record for Exposure {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let recovery = context.rules().recovery();
        self.to = recovery.illness_name(&self.to, context.rules())?.to_owned();
        recovery.roll_for(self, context);
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        context.rules().recovery().illness_name(&self.to, context.rules()).map(drop)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("penetration", self.penetration.unwrap_or(0), ANY_ROLL)?;
        at_most("rolls", self.rolls.len().max(self.app_rolls.len()), MOST_CHECKS)?;
        at_most("effects", self.effects.len(), MOST_CHECKS)?;
        self.effects.iter().try_for_each(|&effect| within("effects", effect, 0..=1000))?;
        self.rolls.iter().chain(&self.app_rolls).try_for_each(|&roll| within("rolls", roll, ANY_ROLL))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        Some(
            json!({ "roll": self.roll(0), "affected": history.rules_at(entry.at).recovery().takes_hold(Id::new(entry.id), history) }),
        )
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn awaits_dice(&self) -> bool {
        self.rolls.is_empty()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.to)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is exposed to {}", campaign.name(self.who), self.to)
    }
}

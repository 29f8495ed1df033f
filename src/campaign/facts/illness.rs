use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{ANY_ROLL, Affected, Context, Record, links};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, Id};
use crate::dice::Roll;
use crate::refusal::{Result, at_most, within};
use crate::rules::Feature;

/// An illness that has not ended after so many checks stays as it is.
pub(crate) const MOST_CHECKS: usize = 1000;
const APP_ROLLS: usize = 40;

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
}

impl Exposure {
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
        self.to = context.rules().illness(&self.to)?.0.to_owned();
        if self.app_rolls.is_empty() {
            let mut dice = context.dice();
            self.app_rolls = (0..APP_ROLLS).map(|_| dice.open_ended()).collect();
        }
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        context.rules().illness(&self.to).map(drop)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("penetration", self.penetration.unwrap_or(0), ANY_ROLL)?;
        at_most("rolls", self.rolls.len().max(self.app_rolls.len()), MOST_CHECKS)?;
        self.rolls.iter().chain(&self.app_rolls).try_for_each(|&roll| within("rolls", roll, ANY_ROLL))
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Healing)
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        Some(json!({ "roll": self.roll(0), "affected": history.affliction(Id::new(entry.id)).is_some() }))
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

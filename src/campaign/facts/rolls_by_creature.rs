//! Dice that each of a group throws, such as hit dice or saves.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, at_most, within};

/// Each creature's rolls, in order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct RollsByCreature(pub(crate) BTreeMap<CreatureId, Vec<i64>>);

impl RollsByCreature {
    pub(crate) const MOST: usize = 1000;

    pub(crate) fn of(&self, who: CreatureId) -> &[i64] {
        self.0.get(&who).map_or(&[], Vec::as_slice)
    }

    /// Drops the empty lists, which the campaign file cannot tell from none.
    pub(crate) fn tidy(&mut self) {
        self.0.retain(|_, rolls| !rolls.is_empty());
    }

    /// Gives each of a group at least so many d20s, and drops those of anyone else.
    pub(crate) fn roll_ahead(&mut self, group: &[CreatureId], needed: i64, dice: &mut impl Roll) {
        self.0.retain(|who, _| group.contains(who));
        for &who in group {
            let rolls = self.0.entry(who).or_default();
            let missing = rolls.len() as i64..needed.min(Self::MOST as i64);
            rolls.extend(missing.map(|_| dice.die(20)));
        }
        self.tidy();
    }

    pub(crate) fn forget(&mut self, gone: EntryId) {
        self.0.retain(|who, _| who.entry() != gone);
    }

    pub(crate) fn validate(
        &self,
        field: &'static str,
        group: &[CreatureId],
        range: RangeInclusive<i64>,
        campaign: &Campaign,
    ) -> Result<()> {
        for (&who, rolls) in &self.0 {
            if !group.contains(&who) {
                return Err(Refusal::of(field, format!("{} is not among them", campaign.name(who))));
            }
            at_most(field, rolls.len(), Self::MOST)?;
            for &roll in rolls {
                within(field, roll, range.clone())?;
            }
        }
        Ok(())
    }
}

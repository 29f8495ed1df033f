//! Classes, levels, and the sharing of a fight's experience.

use serde::{Deserialize, Deserializer, de};

use super::{HouseSystem, Named, Within};
use crate::rules::{Explained, Figure};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Class {
    pub(super) combat_percent: Within<0, 1000>,
    pub(super) initiative: Option<InitiativeGain>,
    #[serde(default)]
    pub(crate) is_mage: bool,
    #[serde(default)]
    pub(crate) turns_undead: bool,
}

/// What each even and each odd level after the first adds.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct InitiativeGain {
    pub(super) even: Within<0, 100>,
    pub(super) odd: Within<0, 100>,
}

type Threshold = Within<0, 1_000_000_000>;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Levels {
    #[serde(deserialize_with = "rising_from_zero")]
    pub(super) start: Vec<Threshold>,
    pub(super) then_every: Within<1, 1_000_000_000>,
    pub(super) initiative_until: Within<1, 100>,
}

fn rising_from_zero<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Threshold>, D::Error> {
    let starts = Vec::deserialize(deserializer)?;
    if starts.first() == Some(&Within(0)) && starts.is_sorted_by(|a, b| a < b) {
        return Ok(starts);
    }
    Err(de::Error::custom("the first level must start at 0, and each later one above the one before"))
}

impl Levels {
    /// The fewest points that a character of `level` has.
    pub(crate) fn least_for(&self, level: i64) -> i64 {
        let listed = level.clamp(1, self.start.len() as i64);
        let beyond = (level.max(1) - listed).saturating_mul(self.then_every.0);
        beyond.saturating_add(self.start[listed as usize - 1].0)
    }

    pub(super) fn initiative(&self, class: &Class, level: i64) -> i64 {
        let level = level.clamp(1, self.initiative_until.0);
        class.initiative.map_or(0, |gain| level / 2 * gain.even.0 + (level - 1) / 2 * gain.odd.0)
    }
}

impl HouseSystem {
    /// What one of `sharers` earns from a fight worth `pool`.
    pub(crate) fn combat_share(&self, pool: i64, sharers: usize, class: &Named<Class>) -> Explained<i64> {
        let (sharers, percent) = (sharers.max(1) as i64, class.combat_percent.0);
        let share = pool.saturating_mul(percent) / (sharers * 100);
        self.working(&[&format!("classes.{}.combat-percent", class.key)])
            .step("The fight's points", Figure::Number(pool))
            .step("Shared among", Figure::Number(sharers))
            .step(class.name.clone(), Figure::Times(percent))
            .total("Experience", Figure::Number(share))
            .gives(share)
    }
}

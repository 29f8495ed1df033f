//! The figures that a house rule can replace. They stand under `5e` in the rules.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::tables::Rarity;
use super::travel::Pace;
use crate::rules::between;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Figures {
    /// A night is a short rest, and a long one takes a week.
    pub(super) slower_rests: bool,
    pub(super) exhaustion: Exhaustion,
    pub(super) paces: Paces,
    pub(super) terrain: BTreeMap<String, Terrain>,
    pub(super) rarities: BTreeMap<Rarity, Work>,
    /// By spell level.
    pub(super) scrolls: BTreeMap<String, Work>,
    /// Copper pieces a day.
    pub(super) lifestyles: BTreeMap<String, u32>,
    pub(super) hirelings: Hirelings,
}

/// Copper pieces a day.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hirelings {
    pub(super) skilled: u32,
    pub(super) untrained: u32,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Exhaustion {
    /// These two are for each level.
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub(super) penalty: i64,
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub(super) feet: i64,
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    pub(super) kills_at: i64,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Paces {
    fast: Rate,
    normal: Rate,
    slow: Rate,
}

impl Paces {
    pub(super) fn of(&self, pace: Pace) -> Rate {
        match pace {
            Pace::Fast => self.fast,
            Pace::Normal => self.normal,
            Pace::Slow => self.slow,
        }
    }
}

/// In miles.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rate {
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(super) day: i64,
    /// For each hour of a forced march.
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    pub(super) hour: i64,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Terrain {
    pub(super) fastest: Pace,
    /// The rest are DCs.
    pub(super) foraging: u8,
    pub(super) navigation: u8,
    pub(super) search: u8,
}

/// What something takes to make.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Work {
    #[serde(deserialize_with = "between::<_, 1, 10_000>")]
    pub(super) days: i64,
    /// Of materials.
    #[serde(deserialize_with = "between::<_, 0, 100_000_000>")]
    pub(super) gold: i64,
}

//! The six abilities and the usual race, which several games have.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::words::keywords;

keywords! {
    Ability {
        Str = "str", "Strength";
        Dex = "dex", "Dexterity";
        Con = "con", "Constitution";
        Int = "int", "Intelligence";
        Wis = "wis", "Wisdom";
        Cha = "cha", "Charisma";
    }
}

/// Ability scores; one that was never entered is ordinary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Scores(pub(crate) BTreeMap<Ability, i64>);

impl Scores {
    pub(crate) const ORDINARY: i64 = 10;

    pub(crate) fn of(&self, ability: Ability) -> i64 {
        self.0.get(&ability).copied().unwrap_or(Self::ORDINARY)
    }

    pub(crate) fn bonus(&self, ability: Ability) -> i64 {
        bonus_for(self.of(ability))
    }
}

pub(crate) fn bonus_for(score: i64) -> i64 {
    (score - Scores::ORDINARY).div_euclid(2)
}

/// Of a character for whom none is given.
pub(crate) const DEFAULT_RACE: &str = "human";

//! Chapter 7: rounds, attacks and criticals; and the hazards of chapter 9.
//!
//! An [`Attack`] aimed at someone is a [`Blow`], which a roll turns into a [`Hit`]. Its grade gives
//! [`Critical`]s, and a roll turns each of those into an [`CriticalResult`]. Every roll is an argument.

mod attack;
mod attack_tables;
mod blow;
mod criticals;
mod effects;
mod hazards;
mod hindrances;
mod penetration;
mod rounds;
mod target;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use attack::{Attack, Size, Wielding};
pub(crate) use attack_tables::{ATTACK_TABLES, AttackTable, CapRule, Cell, Range, attack_table};
pub(crate) use blow::{Blow, Cover, Hit, Situation};
pub(crate) use criticals::{
    CRITICALS, Critical, CriticalKind, CriticalResult, CriticalRow, Grade, sneak_attack_reach,
};
pub(crate) use effects::{Component, Dropped, Effect, Harm, Lasting, Notation, Tissue, Trauma};
pub(crate) use hazards::{Breath, Danger, Hazard, Peril};
pub(crate) use hindrances::{Hindered, Hindrance};
pub(crate) use penetration::{WILLING_TARGET, penetrate, penetration_odds};
pub(crate) use rounds::{Action, Declared, Initiative, Tempo, shift_to_dodge};
use serde::Deserialize;

use crate::rules::between;

pub(crate) use target::{ArmourClass, Element, Nature, Protection, Proviso};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CombatRules {
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub(crate) stunned_moving_penalty: i64,
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub(crate) stunned_penalty: i64,
    #[serde(deserialize_with = "between::<_, 0, 100>")]
    pub(crate) monster_save_bonus: i64,
}

#[cfg(test)]
impl CombatRules {
    pub(crate) fn printed() -> Self {
        crate::rules::Rules::of_the_default_game().darkest().combat.clone()
    }
}

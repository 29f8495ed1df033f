//! The 10 critical tables.

use serde::{Deserialize, Serialize};

use super::effects::notation;
use super::{Dropped, Effect, Element, Harm, Nature, Protection, Proviso, Trauma};
use crate::rules::tables::table;
use crate::words::{Keyword, keywords};

keywords! {
    CriticalKind {
        Blunt = "blunt", "Blunt";
        Slashing = "slashing", "Slashing";
        Piercing = "piercing", "Piercing";
        Knockdown = "knockdown", "Knockdown";
        Grappling = "grappling", "Grappling";
        HardForms = "martial_arts_hard_forms", "Martial Arts (Hard Forms)";
        SoftForms = "martial_arts_soft_forms", "Martial Arts (Soft Forms)";
        Fire = "fire", "Fire";
        Frost = "frost", "Frost";
        Lightning = "lightning", "Lightning";
    }
}

impl CriticalKind {
    /// The element that it is of, whatever dealt it.
    pub(super) fn element(self) -> Option<Element> {
        match self {
            Self::Fire => Some(Element::Fire),
            Self::Frost => Some(Element::Cold),
            Self::Lightning => Some(Element::Lightning),
            _ => None,
        }
    }
}

keywords! {
    Grade {
        A = "A", "A";
        B = "B", "B";
        C = "C", "C";
        D = "D", "D";
        E = "E", "E";
        F = "F", "F";
        G = "G", "G";
        H = "H", "H";
        I = "I", "I";
    }
}

impl Grade {
    /// The columns that it is rolled on, worst first.
    pub(crate) fn split(self) -> Vec<Self> {
        match self {
            Self::F => vec![Self::E, Self::A],
            Self::G => vec![Self::E, Self::B],
            Self::H => vec![Self::E, Self::C, Self::A],
            Self::I => vec![Self::E, Self::D, Self::B],
            single => vec![single],
        }
    }

    /// So many grades up or down; `None` below A.
    pub(super) fn stepped(self, steps: i64) -> Option<Self> {
        usize::try_from((self as i64 + steps).min(Self::I as i64)).ok().map(|place| Self::ALL[place])
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct CriticalRow {
    pub(crate) kind: CriticalKind,
    pub(crate) grade: Grade,
    pub(crate) lowest: i64,
    pub(crate) highest: i64,
    location: Option<String>,
    pub(crate) condition: Option<Proviso>,
    #[serde(deserialize_with = "notation")]
    effects: Vec<Effect>,
    #[serde(deserialize_with = "notation")]
    injuries: Vec<Trauma>,
    #[serde(deserialize_with = "notation")]
    else_effects: Vec<Effect>,
    #[serde(deserialize_with = "notation")]
    else_injuries: Vec<Trauma>,
}

table!(pub(crate) CRITICALS: CriticalRow = "darkest/criticals.csv");

impl CriticalRow {
    /// As printed, for a target that meets the row's condition or does not.
    pub(crate) fn outcome(&self, condition_met: bool) -> CriticalResult {
        let (effects, injuries) = if condition_met || self.condition.is_none() {
            (&self.effects, &self.injuries)
        } else {
            (&self.else_effects, &self.else_injuries)
        };
        CriticalResult {
            location: self.location.clone(),
            effects: effects.clone(),
            injuries: injuries.clone(),
        }
    }
}

/// One column of one table, waiting for its d20.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Critical {
    pub(crate) kind: CriticalKind,
    pub(crate) grade: Grade,
}

impl Critical {
    /// A roll or grade past either end of the table is read at that end.
    pub(crate) fn row(self, roll: i64) -> &'static CriticalRow {
        let (grade, roll) = (self.grade.min(Grade::E), roll.clamp(1, 20));
        let is_it = |row: &&CriticalRow| {
            (row.kind, row.grade) == (self.kind, grade) && (row.lowest..=row.highest).contains(&roll)
        };
        CRITICALS.iter().find(is_it).expect("every column is tested to be whole")
    }

    /// What a `roll` does, without the effects that this target is immune to or has no gear for.
    pub(crate) fn outcome(self, roll: i64, protection: &Protection, nature: &Nature) -> CriticalResult {
        let row = self.row(roll);
        let mut outcome = row.outcome(row.condition.is_none_or(|proviso| protection.meets(proviso)));
        outcome.effects.retain(|effect| match &effect.harm {
            Harm::Drops(Dropped::Shield) => protection.shield,
            Harm::Destroys(item) => protection.includes(item) != Some(false),
            harm => !nature.ignores(harm),
        });
        outcome
    }
}

/// All that one critical does.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CriticalResult {
    pub(crate) location: Option<String>,
    pub(crate) effects: Vec<Effect>,
    /// Each carries its own penalty, which is not among the effects.
    pub(crate) injuries: Vec<Trauma>,
}

impl CriticalResult {
    /// On top of the attack table's.
    pub(crate) fn damage(&self) -> i64 {
        self.effects
            .iter()
            .map(|effect| if let Harm::Damage(points) = effect.harm { points } else { 0 })
            .sum()
    }
}

/// How far a sneak attack may move a critical's roll, up or down.
pub(crate) fn sneak_attack_reach(ranks: i64, target_is_moving: bool) -> i64 {
    ranks / if target_is_moving { 10 } else { 5 }
}

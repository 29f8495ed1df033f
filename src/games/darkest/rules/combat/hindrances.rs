//! Stun, daze, the defensive and lost initiative, which take their turns and never overlap.

use serde::{Deserialize, Serialize};

use super::{Action, CombatRules};
use crate::rules::healing::Status;
use crate::words::{Keyword, keywords};

keywords! {
    /// Worst first.
    Hindrance {
        Stunned = "stunned", "Stunned";
        Dazed = "dazed", "Dazed";
        Defensive = "defensive", "On the defensive";
        LostInitiative = "lost-initiative", "Loses initiative";
    }
}

impl Hindrance {
    const DAZED_PENALTY: i64 = 4;

    pub(crate) fn status(self) -> Status {
        match self {
            Self::Stunned => Status::Stunned,
            Self::Dazed => Status::Dazed,
            Self::Defensive => Status::Defensive,
            Self::LostInitiative => Status::LosesInitiative,
        }
    }

    pub(crate) fn of(status: Status) -> Option<Self> {
        Self::ALL.iter().copied().find(|hindrance| hindrance.status() == status)
    }

    /// Snap spells count as attacks here.
    pub(crate) fn allows_attacks(self) -> bool {
        self == Self::LostInitiative
    }

    pub(crate) fn allows(self, action: Action) -> bool {
        self.allows_attacks() || matches!(action, Action::Withdraw | Action::Run)
    }

    /// What it adds to an ability check made while `moving`, or to anything else that it allows.
    pub(crate) fn penalty(self, moving: bool, rules: &CombatRules) -> i64 {
        match self {
            Self::Stunned if moving => -rules.stunned_moving_penalty,
            Self::Stunned => -rules.stunned_penalty,
            Self::Dazed => -Self::DAZED_PENALTY,
            Self::Defensive | Self::LostInitiative => 0,
        }
    }
}

/// What holds a creature back in one round. The worse sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hindered {
    pub(crate) hindrance: Hindrance,
    /// Added to the attack bonus that the defensive moves to dodge; never positive.
    pub(crate) penalty: i64,
}

impl From<Hindrance> for Hindered {
    fn from(hindrance: Hindrance) -> Self {
        Self { hindrance, penalty: 0 }
    }
}

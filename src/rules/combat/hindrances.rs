//! Stun, daze, the defensive and lost initiative, which take their turns and never overlap.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, CombatRules, Harm, Outcome};
use crate::words::keywords;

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

/// The rounds of each that a creature has yet to serve.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Hindrances(BTreeMap<Hindered, i64>);

impl Hindrances {
    pub(crate) fn add(&mut self, hindered: Hindered, rounds: i64) {
        if rounds > 0 {
            *self.0.entry(hindered).or_default() += rounds;
        }
    }

    /// Queues a critical's counted hindrances, leaving out any that last for a grab.
    pub(crate) fn suffer(&mut self, outcome: &Outcome) {
        for effect in &outcome.effects {
            if let (&Harm::Hinders(hindered, rounds), None) = (&effect.harm, effect.lasts) {
                self.add(hindered, rounds);
            }
        }
    }

    /// Takes off a round of the worst, which holds for the round that is starting.
    pub(crate) fn start_round(&mut self) -> Option<Hindered> {
        let (worst, rounds) = self.0.pop_first()?;
        self.add(worst, rounds - 1);
        Some(worst)
    }

    /// Takes off so many rounds, worst first, as a cure does.
    pub(crate) fn relieve(&mut self, mut rounds: i64) {
        while rounds > 0 && self.start_round().is_some() {
            rounds -= 1;
        }
    }

    /// With their rounds, worst first.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (Hindered, i64)> {
        self.0.iter().map(|(&hindered, &rounds)| (hindered, rounds))
    }
}

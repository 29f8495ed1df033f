//! States that a creature can be in for a while, and the rounds that they are counted in.

use crate::calendar::{Moment, Span};
use crate::words::keywords;

keywords! {
    /// The first four are in order of severity.
    Status {
        Stunned = "stunned", "Stunned";
        Dazed = "dazed", "Dazed";
        Defensive = "defensive", "On the defensive";
        LosesInitiative = "loses-initiative", "Loses initiative";
        Bleeding = "bleeding", "Bleeding";
        Dying = "dying", "Dying";
        Penalty = "penalty", "Penalty";
        Down = "down", "Down";
        Out = "out", "Out";
        Coma = "coma", "In a coma";
        Blind = "blind", "Blind";
        Mute = "mute", "Mute";
        Immobile = "immobile", "Cannot move";
        Useless = "useless", "Limb useless";
        Grabbed = "grabbed", "Grabbed";
        Strangled = "strangled", "Being strangled";
        Burning = "burning", "Burning";
        Airless = "airless", "Without air";
        Disarmed = "disarmed", "Disarmed";
        ShieldDropped = "shield-dropped", "Shield dropped";
        Regenerating = "regenerating", "Regenerating";
        AfterEffect = "after-effect", "After-effect";
        Spell = "spell", "Under a spell";
    }
}

impl Status {
    /// These never run together: they queue, worst first.
    pub(crate) fn is_reeling(self) -> bool {
        self <= Self::LosesInitiative
    }

    pub(crate) fn ends_with_the_fight(self) -> bool {
        use Status::*;
        matches!(self, Down | Grabbed | Strangled | Burning | Disarmed | ShieldDropped)
    }

    /// Whether it keeps a creature from being fit.
    pub(crate) fn is_an_ailment(self) -> bool {
        self != Self::Spell
    }

    pub(crate) fn is_senseless(self) -> bool {
        matches!(self, Self::Out | Self::Coma)
    }

    /// It means nothing without a length of time.
    pub(crate) fn is_timed(self) -> bool {
        self.is_reeling() || self == Self::Dying
    }

    /// What its figure counts, if it needs one.
    pub(crate) fn amount_means(self) -> Option<&'static str> {
        match self {
            Self::Bleeding => Some("Hit points a round"),
            Self::Regenerating => Some("Hit points a minute"),
            Self::Penalty => Some("Penalty"),
            _ => None,
        }
    }
}

/// When the round after the one that `at` lies in begins.
pub(crate) fn next_round(at: Moment) -> Moment {
    Moment((at.0.div_euclid(Span::ROUND.0) + 1) * Span::ROUND.0)
}

/// How many rounds begin after one moment, up to and including another.
pub(crate) fn rounds_between(from: Moment, to: Moment) -> i64 {
    (next_round(to) - next_round(from)).0 / Span::ROUND.0
}

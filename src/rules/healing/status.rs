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
        Asleep = "asleep", "Asleep";
        Fled = "fled", "Fled";
        Concentrating = "concentrating", "Concentrating";
        Own = "own", "In your own words";
    }
}

impl Status {
    /// These never run together: they queue, worst first.
    pub(crate) fn is_reeling(self) -> bool {
        self <= Self::LosesInitiative
    }

    pub(crate) fn ends_with_the_fight(self) -> bool {
        use Status::*;
        matches!(self, Down | Grabbed | Strangled | Burning | Disarmed | ShieldDropped | Fled)
    }

    /// Whether it keeps a creature from being fit.
    pub(crate) fn is_an_ailment(self) -> bool {
        !matches!(self, Self::Spell | Self::Asleep | Self::Fled | Self::Concentrating | Self::Own)
    }

    pub(crate) fn is_senseless(self) -> bool {
        matches!(self, Self::Out | Self::Coma | Self::Asleep)
    }

    /// It means nothing without a length of time.
    pub(crate) fn is_timed(self) -> bool {
        self.is_reeling() || self == Self::Dying
    }

    /// What one may do in it, and how it ends.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Stunned => {
                "May only withdraw or run. No attacks or spells, and no attack bonus moves to dodge."
            }
            Self::Dazed => {
                "May only withdraw or run. No attacks or spells; up to half the attack bonus moves to dodge, and ability checks are at −4."
            }
            Self::Defensive => {
                "May only withdraw or run. No attacks or spells; the whole attack bonus moves to dodge."
            }
            Self::LosesInitiative => "Acts last in the round.",
            Self::Bleeding => {
                "Loses hit points as each round begins. A bandage stops up to 5 a round from one wound; more takes magic."
            }
            Self::Dying => "Dies when the time runs out, unless the wound that causes it is healed first.",
            Self::Penalty => "Takes this off every attack, skill and ability check.",
            Self::Down => "Lies on the ground. Getting up takes the movement of an action.",
            Self::Out => "Unconscious and helpless, until the time is up or it is woken by healing.",
            Self::Coma => "Unconscious and helpless, until its cause is healed.",
            Self::Blind => "Cannot see, so every target is unseen.",
            Self::Mute => "Cannot speak, and so cannot cast spells.",
            Self::Immobile => "Cannot move from the spot.",
            Self::Useless => "Cannot use the limb until it is healed.",
            Self::Grabbed => "Held fast until it breaks free or the fight ends.",
            Self::Strangled => "Cannot breathe or speak until it is freed.",
            Self::Burning => "On fire until the flames are put out.",
            Self::Airless => "Holds its breath, then gasps, faints and dies, unless it reaches air.",
            Self::Disarmed => "Has dropped its weapon, and must pick it up or draw another.",
            Self::ShieldDropped => "Has no use of its shield until it picks it up.",
            Self::Regenerating => "Regains hit points until it has them all.",
            Self::AfterEffect => "What a herb or a spell leaves behind for a time.",
            Self::Spell => "A spell is at work on it.",
            Self::Asleep => "Helpless until it is woken. Damage wakes it.",
            Self::Fled => "Has left the fight, and takes no more turns in it.",
            Self::Concentrating => "Keeps a spell going, until it is hurt or chooses to stop.",

            Self::Own => "It means what you say, and changes no figure.",
        }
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

//! A round: what is declared, who goes first, and attack traded for dodge.

use super::{Hindered, Hindrance};
use crate::rules::turns::{Precedence, Turn};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{Keyword, keywords};

keywords! {
    Action {
        Attack = "attack", "Attack";
        Withdraw = "withdraw", "Fighting withdrawal";
        Charge = "charge", "Charge";
        SetSpear = "set-spear", "Set spear";
        PrepareSpell = "prepare-spell", "Prepare a spell";
        CastSpell = "cast-spell", "Cast a spell";
        Concentrate = "concentrate", "Concentrate";
        ActivateItem = "activate-item", "Activate an item";
        UseItem = "use-item", "Use an item";
        Run = "run", "Run";
        Bandage = "bandage", "Bandage";
        Other = "other", "Something else";
    }
}

impl Action {
    /// How far it lets a creature of `speed` go.
    pub(crate) fn feet(self, speed: i64) -> i64 {
        match self {
            Self::Run => 3 * speed,
            Self::Attack | Self::Withdraw | Self::Charge | Self::UseItem | Self::Other => speed,
            Self::PrepareSpell | Self::Concentrate => speed / 2,
            Self::SetSpear | Self::CastSpell | Self::ActivateItem | Self::Bandage => 0,
        }
    }

    pub(crate) fn strikes(self) -> bool {
        matches!(self, Self::Attack | Self::Withdraw | Self::Charge | Self::SetSpear)
    }
}

keywords! {
    /// When an action was declared. Monsters always take the first.
    Declared {
        Plainly = "plainly", "With the monsters";
        Urgently = "urgently", "Before the monsters";
        Cautiously = "cautiously", "After the monsters";
    }
}

keywords! {
    Tempo {
        Normal = "normal", "Normal";
        Hasted = "hasted", "Hasted";
        Slowed = "slowed", "Slowed";
    }
}

impl Tempo {
    /// What a spell's bonus is to: above 0 it hastes, and below it slows.
    pub(crate) const BONUS: &str = "tempo";

    pub(super) fn level(self) -> i64 {
        match self {
            Self::Normal => 0,
            Self::Hasted => 1,
            Self::Slowed => -1,
        }
    }

    pub(crate) fn speed(self, usual: i64) -> i64 {
        match self {
            Self::Normal => usual,
            Self::Hasted => 2 * usual,
            Self::Slowed => usual / 2,
        }
    }

    /// Main-hand attacks in a `round`, counted from 1. Half an attack falls in the odd rounds.
    pub(crate) fn attacks(self, usual: i64, round: i64) -> i64 {
        self.speed(if self == Self::Slowed { usual + round % 2 } else { usual })
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Initiative {
    /// A character's Dexterity bonus, or a monster's own figure.
    pub(crate) bonus: i64,
    pub(crate) declared: Declared,
    pub(crate) tempo: Tempo,
    /// Attacking with a two-handed melee weapon.
    pub(crate) two_handed: bool,
    pub(crate) hindrance: Option<Hindrance>,
}

impl Initiative {
    /// For an open-ended `roll` of 1E20. Reasons to go first and last cancel.
    pub(crate) fn turn(self, roll: i64) -> Explained<Turn> {
        let slow = [
            (self.tempo == Tempo::Slowed, "slowed"),
            (self.two_handed, "two-handed weapon"),
            (self.hindrance == Some(Hindrance::LostInitiative), "lost initiative"),
        ];
        let (precedence, label) = match (self.tempo == Tempo::Hasted, slow.iter().find(|(holds, _)| *holds)) {
            (true, None) => (Precedence::First, "Goes first (hasted), on".to_owned()),
            (false, Some((_, why))) => (Precedence::Last, format!("Goes last ({why}), on")),
            _ => (Precedence::Rolled, "Initiative".to_owned()),
        };
        let timing = match self.declared {
            Declared::Plainly => 0,
            Declared::Urgently => 2,
            Declared::Cautiously => -2,
        };
        let total = roll + self.bonus + timing;
        Working::new(Source::Ruling(7))
            .step("Roll", Figure::Number(roll))
            .modifier("Bonus", self.bonus)
            .modifier(self.declared.label(), timing)
            .total(label, Figure::Number(total))
            .gives(Turn::new(precedence, total))
    }
}

/// The points of `attack_bonus` that go to dodge this round, when `wanted` were declared.
pub(crate) fn shift_to_dodge(
    attack_bonus: i64,
    wanted: i64,
    action: Action,
    hindered: Option<Hindered>,
) -> Explained<i64> {
    let mut working = Working::new(Source::Ruling(7)).step("Attack bonus", Figure::Signed(attack_bonus));
    let (label, points) = match hindered {
        _ if !matches!(action, Action::Attack | Action::Withdraw) => {
            ("Moved to dodge: none, with this action", 0)
        }
        Some(Hindered { hindrance: Hindrance::Stunned, .. }) => ("Moved to dodge: none, when stunned", 0),
        Some(Hindered { hindrance: Hindrance::Dazed, .. }) => {
            ("Moved to dodge: up to half, when dazed", wanted.min(attack_bonus / 2))
        }
        Some(Hindered { hindrance: Hindrance::Defensive, penalty }) => {
            working = working.modifier("The critical’s penalty", penalty);
            ("Moved to dodge: all, on the defensive", attack_bonus + penalty)
        }
        _ => ("Moved to dodge", wanted.min(attack_bonus)),
    };
    let points = points.max(0);
    working.total(label, Figure::Signed(points)).gives(points)
}

//! Where an entry about a body departs from the book.

use serde::Serialize;

use crate::campaign::wording::Wording;
use crate::campaign::{CreatureId, History};

#[derive(Debug, Serialize)]
pub(super) enum Trouble {
    IsDead,
    IsNotDying,
    CannotRest,
    RestsTooSoon,
    /// With how many are left.
    TooFewHitDice(i64),
    /// With how many sides they have.
    SmallerHitDice(i64),
}

#[derive(Debug, Serialize)]
pub(super) struct Troubled(pub(super) CreatureId, pub(super) Trouble);

impl Wording for Troubled {
    fn describe(&self, history: &History) -> String {
        let name = history.campaign().name(self.0);
        match self.1 {
            Trouble::IsDead => format!("{name} is dead then, and must first be restored to life"),
            Trouble::IsNotDying => format!("{name} is not dying then"),
            Trouble::CannotRest => format!("{name} has no hit points, and gains nothing from the rest"),
            Trouble::RestsTooSoon => format!("{name} begins a long rest within 16 hours of the last"),
            Trouble::TooFewHitDice(left) => format!("{name} spends more hit dice than the {left} left then"),
            Trouble::SmallerHitDice(sides) => format!("{name}’s hit dice have only {sides} sides"),
        }
    }
}

//! The order in which fighters act.

use std::cmp::Reverse;

use super::{Explained, Figure, Source, Working};
use crate::calendar::Span;
use crate::words::keywords;

/// A fight without a new round for so long is over, and so is whatever lasts as long as a fight.
pub(crate) const FIGHT_LAPSES: Span = Span(10 * Span::MINUTE.0);

keywords! {
    Precedence {
        First = "first", "Goes first";
        Rolled = "rolled", "Initiative";
        Last = "last", "Goes last";
    }
}

/// A place in the round: the earlier sorts first, and equals act together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    pub(crate) precedence: Precedence,
    total: Reverse<i64>,
}

impl Turn {
    /// A place in the order that is only a roll and a bonus.
    pub(crate) fn rolled(roll: i64, bonus: i64) -> Explained<Self> {
        let total = Working::new(Source::Entries)
            .step("Roll", Figure::Number(roll))
            .modifier("Bonus", bonus)
            .summed("Initiative", Figure::Number);
        total.working.gives(Self::new(Precedence::Rolled, total.value))
    }

    pub(crate) fn total(self) -> i64 {
        self.total.0
    }

    pub(crate) fn new(precedence: Precedence, total: i64) -> Self {
        Self { precedence, total: Reverse(total) }
    }
}

//! What the players see of each kind of fact. [`crate::campaign::players`] asks, and takes care of
//! all that kinds have in common: secret entries, the future, other parties and hidden names.

use super::Fact;
use crate::calendar::Moment;
use crate::campaign::players::{Chapter, Knowledge};
use crate::campaign::{Entry, History};

/// How much of a fact the players know.
pub(crate) enum Known {
    Nothing,
    Whole,
    /// The fact without the game master's notes, and without the dice that were rolled ahead.
    Part(Fact),
    /// Likewise, for something that came into their story later than its own date.
    Since(Moment, Fact),
}

/// Every kind of fact must answer this.
pub(crate) trait Sight {
    /// It is asked only of an entry that is not secret, and that they were there for or were told of.
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known;

    /// Whether they know of it even while it lies ahead, or though it was another party's affair.
    fn is_common_knowledge(&self, _entry: &Entry, _knowledge: &Knowledge<'_>) -> bool {
        false
    }

    /// What they noticed of its hidden causes, such as what a hidden table had them meet.
    fn traces(&self, _entry: &Entry, _knowledge: &Knowledge<'_>) -> Vec<(Moment, Fact)> {
        Vec::new()
    }

    /// For a kind that the recap does not word itself, a sentence for the recap, in the past tense and without its full stop.
    fn told(&self, _entry: &Entry, _history: &History) -> Option<(Chapter, String)> {
        None
    }
}

/// For kinds that hold nothing for the game master only.
macro_rules! known_once_it_happens {
    ($($kind:ty),+ $(,)?) => { $($crate::campaign::facts::always_known_as!($kind, Whole);)+ };
}

macro_rules! for_the_gm_only {
    ($($kind:ty),+ $(,)?) => { $($crate::campaign::facts::always_known_as!($kind, Nothing);)+ };
}

macro_rules! always_known_as {
    ($kind:ty, $answer:ident) => {
        impl $crate::campaign::facts::Sight for $kind {
            fn known_to_players(
                &self,
                _: &$crate::campaign::Entry,
                _: &$crate::campaign::players::Knowledge<'_>,
            ) -> $crate::campaign::facts::Known {
                $crate::campaign::facts::Known::$answer
            }
        }
    };
}
pub(crate) use always_known_as;
pub(crate) use for_the_gm_only;
pub(crate) use known_once_it_happens;

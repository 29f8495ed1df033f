//! Warnings and events in words. The history keeps them as data, so that a new name, calendar or
//! coinage shows in every one of them at once.

mod events;
mod parties;
mod shifts;
mod warnings;

use super::History;
use crate::calendar::Moment;

/// For a warning that only one game has: see [`Concern::of_game`](super::history::Concern::of_game).
pub(crate) trait Wording: std::fmt::Debug + Send + Sync + 'static {
    fn describe(&self, history: &History) -> String;
}

impl History {
    /// A moment's day, with its year only if that is not the present one.
    pub(crate) fn date_in_words(&self, at: Moment) -> String {
        self.calendar().short_date(at.day(), self.now())
    }
}

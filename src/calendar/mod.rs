//! The game's clock, and the calendars that give its days names.

mod dates;
mod editing;
mod leap;
mod model;
mod moon;
mod span;
#[cfg(test)]
mod tests;
mod text;
mod time;

pub(crate) use dates::{Calendar, Date};
pub(crate) use editing::CalendarDraft;
pub(crate) use leap::{Clause, LeapRule};
pub(crate) use model::{CalendarSpec, Era, LeapDay, Month, Season};
pub(crate) use moon::{Moon, Phases};
pub(crate) use span::{Span, Term};
pub(crate) use time::{Day, Moment};

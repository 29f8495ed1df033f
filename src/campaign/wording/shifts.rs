//! How an event has moved.

use itertools::EitherOrBoth;

use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::history::{Event, Happening, Shift};

impl Shift {
    /// An event that is gone may be about an entry that only `before` has.
    pub(crate) fn describe(&self, before: &History, after: &History) -> String {
        let event = |at| Event { at, what: self.what };
        let date = |at: Moment| after.calendar().short_date(at.day(), after.now());
        let (old, new) = match self.dates {
            EitherOrBoth::Left(old) => {
                return format!("No longer on {}: {}", date(old), event(old).describe(before));
            }
            EitherOrBoth::Right(new) => {
                return format!("Now on {}: {}", date(new), event(new).describe(after));
            }
            EitherOrBoth::Both(old, new) => (old, new),
        };
        let by = if new > old { format!("{} later", new - old) } else { format!("{} sooner", old - new) };
        let name = after.campaign().name(event(new).entry());
        match self.what {
            Happening::WoundHeals(who, _) => format!("{} heals {by}: {name}", after.campaign().name(who)),
            Happening::Arrives(_) => format!("{name} ends {by}"),
            _ => format!("{} {by}", event(new).describe(after)),
        }
    }
}

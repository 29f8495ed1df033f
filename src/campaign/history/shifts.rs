//! The outcomes whose dates differ between two histories.

use std::collections::BTreeMap;

use itertools::{EitherOrBoth, Itertools};

use super::{Happening, History};
use crate::calendar::Moment;

/// One outcome with its old date, its new date, or both.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Shift {
    pub(crate) what: Happening,
    pub(crate) dates: EitherOrBoth<Moment>,
}

impl Shift {
    pub(crate) fn earliest(&self) -> Moment {
        self.dates.clone().reduce(Moment::min)
    }

    pub(crate) fn latest(&self) -> Moment {
        self.dates.clone().reduce(Moment::max)
    }
}

impl History {
    /// The work on the benches that now ends on another day, or on none.
    pub(crate) fn work_moved_since(&self, before: &Self) -> impl Iterator<Item = Shift> + use<> {
        let shifts = self.shifts_since(before).into_iter();
        shifts.filter(|shift| matches!(shift.what, Happening::ItemReady(_)) && shift.dates.has_left())
    }

    /// Its cost follows what differs, if this history was made from `before`.
    pub(crate) fn shifts_since(&self, before: &Self) -> Vec<Shift> {
        let [gone, come] = self.findings.changed_events(&before.findings);
        let mut dates: BTreeMap<Happening, [Vec<Moment>; 2]> = BTreeMap::new();
        for (side, (events, history)) in [(gone, before), (come, self)].into_iter().enumerate() {
            for event in events {
                if is_an_outcome(event.what) && history.takes_place(event) {
                    dates.entry(event.what).or_default()[side].push(event.at);
                }
            }
        }
        let shifts = dates.into_iter().flat_map(|(what, [old, new])| {
            old.into_iter().zip_longest(new).map(move |dates| Shift { what, dates })
        });
        shifts.collect()
    }
}

/// As opposed to a step on the way to one, which would only repeat it.
fn is_an_outcome(what: Happening) -> bool {
    use Happening::*;
    !matches!(
        what,
        CheckDue { .. }
            | IllnessTurns(_, Some(_))
            | LastChance(_)
            | WorkBegins(_)
            | RestDay(_)
            | Encounter(..)
    )
}

//! The events and warnings that the stages notice on their way, each kept under what it came from
//! so that it can be renewed alone.

use std::sync::Arc;

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, OrdSet, ordset};
use itertools::{EitherOrBoth, Itertools};

use super::{Event, Happening, Warning};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Holder;
use crate::campaign::{CreatureId, EntryId, JourneyId};

/// One piece of a stage's work. Warnings are shown in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Career(CreatureId),
    Trip(JourneyId),
    Body(CreatureId),
    Job(EntryId),
    Workload(CreatureId),
    Purse(Holder),
    Review(EntryId),
}

#[derive(Debug, Default)]
pub(super) struct Found {
    pub(super) events: Vec<Event>,
    pub(super) warnings: Vec<Warning>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Findings {
    /// Each origin's, sorted.
    events: OrdMap<Origin, Arc<[Event]>>,
    warnings: OrdMap<Origin, Arc<[Warning]>>,
    /// Every event. `None` is never stored: it sorts first, and so marks the start of a moment.
    by_date: OrdSet<(Moment, Option<Happening>)>,
}

impl Findings {
    /// Puts what was found in the place of all that the same origins gave before.
    pub(super) fn renew(&mut self, renewed: Vec<(Origin, Found)>) {
        // These wait, as an event may have passed from one origin to another.
        let mut added = Vec::new();
        for (origin, Found { mut events, warnings }) in renewed {
            events.sort_unstable();
            events.dedup();
            let old = self.events.get(&origin).map_or(&[][..], |old| old);
            for event in old.iter().merge_join_by(&events, Ord::cmp) {
                match event {
                    EitherOrBoth::Left(gone) => _ = self.by_date.remove(&(gone.at, Some(gone.what))),
                    EitherOrBoth::Right(new) => added.push((new.at, Some(new.what))),
                    EitherOrBoth::Both(..) => {}
                }
            }
            put(&mut self.events, origin, events);
            put(&mut self.warnings, origin, warnings);
        }
        added.sort_unstable();
        self.by_date.extend(added);
    }

    pub(super) fn events_after(&self, after: Moment) -> impl Iterator<Item = Event> {
        let later = self.by_date.range((after + Span::SECOND, None)..);
        later.filter_map(|&(at, what)| Some(Event { at, what: what? }))
    }

    /// The events that only `before` has, and those that only this has, each in date order.
    pub(super) fn changed_events(&self, before: &Self) -> [Vec<Event>; 2] {
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for difference in before.by_date.diff(&self.by_date) {
            let (list, &(at, what)) = match difference {
                ordset::DiffItem::Remove(old) => (&mut gone, old),
                ordset::DiffItem::Add(new) => (&mut come, new),
            };
            list.extend(what.map(|what| Event { at, what }));
        }
        [gone, come]
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.warnings.values().flat_map(|warnings| warnings.iter())
    }

    /// The old warnings and the new, of those origins whose warnings differ.
    pub(super) fn changed_warnings<'a>(&'a self, before: &'a Self) -> [Vec<&'a Warning>; 2] {
        let (mut gone, mut come) = (Vec::new(), Vec::new());
        for difference in before.warnings.diff(&self.warnings) {
            match difference {
                DiffItem::Add(_, new) => come.extend(new.iter()),
                DiffItem::Remove(_, old) => gone.extend(old.iter()),
                DiffItem::Update { old: (_, old), new: (_, new) } => {
                    gone.extend(old.iter());
                    come.extend(new.iter());
                }
            }
        }
        [gone, come]
    }
}

fn put<T: PartialEq>(lists: &mut OrdMap<Origin, Arc<[T]>>, origin: Origin, list: Vec<T>) {
    match lists.get(&origin) {
        old if old.map_or(&[][..], |old| old) == list => {}
        _ if list.is_empty() => _ = lists.remove(&origin),
        _ => _ = lists.insert(origin, list.into()),
    }
}

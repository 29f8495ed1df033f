//! The events and warnings that the stages notice on their way, each kept under what it came from
//! so that it can be renewed alone.

use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use itertools::{EitherOrBoth, Itertools};

use super::{Event, Warning};
use crate::calendar::Moment;
use crate::campaign::facts::Holder;
use crate::campaign::paged::Paged;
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
    Coins(Holder),
    Review(EntryId),
}

/// In the order of finding, so that work which is resumed leaves the beginning as it was.
#[derive(Debug, Clone, Default)]
pub(super) struct Found {
    pub(super) events: Paged<Event>,
    pub(super) warnings: Paged<Warning>,
}

type ByOrigin<T> = OrdMap<Origin, Arc<Paged<T>>>;

#[derive(Debug, Clone, Default)]
pub(super) struct Findings {
    events: ByOrigin<Event>,
    warnings: ByOrigin<Warning>,
    /// Every event, as often as it was found. Forecasts land far from its end, so its pages are few and long.
    by_date: Arc<Paged<Event, 512>>,
}

impl Findings {
    /// Puts what was found in the place of all that the same origins gave before.
    pub(super) fn renew(&mut self, renewed: Vec<(Origin, Found)>) {
        let before = self.events.clone();
        for (origin, Found { events, warnings }) in renewed {
            put(&mut self.events, origin, events);
            put(&mut self.warnings, origin, warnings);
        }
        let [gone, come] = recounted(&before, &self.events);
        for event in gone {
            let place = self.by_date.partition_point(|&other| other < event);
            Arc::make_mut(&mut self.by_date).remove(place);
        }
        for event in come {
            let place = self.by_date.partition_point(|&other| other <= event);
            Arc::make_mut(&mut self.by_date).insert(place, event);
        }
    }

    pub(super) fn events_after(&self, after: Moment) -> impl Iterator<Item = Event> {
        self.by_date.iter_from(self.by_date.partition_point(|event| event.at <= after)).copied().dedup()
    }

    fn has(&self, event: Event) -> bool {
        self.by_date.last_where(|&other| other <= event) == Some(&event)
    }

    /// The events that only `before` has, and those that only this has, each in date order.
    pub(super) fn changed_events(&self, before: &Self) -> [Vec<Event>; 2] {
        let [mut gone, mut come] = recounted(&before.events, &self.events);
        for (events, other) in [(&mut gone, self), (&mut come, before)] {
            events.dedup();
            events.retain(|&event| !other.has(event));
        }
        [gone, come]
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.warnings.values().flat_map(|warnings| warnings.iter())
    }

    /// The first of an origin's warnings, as far as they stop mattering before a moment.
    pub(super) fn warnings_over_by(&self, origin: Origin, at: Moment) -> Paged<Warning> {
        let Some(warnings) = self.warnings.get(&origin) else { return Paged::default() };
        warnings.before(warnings.partition_point(|warning| warning.until < at))
    }

    /// The old warnings and the new, from where those of each origin differ.
    pub(super) fn changed_warnings<'a>(&'a self, before: &'a Self) -> [Vec<&'a Warning>; 2] {
        differing(&before.warnings, &self.warnings)
    }
}

/// What each origin had and what it has, leaving out all that the two begin with alike.
fn differing<'a, T: Eq>(before: &'a ByOrigin<T>, after: &'a ByOrigin<T>) -> [Vec<&'a T>; 2] {
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    for difference in before.diff(after) {
        match difference {
            DiffItem::Add(_, new) => come.extend(new.iter()),
            DiffItem::Remove(_, old) => gone.extend(old.iter()),
            DiffItem::Update { old: (_, old), new: (_, new) } => {
                let alike = old.alike(new);
                gone.extend(old.iter_from(alike));
                come.extend(new.iter_from(alike));
            }
        }
    }
    [gone, come]
}

/// Those that are found less often than before, and those found more often, each in date order.
fn recounted(before: &ByOrigin<Event>, after: &ByOrigin<Event>) -> [Vec<Event>; 2] {
    let [old, new] = differing(before, after).map(|events| events.into_iter().copied().sorted_unstable());
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    for event in old.merge_join_by(new, Ord::cmp) {
        match event {
            EitherOrBoth::Left(old) => gone.push(old),
            EitherOrBoth::Right(new) => come.push(new),
            EitherOrBoth::Both(..) => {}
        }
    }
    [gone, come]
}

fn put<T: Clone + Eq>(lists: &mut ByOrigin<T>, origin: Origin, mut list: Paged<T>) {
    match lists.get(&origin) {
        old if old.map_or(list.is_empty(), |old| **old == list) => {}
        _ if list.is_empty() => _ = lists.remove(&origin),
        _ => {
            list.shrink_to_fit();
            lists.insert(origin, Arc::new(list));
        }
    }
}

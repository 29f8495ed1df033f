//! A life's worth of things that each last a while, of which a question needs only a few.

use std::ops::{Deref, Range};

use crate::calendar::Moment;

#[derive(Debug)]
pub(super) struct Lasting<T> {
    items: Vec<T>,
    /// For each item, the earliest beginning from it on, and the latest end up to it. Both only rise.
    bounds: Vec<Range<Moment>>,
}

impl<T> Lasting<T> {
    /// Any order gives the right answers, and date order gives them quickly.
    pub(super) fn new(items: Vec<T>, period: impl Fn(&T) -> Range<Moment>) -> Self {
        let mut bounds: Vec<_> = items.iter().map(period).collect();
        for place in 1..bounds.len() {
            bounds[place].end = bounds[place].end.max(bounds[place - 1].end);
        }
        for place in (1..bounds.len()).rev() {
            bounds[place - 1].start = bounds[place - 1].start.min(bounds[place].start);
        }
        Self { items, bounds }
    }

    /// All whose periods touch a time, and perhaps some others between them.
    pub(super) fn around(&self, first: Moment, last: Moment) -> &[T] {
        let begun = self.bounds.partition_point(|bound| bound.start <= last);
        &self.items[self.bounds[..begun].partition_point(|bound| bound.end < first)..begun]
    }
}

impl<T> Default for Lasting<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: Vec::new() }
    }
}

impl<T> Deref for Lasting<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_lies_near_is_looked_at_and_nothing_that_runs_is_missed() {
        let periods = [(0, 2), (1, 9), (3, 4), (12, 13), (11, 12), (20, 21)];
        let lasting = Lasting::new(periods.to_vec(), |&(start, end)| Moment(start)..Moment(end));
        let around = |at| lasting.around(Moment(at), Moment(at));
        assert_eq!(around(8), [(1, 9), (3, 4)]);
        assert_eq!(around(11), [(12, 13), (11, 12)]);
        assert_eq!(around(15), []);
    }
}

//! Payments that come round again: a rent, a wage for each day worked, a day's board and lodging.

use std::ops::Range;
use std::sync::Arc;

use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{LivingCosts, Payment};
use crate::campaign::history::crafting::days_of;
use crate::campaign::history::{Life, Replay};
use crate::campaign::{CreatureId, Entry, EntryId};
use crate::rules::bench::DaysOff;

#[derive(Debug, Clone)]
pub(super) struct StandingOrder {
    pub(super) entry: EntryId,
    /// That entry's date.
    pub(super) booked: Moment,
    every: Span,
    /// In order, and never empty.
    runs: Arc<[Run]>,
}

/// Payments that follow each other without a break.
#[derive(Debug, Clone, Copy)]
struct Run {
    first: Moment,
    until: Moment,
    /// How many were made before it.
    before: i64,
}

impl StandingOrder {
    pub(super) fn of(entry: &Entry) -> Option<Self> {
        let (_, first, payment) = entry.as_kind::<Payment>()?;
        let run = Run { first, until: payment.until.unwrap_or(Moment::LAST), before: 0 };
        Some(Self { entry: entry.id, booked: entry.at, every: payment.every?, runs: [run].into() })
    }

    /// One payment on the evening of each of these days.
    pub(super) fn daily(entry: &Entry, days: &[Range<Day>], evening: Span) -> Option<Self> {
        let (mut runs, mut before) = (Vec::new(), 0);
        for run in days {
            runs.push(Run { first: run.start.at(evening), until: (run.end - 1).at(evening), before });
            before += run.end - run.start;
        }
        (!runs.is_empty()).then(|| Self {
            entry: entry.id,
            booked: entry.at,
            every: Span::DAY,
            runs: runs.into(),
        })
    }

    /// For each day until the next that is set, on which someone is alive and not on a journey.
    pub(super) fn of_living(
        entry: &Entry,
        who: CreatureId,
        life: &Life,
        replay: &Replay<'_>,
    ) -> Option<Self> {
        let hours = replay.rules.at(entry.at).day;
        let mut all = replay.campaign.all_about::<LivingCosts>(who);
        let next = all.find(|&(id, at, _)| (at, id.entry()) > entry.order());
        let period = entry.at..next.map_or(Moment::LAST, |(_, at, _)| at);
        let away = life.itinerary.not_over_by(entry.at - Span::DAY).iter().map(|outing| outing.away.clone());
        let unpaid: DaysOff =
            away.chain(life.body.time_dead()).map(|away| days_of(&away, hours.noon)).collect();
        Self::daily(entry, &unpaid.runs_outside(days_of(&period, hours.noon)), hours.evening)
    }

    pub(super) fn first(&self) -> Moment {
        self.runs[0].first
    }

    pub(super) fn until(&self) -> Moment {
        self.runs[self.runs.len() - 1].until
    }

    pub(super) fn times_by(&self, at: Moment) -> i64 {
        let begun = &self.runs[..self.runs.partition_point(|run| run.first <= at)];
        begun.last().map_or(0, |run| run.before + (at.min(run.until) - run.first).0 / self.every.0 + 1)
    }

    /// Counted from 1.
    pub(super) fn due(&self, time: i64) -> Moment {
        let run = self.runs[self.runs.partition_point(|run| run.before < time).saturating_sub(1)];
        run.first + self.every * (time - run.before - 1)
    }
}

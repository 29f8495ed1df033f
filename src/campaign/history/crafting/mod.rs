//! Commissions and projects, from the order to delivery or ruin.

mod benches;
mod estimate;
mod items;
mod job;
mod renewal;

use std::ops::Range;
use std::sync::Arc;

use super::{CreatureAt, History};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::EntryId;
use crate::rules::bench::DaysOff;

pub(crate) use self::estimate::Estimate;
pub(crate) use self::job::{Job, JobStatus};

/// The days whose noon falls in a period.
pub(super) fn days_of(period: &Range<Moment>, noon: Span) -> Range<Day> {
    period.start.first_day_reaching(noon)..period.end.first_day_reaching(noon)
}

impl History {
    /// False for what is still on a bench, or was ruined there.
    pub(crate) fn exists(&self, made_by: EntryId, at: Moment) -> bool {
        self.jobs.get(&made_by).is_none_or(|job| job.status(at) == JobStatus::Ready)
    }
}

impl<'a> CreatureAt<'a> {
    /// All that it ever works on, in the order of beginning.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        self.life.jobs.iter().map(Arc::as_ref)
    }

    /// Those that may be on the bench between one sunrise and the next.
    pub(crate) fn jobs_of_the_day(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        let day = Span::DAY;
        self.life.jobs.around(self.at - day * 2, self.at + day).iter().map(Arc::as_ref)
    }

    /// Days from now until `until` on which it is not working, travelling or laid up.
    pub(crate) fn free_days(&self, until: Moment) -> i64 {
        let noon = self.rules().day.noon;
        let working = self.jobs().filter(|job| job.bench.is_some()).map(Job::period);
        let taken = working.chain(self.trips().map(|(_, away)| away)).chain(self.life.body.unfit_for_work());
        let taken: DaysOff = taken.map(|busy| days_of(&busy, noon)).collect();
        taken.days_outside(days_of(&(self.at..until), noon))
    }

    /// What it has taken on and has not finished.
    pub(crate) fn open_jobs(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        let at = self.at;
        self.jobs().filter(move |job| job.is_open(at))
    }
}

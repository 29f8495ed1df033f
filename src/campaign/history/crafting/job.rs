//! How one commission or project turns out.

use std::ops::Range;

use super::days_of;
use crate::calendar::{Day, Moment, Span};
use crate::campaign::history::{CreatureAt, Estimate};
use crate::campaign::{CreatureId, EntryId, History, Id};
use crate::rules::bench::{DaysOff, Quote, Schedule, Tolerance, WorkEnd};
use crate::rules::healing::Care;
use crate::rules::{Explained, Figure, Rules, Source};
use crate::words::keywords;

keywords! {
    JobStatus {
        Queued = "queued", "Queued";
        InWork = "in-work", "In work";
        Paused = "paused", "Paused";
        Ready = "ready", "Ready";
        Ruined = "ruined", "Ruined";
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Job {
    pub(crate) id: EntryId,
    /// Never empty; a commission's maker comes first.
    pub(crate) workers: Vec<CreatureId>,
    pub(crate) ordered: Moment,
    /// When it joins the queue.
    pub(crate) queued: Moment,
    pub(crate) days: i64,
    pub(crate) tolerance: Tolerance,
    /// `None` for a project.
    pub(crate) estimate: Option<Estimate>,
    /// `None` while nothing is written that would let it end.
    pub(crate) bench: Option<Bench>,
    pub(super) pauses: Vec<Range<Moment>>,
    /// When a worker is away or unfit.
    pub(super) absences: Vec<Range<Moment>>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Bench {
    pub(crate) schedule: Schedule,
    /// From the first morning's work to delivery or ruin.
    pub(crate) period: Range<Moment>,
}

impl Job {
    pub(super) fn new(
        id: EntryId,
        workers: Vec<CreatureId>,
        ordered: Moment,
        days: i64,
        tolerance: Tolerance,
    ) -> Self {
        Self {
            id,
            workers,
            ordered,
            queued: ordered,
            days,
            tolerance,
            estimate: None,
            bench: None,
            pauses: Vec::new(),
            absences: Vec::new(),
        }
    }

    pub(super) fn settle(&mut self, schedule: Option<Schedule>, rules: &Rules) {
        self.bench = schedule.map(|schedule| {
            let begins = if schedule.begins == self.ordered.day() {
                self.ordered
            } else {
                schedule.begins.at(rules.day.sunrise)
            };
            let ends = match schedule.outcome {
                WorkEnd::Ready(day) => day.at(rules.day.sunrise),
                WorkEnd::Ruined(day) => day.at(rules.day.evening),
            };
            Bench { schedule, period: begins..ends }
        });
    }

    /// Whatever has held it up on the way.
    pub(super) fn turns_out_as(&self, other: &Self) -> bool {
        (self.ordered, &self.workers, self.estimate, &self.bench)
            == (other.ordered, &other.workers, other.estimate, &other.bench)
    }

    pub(crate) fn maker(&self) -> CreatureId {
        self.workers[0]
    }

    /// Its weeks and level, if it is made from spells.
    pub(crate) fn enchantment(&self) -> Option<Quote> {
        self.estimate?.enchantment
    }

    /// From its first work, or its order if none is in sight, to its end.
    pub(crate) fn period(&self) -> Range<Moment> {
        self.bench.as_ref().map_or(self.ordered..Moment::LAST, |bench| bench.period.clone())
    }

    pub(crate) fn outcome(&self) -> Option<WorkEnd> {
        self.bench.as_ref().map(|bench| bench.schedule.outcome)
    }

    pub(crate) fn ready_on(&self) -> Option<Day> {
        if let WorkEnd::Ready(day) = self.outcome()? { Some(day) } else { None }
    }

    pub(crate) fn ruined_on(&self) -> Option<Day> {
        if let WorkEnd::Ruined(day) = self.outcome()? { Some(day) } else { None }
    }

    pub(crate) fn is_over(&self, at: Moment) -> bool {
        at >= self.period().end
    }

    pub(crate) fn is_open(&self, at: Moment) -> bool {
        self.ordered <= at && !self.is_over(at)
    }

    /// Whether it is paused by an entry of its own, which another can lift.
    pub(crate) fn is_on_hold(&self, at: Moment) -> bool {
        self.pauses.iter().any(|pause| pause.contains(&at))
    }

    pub(crate) fn status(&self, at: Moment) -> JobStatus {
        let holds_on = |away: &Range<Moment>| away.start.day() <= at.day() && at.day() <= away.end.day();
        match &self.bench {
            _ if self.is_over(at) && self.ready_on().is_some() => JobStatus::Ready,
            _ if self.is_over(at) => JobStatus::Ruined,
            _ if self.is_on_hold(at) => JobStatus::Paused,
            Some(bench) if at >= bench.period.start => {
                // A day off with no pause or absence to explain it went to another item.
                let is_put_aside = bench.schedule.days_off.contains(&at.day())
                    && !self.pauses.iter().chain(&self.absences).any(holds_on);
                if is_put_aside || self.absences.iter().any(|away| away.contains(&at)) {
                    JobStatus::Paused
                } else {
                    JobStatus::InWork
                }
            }
            _ => JobStatus::Queued,
        }
    }

    /// The worker whose bed rest leaves it without a date.
    pub(crate) fn waits_for<'a>(&self, at: Moment, history: &'a History) -> Option<CreatureAt<'a>> {
        let mut workers = self.workers.iter().filter_map(|&who| history.creature_at(who, at));
        workers.find(|worker| self.bench.is_none() && worker.is_alive() && worker.care() == Care::BedRest)
    }

    /// Whole days of work behind it.
    pub(crate) fn days_worked(&self, at: Moment) -> i64 {
        let until = if self.is_over(at) { Moment::LAST } else { at };
        self.bench.as_ref().map_or(0, |bench| bench.schedule.days_worked_before(until.day()))
    }

    /// The days on which a project is worked on, also if it never ends.
    pub(in crate::campaign::history) fn working_days(&self, noon: Span) -> Vec<Range<Day>> {
        let off: DaysOff = self.absences.iter().map(|away| days_of(away, noon)).collect();
        let (mut runs, mut left) = (Vec::new(), self.days);
        for run in off.runs_outside(self.period().start.first_day_reaching(noon)..self.period().end.day()) {
            let days = left.min(run.end - run.start);
            if days > 0 {
                runs.push(run.start..run.start + days);
            }
            left -= days;
        }
        runs
    }

    /// How many more days off it survives, counting those of the month that ends on this day.
    pub(crate) fn days_off_left(&self, at: Moment, history: &History) -> Explained<i64> {
        let rules = history.rules_at(self.ordered);
        let left = self
            .bench
            .as_ref()
            .map_or(rules.crafting.days_off, |bench| bench.schedule.days_off_left(at.day(), rules));
        rules
            .working(Source::Ruling(10), &["crafting.days-off", "month-days"])
            .step(format!("Allowed in any {} days", rules.month_days), Figure::Days(rules.crafting.days_off))
            .step("Taken, today included", Figure::Days(rules.crafting.days_off - left))
            .total("Left", Figure::Days(left.max(0)))
            .gives(left.max(0))
    }

    /// A commission's weeks, level and price.
    pub(crate) fn quoted(&self, history: &History) -> Option<Explained<Estimate>> {
        history.quote(history.campaign.get(Id::new(self.id)).ok()?, self.ordered).ok()
    }

    /// The day that it is ready or ruined.
    pub(crate) fn ends_on(&self, history: &History) -> Option<Explained<Day>> {
        let Bench { schedule, period } = self.bench.as_ref()?;
        let (rules, maker) =
            (history.rules_at(self.ordered), history.creature_at(self.maker(), period.start)?);
        let waited_for = maker.jobs().filter(|other| {
            self.estimate.and(other.estimate).is_some()
                && other.period().end > self.ordered
                && other.is_over(period.start)
        });
        let begins = waited_for.last().map_or_else(
            || "Begins".to_owned(),
            |other| format!("Begins, after {}", history.campaign.name(other.id)),
        );
        let ending = match (schedule.outcome, self.tolerance) {
            (WorkEnd::Ready(_), _) => "Ready the next morning".to_owned(),
            (_, Tolerance::Monthly) => {
                format!("Ruined by day off {} in {}", rules.crafting.days_off + 1, rules.month_days)
            }
            _ => "Ruined by its first day off".to_owned(),
        };
        let working = rules
            .working(
                self.enchantment().map_or(Source::Entries, |_| Source::Ruling(10)),
                &["crafting.days-off", "crafting.days-a-week", "crafting.materials", "month-days"],
            )
            .step(begins, Figure::Date(schedule.begins))
            .step("Work", Figure::Days(self.days))
            .step("Days off", Figure::Days(schedule.days_off.len() as i64))
            .total(ending, Figure::Date(period.end.day()));
        Some(working.gives(period.end.day()))
    }
}

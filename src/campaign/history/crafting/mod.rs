//! Commissions and projects, from the order to delivery or ruin.

mod enchantments;
mod job;
mod readiness;

pub(super) use self::enchantments::ward;

use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) use self::job::{Job, Status};
use super::{Concern, Happening, History, Life, Replay, Standing};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{Commission, Fact, Project, Reordering};
use crate::campaign::{CreatureId, EntryId};
use crate::refusal::Result;
use crate::rules::crafting::{DaysOff, Outcome, Quote, Task, Terms, Tolerance, work_through};
use crate::rules::equipment::ware;
use crate::rules::{Explained, Rules};

type Lives = BTreeMap<CreatureId, Life>;

pub(super) fn replay(lives: &mut Lives, replay: &mut Replay<'_>) -> Result<BTreeMap<EntryId, Job>> {
    let mut jobs = Vec::new();
    for (&maker, life) in lives.iter() {
        let orders =
            replay.campaign.all_about::<Commission>(maker).filter(|(_, _, order)| order.maker == maker);
        let queue = orders.map(|(id, ordered, order)| {
            let quote =
                quote(order, Some(life.career.stage_at(ordered).build.level), replay.rules.at(ordered))?
                    .value;
            let workers = [maker].into_iter().chain(order.assistant).collect();
            Ok(Job {
                quote: Some(quote),
                pauses: pauses(id.entry(), replay),
                ..Job::new(
                    id.entry(),
                    workers,
                    ordered,
                    quote.bench_days(replay.rules.at(ordered)),
                    Tolerance::Monthly,
                )
            })
        });
        jobs.extend(schedule(queue.collect::<Result<_>>()?, lives, replay));
    }
    for (id, at, project) in replay.campaign.all::<Project>() {
        let tolerance = if project.interruptible { Tolerance::Any } else { Tolerance::None };
        jobs.extend(schedule(
            vec![Job::new(id.entry(), project.who.clone(), at, project.days, tolerance)],
            lives,
            replay,
        ));
    }
    jobs.sort_by_key(|job| (job.period().start, job.ordered, job.id));
    let mut busy_with = BTreeMap::<CreatureId, &Job>::new();
    for job in &jobs {
        job.report(lives, replay);
        for &worker in &job.workers {
            lives.entry(worker).and_modify(|life| life.jobs.push(job.id));
            let earlier = busy_with
                .insert(worker, job)
                .filter(|other| other.period().end > job.period().start && job.bench.is_some());
            if let Some(other) =
                earlier.filter(|other| other.quote.and(job.quote).is_none() || other.maker() != job.maker())
            {
                replay.warn(
                    job.id,
                    Concern::AlreadyBusy(worker, other.id),
                    job.period().end.min(other.period().end),
                );
            }
        }
    }
    Ok(jobs.into_iter().map(|job| (job.id, job)).collect())
}

fn quote(order: &Commission, maker_level: Option<i64>, rules: &Rules) -> Result<Explained<Quote>> {
    let mundane = order.base.as_deref().and_then(ware).map(|ware| ware.price).unwrap_or_default();
    Ok(order.formula(rules)?.quote_on(Terms { maker_level, mundane, agreed: order.price }, rules))
}

fn pauses(id: EntryId, replay: &Replay<'_>) -> Vec<Range<Moment>> {
    let mut pauses = Vec::<Range<Moment>>::new();
    for entry in replay.campaign.about(id) {
        match (&entry.fact, pauses.last_mut().filter(|pause| pause.end == Moment::LAST)) {
            (Fact::Pause(_), None) => pauses.push(entry.at..Moment::LAST),
            (Fact::Resumption(_), Some(pause)) => pause.end = entry.at,
            _ => {}
        }
    }
    pauses
}

/// The days whose noon falls in a period.
fn days_of(period: &Range<Moment>, noon: Span) -> Range<Day> {
    period.start.first_day_reaching(noon)..period.end.first_day_reaching(noon)
}

/// Gives their dates to jobs that share one bench.
fn schedule(mut queue: Vec<Job>, lives: &Lives, replay: &Replay<'_>) -> Vec<Job> {
    let Some(rules) = queue.last().map(|latest| replay.rules.at(latest.ordered)) else { return queue };
    let noon = rules.day.noon;
    let mut absences = BTreeMap::new();
    let mut tasks = Vec::new();
    for job in &mut queue {
        for (&worker, life) in job.workers.iter().filter_map(|worker| lives.get_key_value(worker)) {
            let away: &mut Vec<_> = absences.entry(worker).or_insert_with(|| {
                life.itinerary
                    .journeys
                    .iter()
                    .map(|(_, away)| away.clone())
                    .chain(life.body.unfit_for_work())
                    .collect()
            });
            away.retain(|away| away.end > job.ordered);
            job.absences.extend(away.iter().cloned());
        }
        let off = job.absences.iter().chain(&job.pauses).map(|away| days_of(away, noon));
        tasks.push(Task {
            earliest: job.ordered.first_day_reaching(noon),
            days: job.days,
            off: off.collect(),
            tolerance: job.tolerance,
        });
    }
    let place = |id: EntryId| queue.iter().position(|job| job.id == id);
    let reorderings = queue.iter().flat_map(|job| {
        replay
            .campaign
            .all_about::<Reordering>(job.id)
            .filter(|(_, _, moved)| moved.commission.entry() == job.id)
    });
    let mut reorderings: Vec<_> = reorderings.collect();
    reorderings.sort_by_key(|&(id, at, _)| (at, id));
    let moves = reorderings.iter().filter_map(|(_, at, moved)| {
        Some((
            at.first_day_reaching(noon),
            place(moved.commission.entry())?,
            moved.before.and_then(|other| place(other.entry())),
        ))
    });
    let schedules = work_through(&tasks, &moves.collect::<Vec<_>>(), rules);
    queue.iter_mut().zip(schedules).for_each(|(job, schedule)| job.settle(schedule, rules));
    queue
}

impl Job {
    fn report(&self, lives: &Lives, replay: &mut Replay<'_>) {
        let period = self.period();
        let level =
            lives.get(&self.maker()).map_or(0, |maker| maker.career.stage_at(period.start).build.level);
        if let Some(quote) = self.quote.filter(|quote| level < quote.level) {
            replay.warn(
                self.id,
                Concern::MakerTooLow { maker: self.maker(), level, needs: quote.level },
                period.end,
            );
        }
        for entry in replay
            .campaign
            .about(self.id)
            .iter()
            .filter(|entry| matches!(entry.fact, Fact::Pause(_) | Fact::Resumption(_)))
        {
            if !(self.ordered..period.end).contains(&entry.at) {
                replay.warn(entry.id, Concern::NotOnTheBench(self.id), entry.at);
            }
        }
        let Some(outcome) = self.outcome() else { return };
        replay.happens(period.start, Happening::WorkBegins(self.id));
        match outcome {
            Outcome::Ready(_) => replay.happens(period.end, Happening::ItemReady(self.id)),
            Outcome::Ruined(day) => {
                replay.happens(
                    day.at(replay.rules.at(self.ordered).day.sunrise),
                    Happening::LastChance(self.id),
                );
                replay.happens(period.end, Happening::ItemRuined(self.id));
                replay.warn(self.id, Concern::Ruin(self.id, day), period.end);
            }
        }
    }
}

impl History {
    /// The weeks, level and price of an order, written or not.
    pub(crate) fn quote(&self, order: &Commission, at: Moment) -> Result<Explained<Quote>> {
        quote(order, self.standing(order.maker, at).map(|maker| maker.level()), self.rules_at(at))
    }

    /// False for what is still on a bench, or was ruined there.
    pub(super) fn exists(&self, made_by: EntryId, at: Moment) -> bool {
        self.jobs.get(&made_by).is_none_or(|job| job.status(at) == Status::Ready)
    }
}

impl<'a> Standing<'a> {
    /// All that it ever works on, in the order of beginning.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        let history = self.history;
        self.life.jobs.iter().filter_map(|&id| history.job(id))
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

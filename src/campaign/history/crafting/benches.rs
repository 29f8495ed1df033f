//! Gives commissions and projects their dates, one bench at a time.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::{Job, days_of};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Commission, Fact, Project, Reordering};
use crate::campaign::history::{Concern, Happening, History, Replay};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id};
use crate::refusal::Result;
use crate::rules::bench::{DaysOff, Task, Tolerance, WorkEnd, work_through};

/// A maker's commissions share a bench; a project has one to itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Bench {
    Maker(CreatureId),
    Project(Id<Project>),
}

/// When a worker is away or unfit.
struct Absences {
    periods: Vec<Range<Moment>>,
    days: Rc<DaysOff>,
}

/// Each worker's are worked out once, for each hour that the rules have called noon.
pub(super) struct KnownAbsences {
    /// Those that end earlier are left out.
    since: Moment,
    known: HashMap<(CreatureId, Span), Absences>,
}

impl KnownAbsences {
    pub(super) fn since(since: Moment) -> Self {
        Self { since, known: HashMap::new() }
    }
}

fn days_off(periods: &[Range<Moment>], noon: Span) -> Rc<DaysOff> {
    Rc::new(periods.iter().map(|away| days_of(away, noon)).collect())
}

impl Bench {
    pub(super) fn of(entry: &Entry) -> Option<Self> {
        match &entry.fact {
            Fact::Commission(order) => Some(Self::Maker(order.maker)),
            Fact::Project(_) => Some(Self::Project(Id::new(entry.id))),
            _ => None,
        }
    }
}

impl History {
    /// Without the commissions that were ordered before it was last `idle`.
    pub(super) fn queue(&self, bench: Bench, idle: Moment, replay: &Replay<'_>) -> Result<Vec<Job>> {
        let campaign = replay.campaign;
        match bench {
            Bench::Maker(maker) => {
                let latest_first = campaign.all_about::<Commission>(maker).rev();
                let orders = latest_first
                    .take_while(|&(_, ordered, _)| ordered >= idle)
                    .filter(|(.., order)| order.maker == maker);
                let job = |(id, ordered, order): (Id<Commission>, Moment, &Commission)| {
                    let estimate = self.quote(order, ordered)?.value;
                    let workers = [maker].into_iter().chain(order.assistant).collect();
                    let job = Job::new(id.entry(), workers, ordered, estimate.days, estimate.tolerance);
                    Ok(Job {
                        estimate: Some(estimate),
                        queued: order.not_before.map_or(ordered, |later| later.max(ordered)),
                        pauses: pauses(id.entry(), campaign),
                        ..job
                    })
                };
                let mut queue = orders.map(job).collect::<Result<Vec<_>>>()?;
                queue.sort_by_key(|job| (job.queued, job.ordered, job.id));
                Ok(queue)
            }
            Bench::Project(id) => {
                let (at, project) = (campaign.entry(id)?.at, campaign.get(id)?);
                let tolerance = if project.interruptible { Tolerance::Any } else { Tolerance::None };
                Ok(vec![Job::new(id.entry(), project.who.clone(), at, project.days, tolerance)])
            }
        }
    }

    fn absences(&self, worker: CreatureId, since: Moment, noon: Span) -> Absences {
        let periods = self.lives.get(&worker).into_iter().flat_map(|life| {
            let journeys = life.itinerary.not_over_by(since).iter().map(|outing| outing.away.clone());
            journeys.merge_by(life.body.unfit_for_work(), |a, b| a.start <= b.start)
        });
        let periods = periods.filter(|away| away.end >= since).collect_vec();
        Absences { days: days_off(&periods, noon), periods }
    }

    pub(super) fn schedule(
        &self,
        mut queue: Vec<Job>,
        absences: &mut KnownAbsences,
        replay: &Replay<'_>,
    ) -> Vec<Job> {
        let KnownAbsences { since, known: absences } = absences;
        let noon_for = |job: &Job| replay.rules.at(job.ordered).day.noon;
        for job in &queue {
            for &worker in &job.workers {
                absences
                    .entry((worker, noon_for(job)))
                    .or_insert_with(|| self.absences(worker, *since, noon_for(job)));
            }
        }
        let tasks = queue.iter().map(|job| {
            let noon = noon_for(job);
            let away = job.workers.iter().map(|&worker| absences[&(worker, noon)].days.clone());
            Task {
                rules: replay.rules.at(job.ordered),
                earliest: job.queued.first_day_reaching(noon),
                days: job.days,
                off: away.chain([days_off(&job.pauses, noon)]).collect(),
                tolerance: job.tolerance,
            }
        });

        let place = |id: Id<Commission>| queue.iter().position(|job| job.id == id.entry());
        let reorderings = queue.iter().flat_map(|job| {
            replay
                .campaign
                .all_about::<Reordering>(job.id)
                .filter(|(.., moved)| moved.commission.entry() == job.id)
        });
        let moves = reorderings.sorted_by_key(|&(id, at, _)| (at, id)).filter_map(|(_, at, moved)| {
            let day = at.first_day_reaching(replay.rules.at(at).day.noon);
            Some((day, place(moved.commission)?, moved.before.and_then(place)))
        });

        let schedules = work_through(&tasks.collect_vec(), &moves.collect_vec());
        for (job, schedule) in queue.iter_mut().zip(schedules) {
            job.settle(schedule, replay.rules.at(job.ordered));
            let (ordered, ends) = (job.ordered, job.period().end);
            let away = job.workers.iter().flat_map(|&worker| &absences[&(worker, noon_for(job))].periods);
            job.absences = away.filter(|away| away.end > ordered && away.start < ends).cloned().collect();
        }
        queue
    }

    pub(super) fn report(&self, job: &Job, replay: &mut Replay<'_>) {
        let (id, period, maker) = (job.id, job.period(), job.maker());
        let level = self.creature_at(maker, period.start).map_or(0, |maker| maker.level());
        if let Some(quote) = job.enchantment().filter(|quote| level < quote.level) {
            replay.warn(id, Concern::MakerTooLow { maker, level, needs: quote.level }, period.end);
        }
        for entry in replay.campaign.about(id) {
            if matches!(entry.fact, Fact::Pause(_) | Fact::Resumption(_)) && !job.is_open(entry.at) {
                replay.warn(entry.id, Concern::NotOnTheBench(id), entry.at);
            }
        }
        let Some(outcome) = job.outcome() else { return };
        replay.happens(period.start, Happening::WorkBegins(id));
        match outcome {
            WorkEnd::Ready(_) => replay.happens(period.end, Happening::ItemReady(id)),
            WorkEnd::Ruined(day) => {
                replay.happens(day.at(replay.rules.at(job.ordered).day.sunrise), Happening::LastChance(id));
                replay.happens(period.end, Happening::ItemRuined(id));
                replay.warn(id, Concern::Ruin(id, day), period.end);
            }
        }
    }
}

fn pauses(id: EntryId, campaign: &Campaign) -> Vec<Range<Moment>> {
    let mut pauses = Vec::<Range<Moment>>::new();
    for entry in campaign.about(id) {
        match (&entry.fact, pauses.last_mut().filter(|pause| pause.end == Moment::LAST)) {
            (Fact::Pause(_), None) => pauses.push(entry.at..Moment::LAST),
            (Fact::Resumption(_), Some(pause)) => pause.end = entry.at,
            _ => {}
        }
    }
    pauses
}

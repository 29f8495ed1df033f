//! Gives commissions and projects their dates, one bench at a time.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::{Job, days_of};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Commission, Fact, Kind, Project, Reordering};
use crate::campaign::history::findings::Origin;
use crate::campaign::history::lasting::Lasting;
use crate::campaign::history::stale::Stale;
use crate::campaign::history::{Concern, Happening, History, Replay};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id};
use crate::refusal::Result;
use crate::rules::bench::{DaysOff, Task, Tolerance, WorkEnd, work_through};

/// Work is counted in whole days, so this long after its end nothing can move it any more.
const SETTLED: Span = Span(2 * Span::DAY.0);

/// A maker's commissions share a bench; a project has one to itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bench {
    Maker(CreatureId),
    Project(Id<Project>),
}

/// When a worker is away or unfit.
struct Absences {
    periods: Vec<Range<Moment>>,
    days: Rc<DaysOff>,
}

/// Each worker's are worked out once, for each hour that the rules have called noon.
struct KnownAbsences {
    /// Those that end earlier are left out.
    since: Moment,
    known: HashMap<(CreatureId, Span), Absences>,
}

fn days_off(periods: &[Range<Moment>], noon: Span) -> Rc<DaysOff> {
    Rc::new(periods.iter().map(|away| days_of(away, noon)).collect())
}

/// The commissions and projects that a creature works on.
fn jobs_of(worker: CreatureId, campaign: &Campaign) -> impl Iterator<Item = EntryId> {
    let orders = campaign
        .all_about::<Commission>(worker)
        .filter(move |(.., order)| order.maker == worker || order.assistant == Some(worker));
    let projects =
        campaign.all_about::<Project>(worker).filter(move |(.., project)| project.who.contains(&worker));
    orders.map(|(id, ..)| id.entry()).chain(projects.map(|(id, ..)| id.entry()))
}

impl Bench {
    fn of(entry: &Entry) -> Option<Self> {
        match &entry.fact {
            Fact::Commission(order) => Some(Self::Maker(order.maker)),
            Fact::Project(_) => Some(Self::Project(Id::new(entry.id))),
            _ => None,
        }
    }
}

impl History {
    pub(in crate::campaign::history) fn renew_jobs(
        &mut self,
        stale: &mut Stale,
        replay: &mut Replay<'_>,
    ) -> Result<()> {
        let (campaign, since) = (replay.campaign, stale.since.min(stale.first_job));
        let queues =
            self.benches_in_use(stale, since).into_iter().map(|bench| self.queue(bench, since, replay));
        let queues = queues.collect::<Result<Vec<_>>>()?;
        let first_order = queues.iter().flatten().map(|job| job.ordered).min().unwrap_or(since);
        let absences = &mut KnownAbsences { since: first_order - SETTLED, known: HashMap::new() };
        let mut reassigned = BTreeSet::new();
        for id in stale.entries.iter().copied().filter(|&id| campaign.entries.get(id).is_none()).collect_vec()
        {
            if let Some(gone) = self.jobs.remove(&id) {
                reassigned.extend(&gone.workers);
                stale.sheets_of(&gone.workers, gone.period());
                replay.file(Origin::Job(id));
            }
        }
        for queue in queues {
            for job in self.schedule(queue, absences, replay) {
                self.report(&job, replay);
                replay.file(Origin::Job(job.id));
                if self.job(job.id) != Some(&job) {
                    self.mark_what_follows(&job, stale)?;
                    reassigned.extend(&job.workers);
                    let old = self.jobs.insert(job.id, Arc::new(job));
                    reassigned.extend(old.iter().flat_map(|old| &old.workers));
                }
            }
        }
        for worker in reassigned {
            self.renew_workload(worker, replay);
            replay.file(Origin::Workload(worker));
        }
        Ok(())
    }

    /// Those of the stale workers that have, or had, work on them from a moment on.
    fn benches_in_use(&self, stale: &Stale, since: Moment) -> BTreeSet<Bench> {
        let mut benches = BTreeSet::new();
        for &worker in &stale.workers {
            let new = self
                .campaign
                .about_between(worker, since, Moment::LAST)
                .filter(|entry| stale.is_everything || stale.entries.contains(&entry.id));
            benches.extend(new.filter_map(|entry| Bench::of(entry)));
            let old = self
                .lives
                .get(&worker)
                .map_or(&[][..], |life| life.jobs.around(since - SETTLED, Moment::LAST));
            for job in old.iter().filter(|job| !job.is_over(since - SETTLED)) {
                benches.extend(job.estimate.map(|_| Bench::Maker(job.maker())));
                benches.extend(self.campaign.entries.get(job.id).and_then(|entry| Bench::of(entry)));
            }
        }
        benches
    }

    /// The last moment, up to `since`, by which a maker had finished all that was ordered before.
    fn last_idle(&self, maker: CreatureId, since: Moment) -> Moment {
        let orders = self.campaign.all_about::<Commission>(maker).rev();
        orders.filter(|(.., order)| order.maker == maker).fold(since, |idle, (id, ordered, _)| {
            let is_busy = ordered < idle && self.job(id).is_none_or(|job| !job.is_over(idle - SETTLED));
            if is_busy { ordered } else { idle }
        })
    }

    /// Without the jobs that nothing from `since` on can move.
    fn queue(&self, bench: Bench, since: Moment, replay: &Replay<'_>) -> Result<Vec<Job>> {
        let campaign = replay.campaign;
        match bench {
            Bench::Maker(maker) => {
                let idle = self.last_idle(maker, since);
                let orders = campaign
                    .all_about::<Commission>(maker)
                    .filter(|&(_, ordered, order)| ordered >= idle && order.maker == maker);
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
                queue.sort_by_key(|job| job.queued);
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

    fn schedule(&self, mut queue: Vec<Job>, absences: &mut KnownAbsences, replay: &Replay<'_>) -> Vec<Job> {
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

    fn report(&self, job: &Job, replay: &mut Replay<'_>) {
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

    fn renew_workload(&mut self, worker: CreatureId, replay: &mut Replay<'_>) {
        let jobs = jobs_of(worker, replay.campaign).filter_map(|id| self.jobs.get(&id).cloned());
        let jobs = jobs.sorted_by_key(|job| (job.period().start, job.ordered, job.id)).collect_vec();
        for (earlier, job) in jobs.iter().tuple_windows() {
            let share_a_queue =
                earlier.estimate.and(job.estimate).is_some() && earlier.maker() == job.maker();
            if earlier.period().end > job.period().start && job.bench.is_some() && !share_a_queue {
                replay.warn(
                    job.id,
                    Concern::AlreadyBusy(worker, earlier.id),
                    job.period().end.min(earlier.period().end),
                );
            }
        }

        if let Some(life) = self.lives.get_mut(&worker) {
            life.jobs = Arc::new(Lasting::new(jobs, |job| job.period()));
        }
    }
}

impl History {
    /// A job's dates decide when it is paid for, when it can be used, when it refills another, and
    /// on which days it takes its workers' mana.
    fn mark_what_follows(&self, job: &Job, stale: &mut Stale) -> Result<()> {
        let (campaign, old) = (&self.campaign, self.job(job.id));
        if stale.is_everything || old.is_some_and(|old| old.turns_out_as(job)) {
            return Ok(());
        }
        let entry = campaign.entry(job.id)?;
        stale.changed_from_the_start(entry, campaign);
        for job in old.into_iter().chain([job]) {
            stale.sheets_of(&job.workers, job.period());
        }
        for hand in stale.dealings_in(entry, campaign) {
            let gear = self.lives.get(&hand).map(|life| &life.gear);
            for period in gear.into_iter().flat_map(|gear| gear.when_they_count(|item| item == job.id)) {
                stale.sheets_of(&[hand], period);
            }
        }
        if let Some(item) = Commission::within(&entry.fact).and_then(|order| order.recharges) {
            stale.dealings_in(campaign.entry(item)?, campaign);
        }
        Ok(())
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

//! Which benches a change reaches, and what follows from their new dates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::Job;
use super::benches::{Bench, KnownAbsences};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Commission, Kind};
use crate::campaign::history::findings::Origin;
use crate::campaign::history::lasting::Lasting;
use crate::campaign::history::stale::Stale;
use crate::campaign::history::{Concern, History, Replay};
use crate::campaign::{CreatureId, EntryId};
use crate::refusal::Result;

/// Work is counted in whole days, so this long after its end nothing can move it any more.
const SETTLED: Span = Span(2 * Span::DAY.0);

impl History {
    pub(in crate::campaign::history) fn renew_jobs(
        &mut self,
        stale: &mut Stale,
        replay: &mut Replay<'_>,
    ) -> Result<()> {
        let (campaign, since) = (replay.campaign, stale.since.min(stale.first_job));
        let queues = self
            .benches_in_use(stale, since)
            .into_iter()
            .map(|bench| self.queue(bench, self.last_idle(bench, since), replay));
        let queues = queues.collect::<Result<Vec<_>>>()?;
        let first_order = queues.iter().flatten().map(|job| job.ordered).min().unwrap_or(since);
        let absences = &mut KnownAbsences::since(first_order - SETTLED);
        // For each worker, the jobs that are new, gone or otherwise than they were.
        let mut changed = BTreeMap::<CreatureId, BTreeSet<EntryId>>::new();
        let mut note = |job: &Job| {
            for &worker in &job.workers {
                changed.entry(worker).or_default().insert(job.id);
            }
        };
        for id in stale.entries.iter().copied().filter(|&id| campaign.entries.get(id).is_none()).collect_vec()
        {
            if let Some(gone) = self.jobs.remove(&id) {
                note(&gone);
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
                    note(&job);
                    if let Some(old) = self.jobs.insert(job.id, Arc::new(job)) {
                        note(&old);
                    }
                }
            }
        }
        for (worker, jobs) in changed {
            self.renew_workload(worker, &jobs, replay);
            replay.file(Origin::Workload(worker));
        }
        Ok(())
    }

    /// Those of the stale workers that have, or had, work on them from a moment on.
    fn benches_in_use(&self, stale: &Stale, since: Moment) -> BTreeSet<Bench> {
        let mut benches = BTreeSet::new();
        for &worker in &stale.workers {
            let entries = self.campaign.about_between(worker, since, Moment::LAST);
            let new = entries.filter(|entry| stale.is_everything || stale.entries.contains(&entry.id));
            benches.extend(new.filter_map(|entry| Bench::of(entry)));
            let Some(life) = self.lives.get(&worker) else { continue };
            let old = life.jobs.around(since - SETTLED, Moment::LAST);
            for job in old.iter().filter(|job| !job.is_over(since - SETTLED)) {
                // It may have been taken from this maker, or given to another.
                benches.extend(job.estimate.map(|_| Bench::Maker(job.maker())));
                benches.extend(self.campaign.entries.get(job.id).and_then(|entry| Bench::of(entry)));
            }
        }
        benches
    }

    /// The last moment, up to `since`, by which a bench had finished all that was ordered before.
    fn last_idle(&self, bench: Bench, since: Moment) -> Moment {
        let Bench::Maker(maker) = bench else { return since };
        let orders = self.campaign.all_about::<Commission>(maker).rev();
        orders.filter(|(.., order)| order.maker == maker).fold(since, |idle, (id, ordered, _)| {
            let is_busy = ordered < idle && self.job(id).is_none_or(|job| !job.is_over(idle - SETTLED));
            if is_busy { ordered } else { idle }
        })
    }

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

    fn renew_workload(&mut self, worker: CreatureId, changed: &BTreeSet<EntryId>, replay: &mut Replay<'_>) {
        let Some(life) = self.lives.get_mut(&worker) else { return };
        let kept = life.jobs.iter().filter(|job| !changed.contains(&job.id));
        let new =
            changed.iter().filter_map(|id| self.jobs.get(id)).filter(|job| job.workers.contains(&worker));
        let jobs = kept.chain(new).cloned();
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

        life.jobs = Arc::new(Lasting::new(jobs, |job| job.period()));
    }
}

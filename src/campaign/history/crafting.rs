//! Each maker's queue of commissions, from order to delivery or ruin.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Concern, Happening, History, Life, Replay, Standing};
use crate::calendar::{Day, Moment};
use crate::campaign::facts::{Commission, Fact};
use crate::campaign::{CommissionId, CreatureId};
use crate::refusal::Result;
use crate::rules::crafting::{DaysOff, Outcome, Quote, Schedule};
use crate::rules::{Explained, Figure, Source};
use crate::words::keywords;

keywords! {
    Status {
        Queued = "queued", "Queued";
        InWork = "in-work", "In work";
        Paused = "paused", "Paused";
        Ready = "ready", "Ready";
        Ruined = "ruined", "Ruined";
    }
}

/// How a commission turns out.
#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) id: CommissionId,
    pub(crate) maker: CreatureId,
    pub(crate) ordered: Moment,
    pub(crate) quote: Quote,
    /// `None` while nothing is written that would let it begin.
    pub(crate) bench: Option<Bench>,
    /// The commission that it waited for.
    after: Option<CommissionId>,
    pauses: Vec<Range<Moment>>,
}

#[derive(Debug)]
pub(crate) struct Bench {
    pub(crate) schedule: Schedule,
    /// From the first morning's work to delivery or ruin.
    pub(crate) period: Range<Moment>,
    /// When the maker was away or unfit during it.
    absences: Vec<Range<Moment>>,
}

pub(super) fn replay(
    lives: &mut BTreeMap<CreatureId, Life>,
    replay: &mut Replay<'_>,
) -> Result<BTreeMap<CommissionId, Job>> {
    let mut jobs = BTreeMap::new();
    for (&maker, life) in lives {
        let mut orders = replay
            .campaign
            .all_about::<Commission>(maker)
            .filter(|(_, _, order)| order.maker == maker)
            .peekable();
        if orders.peek().is_none() {
            continue;
        }
        let absences: Vec<_> = life
            .itinerary
            .journeys
            .iter()
            .map(|(_, away)| away.clone())
            .chain(life.body.unfit_for_work())
            .collect();
        let mut free_from = Some(Moment::FIRST.day());
        for (id, ordered, commission) in orders {
            let quote = commission.formula()?.quote(replay.rules.at(ordered)).value;
            let mut job =
                Job { id, maker, ordered, quote, bench: None, after: None, pauses: pauses(id, replay) };
            job.after =
                life.queue.last().copied().filter(|_| free_from.is_none_or(|day| day > ordered.day()));
            job.bench = free_from.and_then(|free_from| job.plan(free_from, &absences, replay));
            free_from = job.bench.as_ref().map(|bench| bench.schedule.frees_bench());
            job.report(life, replay);
            life.queue.push(id);
            jobs.insert(id, job);
        }
    }
    Ok(jobs)
}

fn pauses(id: CommissionId, replay: &Replay<'_>) -> Vec<Range<Moment>> {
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

impl Job {
    fn plan(&self, free_from: Day, absences: &[Range<Moment>], replay: &Replay<'_>) -> Option<Bench> {
        let rules = replay.rules.at(self.ordered);
        let hours = rules.day;
        let earliest = self.ordered.first_day_reaching(hours.noon).max(free_from);
        let absences = absences.iter().filter(|away| away.end > earliest.midnight());
        let noons = |away: &Range<Moment>| {
            away.start.first_day_reaching(hours.noon)..away.end.first_day_reaching(hours.noon)
        };
        let off: DaysOff = absences.clone().chain(&self.pauses).map(noons).collect();
        let schedule = Schedule::plan(earliest, self.quote.bench_days(), &off, rules);
        if schedule.begins >= Moment::LAST.day() {
            return None;
        }
        let begins = if schedule.begins == self.ordered.day() {
            self.ordered
        } else {
            schedule.begins.at(hours.sunrise)
        };
        let ends = match schedule.outcome {
            Outcome::Ready(day) => day.at(hours.sunrise),
            Outcome::Ruined(day) => day.at(hours.evening),
        };
        Some(Bench {
            schedule,
            period: begins..ends,
            absences: absences.filter(|away| away.start < ends).cloned().collect(),
        })
    }

    fn report(&self, maker: &Life, replay: &mut Replay<'_>) {
        let period = self.bench.as_ref().map_or(self.ordered..Moment::LAST, |bench| bench.period.clone());
        let level = maker.career.stage_at(period.start).build.level;
        if level < self.quote.level {
            replay.warn(
                self.id,
                Concern::MakerTooLow { maker: self.maker, level, needs: self.quote.level },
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
        let Some(bench) = &self.bench else { return };
        replay.happens(period.start, Happening::WorkBegins(self.id));
        match bench.schedule.outcome {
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

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.bench.as_ref().map(|bench| bench.schedule.outcome)
    }

    pub(crate) fn ready_on(&self) -> Option<Day> {
        if let Outcome::Ready(day) = self.outcome()? { Some(day) } else { None }
    }

    pub(crate) fn ruined_on(&self) -> Option<Day> {
        if let Outcome::Ruined(day) = self.outcome()? { Some(day) } else { None }
    }

    pub(crate) fn is_over(&self, at: Moment) -> bool {
        self.bench.as_ref().is_some_and(|bench| at >= bench.period.end)
    }

    pub(crate) fn is_open(&self, at: Moment) -> bool {
        self.ordered <= at && !self.is_over(at)
    }

    /// Whether it is paused by an entry of its own, which another can lift.
    pub(crate) fn is_on_hold(&self, at: Moment) -> bool {
        self.pauses.iter().any(|pause| pause.contains(&at))
    }

    pub(crate) fn status(&self, at: Moment) -> Status {
        match &self.bench {
            _ if self.is_over(at) && self.ready_on().is_some() => Status::Ready,
            _ if self.is_over(at) => Status::Ruined,
            _ if self.is_on_hold(at) => Status::Paused,
            Some(bench)
                if at >= bench.period.start && bench.absences.iter().any(|away| away.contains(&at)) =>
            {
                Status::Paused
            }
            Some(bench) if at >= bench.period.start => Status::InWork,
            _ => Status::Queued,
        }
    }

    /// Whole days of work behind it.
    pub(crate) fn days_worked(&self, at: Moment) -> i64 {
        let until = if self.is_over(at) { Moment::LAST } else { at };
        self.bench.as_ref().map_or(0, |bench| bench.schedule.days_worked_before(until.day()))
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

    /// Its weeks, level and price.
    pub(crate) fn quoted(&self, history: &History) -> Option<Explained<Quote>> {
        Some(history.campaign.get(self.id).ok()?.formula().ok()?.quote(history.rules_at(self.ordered)))
    }

    /// The day that it is ready or ruined.
    pub(crate) fn ends_on(&self, history: &History) -> Option<Explained<Day>> {
        let Bench { schedule, period, .. } = self.bench.as_ref()?;
        let rules = history.rules_at(self.ordered);
        let begins = self.after.map_or_else(
            || "Begins".to_owned(),
            |other| format!("Begins, after {}", history.campaign.name(other)),
        );
        let ending = match schedule.outcome {
            Outcome::Ready(_) => "Ready the next morning".to_owned(),
            Outcome::Ruined(_) => {
                format!("Ruined by day off {} in {}", rules.crafting.days_off + 1, rules.month_days)
            }
        };
        let working = rules
            .working(Source::Ruling(10), &["crafting.days-off", "month-days"])
            .step(begins, Figure::Date(schedule.begins))
            .step(
                format!("{} at the bench", crate::words::count(self.quote.weeks, "week")),
                Figure::Days(self.quote.bench_days()),
            )
            .step("Days off", Figure::Days(schedule.days_off.len() as i64))
            .total(ending, Figure::Date(period.end.day()));
        Some(working.gives(period.end.day()))
    }
}

impl<'a> Standing<'a> {
    /// All that was ever on its bench or will be, in the order of work.
    pub(crate) fn jobs(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        let history = self.history;
        self.life.queue.iter().filter_map(|&id| history.job(id))
    }

    /// What it has been asked for and has not finished.
    pub(crate) fn open_jobs(&self) -> impl Iterator<Item = &'a Job> + use<'a> {
        let at = self.at;
        self.jobs().filter(move |job| job.is_open(at))
    }
}

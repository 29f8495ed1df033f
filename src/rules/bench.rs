//! How days off delay an item, and when they ruin it.

use std::ops::Range;
use std::rc::Rc;

use serde::Deserialize;

use super::between;
use crate::calendar::{Day, Moment};
use crate::money::Money;
use crate::rules::Rules;

/// The days on which no work is done, as runs in order that neither touch nor overlap.
#[derive(Debug, Clone, Default)]
pub(crate) struct DaysOff(Vec<Range<Day>>);

impl FromIterator<Range<Day>> for DaysOff {
    fn from_iter<I: IntoIterator<Item = Range<Day>>>(runs: I) -> Self {
        let mut runs: Vec<_> = runs.into_iter().filter(|run| !run.is_empty()).collect();
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, kept| {
            let joins = next.start <= kept.end;
            if joins {
                kept.end = kept.end.max(next.end);
            }
            joins
        });
        Self(runs)
    }
}

impl DaysOff {
    /// How many of some days are not among these.
    pub(crate) fn days_outside(&self, days: Range<Day>) -> i64 {
        days.end
            - days.start
            - self.0.iter().map(|run| (run.end.min(days.end) - run.start.max(days.start)).max(0)).sum::<i64>()
    }

    /// The stretches of some days that are not among these.
    pub(crate) fn runs_outside(&self, days: Range<Day>) -> Vec<Range<Day>> {
        let (mut runs, mut day) = (Vec::new(), days.start);
        while day < days.end {
            let (is_off, changes) = self.from(day);
            let until = if changes > day { changes.min(days.end) } else { days.end };
            if !is_off {
                runs.push(day..until);
            }
            day = until;
        }
        runs
    }

    /// Whether a day is off, and the first day that differs.
    fn from(&self, day: Day) -> (bool, Day) {
        match self.0.get(self.0.partition_point(|run| run.end <= day)) {
            Some(run) if run.start <= day => (true, run.end),
            next => (false, next.map_or(Moment::LAST.day(), |run| run.start)),
        }
    }
}

/// How much interruption a piece of work survives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tolerance {
    None,
    /// So many days in any month, as for an enchantment.
    Monthly,
    Any,
}

/// A piece of work waiting for a bench.
#[derive(Debug, Clone)]
pub(crate) struct Task<'a> {
    /// Those of the day that it was ordered, which hold to its end.
    pub(crate) rules: &'a Rules,
    pub(crate) earliest: Day,
    pub(crate) days: i64,
    /// One list for each cause, as a worker's absences hold up all its tasks alike.
    pub(crate) off: Vec<Rc<DaysOff>>,
    pub(crate) tolerance: Tolerance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WorkEnd {
    /// On the morning of this day.
    Ready(Day),
    /// By this day off.
    Ruined(Day),
}

/// One item's time on the bench.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Schedule {
    pub(crate) begins: Day,
    /// Those taken between its beginning and its outcome.
    pub(crate) days_off: Vec<Day>,
    pub(crate) outcome: WorkEnd,
}

/// Works one task at a time, each from the first free day that it is at the head of the queue.
/// The tasks come in the order that they were set. A move `(day, task, before)` puts a task ahead
/// of another, or last. A task that nothing would let end has no schedule.
pub(crate) fn work_through(
    tasks: &[Task<'_>],
    moves: &[(Day, usize, Option<usize>)],
) -> Vec<Option<Schedule>> {
    let mut bench = Workbench {
        tasks,
        queue: Vec::new(),
        begun: vec![None; tasks.len()],
        finished: vec![None; tasks.len()],
    };
    let (mut arrivals, mut moves) = ((0..tasks.len()).peekable(), moves.iter().peekable());
    let mut day = Moment::FIRST.day();
    while day < Moment::LAST.day() {
        bench.queue.extend(std::iter::from_fn(|| arrivals.next_if(|&task| tasks[task].earliest <= day)));
        while let Some(&(_, task, before)) = moves.next_if(|(from, ..)| *from <= day) {
            bench.reorder(task, before);
        }
        let changes = arrivals
            .peek()
            .map(|&task| tasks[task].earliest)
            .into_iter()
            .chain(moves.peek().map(|(from, ..)| *from));
        day = bench.work(day, changes.min().unwrap_or(Moment::LAST.day()));
    }
    bench.finished
}

struct Workbench<'a> {
    tasks: &'a [Task<'a>],
    queue: Vec<usize>,
    /// With the day that each would be ready if no more days were lost.
    begun: Vec<Option<(Schedule, Day)>>,
    finished: Vec<Option<Schedule>>,
}

impl Workbench<'_> {
    fn reorder(&mut self, task: usize, before: Option<usize>) {
        if let Some(place) = self.queue.iter().position(|&queued| queued == task) {
            self.queue.remove(place);
            self.queue.insert(
                self.queue.iter().position(|&queued| Some(queued) == before).unwrap_or(self.queue.len()),
                task,
            );
        }
    }

    /// Spends the days from `day` that are all alike, and returns the first that is not.
    fn work(&mut self, day: Day, mut until: Day) -> Day {
        let Some(&head) = self.queue.first() else { return until };
        let mut is_off = false;
        for (is_a_cause, changes) in self.tasks[head].off.iter().map(|off| off.from(day)) {
            (is_off, until) = (is_off || is_a_cause, until.min(changes));
        }
        if !is_off {
            let ready = day + self.tasks[head].days;
            until = until.min(
                self.begun[head]
                    .get_or_insert((
                        Schedule { begins: day, days_off: Vec::new(), outcome: WorkEnd::Ready(ready) },
                        ready,
                    ))
                    .1,
            );
        }
        for task in self.queue.clone().into_iter().filter(|&task| is_off || task != head) {
            if self.begun[task].is_some() {
                until = day + 1;
                self.lose_a_day(task, day);
            }
        }
        if let Some((schedule, ready)) = self.begun[head].take_if(|(_, ready)| *ready == until && !is_off) {
            self.end(head, Some(Schedule { outcome: WorkEnd::Ready(ready), ..schedule }));
        }
        until
    }

    fn lose_a_day(&mut self, task: usize, day: Day) {
        /// Work that is left for ten years is given up, so that an endless absence ends the count.
        const LONGEST_DELAY: usize = 3600;
        let Some((mut schedule, ready)) = self.begun[task].take() else { return };
        schedule.days_off.push(day);
        let is_ruined = match self.tasks[task].tolerance {
            Tolerance::None => true,
            Tolerance::Monthly => schedule.days_off_left(day, self.tasks[task].rules) < 0,
            Tolerance::Any => false,
        };
        if is_ruined || schedule.days_off.len() > LONGEST_DELAY {
            self.end(task, is_ruined.then_some(Schedule { outcome: WorkEnd::Ruined(day), ..schedule }));
        } else {
            self.begun[task] = Some((schedule, ready + 1));
        }
    }

    fn end(&mut self, task: usize, schedule: Option<Schedule>) {
        self.queue.retain(|&queued| queued != task);
        self.finished[task] = schedule;
    }
}

impl Schedule {
    /// How many more the item survives, after those in the month that ends on `day`.
    pub(crate) fn days_off_left(&self, day: Day, rules: &Rules) -> i64 {
        rules.crafting.days_off
            - (self.days_off_before(day + 1) - self.days_off_before(day + 1 - rules.month_days))
    }

    pub(crate) fn days_off_before(&self, day: Day) -> i64 {
        self.days_off.partition_point(|&off| off < day) as i64
    }

    /// The first day on which the maker is free for the next item.
    pub(crate) fn frees_bench(&self) -> Day {
        match self.outcome {
            WorkEnd::Ready(day) => day,
            WorkEnd::Ruined(day) => day + 1,
        }
    }

    pub(crate) fn days_worked_before(&self, day: Day) -> i64 {
        let day = day.clamp(self.begins, self.frees_bench());
        day - self.begins - self.days_off_before(day)
    }
}

/// What an item takes that is made from spells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Quote {
    pub(crate) weeks: i64,
    pub(crate) level: i64,
    pub(crate) price: Money,
}

/// The figures of work at a bench that hold in any game.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct BenchRules {
    #[serde(deserialize_with = "between::<_, 0, 1000>")]
    pub(crate) days_off: i64,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task(days: i64, off: &[(i64, i64)]) -> Task<'static> {
        Task {
            rules: Rules::of_the_default_game(),
            earliest: Day(1),
            days,
            off: vec![Rc::new(off.iter().map(|&(first, last)| Day(first)..Day(last + 1)).collect())],
            tolerance: Tolerance::Monthly,
        }
    }

    fn outcomes(tasks: &[Task<'_>], moves: &[(Day, usize, Option<usize>)]) -> Vec<WorkEnd> {
        work_through(tasks, moves).into_iter().map(|schedule| schedule.unwrap().outcome).collect()
    }

    fn outcome(days: i64, off: &[(i64, i64)]) -> WorkEnd {
        outcomes(&[task(days, off)], &[])[0]
    }

    #[test]
    fn swapping_costs_the_first_item_its_days_off() {
        let swap_on = |day| [(Day(day), 1, Some(0))];
        assert_eq!(
            outcomes(&[task(35, &[]), task(7, &[])], &swap_on(10)),
            [WorkEnd::Ready(Day(43)), WorkEnd::Ready(Day(17))]
        );
        assert_eq!(
            outcomes(&[task(35, &[]), task(14, &[])], &swap_on(10)),
            [WorkEnd::Ruined(Day(17)), WorkEnd::Ready(Day(24))]
        );
        assert_eq!(
            outcomes(&[task(35, &[]), task(14, &[])], &swap_on(1)),
            [WorkEnd::Ready(Day(50)), WorkEnd::Ready(Day(15))]
        );
    }

    #[test]
    fn each_day_off_delays_the_item_by_a_day() {
        assert_eq!(outcome(35, &[]), WorkEnd::Ready(Day(36)));
        assert_eq!(outcome(35, &[(10, 14), (12, 16)]), WorkEnd::Ready(Day(43)));
        assert_eq!(outcome(35, &[(35, 35), (37, 99)]), WorkEnd::Ready(Day(37)));
    }

    #[test]
    fn eighth_day_off_in_thirty_ruins_the_item() {
        assert_eq!(outcome(70, &[(10, 16), (39, 39)]), WorkEnd::Ruined(Day(39)));
        assert_eq!(outcome(70, &[(10, 16), (40, 46)]), WorkEnd::Ready(Day(85)));
    }

    #[test]
    fn days_off_before_the_work_begins_cost_nothing() {
        assert_eq!(outcome(7, &[(1, 50)]), WorkEnd::Ready(Day(58)));
    }
}

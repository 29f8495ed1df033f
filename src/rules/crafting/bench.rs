//! How days off delay an item, and when they ruin it.

use std::ops::Range;

use crate::calendar::Day;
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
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
    pub(crate) outcome: Outcome,
}

impl Schedule {
    /// Work begins on the first free day from `earliest`; days off count only once it has.
    pub(crate) fn plan(earliest: Day, bench_days: i64, off: &DaysOff, rules: &Rules) -> Self {
        let begins = off.0.iter().find(|run| run.contains(&earliest)).map_or(earliest, |run| run.end);
        let later_days_off =
            off.0.iter().filter(|run| run.start > begins).flat_map(|run| (run.start.0..run.end.0).map(Day));
        let mut schedule =
            Self { begins, days_off: Vec::new(), outcome: Outcome::Ready(begins + bench_days) };
        for day in later_days_off {
            let ready = begins + bench_days + schedule.days_off.len() as i64;
            if day >= ready {
                break;
            }
            schedule.days_off.push(day);
            // The second test ends an endless absence under house rules that forgive any month.
            if schedule.days_off_left(day, rules) < 0 || day - begins > bench_days + LONGEST_DELAY {
                schedule.outcome = Outcome::Ruined(day);
                break;
            }
            schedule.outcome = Outcome::Ready(ready + 1);
        }
        schedule
    }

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
            Outcome::Ready(day) => day,
            Outcome::Ruined(day) => day + 1,
        }
    }

    pub(crate) fn days_worked_before(&self, day: Day) -> i64 {
        let day = day.clamp(self.begins, self.frees_bench());
        day - self.begins - self.days_off_before(day)
    }
}

const LONGEST_DELAY: i64 = 3600;

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(bench_days: i64, off: &[(i64, i64)]) -> Outcome {
        let off = off.iter().map(|&(first, last)| Day(first)..Day(last + 1)).collect();
        Schedule::plan(Day(1), bench_days, &off, Rules::darkest()).outcome
    }

    #[test]
    fn each_day_off_delays_the_item_by_a_day() {
        assert_eq!(outcome(35, &[]), Outcome::Ready(Day(36)));
        assert_eq!(outcome(35, &[(10, 14), (12, 16)]), Outcome::Ready(Day(43)));
        assert_eq!(outcome(35, &[(35, 35), (37, 99)]), Outcome::Ready(Day(37)));
    }

    #[test]
    fn eighth_day_off_in_thirty_ruins_the_item() {
        assert_eq!(outcome(70, &[(10, 16), (39, 39)]), Outcome::Ruined(Day(39)));
        assert_eq!(outcome(70, &[(10, 16), (40, 46)]), Outcome::Ready(Day(85)));
    }

    #[test]
    fn days_off_before_the_work_begins_cost_nothing() {
        assert_eq!(outcome(7, &[(1, 50)]), Outcome::Ready(Day(58)));
    }
}

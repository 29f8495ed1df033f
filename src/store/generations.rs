//! Which backups are kept: the latest few, then one for each day, week and month.

use chrono::{Datelike, NaiveDateTime};
use itertools::Itertools;

use crate::words::keywords;

keywords! {
    Generation {
        Recent = "recent", "Recent";
        Daily = "daily", "Daily";
        Weekly = "weekly", "Weekly";
        Monthly = "monthly", "Monthly";
    }
}

/// Only periods that have a backup count, so a year away from the table costs none.
const KEPT: [(Generation, usize); 4] =
    [(Generation::Recent, 10), (Generation::Daily, 7), (Generation::Weekly, 5), (Generation::Monthly, 24)];

impl Generation {
    fn period(self, time: NaiveDateTime) -> (i32, u32, u32) {
        match self {
            Self::Recent => (time.year(), time.ordinal(), chrono::Timelike::num_seconds_from_midnight(&time)),
            Self::Daily => (time.year(), time.ordinal(), 0),
            Self::Weekly => (time.iso_week().year(), time.iso_week().week(), 0),
            Self::Monthly => (time.year(), time.month(), 0),
        }
    }
}

/// For backups listed newest first, the youngest generation that keeps each, if any does.
pub(super) fn generations(times: &[NaiveDateTime]) -> Vec<Option<Generation>> {
    let mut keepers = vec![None; times.len()];
    for (generation, count) in KEPT {
        for last_of_period in (0..times.len()).unique_by(|&index| generation.period(times[index])).take(count)
        {
            keepers[last_of_period].get_or_insert(generation);
        }
    }
    keepers
}

#[cfg(test)]
mod tests {
    use chrono::{NaiveDate, TimeDelta};

    use super::*;

    #[test]
    fn three_years_of_two_backups_a_day_thin_out_with_age() {
        let first = NaiveDate::from_ymd_opt(2023, 1, 1).unwrap().and_hms_opt(9, 0, 0).unwrap();
        let mut times = Vec::new();
        for half_day in 0..2 * (365 + 366 + 365) {
            times.insert(0, first + TimeDelta::hours(12 * half_day));
            let mut keepers = generations(&times).into_iter();
            times.retain(|_| keepers.next().flatten().is_some());
        }
        let kept = |wanted| {
            let of_it = times.iter().zip(generations(&times)).filter(|(_, keeper)| *keeper == Some(wanted));
            of_it.map(|(time, _)| time.format("%F %H").to_string()).collect::<Vec<_>>()
        };
        // The last is on Wednesday 31 December 2025.
        assert_eq!((kept(Generation::Recent).len(), &*kept(Generation::Recent)[9]), (10, "2025-12-27 09"));
        assert_eq!(kept(Generation::Daily), ["2025-12-26 21", "2025-12-25 21"]);
        assert_eq!(kept(Generation::Weekly), ["2025-12-21 21", "2025-12-14 21", "2025-12-07 21"]);
        let monthly = kept(Generation::Monthly);
        assert_eq!((monthly.len(), &*monthly[0], &*monthly[22]), (23, "2025-11-30 21", "2024-01-31 21"));
    }
}

//! Random calendars, against a count that is kept one day at a time.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const MONTHS: [&str; 7] = ["Mar", "March", "Þorri", "Month 1", "Month 12", "Feast of the Moon", "Late March"];
const LEAP_DAYS: [&str; 3] = ["Hush", "", "Shieldmeet"];

fn leap_rule(dice: &mut ChaCha8Rng) -> LeapRule {
    let clauses = (0..dice.random_range(1..=3)).map(|_| Clause {
        every: dice.random_range(1..=6),
        offset: dice.random_range(-6..=6),
        leap: dice.random_bool(0.8),
    });
    LeapRule::new(clauses.collect::<Vec<_>>()).unwrap()
}

fn random_spec(dice: &mut ChaCha8Rng) -> CalendarSpec {
    let (week, months) = (dice.random_range(1..=10), dice.random_range(1..=MONTHS.len()));
    let month = |(index, name): (usize, &&str)| Month {
        name: (*name).to_owned(),
        days: dice.random_range(i64::from(index == 0)..=12),
        festival: dice.random_bool(0.2),
        only_in: (index > 0 && dice.random_bool(0.2)).then(|| leap_rule(dice)),
        starts_on: dice.random_bool(0.1).then(|| dice.random_range(1..=week)),
        number_offset: if dice.random_bool(0.1) { 20 } else { 0 },
    };
    let months: Vec<_> = MONTHS[..months].iter().enumerate().map(month).collect();
    let leap_days = LEAP_DAYS[..dice.random_range(0..=LEAP_DAYS.len())].iter().map(|&name| {
        let festival_after = dice.random_bool(0.6).then(|| dice.random_range(0..=13));
        LeapDay {
            name: name.to_owned(),
            month: dice.random_range(1..=months.len() as i64),
            years: leap_rule(dice),
            festival_after,
            unnumbered: festival_after.is_some() && dice.random_bool(0.5),
        }
    });
    CalendarSpec {
        leap_days: leap_days.collect(),
        epoch: dice.random_range(-1000..=1000),
        year_zero: dice.random_bool(0.5),
        first_weekday: dice.random_range(1..=week),
        weekdays: (1..=week).map(|number| format!("Day {number}")).collect(),
        months,
        ..CalendarSpec::default()
    }
}

fn calendars() -> impl Iterator<Item = Calendar> {
    (0..150).map(|seed| random_spec(&mut ChaCha8Rng::seed_from_u64(seed)).try_into().unwrap())
}

/// For each day of a month in turn, the leap day that it is, if that is outside the week.
fn days_of(spec: &CalendarSpec, year: i64, month: i64) -> Vec<Option<&LeapDay>> {
    let leaps = || spec.leap_days.iter().filter(|day| day.month == month && day.years.holds(year));
    let ordinary = spec.months[month as usize - 1].days
        + leaps().filter(|day| day.festival_after.is_none()).count() as i64;
    let mut days = Vec::new();
    for passed in 0..=ordinary {
        let is_here = |day: &&LeapDay| day.festival_after.is_some_and(|after| after.min(ordinary) == passed);
        days.extend(leaps().filter(is_here).map(Some));
        days.extend((passed < ordinary).then_some(None));
    }
    days
}

#[test]
fn dates_and_weekdays_agree_with_counting_day_by_day() {
    for calendar in calendars() {
        let (spec, week) = (calendar.spec(), calendar.spec().weekdays.len() as i64);
        let mut day = calendar.new_year(if spec.year_zero { -6 } else { -7 });
        let mut running = calendar.week_comes_to(day) - 1;
        for year in -6..=14 {
            if year == 1 {
                assert_eq!((day, running % week + 1), (Day(spec.epoch), spec.first_weekday), "{spec:?}");
            }
            let shown = if year < 1 && !spec.year_zero { year - 1 } else { year };
            for (index, month) in (1..).zip(&spec.months) {
                if month.only_in.as_ref().is_some_and(|rule| !rule.holds(year)) {
                    continue;
                }
                let (mut number, mut weekday) =
                    (month.number_offset, month.starts_on.map_or(running, |first| first - 1));
                for (position, leap_day) in (1..).zip(days_of(spec, year, index)) {
                    let is_numbered = leap_day.is_none_or(|day| !day.unnumbered);
                    let is_in_week = leap_day.is_none() && !month.festival;
                    number += i64::from(is_numbered);
                    let date = calendar.date(day);
                    assert_eq!(
                        (date.year, date.month, date.position, date.number, date.weekday),
                        (
                            shown,
                            index,
                            position,
                            is_numbered.then_some(number),
                            is_in_week.then_some((weekday % week) as usize)
                        ),
                        "{spec:?}"
                    );
                    (running, weekday) = (running + i64::from(is_in_week), weekday + i64::from(is_in_week));
                    day = day + 1;
                }
            }
        }
    }
}

#[test]
fn a_day_reads_back_from_both_of_its_spellings() {
    for calendar in calendars() {
        for day in (-50..50).chain(50_000..50_030).map(|count| Day(calendar.spec().epoch + count)) {
            for text in [calendar.fixed_date(day), calendar.long_date(day)] {
                let read = calendar.parse(&text, day.midnight(), SUNRISE);
                assert_eq!(read, Ok(day.at(SUNRISE)), "{text} in {:?}", calendar.spec());
            }
        }
    }
}

#[test]
fn neither_an_untouched_draft_nor_json_alters_a_calendar() {
    for calendar in calendars() {
        for today in [-77, 0, 4321].map(Day) {
            assert_eq!(CalendarDraft::of(&calendar, today).calendar().as_ref(), Ok(&calendar));
        }
        assert_eq!(serde_json::from_value::<Calendar>(serde_json::json!(calendar)).unwrap(), calendar);
    }
}

//! Turning day counts into dates and back.
//!
//! Years here are astronomical (year 0 always exists) until [`Date`] shows them.

use serde::{Deserialize, Serialize};

use super::leap::lcm;
use super::{CalendarSpec, Day, Era, LeapDay, Month, Span};
use crate::refusal::{Refusal, Result, within};

const LONGEST_LEAP_CYCLE: i64 = 20_000;
pub(super) const LAST_YEAR: i64 = 99_999;

/// A checked [`CalendarSpec`], with one full leap cycle of year starts worked out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "CalendarSpec", into = "CalendarSpec")]
pub(crate) struct Calendar {
    spec: CalendarSpec,
    /// What has passed before year 1, 2 and so on; the last is the length of the cycle.
    year_starts: Vec<Tally>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Tally {
    days: i64,
    weekdays: i64,
}

/// A day as one calendar names it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Date<'a> {
    pub(crate) year: i64,
    /// Its place among all the calendar's months, from 1.
    pub(crate) month: i64,
    pub(crate) month_name: &'a str,
    /// Its place in the month, from 1. After an unnumbered day this is not its number.
    pub(crate) position: i64,
    pub(crate) number: Option<i64>,
    pub(crate) name: Option<&'a str>,
    /// An index into the week; `None` for a day outside it.
    pub(crate) weekday: Option<usize>,
    pub(crate) month_length: i64,
}

/// A month as it falls in one year.
struct MonthOfYear<'a> {
    number: i64,
    month: &'a Month,
    ordinary_days: i64,
    /// Leap days outside the week, by position.
    festivals: Vec<(i64, &'a LeapDay)>,
}

impl MonthOfYear<'_> {
    fn tally(&self) -> Tally {
        let weekdays = if self.month.festival { 0 } else { self.ordinary_days };
        Tally { days: self.ordinary_days + self.festivals.len() as i64, weekdays }
    }
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { days: self.days + other.days, weekdays: self.weekdays + other.weekdays }
    }
}

impl TryFrom<CalendarSpec> for Calendar {
    type Error = Refusal;

    fn try_from(spec: CalendarSpec) -> Result<Self> {
        spec.check()?;
        let rules = spec.months.iter().filter_map(|month| month.only_in.as_ref());
        let cycle =
            rules.chain(spec.leap_days.iter().map(|day| &day.years)).map(|rule| rule.period()).fold(1, lcm);
        within("years in the leap cycle", cycle, 1..=LONGEST_LEAP_CYCLE)?;
        let mut calendar = Self { spec, year_starts: vec![Tally::default()] };
        let mut passed = Tally::default();
        for year in 1..=cycle {
            passed = calendar.months_of(year).fold(passed, |sum, month| sum.plus(month.tally()));
            calendar.year_starts.push(passed);
        }
        Ok(calendar)
    }
}

impl From<Calendar> for CalendarSpec {
    fn from(calendar: Calendar) -> Self {
        calendar.spec
    }
}

impl Calendar {
    pub(crate) fn spec(&self) -> &CalendarSpec {
        &self.spec
    }

    /// This calendar's own week, which need not be the rules' seven days.
    pub(crate) fn week(&self) -> Span {
        Span::DAY * self.spec.weekdays.len() as i64
    }

    pub(crate) fn date(&self, day: Day) -> Date<'_> {
        let count = day.0 - self.spec.epoch;
        let (cycle_years, cycle) = self.cycle();
        let in_cycle = self.year_starts.partition_point(|start| start.days <= count.rem_euclid(cycle.days));
        let year = count.div_euclid(cycle.days) * cycle_years + in_cycle as i64;
        let mut passed = self.start_of(year);
        for month in self.months_of(year) {
            if count < passed.days + month.tally().days {
                return self.date_in(year, &month, count - passed.days + 1, passed.weekdays);
            }
            passed = passed.plus(month.tally());
        }
        unreachable!("a year's months add up to its length")
    }

    /// The day at `position` in a month, or why there is none.
    pub(crate) fn day(&self, year: i64, month: i64, position: i64) -> Result<Day> {
        let (first, length) = self.month_extent(year, month)?;
        if !(1..=length).contains(&position) {
            let name = &self.spec.months[month as usize - 1].name;
            return Err(Refusal::new(format!("{name} {year} has no day {position}: it has {length}")));
        }
        Ok(first + (position - 1))
    }

    /// A month's first day and its length.
    pub(crate) fn month_extent(&self, year: i64, month: i64) -> Result<(Day, i64)> {
        within("year", year, -LAST_YEAR..=LAST_YEAR)?;
        within("month", month, 1..=self.spec.months.len() as i64)?;
        if year == 0 && !self.spec.year_zero {
            return Err(Refusal::new("this calendar has no year 0"));
        }
        let mut first = self.new_year(year);
        for candidate in self.months_of(self.astronomical(year)) {
            if candidate.number == month && candidate.tally().days > 0 {
                return Ok((first, candidate.tally().days));
            }
            first = first + candidate.tally().days;
        }
        Err(Refusal::new(format!("there is no {} in {year}", self.spec.months[month as usize - 1].name)))
    }

    /// The same calendar, shifted so that `day` goes by the date that `named` has in it now.
    pub(crate) fn calling(mut self, day: Day, named: Day) -> Result<Self> {
        self.spec.epoch += day - named;
        self.spec.check().map(|()| self)
    }

    /// Like [`Self::calling`], but `day` has the moons of `named` too.
    pub(crate) fn laid_over(mut self, day: Day, named: Day) -> Result<Self> {
        for moon in self.spec.moons.iter_mut() {
            moon.shift += (day - named) as f64;
        }
        self.calling(day, named)
    }

    /// The same calendar, with its week turned so that it has come to `weekday` on `day`.
    pub(crate) fn turned(mut self, day: Day, weekday: i64) -> Self {
        let turn = weekday - self.week_comes_to(day);
        self.spec.first_weekday =
            (self.spec.first_weekday - 1 + turn).rem_euclid(self.spec.weekdays.len() as i64) + 1;
        self
    }

    /// The weekday, from 1, that is next to be used up on `day`. A month that always begins on the
    /// same weekday does not go by it.
    pub(crate) fn week_comes_to(&self, day: Day) -> i64 {
        let date = self.date(day);
        let year = self.astronomical(date.year);
        let used_in = |of: MonthOfYear<'_>| match of.number < date.month || of.month.festival {
            true => of.tally().weekdays,
            false => {
                date.position - 1 - of.festivals.iter().filter(|(at, _)| *at < date.position).count() as i64
            }
        };
        let this_year: i64 = self.months_of(year).take_while(|of| of.number <= date.month).map(used_in).sum();
        let used = self.start_of(year).weekdays + this_year;
        (self.spec.first_weekday - 1 + used).rem_euclid(self.spec.weekdays.len() as i64) + 1
    }

    pub(crate) fn new_year(&self, year: i64) -> Day {
        Day(self.spec.epoch + self.start_of(self.astronomical(year)).days)
    }

    /// Refuses a day too far out to be typed.
    pub(crate) fn check_reach(&self, day: Day) -> Result<()> {
        within("year", self.date(day).year, -LAST_YEAR..=LAST_YEAR)
    }

    pub(crate) fn days_in_year(&self, day: Day) -> i64 {
        let year = self.astronomical(self.date(day).year);
        self.start_of(year + 1).days - self.start_of(year).days
    }

    pub(crate) fn weekday_name(&self, day: Day) -> Option<&str> {
        self.date(day).weekday.map(|index| self.spec.weekdays[index].as_str())
    }

    pub(crate) fn season(&self, day: Day) -> Option<&str> {
        let date = self.date(day);
        // Before the year's first season begins, the last one of the year before still runs.
        let latest = self.spec.seasons.iter().max_by_key(|season| {
            let start = (season.month, season.day);
            (start <= (date.month, date.position), start)
        });
        latest.map(|season| season.name.as_str())
    }

    /// The era that a day falls in, and its year as that era counts it. A nameless one is a gap.
    pub(crate) fn era(&self, day: Day) -> Option<(&Era, i64)> {
        let date = self.date(day);
        let start = |era: &&Era| (era.year, era.month, era.day);
        let begun = self.spec.eras.iter().filter(|era| start(era) <= (date.year, date.month, date.position));
        let era = begun.max_by_key(start).filter(|era| !era.name.is_empty())?;
        let year = if era.restarts {
            self.astronomical(date.year) - self.astronomical(era.year) + 1
        } else {
            date.year
        };
        Some((era, year))
    }

    /// Each moon's name and phase.
    pub(crate) fn moons(&self, day: Day) -> impl Iterator<Item = (&str, &str)> {
        self.spec.moons.iter().map(move |moon| (moon.name.as_str(), moon.phase(day)))
    }

    fn astronomical(&self, shown: i64) -> i64 {
        shown + i64::from(shown < 0 && !self.spec.year_zero)
    }

    fn cycle(&self) -> (i64, Tally) {
        let years = self.year_starts.len() - 1;
        (years as i64, self.year_starts[years])
    }

    fn start_of(&self, year: i64) -> Tally {
        let (cycle_years, cycle) = self.cycle();
        let cycles = (year - 1).div_euclid(cycle_years);
        let whole = Tally { days: cycles * cycle.days, weekdays: cycles * cycle.weekdays };
        whole.plus(self.year_starts[(year - 1).rem_euclid(cycle_years) as usize])
    }

    fn months_of(&self, year: i64) -> impl Iterator<Item = MonthOfYear<'_>> {
        let present = (1..)
            .zip(&self.spec.months)
            .filter(move |(_, month)| month.only_in.as_ref().is_none_or(|rule| rule.holds(year)));
        present.map(move |(number, month)| {
            let leap_days =
                self.spec.leap_days.iter().filter(|day| day.month == number && day.years.holds(year));
            let ordinary_days =
                month.days + leap_days.clone().filter(|day| day.festival_after.is_none()).count() as i64;
            let mut festivals: Vec<_> =
                leap_days.filter_map(|day| Some((day.festival_after?.min(ordinary_days), day))).collect();
            festivals.sort_by_key(|&(after, _)| after);
            for (shift, (position, _)) in (1..).zip(&mut festivals) {
                *position += shift;
            }
            MonthOfYear { number, month, ordinary_days, festivals }
        })
    }

    fn date_in<'a>(&self, year: i64, of: &MonthOfYear<'a>, position: i64, weekdays_before: i64) -> Date<'a> {
        let festival = of.festivals.iter().find(|(at, _)| *at == position).map(|(_, day)| *day);
        let earlier = of.festivals.iter().filter(|(at, _)| *at < position);
        let number = position - earlier.clone().filter(|(_, day)| day.unnumbered).count() as i64;
        let first_weekday = of.month.starts_on.unwrap_or(self.spec.first_weekday + weekdays_before) - 1;
        let weekday = (first_weekday + position - 1 - earlier.count() as i64)
            .rem_euclid(self.spec.weekdays.len() as i64);
        Date {
            year: year - i64::from(year <= 0 && !self.spec.year_zero),
            month: of.number,
            month_name: &of.month.name,
            position,
            number: festival.is_none_or(|day| !day.unnumbered).then_some(number + of.month.number_offset),
            name: festival.map(|day| day.name.as_str()).filter(|name| !name.is_empty()),
            weekday: (festival.is_none() && !of.month.festival).then_some(weekday as usize),
            month_length: of.tally().days,
        }
    }
}

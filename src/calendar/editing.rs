//! A calendar while it is being changed. Today keeps its date and its weekday, and the other days
//! follow from it.

use super::{Calendar, CalendarSpec, Day, Month};
use crate::refusal::{Refusal, Result};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CalendarDraft {
    pub(crate) spec: CalendarSpec,
    today: Day,
    /// What today is to be called.
    pub(crate) year: i64,
    pub(crate) month: i64,
    pub(crate) position: i64,
    /// From 1. On a festival, that of the next day in the week.
    pub(crate) weekday: i64,
}

impl CalendarDraft {
    pub(crate) fn of(calendar: &Calendar, today: Day) -> Self {
        let date = calendar.date(today);
        Self {
            spec: calendar.spec().clone(),
            today,
            year: date.year,
            month: date.month,
            position: date.position,
            weekday: calendar.week_comes_to(today),
        }
    }

    pub(crate) fn calendar(&self) -> Result<Calendar> {
        if let Some(index) = self.spec.months.iter().position(|month| month.name.trim().is_empty()) {
            return Err(Refusal::new(format!("month {} needs a name", index + 1)));
        }
        let calendar = Calendar::try_from(self.spec.clone())?;
        let named = calendar
            .day(self.year, self.month, self.position)
            .map_err(|refusal| refusal.in_context("today needs another date"))?;
        Ok(calendar.calling(self.today, named)?.turned(self.today, self.weekday))
    }

    /// The month whose own settings or leap day differ from `before`.
    pub(crate) fn month_changed(&self, before: &Self) -> Option<i64> {
        let (new, old) = (&self.spec, &before.spec);
        let month = (1..)
            .zip(&new.months)
            .find(|&(number, month)| old.months.get(number as usize - 1) != Some(month));
        let leap_day = new.leap_days.iter().find(|day| !old.leap_days.contains(day));
        month.map(|(number, _)| number).or(leap_day.map(|day| day.month))
    }

    pub(crate) fn add_month(&mut self) {
        let (name, days) = (format!("Month {}", self.spec.months.len() + 1), 30);
        self.spec.months.push(Month { name, days, ..Month::default() });
    }

    /// Its leap days go with it; whatever else is dated in it passes to the month after.
    pub(crate) fn remove_month(&mut self, month: i64) {
        self.spec.months.remove(month as usize - 1);
        self.spec.leap_days.retain(|day| day.month != month);
        let last = self.spec.months.len().max(1) as i64;
        self.renumber(|number| (number - i64::from(number > month)).min(last));
    }

    /// Changes places with the month before.
    pub(crate) fn move_month_up(&mut self, month: i64) {
        self.spec.months.swap(month as usize - 2, month as usize - 1);
        self.renumber(|number| number + i64::from(number == month - 1) - i64::from(number == month));
    }

    /// Whatever fell on it passes to the weekday after.
    pub(crate) fn remove_weekday(&mut self, weekday: i64) {
        self.spec.weekdays.remove(weekday as usize - 1);
        let last = self.spec.weekdays.len().max(1) as i64;
        let starts = self.spec.months.iter_mut().filter_map(|month| month.starts_on.as_mut());
        for reference in starts.chain([&mut self.spec.first_weekday, &mut self.weekday]) {
            *reference = (*reference - i64::from(*reference > weekday) - 1) % last + 1;
        }
    }

    fn renumber(&mut self, new: impl Fn(i64) -> i64) {
        let CalendarSpec { leap_days, eras, seasons, .. } = &mut self.spec;
        for month in (leap_days.iter_mut().map(|day| &mut day.month))
            .chain(eras.iter_mut().map(|era| &mut era.month))
            .chain(seasons.iter_mut().map(|season| &mut season.month))
            .chain([&mut self.month])
        {
            *month = new(*month);
        }
    }
}

//! Changing the calendar. It renames every date and moves nothing but the notes that repeat, which
//! keep their weekday, or their day of the month or year.

use std::sync::Arc;

use super::command::{Draft, Edit};
use super::entries::record;
use crate::calendar::{Calendar, Date, Day};
use crate::campaign::facts::{Note, Repeat};
use crate::campaign::{Change, Entry, History};
use crate::refusal::Result;
use crate::words::same_name;

/// Far enough to find a leap day across a skipped leap year.
const MOST_DAYS_MOVED: i64 = 3_000;

pub(super) fn set_calendar(calendar: Calendar, drafts: Vec<Draft>, history: &History) -> Result<Edit> {
    let campaign = history.campaign();
    // Shorter years can put a day beyond those that have a name.
    let ends = [campaign.chronicle().next(), campaign.chronicle().next_back()];
    let ends = ends.into_iter().flatten().map(|entry| entry.at);
    for at in ends.chain(campaign.parties().values().map(|party| party.now)) {
        calendar.check_reach(at.day())?;
    }
    let mut edit = Edit { title: "Change the calendar".to_owned(), entry: None, ..record(drafts, history)? };
    let change = CalendarChange { old: campaign.calendar(), new: &calendar, today: campaign.now().day() };
    for (id, at, note) in campaign.all::<Note>() {
        let day = change.counterpart(at.day(), note.repeats);
        if let Some(day) = day.filter(|&day| day != at.day() && calendar.check_reach(day).is_ok()) {
            let moved = Entry { at: day.at(at.time_of_day()), ..Entry::clone(campaign.entry(id)?) };
            edit.changes.push(Change::Entry(moved.id, Some(Arc::new(moved))));
        }
    }
    edit.changes.push(Change::Calendar(Arc::new(calendar)));
    Ok(edit)
}

struct CalendarChange<'a> {
    old: &'a Calendar,
    new: &'a Calendar,
    today: Day,
}

impl CalendarChange<'_> {
    /// The day that repeats in the new calendar as `day` did in the old one.
    fn counterpart(&self, day: Day, repeats: Repeat) -> Option<Day> {
        let was = self.old.date(day);
        let month = match repeats {
            Repeat::Weekly => {
                let name = self.old.weekday_name(day)?;
                let weekday = self.new.spec().weekdays.iter().position(|other| same_name(other, name))?;
                return self.nearest(day, |date| date.weekday == Some(weekday));
            }
            Repeat::Monthly => None,
            Repeat::Yearly => Some(self.same_month(was)?),
            _ => return None,
        };
        let is_in_its_month = |date: &Date<'_>| month.is_none_or(|month| date.month == month);
        let on_its_day = self.nearest(day, |date| is_in_its_month(date) && date.number == was.number);
        on_its_day
            .or_else(|| self.nearest(day, |date| is_in_its_month(date) && date.position == date.month_length))
    }

    /// By its name, or by its place if the months have only been renamed.
    fn same_month(&self, was: Date<'_>) -> Option<i64> {
        let (old, new) = (&self.old.spec().months, &self.new.spec().months);
        let namesakes = (1..).zip(new).filter(|(_, month)| same_name(&month.name, was.month_name));
        let namesake =
            namesakes.map(|(number, _)| number).min_by_key(|number: &i64| number.abs_diff(was.month));
        namesake.or((old.len() == new.len()).then_some(was.month))
    }

    /// What has begun stays begun, and what is to come stays ahead.
    fn nearest(&self, day: Day, fits: impl Fn(&Date<'_>) -> bool) -> Option<Day> {
        let outwards = (0..=MOST_DAYS_MOVED).flat_map(|days| [day - days, day + days]);
        let mut on_its_side = outwards.filter(|&other| (other <= self.today) == (day <= self.today));
        on_its_side.find(|&other| fits(&self.new.date(other)))
    }
}

use serde::{Deserialize, Serialize};

use super::{Affected, Context, PageId, Record, check_name, check_note, forget, links, trim};
use crate::calendar::{Calendar, Date, Day, Moment, Span};
use crate::campaign::{Campaign, EntryId};
use crate::refusal::{Result, within};
use crate::words::{count, keywords, same_name};

keywords! {
    Repeat {
        Never = "never", "Once";
        Weekly = "weekly", "Every week";
        Monthly = "monthly", "Every month";
        Yearly = "yearly", "Every year";
        Lunar = "lunar", "With a moon";
    }
}

keywords! {
    /// What came of a note that stops the clock.
    StepOutcome {
        Happened = "happened", "It happened";
        Foiled = "foiled", "It was foiled";
    }
}

pub(crate) const MOST_DAYS_OF_A_NOTE: i64 = 10_000;

/// A dated note or reminder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Note {
    pub(crate) title: String,
    /// Markdown.
    pub(crate) text: String,
    pub(crate) repeats: Repeat,
    /// The clock stops when it is reached. A page's notes that do are the steps of its plan.
    pub(crate) stops: bool,
    /// The players know of it even before its day, and even if it is a step of a plan.
    pub(crate) known: bool,
    pub(crate) page: Option<PageId>,
    pub(crate) outcome: Option<StepOutcome>,
    /// How many days it lasts, if more than one.
    pub(crate) days: Option<i64>,
    /// It comes again whenever this moon is as on its own date.
    pub(crate) moon: Option<String>,
}

impl Note {
    /// Whether it stops the clock, and nothing has come of it yet.
    pub(crate) fn is_undecided(&self) -> bool {
        self.stops && self.outcome.is_none()
    }

    /// When a note dated `first` next comes round after `after`: on the same weekday, the same
    /// day of the month, or the same day of the year.
    pub(crate) fn next_repeat(&self, first: Moment, after: Moment, calendar: &Calendar) -> Option<Moment> {
        let from = (after + Span::SECOND).first_day_reaching(first.time_of_day()).max(first.day() + 1);
        self.first_from(from, first, calendar)
    }

    /// The first time from a day on that is like its own date, if it recurs.
    pub(crate) fn first_from(&self, from: Day, like: Moment, calendar: &Calendar) -> Option<Moment> {
        match self.moon.as_ref().filter(|_| self.repeats == Repeat::Lunar) {
            Some(name) => {
                let moon = calendar.spec().moons.iter().find(|moon| same_name(&moon.name, name))?;
                Some(moon.next_as_on(like.day(), from).at(like.time_of_day()))
            }
            None => self.repeats.first_from(from, like, calendar),
        }
    }
}

impl Repeat {
    /// The first time on or after the day `from` that matches `like`, which may be earlier or later.
    pub(crate) fn first_from(self, from: Day, like: Moment, calendar: &Calendar) -> Option<Moment> {
        /// Far enough to find a leap day across a skipped leap year.
        const MOST_MONTHS: usize = 400;
        let (original, time) = (calendar.date(like.day()), like.time_of_day());
        if self == Repeat::Weekly {
            return (from.0..from.0 + 1000)
                .map(Day)
                .find(|&day| calendar.date(day).weekday == original.weekday)
                .map(|day| day.at(time));
        }
        // A month may go on counting where the one before left off.
        let within_its_month = |date: Date<'_>| {
            Some(date.number? - calendar.spec().months.get(date.month as usize - 1)?.number_offset)
        };
        let wanted = within_its_month(original);
        let mut month_starts = from - (calendar.date(from).position - 1);
        for _ in (0..MOST_MONTHS).take_while(|_| matches!(self, Repeat::Monthly | Repeat::Yearly)) {
            let month = calendar.date(month_starts);
            // Unnumbered days can only push a number to a later position.
            let nearby = ((original.position - 3).max(1)..=(original.position + 3).min(month.month_length))
                .map(|position| month_starts + (position - 1));
            let mut nearby = nearby
                .filter(|&day| day >= from && (self == Repeat::Monthly || month.month == original.month));
            if let Some(day) = nearby.find(|&day| within_its_month(calendar.date(day)) == wanted) {
                return Some(day.at(time));
            }
            month_starts = month_starts + month.month_length;
        }
        None
    }
}

impl Record for Note {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.title);
        let first_moon = || context.campaign.calendar().spec().moons.first().map(|moon| moon.name.clone());
        self.moon = self.moon.take().or_else(first_moon).filter(|_| self.repeats == Repeat::Lunar);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.all_known("page", self.page)?;
        within("days", self.days.unwrap_or(1), 1..=MOST_DAYS_OF_A_NOTE)?;
        self.moon.iter().try_for_each(|moon| check_name("moon", moon))?;
        check_name("title", &self.title)?;
        check_note("text", &self.text)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.page)
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.page, gone);
    }

    fn name(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn describe(&self, _: &Campaign) -> String {
        match self.outcome {
            Some(StepOutcome::Foiled) => format!("Foiled: {}", self.title),
            Some(StepOutcome::Happened) | None => self.days.map_or_else(
                || self.title.clone(),
                |days| format!("{} ({})", self.title, count(days, "day")),
            ),
        }
    }
}

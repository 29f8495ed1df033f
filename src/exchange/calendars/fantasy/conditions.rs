//! The conditions on which an event of Fantasy Calendar falls.

use std::cmp::Ordering;

use serde_json::Value;

use super::file::{self, World};
use crate::calendar::{Calendar, Date, Day, Moon};
use crate::exchange::html::plain;
use crate::exchange::json::{items, text, whole};
use crate::refusal::{Refusal, Result};

pub(super) enum Condition<'a> {
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    /// How a part of the date compares with a number.
    Test(Part<'a>, Ordering, i64),
}

/// Each is counted from 1, but the phase and the season.
#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    DayCount,
    Year,
    Month,
    Position,
    DayOfYear,
    Weekday,
    /// 2 on the second Monday of a month, or the second of any other weekday.
    WeekdayOfMonth,
    WeekdayFromMonthsEnd,
    Phase(&'a file::Moon, &'a Moon),
    Season,
}

impl Condition<'_> {
    pub(super) fn holds(&self, day: Day, date: &Date<'_>, calendar: &Calendar) -> bool {
        match self {
            Self::All(all) => all.iter().all(|one| one.holds(day, date, calendar)),
            Self::Any(all) => all.iter().any(|one| one.holds(day, date, calendar)),
            Self::Not(one) => !one.holds(day, date, calendar),
            Self::Test(part, ordering, number) => {
                part.of(day, date, calendar).is_some_and(|found| found.cmp(number) == *ordering)
            }
        }
    }
}

impl Part<'_> {
    fn of(self, day: Day, date: &Date<'_>, calendar: &Calendar) -> Option<i64> {
        let week = calendar.spec().weekdays.len() as i64;
        match self {
            Self::DayCount => Some(day.0),
            Self::Year => Some(date.year),
            Self::Month => Some(date.month),
            Self::Position => Some(date.position),
            Self::DayOfYear => Some(day - calendar.new_year(date.year) + 1),
            Self::Weekday => date.weekday.map(|index| index as i64 + 1),
            Self::WeekdayOfMonth => Some((date.position - 1) / week + 1),
            Self::WeekdayFromMonthsEnd => Some((date.month_length - date.position) / week + 1),
            Self::Phase(theirs, ours) => Some(theirs.phase_at(ours.age(day) / ours.cycle)),
            Self::Season => {
                let name = calendar.season(day)?;
                calendar
                    .spec()
                    .seasons
                    .iter()
                    .position(|season| season.name == name)
                    .map(|index| index as i64)
            }
        }
    }
}

pub(super) struct Reader<'a> {
    pub(super) world: &'a World,
    pub(super) calendar: &'a Calendar,
    pub(super) today: Day,
}

fn too_intricate() -> Refusal {
    Refusal::new("it recurs by a rule that is not read")
}

impl<'a> Reader<'a> {
    pub(super) fn event(&self, data: &Value) -> Result<Condition<'a>> {
        match items(&data["date"]) {
            date @ [_, _, _] => self.test("Date", 0, date),
            _ if items(&data["conditions"]).is_empty() => Err(Refusal::new("it has no date")),
            _ => self.list(&data["conditions"]),
        }
    }

    /// Conditions with `&&` or `||` between them.
    fn list(&self, conditions: &Value) -> Result<Condition<'a>> {
        let mut choices = Vec::new();
        for run in items(conditions).split(|condition| condition[0] == "||") {
            let run = run.iter().filter(|condition| condition[0] != "&&");
            choices.push(Condition::All(run.map(|condition| self.one(condition)).collect::<Result<_>>()?));
        }
        Ok(if choices.len() == 1 { choices.remove(0) } else { Condition::Any(choices) })
    }

    fn one(&self, condition: &Value) -> Result<Condition<'a>> {
        match items(condition) {
            [plain, group] if plain == "" => self.list(group),
            [not, group] if not == "!" => Ok(Condition::Not(self.list(group)?.into())),
            [part, test, values] => {
                self.test(text(part), whole(test).ok_or_else(too_intricate)?, items(values))
            }
            _ => Err(too_intricate()),
        }
    }

    /// Tests are numbered in runs of six for each thing that is compared.
    fn test(&self, part: &str, test: i64, values: &[Value]) -> Result<Condition<'a>> {
        let number = |index: usize| values.get(index).and_then(whole).ok_or_else(too_intricate);
        let (part, comparison, number) = match (part, test) {
            ("Date", 0..=5) => {
                (Part::DayCount, test, self.calendar.day(number(0)?, number(1)? + 1, number(2)?)?.0)
            }
            ("Epoch", 0..=5) => (Part::DayCount, test, number(0)?),
            ("Year", 0..=5) => (Part::Year, test, number(0)?),
            ("Month", 0..=5) => (Part::Month, test, number(0)? + 1),
            ("Day", 0..=5) => (Part::Position, test, number(0)?),
            ("Day", 7..=12) => (Part::DayOfYear, test - 7, number(0)?),
            // Old files give the weekday's number where new ones give its name.
            ("Weekday", 0..=1) => (Part::Weekday, test, self.weekday(values).map_or_else(|| number(0), Ok)?),
            ("Weekday", 2..=7) => (Part::Weekday, test - 2, number(0)?),
            ("Weekday", 8..=13) => (Part::WeekdayOfMonth, test - 8, number(0)?),
            ("Weekday", 14..=19) => (Part::WeekdayFromMonthsEnd, test - 14, number(0)?),
            ("Moons", 0..=5) => (self.moon(number(0)?)?, test, number(1)?),
            ("Season", _) if self.calendar.spec().seasons.is_empty() => {
                return Err(Refusal::new("it follows the seasons, which are left out"));
            }
            ("Season", 0..=1) => (Part::Season, test, number(0)?),
            ("Season", 15..=18) => return self.turn_of_the_sun(test).ok_or_else(too_intricate),
            ("Events", _) => return Err(Refusal::new("it follows another event")),
            _ => return Err(too_intricate()),
        };
        let is = |ordering| Condition::Test(part, ordering, number);
        Ok(match comparison {
            0 => is(Ordering::Equal),
            1 => Condition::Not(is(Ordering::Equal).into()),
            2 => Condition::Not(is(Ordering::Less).into()),
            3 => Condition::Not(is(Ordering::Greater).into()),
            4 => is(Ordering::Greater),
            _ => is(Ordering::Less),
        })
    }

    fn weekday(&self, values: &[Value]) -> Option<i64> {
        let name = plain(values.first()?.as_str()?);
        self.calendar
            .spec()
            .weekdays
            .iter()
            .position(|weekday| *weekday == name)
            .map(|index| index as i64 + 1)
    }

    fn moon(&self, index: i64) -> Result<Part<'a>> {
        let theirs = usize::try_from(index).ok().and_then(|index| self.world.moons.get(index));
        let ours = theirs.and_then(|theirs| {
            self.calendar.spec().moons.iter().find(|ours| ours.name == plain(&theirs.name))
        });
        let (theirs, ours) =
            theirs.zip(ours).ok_or_else(|| Refusal::new("it follows a moon that is left out"))?;
        Ok(Part::Phase(theirs, ours))
    }

    /// Tests 15 to 18: the longest day, the shortest, and the equinoxes after the shortest and the
    /// longest. The days are longest and shortest as the lightest and the darkest seasons begin.
    fn turn_of_the_sun(&self, test: i64) -> Option<Condition<'a>> {
        let (calendar, year) = (self.calendar, self.calendar.date(self.today).year);
        let lightness = |season: &file::Season| {
            let name = season.name.to_lowercase();
            (season.time.daylight(), i8::from(name.contains("summer")) - i8::from(name.contains("winter")))
        };
        let seasons = self.world.seasons.data.iter().map(lightness).zip(&calendar.spec().seasons);
        let begins = seasons
            .filter_map(|(light, season)| Some((light, calendar.day(year, season.month, season.day).ok()?)));
        let (shortest, longest) = (begins.clone().min()?.1, begins.max()?.1);
        let halfway =
            |from: Day, to: Day| from + (to - from).rem_euclid(calendar.days_in_year(self.today)) / 2;
        let days = [longest, shortest, halfway(shortest, longest), halfway(longest, shortest)];
        let date = calendar.date(days[test as usize - 15]);
        let tests = [(Part::Month, date.month), (Part::Position, date.position)];
        Some(Condition::All(
            tests.map(|(part, number)| Condition::Test(part, Ordering::Equal, number)).into(),
        ))
    }
}

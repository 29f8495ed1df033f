//! Fantasy Calendar's events. Each is a list of conditions, of which the plainest are our notes.

use serde_json::Value;

use crate::calendar::{Calendar, Day, Moment};
use crate::campaign::facts::Repeat;
use crate::exchange::calendars::{ImportedCalendar, MORNING, plain};
use crate::exchange::json::{Whole, typed};
use crate::refusal::{Refusal, Result};
use crate::words::same_name;

/// Far enough to meet any leap day that a note is likely to be on.
const YEARS_SEARCHED: i64 = 100;

pub(super) fn add(event: &Value, categories: &[Value], imported: &mut ImportedCalendar) {
    let (data, text) = (&event["data"], |key: &str| event[key].as_str().unwrap_or_default());
    let is_hidden = |settings: &Value| settings["hide"] == true || settings["hide_full"] == true;
    let is_its_category = |category: &&Value| match &event["event_category_id"] {
        Value::String(id) => {
            category["id"] == *id
                || id.parse::<i64>().is_ok_and(|id| category["id"] == id)
                || same_name(&category["name"].as_str().unwrap_or_default().replace(' ', "-"), id)
        }
        id => category["id"] == *id,
    };
    let secret = is_hidden(&event["settings"])
        || categories
            .iter()
            .filter(is_its_category)
            .any(|category| is_hidden(&category["category_settings"]));
    let when = Pattern::of(data).and_then(|pattern| pattern.when(&imported.calendar, imported.now.day()));
    let when =
        when.and_then(|(at, repeats)| match data["limited_repeat"] == true && repeats != Repeat::Never {
            true => Err(Refusal::new("it pauses after each time")),
            false => Ok((at, repeats)),
        });
    if imported.add_note(text("name"), text("description"), secret, when) && data["has_duration"] == true {
        imported.note_lasts(text("name"), typed::<Whole>(&data["duration"]).unwrap_or_default().0);
    }
}

/// The parts of a date that must be exactly so.
#[derive(Default)]
struct Pattern {
    year: Option<i64>,
    month: Option<i64>,
    position: Option<i64>,
    weekday: Option<String>,
}

fn too_intricate() -> Refusal {
    Refusal::new("it recurs by a rule other than every week, month or year")
}

impl Pattern {
    fn of(data: &Value) -> Result<Self> {
        let mut pattern = Self::default();
        match data["date"].as_array().filter(|date| date.len() == 3) {
            Some(date) => pattern.require("Date", date)?,
            None => pattern.require_all(&data["conditions"])?,
        }
        Ok(pattern)
    }

    fn require_all(&mut self, conditions: &Value) -> Result<()> {
        for condition in conditions.as_array().into_iter().flatten() {
            match condition.as_array().map(Vec::as_slice).unwrap_or_default() {
                [and] if and == "&&" => {}
                [plain_group, group] if plain_group == "" => self.require_all(group)?,
                [Value::String(part), test, Value::Array(values)] if test == "0" || test == 0 => {
                    self.require(part, values)?
                }
                [Value::String(part), _, _] => return Err(depends_on(part)),
                _ => return Err(too_intricate()),
            }
        }
        Ok(())
    }

    fn require(&mut self, part: &str, values: &[Value]) -> Result<()> {
        let set = |place: &mut Option<i64>, index: usize, from: i64| {
            let number = typed::<Whole>(values.get(index).ok_or_else(too_intricate)?)?.0 + from;
            place.replace(number).is_none_or(|old| old == number).then_some(()).ok_or_else(too_intricate)
        };
        match part {
            "Date" => {
                set(&mut self.year, 0, 0).and(set(&mut self.month, 1, 1)).and(set(&mut self.position, 2, 0))
            }
            "Year" => set(&mut self.year, 0, 0),
            "Month" => set(&mut self.month, 0, 1),
            "Day" => set(&mut self.position, 0, 0),
            "Weekday" if self.weekday.is_none() => {
                self.weekday = Some(plain(values.first().and_then(Value::as_str).ok_or_else(too_intricate)?));
                Ok(())
            }
            _ => Err(depends_on(part)),
        }
    }

    /// One day that it falls on, and how it recurs.
    fn when(&self, calendar: &Calendar, today: Day) -> Result<(Moment, Repeat)> {
        let this_year = calendar.date(today).year;
        let years = this_year..this_year + YEARS_SEARCHED;
        let (day, repeats) = match (self.year, self.month, self.position, &self.weekday) {
            (Some(year), Some(month), Some(position), None) => {
                (Some(calendar.day(year, month, position)?), Repeat::Never)
            }
            (None, Some(month), Some(position), None) => {
                (years.into_iter().find_map(|year| calendar.day(year, month, position).ok()), Repeat::Yearly)
            }
            (None, None, Some(position), None) => {
                let mut months = 1..=calendar.spec().months.len() as i64;
                (months.find_map(|month| calendar.day(this_year, month, position).ok()), Repeat::Monthly)
            }
            (None, None, None, Some(weekday)) => {
                let mut days = (0..calendar.days_in_year(today)).map(|later| today + later);
                (days.find(|&day| calendar.weekday_name(day) == Some(weekday)), Repeat::Weekly)
            }
            (None, None, None, None) => return Err(Refusal::new("it has no date")),
            _ => return Err(too_intricate()),
        };
        Ok((day.ok_or_else(|| Refusal::new("its day never comes"))?.at(MORNING), repeats))
    }
}

fn depends_on(part: &str) -> Refusal {
    match part {
        "Season" => Refusal::new("it follows the seasons"),
        "Moons" => Refusal::new("it follows a moon"),
        "Events" => Refusal::new("it follows another event"),
        _ => too_intricate(),
    }
}

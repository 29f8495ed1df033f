//! Dates as text: the fixed form for scripts, and the forms that people read and type.

use std::cmp::Reverse;

use super::{Calendar, Day, Moment, Span};
use crate::refusal::{Refusal, Result, within};
use crate::words::{count, same_name};

impl Moment {
    /// `08:00`, with seconds when there are any.
    pub(crate) fn clock(self) -> String {
        let seconds = self.time_of_day().0;
        let clock = format!("{:02}:{:02}", seconds / 3600, seconds / 60 % 60);
        if seconds % 60 == 0 { clock } else { format!("{clock}:{:02}", seconds % 60) }
    }

    #[must_use]
    pub(crate) fn to_the_minute(self) -> Self {
        self - Span(self.time_of_day().0 % Span::MINUTE.0)
    }

    /// "in 3 days", "5 hours ago".
    pub(crate) fn relative_to(self, now: Self) -> String {
        let seconds = (self - now).0.abs();
        let distance = match (self.day() - now.day()).abs() {
            _ if seconds == 0 => return "now".to_owned(),
            _ if seconds < 2 * Span::MINUTE.0 => {
                count((seconds + Span::ROUND.0 - 1) / Span::ROUND.0, "round")
            }
            _ if seconds < Span::HOUR.0 => count(seconds / Span::MINUTE.0, "minute"),
            _ if seconds < Span::DAY.0 => count(seconds / Span::HOUR.0, "hour"),
            days => count(days, "day"),
        };
        if self > now { format!("in {distance}") } else { format!("{distance} ago") }
    }
}

impl Calendar {
    /// `812-02-06`
    pub(crate) fn fixed_date(&self, day: Day) -> String {
        let date = self.date(day);
        format!("{}-{:02}-{:02}", date.year, date.month, date.position)
    }

    /// `812-02-06 08:00`
    pub(crate) fn fixed_moment(&self, moment: Moment) -> String {
        format!("{} {}", self.fixed_date(moment.day()), moment.clock())
    }

    /// "6 Thaw", or the name alone of a festival.
    pub(crate) fn day_and_month(&self, day: Day) -> String {
        let date = self.date(day);
        match (date.number, date.name) {
            (None, Some(name)) => name.to_owned(),
            (None, None) => nameless_leap_day(date.month_name),
            _ if date.month_length == 1 => date.month_name.to_owned(),
            (Some(number), _) => format!("{number} {}", date.month_name),
        }
    }

    /// "6 Thaw 812"
    pub(crate) fn long_date(&self, day: Day) -> String {
        format!("{} {}", self.day_and_month(day), self.date(day).year)
    }

    /// Leaves out the year when it is the year of `now`.
    pub(crate) fn short_date(&self, day: Day, now: Moment) -> String {
        if self.date(day).year == self.date(now.day()).year {
            self.day_and_month(day)
        } else {
            self.long_date(day)
        }
    }

    /// With its seconds only while it is so near that rounds are counted.
    pub(crate) fn short_moment(&self, moment: Moment, now: Moment) -> String {
        let is_near = (moment - now).0.abs() <= 10 * Span::MINUTE.0;
        let shown = if is_near { moment } else { moment.to_the_minute() };
        format!("{}, {}", self.short_date(moment.day(), now), shown.clock())
    }

    /// Reads `1492-7-15 08:00`, `15 Mirtul 1492`, `Mirtul 15th`, `three weeks`, `2d ago` or
    /// `tomorrow`. A date without a time means `sunrise`; without a year, the year of `now`.
    pub(crate) fn parse(&self, text: &str, now: Moment, sunrise: Span) -> Result<Moment> {
        let lowered = text.trim().to_lowercase().replace('−', "-");
        let (date, time) = split_off_time(&lowered)?;
        let offset = |span: &str| Span::parse(&in_figures(span), self.week());
        let moment = match date {
            "" if time.is_some() => now,
            "now" | "today" => now,
            "tomorrow" => (now.day() + 1).at(sunrise),
            "yesterday" => (now.day() - 1).at(sunrise),
            _ if let Some(span) = date.strip_prefix("in ").or(date.strip_prefix('+')) => now + offset(span)?,
            _ if let Some(span) = date.strip_suffix(" ago") => now - offset(span)?,
            _ => {
                let date = self.without_era(date);
                let day =
                    self.numeric_date(date).or_else(|| self.named_date(date, self.date(now.day()).year));
                let length = ["pass", "passes", "later"]
                    .iter()
                    .find_map(|word| date.strip_suffix(word))
                    .unwrap_or(date);
                match (day, offset(length)) {
                    (Some(day), _) => day?.at(sunrise),
                    (None, Ok(span)) => now + span,
                    (None, Err(_)) => {
                        let (fixed, long) = (self.fixed_date(now.day()), self.long_date(now.day()));
                        return Err(Refusal::new(format!(
                            "cannot read \"{text}\" as a date: write it like {fixed} 08:00, {long} or 3 weeks"
                        )));
                    }
                }
            }
        };
        self.check_reach(moment.day())?;
        Ok(time.map_or(moment, |time| moment.day().at(time)))
    }

    /// Drops an era that only follows the year, as in `1492 DR`.
    fn without_era<'a>(&self, text: &'a str) -> &'a str {
        let mut eras = self.spec().eras.iter().filter(|era| !era.restarts);
        let rest = eras.find_map(|era| {
            let rest = text.strip_suffix(&era.name.to_lowercase())?;
            // An era called 1 must not take the last digit of a date.
            (rest.ends_with(' ') || era.name.starts_with(char::is_alphabetic)).then(|| rest.trim_end())
        });
        rest.filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit())).unwrap_or(text)
    }

    fn numeric_date(&self, text: &str) -> Option<Result<Day>> {
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        let numbers: Vec<u32> =
            digits.split(['-', '/']).map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
        let [year, month, position] = numbers[..] else { return None };
        Some(self.day(sign * i64::from(year), month.into(), position.into()))
    }

    fn named_date(&self, text: &str, this_year: i64) -> Option<Result<Day>> {
        let spec = self.spec();
        let months = (1..).zip(&spec.months).map(|(number, month)| (month.name.clone(), number, false));
        let leap_days = spec.leap_days.iter().filter(|day| day.festival_after.is_some()).map(|day| {
            let nameless = || nameless_leap_day(&spec.months[day.month as usize - 1].name);
            (if day.name.is_empty() { nameless() } else { day.name.clone() }, day.month, true)
        });
        let (name, month, is_leap_day, (_, numbers)) = (months.chain(leap_days))
            .filter_map(|(name, month, is_leap_day)| {
                numbers_beside(&name, text).map(|numbers| (name, month, is_leap_day, numbers))
            })
            .min_by_key(|(name, .., (letters_left_out, _))| (*letters_left_out, Reverse(name.len())))?;
        let is_one_day = is_leap_day || self.spec().months[month as usize - 1].days <= 1;
        let (number, year) = match numbers[..] {
            [] if is_one_day => (None, this_year),
            [year] if is_one_day && !text.starts_with(|c: char| c.is_ascii_digit()) => (None, year),
            [number] => (Some(number), this_year),
            [number, year] => (Some(number), year),
            _ => return None,
        };
        Some(self.month_extent(year, month).and_then(|(first, length)| {
            let mut days = (0..length).map(|index| first + index);
            let found = days.find(|&day| match number {
                _ if is_leap_day => same_name(self.date(day).name.unwrap_or(&self.day_and_month(day)), &name),
                Some(_) => self.date(day).number == number,
                None => true,
            });
            let number = number.map(|number| format!("{number} ")).unwrap_or_default();
            found.ok_or_else(|| Refusal::new(format!("there is no {number}{name} in {year}")))
        }))
    }
}

fn nameless_leap_day(month: &str) -> String {
    format!("Leap day of {month}")
}

/// The numbers around `name`, if `text` is that name and numbers only. Three letters of it are
/// enough, so how many it leaves out comes first.
fn numbers_beside(name: &str, text: &str) -> Option<(usize, Vec<i64>)> {
    let name = name.trim().to_lowercase();
    let ends = name.char_indices().skip(3).map(|(end, _)| end).chain([name.len()]);
    ends.filter(|&end| end > 0).find_map(|end| {
        let rest = text.split_once(&name[..end]).map(|(before, after)| format!("{before} {after}"))?;
        let words = rest.split([' ', ',', '.']).filter(|word| !["", "of", "the"].contains(word));
        let ordinal = |word: &str| {
            ["st", "nd", "rd", "th"]
                .iter()
                .find_map(|end| word.strip_suffix(end))
                .unwrap_or(word)
                .parse::<i32>()
                .ok()
        };
        let numbers: Option<_> = words.map(|word| ordinal(word).map(i64::from)).collect();
        // Where the name itself ends in a number, as "Month 1" does, only all of it will do.
        numbers
            .filter(|_| !name[end..].contains(|c: char| c.is_ascii_digit()))
            .map(|numbers| (name.len() - end, numbers))
    })
}

fn split_off_time(text: &str) -> Result<(&str, Option<Span>)> {
    let (date, clock) = text.rsplit_once([' ', 't']).unwrap_or(("", text));
    if !clock.contains(':') {
        return Ok((text, None));
    }
    let numbers: Option<Vec<i64>> = clock.split(':').map(|part| part.parse().ok()).collect();
    let (hour, minute, second) = match numbers.as_deref() {
        Some(&[hour, minute]) => (hour, minute, 0),
        Some(&[hour, minute, second]) => (hour, minute, second),
        _ => return Err(Refusal::new(format!("cannot read \"{clock}\" as a time: write it like 08:00"))),
    };
    within("hour", hour, 0..=23)?;
    within("minute", minute, 0..=59)?;
    within("second", second, 0..=59)?;
    let date = date.trim_end_matches([' ', ',']);
    Ok((
        date.strip_suffix(" at").unwrap_or(date),
        Some(Span::HOUR * hour + Span::MINUTE * minute + Span(second)),
    ))
}

/// "three weeks" as "3 weeks".
fn in_figures(words: &str) -> String {
    const NUMBERS: [&str; 12] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    let words =
        words.split_whitespace().map(|word| match NUMBERS.iter().position(|&number| number == word) {
            Some(place) => (place + 1).to_string(),
            None if word == "a" || word == "an" => "1".to_owned(),
            None => word.to_owned(),
        });
    itertools::join(words, " ")
}

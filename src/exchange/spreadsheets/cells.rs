//! Numbers, dates and answers as people write them in cells.

use chrono::{Month, NaiveDate, TimeDelta, Weekday};

use crate::refusal::{Refusal, Result};
use crate::words::{keywords, same_name};

keywords! {
    /// How `03/04/2024` is meant.
    DateOrder {
        DayFirst = "day-first", "Day first";
        MonthFirst = "month-first", "Month first";
    }
}

pub(super) fn means_nothing(text: &str) -> bool {
    ["-", "--", "–", "—", "n/a", "na", "none", "null"].iter().any(|mark| same_name(mark, text))
}

pub(super) fn means_unknown(text: &str) -> bool {
    text.chars().all(|c| c == '?')
        || ["tbd", "tba", "unknown", "varies"].iter().any(|mark| same_name(mark, text))
}

/// Stands in a workbook's cell that has a formula, and no result of it.
pub(super) const UNSAVED_FORMULA: &str = "#FORMULA!";

/// What is wrong with a cell whose formula gave no value.
pub(super) fn fault(text: &str) -> Option<String> {
    const ERRORS: [&str; 10] =
        ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];
    if text == UNSAVED_FORMULA {
        return Some(
            "holds a formula without its result: open the file in a spreadsheet and save it".to_owned(),
        );
    }
    let is_libreoffices = text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    (ERRORS.contains(&text) || is_libreoffices)
        .then(|| format!("holds the error {text}: mend it, or empty it"))
}

/// The figure that `22 (4d8+4)`, `30 ft., fly 60 ft.` or `3rd` is about. Of `12/20` it is the
/// first, unless the figure is what there is `at_most`.
pub(super) fn main_figure(text: &str, at_most: bool) -> &str {
    let before_remarks =
        text.split(['(', '[', ';']).next().unwrap_or_default().split(", ").next().unwrap_or_default();
    let (now, most) = before_remarks.split_once('/').unwrap_or((before_remarks, before_remarks));
    let figure = if at_most { most } else { now }.trim().trim_end_matches(['*', '\'', '’']);
    ["st", "nd", "rd", "th"].iter().find_map(|ending| figure.strip_suffix(ending)).unwrap_or(figure)
}

pub(super) fn yes_or_no(text: &str) -> Result<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ => Err(Refusal::new(format!("\"{text}\" is neither yes nor no"))),
    }
}

/// `1200`, `1,200`, `1 200`, `1200.00` or `30 ft`. The file's decimal mark before three digits may
/// be meant either way, and is refused.
pub(super) fn number(text: &str, has_decimal_comma: bool) -> Result<i64> {
    let lowered = text.to_lowercase().replace('−', "-");
    let bare =
        ["xp", "hp", "ft", "ft.", "feet", "lb", "lbs"].iter().find_map(|unit| lowered.strip_suffix(unit));
    let bare = bare.unwrap_or(&lowered).trim();
    if bare.contains("e+") {
        return scientific(bare).ok_or_else(|| Refusal::new(format!("\"{text}\" is not a whole number")));
    }
    let whole = match bare.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|digit| digit == b'0') => whole,
        _ => bare,
    };
    let decimal_mark = if has_decimal_comma { ',' } else { '.' };
    let groups: Vec<_> = whole.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
    match groups.concat().parse().ok().filter(|_| groups[1..].iter().all(|group| group.len() == 3)) {
        Some(number) if whole == bare && groups.len() == 2 && whole.contains(decimal_mark) => {
            Err(Refusal::new(format!(
                "\"{text}\" may be {number} or a fraction: write a whole number without separators"
            )))
        }
        Some(number) => Ok(number),
        None => Err(Refusal::new(format!("\"{text}\" is not a whole number"))),
    }
}

fn scientific(text: &str) -> Option<i64> {
    let number: f64 = text.replace(',', ".").parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}

/// The order that a column's dates allow, if they allow only one.
pub(super) fn order_of<'a>(dates: impl Iterator<Item = &'a str> + Clone) -> Option<DateOrder> {
    let only = |order, other| {
        dates.clone().any(|text| date_in(text, order).is_some() && date_in(text, other).is_none())
    };
    match (only(DateOrder::DayFirst, DateOrder::MonthFirst), only(DateOrder::MonthFirst, DateOrder::DayFirst))
    {
        (true, false) => Some(DateOrder::DayFirst),
        (false, true) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

/// A real date.
pub(super) fn date(text: &str, order: Option<DateOrder>) -> Result<NaiveDate> {
    let readings =
        [DateOrder::DayFirst, DateOrder::MonthFirst].map(|guess| date_in(text, order.unwrap_or(guess)));
    match readings {
        [Some(one), Some(other)] if one != other => Err(Refusal::new(format!(
            "\"{text}\" may be {} or {}: say which comes first (--dates day-first or month-first), or write {one}",
            one.format("%-d %B"),
            other.format("%-d %B")
        ))),
        [Some(date), _] | [_, Some(date)] => Ok(date),
        [None, None] => Err(Refusal::new(format!("\"{text}\" is not a date: write it like 2024-03-15"))),
    }
}

fn date_in(text: &str, order: DateOrder) -> Option<NaiveDate> {
    let date = without_time(text);
    let words = date.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> =
        words.filter(|word| !["", "of"].contains(word) && word.parse::<Weekday>().is_err()).collect();
    let figure = |word: &str| word.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse::<u32>().ok();
    let named = |word: &str| {
        if same_name(word, "sept") { Some(9) } else { Some(word.parse::<Month>().ok()?.number_from_month()) }
    };
    let (year, month, day) = match words[..] {
        [compact] if compact.len() == 8 => return NaiveDate::parse_from_str(compact, "%Y%m%d").ok(),
        // A spreadsheet's own count of days, in a cell that has lost its format.
        [serial] if serial.len() == 5 => {
            return NaiveDate::from_ymd_opt(1899, 12, 30)?
                .checked_add_signed(TimeDelta::days(serial.parse().ok()?));
        }
        [year, month, day] if year.len() == 4 && year.parse::<u32>().is_ok() => (year, month, day),
        [month, day, year] if named(month).is_some() => (year, month, day),
        [day, month, year]
            if named(month).is_some() || date.contains('.') || order == DateOrder::DayFirst =>
        {
            (year, month, day)
        }
        [month, day, year] => (year, month, day),
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (2, year @ ..70) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year) => year,
        _ => return None,
    };
    NaiveDate::from_ymd_opt(year, named(month).or(figure(month))?, figure(day)?)
}

fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_only_if_it_can_mean_one_thing() {
        for (text, has_decimal_comma, meant) in [
            ("1,200", false, Some(1200)),
            ("1.200", true, Some(1200)),
            ("1\u{a0}200", true, Some(1200)),
            ("1.200,00", true, Some(1200)),
            ("1,200.00", true, Some(1200)),
            ("12.0", false, Some(12)),
            ("−50 XP", false, Some(-50)),
            ("1.3E+03", false, Some(1300)),
            ("1.25E+01", false, None),
            ("1.200", false, None),
            ("1,200", true, None),
            ("12.5", false, None),
            ("12,5", true, None),
            ("3 4", false, None),
        ] {
            assert_eq!(number(text, has_decimal_comma).ok(), meant, "{text}");
        }
    }

    #[test]
    fn one_date_has_many_spellings() {
        for text in [
            "2024-03-05",
            "2024/3/5",
            "2024-03-05T19:30:00",
            "5.3.2024",
            "05.03.24 19:30",
            "5 March 2024",
            "5-Mar-24",
            "Tuesday, March 5th, 2024",
            "20240305",
            "45356",
        ] {
            assert_eq!(date(text, None).ok(), NaiveDate::from_ymd_opt(2024, 3, 5), "{text}");
        }
    }

    #[test]
    fn one_plain_date_settles_the_order_of_the_others() {
        assert_eq!(order_of(["3/5/2024", "3/19/2024"].into_iter()), Some(DateOrder::MonthFirst));
        assert_eq!(order_of(["3/5/2024", "2024-03-19"].into_iter()), None);
        assert!(date("3/5/2024", None).unwrap_err().cause.contains("3 May or 5 March"));
    }
}

//! The one error that users see: what was wrong, and in which field.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::words::grouped;

/// Why something could not be done. Nothing has changed when one is returned.
#[derive(Debug, Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}{cause}", field.map(|field| format!("{field}: ")).unwrap_or_default())]
pub struct Refusal {
    pub(crate) field: Option<&'static str>,
    pub(crate) cause: String,
    pub(crate) remedy: Option<Remedy>,
}

/// What may help where the fault is the campaign file's, and not in what was asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Remedy {
    TryAgain,
    RestoreBackup,
}

/// A cause often quotes what was typed, which may be any length.
const LONGEST_CAUSE: usize = 2000;

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub(crate) fn new(cause: impl Display) -> Self {
        let mut cause = cause.to_string();
        if cause.len() > LONGEST_CAUSE {
            let kept = LONGEST_CAUSE / 4;
            let middle = cause.floor_char_boundary(kept)..cause.ceil_char_boundary(cause.len() - kept);
            cause.replace_range(middle, "…");
        }
        Self { field: None, cause, remedy: None }
    }

    /// Names the command's field, so that a form can show the cause beside it.
    pub(crate) fn of(field: &'static str, cause: impl Display) -> Self {
        Self { field: Some(field), ..Self::new(cause) }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Says where it happened: a line, a row or a file.
    pub(crate) fn in_context(self, context: impl Display) -> Self {
        Self { remedy: self.remedy, ..Self::new(format!("{context}: {self}")) }
    }

    /// A word that is none of a short list of `choices`.
    pub(crate) fn not_among<'a>(
        field: &'static str,
        word: &str,
        choices: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::of(
            field,
            format!("\"{word}\" is not one of {}", choices.into_iter().collect::<Vec<_>>().join(", ")),
        )
    }
}

pub(crate) fn within(field: &'static str, value: i64, range: RangeInclusive<i64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Refusal::of(field, out_of_range(value, range)))
}

pub(crate) fn out_of_range(value: i64, range: RangeInclusive<i64>) -> String {
    let [least, most, value] = [*range.start(), *range.end(), value].map(grouped);
    format!("must be from {least} to {most}, not {value}")
}

pub(crate) fn at_most(field: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let [limit, count] = [limit, count].map(|number| grouped(number as i64));
    Err(Refusal::of(field, format!("the limit is {limit}, and this has {count}")))
}

/// An error of serde's, for one who has never heard of it.
pub(crate) fn in_plain_words(error: impl Display) -> String {
    const PLAIN_WORDS: [(&str, &str); 15] = [
        ("expected i64", "expected a whole number"),
        ("expected i32", "expected a whole number of up to 9 digits"),
        ("expected u32", "expected a whole number from 0"),
        ("expected i8", "expected a whole number from -128 to 127"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u16", "expected a whole number from 0 to 65,535"),
        ("expected a nonzero u32", "expected a whole number from 1"),
        ("expected f64", "expected a number"),
        ("expected a boolean", "expected true or false"),
        ("expected a string", "expected text in quotes"),
        ("expected a sequence", "expected a list in [brackets]"),
        ("expected a map", "expected fields in {braces}"),
        ("expected struct", "expected the fields of"),
        ("invalid type:", "found"),
        ("invalid value:", "found"),
    ];
    PLAIN_WORDS.into_iter().fold(error.to_string(), |cause, (jargon, plain)| cause.replace(jargon, plain))
}

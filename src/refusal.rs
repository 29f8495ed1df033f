//! The one error that users see: what was wrong, and in which field.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// Why something could not be done. Nothing has changed when one is returned.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", field.map(|field| format!("{field}: ")).unwrap_or_default())]
pub struct Refusal {
    pub(crate) field: Option<&'static str>,
    pub(crate) cause: String,
}

pub(crate) type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { field: None, cause: cause.to_string() }
    }

    /// Names the command's field, so that a form can show the cause beside it.
    pub(crate) fn of(field: &'static str, cause: impl Display) -> Self {
        Self { field: Some(field), cause: cause.to_string() }
    }

    /// Says where it happened: a line, a row or a file.
    pub(crate) fn in_context(self, context: impl Display) -> Self {
        Self::new(format!("{context}: {self}"))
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
    Err(Refusal::of(field, format!("must be from {} to {}, not {value}", range.start(), range.end())))
}

pub(crate) fn at_most(field: &'static str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Refusal::of(field, format!("the limit is {limit}, and this has {count}")))
}

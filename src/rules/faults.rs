//! Why a set of figures cannot be played with.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Rules;
use super::figures::Hours;
use super::settings::{Collection, Setting};
use crate::refusal::{Refusal, in_plain_words};
use crate::words::grouped;

const MOST_MEMBERS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault {
    /// Dotted, with an item of a list by its place from 1: `coins.2.worth`.
    pub(crate) key: String,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn new(key: impl Into<String>, cause: impl Display) -> Self {
        Self { key: key.into(), cause: cause.to_string() }
    }

    pub(super) fn of_reading(error: &serde_path_to_error::Error<serde_json::Error>) -> Self {
        const WORDS_OF_RULES: [(&str, &str); 3] = [
            ("expected a map", "expected a table"),
            ("expected struct", "expected a table of"),
            ("unknown field", "no rule is called"),
        ];
        let name = |segment: &serde_path_to_error::Segment| match segment {
            serde_path_to_error::Segment::Seq { index } => (index + 1).to_string(),
            other => other.to_string(),
        };
        let plainer = |cause: String, (jargon, plain): (&str, &str)| cause.replace(jargon, plain);
        Self::new(
            error.path().iter().map(name).join("."),
            in_plain_words(WORDS_OF_RULES.into_iter().fold(error.inner().to_string(), plainer)),
        )
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.key, self.cause)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        match Setting::of(&fault.key) {
            Some((_, label)) => Self::new(format!("{label} ({}): {}", fault.key, fault.cause)),
            None => Self::new(fault),
        }
    }
}

fn require(holds: bool, key: impl Into<String>, cause: impl Display) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(key, cause)) }
}

impl Rules {
    /// What no figure can tell by itself.
    pub(super) fn check(&self) -> Result<(), Fault> {
        let Hours { sunrise, noon, evening, bedtime } = self.day;
        let is_a_day = [sunrise, noon, evening, bedtime].is_sorted_by(|a, b| a < b);
        require(is_a_day, "day", "sunrise, noon, evening and bedtime must come in that order")?;
        self.coins.check().map_err(|refusal| Fault::new("coins", refusal))?;
        for (key, change) in self.changes() {
            self.check_change(key, change.is_null())?;
        }
        for collection in Collection::all() {
            let is_short = self.names_in(collection.key).count() <= MOST_MEMBERS;
            require(is_short, collection.key, format_args!("the limit is {}", grouped(MOST_MEMBERS as i64)))?;
        }

        require(
            !self.travel.terrain.contains_key("water"),
            "travel.terrain.water",
            "only a road crosses water: call it sea or lake",
        )
    }

    fn check_change(&self, key: &str, takes_away: bool) -> Result<(), Fault> {
        let is_in_a_member = Collection::holding(key).is_some_and(|(.., rest)| !rest.is_empty());
        require(!takes_away || is_in_a_member, key, "the book’s own can be changed, but not taken away")?;
        let is_borrowable = ["uses.healing", "uses.travel", "uses.crafting"].contains(&key);
        let may_borrow = self.plays_with("uses") && is_borrowable;
        require(
            !key.starts_with("uses.") || may_borrow,
            key,
            "only a game that borrows rules has switches, as the house system does for healing, travel and crafting",
        )
    }
}

//! How moments, sums and references are written in JSON.
//!
//! People write `"812-01-18"`, `"2S 3C"` and `"Brann"`, which only a campaign can read, and serde
//! has no way to hand one down. So [`in_words_of`] lends it for the length of a call. Outside such
//! a call, as in the undo log, the same values are plain numbers.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::facts::Kind;
use super::map::Map;
use super::{EntryId, History, Id, PartyId};
use crate::calendar::{Day, Moment, Span};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;
use crate::words::same_name;

scoped_tls::scoped_thread_local!(static HISTORY: History);

/// Runs `work` with JSON read and written in the calendar, coins and names of `history`.
pub(crate) fn in_words_of<T>(history: &History, work: impl FnOnce() -> T) -> T {
    HISTORY.set(history, work)
}

fn write<S: Serializer>(
    serializer: S,
    number: i64,
    in_words: impl FnOnce(&History) -> String,
) -> Result<S::Ok, S::Error> {
    if HISTORY.is_set() {
        serializer.serialize_str(&HISTORY.with(in_words))
    } else {
        serializer.serialize_i64(number)
    }
}

/// Reads a value that is a number only outside [`in_words_of`]: a bare `5` is no date or sum.
fn read<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    from_number: fn(i64) -> T,
    from_words: impl FnOnce(&History, &str) -> Result<T>,
) -> Result<T, D::Error> {
    if !HISTORY.is_set() {
        return i64::deserialize(deserializer).map(from_number);
    }
    let words = match Value::deserialize(deserializer)? {
        Value::String(words) => words,
        other => other.to_string(),
    };
    HISTORY.with(|history| from_words(history, &words)).map_err(D::Error::custom)
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.0, |history| history.calendar().fixed_moment(*self))
    }
}

impl<'de> Deserialize<'de> for Moment {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self, History::read_moment)
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.0, |history| history.calendar().fixed_date(*self))
    }
}

impl<'de> Deserialize<'de> for Day {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self, |history, words| history.read_moment(words).map(Moment::day))
    }
}

impl Serialize for Span {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.0, |_| self.typed())
    }
}

impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self, |_, words| Self::parse(words, Self::WEEK))
    }
}

/// Reads a span in which a week is the calendar's own.
pub(crate) fn calendar_span<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Span>, D::Error> {
    read(deserializer, Span, |history, words| Span::parse(words, history.calendar().week())).map(Some)
}

impl Serialize for Money {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.0, |history| history.coins().show(*self))
    }
}

impl<'de> Deserialize<'de> for Money {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self, |history, words| history.coins().parse(words))
    }
}

impl<'de> Deserialize<'de> for EntryId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !HISTORY.is_set() {
            return i64::deserialize(deserializer).map(Self);
        }
        let id = match Value::deserialize(deserializer)? {
            Value::String(label) => HISTORY
                .with(|history| history.campaign().labelled(&label))
                .or_else(|| label.trim_start_matches('#').parse().ok().map(Self))
                .ok_or_else(|| Refusal::new(format!("no entry is labelled \"{label}\""))),
            other => other
                .as_i64()
                .map(Self)
                .ok_or_else(|| Refusal::new(format!("{other} is no entry's number or label"))),
        };
        id.map_err(D::Error::custom)
    }
}

/// Written as `#12`, since names need not be unique.
impl<K> Serialize for Id<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(serializer, self.entry().0, |_| self.entry().tag())
    }
}

impl<'de, K: Kind> Deserialize<'de> for Id<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, |number| Self::new(EntryId(number)), |history, name| history.campaign().find(name))
    }
}

impl<'de> Deserialize<'de> for PartyId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read(deserializer, Self, |history, name| {
            let parties = history.campaign().parties();
            let meant =
                parties.iter().find(|(id, party)| same_name(&party.name, name) || id.0.to_string() == name);
            meant.map(|(&id, _)| id).ok_or_else(|| {
                Refusal::not_among("party", name, parties.values().map(|party| party.name.as_str()))
            })
        })
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let found = if HISTORY.is_set() {
            HISTORY.with(|history| history.campaign().map().find(&name))
        } else {
            Map::default().find(&name)
        };
        found.map_err(D::Error::custom)
    }
}

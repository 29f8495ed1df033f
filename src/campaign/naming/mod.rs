//! Moments, sums and references in JSON, in a campaign's own words.
//!
//! They are stored as numbers, which is what their plain derives give. People write `"812-01-18"`,
//! `"2S 3C"` and `"Brann"` instead, which only a campaign can read. [`History::to_words`] and
//! [`History::in_words`] carry one through serde, and know these types by their newtype names.
//! Serde's `flatten` and `untagged` buffer their input and lose it, so a fact uses neither.

mod reading;
mod writing;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::facts::*;
use super::map::Map;
use super::{Campaign, EntryId, History, Id, PartyId};
use crate::calendar::{Day, Moment, Span};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;

/// Like `json!` for one object, with its values in the words of a history. Plain `json!` would
/// write a moment or a sum as its stored number.
macro_rules! shown {
    ($history:expr, { $($key:literal: $value:expr),* $(,)? }) => {
        serde_json::Value::from_iter([$(($key, $history.to_words(&$value))),*])
    };
}
pub(crate) use shown;

impl History {
    /// A value as people write it.
    pub(crate) fn to_words(&self, value: &(impl Serialize + ?Sized)) -> Value {
        rewritten(value, &|newtype, number| write(newtype, number, self).map(Value::from))
    }

    /// Something to deserialise from, for JSON as people write it.
    pub(crate) fn in_words<'a>(
        &'a self,
        value: &'a Value,
    ) -> impl Deserializer<'a, Error = serde_json::Error> {
        reading::InWords { value, history: self }
    }
}

/// A value as JSON, with the numbers of some newtypes replaced.
pub(super) fn rewritten(value: &(impl Serialize + ?Sized), rewrite: writing::Rewrite<'_>) -> Value {
    let written = writing::Rewritten { inner: value, rewrite };
    serde_json::to_value(written).expect("every map that is shown has words or numbers for keys")
}

/// The words for a number, if the newtype of that name has any.
fn write(newtype: &str, number: i64, history: &History) -> Option<String> {
    Some(match newtype {
        "Moment" => history.calendar().fixed_moment(Moment(number)),
        "Day" => history.calendar().fixed_date(Day(number)),
        "Span" => Span(number).typed(),
        "Money" => history.coins().show(Money(number)),
        // Names need not be unique, so it is `#12`.
        "Id" => EntryId(number).tag(),
        _ => return None,
    })
}

/// The stored form of what was written, if the newtype of that name is written in words.
fn read(newtype: &str, written: &Value, history: &History) -> Result<Option<Value>> {
    let campaign = history.campaign();
    let words = || written.as_str().map_or_else(|| written.to_string(), str::to_owned);
    let number = match newtype {
        "Moment" => history.read_moment(&words())?.0,
        "Day" => history.read_moment(&words())?.day().0,
        "Span" => history.read_span(&words(), Span::WEEK)?.0,
        "Money" => history.coins().parse(&words())?.0,
        "EntryId" => labelled(written, campaign)?.0,
        "PartyId" => party_called(&words(), campaign)?.0,
        "Hex" if written.is_string() => return Ok(Some(campaign.map().find(&words())?.to_string().into())),
        verb => match entry_called(verb, &words, campaign) {
            Some(found) => found?.0,
            None => return Ok(None),
        },
    };
    Ok(Some(number.into()))
}

fn labelled(written: &Value, campaign: &Campaign) -> Result<EntryId> {
    match written {
        Value::String(label) => campaign
            .labelled(label)
            .or_else(|| label.trim_start_matches('#').parse().ok().map(EntryId))
            .ok_or_else(|| Refusal::new(format!("no entry is labelled \"{label}\""))),
        other => (other.as_i64().map(EntryId))
            .ok_or_else(|| Refusal::new(format!("{other} is no entry's number or label"))),
    }
}

fn party_called(name: &str, campaign: &Campaign) -> Result<PartyId> {
    let parties = campaign.parties();
    let meant = parties.iter().find(|(id, party)| party.is_called(name) || id.0.to_string() == name);
    meant
        .map(|(&id, _)| id)
        .ok_or_else(|| Refusal::not_among("party", name, parties.values().map(|party| party.name.as_str())))
}

macro_rules! find_by_verb {
    ($($kind:ident $(, $rest:tt)+;)+) => {
        /// `None` if no kind has that verb.
        fn entry_called(verb: &str, name: &dyn Fn() -> String, campaign: &Campaign) -> Option<Result<EntryId>> {
            $(if verb == $kind::VERB {
                return Some(campaign.find::<$kind>(&name()).map(Id::entry));
            })+
            None
        }
    };
}
for_each_kind!(find_by_verb);

impl<K> Serialize for Id<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("Id", &self.entry().0)
    }
}

/// Its newtype name is its kind's verb, which says among what a name is looked up.
impl<'de, K: Kind> Deserialize<'de> for Id<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        newtype(K::VERB, deserializer).map(|number| Self::new(EntryId(number)))
    }
}

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Map::default().find(&newtype::<String, _>("Hex", deserializer)?).map_err(D::Error::custom)
    }
}

/// What a derive does for a newtype of this name.
fn newtype<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    name: &'static str,
    deserializer: D,
) -> Result<T, D::Error> {
    struct Inner<T>(std::marker::PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Inner<T> {
        type Value = T;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a name or a number")
        }

        fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
            T::deserialize(deserializer)
        }
    }

    deserializer.deserialize_newtype_struct(name, Inner(std::marker::PhantomData))
}

//! What a game master adds to a sheet in any game: fields of text, and counters that run down and refill.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::between;
use super::settings::name_of;
use crate::words::{keywords, same_name};

keywords! {
    /// When a counter is full again.
    Refill {
        Dawn = "dawn", "At dawn";
        ShortRest = "short-rest", "On any rest";
        LongRest = "long-rest", "On a long rest";
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Counter {
    #[serde(deserialize_with = "between::<_, 0, { Counter::LARGEST }>")]
    pub(crate) max: i64,
    /// Left out, it is refilled only by hand.
    #[serde(default)]
    pub(crate) resets: Option<Refill>,
}

impl Counter {
    pub(crate) const LARGEST: i64 = 1_000_000;
}

/// What a campaign's new characters start with.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewCharacters {
    fields: Map<String, Value>,
    counters: ByName<Counter>,
}

impl NewCharacters {
    pub(crate) fn fields(&self) -> ByName<String> {
        ByName(self.fields.iter().map(|(key, value)| (name_of(key), as_text(value))).collect())
    }

    pub(crate) fn counters(&self) -> ByName<Counter> {
        ByName(self.counters.0.iter().map(|(key, counter)| (name_of(key), *counter)).collect())
    }
}

/// A field holds text, but a number may be written bare.
pub(crate) fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A JSON object that keeps the order in which its names were written.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct ByName<T>(pub(crate) Vec<(String, T)>);

impl<T> ByName<T> {
    /// Takes the place of one of the same name, or else comes last.
    pub(crate) fn set(&mut self, name: String, value: T) {
        match self.0.iter_mut().find(|(own, _)| same_name(own, &name)) {
            Some(old) => *old = (name, value),
            None => self.0.push((name, value)),
        }
    }
}

impl<T: Serialize> Serialize for ByName<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

struct InOrder<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
    type Value = ByName<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(ByName)
    }
}

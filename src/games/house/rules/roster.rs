//! Lists that a campaign may add to, such as races, kept in the order of their file.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::refusal::{Refusal, Result};
use crate::words::{capitalised, same_name};

#[derive(Debug, Clone)]
pub(crate) struct Roster<T>(Vec<Named<T>>);

#[derive(Debug, Clone)]
pub(crate) struct Named<T> {
    /// `half-orc`: what entries store.
    pub(crate) key: String,
    /// "Half orc".
    pub(crate) name: String,
    figures: T,
}

impl<T> Roster<T> {
    /// By key or name, in any letter case. A refusal names `field`.
    pub(crate) fn find(&self, field: &'static str, word: &str) -> Result<&Named<T>> {
        let found = self.iter().find(|row| same_name(&row.key, word) || same_name(&row.name, word));
        found.ok_or_else(|| Refusal::not_among(field, word, self.iter().map(|row| row.key.as_str())))
    }
}

impl<T> Deref for Roster<T> {
    type Target = [Named<T>];
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Deref for Named<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.figures
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Roster<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

struct InOrder<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
    type Value = Roster<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table of names")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Roster<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, figures)) = map.next_entry::<String, T>()? {
            entries.push(Named { name: capitalised(&key.replace('-', " ")), key, figures });
        }
        Ok(Roster(entries))
    }
}

//! Typed references to entries and parties.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::facts::{Commission, Creature, Encounter, Injury, Journey};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct EntryId(pub(crate) i64);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PartyId(pub(crate) i64);

/// The entry that holds a fact of kind `K`. The default refers to nothing.
pub(crate) struct Id<K>(EntryId, PhantomData<fn() -> K>);

pub(crate) type CreatureId = Id<Creature>;
pub(crate) type InjuryId = Id<Injury>;
pub(crate) type CommissionId = Id<Commission>;
pub(crate) type JourneyId = Id<Journey>;

pub(crate) type EncounterId = Id<Encounter>;

impl EntryId {
    /// It sorts before every entry of its moment.
    pub(crate) const FIRST: Self = Self(i64::MIN);
    /// It sorts after every entry of its moment.
    pub(crate) const LAST: Self = Self(i64::MAX);
    /// `#12`: how an entry is named where a name is expected.
    pub(crate) fn tag(self) -> String {
        format!("#{}", self.0)
    }

    pub(crate) fn from_tag(text: &str) -> Option<Self> {
        text.strip_prefix('#')?.parse().ok().map(Self)
    }
}

impl fmt::Display for EntryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<K> Id<K> {
    pub(crate) fn new(entry: EntryId) -> Self {
        Self(entry, PhantomData)
    }

    pub(crate) fn entry(self) -> EntryId {
        self.0
    }
}

impl<K> From<Id<K>> for EntryId {
    fn from(id: Id<K>) -> Self {
        id.0
    }
}

// Deriving these would ask the same of `K`.
impl<K> Copy for Id<K> {}
impl<K> Eq for Id<K> {}

impl<K> Clone for Id<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Default for Id<K> {
    fn default() -> Self {
        Self::new(EntryId::default())
    }
}

impl<K> PartialEq for Id<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<K> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}

impl<K> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> Hash for Id<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<K> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.tag())
    }
}

//! One line of the daybook: a fact and its date.

use serde::{Deserialize, Serialize};

use super::facts::{Fact, Kind};
use super::{EntryId, Id};
use crate::calendar::Moment;
use crate::words::keywords;

keywords! {
    /// What an entry, event or warning is about.
    Subject {
        Characters = "characters", "Characters";
        Healing = "healing", "Wounds";
        Combat = "combat", "Combat";
        Crafting = "crafting", "Crafting";
        Downtime = "downtime", "Downtime";
        Travel = "travel", "Travel";
        Experience = "experience", "Experience";
        Money = "money", "Money";
        Notes = "notes", "Notes";
        World = "world", "World";
        Rules = "rules", "Rules";
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: EntryId,
    pub(crate) at: Moment,
    /// A script's own name for it.
    pub(crate) label: Option<String>,
    /// For the game master only: it is left out of whatever players are shown.
    pub(crate) secret: bool,
    /// The entry that brought it about, as a blow does a wound. It goes when that one goes.
    pub(crate) came_with: Option<EntryId>,
    /// The warnings of it that the game master has allowed, each by its concern's identity.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) allowed: Vec<String>,
    pub(crate) fact: Fact,
}

/// An entry's place in the story: those of one moment take effect in the order that they were made.
pub(crate) type Order = (Moment, EntryId);

/// It comes before every entry.
pub(crate) const THE_BEGINNING: Order = (Moment(i64::MIN), EntryId::FIRST);

/// It comes after every entry.
pub(crate) const THE_END: Order = (Moment(i64::MAX), EntryId::LAST);

impl Entry {
    pub(crate) fn order(&self) -> Order {
        (self.at, self.id)
    }

    pub(crate) fn as_kind<K: Kind>(&self) -> Option<(Id<K>, Moment, &K)> {
        K::within(&self.fact).map(|fact| (Id::new(self.id), self.at, fact))
    }

    /// The entries that this one refers to, each once.
    pub(crate) fn links(&self) -> Vec<EntryId> {
        let mut links = self.fact.links();
        links.extend(self.came_with);
        links.sort_unstable();
        links.dedup();
        links
    }

    /// What is left of this entry once another that it refers to is gone.
    pub(super) fn without(&self, gone: EntryId) -> Option<Self> {
        let mut rest = self.clone();
        rest.fact.forget(gone);
        (!rest.links().contains(&gone)).then_some(rest)
    }
}

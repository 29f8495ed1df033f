//! The dated facts of a campaign, and the history that follows from them. Pure: no I/O.

mod change;
mod entry;
pub(crate) mod facts;
pub(crate) mod history;
mod id_map;
mod ids;
mod index;
pub(crate) mod map;
mod migrations;
mod naming;
mod paged;
pub(crate) mod players;
mod removal;
pub(crate) mod wording;
pub(crate) mod world;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

pub(crate) use self::change::Change;
pub(crate) use self::entry::{Entry, Order, Subject, THE_BEGINNING, THE_END};
use self::facts::{Creature, Kind};
pub(crate) use self::history::History;
pub(crate) use self::ids::{
    CommissionId, CreatureId, EncounterId, EntryId, Id, InjuryId, JourneyId, PartyId,
};
pub(crate) use self::index::Entries;
use self::index::{Chronicle, Index};
pub(crate) use self::migrations::FORMAT;
pub(crate) use self::naming::shown;
pub(crate) use self::removal::Removal;
use crate::calendar::{Calendar, Moment};
use crate::games::Ruleset;
use crate::money::Coinage;
use crate::refusal::{Refusal, Result};
use crate::words::{listed, same_name};

/// What there is one of in a campaign.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) name: String,
    pub(crate) ruleset: Ruleset,
    /// Feeds the dice that the program rolls.
    pub(crate) seed: i64,
    /// Ids are never reused, so that a script cannot reach a new entry by an old number.
    pub(crate) next_entry: EntryId,
    /// The party whose "now" commands refer to.
    pub(crate) party: PartyId,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) name: String,
    pub(crate) now: Moment,
    /// A script's own name for it.
    #[serde(default)]
    pub(crate) label: Option<String>,
    /// The other parties' players know nothing of it.
    #[serde(default)]
    pub(crate) secret: bool,
}

impl Party {
    pub(crate) fn new(name: impl Into<String>, now: Moment) -> Self {
        Self { name: name.into(), now, label: None, secret: false }
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.label.iter().chain([&self.name]).any(|own| same_name(own, name))
    }
}

/// Everything that is stored. Cheap to clone, as entries are shared.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Campaign {
    header: Header,
    calendar: Arc<Calendar>,
    parties: BTreeMap<PartyId, Party>,
    map: Arc<map::Map>,
    /// The game's, until the history has read the house rules.
    coins: Arc<Coinage>,
    entries: Index,
}

impl Campaign {
    pub(crate) fn new(
        header: Header,
        calendar: Calendar,
        parties: BTreeMap<PartyId, Party>,
        entries: Vec<Arc<Entry>>,
    ) -> Self {
        Self {
            coins: Arc::new(header.ruleset.rules().coins.clone()),
            header,
            calendar: Arc::new(calendar),
            parties,
            map: Arc::default(),
            entries: Index::of(entries),
        }
    }

    #[must_use]
    pub(crate) fn with_map(self, map: map::Map) -> Self {
        Self { map: Arc::new(map), ..self }
    }

    pub(crate) fn map(&self) -> &map::Map {
        &self.map
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    pub(crate) fn coins(&self) -> &Coinage {
        &self.coins
    }

    pub(crate) fn parties(&self) -> &BTreeMap<PartyId, Party> {
        &self.parties
    }

    pub(crate) fn party(&self) -> &Party {
        // The file's foreign keys and every command keep the header's party in being.
        &self.parties[&self.header.party]
    }

    pub(crate) fn now(&self) -> Moment {
        self.party().now
    }

    pub(crate) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// Every entry, in date order.
    pub(crate) fn chronicle(&self) -> Entries<'_> {
        self.entries.by_date().all()
    }

    /// The entries from one moment to another, both included.
    pub(crate) fn between(&self, first: Moment, last: Moment) -> Entries<'_> {
        self.entries.by_date().between(first, last)
    }

    pub(crate) fn entry(&self, id: impl Into<EntryId>) -> Result<&Arc<Entry>> {
        let id = id.into();
        self.entries.get(id).ok_or_else(|| Refusal::new(format!("there is no entry {id}")))
    }

    pub(crate) fn get<K: Kind>(&self, id: Id<K>) -> Result<&K> {
        let entry = self.entry(id)?;
        K::within(&entry.fact).ok_or_else(|| Refusal::new(format!("entry {} is no {}", entry.id, K::NOUN)))
    }

    /// Every fact of one kind, in date order.
    pub(crate) fn all<K: Kind>(&self) -> impl DoubleEndedIterator<Item = (Id<K>, Moment, &K)> {
        self.entries.of_kind(K::TAG).filter_map(|entry| entry.as_kind())
    }

    /// The facts of one kind that go by a name, in the order that they were made.
    fn called<'a, K: Kind>(&'a self, name: &str) -> impl Iterator<Item = (Id<K>, &'a K)> {
        let facts = self.entries.maybe_called(name).filter_map(|entry| entry.as_kind::<K>());
        facts
            .map(|(id, _, fact)| (id, fact))
            .filter(|(_, fact)| fact.name().is_some_and(|own| same_name(own, name)))
    }

    /// The entries that refer to `id`, in date order.
    pub(crate) fn about(&self, id: impl Into<EntryId>) -> Entries<'_> {
        self.entries.about(id.into()).map(Chronicle::all).unwrap_or_default()
    }

    /// The entries about `id` from one moment to another, both included.
    pub(crate) fn about_between(&self, id: impl Into<EntryId>, first: Moment, last: Moment) -> Entries<'_> {
        self.entries.about(id.into()).map(|entries| entries.between(first, last)).unwrap_or_default()
    }

    /// The date of an entry about `id` that has between `step` and twice as many from it on. It moves only
    /// with every `step`th that is added, and there is none while they are few.
    fn date_of_a_recent_entry(&self, id: impl Into<EntryId>, step: usize) -> Option<Moment> {
        self.entries.about(id.into())?.recent(step).map(|entry| entry.at)
    }

    /// The entries that name a party, in date order.
    pub(crate) fn of_party(&self, party: PartyId) -> Entries<'_> {
        self.entries.of_party(party).map(Chronicle::all).unwrap_or_default()
    }

    /// The facts of one kind that refer to `id`, in date order.
    pub(crate) fn all_about<K: Kind>(
        &self,
        id: impl Into<EntryId>,
    ) -> impl DoubleEndedIterator<Item = (Id<K>, Moment, &K)> {
        self.entries.of_kind_about(K::TAG, id.into()).filter_map(|entry| entry.as_kind())
    }

    pub(crate) fn name(&self, id: impl Into<EntryId>) -> &str {
        self.entries.get(id.into()).and_then(|entry| entry.fact.name()).unwrap_or("?")
    }

    pub(crate) fn names(&self, ids: &[CreatureId]) -> String {
        listed(ids.iter().map(|&id| self.name(id)))
    }

    /// The one fact of a kind that goes by `name`, or by `#` and its entry's number.
    pub(crate) fn find<K: Kind>(&self, name: &str) -> Result<Id<K>> {
        if let Some(id) = EntryId::from_tag(name).map(Id::new) {
            return self.get(id).map(|_| id);
        }
        let likeliest = self.called::<K>(name).max_set_by_key(|(_, fact)| fact.claim_to_name(self));
        match likeliest.iter().map(|(id, _)| *id).collect::<Vec<_>>()[..] {
            [] => Err(Refusal::new(format!("no {} is called \"{name}\"", K::NOUN))),
            [id] => Ok(id),
            ref several => {
                let tags = listed(several.iter().map(|id| id.entry().tag()));
                Err(Refusal::new(format!(
                    "more than one {} is called \"{name}\": name one of {tags}",
                    K::NOUN
                )))
            }
        }
    }

    /// Whether it, or anything that it is about, is for the game master only.
    pub(crate) fn is_secret(&self, id: EntryId) -> bool {
        let is_marked = |id| {
            self.entry(id).is_ok_and(|entry: &Arc<Entry>| match entry.fact {
                // Players learn of an illness only by its symptoms, and of an encounter when it begins.
                facts::Fact::Exposure(_) | facts::Fact::TableRoll(_) => true,
                facts::Fact::Encounter(_) => {
                    entry.secret || self.all_about::<facts::Round>(id).next().is_none()
                }
                _ => entry.secret,
            })
        };
        is_marked(id) || self.entry(id).is_ok_and(|entry| entry.links().into_iter().any(is_marked))
    }

    pub(crate) fn labelled(&self, label: &str) -> Option<EntryId> {
        let has_label = |entry: &&Arc<Entry>| entry.label.as_deref().is_some_and(|own| same_name(own, label));
        self.entries.maybe_called(label).find(has_label).map(|entry| entry.id)
    }

    /// `stem`, or `stem` and a number if a creature has that name.
    pub(crate) fn unused_name(&self, stem: &str) -> String {
        let is_free = |name: &String| self.called::<Creature>(name).next().is_none();
        [stem.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{stem} {number}")))
            .find(is_free)
            .unwrap_or_default()
    }

    pub(crate) fn creatures(&self) -> impl Iterator<Item = (CreatureId, &Creature)> {
        self.all::<Creature>()
            .filter(|(.., creature)| !creature.removed)
            .map(|(id, _, creature)| (id, creature))
    }
}

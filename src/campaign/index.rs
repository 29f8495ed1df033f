//! A campaign's entries, in each order that they are looked up in. The maps are persistent: a
//! copy costs nothing, and shares with the original all that neither changes.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeBounds;
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use itertools::Itertools;

use super::facts::{Fact, Kind};
use super::{Entry, EntryId, Order, PartyId};
use crate::markdown::{self, Address};
use crate::words::folded;

type Chronicle = OrdMap<Order, Arc<Entry>>;

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Index {
    by_id: OrdMap<EntryId, Arc<Entry>>,
    by_date: Chronicle,
    by_verb: OrdMap<&'static str, Chronicle>,
    /// For each entry, those that refer to it, in date order.
    referrers: Referrers<EntryId>,
    /// Likewise for each party.
    of_party: Referrers<PartyId>,
    /// Names, aliases and labels, by their [`fingerprint`].
    called: OrdSet<(u64, EntryId)>,
    /// The names that each entry's texts link to, likewise.
    linking: OrdSet<(u64, EntryId)>,
}

impl Index {
    /// Each map is filled in its own order, which is quicker than `put`, and half of them on another thread.
    pub(super) fn of(mut entries: Vec<Arc<Entry>>) -> Self {
        entries.sort_by_cached_key(|entry| entry.id);
        let mut in_date_order = entries.clone();
        in_date_order.sort_by_cached_key(|entry| entry.order());
        let mut index = Self::default();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                index.referrers = Referrers::of(&in_date_order, Entry::links);
                index.of_party = Referrers::of(&in_date_order, parties);
                index.called = entries.iter().flat_map(|entry| names(entry)).sorted_unstable().collect();
                index.linking =
                    entries.iter().flat_map(|entry| linked_names(entry)).sorted_unstable().dedup().collect();
            });
            index.by_id = entries.iter().map(|entry| (entry.id, entry.clone())).collect();
            index.by_date = in_date_order.iter().map(|entry| (entry.order(), entry.clone())).collect();
            for entry in &in_date_order {
                index.by_verb.entry(entry.fact.verb()).or_default().insert(entry.order(), entry.clone());
            }
        });
        index
    }

    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn get(&self, id: EntryId) -> Option<&Arc<Entry>> {
        self.by_id.get(&id)
    }

    pub(super) fn by_id(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.by_id.values()
    }

    pub(super) fn by_date<R: RangeBounds<Order>>(
        &self,
        range: R,
    ) -> impl DoubleEndedIterator<Item = &Arc<Entry>> + Clone + use<'_, R> {
        self.by_date.range(range).map(|(_, entry)| entry)
    }

    pub(super) fn of_kind<K: Kind>(
        &self,
        from: Order,
    ) -> impl DoubleEndedIterator<Item = &Arc<Entry>> + Clone {
        let entries = self.by_verb.get(K::VERB).into_iter();
        entries.flat_map(move |entries| entries.range(from..)).map(|(_, entry)| entry)
    }

    pub(super) fn about(&self, id: EntryId) -> &[Arc<Entry>] {
        self.referrers.to(id)
    }

    pub(super) fn of_party(&self, party: PartyId) -> &[Arc<Entry>] {
        self.of_party.to(party)
    }

    /// Every entry that has this name or label, and by chance perhaps another.
    pub(super) fn maybe_called(&self, name: &str) -> impl Iterator<Item = &Arc<Entry>> + use<'_> {
        self.under(&self.called, name)
    }

    /// Every entry whose texts link to this name, and perhaps some others.
    pub(super) fn maybe_linking(&self, name: &str) -> impl Iterator<Item = &Arc<Entry>> + use<'_> {
        self.under(&self.linking, name)
    }

    fn under<'a>(
        &'a self,
        names: &'a OrdSet<(u64, EntryId)>,
        name: &str,
    ) -> impl Iterator<Item = &'a Arc<Entry>> + use<'a> {
        let print = fingerprint(name);
        names.range((print, EntryId::FIRST)..=(print, EntryId::LAST)).filter_map(|&(_, id)| self.get(id))
    }

    /// Its id must be free.
    pub(super) fn put(&mut self, entry: Arc<Entry>) {
        self.referrers.put(&entry, entry.links());
        self.of_party.put(&entry, parties(&entry));
        self.called.extend(names(&entry));
        self.linking.extend(linked_names(&entry));
        self.by_verb.entry(entry.fact.verb()).or_default().insert(entry.order(), entry.clone());
        self.by_date.insert(entry.order(), entry.clone());
        self.by_id.insert(entry.id, entry);
    }

    pub(super) fn take(&mut self, id: EntryId) -> Option<Arc<Entry>> {
        let entry = self.by_id.remove(&id)?;
        self.by_date.remove(&entry.order());
        let of_its_kind = self.by_verb.entry(entry.fact.verb()).or_default();
        of_its_kind.remove(&entry.order());
        if of_its_kind.is_empty() {
            self.by_verb.remove(entry.fact.verb());
        }
        for name in names(&entry) {
            self.called.remove(&name);
        }
        for name in linked_names(&entry) {
            self.linking.remove(&name);
        }
        self.referrers.take(&entry, entry.links());
        self.of_party.take(&entry, parties(&entry));
        Some(entry)
    }
}

/// For each thing, the entries that refer to it, in date order.
#[derive(Debug, Clone, Default, PartialEq)]
struct Referrers<K: Ord + Clone>(OrdMap<K, Arc<Vec<Arc<Entry>>>>);

impl<K: Ord + Copy> Referrers<K> {
    fn of(in_date_order: &[Arc<Entry>], referents: fn(&Entry) -> Vec<K>) -> Self {
        let mut links = Vec::new();
        for entry in in_date_order {
            links.extend(referents(entry).into_iter().map(|referent| (referent, entry)));
        }
        links.sort_by_key(|(referent, _)| *referent);
        let lists = links
            .chunk_by(|a, b| a.0 == b.0)
            .map(|alike| (alike[0].0, Arc::new(alike.iter().map(|&(_, entry)| entry.clone()).collect_vec())));
        Self(lists.collect())
    }

    fn to(&self, referent: K) -> &[Arc<Entry>] {
        self.0.get(&referent).map_or(&[], |entries| entries)
    }

    fn put(&mut self, entry: &Arc<Entry>, referents: Vec<K>) {
        for referent in referents {
            let entries = Arc::make_mut(self.0.entry(referent).or_default());
            entries.insert(place_of(entry, entries), entry.clone());
        }
    }

    fn take(&mut self, entry: &Entry, referents: Vec<K>) {
        for referent in referents {
            let entries = Arc::make_mut(self.0.entry(referent).or_default());
            entries.remove(place_of(entry, entries));
            if entries.is_empty() {
                self.0.remove(&referent);
            }
        }
    }
}

/// Each once.
fn parties(entry: &Entry) -> Vec<PartyId> {
    let mut parties = entry.fact.parties();
    parties.sort_unstable();
    parties.dedup();
    parties
}

fn names(entry: &Entry) -> impl Iterator<Item = (u64, EntryId)> {
    let aliases = if let Fact::Page(page) = &entry.fact { &page.aliases[..] } else { &[] };
    let is_removed = matches!(&entry.fact, Fact::Creature(creature) if creature.removed);
    let names = entry.fact.name().filter(|_| !is_removed).into_iter().chain(entry.label.as_deref());
    names.chain(aliases.iter().map(String::as_str)).map(|name| (fingerprint(name), entry.id))
}

/// A target counts both whole and by its last part, as a name may hold a slash or a hash.
fn linked_names(entry: &Entry) -> impl Iterator<Item = (u64, EntryId)> {
    let targets = entry.fact.texts().into_iter().flat_map(|text| markdown::possible_targets(text));
    let prints = targets.flat_map(|target| [fingerprint(&target), fingerprint(Address::of(&target).name)]);
    prints.dedup().map(|print| (print, entry.id))
}

/// Equal for names that are the same to a person.
fn fingerprint(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    folded(name).hash(&mut hasher);
    hasher.finish()
}

fn place_of(entry: &Entry, in_date_order: &[Arc<Entry>]) -> usize {
    in_date_order.partition_point(|other| other.order() < entry.order())
}

//! A campaign's entries, in each order that they are looked up in. A copy costs nothing, and shares
//! with the original all that neither changes.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use itertools::Itertools;

use super::facts::{Fact, KindTag};
use super::id_map::IdMap;
use super::paged::{self, Paged};
use super::{Entry, EntryId, Order, PartyId};
use crate::calendar::Moment;
use crate::markdown::{self, Address};
use crate::words::folded;

/// In date order.
pub(crate) type Entries<'a> = paged::Iter<'a, Arc<Entry>>;

#[derive(Debug, Clone, Default)]
pub(super) struct Index {
    by_id: IdMap<Entry>,
    by_date: Arc<Chronicle>,
    by_kind: OrdMap<KindTag, Arc<Chronicle>>,
    referrers: IdMap<Referrers>,
    of_party: OrdMap<PartyId, Arc<Chronicle>>,
    /// Names, aliases and labels, by their [`fingerprint`].
    called: OrdSet<(u64, EntryId)>,
    /// The names that each entry's texts link to, likewise.
    linking: OrdSet<(u64, EntryId)>,
}

/// Some entries in date order.
#[derive(Debug, Clone, Default)]
pub(super) struct Chronicle<const PAGE: usize = 64>(Paged<Arc<Entry>, PAGE>);

/// Those about one thing are seldom read, and so slow to copy. Short pages keep that down.
pub(super) type About = Chronicle<16>;

/// The entries that refer to one other.
#[derive(Debug, Clone, Default)]
struct Referrers {
    by_date: About,
    /// The same again, once they are many, so that a few of one kind are found among a life's thousands.
    by_kind: BTreeMap<KindTag, Arc<About>>,
    /// A bit for each kind that has been among them. Most questions are about one that has not.
    kinds: u128,
}

impl Index {
    /// Each list is filled in its own order, which is quicker than `put`, and the names on another thread.
    pub(super) fn of(mut entries: Vec<Arc<Entry>>) -> Self {
        entries.sort_by_cached_key(|entry| entry.order());
        let mut index = Self::default();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                index.called = entries.iter().flat_map(|entry| names(entry)).sorted_unstable().collect();
                index.linking =
                    entries.iter().flat_map(|entry| linked_names(entry)).sorted_unstable().dedup().collect();
            });
            let (mut by_kind, mut of_party) = (BTreeMap::new(), BTreeMap::new());
            let mut links = Vec::new();
            for entry in &entries {
                *index.by_id.slot(entry.id) = Some(entry.clone());
                by_kind.entry(entry.fact.tag()).or_insert_with(Paged::default).push(entry.clone());
                for party in parties(entry) {
                    of_party.entry(party).or_insert_with(Paged::default).push(entry.clone());
                }
                links.extend(entry.links().into_iter().map(|link| (link, entry)));
            }
            links.sort_by_key(|&(link, _)| link);
            for alike in links.chunk_by(|a, b| a.0 == b.0) {
                let referrers =
                    Referrers::of(Chronicle(alike.iter().map(|&(_, entry)| entry.clone()).collect()));
                *index.referrers.slot(alike[0].0) = Some(Arc::new(referrers));
            }
            index.by_date = Arc::new(Chronicle(entries.iter().cloned().collect()));
            index.by_kind = by_kind.into_iter().map(|(kind, list)| (kind, Chronicle(list))).collect();
            index.of_party = of_party.into_iter().map(|(party, list)| (party, Chronicle(list))).collect();
        });
        index
    }

    pub(super) fn len(&self) -> usize {
        self.by_date.0.len()
    }

    pub(super) fn get(&self, id: EntryId) -> Option<&Arc<Entry>> {
        self.by_id.get(id)
    }

    pub(super) fn by_id(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.by_id.values()
    }

    pub(super) fn by_date(&self) -> &Chronicle {
        &self.by_date
    }

    pub(super) fn of_kind(&self, kind: KindTag) -> Entries<'_> {
        self.by_kind.get(&kind).map(|entries| entries.all()).unwrap_or_default()
    }

    pub(super) fn about(&self, id: EntryId) -> Option<&About> {
        self.referrers.get(id).map(|referrers| &referrers.by_date)
    }

    /// All of a kind that refer to an entry, and perhaps some of other kinds.
    pub(super) fn of_kind_about(&self, kind: KindTag, id: EntryId) -> Entries<'_> {
        match self.referrers.get(id).filter(|referrers| referrers.kinds & bit(kind) != 0) {
            Some(referrers) => referrers.by_kind.get(&kind).map_or(&referrers.by_date, Arc::as_ref).all(),
            None => Entries::default(),
        }
    }

    pub(super) fn of_party(&self, party: PartyId) -> Option<&Chronicle> {
        self.of_party.get(&party).map(Arc::as_ref)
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
        for link in entry.links() {
            Arc::make_mut(self.referrers.slot(link).get_or_insert_default()).put(&entry);
        }
        for party in parties(&entry) {
            Arc::make_mut(self.of_party.entry(party).or_default()).put(&entry);
        }
        self.called.extend(names(&entry));
        self.linking.extend(linked_names(&entry));
        Arc::make_mut(self.by_kind.entry(entry.fact.tag()).or_default()).put(&entry);
        Arc::make_mut(&mut self.by_date).put(&entry);
        let id = entry.id;
        *self.by_id.slot(id) = Some(entry);
    }

    pub(super) fn take(&mut self, id: EntryId) -> Option<Arc<Entry>> {
        let entry = self.by_id.slot(id).take()?;
        for link in entry.links() {
            Arc::make_mut(self.referrers.slot(link).get_or_insert_default()).take(&entry);
        }
        for party in parties(&entry) {
            Arc::make_mut(self.of_party.entry(party).or_default()).take(&entry);
        }
        for name in names(&entry) {
            self.called.remove(&name);
        }
        for name in linked_names(&entry) {
            self.linking.remove(&name);
        }
        Arc::make_mut(self.by_kind.entry(entry.fact.tag()).or_default()).take(&entry);
        Arc::make_mut(&mut self.by_date).take(&entry);
        Some(entry)
    }
}

/// The rest follows from the entries.
impl PartialEq for Index {
    fn eq(&self, other: &Self) -> bool {
        self.by_id().eq(other.by_id())
    }
}

impl<const PAGE: usize> Chronicle<PAGE> {
    pub(super) fn all(&self) -> Entries<'_> {
        self.0.iter()
    }

    /// Both moments are included.
    pub(super) fn between(&self, first: Moment, last: Moment) -> Entries<'_> {
        self.0.range(self.place_of((first, EntryId::FIRST))..self.place_of((last, EntryId::LAST)))
    }

    pub(super) fn recent(&self, step: usize) -> Option<&Entry> {
        let steps = self.0.len() / step;
        (steps > 1).then(|| &*self.0[(steps - 1) * step])
    }

    fn place_of(&self, order: Order) -> usize {
        self.0.partition_point(|entry| entry.order() < order)
    }

    fn put(&mut self, entry: &Arc<Entry>) {
        self.0.insert(self.place_of(entry.order()), entry.clone());
    }

    fn take(&mut self, entry: &Entry) {
        self.0.remove(self.place_of(entry.order()));
    }
}

impl Referrers {
    /// So many are quickly read through.
    const FEW: usize = 32;

    fn of(by_date: About) -> Self {
        let kinds = by_date.all().fold(0, |kinds, entry| kinds | bit(entry.fact.tag()));
        let mut referrers = Self { by_date, by_kind: BTreeMap::new(), kinds };
        referrers.sort_by_kind_once_many();
        referrers
    }

    fn sort_by_kind_once_many(&mut self) {
        if self.by_kind.is_empty() && self.by_date.0.len() > Self::FEW {
            for entry in self.by_date.all() {
                Arc::make_mut(self.by_kind.entry(entry.fact.tag()).or_default()).0.push(entry.clone());
            }
        }
    }

    fn put(&mut self, entry: &Arc<Entry>) {
        self.kinds |= bit(entry.fact.tag());
        self.by_date.put(entry);
        if !self.by_kind.is_empty() {
            Arc::make_mut(self.by_kind.entry(entry.fact.tag()).or_default()).put(entry);
        }
        self.sort_by_kind_once_many();
    }

    fn take(&mut self, entry: &Entry) {
        self.by_date.take(entry);
        if let Some(of_its_kind) = self.by_kind.get_mut(&entry.fact.tag()) {
            Arc::make_mut(of_its_kind).take(entry);
        }
    }
}

/// Should there ever be more kinds than bits, some share one.
fn bit(kind: KindTag) -> u128 {
    1_u128.rotate_left(kind as u32)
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

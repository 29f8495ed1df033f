//! A value for some of the entries. Ids are counted up, so a page of slots finds one in a step.
//! Copies share the pages that neither changes.

use std::sync::Arc;

use imbl::OrdMap;

use super::EntryId;

const SLOTS: i64 = 64;

#[derive(Debug)]
pub(super) struct IdMap<V>(OrdMap<i64, Arc<[Option<Arc<V>>; SLOTS as usize]>>);

fn page_and_slot(id: EntryId) -> (i64, usize) {
    (id.0.div_euclid(SLOTS), id.0.rem_euclid(SLOTS) as usize)
}

impl<V> IdMap<V> {
    pub(super) fn get(&self, id: EntryId) -> Option<&Arc<V>> {
        let (page, slot) = page_and_slot(id);
        self.0.get(&page)?[slot].as_ref()
    }

    pub(super) fn slot(&mut self, id: EntryId) -> &mut Option<Arc<V>> {
        let (page, slot) = page_and_slot(id);
        &mut Arc::make_mut(self.0.entry(page).or_insert_with(|| Arc::new([const { None }; _])))[slot]
    }

    /// In order of their ids.
    pub(super) fn values(&self) -> impl Iterator<Item = &Arc<V>> {
        self.0.values().flat_map(|page| page.iter().flatten())
    }
}

// Deriving these would ask the same of `V`.
impl<V> Clone for IdMap<V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<V> Default for IdMap<V> {
    fn default() -> Self {
        Self(OrdMap::new())
    }
}

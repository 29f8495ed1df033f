//! Keeps what is too costly to work out in every frame.

use std::sync::{Arc, Weak};

use crate::campaign::History;

/// A value that holds until the campaign or the key changes.
pub(crate) struct Memo<K, V>(Option<(Weak<History>, K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq + Clone, V> Memo<K, V> {
    pub(crate) fn get(&mut self, history: &Arc<History>, key: &K, work_out: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(of, old_key, _)| of.as_ptr() != Arc::as_ptr(history) || old_key != key);
        &self.0.get_or_insert_with(|| (Arc::downgrade(history), key.clone(), work_out())).2
    }
}

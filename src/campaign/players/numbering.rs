//! Numbers the players' entries afresh, since a gap would tell them of a secret one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::campaign::{Campaign, Entry, EntryId, naming};
use crate::refusal::{Refusal, Result};

pub(super) fn renumbered(
    entry: Entry,
    numbers: &BTreeMap<EntryId, EntryId>,
    truth: &Campaign,
) -> Result<Arc<Entry>> {
    let new = |old: EntryId| numbers.get(&old).copied().unwrap_or_default();
    let mut stored = naming::rewritten(&entry.fact, &|newtype, number| {
        matches!(newtype, "Id" | "EntryId").then(|| new(EntryId(number)).0.into())
    });
    retag(&mut stored, &|id| truth.entry(id).is_ok().then(|| new(id)));
    // Read as text, as an export is, so that the program holds one copy of every kind's reader.
    let fact = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&stored.to_string()))
        .map_err(Refusal::new)?;
    Ok(Arc::new(Entry { id: new(entry.id), came_with: entry.came_with.map(new), fact, ..entry }))
}

/// A spell of the campaign's own is referred to in words, as `#12`.
fn retag(value: &mut Value, new: &dyn Fn(EntryId) -> Option<EntryId>) {
    match value {
        Value::String(text) => {
            if let Some(id) = EntryId::from_tag(text).and_then(new) {
                *text = id.tag();
            }
        }
        Value::Array(items) => {
            for item in items.iter_mut() {
                retag(item, new);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                retag(field, new);
            }
        }
        _ => {}
    }
}

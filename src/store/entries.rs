//! An entry is a row of `entry`, and one with the same id in the table of its kind.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::Connection;

use super::rows::{ListTable, Stored, each_row, insert_row};
use crate::campaign::facts::*;
use crate::campaign::{Entry, EntryId};
use crate::refusal::Result;

const ALLOWED: ListTable = ListTable { name: "allowed_warning", owner: "entry", columns: &["warning"] };

macro_rules! dispatch {
    ($($kind:ident, $verb:literal, $noun:literal, $subject:ident;)+) => {
        fn insert_fact(db: &Connection, id: EntryId, fact: &Fact) -> rusqlite::Result<()> {
            match fact { $(Fact::$kind(fact) => fact.insert(db, id.0)),+ }
        }

        fn each_fact(db: &Connection, mut visit: impl FnMut(i64, Fact) -> Result<()>) -> Result<()> {
            $($kind::load_all(db)?.into_iter().try_for_each(|(id, fact)| visit(id, fact.into()))?;)+
            Ok(())
        }
    };
}
for_each_kind!(dispatch);

pub(super) fn put(db: &Connection, id: EntryId, entry: Option<&Entry>) -> rusqlite::Result<()> {
    db.prepare_cached("DELETE FROM entry WHERE id = ?")?.execute([id])?;
    let Some(entry) = entry else { return Ok(()) };
    insert_row(
        db,
        "entry",
        &["id", "at", "kind", "label", "secret", "came_with"],
        &[&id, &entry.at, &entry.fact.verb(), &entry.label, &entry.secret, &entry.came_with],
    )?;
    ALLOWED.insert(db, id.0, &entry.allowed)?;
    insert_fact(db, id, &entry.fact)
}

pub(super) fn load(db: &Connection) -> Result<Vec<Arc<Entry>>> {
    let mut heads = HashMap::<i64, _>::new();
    each_row(db, "entry", &["id", "at", "label", "secret", "came_with"], "id", |row| {
        heads.insert(row.take()?, (row.take()?, row.take()?, row.take()?, row.take()?, Vec::new()));
        Ok(())
    })?;
    ALLOWED.load(db, &mut heads, |(.., allowed)| allowed)?;
    let halved = |id| super::damaged(format!("half of entry {id} is missing"));
    let mut entries = Vec::with_capacity(heads.len());
    each_fact(db, |id, fact| {
        let (at, label, secret, came_with, allowed) = heads.remove(&id).ok_or_else(|| halved(id))?;
        entries.push(Arc::new(Entry { id: EntryId(id), at, label, secret, came_with, allowed, fact }));
        Ok(())
    })?;
    heads.into_keys().min().map_or(Ok(entries), |id| Err(halved(id)))
}

//! An entry is a row of `entry`, and one with the same id in the table of its kind.

use std::collections::HashMap;

use rusqlite::Connection;

use super::rows::{Stored, each_row, insert_row};
use crate::campaign::facts::*;
use crate::campaign::{Entry, EntryId};
use crate::refusal::Result;

macro_rules! dispatch {
    ($($kind:ident, $verb:literal, $noun:literal, $subject:ident;)+) => {
        fn insert_fact(db: &Connection, id: EntryId, fact: &Fact) -> rusqlite::Result<()> {
            match fact { $(Fact::$kind(fact) => fact.insert(db, id.0)),+ }
        }

        fn load_facts(db: &Connection) -> rusqlite::Result<HashMap<i64, Fact>> {
            let mut facts = HashMap::new();
            $(facts.extend($kind::load_all(db)?.into_iter().map(|(id, fact)| (id, fact.into())));)+
            Ok(facts)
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
    insert_fact(db, id, &entry.fact)
}

pub(super) fn load(db: &Connection) -> Result<Vec<Entry>> {
    let mut facts = load_facts(db)?;
    let mut entries = Vec::with_capacity(facts.len());
    let mut without_fact = None;
    each_row(db, "entry", &["id", "at", "label", "secret", "came_with"], "id", |row| {
        let id: EntryId = row.take()?;
        match facts.remove(&id.0) {
            Some(fact) => entries.push(Entry {
                id,
                at: row.take()?,
                label: row.take()?,
                secret: row.take()?,
                came_with: row.take()?,
                fact,
            }),
            None => without_fact = Some(id.0),
        }
        Ok(())
    })?;
    match without_fact.or(facts.into_keys().next()) {
        Some(id) => Err(super::damaged(format!("half of entry {id} is missing"))),
        None => Ok(entries),
    }
}

//! An entry is a row of `entry`, and one with the same id in the table of its kind.

use std::sync::Arc;

use rusqlite::Connection;

use super::rows::{ById, ListTable, Stored, each_row, insert_row};
use crate::calendar::Moment;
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
            $($kind::load_all(db)?.0.into_iter().try_for_each(|(id, fact)| visit(id, fact.into()))?;)+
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

/// In order of their ids.
pub(super) fn load(db: &Connection) -> Result<Vec<Arc<Entry>>> {
    let mut heads = ById::default();
    each_row(db, "entry", &["id", "at", "label", "secret", "came_with"], "id", &mut |row| {
        heads.0.push((
            row.take()?,
            Head {
                at: row.take()?,
                label: row.take()?,
                secret: row.take()?,
                came_with: row.take()?,
                allowed: Vec::new(),
                fact: None,
            },
        ));
        Ok(())
    })?;
    ALLOWED.load(db, &mut heads, |head| &mut head.allowed)?;
    let halved = |id| super::damaged(format!("half of entry {id} is missing"));
    each_fact(db, |id, fact| {
        let head = heads.get_mut(id).filter(|head| head.fact.is_none()).ok_or_else(|| halved(id))?;
        head.fact = Some(fact);
        Ok(())
    })?;
    let entries = heads.0.into_iter().map(|(id, Head { at, label, secret, came_with, allowed, fact })| {
        Ok(Arc::new(Entry {
            id: EntryId(id),
            at,
            label,
            secret,
            came_with,
            allowed,
            fact: fact.ok_or_else(|| halved(id))?,
        }))
    });
    entries.collect()
}

/// An entry whose fact is still to be read.
struct Head {
    at: Moment,
    label: Option<String>,
    secret: bool,
    came_with: Option<EntryId>,
    allowed: Vec<String>,
    fact: Option<Fact>,
}

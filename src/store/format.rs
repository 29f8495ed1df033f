//! The file's application id and format version, and the way from an older format to today's.

use rusqlite::Connection;

use super::errors::{damaged, no_campaign};
use super::{Access, Backups, STATEMENTS_CACHED, Store, entries, schema};
use crate::campaign::{Entry, FORMAT};
use crate::refusal::{Refusal, Result};

/// "DDbk", in the file's header.
const APPLICATION_ID: i32 = 0x4444_626b;

/// Makes an empty database a campaign file.
pub(super) fn lay_out(db: &Connection) -> Result<()> {
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    schema::lay_out(db)
}

/// The version of a file that this program can read.
pub(super) fn version_of(db: &Connection) -> Result<u32> {
    let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if pragma("application_id")? != APPLICATION_ID {
        return Err(no_campaign());
    }
    match u32::try_from(pragma("user_version")?) {
        Ok(0) | Err(_) => Err(damaged("it has no format version")),
        Ok(version) if version > FORMAT => Err(Refusal::new(format!(
            "a newer Dungeon Daybook made this campaign (format {version}; this one reads up to {FORMAT})"
        ))),
        Ok(version) => Ok(version),
    }
}

/// Upgrades an older file after backing it up; or, if it is not to be written, a copy in memory.
pub(super) fn bring_up(store: &mut Store) -> Result<()> {
    let version = version_of(&store.db)?;
    if version == FORMAT {
        return schema::verify(&store.db);
    }
    if store.is_read_only() {
        let mut copy = Connection::open_in_memory()?;
        store.copy_into(&mut copy)?;
        (store.db, store.access) = (copy, Access::Read);
    } else {
        Backups::of(&store.path)
            .take_before_upgrade(version)
            .map_err(|refusal| refusal.in_context("it needs a backup before it is upgraded"))?;
    }
    // Dropping a table to rebuild it must not cascade.
    store.db.execute_batch("PRAGMA foreign_keys = OFF")?;
    store.db.set_prepared_statement_cache_capacity(STATEMENTS_CACHED);
    store.begin()?;
    let upgraded = upgrade(&store.db).and_then(|()| store.check()).and_then(|()| store.commit());
    upgraded.inspect_err(|_| store.roll_back())?;
    store.configure()
}

fn upgrade(db: &Connection) -> Result<()> {
    // Another program may have upgraded it since it was opened.
    let version = version_of(db)?;
    schema::conform(db)?;
    let owned_rows = schema::deletions_of_an_entry(db)?;
    for stored in entries::load(db)? {
        let mut entry = Entry::clone(&stored);
        entry.migrate_from(version);
        if entry != *stored {
            // With foreign keys off, the entry's old rows do not go by themselves.
            for delete in &owned_rows {
                db.prepare_cached(delete)?.execute([entry.id])?;
            }
            entries::put(db, entry.id, Some(&entry))?;
        }
    }
    Ok(db.pragma_update(None, "user_version", FORMAT)?)
}

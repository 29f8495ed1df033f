//! The file's application id and format version, and the way from an older format to today's.

use rusqlite::Connection;

use super::errors::{damaged, no_campaign};
use super::{Access, Backups, Store};
use crate::refusal::{Refusal, Result};

/// "DDbk", in the file's header.
const APPLICATION_ID: i32 = 0x4444_626b;

/// What brings a file from each version to the next; the first makes version 1.
#[derive(Clone, Copy)]
pub(super) struct Format(&'static [&'static str]);

pub(super) const FORMAT: Format = Format(&[include_str!("../../schema.sql")]);

impl Format {
    /// Makes an empty database a campaign file.
    pub(super) fn lay_out(self, db: &Connection) -> Result<()> {
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        self.upgrade_from(0, db)
    }

    /// The version of a file that this program can read.
    pub(super) fn version_of(self, db: &Connection) -> Result<usize> {
        let pragma = |name| db.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        if pragma("application_id")? != APPLICATION_ID {
            return Err(no_campaign());
        }
        let newest = self.0.len();
        match usize::try_from(pragma("user_version")?) {
            Ok(0) | Err(_) => Err(damaged("it has no format version")),
            Ok(version) if version > newest => Err(Refusal::new(format!(
                "a newer Dungeon Daybook made this campaign (format {version}; this one reads up to {newest})"
            ))),
            Ok(version) => Ok(version),
        }
    }

    /// Upgrades an older file after backing it up; or, if it is not to be written, a copy in memory.
    pub(super) fn bring_up(self, store: &mut Store) -> Result<()> {
        let version = self.version_of(&store.db)?;
        if version == self.0.len() {
            return Ok(());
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
        // An upgrade may rebuild a table, and dropping the old one must not cascade.
        store.db.execute_batch("PRAGMA foreign_keys = OFF")?;
        store.begin()?;
        // Another program may have upgraded it meanwhile.
        let upgraded = (self.version_of(&store.db))
            .and_then(|version| self.upgrade_from(version, &store.db))
            .and_then(|()| store.check())
            .and_then(|()| store.commit());
        upgraded.inspect_err(|_| store.roll_back())?;
        store.configure()
    }

    fn upgrade_from(self, version: usize, db: &Connection) -> Result<()> {
        self.0[version..].iter().try_for_each(|upgrade| db.execute_batch(upgrade))?;
        Ok(db.pragma_update(None, "user_version", self.0.len() as i32)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use tempfile::TempDir;

    use super::*;

    const FIRST: &str = FORMAT.0[0];
    const NEXT: Format = Format(&[FIRST, "ALTER TABLE party ADD COLUMN motto TEXT"]);

    fn file_in_format_1() -> (TempDir, PathBuf) {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("old.daybook");
        let db = Connection::open(&path).unwrap();
        db.execute_batch("BEGIN").unwrap();
        Format(&[FIRST]).lay_out(&db).unwrap();
        db.execute_batch("INSERT INTO party (id, name, now) VALUES (1, 'Us', 0); COMMIT").unwrap();
        (folder, path)
    }

    fn opened(path: &Path, access: Access, format: Format) -> Result<Store> {
        let mut store = Store::connect(path, access)?;
        format.bring_up(&mut store).map(|()| store)
    }

    fn parties_with_no_motto(store: &Store) -> i64 {
        store.db.query_row("SELECT count(*) FROM party WHERE motto IS NULL", [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn an_older_file_is_backed_up_and_then_upgraded() {
        let (_folder, path) = file_in_format_1();
        assert_eq!(parties_with_no_motto(&opened(&path, Access::Write, NEXT).unwrap()), 1);
        let version = |path: &Path| NEXT.version_of(&Connection::open(path).unwrap()).unwrap();
        let backups = Backups::of(&path).list();
        assert_eq!((version(&path), backups.len(), version(&backups[0].path)), (2, 1, 1));
    }

    #[test]
    fn a_reader_sees_an_older_file_upgraded_and_leaves_it_as_it_was() {
        let (_folder, path) = file_in_format_1();
        let before = fs::read(&path).unwrap();
        assert_eq!(parties_with_no_motto(&opened(&path, Access::Read, NEXT).unwrap()), 1);
        assert!(fs::read(&path).unwrap() == before);
    }

    #[test]
    fn a_file_is_untouched_if_its_upgrade_or_its_backup_fails() {
        let (_folder, path) = file_in_format_1();
        let before = fs::read(&path).unwrap();
        assert!(opened(&path, Access::Write, Format(&[FIRST, "DELETE FROM party; NONSENSE"])).is_err());
        assert!(fs::read(&path).unwrap() == before);

        let (_folder, path) = file_in_format_1();
        fs::write(Backups::of(&path).folder(), "a file in the folder's way").unwrap();
        assert!(opened(&path, Access::Write, NEXT).is_err_and(|refusal| refusal.cause.contains("backup")));
        assert!(fs::read(&path).unwrap() == before);
    }
}

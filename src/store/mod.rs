//! The campaign file: one SQLite database, laid out by `schema.sql`.

mod columns;
mod entries;
mod map;
mod rows;
mod tables;
mod undo;

use std::fs::{self, File};
use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use self::rows::Stored;
pub(crate) use self::undo::Direction;
use crate::calendar::CalendarSpec;
use crate::campaign::{Campaign, Change, Header, Party, PartyId};
use crate::refusal::{Refusal, Result};

/// "DDbk", in the file's header.
const APPLICATION_ID: i32 = 0x4444_626b;
/// What brings a file from each format version to the next; the first makes version 1.
const UPGRADES: &[&str] = &[include_str!("../../schema.sql")];
const FORMAT_VERSION: i32 = UPGRADES.len() as i32;
/// The id of the one row in a table of which a campaign has one.
const ONLY_ROW: i64 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

pub(crate) struct Store {
    db: Connection,
    /// SQLite's count of other programs' commits, when the campaign was last read.
    version_read: i64,
}

impl From<rusqlite::Error> for Refusal {
    fn from(error: rusqlite::Error) -> Self {
        Self::new(match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => "this is not a Dungeon Daybook campaign".to_owned(),
            Some(ErrorCode::DatabaseCorrupt) => "the campaign file is damaged".to_owned(),
            Some(ErrorCode::DatabaseBusy) => {
                "another program is writing to the campaign; try again".to_owned()
            }
            Some(ErrorCode::DiskFull) => "the disk is full".to_owned(),
            Some(ErrorCode::ReadOnly) => "the campaign file or its folder is read-only".to_owned(),
            _ => format!("the campaign file cannot be used: {error}"),
        })
    }
}

impl Store {
    /// Never overwrites, and leaves no file behind if it fails.
    pub(crate) fn create(path: &Path, campaign: &Campaign) -> Result<Self> {
        File::create_new(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => Refusal::new("the file already exists"),
            _ => Refusal::new(error),
        })?;
        let created =
            Self::connect(path, Access::Write).and_then(|store| store.fill(campaign).map(|()| store));
        if created.is_err() {
            // The first error is the one to report.
            let _ = fs::remove_file(path);
        }
        created
    }

    fn fill(&self, campaign: &Campaign) -> Result<()> {
        self.begin()?;
        UPGRADES.iter().try_for_each(|upgrade| self.db.execute_batch(upgrade))?;
        self.db.pragma_update(None, "application_id", APPLICATION_ID)?;
        self.db.pragma_update(None, "user_version", FORMAT_VERSION)?;
        self.write(&campaign.as_changes())?;
        self.commit()
    }

    pub(crate) fn open(path: &Path, access: Access) -> Result<Self> {
        if !fs::metadata(path).map_err(Refusal::new)?.is_file() {
            return Err(Refusal::new("this is a folder, not a campaign"));
        }
        let store = Self::connect(path, access)?;
        if store.pragma("application_id")? != i64::from(APPLICATION_ID) {
            return Err(Refusal::new("this is not a Dungeon Daybook campaign"));
        }
        match store.pragma("user_version")? {
            version if version > FORMAT_VERSION.into() => Err(Refusal::new(format!(
                "a newer Dungeon Daybook made this campaign (format {version}; this one reads up to {FORMAT_VERSION})"
            ))),
            _ => Ok(store),
        }
    }

    fn connect(path: &Path, access: Access) -> Result<Self> {
        // Even a reader opens for writing: only so can it roll back what a crash left half done.
        let db = Connection::open_with_flags(
            std::path::absolute(path).map_err(Refusal::new)?,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        db.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF")?;
        db.pragma_update(None, "query_only", access == Access::Read)?;
        db.set_prepared_statement_cache_capacity(128);
        let mut store = Self { db, version_read: 0 };
        store.version_read = store.pragma("data_version")?;
        Ok(store)
    }

    fn pragma(&self, name: &str) -> Result<i64> {
        Ok(self.db.pragma_query_value(None, name, |row| row.get(0))?)
    }

    pub(crate) fn load(&mut self) -> Result<Campaign> {
        // A savepoint gives one view of the file, inside a transaction or not.
        let view = self.db.savepoint()?;
        let missing = |what| Refusal::new(format!("the campaign file is damaged: it has no {what}"));
        let header = Header::load_all(&view)?.remove(&ONLY_ROW).ok_or_else(|| missing("name"))?;
        let calendar = CalendarSpec::load_all(&view)?.remove(&ONLY_ROW).ok_or_else(|| missing("calendar"))?;
        let parties: std::collections::BTreeMap<_, _> =
            Party::load_all(&view)?.into_iter().map(|(id, party)| (PartyId(id), party)).collect();
        parties.get(&header.party).ok_or_else(|| missing("party"))?;
        let campaign = Campaign::new(header, calendar.try_into()?, parties, entries::load(&view)?)
            .with_map(map::load(&view)?);
        self.version_read = view.pragma_query_value(None, "data_version", |row| row.get(0))?;
        view.commit()?;
        Ok(campaign)
    }

    /// Whether another program has written since the campaign was read.
    pub(crate) fn is_stale(&self) -> Result<bool> {
        Ok(self.pragma("data_version")? != self.version_read)
    }

    pub(crate) fn begin(&self) -> Result<()> {
        Ok(self.db.execute_batch("BEGIN IMMEDIATE")?)
    }

    pub(crate) fn commit(&self) -> Result<()> {
        Ok(self.db.execute_batch("COMMIT")?)
    }

    pub(crate) fn roll_back(&self) {
        // It fails only if SQLite has rolled back already, as it does on a full disk.
        let _ = self.db.execute_batch("ROLLBACK");
    }

    pub(crate) fn write(&self, changes: &[Change]) -> Result<()> {
        for change in changes {
            match change {
                Change::Header(header) => Header::put(&self.db, ONLY_ROW, Some(header))?,
                Change::Calendar(calendar) => CalendarSpec::put(&self.db, ONLY_ROW, Some(calendar.spec()))?,
                Change::Party(id, party) => Party::put(&self.db, id.0, party.as_ref())?,
                Change::Tiles(tiles) => map::put_tiles(&self.db, tiles)?,
                Change::MapLayout(layout) => Stored::put(&self.db, ONLY_ROW, Some(layout))?,
                Change::MapPicture(picture) => map::put_picture(&self.db, picture.as_ref())?,
                Change::Entry(id, entry) => entries::put(&self.db, *id, entry.as_deref())?,
            }
        }
        Ok(())
    }

    /// Has SQLite check every page, constraint and reference.
    pub(crate) fn check(&self) -> Result<()> {
        let verdict: String = self.db.pragma_query_value(None, "integrity_check", |row| row.get(0))?;
        if verdict != "ok" {
            return Err(Refusal::new(format!("the campaign file is damaged: {verdict}")));
        }
        match self.db.prepare("PRAGMA foreign_key_check")?.query([])?.next()? {
            Some(row) => Err(Refusal::new(format!(
                "the campaign file is damaged: a row of {} refers to nothing",
                row.get::<_, String>(0)?
            ))),
            None => Ok(()),
        }
    }
}

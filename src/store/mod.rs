//! The campaign file: one SQLite database, laid out by `schema.sql`.

mod backups;
mod columns;
mod drafts;
mod entries;
mod errors;
mod format;
mod generations;
mod map;
mod rows;
mod schema;
mod stamp;
mod tables;
mod undo;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::backup::StepResult;
use rusqlite::{Connection, MAIN_DB, OpenFlags, ffi};

use self::rows::Stored;
use crate::calendar::{Calendar, CalendarSpec};
use crate::campaign::{Campaign, Change, FORMAT, Header, Party, PartyId};
use crate::refusal::{Refusal, Result};

pub(crate) use self::backups::{BETWEEN_BACKUPS, Backup, Backups, Glimpse, Kept};
pub(crate) use self::errors::damaged;
pub(crate) use self::stamp::FileStamp;
pub(crate) use self::undo::Direction;

/// The id of the one row in a table of which a campaign has one.
const ONLY_ROW: i64 = 1;
/// The extension of a file that is still being written.
const UNFINISHED: &str = "part";
/// Enough for a statement or two on every table.
const STATEMENTS_CACHED: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

pub(crate) struct Store {
    db: Connection,
    path: PathBuf,
    access: Access,
    /// The file as it was when opened, or last written from here.
    stamp: FileStamp,
    /// SQLite's count of other programs' commits, when the campaign was last read.
    version_read: Option<i64>,
}

impl Store {
    /// `approve` is shown the finished file before that gets its name.
    pub(crate) fn create(
        path: &Path,
        campaign: &Campaign,
        approve: impl FnOnce(Self) -> Result<()>,
    ) -> Result<Self> {
        Self::create_with(path, |mut store| {
            store.begin()?;
            format::lay_out(&store.db)?;
            store.write(&campaign.as_changes())?;
            store.commit()?;
            approve(store)?;
            Backups::of(path).set_aside()
        })?;
        let mut store = Self::connect(path, Access::Write)?;
        store.version_read = Some(data_version(&store.db)?);
        Ok(store)
    }

    /// Never overwrites. The file gets its name only once it is whole, so not even a crash leaves a stub.
    fn create_with(path: &Path, fill: impl FnOnce(Self) -> Result<()>) -> Result<()> {
        let taken = || Refusal::new("the file already exists");
        if path.symlink_metadata().is_ok() {
            return Err(taken());
        }
        let unfinished = path.with_extension(format!("{:08x}.{UNFINISHED}", rand::random::<u32>()));
        File::create_new(&unfinished).map_err(Refusal::new)?;
        let created = Self::connect(&unfinished, Access::Write).and_then(|store| {
            // A file that fails is thrown away whole, so it needs no journal.
            store.db.execute_batch("PRAGMA journal_mode = OFF")?;
            fill(store)?;
            if path.exists() { Err(taken()) } else { fs::rename(&unfinished, path).map_err(Refusal::new) }
        });
        // The first error is the one to report.
        created.inspect_err(|_| _ = fs::remove_file(&unfinished))
    }

    /// A new file with all that this one holds, unless that is damaged.
    fn copy_to(&self, path: &Path) -> Result<()> {
        Self::create_with(path, |mut copy| {
            self.copy_into(&mut copy.db)?;
            copy.db.execute_batch("PRAGMA journal_mode = DELETE")?;
            if format::version_of(&copy.db)? == FORMAT {
                schema::verify(&copy.db)?;
            }
            copy.check()
        })
    }

    fn copy_into(&self, copy: &mut Connection) -> Result<()> {
        const ALL_PAGES: i32 = -1;
        match rusqlite::backup::Backup::new(&self.db, copy)?.step(ALL_PAGES)? {
            StepResult::Done => Ok(()),
            _ => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None).into()),
        }
    }

    pub(crate) fn open(path: &Path, access: Access) -> Result<Self> {
        let mut store = Self::connect(path, access)?;
        format::bring_up(&mut store)?;
        if !store.is_read_only() {
            store.keep_to_one_file()?;
        }
        Ok(store)
    }

    fn connect(path: &Path, access: Access) -> Result<Self> {
        let (stamp, path) = (FileStamp::of(path)?, std::path::absolute(path).map_err(Refusal::new)?);
        // Even a reader opens for writing: only so can it roll back what a crash left half done.
        let db = Connection::open_with_flags(
            &path,
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )?;
        let store = Self { db, path, access, stamp, version_read: None };
        store.configure().map(|()| store)
    }

    /// Sets the journal that is deleted at each commit. With the write-ahead log that other programs
    /// may leave switched on, finished actions would lie in a second file, which a copy lacks.
    fn keep_to_one_file(&mut self) -> Result<()> {
        if self.db.pragma_query_value(None, "journal_mode", |row| row.get::<_, String>(0))? == "wal" {
            self.db.execute_batch("PRAGMA journal_mode = DELETE")?;
            self.stamp = FileStamp::of(&self.path)?;
        }
        Ok(())
    }

    fn configure(&self) -> Result<()> {
        self.db.set_prepared_statement_cache_capacity(STATEMENTS_CACHED);
        self.db.pragma_update(None, "query_only", self.access == Access::Read)?;
        Ok(self.db.execute_batch(
            "PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF;
             PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON",
        )?)
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.access == Access::Read || self.db.is_readonly(MAIN_DB).unwrap_or(true)
    }

    pub(crate) fn stamp(&self) -> FileStamp {
        self.stamp
    }

    /// Opens the file anew if anything else has touched it, as it may be another file by now.
    pub(crate) fn follow_file(&mut self) -> Result<()> {
        if FileStamp::of(&self.path)? != self.stamp {
            *self = Self::open(&self.path, self.access)?;
        }
        Ok(())
    }

    pub(crate) fn load(&mut self) -> Result<Campaign> {
        // A savepoint gives one view of the file, inside a transaction or not.
        let view = self.db.savepoint()?;
        format::version_of(&view)?;
        schema::verify(&view)?;
        let (header, calendar, parties) = load_frame(&view)?;
        let campaign =
            Campaign::new(header, calendar, parties, entries::load(&view)?).with_map(map::load(&view)?);
        self.version_read = Some(data_version(&view)?);
        view.commit()?;
        // All of it is in memory now, so SQLite's copy of the pages is of no more use.
        self.db.execute_batch("PRAGMA shrink_memory")?;
        Ok(campaign)
    }

    /// The present party's date, without reading the entries.
    fn game_date(&self) -> Result<String> {
        let (header, calendar, parties) = load_frame(&self.db)?;
        Ok(calendar.long_date(parties[&header.party].now.day()))
    }

    /// Whether another program has written since the campaign was read.
    pub(crate) fn is_stale(&self) -> Result<bool> {
        Ok(Some(data_version(&self.db)?) != self.version_read)
    }

    /// For when what was read could not be used.
    pub(crate) fn mark_stale(&mut self) {
        self.version_read = None;
    }

    pub(crate) fn begin(&self) -> Result<()> {
        Ok(self.db.execute_batch("BEGIN IMMEDIATE")?)
    }

    pub(crate) fn commit(&mut self) -> Result<()> {
        self.db.execute_batch("COMMIT")?;
        // It is saved whatever this finds; an old stamp only means that the file is opened again.
        self.stamp = FileStamp::of(&self.path).unwrap_or(self.stamp);
        Ok(())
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
        let verdict: String = self.db.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(damaged(verdict.lines().last().unwrap_or_default()));
        }
        match self.db.prepare("PRAGMA foreign_key_check")?.query([])?.next()? {
            Some(row) => Err(damaged(format!("a row of {} refers to nothing", row.get::<_, String>(0)?))),
            None => Ok(()),
        }
    }
}

fn data_version(db: &Connection) -> Result<i64> {
    Ok(db.pragma_query_value(None, "data_version", |row| row.get(0))?)
}

/// All of a campaign but its entries and its map. The header's party is among the parties.
fn load_frame(db: &Connection) -> Result<(Header, Calendar, BTreeMap<PartyId, Party>)> {
    let missing = |what| damaged(format!("it has no {what}"));
    let header = Header::load_all(db)?.take(ONLY_ROW).ok_or_else(|| missing("name"))?;
    let calendar = CalendarSpec::load_all(db)?.take(ONLY_ROW).ok_or_else(|| missing("calendar"))?;
    let parties: BTreeMap<_, _> =
        Party::load_all(db)?.0.into_iter().map(|(id, party)| (PartyId(id), party)).collect();
    parties.get(&header.party).ok_or_else(|| missing("party"))?;
    Ok((header, calendar.try_into()?, parties))
}

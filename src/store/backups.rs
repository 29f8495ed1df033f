//! Whole copies of a campaign, in a folder beside it, each named for when it was taken.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, Local, NaiveDateTime, Utc};

use super::generations::{Generation, generations};
use super::{Access, FileStamp, Store, UNFINISHED};
use crate::files;
use crate::refusal::{Refusal, Result};

/// How much play a backup may lag behind.
pub(crate) const BETWEEN_BACKUPS: Duration = Duration::from_mins(10);
const TIME_IN_NAME: &str = "%Y-%m-%d %H.%M.%S UTC";

pub(crate) struct Backups {
    campaign: PathBuf,
}

#[derive(Debug, Clone)]
pub(crate) struct Backup {
    pub(crate) path: PathBuf,
    pub(crate) taken: DateTime<Local>,
    pub(crate) kept: Kept,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    As(Generation),
    /// Taken before an upgrade, or given a longer name by the user.
    ForGood,
    /// It goes when the next is taken.
    NoLonger,
}

impl Backups {
    pub(crate) fn of(campaign: &Path) -> Self {
        Self { campaign: campaign.to_owned() }
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.campaign.with_added_extension("backups")
    }

    /// Backups outlive a deleted campaign. A new one of its name must neither be restored from them
    /// nor thin them out, so they become those of "Name (earlier)".
    pub(super) fn set_aside(&self) -> Result<()> {
        let folder = self.folder();
        if !folder.is_dir() {
            return Ok(());
        }
        let name = format!("{} (earlier)", self.campaign.file_stem().unwrap_or_default().display());
        let aside = files::unused_path(folder.parent().unwrap_or(&folder), &name, "daybook.backups");
        fs::rename(&folder, aside).map_err(|error| Refusal::new(error).in_context(folder.display()))
    }

    /// Newest first.
    pub(crate) fn list(&self) -> Vec<Backup> {
        let mut backups: Vec<_> = self.files("daybook").filter_map(Backup::at).collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken));
        let passing: Vec<_> = backups.iter_mut().filter(|backup| backup.kept != Kept::ForGood).collect();
        let times: Vec<_> = passing.iter().map(|backup| backup.taken.naive_local()).collect();
        for (backup, generation) in passing.into_iter().zip(generations(&times)) {
            backup.kept = generation.map_or(Kept::NoLonger, Kept::As);
        }
        backups
    }

    /// Takes one unless there is one from the last few minutes.
    pub(crate) fn take_if_due(&self) -> Result<()> {
        let is_fresh =
            |backup: &Backup| (Local::now() - backup.taken).to_std().is_ok_and(|age| age < BETWEEN_BACKUPS);
        if self.list().iter().any(is_fresh) { Ok(()) } else { self.take_if_changed() }
    }

    pub(crate) fn take_if_changed(&self) -> Result<()> {
        let modified = FileStamp::of(&self.campaign)?.modified;
        let is_the_same =
            |backup: &Backup| FileStamp::of(&backup.path).is_ok_and(|copy| copy.modified == modified);
        if self.list().iter().any(is_the_same) { Ok(()) } else { self.take("") }
    }

    pub(super) fn take_before_upgrade(&self, version: u32) -> Result<()> {
        self.take(&format!(", format {version}"))
    }

    /// It gets its name only once it is whole and checked, so damage never displaces a sound one.
    fn take(&self, remark: &str) -> Result<()> {
        let (source, folder) = (Store::connect(&self.campaign, Access::Read)?, self.folder());
        let in_folder = |error: io::Error| Refusal::new(error).in_context(folder.display());
        fs::create_dir_all(&folder).map_err(in_folder)?;
        let path = folder.join(format!("{}{remark}.daybook", Utc::now().format(TIME_IN_NAME)));
        let unfinished = path.with_extension(format!("{:08x}.{UNFINISHED}", rand::random::<u32>()));
        source.copy_to(&unfinished)?;
        self.seal(&unfinished, source.stamp).and_then(|()| fs::rename(&unfinished, path)).map_err(
            |error| {
                // The first error is the one to report.
                let _ = fs::remove_file(&unfinished);
                in_folder(error)
            },
        )?;
        self.thin();
        Ok(())
    }

    /// A copy has the campaign's date, which tells what it is a copy of, and cannot be played in by mistake.
    fn seal(&self, copy: &Path, original: FileStamp) -> io::Result<()> {
        let file = File::options().write(true).open(copy)?;
        file.set_modified(original.modified)?;
        let mut permissions = fs::metadata(&self.campaign)?.permissions();
        permissions.set_readonly(true);
        // Not every file system has permissions, and the backup is good without them.
        let _ = file.set_permissions(permissions);
        file.sync_all()
    }

    fn thin(&self) {
        let outlived = self.list().into_iter().filter(|backup| backup.kept == Kept::NoLonger);
        let is_old = |backup: &Backup| (Local::now() - backup.taken).num_hours() > 0;
        let abandoned = self.files(UNFINISHED).filter_map(Backup::at).filter(is_old);
        // What cannot be removed now is tried again next time.
        for backup in outlived.chain(abandoned) {
            let _ = fs::remove_file(backup.path);
        }
    }

    fn files(&self, extension: &str) -> impl Iterator<Item = PathBuf> {
        let paths = fs::read_dir(self.folder()).into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(move |path| path.extension().is_some_and(|found| found == extension))
    }
}

/// What tells one backup from another, short of reading its entries.
pub(crate) struct Glimpse {
    /// `None` for an older format, which would have to be upgraded to tell.
    pub(crate) game_date: Option<String>,
    pub(crate) last_action: Option<String>,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let (time, remark) =
            NaiveDateTime::parse_and_remainder(path.file_stem()?.to_str()?, TIME_IN_NAME).ok()?;
        let kept = if remark.is_empty() { Kept::NoLonger } else { Kept::ForGood };
        Some(Self { taken: time.and_utc().into(), kept, path })
    }

    pub(crate) fn glimpse(&self) -> Result<Glimpse> {
        let store = Store::connect(&self.path, Access::Read)?;
        let last_action = store.next_step(super::Direction::Undo)?.map(|step| step.title);
        Ok(Glimpse { game_date: store.game_date().ok(), last_action })
    }

    /// Makes a new file of it.
    pub(crate) fn copy_to(&self, path: &Path) -> Result<()> {
        Store::connect(&self.path, Access::Read)?.copy_to(path)
    }
}

//! Telling from outside whether a file has changed. It is never opened for this, since on Unix
//! closing it would drop SQLite's locks.

use std::path::Path;
use std::time::SystemTime;
use std::{fs, io};

use crate::refusal::{Refusal, Remedy, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FileStamp {
    pub(super) modified: SystemTime,
    pub(super) bytes: u64,
    is_read_only: bool,
    /// A syncing tool puts a new file in the old one's place, and may keep its date.
    #[cfg(unix)]
    inode: u64,
}

impl FileStamp {
    pub(crate) fn of(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Refusal::new("no such file: it may have been moved or deleted")
                .with_remedy(Remedy::RestoreBackup),
            _ => Refusal::new(error),
        })?;
        if !metadata.is_file() {
            return Err(Refusal::new("this is a folder or a device, not a campaign"));
        }
        Ok(Self {
            modified: metadata.modified().map_err(Refusal::new)?,
            bytes: metadata.len(),
            is_read_only: metadata.permissions().readonly(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&metadata),
        })
    }
}

//! SQLite's errors, in a game master's words.

use std::fmt::Display;

use rusqlite::{Error, ErrorCode};

use crate::refusal::{Refusal, Remedy};

pub(crate) fn damaged(how: impl Display) -> Refusal {
    Refusal::new(format!("the campaign file is damaged: {how}")).with_remedy(Remedy::RestoreBackup)
}

/// Another program has changed how the file is laid out, so what is written might not be kept.
pub(super) fn altered(how: impl Display) -> Refusal {
    Refusal::new(format!("another program has changed the campaign file’s schema: {how}"))
        .with_remedy(Remedy::RestoreBackup)
}

/// A campaign whose first page is lost looks no different.
pub(super) fn no_campaign() -> Refusal {
    Refusal::new("this is not a Dungeon Daybook campaign").with_remedy(Remedy::RestoreBackup)
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => no_campaign(),
            Some(ErrorCode::DatabaseCorrupt) => damaged("part of it cannot be read"),
            Some(ErrorCode::DatabaseBusy) => {
                Self::new("another program is using the campaign; try again").with_remedy(Remedy::TryAgain)
            }
            Some(ErrorCode::ConstraintViolation) => {
                Self::new(format!("a campaign cannot hold this: {error}"))
            }
            Some(ErrorCode::DiskFull) => Self::new("the disk is full"),
            Some(ErrorCode::SystemIoFailure) => {
                Self::new("the disk failed to read or write: it may be full, or no longer connected")
            }
            Some(ErrorCode::ReadOnly) => Self::new("the campaign file or its folder is read-only"),
            Some(ErrorCode::CannotOpen) => {
                Self::new("the campaign file or its folder cannot be opened: check their permissions")
            }
            _ => Self::new(format!("the campaign file cannot be used: {error}")),
        }
    }
}

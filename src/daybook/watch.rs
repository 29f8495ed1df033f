//! Looks after an open campaign's file from another thread: checks it, backs it up, and notices
//! what other programs do to it. None of that then holds up a frame.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::refusal::{Refusal, Remedy, Result};
use crate::store::{Access, BETWEEN_BACKUPS, Backups, FileStamp, Store};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
/// After a backup has failed, so that its warning goes soon after room has been made.
const BETWEEN_TRIES: Duration = Duration::from_secs(30);

/// What is wrong with an open campaign's file.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Trouble {
    /// Nothing is written to it while this lasts.
    Unusable(Refusal),
    ReadOnly,
    NotBackedUp(Refusal),
}

impl super::Daybook {
    /// Takes in an outside change at once, so that a click is not worked out from a stale "now".
    pub(crate) fn take_in_changes(&mut self) {
        if self.trouble.is_none() {
            // Whatever is wrong with the file, the watch reports.
            let _ = self.store.follow_file().and_then(|()| self.catch_up());
        }
    }
}

/// What is known of the file. Whoever writes it or checks it holds the lock meanwhile.
#[derive(Clone)]
pub(super) struct Knowledge(Arc<Mutex<Known>>);

pub(super) struct Known {
    pub(super) stamp: FileStamp,
    is_sound: bool,
}

impl Knowledge {
    pub(super) fn unchecked(stamp: FileStamp) -> Self {
        Self(Arc::new(Mutex::new(Known { stamp, is_sound: false })))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Known {
    /// Checks the whole file, unless it has passed since anything else last touched it.
    pub(super) fn vouch(&mut self, stamp: FileStamp, check: impl FnOnce() -> Result<()>) -> Result<()> {
        if !(self.is_sound && self.stamp == stamp) {
            check()?;
            *self = Self { stamp, is_sound: true };
        }
        Ok(())
    }
}

/// Dropping it takes a last backup.
pub(super) struct Watch {
    /// The file's trouble, each time that it or the file has changed.
    reports: Receiver<Option<Trouble>>,
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watch {
    pub(super) fn start(path: &Path, known: Knowledge, wake: impl Fn() + Send + 'static) -> Self {
        let ((report, reports), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let mut watcher = Watcher { path: path.to_owned(), known, unusable: None, backed_up: None };
        let thread = std::thread::spawn(move || {
            while stopped.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                if watcher.look() && report.send(watcher.trouble()).is_ok() {
                    wake();
                }
            }
            watcher.back_up();
        });
        Self { reports, stop, thread: Some(thread) }
    }

    pub(super) fn latest_report(&self) -> Option<Option<Trouble>> {
        self.reports.try_iter().last()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // Either fails only if the thread has panicked, which is in the log.
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Watcher {
    path: PathBuf,
    known: Knowledge,
    /// The file as it was when it failed, so that it is not checked again until it changes.
    unusable: Option<(Result<FileStamp>, Refusal)>,
    /// The last try.
    backed_up: Option<(Instant, Result<()>)>,
}

impl Watcher {
    /// Returns whether there is anything new to report.
    fn look(&mut self) -> bool {
        let before = self.trouble();
        let has_changed = self.check();
        let is_due = |(last, taken): &(Instant, Result<()>)| {
            last.elapsed() >= if taken.is_ok() { BETWEEN_BACKUPS } else { BETWEEN_TRIES }
        };
        if self.backed_up.as_ref().is_none_or(is_due) {
            self.back_up();
        }
        has_changed || self.trouble() != before
    }

    /// Returns whether another program has left the file changed and sound.
    fn check(&mut self) -> bool {
        let mut known = self.known.lock();
        let (last, stamp) = (known.stamp, FileStamp::of(&self.path));
        if self.unusable.as_ref().is_some_and(|(failed, _)| *failed == stamp) {
            return false;
        }
        let check = || Store::open(&self.path, Access::Read)?.check();
        match stamp.clone().and_then(|stamp| known.vouch(stamp, check)) {
            Ok(()) => self.unusable = None,
            Err(refusal) if refusal.remedy == Some(Remedy::TryAgain) => {}
            Err(refusal) => self.unusable = Some((stamp, refusal)),
        }
        known.stamp != last
    }

    fn back_up(&mut self) {
        if self.unusable.is_some() {
            return;
        }
        let taken = Backups::of(&self.path).take_if_changed();
        match taken.as_ref().err().and_then(|refusal| refusal.remedy) {
            Some(Remedy::TryAgain) => return,
            // A failing disk does its damage without changing the file's date.
            Some(Remedy::RestoreBackup) => self.known.lock().is_sound = false,
            None => {}
        }
        self.backed_up = Some((Instant::now(), taken));
        crate::platform::return_spare_memory();
    }

    fn trouble(&self) -> Option<Trouble> {
        match (&self.unusable, &self.backed_up) {
            (Some((_, refusal)), _) => Some(Trouble::Unusable(refusal.clone())),
            (_, Some((_, Err(refusal)))) => Some(Trouble::NotBackedUp(refusal.clone())),
            _ => None,
        }
    }
}

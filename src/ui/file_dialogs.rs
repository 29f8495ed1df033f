//! The desktop's file dialogs, and telling a Linux desktop that has none from a dialog that was
//! cancelled. `rfd` answers the same to both, and only logs the difference.

use std::cell::Cell;
use std::path::PathBuf;

use log::{LevelFilter, Log, Metadata, Record};

use super::alert::Alert;

/// It logs an error only when the portal and zenity have both failed.
const LAST_RESORT: &str = "rfd::backend::xdg_desktop_portal";

thread_local! {
    /// Not so for a window that a test or a benchmark drives, which nobody would answer.
    static IS_ON_A_DESKTOP: Cell<bool> = const { Cell::new(false) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == LAST_RESORT
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            HAS_FAILED.set(true);
        }
    }

    fn flush(&self) {}
}

pub(super) fn use_the_desktop() {
    IS_ON_A_DESKTOP.set(true);
    if log::set_logger(&Listener).is_ok() {
        log::set_max_level(LevelFilter::Error);
    }
}

pub(super) fn ask(question: impl FnOnce(rfd::FileDialog) -> Option<PathBuf>) -> Option<PathBuf> {
    HAS_FAILED.set(!IS_ON_A_DESKTOP.get());
    IS_ON_A_DESKTOP.get().then(|| question(rfd::FileDialog::new()))?
}

pub(super) fn take_failure() -> Option<Alert> {
    const ADVICE: &str = "Install xdg-desktop-portal with a back end for your desktop, or zenity. \
        Until then, type a file’s path where there is a field for it, or drop a campaign on the window.";
    HAS_FAILED.take().then(|| Alert::new("This desktop has no file dialog", ADVICE))
}

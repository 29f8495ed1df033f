//! Telling a Linux desktop without file dialogs from a dialog that was cancelled. `rfd` answers
//! the same to both, and only logs the difference.

use std::sync::atomic::{AtomicBool, Ordering};

use log::{LevelFilter, Log, Metadata, Record};

use super::alert::Alert;

/// It logs an error only when the portal and zenity have both failed.
const LAST_RESORT: &str = "rfd::backend::xdg_desktop_portal";

static FAILURE: Failure = Failure(AtomicBool::new(false));

struct Failure(AtomicBool);

impl Log for Failure {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == LAST_RESORT
    }

    fn log(&self, record: &Record<'_>) {
        self.0.fetch_or(self.enabled(record.metadata()), Ordering::Relaxed);
    }

    fn flush(&self) {}
}

pub(super) fn listen_for_failure() {
    if log::set_logger(&FAILURE).is_ok() {
        log::set_max_level(LevelFilter::Error);
    }
}

pub(super) fn take_failure() -> Option<Alert> {
    const ADVICE: &str = "Install xdg-desktop-portal with a back end for your desktop, or zenity. \
        Until then, type a file’s path where there is a field for it, or drop a campaign on the window.";
    FAILURE.0.swap(false, Ordering::Relaxed).then(|| Alert::new("This desktop has no file dialog", ADVICE))
}

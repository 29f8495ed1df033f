//! The desktop's file dialogs. They run on a thread of their own, so that the window keeps drawing.
//!
//! `rfd` answers the same to a cancelled dialog as on a Linux desktop that has none, and only logs
//! the difference.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use egui::{Id, Response, Ui};
use log::{LevelFilter, Log, Metadata, Record};
use rfd::FileDialog;

use super::alert::Alert;

/// It logs an error only when the portal and zenity have both failed.
const LAST_RESORT: &str = "rfd::backend::xdg_desktop_portal";

thread_local! {
    /// Not so for a window that a test or a benchmark drives, which nobody would answer.
    static IS_ON_A_DESKTOP: Cell<bool> = const { Cell::new(false) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    /// The dialog that is open, with the button that opened it.
    static OPEN: RefCell<Option<(Id, Receiver<Answer>)>> = const { RefCell::new(None) };
    /// Kept for one frame, in which its button takes it.
    static CHOSEN: RefCell<Option<(Id, PathBuf)>> = const { RefCell::new(None) };
}

struct Answer {
    chosen: Option<PathBuf>,
    has_failed: bool,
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

/// To be called in every frame. A click on `button` opens the dialog, and a later call gives the answer.
pub(super) fn ask(
    button: &Response,
    question: impl FnOnce(FileDialog) -> Option<PathBuf> + Send + 'static,
) -> Option<PathBuf> {
    if button.clicked() && IS_ON_A_DESKTOP.get() {
        let ((sender, receiver), ctx) = (channel(), button.ctx.clone());
        std::thread::spawn(move || {
            let chosen = question(FileDialog::new());
            // The window may have stopped waiting.
            let _ = sender.send(Answer { chosen, has_failed: HAS_FAILED.get() });
            ctx.request_repaint();
        });
        OPEN.set(Some((button.id, receiver)));
    } else if button.clicked() {
        HAS_FAILED.set(true);
    }
    CHOSEN.with_borrow_mut(|chosen| chosen.take_if(|(id, _)| *id == button.id)).map(|(_, path)| path)
}

/// Offers the files with these extensions, in any letter case.
pub(super) fn showing(dialog: FileDialog, name: &str, extensions: &[&str]) -> FileDialog {
    if !cfg!(target_os = "linux") {
        return dialog.add_filter(name, extensions);
    }
    // Only here is a filter a pattern, in which case matters.
    let either_case = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let patterns: Vec<String> =
        extensions.iter().map(|extension| extension.chars().map(either_case).collect()).collect();
    dialog.add_filter(name, &patterns)
}

/// Wayland does not tell the window of a file that is dropped on it.
pub(super) fn takes_dropped_files() -> bool {
    std::env::var_os("WAYLAND_DISPLAY").is_none_or(|display| display.is_empty())
}

/// At the end of each frame: keeps the window from being used while a dialog is open, and says
/// so if there is none to be had.
pub(super) fn watch(ui: &Ui) -> Option<Alert> {
    const ADVICE: &str = "Install xdg-desktop-portal with a back end for your desktop, or zenity. \
        Until then, type a file’s path where there is a field for it.";
    CHOSEN.set(None);
    if let Some((button, receiver)) = OPEN.take() {
        if let Ok(Answer { chosen, has_failed }) = receiver.try_recv() {
            CHOSEN.set(chosen.map(|path| (button, path)));
            HAS_FAILED.set(has_failed);
            ui.ctx().request_repaint();
        } else if Alert::new("Choosing a file", "Answer the desktop’s file dialog to go on.")
            .show(ui)
            .is_none()
        {
            OPEN.set(Some((button, receiver)));
        }
    }
    HAS_FAILED.take().then(|| Alert::new("This desktop has no file dialog", ADVICE))
}

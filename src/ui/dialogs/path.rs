//! A file to read, chosen in the desktop's dialog or, where there is none, typed.

use std::path::{Path, PathBuf};

use crate::ui::file_dialogs;
use crate::ui::prelude::*;

#[derive(Default)]
pub(crate) struct PathField {
    text: String,
    /// What was last handed over.
    taken: String,
    wants_focus: bool,
    takes_folders: bool,
}

impl PathField {
    pub(super) fn focused() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    /// It is handed over when the field is next shown.
    pub(crate) fn set(&mut self, path: &Path) {
        *self = Self { text: path.display().to_string(), ..Self::default() };
    }

    /// So that the same file is handed over again.
    pub(super) fn reread(&mut self) {
        self.taken.clear();
    }

    /// Like [`Self::show`], with a second button for a folder.
    pub(super) fn show_with_folders(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        extensions: &'static [&'static str],
    ) -> Option<PathBuf> {
        self.takes_folders = true;
        self.show(ui, name, extensions)
    }

    /// Returns a path once, when it has been chosen or typed.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        name: &'static str,
        extensions: &'static [&'static str],
    ) -> Option<PathBuf> {
        let (mut chosen, mut is_typing, mut entered) = (None, false, false);
        let hint = match file_dialogs::takes_dropped_files() {
            true => "Type its path, or drop it on the window",
            false => "Type its path",
        };
        let field = |ui: &mut Ui| {
            let field = ui.text_box(&mut self.text, hint).accessible_name(name);
            if !ui.is_sizing_pass() && ui.is_visible() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            (is_typing, entered) = (field.has_focus(), was_entered(&field));
        };
        let question = move |dialog| file_dialogs::showing(dialog, name, extensions).pick_file();
        ui.toolbar(field, |ui| {
            let folder = self.takes_folders.then(|| ui.secondary("A folder…"));
            let folder = folder.and_then(|button| file_dialogs::ask(&button, rfd::FileDialog::pick_folder));
            chosen = file_dialogs::ask(&ui.secondary("Choose…"), question).or(folder);
        });
        if let Some(path) = chosen {
            self.set(&path);
        }
        let is_new = !is_typing && !self.text.trim().is_empty() && (entered || self.text != self.taken);
        is_new.then(|| {
            self.taken.clone_from(&self.text);
            typed_path(&self.text)
        })
    }
}

/// Windows puts quotes around a path that is copied, and `~` is the home folder, as in a shell.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

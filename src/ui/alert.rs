//! A message that stands over everything, with or without a campaign open.

use std::path::{Path, PathBuf};

use egui::{Frame, Id, Key, Modal, Modifiers};

use super::dialogs::when_taken;
use super::prelude::*;
use crate::daybook::{Backup, Daybook};
use crate::refusal::{Refusal, Remedy};

pub(super) struct Alert {
    title: String,
    text: String,
    /// A campaign that did not open, and the backup that would.
    offer: Option<(PathBuf, Backup)>,
}

pub(super) enum Answer {
    Dismiss,
    Restore(PathBuf, Backup),
}

impl Alert {
    pub(super) fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), offer: None }
    }

    /// `None` unless a backup would help and there is one.
    pub(super) fn offering_backup(file: &Path, refusal: &Refusal) -> Option<Self> {
        refusal.remedy.filter(|&remedy| remedy == Remedy::RestoreBackup)?;
        let offer = Some((file.to_owned(), Daybook::newest_sound_backup(file)?));
        Some(Self { offer, ..Self::new("This campaign cannot be opened", refusal.to_string()) })
    }

    /// To be asked before anything beneath it reads the keyboard.
    pub(super) fn is_escaped(ui: &Ui) -> bool {
        ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
    }

    pub(super) fn show(&self, ui: &Ui) -> Option<Answer> {
        let mut answer = None;
        Modal::new(Id::unique("alert")).frame(Frame::window(ui.style())).show(ui.ctx(), |ui| {
            ui.set_width(size::DIALOG);
            ui.headline(&self.title);
            ui.label(&self.text);
            if let Some((_, backup)) = &self.offer {
                ui.bold(format!("Its newest sound backup is from {}.", when_taken(backup)));
                ui.muted("Restoring makes a new file beside this one, which is left as it is.");
            }
            ui.add_space(space::SMALL);
            let buttons = |ui: &mut Ui| {
                if let Some((file, backup)) = &self.offer
                    && ui.primary("Restore it as a copy").clicked()
                {
                    answer = Some(Answer::Restore(file.clone(), backup.clone()));
                }
                if ui.secondary("Close").clicked() {
                    answer = Some(Answer::Dismiss);
                }
            };
            ui.toolbar(|_| {}, buttons);
        });
        answer
    }
}

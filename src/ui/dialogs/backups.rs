//! The campaign's backups, any of which can be restored as a copy.

use std::path::{Path, PathBuf};

use egui::Label;

use super::{Contents, Task};
use crate::daybook::Glimpse;
use crate::daybook::{Backup, Backups, Daybook, Kept};
use crate::refusal::{Refusal, Result};
use crate::ui::action::Action;
use crate::ui::prelude::*;

pub(super) struct BackupList {
    campaign: PathBuf,
    rows: Vec<Row>,
    taking: Option<Task<()>>,
    restoring: Option<Task<Daybook>>,
    refusal: Option<Refusal>,
}

struct Row {
    backup: Backup,
    glimpse: Result<Glimpse>,
}

pub(crate) fn when_taken(backup: &Backup) -> String {
    backup.taken.format("%a %-d %b %Y, %R").to_string()
}

impl BackupList {
    pub(super) fn of(campaign: &Path) -> Self {
        let rows =
            Backups::of(campaign).list().into_iter().map(|backup| Row { glimpse: backup.glimpse(), backup });
        Self {
            campaign: campaign.to_owned(),
            rows: rows.collect(),
            taking: None,
            restoring: None,
            refusal: None,
        }
    }

    /// Returns the backup to restore.
    fn table(&self, ui: &mut Ui) -> Option<Backup> {
        let columns = [
            Column::Text("Taken", 1.8),
            Column::Text("Game date", 1.5),
            Column::Text("Kept", 0.8),
            Column::Wide("Last action"),
            Column::Figure("", 0.8),
        ];
        let mut chosen = None;
        ui.table("backups", &columns, &self.rows, size::ASIDE, |ui, Row { backup, glimpse }, column| match (
            column, glimpse,
        ) {
            (0, _) => _ = ui.label(when_taken(backup)),
            (1, Ok(glimpse)) => _ = ui.label(glimpse.game_date.as_deref().unwrap_or_default()),
            (2, _) => {
                ui.muted(match backup.kept {
                    Kept::As(generation) => generation.label(),
                    Kept::ForGood => "For good",
                    Kept::NoLonger => "For now",
                });
            }
            (3, Ok(glimpse)) => {
                _ = ui.add(Label::new(glimpse.last_action.as_deref().unwrap_or("None yet")).truncate())
            }
            (3, Err(refusal)) => _ = ui.muted("Cannot be read").on_hover_text(refusal.to_string()),
            (_, Ok(_)) if ui.act_on("Restore", &when_taken(backup)) => chosen = Some(backup.clone()),
            _ => {}
        });
        chosen
    }
}

impl Contents for BackupList {
    fn title(&self) -> String {
        Action::Backups.label().to_owned()
    }

    fn width(&self) -> f32 {
        size::DIALOG + 3.5 * size::CELL
    }

    fn is_busy(&self) -> bool {
        self.taking.is_some() || self.restoring.is_some()
    }

    fn body(&mut self, ui: &mut Ui, _: &Scene<'_>) {
        if self.is_busy() {
            ui.disable();
        }
        ui.muted("One is taken every ten minutes of play, and when the campaign closes. Restoring opens a copy, and leaves this file as it is.");
        if self.rows.is_empty() {
            ui.label("There are none yet.");
        } else if let Some(backup) = self.table(ui) {
            let campaign = self.campaign.clone();
            self.restoring = Some(Task::start(move |_| Daybook::restore_backup(&campaign, &backup)));
        }
        ui.caption(format!("Kept in {}", Backups::of(&self.campaign).folder().display()));
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if let Some(taken) = Task::watch(&mut self.taking, ui) {
            *self = Self { refusal: taken.err(), ..Self::of(&self.campaign) };
        }
        match Task::watch(&mut self.restoring, ui) {
            Some(Ok(copy)) => scene.desk().restored = Some(copy),
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        if let Some(refusal) = &self.refusal {
            ui.error(refusal.to_string());
        }
    }

    fn buttons(&mut self, ui: &mut Ui, _: &Scene<'_>) -> bool {
        if self.is_busy() {
            ui.disable();
        }
        let is_done = ui.primary("Done").clicked();
        if ui.secondary("Back up now").clicked() {
            let backups = Backups::of(&self.campaign);
            self.taking = Some(Task::start(move |_| backups.take_if_changed()));
            ui.ctx().request_repaint();
        }
        is_done
    }
}

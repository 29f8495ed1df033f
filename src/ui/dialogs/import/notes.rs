//! A vault on its way in: the kind of each note, and what becomes of it.

use std::sync::Arc;

use itertools::Itertools;

use super::{Preview, all_warnings};
use crate::campaign::facts::{Note, PAGE_KINDS, PagePicture, SESSION};
use crate::exchange::{Fate, Plan, Vault, VaultChoices, VaultPlan};
use crate::refusal::Result;
use crate::ui::dialogs::{PANE_HEIGHT, Task, pane};
use crate::ui::prelude::*;

pub(super) struct Notes {
    vault: Arc<Vault>,
    /// Each folder, before its notes.
    rows: Vec<Row>,
    choices: VaultChoices,
    planning: Option<Task<VaultPlan>>,
    plan: Option<Result<VaultPlan>>,
}

enum Row {
    Folder(String),
    /// Which of the vault's.
    Note(usize),
}

impl Notes {
    pub(super) fn new(vault: Vault, scene: &Scene<'_>) -> Self {
        let folder =
            |index: &usize| vault.notes[*index].path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut rows = Vec::new();
        for (folder, notes) in &(0..vault.notes.len()).sorted_by_key(folder).chunk_by(folder) {
            rows.extend((!folder.is_empty()).then(|| Row::Folder(folder.to_owned())));
            rows.extend(notes.map(Row::Note));
        }
        // A campaign in which nothing has happened has no dates that a new calendar would rename.
        let takes_calendar = vault.calendar.is_some() && scene.campaign().entry_count() == 0;
        let choices = VaultChoices { takes_calendar, ..VaultChoices::default() };
        Self { vault: Arc::new(vault), rows, choices, planning: None, plan: None }
    }

    fn ready(&self) -> Option<&VaultPlan> {
        self.plan.as_ref()?.as_ref().ok().filter(|_| self.planning.is_none())
    }

    fn list(&mut self, ui: &mut Ui, height: f32) {
        let kinds = || {
            let kinds = PAGE_KINDS.iter().map(|(kind, _)| *kind).chain([SESSION]).unique();
            kinds.map(|kind| (kind, capitalised(kind))).collect()
        };
        let fates = self.plan.iter().flatten().next().map_or(&[][..], |plan| &plan.fates);
        let columns = [Column::Wide("Note"), Column::Text("Kind", 1.3), Column::Text("Here", 0.9)];
        let mut picked = None;
        ui.table("notes", &columns, &self.rows, height, |ui, row, column| match (row, column) {
            (Row::Folder(path), 0) => {
                _ = ui.bold(path.rsplit('/').next().unwrap_or_default()).on_hover_text(path)
            }
            (Row::Folder(path), 1) => {
                let kind = ui
                    .push_id(path, |ui| ui.picker(&format!("Kind of all in {path}"), "All as…", kinds))
                    .inner;
                picked = kind.map(|kind| (path.clone(), kind)).or(picked.take());
            }
            (&Row::Note(index), 0) => {
                ui.add_space(space::ITEM);
                ui.label(&self.vault.notes[index].page.title);
            }
            (&Row::Note(index), 1) if self.vault.notes[index].is_a_page() => {
                let note = &self.vault.notes[index];
                let (name, kind) = (
                    format!("Kind of {}", note.page.title),
                    self.choices.kind_of(note).unwrap_or(&note.page.kind),
                );
                let kind = ui.push_id(index, |ui| ui.picker(&name, &capitalised(kind), kinds)).inner;
                picked = kind.map(|kind| (note.path.clone(), kind)).or(picked.take());
            }
            (&Row::Note(index), 2) => _ = ui.muted(fates.get(index).map_or("", |fate| fate.label())),
            _ => {}
        });
        if let Some((path, kind)) = picked {
            self.choices.kinds.retain(|within, _| !std::path::Path::new(within).starts_with(&path));
            self.choices.kinds.insert(path, kind.to_owned());
        }
    }

    fn summary(&mut self, ui: &mut Ui) {
        ui.section("What comes in");
        match &self.plan {
            None => {}
            Some(Err(refusal)) => ui.error(refusal.to_string()),
            Some(Ok(VaultPlan { plan, fates })) => {
                let of_notes = Fate::ALL
                    .iter()
                    .map(|fate| (fate.label(), fates.iter().filter(|other| *other == fate).count()));
                let others = [("Pictures", plan.count::<PagePicture>()), ("Dates", plan.count::<Note>())];
                for (name, amount) in of_notes.chain(others).filter(|(_, amount)| *amount > 0) {
                    ui.fact_row(name, |ui| _ = ui.label(grouped(amount as i64)));
                }
                ui.caption("The players see a page only once you reveal it, and never its comments, properties or secret parts.");
                if fates.contains(&Fate::Kept) || self.choices.overwrites {
                    ui.checkbox(&mut self.choices.overwrites, "Replace pages that were edited here");
                }
            }
        }
        if let Some(calendar) = &self.vault.calendar {
            ui.checkbox(&mut self.choices.takes_calendar, "Take its calendar too");
            ui.caption(format!("{}, in which today is {}", calendar.label, calendar.today()));
        }
        if let Some(Ok(VaultPlan { plan, .. })) = &self.plan {
            all_warnings(ui, &plan.warnings);
        }
        self.plan = Task::watch(&mut self.planning, ui).or(self.plan.take());
    }
}

impl Preview for Notes {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (before, height) = (self.choices.clone(), PANE_HEIGHT - size::CONTROL);
        ui.add_space(space::SMALL);
        ui.horizontal_top(|ui| {
            let left = egui::vec2(ui.available_width() * 0.6, height);
            ui.allocate_ui(left, |ui| ui.vertical(|ui| self.list(ui, height - size::CONTROL)));
            ui.add_space(space::ITEM);
            pane(ui, "summary", height, |ui| self.summary(ui));
        });
        if before != self.choices || (self.plan.is_none() && self.planning.is_none()) {
            let (vault, choices, history) = (self.vault.clone(), self.choices.clone(), scene.history.clone());
            self.planning = Some(Task::start(move |progress| vault.plan(&choices, &history, progress)));
            ui.ctx().request_repaint();
        }
    }

    fn amount(&self) -> Option<String> {
        let VaultPlan { fates, .. } = self.ready().filter(|ready| !ready.plan.is_empty())?;
        let coming = fates.iter().filter(|fate| matches!(fate, Fate::New | Fate::Updated)).count();
        Some(if coming == 0 { "the rest".to_owned() } else { count(coming as i64, "note") })
    }

    fn plan(&self, _: &History) -> Option<Result<Plan>> {
        self.ready().map(|ready| Ok(ready.plan.clone()))
    }

    fn has_two_panes(&self) -> bool {
        true
    }
}

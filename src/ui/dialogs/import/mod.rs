//! Bringing in another tool's file or folder: what it is, a preview, and one undo step.

mod calendar;
mod entries;
mod map;
mod notes;
mod rules;
mod spreadsheet;

use std::path::{Path, PathBuf};

pub(crate) use self::calendar::calendar_report;
use super::{Contents, PathField, Task};
use crate::daybook::Daybook;
use crate::exchange::{ImportKind, Incoming, Plan};
use crate::refusal::{Refusal, Result};
use crate::ui::notice::Notice;
use crate::ui::prelude::*;
use crate::ui::widgets::is_confirmed_with_ctrl;

pub(crate) const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "xlsx", "ods", "json", "md", "wxx", "toml"];

/// What has been read, with the choices that are left to make.
trait Preview {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>);

    /// "12 characters", once it can be imported.
    fn amount(&self) -> Option<String>;

    /// Only asked for when there is an amount.
    fn plan(&self, history: &History) -> Option<Result<Plan>>;

    fn has_two_panes(&self) -> bool {
        false
    }
}

#[derive(Default)]
pub(super) struct Import {
    kind: ImportKind,
    /// The file that the kind was last recognised or chosen for.
    file: Option<PathBuf>,
    path: PathField,
    reading: Option<Task<(ImportKind, Result<Incoming>)>>,
    preview: Option<Box<dyn Preview>>,
    /// The campaign as the import leaves it, and what to say of it.
    saving: Option<Task<(Daybook, Notice)>>,
    refusal: Option<Refusal>,
    is_done: bool,
}

fn purpose(kind: ImportKind) -> &'static str {
    match kind {
        ImportKind::Characters => {
            "A CSV, xlsx or ods file with a character to a row, an actor of Foundry’s dnd5e, or an Adventurers League log."
        }
        ImportKind::Sessions => {
            "A CSV, xlsx or ods file with the columns title, played, character and xp. Rows with one title and date are one session."
        }
        ImportKind::Notes => {
            "A folder of Markdown notes, such as an Obsidian vault, or one note. Each becomes a page, for the GM only until it is revealed."
        }
        ImportKind::Calendar => {
            "An export of Fantasy Calendar, Simple Calendar, Calendarium, donjon or this program. Today takes the file’s current date, and nothing moves."
        }
        ImportKind::Map => {
            "A hex map of Worldographer or Text Mapper. It takes the place of the campaign’s map."
        }
        ImportKind::Table => "A roll table of Foundry, a spreadsheet, or a list with a row to a line.",
        ImportKind::Rules => {
            "A TOML file of house rules. It changes only what it names, and the campaign keeps its own copy."
        }
    }
}

fn preview_of(incoming: Incoming, scene: &Scene<'_>) -> Box<dyn Preview> {
    match incoming {
        Incoming::Sheets(records, sheets) => {
            Box::new(spreadsheet::Spreadsheet::new(records, scene.campaign().header().ruleset, sheets))
        }
        Incoming::Entries(plan) => plan,
        Incoming::Notes(vault) => Box::new(notes::Notes::new(*vault, scene)),
        Incoming::Calendar(imported) => imported,
        Incoming::Map(imported) => Box::new(map::Map::new(imported)),
        Incoming::Rules(file) => Box::new(rules::Rules::new(*file)),
    }
}

/// Unlike a notice's list, this leaves none out that a person would read.
fn all_warnings(ui: &mut Ui, warnings: &[String]) {
    const MOST_LISTED: usize = 500;
    for warning in warnings.iter().take(MOST_LISTED) {
        ui.warning(warning);
    }
    if warnings.len() > MOST_LISTED {
        ui.caption(format!("and {} more", warnings.len() - MOST_LISTED));
    }
}

impl Import {
    pub(super) fn new() -> Self {
        Self { path: PathField::focused(), ..Self::default() }
    }

    pub(super) fn of(path: &Path) -> Self {
        let mut import = Self::default();
        import.path.set(path);
        import
    }

    pub(super) fn of_kind(kind: ImportKind) -> Self {
        Self { kind, ..Self::new() }
    }

    /// A new file is recognised by its content. The same one again is read as the tab says.
    fn read(&mut self, path: PathBuf, scene: &Scene<'_>) {
        let is_new = self.file.replace(path.clone()).as_ref() != Some(&path);
        let (kind, history) = (self.kind, scene.history.clone());
        (self.preview, self.refusal) = (None, None);
        self.reading = Some(Task::start(move |progress| {
            let kind = if is_new { ImportKind::of(&path, kind, progress)? } else { kind };
            Ok((kind, kind.read(&path, &history, progress)))
        }));
    }

    /// Through a second hold on the campaign's file, which then takes the place of the window's.
    fn save(&mut self, what: String, scene: &Scene<'_>) {
        let Some(plan) = self.preview.as_ref().and_then(|preview| preview.plan(scene.history)) else {
            return;
        };
        let file = scene.desk().daybook.path().to_owned();
        self.saving = Some(Task::start(move |progress| {
            let mut daybook = Daybook::open(&file)?;
            let (_, warnings) = plan?.apply(&what, &mut daybook, progress)?;
            let result = Some("One undo takes it all back.".to_owned());
            Ok((daybook, Notice::Done { title: format!("Imported {what}"), result, warnings }))
        }));
    }
}

impl Contents for Import {
    fn title(&self) -> String {
        "Import".to_owned()
    }

    fn width(&self) -> f32 {
        if self.preview.as_ref().is_some_and(|preview| preview.has_two_panes()) {
            super::WIDE
        } else {
            size::DIALOG
        }
    }

    fn is_busy(&self) -> bool {
        self.saving.is_some()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if self.is_busy() {
            ui.disable();
        }
        if ui.tabs(&mut self.kind) {
            (self.preview, self.reading, self.refusal) = (None, None, None);
            self.path.reread();
        }
        if let Some(path) = self.path.show_with_folders(ui, "The file to import", EXTENSIONS) {
            self.read(path, scene);
        }
        match &mut self.preview {
            Some(preview) => preview.show(ui, scene),
            None => {
                ui.muted(purpose(self.kind));
                if self.file.is_none() {
                    ui.caption("Any file is recognised by what is in it, whichever tab is open.");
                }
            }
        }
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if let Some(read) = Task::watch(&mut self.reading, ui) {
            self.kind = read.as_ref().map_or(self.kind, |(kind, _)| *kind);
            match read.and_then(|(_, incoming)| incoming) {
                Ok(incoming) => self.preview = Some(preview_of(incoming, scene)),
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        match Task::watch(&mut self.saving, ui) {
            Some(Ok((daybook, notice))) => {
                if self.kind == ImportKind::Map {
                    scene.go_to(Destination::WholeMap);
                }
                let mut desk = scene.desk();
                (desk.daybook, desk.notice, self.is_done) = (daybook, Some(notice), true);
            }
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        if let Some(refusal) = &self.refusal {
            egui::ScrollArea::vertical()
                .id_salt("refusal")
                .max_height(2.0 * size::CELL)
                .show(ui, |ui| ui.error(refusal.to_string()));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        // The dialog stays until it is known whether the import was saved before it could stop.
        if let Some(saving) = &self.saving {
            if ui.secondary("Cancel").clicked() {
                saving.cancel();
            }
            return false;
        }
        if let Some(what) = self.preview.as_ref().and_then(|preview| preview.amount())
            && (ui.primary(&format!("Import {what}")).clicked() || is_confirmed_with_ctrl(ui))
        {
            self.refusal = None;
            self.save(what, scene);
            ui.ctx().request_repaint();
        }
        let is_cancelled = ui.secondary("Cancel").clicked();
        // For a file that has been corrected since.
        if (self.preview.is_some() || self.refusal.is_some()) && ui.secondary("Read it again").clicked() {
            self.file.take_if(|_| self.preview.is_none());
            self.path.reread();
            ui.ctx().request_repaint();
        }
        self.is_done || is_cancelled
    }
}

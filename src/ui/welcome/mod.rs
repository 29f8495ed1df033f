//! The first screen: recent campaigns, a new one, or the sample.

mod new_campaign;
mod samples;

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Frame, RichText};
use serde::{Deserialize, Serialize};

use super::dialogs::{PathField, Task, typed_path};
use super::prelude::*;
use super::theme::font;
use super::{TITLE, file_dialogs};
use crate::daybook::{Daybook, EXTENSION, NewCampaign};
use crate::exchange::{ImportedCalendar, JsonFile, read_campaign};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result};

const MOST_RECENT: usize = 6;
const STORAGE_KEY: &str = "welcome";

pub(super) struct Welcome {
    remembered: Remembered,
    name: String,
    ruleset: Ruleset,
    /// One that is built in, or `None` for the file's.
    calendar: Option<&'static str>,
    calendar_file: PathField,
    imported: Option<ImportedCalendar>,
    bringing: Option<Task<Brought>>,
    first_date: String,
    form: FormState,
    /// Why a campaign did not open.
    pub(super) refusal: Option<Refusal>,
    /// A file dialog gave nothing, which is also what happens where the desktop has none.
    typed_path: Option<String>,
}

/// What the welcome screen leads to.
pub(super) enum Choice {
    File(PathBuf),
    Made(Box<Result<Daybook>>),
}

impl Choice {
    fn made(campaign: Result<Daybook>) -> Self {
        Self::Made(Box::new(campaign))
    }
}

/// What a JSON file turns out to be.
enum Brought {
    Campaign(Daybook),
    Calendar(ImportedCalendar),
}

#[derive(Serialize, Deserialize)]
struct Remembered {
    folder: PathBuf,
    recent: Vec<(String, PathBuf)>,
}

impl Welcome {
    pub(super) fn new(storage: Option<&dyn eframe::Storage>, folder: PathBuf) -> Self {
        let remembered = storage
            .and_then(|storage| eframe::get_value(storage, STORAGE_KEY))
            .unwrap_or(Remembered { folder, recent: Vec::new() });
        let (name, first_date) = Default::default();
        Self {
            remembered,
            name,
            ruleset: Ruleset::default(),
            calendar: Some("plain"),
            calendar_file: PathField::default(),
            imported: None,
            bringing: None,
            first_date,
            form: FormState::default(),
            refusal: None,
            typed_path: None,
        }
    }

    pub(super) fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, STORAGE_KEY, &self.remembered);
    }

    pub(super) fn remember(&mut self, daybook: &Daybook) {
        let path = std::path::absolute(daybook.path()).unwrap_or_else(|_| daybook.path().to_owned());
        let recent = &mut self.remembered.recent;
        recent.retain(|(_, other)| *other != path);
        recent.insert(0, (daybook.history().campaign().header().name.clone(), path));
        recent.truncate(MOST_RECENT);
        (self.refusal, self.typed_path) = (None, None);
    }

    /// An exported campaign becomes a new one in the folder, and a calendar that of the next new one.
    pub(super) fn bring(&mut self, path: &Path) {
        let (path, folder) = (path.to_owned(), self.remembered.folder.clone());
        (self.refusal, self.imported) = (None, None);
        self.bringing = Some(Task::start(move |progress| match JsonFile::read(&path)? {
            file if file.is_a_campaign() => {
                let campaign = read_campaign(&file, progress)?;
                Daybook::restore(&Daybook::unused_path(&folder, &campaign.header().name)?, &campaign)
                    .map(Brought::Campaign)
            }
            file => ImportedCalendar::of(&file).map(Brought::Calendar),
        }));
    }

    fn brought(&mut self, ui: &mut Ui) -> Option<Result<Daybook>> {
        match Task::watch(&mut self.bringing, ui)? {
            Ok(Brought::Calendar(imported)) => {
                self.name = if self.name.is_empty() {
                    imported.calendar.spec().name.clone()
                } else {
                    self.name.clone()
                };
                (self.calendar, self.imported) = (None, Some(imported));
                None
            }
            Ok(Brought::Campaign(daybook)) => Some(Ok(daybook)),
            Err(refusal) => Some(Err(refusal)),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        let mut opened = None;
        let margin = egui::vec2(
            ((ui.available_width() - size::DIALOG - size::ASIDE) / 2.0).max(space::PAGE),
            space::PAGE,
        );
        CentralPanel::default().frame(Frame::new().fill(ui.palette().ground)).show(ui, |ui| {
            let headroom = (ui.available_height() - size::DIALOG) / 3.0;
            ui.scrolling("welcome", |ui| {
                ui.add_space(margin.y.max(headroom));
                let page = ui.available_rect_before_wrap().shrink2(egui::vec2(margin.x, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(page), |ui| {
                    ui.label(RichText::new(TITLE).font(font::banner()));
                    ui.muted("Say how much time has passed. See whose wounds have closed, what is ready and how far everyone has come.");
                    ui.add_space(space::PAGE);
                    for refusal in self.refusal.iter() { ui.error(refusal.to_string()); }
                    let brought = self.brought(ui).map(Choice::made);
                    ui.spacing_mut().item_spacing.x = space::PAGE;
                    ui.columns_const(|[left, right]| {
                        for ui in [&mut *left, &mut *right] { ui.spacing_mut().item_spacing.x = space::ITEM; }
                        opened = brought.or(self.existing(left)).or(self.new_campaign(right).map(Ok).map(Choice::made));
                    });
                });
            });
        });
        opened
    }

    fn existing(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.section("Your campaigns");
        let chosen = ui.card(|ui| self.recent(ui).or(self.browse(ui)));
        ui.add_space(space::CARD);
        ui.section("Look around first");
        let sample =
            ui.card(samples::offer).map(|game| NewCampaign::sample(game)?.create_in(&self.remembered.folder));
        chosen.map(Choice::File).or(sample.map(Choice::made))
    }

    fn recent(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut chosen = None;
        for (name, path) in &self.remembered.recent {
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
            let file = Path::new(folder).join(path.file_name().unwrap_or_default());
            if ui.title_link(name).on_hover_text(path.display().to_string()).clicked() {
                chosen = Some(path.clone());
            }
            ui.add_space(-space::SMALL);
            ui.add(egui::Label::new(RichText::new(file.display().to_string()).small().weak()).truncate());
            ui.rule();
        }
        if self.remembered.recent.is_empty() {
            ui.muted("The campaigns that you open will be listed here.");
        }
        chosen
    }

    fn browse(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let mut chosen = None;
        ui.horizontal(|ui| {
            let (button, folder) = (ui.secondary("Open a file…"), self.remembered.folder.clone());
            let picked = file_dialogs::ask(&button, move |dialog| {
                // The folder is made only with the first campaign, and zenity cannot start in one that is not there.
                let start = folder.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
                let dialog =
                    file_dialogs::showing(dialog, "Campaigns and their exports", &[EXTENSION, "json"]);
                dialog.set_directory(start).pick_file()
            });
            if button.clicked() || picked.is_some() {
                self.typed_path = picked.is_none().then(String::new);
                chosen = picked;
            }
            if file_dialogs::takes_dropped_files() {
                ui.caption("or drop one on the window");
            }
        });
        if let Some(path) = &mut self.typed_path {
            ui.caption("You can also type its path.");
            if was_entered(&ui.search_box(path, "Path of a campaign")) {
                chosen = Some(typed_path(path));
            }
        }
        chosen
    }
}

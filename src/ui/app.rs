//! The window's state: the welcome screen, or one open campaign.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use egui::{CentralPanel, Frame, Ui, ViewportCommand};

use super::action::Action;
use super::alert::{Alert, Answer};
use super::desk::Desk;
use super::dialogs::Dialog;
use super::dialogs::IMPORTED;
use super::notice::Notice;
use super::scene::Scene;
use super::screens::Screens;
use super::theme::{self, space};
use super::welcome::{Choice, Welcome};
use super::widgets::Texts;
use super::{TITLE, chrome, file_dialogs};
use crate::daybook::Daybook;
use crate::refusal::Result;
use crate::ui::jotter::Jotter;
use crate::ui::players::PlayersWindow;

/// While a file is being read.
const BETWEEN_LOOKS: Duration = Duration::from_millis(60);

/// The whole window, as an [`eframe::App`].
pub struct App {
    welcome: Welcome,
    open: Option<(Desk, Screens)>,
    pub(super) alert: Option<Alert>,
    /// The file that the program was started with, while it is still being read.
    pub(super) opening: Option<(PathBuf, JoinHandle<Result<Daybook>>)>,
    title: String,
}

impl App {
    /// Starts at the welcome screen. New campaigns go to `folder` unless the user picks another.
    pub fn new(creation: &eframe::CreationContext<'_>, folder: PathBuf) -> Self {
        theme::install(&creation.egui_ctx);
        Self {
            welcome: Welcome::new(creation.storage, folder),
            open: None,
            alert: None,
            opening: None,
            title: TITLE.to_owned(),
        }
    }

    /// Opens a campaign, offers to import any other file that it knows, or says in the window why it cannot.
    pub fn open(&mut self, file: &Path) {
        self.open_by(file, || Daybook::open(file));
    }

    fn open_by(&mut self, file: &Path, read: impl FnOnce() -> Result<Daybook>) {
        match (crate::files::extension(file).as_str(), &mut self.open) {
            (extension, Some((desk, _))) if file.is_dir() || IMPORTED.contains(&extension) => {
                desk.dialog = Some(Dialog::import(Some(file)))
            }
            ("json", None) => self.welcome.bring(file),
            _ => match read() {
                Err(refusal) if let Some(offer) = Alert::offering_backup(file, &refusal) => {
                    self.alert = Some(offer)
                }
                opened => self.take_up(opened),
            },
        }
    }

    /// Takes up the file once it is read. Until then it says so, and returns `true`.
    fn wait_for_the_file(&mut self, ui: &mut Ui) -> bool {
        // The window stays hidden until its first frame is painted, so that one holds nothing.
        if self.opening.is_some() && ui.ctx().cumulative_frame_nr() == 0 {
            ui.painter().rect_filled(ui.max_rect(), 0, ui.palette().ground);
            ui.ctx().request_repaint();
            return true;
        }
        if let Some((file, reading)) = self.opening.take_if(|(_, reading)| reading.is_finished()) {
            self.open_by(&file, || reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        let Some((file, _)) = &self.opening else { return false };
        ui.ctx().request_repaint_after(BETWEEN_LOOKS);
        CentralPanel::default().frame(Frame::new().fill(ui.palette().ground)).show(ui, |ui| {
            ui.centered_and_justified(|ui| {
                ui.muted(format!("Opening {}…", file.file_stem().unwrap_or_default().display()))
            })
        });
        true
    }

    fn take_up_restored(&mut self, restored: Result<Daybook>) {
        let result = restored.as_ref().ok().map(|copy| format!("You are now in {}", copy.path().display()));
        self.take_up(restored);
        if let (Some(_), Some((desk, _))) = (&result, &mut self.open) {
            desk.notice =
                Some(Notice::Done { title: "Restored as a copy".to_owned(), result, warnings: Vec::new() });
        }
    }

    fn show_alert(&mut self, ui: &Ui) {
        self.alert = file_dialogs::watch(ui).or(self.alert.take());
        let Some(answer) = self.alert.as_ref().and_then(|alert| alert.show(ui)) else { return };
        self.alert = None;
        ui.ctx().request_repaint();
        if let Answer::Restore(file, backup) = answer {
            self.take_up_restored(Daybook::restore_backup(&file, &backup));
        }
    }

    fn take_up(&mut self, opened: Result<Daybook>) {
        match (opened, &mut self.open) {
            (Ok(daybook), _) => {
                self.welcome.remember(&daybook);
                self.open = Some((Desk::new(daybook), Screens::default()));
            }
            (Err(refusal), Some((desk, _))) => desk.notice = Some(Notice::Refused(refusal)),
            (Err(refusal), None) => self.welcome.refusal = Some(refusal),
        }
    }

    fn retitle(&mut self, ui: &Ui, frame: &mut eframe::Frame) {
        let campaign = self.open.as_ref().map(|(desk, _)| desk.daybook.title());
        let title = campaign.map_or_else(|| TITLE.to_owned(), |name| format!("{name} – {TITLE}"));
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
            // The list of recent campaigns has changed too, and must outlast a crash.
            if let Some(storage) = frame.storage_mut() {
                self.welcome.save(storage);
                storage.flush();
            }
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        super::zoom::fit_the_screen(ui.ctx());
        super::zoom::fit(ui.ctx());
        if self.wait_for_the_file(ui) {
            return;
        }
        self.alert.take_if(|_| Alert::is_escaped(ui));
        if let Some(dropped) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(&dropped);
        }
        match &mut self.open {
            Some((desk, screens)) => show_campaign(ui, desk, screens),
            None => match self.welcome.show(ui).inspect(|_| ui.ctx().request_repaint()) {
                Some(Choice::File(file)) => self.open(&file),
                Some(Choice::Made(made)) => self.take_up(*made),
                None => {}
            },
        }
        if let Some(copy) = self.open.as_mut().and_then(|(desk, _)| desk.restored.take()) {
            self.take_up_restored(Ok(copy));
        }
        if let Some((desk, _)) = self.open.take_if(|(desk, _)| desk.wants_to_close) {
            self.welcome.remember(&desk.daybook);
        }
        self.show_alert(ui);
        self.retitle(ui, frame);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.welcome.save(storage);
    }
}

fn show_campaign(ui: &mut Ui, desk: &mut Desk, screens: &mut Screens) {
    let ctx = ui.ctx().clone();
    desk.daybook.keep_watch(move || ctx.request_repaint());
    if ui.input(|input| input.events.iter().any(may_act)) {
        desk.daybook.take_in_changes();
    }
    desk.keep_typed_words(ui.ctx());
    desk.players.take_keys(ui);
    let history = desk.daybook.history().clone();
    let scene = Scene::new(&history, desk);
    let has_dialog = scene.desk().dialog.is_some();
    if !has_dialog && let Some(action) = Action::pressed(ui.ctx(), scene.game()) {
        scene.act(action);
        ui.ctx().request_repaint();
    }
    chrome::show(ui, &scene);
    PlayersWindow::show(ui, &scene);
    Jotter::show(ui, &scene);
    Notice::show(ui, &scene);
    let page = Frame::new().fill(ui.palette().ground).inner_margin(space::PAGE);
    CentralPanel::default().frame(page).show(ui, |ui| screens.show(ui, &scene));

    Dialog::show(ui, &scene);
    desk.wake_to_keep_words(ui.ctx());
    if desk.mark_the_trail() || !Arc::ptr_eq(&history, desk.daybook.history()) || desk.destination.is_some() {
        ui.ctx().request_repaint();
    }
}

fn may_act(event: &egui::Event) -> bool {
    use egui::Event::{AccessKitActionRequest, Key, PointerButton};
    matches!(event, Key { .. } | PointerButton { .. } | AccessKitActionRequest(_))
}

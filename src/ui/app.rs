//! The window's state: the welcome screen, or one open campaign.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{CentralPanel, Frame, Ui, ViewportCommand};

use super::action::Action;
use super::desk::Desk;
use super::dialogs::Dialog;
use super::notice::Notice;
use super::scene::Scene;
use super::screens::Screens;
use super::theme::{self, space};
use super::welcome::Welcome;
use super::widgets::Texts;
use super::{TITLE, chrome};
use crate::daybook::Daybook;
use crate::refusal::Result;

/// The whole window, as an [`eframe::App`].
pub struct App {
    welcome: Welcome,
    open: Option<(Desk, Screens)>,
    title: String,
}

impl App {
    /// Starts at the welcome screen. New campaigns go to `folder` unless the user picks another.
    pub fn new(creation: &eframe::CreationContext<'_>, folder: PathBuf) -> Self {
        theme::install(&creation.egui_ctx);
        Self { welcome: Welcome::new(creation.storage, folder), open: None, title: TITLE.to_owned() }
    }

    /// Opens a campaign, offers to import any other file that it knows, or says in the window why it cannot.
    pub fn open(&mut self, file: &Path) {
        match (crate::files::extension(file).as_str(), &mut self.open) {
            ("csv" | "tsv" | "xlsx" | "json", Some((desk, _))) => {
                desk.dialog = Some(Dialog::import(Some(file)))
            }
            ("json", None) => self.welcome.bring(file),
            _ => self.take_up(Daybook::open(file)),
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

    fn retitle(&mut self, ui: &Ui) {
        let campaign = self.open.as_ref().map(|(desk, _)| &desk.daybook.history().campaign().header().name);
        let title = campaign.map_or_else(|| TITLE.to_owned(), |name| format!("{name} – {TITLE}"));
        if title != self.title {
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if let Some(dropped) =
            ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
        {
            self.open(&dropped);
        }
        match &mut self.open {
            Some((desk, screens)) => show_campaign(ui, desk, screens),
            None => self.welcome.show(ui).into_iter().for_each(|opened| self.take_up(opened)),
        }
        if let Some((desk, _)) = self.open.take_if(|(desk, _)| desk.wants_to_close) {
            self.welcome.remember(&desk.daybook);
        }
        self.retitle(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.welcome.save(storage);
    }
}

fn show_campaign(ui: &mut Ui, desk: &mut Desk, screens: &mut Screens) {
    // Another program can have written only while the user was away from the window.
    let came_back = ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
    if came_back && let Err(refusal) = desk.daybook.refresh() {
        desk.notice = Some(Notice::Refused(refusal));
    }
    let history = desk.daybook.history().clone();
    let scene = Scene::new(&history, desk);
    let has_dialog = scene.desk().dialog.is_some();
    if !has_dialog && let Some(action) = Action::pressed(ui.ctx()) {
        scene.act(action);
        ui.ctx().request_repaint();
    }
    chrome::show(ui, &scene);
    let page = Frame::new().fill(ui.palette().ground).inner_margin(space::PAGE);
    CentralPanel::default().frame(page).show(ui, |ui| screens.show(ui, &scene));
    Notice::show(ui, &scene);
    Dialog::show(ui, &scene);
    if !Arc::ptr_eq(&history, desk.daybook.history()) {
        ui.ctx().request_repaint();
    }
}

//! A second window, for a television or a shared screen. It draws only the players' version of the
//! campaign, as of the party's now.

mod bar;
mod board;
mod page;
mod slide;

use std::sync::{Arc, Weak};

use egui::{CentralPanel, Frame, Key, Vec2, ViewportBuilder, ViewportId};

use self::slide::{Slide, Textures};
use super::action::Action;
use super::prelude::*;
use crate::campaign::facts::Reveal;
use crate::campaign::world::PageKey;
use crate::daybook::{Command, Draft};
use crate::picture::Picture;
use crate::refusal::{Refusal, Result};

const TITLE: &str = "Players’ window";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayersAction {
    Open,
    FullScreen,
    Blank,
    Freeze,
}

impl PlayersAction {
    pub(crate) const ALL: [Self; 4] = [Self::Open, Self::FullScreen, Self::Blank, Self::Freeze];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Open => TITLE,
            Self::FullScreen => "Players’ window: full screen",
            Self::Blank => "Players’ window: blank",
            Self::Freeze => "Players’ window: freeze",
        }
    }

    pub(crate) fn key(self) -> Key {
        match self {
            Self::Open => Key::F10,
            Self::FullScreen => Key::F11,
            Self::Blank => Key::F12,
            Self::Freeze => Key::F9,
        }
    }
}

/// What the game master has pressed Show on.
#[derive(Clone, PartialEq)]
pub(crate) enum Handout {
    Page(PageKey),
    Picture(Picture),
}

#[derive(Default)]
pub(crate) struct PlayersWindow {
    is_open: bool,
    is_blank: bool,
    is_frozen: bool,
    is_full_screen: bool,
    handout: Option<Handout>,
    slide: Option<(Arc<Slide>, Textures)>,
    /// What the latest slide, finished or not, is made from.
    source: (Weak<History>, Option<Handout>),
    /// It takes a whole replay and a drawing of the map, so it is made on another thread.
    making: Option<std::sync::mpsc::Receiver<Result<Slide>>>,
    fault: Option<Refusal>,
}

impl PlayersWindow {
    pub(crate) fn act(&mut self, action: PlayersAction) {
        match action {
            PlayersAction::Open if self.is_open => *self = Self::default(),
            PlayersAction::Open => self.is_open = true,
            PlayersAction::FullScreen => (self.is_open, self.is_full_screen) = (true, !self.is_full_screen),
            PlayersAction::Blank => self.is_blank = self.is_open && !self.is_blank,
            PlayersAction::Freeze => self.is_frozen = self.is_open && !self.is_frozen,
        }
    }

    /// Its keys work in both windows, and under a dialog too.
    pub(super) fn take_keys(&mut self, ui: &Ui) {
        for action in PlayersAction::ALL {
            if ui.input_mut(|input| input.consume_shortcut(&Action::Players(action).shortcut())) {
                self.act(action);
                ui.ctx().request_repaint_of(ViewportId::ROOT);
            }
        }
    }

    /// The window itself, and the bar in the game master's that says what it shows.
    pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
        let mut desk = scene.desk();
        let window = &mut desk.players;
        if !window.is_open {
            return;
        }
        window.keep_up(ui, scene.history);
        window.bar(ui, scene.history);
        let usual = Vec2::from(size::PLAYERS_WINDOW);
        let room = ui
            .input(|input| input.viewport().monitor_size)
            .map_or(1.0, |screen| (0.9 * screen / usual).min_elem());
        let viewport = ViewportBuilder::default()
            .with_title(TITLE)
            .with_inner_size(usual * room.min(1.0))
            .with_fullscreen(window.is_full_screen);
        ui.ctx().clone().show_viewport_immediate(ViewportId::from_hash_of(TITLE), viewport, |ui, _| {
            window.take_keys(ui);
            if ui.input(|input| input.key_pressed(Key::Escape)) {
                window.is_full_screen = false;
            }
            if ui.input(|input| input.viewport().close_requested()) {
                *window = Self::default();
            }
            CentralPanel::default().frame(Frame::NONE).show(ui, |ui| window.draw(ui));
        });
    }

    fn keep_up(&mut self, ui: &Ui, history: &Arc<History>) {
        if self.is_frozen && self.slide.is_some() {
            return;
        }
        if let Some(made) = self.making.as_ref().and_then(|making| making.try_recv().ok()) {
            self.making = None;
            (self.slide, self.fault) = match made {
                Ok(slide) => {
                    let textures = Textures::of(&slide, self.slide.take(), ui.ctx());
                    (Some((Arc::new(slide), textures)), None)
                }
                Err(refusal) => (None, Some(refusal)),
            };
        }
        let is_current = self.source.0.as_ptr() == Arc::as_ptr(history) && self.source.1 == self.handout;
        if !is_current && self.making.is_none() {
            self.source = (Arc::downgrade(history), self.handout.clone());
            let (history, handout, ctx) = (history.clone(), self.handout.clone(), ui.ctx().clone());
            let earlier = self.slide.as_ref().map(|(slide, _)| slide.clone());
            let (sender, receiver) = std::sync::mpsc::channel();
            self.making = Some(receiver);
            std::thread::spawn(move || {
                // Nobody is waiting for it if the window has been closed.
                let _ = sender.send(Slide::of(&history, handout, earlier.as_deref()));
                ctx.request_repaint_of(ViewportId::ROOT);
            });
        }
    }

    /// Fills what is left of `ui`, at whatever size that is.
    fn draw(&self, ui: &mut Ui) {
        let whole = ui.available_rect_before_wrap();
        let ground = if self.is_blank { egui::Color32::BLACK } else { ui.palette().ground };
        ui.painter().rect_filled(whole, 0.0, ground);
        if let Some((slide, textures)) = self.slide.as_ref().filter(|_| !self.is_blank) {
            board::show(ui, whole, slide, textures);
        }
        ui.advance_cursor_after_rect(whole);
    }
}

impl Scene<'_> {
    /// Puts a page or a picture in the players' window. A page that they did not know is revealed.
    pub(crate) fn show_players(&self, handout: Handout) {
        let (history, now) = (self.history, self.history.now());
        if let Handout::Page(key) = handout
            && let Some(page) = self.campaign().world().page(key)
            && !page.is_known(now)
        {
            let party = Some(self.campaign().header().party);
            self.run(Command::about_page(&page, history, |page| Draft::new(now, Reveal { page, party })));
        }
        let window = &mut self.desk().players;
        (window.is_open, window.is_blank, window.is_frozen) = (true, false, false);
        window.handout = Some(handout);
    }
}

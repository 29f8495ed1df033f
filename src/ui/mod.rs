//! The window. It shows a [`History`](crate::campaign::History) and sends commands; it holds no
//! rule and nothing that the campaign owns.

mod action;
mod app;
mod chrome;
mod composer;
mod desk;
mod dialogs;
mod dice_box;
mod forms;
mod lanes;
mod map;
mod memo;
mod notice;
mod parties;
mod scene;
mod screens;
mod theme;
mod welcome;
mod widgets;

use std::path::PathBuf;

pub use self::app::App;
use crate::refusal::{Refusal, Result};

/// What nearly every screen needs.
mod prelude {
    pub(super) use egui::Ui;
    pub(super) use lucide_icons::Icon;

    pub(super) use super::scene::Scene;
    pub(super) use super::theme::{Tone, size, space};
    pub(super) use super::widgets::*;
    pub(super) use crate::campaign::history::Standing;
    pub(super) use crate::campaign::{History, Subject};
    pub(super) use crate::words::{Keyword, capitalised, count, grouped, signed};
}

const TITLE: &str = "Dungeon Daybook";

pub(crate) fn run(file: Option<PathBuf>) -> Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("dungeon-daybook")
        .with_title(TITLE)
        .with_inner_size(theme::size::WINDOW)
        .with_min_inner_size(theme::size::SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let start = |creation: &eframe::CreationContext<'_>| {
        let mut app = App::new(creation, default_folder());
        file.iter().for_each(|file| app.open(file));
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(TITLE, options, Box::new(start)).map_err(|error| match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            Refusal::new(format!("the window needs a display, and none answered ({error})"))
        }
        _ => Refusal::new(format!("the window needs OpenGL, which could not be started ({error})")),
    })
}

fn default_folder() -> PathBuf {
    let user = directories::UserDirs::new();
    user.map(|user| user.document_dir().unwrap_or(user.home_dir()).join(TITLE)).unwrap_or_default()
}

//! The window. It shows a [`History`](crate::campaign::History) and sends commands; it holds no
//! rule and nothing that the campaign owns.

mod action;
mod agenda;
mod alert;
mod app;
mod chrome;
mod composer;
mod desk;
mod destination;
mod dialogs;
mod dice_box;
mod file_dialogs;
mod forms;
mod lanes;
mod launch;
mod map;
mod memo;
mod missing;
mod notice;
mod parties;
mod scene;
mod screens;
mod theme;
mod welcome;
mod widgets;
mod zoom;

pub use self::app::App;
pub(crate) use self::launch::run;

/// What nearly every screen needs.
mod prelude {
    pub(super) use egui::Ui;
    pub(super) use lucide_icons::Icon;

    pub(super) use super::destination::Destination;
    pub(super) use super::scene::Scene;
    pub(super) use super::theme::{Tone, size, space};
    pub(super) use super::widgets::*;
    pub(super) use crate::campaign::history::CreatureAt;
    pub(super) use crate::campaign::{History, Subject};
    pub(super) use crate::words::{Keyword, capitalised, count, grouped, signed};
}

const TITLE: &str = "Dungeon Daybook";

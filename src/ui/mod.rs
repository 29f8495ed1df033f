//! The window. It shows a [`History`](crate::campaign::History) and sends commands; it holds no
//! rule and nothing that the campaign owns.

pub(crate) mod action;
mod agenda;
mod alert;
mod app;
mod chrome;
pub(crate) mod composer;
pub(crate) mod desk;
pub(crate) mod destination;
pub(crate) mod dialogs;
mod dice_box;
mod drafts;
mod file_dialogs;
pub(crate) mod forms;
mod jotter;
mod lanes;
mod launch;
mod links;
mod map;
pub(crate) mod memo;
mod missing;
pub(crate) mod notice;
mod parties;
mod players;
pub(crate) mod scene;
pub(crate) mod screens;
mod steps;
pub(crate) mod theme;
mod trail;
mod warnings;
mod welcome;
pub(crate) mod widgets;
mod writing;
mod zoom;

pub use self::app::App;
pub(crate) use self::launch::run;

/// What nearly every screen needs.
pub(crate) mod prelude {
    pub(crate) use egui::Ui;
    pub(crate) use lucide_icons::Icon;

    pub(crate) use super::destination::Destination;
    pub(crate) use super::scene::Scene;
    pub(crate) use super::theme::{Tone, size, space};
    pub(crate) use super::widgets::*;
    pub(crate) use crate::campaign::history::CreatureAt;
    pub(crate) use crate::campaign::{History, Subject};
    pub(crate) use crate::words::{Keyword, capitalised, count, grouped, signed};
}

const TITLE: &str = "Dungeon Daybook";

//! The parts that screens are built from, as extra methods on [`egui::Ui`].

mod chart;
mod controls;
mod form;
mod layout;
mod lists;
mod markdown;
mod month;
mod picker;
pub(super) mod picture;
mod text;
pub(super) mod working;

pub(super) use self::chart::Chart;
pub(super) use self::controls::{Controls, was_entered};
pub(super) use self::form::{Form, FormState, read_number};
pub(super) use self::layout::Layouts;
pub(super) use self::lists::{Column, ListRow, Lists};
pub(super) use self::markdown::Markdown;
pub(super) use self::month::MonthGrid;
pub(super) use self::picker::Picker;
pub(super) use self::text::{Texts, glyph, shortened};

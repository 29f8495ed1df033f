//! The parts that screens are built from, as extra methods on [`egui::Ui`].

mod chart;
mod controls;
mod editor;
mod form;
mod layout;
mod lists;
mod markdown;
mod month;
mod picker;
pub(crate) mod picture;
mod text;
pub(crate) mod working;

pub(crate) use self::chart::Chart;
pub(crate) use self::controls::{Controls, was_entered};
pub(crate) use self::editor::{Editor, put_cursor};
pub(crate) use self::form::{Form, FormState, TypedWords, is_confirmed_with_ctrl, read_number};
pub(crate) use self::layout::Layouts;
pub(crate) use self::lists::{Column, ListRow, Lists};
pub(crate) use self::markdown::{LinkKind, Links, Markdown, Rendering};
pub(crate) use self::month::MonthGrid;
pub(crate) use self::picker::Picker;
pub(crate) use self::text::{Texts, glyph, shortened};

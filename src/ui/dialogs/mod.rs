//! Dialogs. One is open at a time, and none asks "Are you sure?": everything can be undone.

mod advance;
mod backups;
mod calendar;
mod deal;
mod end_session;
mod export;
mod find;
mod import;
mod page;
mod path;
mod preview;
mod settings;
mod task;

use egui::{Frame, Id, Modal, ScrollArea};

use self::advance::AdvanceUntil;
pub(crate) use self::backups::when_taken;
pub(crate) use self::end_session::EndSession;
pub(crate) use self::import::{EXTENSIONS as IMPORTED, calendar_report};
pub(crate) use self::path::{PathField, typed_path};
use self::settings::Settings;
pub(crate) use self::task::Task;
use super::composer::Composer;
use super::forms;
use super::prelude::*;
use crate::campaign::facts::{Fact, Page};
use crate::campaign::world::PageView;
use crate::daybook::{Command, HandOver};
use crate::exchange::ImportKind;
use crate::exchange::Topic;
use crate::rules::settings::Collection;

/// The width of a dialog of two panes, and their height: all that the smallest window has.
pub(crate) const WIDE: f32 = size::SMALLEST_WINDOW[0] - 3.0 * space::WIDE;
pub(crate) const PANE_HEIGHT: f32 = size::SMALLEST_WINDOW[1] - 2.5 * size::CELL;

pub(crate) struct Dialog(Box<dyn Contents>);

pub(crate) trait Contents {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        size::DIALOG
    }

    /// While it is, Escape does not close it.
    fn is_busy(&self) -> bool {
        false
    }

    /// The part that scrolls.
    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>);

    /// What stays in sight above the buttons.
    fn summary(&mut self, _ui: &mut Ui, _scene: &Scene<'_>) {}

    /// Laid out from the right; returns whether the dialog is done.
    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool;
}

impl Dialog {
    pub(crate) fn of(contents: impl Contents + 'static) -> Self {
        Self(Box::new(contents))
    }

    pub(crate) fn entry(mut composer: Composer) -> Self {
        composer.take_keyboard();
        Self(Box::new(composer))
    }

    pub(crate) fn new_page(page: Page) -> Self {
        Self::of(page::PageDetails::new(page))
    }

    pub(crate) fn page_details(page: &PageView<'_>) -> Self {
        Self::of(page::PageDetails::of(page))
    }

    pub(crate) fn deal(verb: &'static str, deal: HandOver) -> Self {
        Self::of(deal::Deal::new(verb, deal))
    }

    pub(crate) fn advance(history: &History) -> Self {
        Self(Box::new(AdvanceUntil::new(history)))
    }

    pub(crate) fn backups(scene: &Scene<'_>) -> Self {
        Self::of(backups::BackupList::of(scene.desk().daybook.path()))
    }

    pub(crate) fn settings(history: &History) -> Self {
        Self(Box::new(Settings::new(history)))
    }

    pub(crate) fn calendar(history: &History) -> Self {
        Self::of(calendar::CalendarEditor::new(history))
    }

    pub(crate) fn find(scene: &Scene<'_>) -> Self {
        Self::of(find::Find::new(scene))
    }

    pub(crate) fn import(file: Option<&std::path::Path>) -> Self {
        Self::of(file.map_or_else(import::Import::new, import::Import::of))
    }

    pub(crate) fn import_of(kind: ImportKind) -> Self {
        Self::of(import::Import::of_kind(kind))
    }

    pub(crate) fn export(scene: &Scene<'_>) -> Self {
        Self::of(export::Export::new(scene))
    }

    pub(crate) fn export_of(topic: Topic, scene: &Scene<'_>) -> Self {
        Self::of(export::Export::of(topic, scene))
    }

    pub(crate) fn show(ui: &mut Ui, scene: &Scene<'_>) {
        let Some(Self(mut contents)) = scene.desk().dialog.take() else { return };
        let (ctx, title) = (ui.ctx().clone(), contents.title());
        let id = Id::unique(("dialog", &title));
        let top = (ctx.content_rect().height() - size::SMALLEST_WINDOW[1]).max(0.0) / 3.0 + space::PAGE;
        // Anchored at the top, so that fields stay put while a preview below them grows.
        let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
        if ctx.memory(|memory| memory.top_modal_layer().is_none()) {
            // The menu that led here, if a screen reader pressed it, is still open.
            egui::Popup::close_all(&ctx);
        }
        let had_popup = egui::Popup::is_any_open(&ctx);
        let modal = Modal::new(id).area(area).frame(Frame::window(ui.style())).show(&ctx, |ui| {
            ui.set_width(contents.width().min(ctx.content_rect().width() - 2.0 * space::WIDE));
            ui.headline(title);
            let foot: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let room =
                (ctx.content_rect().bottom() - top - ui.min_rect().height() - foot - space::WIDE * 2.0)
                    .max(size::CELL);
            ScrollArea::vertical()
                .min_scrolled_height(room)
                .max_height(room)
                .show(ui, |ui| contents.body(ui, scene));
            let body_ends = ui.cursor().top();
            contents.summary(ui, scene);
            ui.add_space(space::SMALL);
            let mut is_done = false;
            ui.toolbar(|_| {}, |ui| is_done = contents.buttons(ui, scene));
            let foot = ui.cursor().top() - body_ends;
            ui.data_mut(|data| data.insert_temp(id, foot));
            is_done
        });
        keep_popups_above(modal.response.layer_id, &ctx);
        // A stray click outside must not lose what was typed, so only Escape and the buttons close it.
        let escaped =
            !had_popup && ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape));
        if modal.inner || (escaped && !contents.is_busy()) {
            ctx.request_repaint();
        } else {
            scene.desk().dialog.get_or_insert(Self(contents));
        }
    }
}

/// A click that is pressed and released in one frame raises the dialog along with the popup that it
/// opens, and egui then leaves the two in whatever order they last had.
fn keep_popups_above(dialog: egui::LayerId, ctx: &egui::Context) {
    for layer in ctx.memory(|memory| memory.areas().visible_layer_ids()) {
        if layer.order == dialog.order && egui::Popup::is_id_open(ctx, layer.id) {
            ctx.set_sublayer(dialog, layer);
        }
    }
}

/// A part of a dialog that keeps its height and scrolls by itself.
pub(crate) fn pane(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let pane = ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(height)
        .max_height(height);
    pane.show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = space::ITEM;
        ui.vertical(contents);
    });
}

impl Contents for Composer {
    fn title(&self) -> String {
        match self.amends {
            Some(_) => format!("Edit the {}", self.draft.fact.noun()),
            None if let Fact::HouseRule(rule) = &self.blank.fact
                && let Some((list, "", _)) = Collection::holding(&rule.key) =>
            {
                format!("Add a {}", list.noun)
            }
            None => forms::wording(&self.draft.fact).0.to_owned(),
        }
    }

    fn width(&self) -> f32 {
        match self.draft.fact {
            Fact::LevelUp(_)
            | Fact::Creature(_)
            | Fact::Encounter(_)
            | Fact::Commission(_)
            | Fact::Project(_)
            | Fact::StatusChange(_)
            | Fact::Journey(_) => size::PAGE,
            _ => size::DIALOG,
        }
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.fields(ui, scene);
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.consequences(ui, scene);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let is_done = self.submit_button(ui, scene) | ui.secondary("Cancel").clicked();
        let removed = self.amends.filter(|_| {
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.secondary("Remove").clicked()
            })
            .inner
        });
        if let Some(id) = removed {
            scene.run(Command::Remove(id));
        }
        is_done || removed.is_some()
    }
}

//! The strip in the game master's window that says what the players see.

use egui::{Frame, Panel, vec2};

use super::slide::Stage;
use super::{PlayersAction, PlayersWindow};
use crate::ui::action::Action;
use crate::ui::prelude::*;

impl PlayersWindow {
    pub(super) fn bar(&mut self, ui: &mut Ui, history: &History) {
        let frame = Frame::new().fill(ui.palette().panel).inner_margin(vec2(space::PAGE, space::SMALL));
        let (mut pressed, mut puts_away) = (None, false);
        Panel::bottom("players").frame(frame).resizable(false).show(ui, |ui| {
            let status = |ui: &mut Ui| {
                let (miniature, response) =
                    ui.allocate_exact_size(size::PLAYERS_MINIATURE.into(), egui::Sense::hover());
                self.draw(&mut ui.new_child(egui::UiBuilder::new().max_rect(miniature)));
                ui.painter().rect_stroke(miniature, 0.0, ui.palette().hairline(), egui::StrokeKind::Outside);
                let enlarged = |ui: &mut Ui| {
                    let (room, _) =
                        ui.allocate_exact_size(vec2(1.0, 9.0 / 16.0) * size::DIALOG, egui::Sense::hover());
                    self.draw(&mut ui.new_child(egui::UiBuilder::new().max_rect(room)));
                };
                response.union(ui.label(self.status(history))).on_hover_ui(enlarged);
            };
            let buttons = |ui: &mut Ui| {
                for (action, label, is_on) in [
                    (PlayersAction::Open, "Close", false),
                    (PlayersAction::FullScreen, "Full screen", self.is_full_screen),
                    (PlayersAction::Freeze, "Freeze", self.is_frozen),
                    (PlayersAction::Blank, "Blank", self.is_blank),
                ] {
                    let shortcut = ui.ctx().format_shortcut(&Action::Players(action).shortcut());
                    if ui.option(is_on, label).on_hover_text(shortcut).clicked() {
                        pressed = Some(action);
                    }
                }
                let has_a_handout =
                    self.slide.as_ref().is_some_and(|(slide, _)| !matches!(slide.stage, Stage::Map));
                puts_away = has_a_handout && ui.secondary("Put away").clicked();
            };
            egui::Sides::new()
                .shrink_left()
                .truncate()
                .height(size::PLAYERS_MINIATURE[1])
                .show(ui, status, buttons);
        });
        if let Some(action) = pressed {
            self.act(action);
        }
        if puts_away {
            (self.handout, self.is_frozen) = (None, false);
            ui.ctx().request_repaint();
        }
    }

    fn status(&self, history: &History) -> String {
        match (&self.slide, &self.fault) {
            (_, Some(refusal)) => format!("The players see nothing: {refusal}"),
            (Some((slide, _)), _) if self.is_frozen && !self.is_blank => {
                let since = history.calendar().short_moment(slide.known.at, history.now());
                format!("The players see {}, frozen at {since}", slide.describe())
            }
            (Some((slide, _)), _) if !self.is_blank => format!("The players see {}", slide.describe()),
            _ => "The players see a blank screen".to_owned(),
        }
    }
}

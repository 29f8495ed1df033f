//! Dice for whatever the rules do not cover, at hand on every screen.

use super::prelude::*;
use crate::campaign::world::World;
use crate::dice::{Dice, Face, Roller};
use crate::refusal::Result;

#[derive(Default)]
pub(crate) struct DiceBox {
    typed: String,
    last: Option<Result<(i64, Vec<Face>)>>,
    pub(crate) wants_focus: bool,
}

impl DiceBox {
    /// Laid out from the bottom up. Returns a table whose name was typed, to be rolled on.
    pub(crate) fn show(&mut self, ui: &mut Ui, world: World<'_>) -> Option<String> {
        let mut table = None;
        let field = ui.text_box(&mut self.typed, "Roll 3d6, adv+5…").accessible_name("Dice");
        let field = field.on_hover_text(
            "1E20 is open-ended. 4d6kh3 keeps the highest three, and kl the lowest. adv and dis are the \
            better and the worse of two d20. 2d6! explodes. A table’s name rolls on it.",
        );
        if was_entered(&field) {
            let typed = if self.typed.trim().is_empty() { "1E20" } else { &self.typed };
            table = world.table(typed.trim()).map(|table| table.title().to_owned());
            self.last =
                table.is_none().then(|| typed.parse().map(|dice: Dice| dice.throw(&mut Roller::fresh())));
            self.wants_focus = true;
        }
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        match &self.last {
            Some(Ok((total, faces))) => {
                let faces: Vec<_> = faces.iter().map(Face::to_string).collect();
                ui.horizontal(|ui| {
                    ui.headline(grouped(*total)).accessible_name(format!("Rolled {total}"));
                    ui.add(egui::Label::new(egui::RichText::new(faces.join(" ")).small().weak()).truncate());
                });
            }
            Some(Err(refusal)) => {
                _ = ui.label(
                    egui::RichText::new(capitalised(&refusal.to_string()))
                        .small()
                        .color(ui.palette().ink(Tone::Wound)),
                )
            }
            None => {}
        }
        table
    }
}

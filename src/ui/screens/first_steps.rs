//! What to try first, on the Today of a campaign that has hardly begun.

use egui::Ui;
use lucide_icons::Icon;

use super::Screen;
use crate::campaign::facts::{Injury, Session, XpAward};
use crate::ui::action::Action;
use crate::ui::prelude::*;

/// A campaign with more entries than this has found its own way.
const MOST_ENTRIES: usize = 60;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let (history, campaign) = (scene.history, scene.campaign());
    let has_begun = campaign.entry_count() > MOST_ENTRIES || campaign.all::<Session>().next().is_some();
    if has_begun || history.party(scene.at).next().is_none() {
        return;
    }
    let steps = [
        (
            campaign.all::<Injury>().next().is_some(),
            "Record a wound",
            "to see the day that it heals",
            Action::Injure,
        ),
        (
            history.jobs().next().is_some(),
            "Order an item",
            "to see when it is ready",
            Action::Show(Screen::Workshop),
        ),
        (
            history.trips().next().is_some(),
            "Plan a journey",
            "to see when they arrive",
            Action::Show(Screen::Travel),
        ),
        (
            campaign.all::<XpAward>().next().is_some(),
            "Give experience",
            "and then press + Week, to see what time has done",
            Action::AwardExperience,
        ),
    ];
    if steps.iter().all(|(is_done, ..)| *is_done) {
        return;
    }
    ui.section("First steps");
    ui.card(|ui| {
        for (is_done, label, purpose, action) in steps {
            ui.horizontal_wrapped(|ui| {
                ui.icon(if is_done { Icon::CircleCheck } else { Icon::Circle }, Tone::Accent);
                if ui.compact(label).clicked() {
                    scene.act(action);
                }
                ui.muted(purpose);
            });
        }
    });
    ui.add_space(space::ITEM);
}

//! The session that is being prepared or played.

use crate::campaign::facts::{Encounter, PLANNED, Page, SESSION};
use crate::campaign::world::{Linked, PageKey, PageView};
use crate::ui::action::Action;
use crate::ui::dialogs::Dialog;
use crate::ui::jotter::jotted;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::ui::screens::Screen;
use crate::ui::screens::world::texts;
use crate::ui::writing::{Audience, TextField};

#[derive(Default)]
pub(super) struct Plan {
    pins: Memo<PageKey, Vec<Linked>>,
}

impl Scene<'_> {
    pub(crate) fn prepare_session(&self) {
        let title = self.campaign().world().next_session_title();
        self.record(Page {
            title,
            kind: SESSION.to_owned(),
            status: Some(PLANNED.to_owned()),
            ..Page::default()
        });
        self.desk().turn_to(Screen::Sessions);
    }
}

impl Plan {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &PageView<'_>) {
        let sheet = |ui: &mut Ui| {
            ui.card(|ui| heading(ui, scene, plan));
            texts(ui, scene, |audience| TextField::Page(plan.key(), audience));
        };
        ui.page_with_aside(sheet, |ui| {
            ui.card(|ui| self.pins(ui, scene, plan));
            jottings(ui, scene);
            super::unlogged_awards(ui, scene);
        });
    }

    /// Whatever its texts link to is pinned.
    fn pins(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &PageView<'_>) {
        let world = scene.campaign().world();
        let pins = self.pins.get(scene.history, &plan.key(), || world.links_from(plan));
        ui.section("Pinned");
        if pins.is_empty() {
            ui.muted("Whatever the notes link to is at hand here, and beside your jottings.");
        }
        for &pin in pins {
            scene.link_row(ui, pin);
        }
        let choices = || {
            let names = world.link_names().into_iter();
            names.map(|name| (name.target, format!("{} · {}", name.name, name.noun))).collect()
        };
        if let Some(target) = ui.picker("Pin", "Pin a page, encounter or table", choices) {
            scene.add_line(TextField::Page(plan.key(), Audience::Gm), &format!("- [[{target}]]"));
        }
        let waiting = scene.campaign().all::<Encounter>().rev().map(|(id, ..)| id);
        let waiting = waiting.filter(|&id| !pins.contains(&Linked::Entry(id.entry()))).take(3);
        for id in waiting
            .filter(|&id| scene.history.fight(id, scene.at).is_some_and(|fight| fight.begun().is_none()))
        {
            let name = scene.campaign().name(id);
            let pin = |ui: &mut Ui| {
                if ui.act_on("Pin", name) {
                    scene.add_line(TextField::Page(plan.key(), Audience::Gm), &format!("- [[{name}]]"));
                }
            };
            ui.ends(|ui| _ = ui.muted(name), pin);
        }
    }
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, plan: &PageView<'_>) {
    ui.toolbar(
        |ui| _ = ui.headline(plan.title()),
        |ui| {
            if ui.icon_button(Icon::Pencil, "Rename or remove this plan").clicked() {
                scene.open(Dialog::page_details(plan));
            }
        },
    );
    ui.horizontal_wrapped(|ui| {
        let is_in_play = super::is_in_play(scene, plan);
        if !is_in_play {
            scene.bind(ui.primary("Play it, and jot as you go"), Action::Jot);
        } else if !scene.desk().jotter.is_open {
            scene.action_button(ui, Action::Jot);
        }
        let end = if is_in_play { ui.primary("End the session") } else { ui.secondary("End the session") };
        if end.clicked() {
            scene.end_session(plan.id());
        }
    });
}

/// Those that wait for a session to end.
pub(super) fn jottings(ui: &mut Ui, scene: &Scene<'_>) {
    let mut jottings = scene.campaign().world().jottings().peekable();
    if jottings.peek().is_none() || crate::ui::jotter::is_a_column(ui, scene) {
        return;
    }
    ui.card(|ui| {
        ui.section("Jotted so far");
        for (entry, jotting) in jottings {
            jotted(ui, scene, entry, jotting);
        }
    });
}

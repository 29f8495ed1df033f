//! The selected fighter: what can be done with it, and its figures.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use crate::campaign::facts::{Cure, Damage, Fact, Heal, StatusChange};
use crate::games::Offered;
use crate::rules::Feature;
use crate::rules::healing::Status;
use crate::ui::composer::Composer;
use crate::ui::dialogs::Dialog;
use crate::ui::prelude::*;
use crate::ui::screens::characters::overview::show_row;
use crate::ui::screens::combat::{CreatureId, Draft, Fight};
use crate::ui::screens::{counters, creature};

/// Whether Alt and a key were pressed. The letter is kept out of whatever field has the keyboard.
pub(super) fn is_pressed(ui: &Ui, scene: &Scene<'_>, key: Key) -> bool {
    scene.desk().dialog.is_none()
        && ui.memory(|memory| memory.top_modal_layer().is_none())
        && ui.input_mut(|input| {
            let is_pressed = input.consume_key(Modifiers::ALT, key);
            input.events.retain(|event| !is_pressed || !matches!(event, egui::Event::Text(_)));
            is_pressed
        })
}

pub(super) fn keyed_button(ui: &mut Ui, label: &str, key: Key) -> bool {
    let shortcut = ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::ALT, key));
    ui.compact(label).on_hover_text(shortcut).clicked()
}

/// What can be done with the selected. The first of them is the one in the panel.
pub(super) struct Deeds<'a> {
    selected: &'a [CreatureId],
    offered: Vec<(&'static str, Key, Fact)>,
}

impl<'a> Deeds<'a> {
    pub(super) fn of(
        fighter: CreatureAt<'_>,
        selected: &'a [CreatureId],
        scene: &Scene<'_>,
        fight: &Fight<'_>,
    ) -> Self {
        let who = fighter.id;
        let mut offered = vec![
            ("Damage", Key::D, Damage { who, hp: 1 }.into()),
            ("Heal", Key::H, Heal { who, hp: 1 }.into()),
            (
                "Condition",
                Key::N,
                StatusChange { who, status: Status::Own, ..StatusChange::default() }.into(),
            ),
        ];
        offered.extend(scene.game().fighter_actions(fighter));
        if scene.uses(Feature::Healing) {
            offered.push(("Cure", Key::U, Cure { who, ..Cure::default() }.into()));
        }
        if fight.is_under_way() && !fighter.has(Status::Fled) {
            offered.push((
                "Fled",
                Key::F,
                StatusChange { who, status: Status::Fled, ..StatusChange::default() }.into(),
            ));
        }
        Self { selected, offered }
    }

    pub(super) fn take_keys(&self, ui: &Ui, scene: &Scene<'_>) {
        if let Some((.., fact)) = self.offered.iter().find(|(_, key, _)| is_pressed(ui, scene, *key)) {
            self.begin(fact, scene);
        }
    }

    fn begin(&self, fact: &Fact, scene: &Scene<'_>) {
        let mut composer = Composer::new(Draft::new(scene.at, fact.clone()));
        composer.others = self.selected.iter().skip(1).copied().collect();
        match fact {
            Fact::StatusChange(change) if change.status == Status::Fled => {
                scene.run(composer.command(scene.history))
            }
            _ => scene.open(Dialog::entry(composer)),
        }
    }

    pub(super) fn buttons(&self, ui: &mut Ui, scene: &Scene<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(space::SMALL);
            for (label, key, fact) in &self.offered {
                if keyed_button(ui, label, *key) {
                    self.begin(fact, scene);
                }
            }
            for action in scene.game_actions(Offered::InAFight) {
                scene.bind(ui.compact(action.label()), action);
            }
        });
    }
}

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, fighter: CreatureAt<'_>, deeds: &Deeds<'_>) {
    let title = |ui: &mut Ui| {
        ui.title(fighter.name());
        match deeds.selected.len() {
            ..2 => ui.caption(fighter.summary()),
            number => ui.toned(Tone::Accent, format!("and {} more", number - 1)),
        };
    };
    ui.toolbar(title, |ui| scene.amend_button(ui, fighter.id, fighter.name()));
    deeds.buttons(ui, scene);
    creature::hit_points(ui, scene, fighter);
    counters::buttons(ui, scene, fighter);
    for active in fighter.statuses() {
        let name = active.describe(scene.at, scene.history);
        ui.ends(
            |ui| _ = ui.bold(&name),
            |ui| {
                if ui.act_on("End", &name) {
                    scene.record(active.ending(fighter.id, scene.history));
                }
            },
        );
        ui.caption(active.meaning(scene.history));
    }
    let fields = fighter.fact.fields.0.iter().map(|(name, text)| crate::games::sheet::Row::text(name, text));
    let sections = scene
        .game()
        .stat_block(fighter)
        .into_iter()
        .chain([crate::games::sheet::Section::new("Details", fields)]);
    for section in sections.filter(|section| !section.rows.is_empty()) {
        ui.add_space(space::HAIR);
        ui.section(&section.heading);
        for row in &section.rows {
            show_row(ui, scene, row);
        }
    }
    if !fighter.fact.notes.is_empty() {
        ui.rule();
        ui.markdown(&fighter.fact.notes);
    }
}

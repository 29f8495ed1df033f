//! The roster, and one creature's sheet.

use super::creature;
use crate::campaign::facts::{Damage, Injury, Payment, Role};
use crate::rules::characters::{Ability, Save};
use crate::rules::healing::Condition;
use crate::ui::action::Action;
use crate::ui::prelude::*;
use crate::words::mentions;

#[derive(Default)]
pub(super) struct Characters {
    query: String,
}

impl Characters {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut roster: Vec<_> = scene.history.everyone(scene.at).collect();
        roster.sort_by_key(|each| each.creature.role);
        let Some(chosen) =
            scene.chosen.creature.and_then(|id| scene.standing(id)).or(roster.first().copied())
        else {
            let purpose = "Player characters, NPCs and animals are kept here. A name is enough; the rest can come later.";
            if ui.empty_state("Nobody has joined yet", purpose, Some(Action::AddCharacter.label())) {
                scene.act(Action::AddCharacter);
            }
            return;
        };
        let list = |ui: &mut Ui| {
            ui.toolbar(
                |ui| _ = ui.search_box(&mut self.query, "Find"),
                |ui| {
                    scene.bind(
                        ui.secondary("Add").accessible_name(Action::AddCharacter.label()),
                        Action::AddCharacter,
                    )
                },
            );
            roster.retain(|each| self.query.is_empty() || mentions(each.name(), &self.query));
            if let Some(each) = ui.chooser("roster", &roster, |each| row(*each, each.id == chosen.id)) {
                scene.choose(each.id);
            }
        };
        ui.split(size::LIST, list, |ui| ui.scrolling("sheet", |ui| sheet(ui, scene, chosen)));
    }
}

fn row(each: Standing<'_>, is_chosen: bool) -> ListRow {
    let badge = match each.creature.role {
        _ if each.condition() == Condition::Dead => Some((Tone::Wound, "Dead".to_owned())),
        _ if each.levels_ready() > 0 => Some((Tone::Experience, "Level ready".to_owned())),
        Role::Npc => Some((Tone::Muted, Role::Npc.to_string())),
        Role::Player | Role::Animal => None,
    };
    ListRow { title: each.name().to_owned(), detail: each.summary(), badge, is_chosen }
}

fn sheet(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    ui.card(|ui| {
        let name = |ui: &mut Ui| {
            ui.headline(each.name());
            ui.muted(each.summary());
        };
        ui.toolbar(name, |ui| {
            scene.amend_button(ui, each.id, each.name());
            if ui.secondary("Injury").clicked() {
                scene.compose(Injury { who: each.id, ..Injury::default() });
            }
            if ui.secondary("Damage").clicked() {
                scene.compose(Damage { who: each.id, hp: 1 });
            }
        });
        let half = (ui.available_width() - space::PAGE) / 2.0;
        ui.split(
            half,
            |ui| creature::hit_points(ui, scene, each),
            |ui| creature::experience(ui, scene, each, "Experience"),
        );
        ui.add_space(space::SMALL);
        creature::chips(ui, scene, each);
        creature::doings(ui, scene, each);
    });
    ui.add_space(space::SMALL + space::HAIR);
    ui.card_grid(3, size::SIDEBAR, |ui, card| match card {
        0 => abilities(ui, each),
        1 => saves(ui, scene, each),
        _ => figures(ui, scene, each),
    });
    ui.card(|ui| purse(ui, scene, each));
}

fn abilities(ui: &mut Ui, each: Standing<'_>) {
    ui.section("Abilities");
    let scores = &each.build().scores;
    for &ability in Ability::ALL {
        ui.fact_row(ability.label(), |ui| {
            _ = ui.label(format!("{} ({})", scores.of(ability), signed(scores.bonus(ability))))
        });
    }
}

fn saves(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    ui.section("Save DCs");
    for &save in Save::ALL {
        ui.fact_row(save.label(), |ui| scene.explained(ui, each.build().save(save, each.rules()), grouped));
    }
}

fn figures(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    ui.section("Figures");
    ui.fact_row("Full hit points", |ui| scene.explained(ui, each.max_hit_points(), grouped));
    ui.fact_row("Mana", |ui| scene.explained(ui, each.build().max_mana(each.rules()), grouped));
    ui.fact_row("Skill points", |ui| scene.explained(ui, each.build().skill_points(each.rules()), grouped));
    ui.fact_row("Penalty", |ui| scene.explained(ui, each.penalty(), signed));
    ui.fact_row("Fatigue", |ui| scene.explained(ui, each.fatigue(), signed));
    ui.fact_row("Speed", |ui| _ = ui.label(format!("{} ft", each.creature.speed)));
}

fn purse(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let coins = scene.history.coins();
    let balance = |ui: &mut Ui| {
        ui.section("Purse");
        scene.explained(ui, each.purse(), |sum| coins.show(sum));
    };
    ui.toolbar(balance, |ui| {
        for (label, from, to) in [("Receive", None, Some(each.id)), ("Pay", Some(each.id), None)] {
            if ui.secondary(label).clicked() {
                scene.compose(Payment { from, to, ..Payment::default() });
            }
        }
    });
    let lines: Vec<_> = each.ledger().iter().rev().collect();
    if lines.is_empty() {
        return;
    }
    let columns = [
        Column::Text("When", 1.1),
        Column::Wide("What"),
        Column::Figure("Change", 1.1),
        Column::Figure("Balance", 1.1),
        Column::Figure("", 0.3),
    ];
    ui.table("ledger", &columns, &lines, size::ASIDE, |ui, line, column| match column {
        0 => _ = ui.muted(scene.date(line.at.day())),
        1 => _ = ui.label(line.describe(scene.history)),
        2 => _ = ui.label(coins.show(line.change)),
        3 => _ = ui.muted(coins.show(line.balance)),
        _ => scene.amend_button(ui, line.entry, &line.describe(scene.history)),
    });
}

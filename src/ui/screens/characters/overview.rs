use super::skills::check_link;
use crate::rules::characters::{Ability, Save};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    const CARDS: [fn(&mut Ui, &Scene<'_>, CreatureAt<'_>); 4] = [abilities, saves, figures, fighting];
    // Four abreast where they fit, and never three and one.
    let quarter = (ui.available_width() / CARDS.len() as f32 - space::CARD).floor();
    let least_width = if quarter > size::SIDEBAR { quarter } else { size::CARD.max(quarter * 1.5) };
    ui.card_grid(CARDS.len(), least_width, |ui, card| CARDS[card](ui, scene, creature));
    notes(ui, creature);
}

pub(super) fn notes(ui: &mut Ui, creature: CreatureAt<'_>) {
    if !creature.fact.notes.is_empty() {
        ui.card(|ui| {
            ui.section("Notes");
            ui.markdown(&creature.fact.notes);
        });
    }
}

fn abilities(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.section("Abilities");
    let scores = &creature.build().scores;
    for &ability in Ability::ALL {
        ui.ends(
            |ui| check_link(ui, scene, creature, ability.label()),
            |ui| _ = ui.label(format!("{} ({})", scores.of(ability), signed(scores.bonus(ability)))),
        );
    }
}

fn saves(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.section("Saves");
    for &save in Save::ALL {
        ui.fact_row(save.label(), |ui| scene.explained(ui, creature.save(save), grouped));
    }
}

fn figures(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.section("Figures");
    ui.fact_row("Full hit points", |ui| scene.explained(ui, creature.max_hit_points(), grouped));
    ui.fact_row("Mana each day", |ui| scene.explained(ui, creature.max_mana(), grouped));
    ui.fact_row("Speed", |ui| scene.explained(ui, creature.speed(), |feet| format!("{feet} ft")));
    ui.fact_row("Armour penalty", |ui| scene.explained(ui, creature.armour_penalty(), signed));
    ui.fact_row("Penalty", |ui| scene.explained(ui, creature.penalty(), signed));
    ui.fact_row("Fatigue", |ui| scene.explained(ui, creature.fatigue(), signed));
}

fn fighting(ui: &mut Ui, scene: &Scene<'_>, each: CreatureAt<'_>) {
    ui.section("Fighting");
    ui.fact_row("Armour", |ui| _ = ui.label(each.armour_class().label()));
    ui.fact_row("Dodge", |ui| scene.explained(ui, each.dodge(false), signed));
    if each.dodge(true).value != each.dodge(false).value {
        ui.fact_row("Dodge missiles", |ui| scene.explained(ui, each.dodge(true), signed));
    }
    for attack in each.attacks() {
        ui.fact_row(attack.name, |ui| scene.explained(ui, attack.bonus, signed));
    }
}

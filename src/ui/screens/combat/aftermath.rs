//! What is to be done when a fight is over.

use egui::{Key, Ui};
use itertools::Itertools;

use super::fighter::{is_pressed, keyed_button};
use crate::campaign::facts::{Fact, Item, Payment, Role, XpAward};
use crate::campaign::history::Side;
use crate::games::Offered;
use crate::ui::prelude::*;
use crate::ui::screens::combat::Fight;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    ui.label(fight.summary() + ".");
    if let Some(xp) = scene.game().experience(fight).filter(|xp| xp.value > 0) {
        ui.fact_row("Experience to share", |ui| scene.explained(ui, xp, grouped));
    }
    let has_its_own_award = scene.game_actions(Offered::AsAnAward).next().is_some();
    let party = scene.campaign().header().party;
    let spoils: [(&str, Key, Fact); 3] = [
        ("Loot", Key::L, Item { party: Some(party), ..Item::default() }.into()),
        (
            "Coins",
            Key::M,
            Payment { to_party: Some(party), note: fight.open_name(), ..Payment::default() }.into(),
        ),
        ("Experience", Key::A, award(scene, fight).into()),
    ];
    ui.horizontal_wrapped(|ui| {
        for (label, key, fact) in spoils {
            if has_its_own_award && matches!(fact, Fact::XpAward(_)) {
                continue;
            }
            if keyed_button(ui, label, key) || is_pressed(ui, scene, key) {
                scene.compose(fact);
            }
        }
        for action in scene.game_actions(Offered::AsAnAward) {
            scene.bind(ui.compact(action.label()), action);
        }
    });
    let survivors = fight.side(Side::Party).into_iter().filter_map(|fighter| scene.creature_at(fighter.id));
    for patient in survivors.filter(|survivor| !survivor.is_an_extra() && survivor.is_a_patient()) {
        let fit = patient
            .fit_at()
            .map_or_else(|| "not recovering".to_owned(), |at| format!("fit {}", scene.moment(at)));
        ui.ends(|ui| scene.link(ui, patient.id), |ui| _ = ui.muted(fit));
    }
}

fn award(scene: &Scene<'_>, fight: &Fight<'_>) -> XpAward {
    let earners = fight
        .side(Side::Party)
        .into_iter()
        .filter(|fighter| fighter.fact.role == Role::Player && fighter.is_alive());
    let who = earners.map(|earner| earner.id).collect_vec();
    let in_all = scene.game().experience(fight).map_or(0, |xp| xp.value);
    XpAward { name: fight.open_name(), xp_each: in_all / who.len().max(1) as i64, who }
}

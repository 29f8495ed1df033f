//! The line in which a blow is typed: who, at whom, and the dice.

use egui::Ui;
use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::campaign::facts::Strike;
use crate::campaign::history::Fight;
use crate::games::AttackLine;
use crate::games::darkest::ui::EntryId;
use crate::games::darkest::ui::combat_forms as fields;
use crate::rules::healing::Status;
use crate::ui::prelude::*;
use crate::ui::screens::combat::line::{Line, fighter};
use crate::words::{capitalised, signed};

#[derive(Default)]
pub(super) struct StrikeLine {
    line: Line<Strike>,
    shows_more: bool,
}

impl AttackLine for StrikeLine {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
        self.line.renew(ui, scene, fight, || suggestion(scene, fight));
        let (order, shows_more) = ((scene.at, EntryId::LAST), self.shows_more);
        self.line.fields(ui, scene, |form, strike| {
            let (attacker, mut target) =
                (strike.attacker, scene.creature_at(strike.target).map(|target| target.id));
            form.columns(6, |form, column| match column {
                0 => fighter(form, "attacker", "Attacker", fight, &mut strike.attacker),
                1 => fighter(form, "target", "Target", fight, &mut target),
                2 => fields::attack_roll(form, strike),
                3 => fields::critical_rolls(form, strike),
                4 => fields::weapon(form, strike, order),
                _ => fields::attack_bonus(form, strike),
            });
            if strike.attacker != attacker {
                *strike = usual_strike(scene, strike.attacker);
            }
            strike.target = target.unwrap_or_default();
            bonuses_on_offer(form.ui, scene, strike);
            if shows_more {
                fields::particulars(form, strike, order);
            }
        });
        let strike = self.line.attack.clone();
        ui.toolbar(
            |ui| prospects(ui, scene, &strike),
            |ui| {
                self.line.strike_button(ui, scene);
                self.shows_more ^= ui.option(self.shows_more, "Range, cover…").clicked();
            },
        );
        self.line.form.show_refusal(ui);
    }

    fn attacker(&self) -> Option<CreatureId> {
        self.line.attack.attacker
    }

    fn target(&self) -> Option<CreatureId> {
        Some(self.line.attack.target)
    }

    fn aim_at(&mut self, target: CreatureId) {
        self.line.attack.target = target;
        self.line.form.focus(fields::ATTACK_ROLL.to_owned());
    }

    fn take_keyboard(&mut self) {
        self.line.form.wants_focus = true;
    }
}

/// Whoever is next strikes as it last did, and at the same target if that still stands.
fn suggestion(scene: &Scene<'_>, fight: &Fight<'_>) -> Strike {
    let attacker = fight.whose_turn();
    let last_target = fight.strikes().find(|strike| strike.attacker == attacker).map(|strike| strike.target);
    let target = last_target.filter(|&who| {
        scene.creature_at(who).is_some_and(|target| target.can_act() && !target.has(Status::Fled))
    });
    Strike { target: target.unwrap_or_default(), ..usual_strike(scene, attacker) }
}

fn usual_strike(scene: &Scene<'_>, attacker: Option<CreatureId>) -> Strike {
    attacker
        .and_then(|who| scene.creature_at(who))
        .map(|attacker| attacker.usual_strike())
        .unwrap_or_default()
}

/// A press counts a spell's bonus that needs a circumstance.
fn bonuses_on_offer(ui: &mut Ui, scene: &Scene<'_>, strike: &mut Strike) {
    let of = |who: Option<CreatureId>| {
        who.and_then(|who| scene.creature_at(who))
            .map(|fighter| fighter.bonuses_on_offer())
            .unwrap_or_default()
    };
    let own = of(strike.attacker).into_iter().filter(|(_, bonus)| bonus.to == "attack");
    let theirs = of(Some(strike.target))
        .into_iter()
        .filter(|(_, bonus)| bonus.to == "attackers" || bonus.to == "dodge");
    let offers = own.chain(theirs).collect_vec();
    let Some(aim) = scene.history.aim(strike, (scene.at, EntryId::LAST)).ok().filter(|_| !offers.is_empty())
    else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for (spell, bonus) in offers {
            let against = if bonus.to == "dodge" { bonus.amount } else { -bonus.amount };
            if ui.compact(&format!("{} {}", signed(-against), bonus.when)).on_hover_text(spell).clicked() {
                strike.dodge = Some(strike.dodge.unwrap_or(aim.dodge.value) + against);
            }
        }
    });
}

fn prospects(ui: &mut Ui, scene: &Scene<'_>, strike: &Strike) {
    let attacker = strike.attacker.and_then(|who| scene.creature_at(who));
    if let Some(bar) =
        attacker.and_then(|attacker| attacker.bar_to(crate::games::darkest::rules::combat::Action::Attack))
    {
        ui.toned(Tone::Accent, bar);
    }
    let Ok(aim) = scene.history.aim(strike, (scene.at, EntryId::LAST)) else {
        ui.caption("Tab between fields, Enter to strike");
        return;
    };
    if let Err(refusal) = fields::prospects(ui, scene.history, strike, scene.at, &aim) {
        ui.toned(Tone::Accent, capitalised(&refusal.cause));
    }
}

//! Encounters, and the fight in hand: the order of the round, the next blow and those already struck.

mod order;
mod panel;

use crate::campaign::CreatureId;
use crate::campaign::facts::{Encounter, FightEnd, Mishap, Round};
use crate::campaign::history::Fight;
use crate::daybook::{Command, Draft};
use crate::ui::action::Action;
use crate::ui::prelude::*;

const MOST_BLOWS: usize = 30;

#[derive(Default)]
pub(super) struct Combat {
    panel: panel::Panel,
}

impl Combat {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let Some(fight) = fight_in_hand(scene) else {
            let purpose = "Choose the characters and the monsters. Then one roll gives the damage and the \
                critical, and the wounds go to the infirmary.";
            return ui.empty_state("No encounter yet", purpose, |ui| {
                scene.first_steps(ui, &[Action::PrepareEncounter, Action::Hazard])
            });
        };
        ui.toolbar(|ui| which_fight(ui, scene, &fight), |ui| buttons(ui, scene, &fight));
        ui.add_space(space::SMALL);
        let aside = (ui.available_width() * 0.3).max(size::ASIDE + space::PAGE);
        let (target, aimed) = (self.panel.target(), std::cell::Cell::new(None));
        let left = |ui: &mut Ui| {
            let for_blows = if fight.begun().is_some() { size::SIDEBAR } else { 0.0 };
            aimed
                .set(ui.card(|ui| order::show(ui, scene, &fight, target, ui.available_height() - for_blows)));
            ui.scrolling("blows", |ui| blows(ui, scene, &fight));
        };
        let right = |ui: &mut Ui| {
            aimed.get().into_iter().for_each(|who| self.panel.aim_at(who));
            ui.scrolling("aside", |ui| {
                if !fight.is_under_way() {
                    return ui.card(|ui| briefing(ui, scene, &fight));
                }
                ui.card(|ui| self.panel.show(ui, scene, &fight));
                for each in fight.unsettled() {
                    ui.card(|ui| {
                        scene.link(ui, each.id);
                        super::creature::emergency(ui, scene, each);
                    });
                }
            })
        };
        ui.split(ui.available_width() - aside - space::PAGE, left, right);
    }
}

/// The one that was chosen, or else the one under way, or else the newest.
fn fight_in_hand<'a>(scene: &Scene<'a>) -> Option<Fight<'a>> {
    let (history, at) = (&**scene.history, scene.at);
    (scene.chosen.encounter.and_then(|id| history.fight(id, at)))
        .or_else(|| history.fights_under_way(at).next())
        .or_else(|| history.fight(history.campaign().all::<Encounter>().map(|(id, ..)| id).max()?, at))
}

impl Scene<'_> {
    pub(crate) fn next_round(&self) {
        let Some(fight) = fight_in_hand(self) else { return self.act(Action::PrepareEncounter) };
        let round = Round { encounter: fight.id, ..Round::default() };
        self.run(Command::Record(Draft::new(fight.next_round_begins(), round)));
        self.desk().screen = super::Screen::Combat;
    }

    pub(crate) fn prepare_encounter(&self) {
        let who = self.living_party();
        self.compose(Encounter { who, ..Encounter::default() });
        self.desk().screen = super::Screen::Combat;
    }

    pub(crate) fn hazard(&self, who: CreatureId) {
        self.compose(Mishap { who, feet: 10, ..Mishap::default() });
    }
}

fn state(scene: &Scene<'_>, fight: &Fight<'_>) -> String {
    match fight.round_begun() {
        None => "Prepared".to_owned(),
        Some(_) if fight.is_under_way() => format!("Round {}", fight.rounds.len()),
        Some(last) => format!("Fought {}", scene.date(last.day())),
    }
}

fn which_fight(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    let encounters = || {
        let all = scene
            .campaign()
            .all::<Encounter>()
            .rev()
            .filter_map(|(id, ..)| scene.history.fight(id, scene.at));
        let mut all: Vec<_> = all.collect();
        all.sort_by_key(|each| (!each.is_under_way(), each.begun().is_some()));
        all.iter()
            .map(|each| (each.id, format!("{} · {}", each.encounter.name, state(scene, each))))
            .collect()
    };
    ui.title(state(scene, fight));
    if let Some(id) = ui.picker("Encounter", &fight.encounter.name, encounters) {
        scene.choose(id);
    }
}

/// Laid out from the right.
fn buttons(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    let label = match fight.begun() {
        None => "Begin the fight",
        Some(_) if fight.is_under_way() => Action::NextRound.label(),
        Some(_) => "Fight on",
    };
    let is_over = fight.begun().is_some() && !fight.is_under_way();
    scene.bind(if is_over { ui.secondary(label) } else { ui.primary(label) }, Action::NextRound);
    if fight.is_under_way() && ui.secondary("End the fight").clicked() {
        scene.choose(fight.id);
        scene.record_unless_it_warns(FightEnd { encounter: fight.id });
    }
    scene.bind(ui.secondary("Hazard"), Action::Hazard);
    scene.bind(
        ui.secondary("New…").accessible_name(Action::PrepareEncounter.label()),
        Action::PrepareEncounter,
    );
    scene.amend_button(ui, fight.id, &fight.encounter.name);
}

fn briefing(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    match fight.begun() {
        Some(_) => ui.label(fight.summary() + "."),
        None => ui.muted("It waits here until you begin it, and takes no time meanwhile."),
    };
    ui.markdown(&fight.encounter.notes);
    let wounded = fight.fighters().into_iter().filter_map(|each| scene.creature_at(each.id));
    for each in wounded.filter(|each| fight.begun().is_some() && !each.is_an_extra() && each.is_a_patient()) {
        let fit = each
            .fit_at()
            .map_or_else(|| "not recovering".to_owned(), |at| format!("fit {}", scene.moment(at)));
        ui.ends(|ui| scene.link(ui, each.id), |ui| _ = ui.muted(fit));
    }
}

fn blows(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    let mut round = 0;
    for (age, entry) in fight.blows().into_iter().take(MOST_BLOWS).enumerate() {
        let its_round = fight.rounds.partition_point(|(_, begun, _)| *begun <= entry.at);
        if std::mem::replace(&mut round, its_round) != its_round {
            ui.add_space(space::SMALL);
            ui.section(&format!("Blows of round {round}"));
        }
        let deed = entry.fact.describe(scene.campaign());
        ui.wrapping_ends(
            |ui| if age == 0 { ui.bold(&deed) } else { ui.label(&deed) },
            |ui| scene.amend_button(ui, entry.id, &deed),
        );
        // The latest is the one that is read out.
        for sentence in scene.history.account_of(entry) {
            if age == 0 {
                ui.label(sentence)
            } else {
                ui.caption(sentence)
            };
        }
    }
}

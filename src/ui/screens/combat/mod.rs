//! Encounters, and the fight in hand: the order of the round, the next blow and those already struck.

mod aftermath;
mod fighter;
pub(crate) mod line;
mod log;
mod order;

use itertools::Itertools;

use crate::campaign::CreatureId;
use crate::campaign::facts::{Encounter, FightEnd, Round, TurnEnd};
use crate::campaign::history::Fight;
use crate::daybook::{Command, Draft};
use crate::games::{AttackLine, GameTab, Offered};
use crate::ui::action::Action;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Combat {
    line: Option<Box<dyn AttackLine>>,
    tab: Option<Box<dyn GameTab>>,
    /// Those that the GM picked. With none, the panel follows the turn.
    selected: Vec<CreatureId>,
    /// Whose turn it was when they were picked.
    turn: Option<CreatureId>,
}

impl Combat {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let Some(fight) = fight_in_hand(scene) else {
            let purpose = "Choose the characters and their foes. The turn order, hit points, conditions and log are then kept here.";
            return ui.empty_state("No encounter yet", purpose, |ui| {
                let actions =
                    [Action::PrepareEncounter].into_iter().chain(scene.game_actions(Offered::InAFight));
                scene.first_steps(ui, &actions.collect_vec());
                own_monster_button(ui, scene);
            });
        };
        let acting = fight.whose_turn().filter(|_| fight.is_under_way());
        let selected = self.selection(ui, scene, &fight, acting);
        let in_hand = selected.first().and_then(|&who| scene.creature_at(who));
        scene.desk().fighter = in_hand.map(|fighter| fighter.id);
        let deeds = in_hand.map(|fighter| fighter::Deeds::of(fighter, &selected, scene, &fight));
        // Before any field can take the letters.
        if let Some(deeds) = &deeds {
            deeds.take_keys(ui, scene);
        }
        ui.toolbar(|ui| which_fight(ui, scene, &fight), |ui| buttons(ui, scene, &fight, acting));
        if self.line.is_none() {
            self.line = scene.game().attack_line();
        }
        if self.tab.is_none() {
            self.tab = scene.game().fighter_tab();
        }
        if let Some(line) = self.line.as_mut().filter(|_| fight.is_under_way()) {
            let most = ui.available_height() * 0.7;
            ui.card(|ui| {
                egui::ScrollArea::vertical()
                    .id_salt("line")
                    .max_height(most)
                    .show(ui, |ui| line.show(ui, scene, &fight))
            });
        }
        let target = self.line.as_ref().and_then(|line| line.target()).filter(|_| fight.is_under_way());
        let (marks, mut clicked) = (order::Marks { acting, target, selected: &selected }, Vec::new());
        let aside = (ui.available_width() * 0.3).max(size::ASIDE);
        let left = |ui: &mut Ui| {
            let for_the_log = if fight.begun().is_some() { size::CELL } else { 0.0 };
            clicked = ui.card(|ui| {
                order::show(ui, scene, &fight, &marks, ui.available_height() - for_the_log - space::CARD)
            });
            ui.scrolling("log", |ui| {
                let armed = in_hand.filter(|fighter| fighter.fact.class.is_some() && fight.is_under_way());
                if let Some((tab, fighter)) = self.tab.as_mut().zip(armed) {
                    tab.show(ui, scene, fighter);
                }
                log::show(ui, scene, &fight);
            });
        };
        let right = |ui: &mut Ui| {
            dangers(ui, scene, &fight);
            // Each fighter's panel opens at its top.
            ui.scrolling(&format!("aside {selected:?}"), |ui| {
                briefing(ui, scene, &fight);
                let Some((fighter, deeds)) = in_hand.zip(deeds.as_ref()) else { return };
                ui.card(|ui| fighter::show(ui, scene, fighter, deeds));
            });
        };
        ui.split(ui.available_width() - aside - space::PAGE, left, right);
        self.select(clicked, ui.input(|input| input.modifiers.command), scene);
    }

    /// Alt and an arrow move it along the list, and with Shift they add to it.
    fn selection(
        &mut self,
        ui: &Ui,
        scene: &Scene<'_>,
        fight: &Fight<'_>,
        acting: Option<CreatureId>,
    ) -> Vec<CreatureId> {
        let order = fight.order().into_iter().map(|(fighter, _)| fighter.id).collect_vec();
        if std::mem::replace(&mut self.turn, acting) != acting {
            self.selected.clear();
        }
        self.selected.retain(|who| order.contains(who));
        let usual = acting.or(order.first().copied());
        let adds = ui.input(|input| input.modifiers.shift);
        for (key, step) in [(egui::Key::ArrowDown, 1), (egui::Key::ArrowUp, order.len().saturating_sub(1))] {
            let place = order.iter().position(|&who| Some(who) == self.selected.last().copied().or(usual));
            if let Some(place) = place.filter(|_| fighter::is_pressed(ui, scene, key)) {
                if adds {
                    self.selected.extend(usual.filter(|_| self.selected.is_empty()));
                } else {
                    self.selected.clear();
                }
                self.selected.push(order[(place + step) % order.len()]);
            }
        }
        if self.selected.is_empty() {
            Vec::from_iter(usual)
        } else {
            self.selected.iter().copied().unique().collect()
        }
    }

    /// A click on one of the other side also aims at it.
    fn select(&mut self, clicked: Vec<CreatureId>, adds: bool, scene: &Scene<'_>) {
        let Some(&first) = clicked.first() else { return };
        if !adds {
            self.selected.clear();
        }
        for who in clicked {
            match self.selected.iter().position(|&other| other == who) {
                Some(place) => _ = self.selected.remove(place),
                None => self.selected.push(who),
            }
        }
        let side = |who| scene.creature_at(who).map(|fighter| fighter.side());
        match &mut self.line {
            Some(line) if !adds && line.attacker().and_then(side) != side(first) => line.aim_at(first),
            Some(line) => line.take_keyboard(),
            None => {}
        }
    }
}

/// Above whatever scrolls, so that nobody bleeds out of sight.
fn dangers(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    let in_danger = fight
        .unsettled()
        .into_iter()
        .map(|fighter| fighter.as_of(scene.at))
        .filter(|fighter| fighter.danger().is_some())
        .collect_vec();
    if in_danger.is_empty() || fight.begun().is_none() {
        return;
    }
    let most = ui.available_height() / 2.0;
    ui.card(|ui| {
        egui::ScrollArea::vertical().id_salt("dangers").max_height(most).show(ui, |ui| {
            for fighter in in_danger {
                ui.bold(format!(
                    "{} is {}in danger",
                    fighter.name(),
                    if fight.is_under_way() { "" } else { "still " }
                ));
                super::creature::emergency(ui, scene, fighter);
            }
        });
    });
}

fn briefing(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
    if fight.is_under_way() && fight.encounter.notes.is_empty() {
        return;
    }
    ui.card(|ui| {
        match fight.begun() {
            None => {
                ui.muted("It waits here until you begin it, and takes no time meanwhile.");
                if let Some(difficulty) = scene.game().difficulty(fight) {
                    ui.fact_row("Difficulty", |ui| {
                        scene.explained(ui, difficulty, |word| capitalised(&word))
                    });
                }
                own_monster_button(ui, scene);
            }
            Some(_) if fight.is_under_way() => {}
            Some(_) => aftermath::show(ui, scene, fight),
        }
        ui.markdown(&fight.encounter.notes);
    });
}

fn own_monster_button(ui: &mut Ui, scene: &Scene<'_>) {
    let monsters = scene.history.rules_at(scene.at).collections().find(|list| list.noun == "monster");
    if let Some(monsters) = monsters.filter(|_| ui.secondary("Add a monster of your own").clicked()) {
        scene.compose(crate::ui::forms::house_rules::addition_to(monsters));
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
        all.sort_by_key(|fight| (!fight.is_under_way(), fight.begun().is_some()));
        all.iter()
            .map(|fight| (fight.id, format!("{} · {}", fight.encounter.name, state(scene, fight))))
            .collect()
    };
    ui.title(state(scene, fight));
    if let Some(id) = ui.picker("Encounter", &fight.encounter.name, encounters) {
        scene.choose(id);
    }
}

/// Laid out from the right.
fn buttons(ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>, acting: Option<CreatureId>) {
    let label = match fight.begun() {
        None => "Begin the fight",
        Some(_) if fight.is_under_way() => Action::NextRound.label(),
        Some(_) => "Fight on",
    };
    let is_over = fight.begun().is_some() && !fight.is_under_way();
    let is_won = fight.is_under_way() && fight.is_won();
    scene.bind(if is_over || is_won { ui.secondary(label) } else { ui.primary(label) }, Action::NextRound);
    let keyed = |ui: &mut Ui, label: &str, key: egui::Key, is_primary: bool| {
        let button = if is_primary { ui.primary(label) } else { ui.secondary(label) };
        button.on_hover_text(format!("Alt+{}", key.name())).clicked() || fighter::is_pressed(ui, scene, key)
    };
    // It stays when everyone has acted, or "End the fight" would slide under the pointer.
    if fight.is_under_way()
        && ui.add_enabled_ui(acting.is_some(), |ui| keyed(ui, "End turn", egui::Key::E, false)).inner
        && let Some(who) = acting
    {
        scene.record(TurnEnd { who });
    }
    if fight.is_under_way() && keyed(ui, "End the fight", egui::Key::Q, is_won) {
        scene.choose(fight.id);
        scene.record_unless_it_warns(FightEnd { encounter: fight.id, apply: true });
    }
    if let Some(&(round, ..)) = fight.rounds.last().filter(|_| fight.is_under_way())
        && ui.icon_button(lucide_icons::Icon::Dices, "Type the initiative rolls").clicked()
    {
        scene.amend(round);
    }

    scene.bind(
        ui.secondary("New…").accessible_name(Action::PrepareEncounter.label()),
        Action::PrepareEncounter,
    );
    scene.amend_button(ui, fight.id, &fight.encounter.name);
}

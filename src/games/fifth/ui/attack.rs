//! The attack line above a fight, and the same fields as a form.

use crate::calendar::Moment;
use crate::campaign::facts::Role;
use crate::campaign::history::Fight;
use crate::campaign::{CreatureId, Entry, EntryId};
use crate::dice::percent;
use crate::games::fifth::attacks::{Aim, attacks};
use crate::games::fifth::facts::{AttackRoll, Edge};
use crate::games::{AttackLine, KindForm};
use crate::ui::prelude::*;
use crate::ui::screens::combat::line::{Line, fighter};

const TOTAL: &str = "Total to hit";

#[derive(Default)]
pub(super) struct RollLine {
    line: Line<AttackRoll>,
    shows_more: bool,
}

impl AttackLine for RollLine {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, fight: &Fight<'_>) {
        self.line.renew(ui, scene, fight, || suggestion(scene, fight));
        let shows_more = self.shows_more;
        self.line.fields(ui, scene, |form, roll| {
            let before = roll.attacker;
            form.columns(5, |form, column| match column {
                0 => one_of(form, ("attacker", "Attacker"), fight, &mut roll.attacker),
                1 => one_of(form, ("target", "Target"), fight, &mut roll.target),
                _ => figure(form, roll, column - 2, scene.at),
            });
            if roll.attacker != before {
                roll.with.clear();
            }
            if shows_more {
                particulars(form, roll);
            }
        });
        let roll = self.line.attack.clone();
        ui.toolbar(
            |ui| prospects(ui, scene.history, &roll, scene.at),
            |ui| {
                self.line.strike_button(ui, scene);
                self.shows_more ^= ui.option(self.shows_more, "Advantage, bonuses…").clicked();
            },
        );
        self.line.form.show_refusal(ui);
    }

    fn attacker(&self) -> Option<CreatureId> {
        Some(self.line.attack.attacker)
    }

    fn target(&self) -> Option<CreatureId> {
        Some(self.line.attack.target)
    }

    fn aim_at(&mut self, target: CreatureId) {
        self.line.attack.target = target;
        self.line.form.focus(TOTAL.to_owned());
    }

    fn take_keyboard(&mut self) {
        self.line.form.wants_focus = true;
    }
}

/// Whoever is next, as they last attacked if that target still stands.
fn suggestion(scene: &Scene<'_>, fight: &Fight<'_>) -> AttackRoll {
    let Some(attacker) = fight.whose_turn() else { return AttackRoll::default() };
    let mut rolls = fight.entries().rev().filter_map(Entry::as_kind::<AttackRoll>).map(|(.., roll)| roll);
    let last = rolls.find(|roll| roll.attacker == attacker);
    let target = last.and_then(|roll| scene.creature_at(roll.target)).filter(CreatureAt::can_act);
    AttackRoll {
        attacker,
        target: target.map(|target| target.id).unwrap_or_default(),
        with: last.map(|roll| roll.with.clone()).unwrap_or_default(),
        ..AttackRoll::default()
    }
}

fn one_of(form: &mut Form<'_>, (key, label): (&str, &str), fight: &Fight<'_>, who: &mut CreatureId) {
    let mut chosen = form.history().campaign().get(*who).is_ok().then_some(*who);
    fighter(form, key, label, fight, &mut chosen);
    *who = chosen.unwrap_or_default();
}

/// One of three fields in a row.
fn figure(form: &mut Form<'_>, roll: &mut AttackRoll, place: usize, at: Moment) {
    let attacker = form.history().creature_at(roll.attacker, at);
    let known = attacker.as_ref().map(attacks).unwrap_or_default();
    let is_a_player = attacker.is_some_and(|attacker| attacker.fact.role == Role::Player);
    let hint = if known.is_empty() && is_a_player { "As the player calls it" } else { "The app rolls" };
    match (place, known.first()) {
        (0, _) => form.optional_number("total", TOTAL, hint, &mut roll.total),
        (1, _) => form.optional_number("damage", "Damage", hint, &mut roll.damage),
        (_, None) => form.text("with", "With", "Any words", &mut roll.with),
        (_, Some(first)) => {
            let shown = if roll.with.is_empty() { first.name.clone() } else { roll.with.clone() };
            form.pick("with", "With", &shown, &mut roll.with, || {
                known
                    .iter()
                    .map(|attack| (attack.name.clone(), format!("{} · {}", attack.name, attack.figures())))
                    .collect()
            });
        }
    }
}

fn particulars(form: &mut Form<'_>, roll: &mut AttackRoll) {
    let edges = Edge::ALL.iter().map(|&edge| (Some(edge), edge.to_string()));
    form.choice(
        "edge",
        "The roll is",
        &mut roll.edge,
        [(None, "By their conditions".to_owned())].into_iter().chain(edges),
    );
    form.columns(4, |form, column| match column {
        0 => form.numbers("rolls", "d20, before the bonus", "The app rolls", &mut roll.rolls),
        1 => form.optional_number("bonus", "To hit", "From the sheet", &mut roll.bonus),
        2 => form.optional_number("ac", "Armour class", "From the sheet", &mut roll.ac),
        _ => {
            let mut is_critical = roll.critical == Some(true);
            form.field("critical", "If it hits", |form| form.switch("Critical", &mut is_critical));
            if is_critical != (roll.critical == Some(true)) {
                roll.critical = Some(is_critical);
            }
        }
    });
}

/// The figures on both sides and the odds, in one line.
fn prospects(ui: &mut Ui, history: &History, roll: &AttackRoll, at: Moment) {
    let Ok(aim) = Aim::of(roll, at, history) else {
        ui.caption("Tab between fields, Enter to strike");
        return;
    };
    let (chance, has_a_bonus) = (aim.chance(), aim.attack.is_some() || roll.bonus.is_some());
    if has_a_bonus {
        working::figure(ui, history, format!("{} to hit", signed(aim.bonus.value)), || aim.bonus.working);
    }
    working::figure(ui, history, format!("armour class {}", aim.armour_class.value), || {
        aim.armour_class.working
    });
    if aim.edge != Edge::Plain {
        ui.chip(Tone::Accent, aim.edge.label()).on_hover_text(aim.reasons.join("\n"));
    }
    if has_a_bonus {
        ui.muted(format!("Odds: {}", percent(chance)));
    }
}

impl KindForm for AttackRoll {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Make an attack", "Strike")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        form.creature("attacker", "Attacker", &mut self.attacker);
        form.creature("target", "Target", &mut self.target);
        form.columns(3, |form, place| figure(form, self, place, at));
        particulars(form, self);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        ui.rule();
        ui.bold(entry.fact.describe(history.campaign()));
    }
}

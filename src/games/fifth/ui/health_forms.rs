//! The forms of hit dice, poisons, exhaustion, want and dying.

use crate::calendar::Moment;
use crate::campaign::facts::{Exposure, RestKind, Resting};
use crate::campaign::{Entry, EntryId};
use crate::dice::{Roll, percent};
use crate::games::KindForm;
use crate::games::fifth::afflictions::{AFFLICTIONS, affliction};
use crate::games::fifth::characters::{self, chance_to_save, save_now};
use crate::games::fifth::facts::{DeathSave, Exhaustion, Lack, Privation, Stabilising, TemporaryHitPoints};
use crate::games::fifth::recovery::Health;
use crate::rules::abilities::Ability;
use crate::ui::forms::concerned;
use crate::ui::prelude::*;

/// A field for each who is hurt. Roll adds one more die.
pub(crate) fn hit_dice(form: &mut Form<'_>, resting: &mut Resting, at: Moment) {
    let Resting { who, kind, hit_dice } = resting;
    hit_dice.0.retain(|id, _| who.contains(id) && *kind == RestKind::Short);
    if *kind == RestKind::Long {
        return;
    }
    let history = form.history();
    form.ui
        .caption("Type what each die shows, as “5 3”, or press Roll once for each. Constitution is added.");
    for creature in who.iter().filter_map(|&id| history.creature_at(id, at)) {
        let (now, most) = (creature.hit_points().value, creature.max_hit_points().value);
        if now == most && hit_dice.of(creature.id).is_empty() {
            continue;
        }
        let left = Health::of(&creature).hit_dice_left(&creature).value;
        let sides = characters::hit_dice(creature.fact, creature.level()).1;
        let sides = sides.unwrap_or_else(|| characters::hit_die(creature.fact));
        let hint = format!("{left} d{sides} left; at {now} of {most} hit points");
        let rolls = hit_dice.0.entry(creature.id).or_default();
        let so_far = rolls.clone();
        form.rolls("hit_dice", &format!("{}’s hit dice", creature.name()), &hint, rolls, |dice| {
            so_far.into_iter().chain([dice.die(sides)]).collect()
        });
    }
    hit_dice.tidy();
}

pub(crate) fn exposure(form: &mut Form<'_>, exposure: &mut Exposure, at: Moment) {
    form.creature("who", "Who", &mut exposure.who);
    let (before, shown) =
        (exposure.to.clone(), affliction(&exposure.to).map_or("Choose one", |listed| &listed.name));
    form.pick("to", "Is exposed to", shown, &mut exposure.to, || {
        let named = |name: &String, kind| (name.clone(), format!("{name} · {kind}"));
        AFFLICTIONS.iter().map(|listed| named(&listed.name, &listed.kind)).collect()
    });
    if exposure.to != before {
        exposure.effects.clear();
    }
    let history = form.history();
    let Some((listed, victim)) = affliction(&exposure.to).zip(history.creature_at(exposure.who, at)) else {
        return;
    };
    let save = save_now(Ability::Con, &victim);
    let bonus = save.value;
    form.ui.label(listed.effect());
    form.wrapped(|ui| {
        ui.label(format!(
            "A DC {} save succeeds {} of the time, at",
            listed.dc,
            percent(chance_to_save(bonus, listed.dc))
        ));
        working::figure(ui, history, signed(bonus), || save.working);
    });
    form.rolls("rolls", "Total of each save", "The app rolls", &mut exposure.rolls, |dice| {
        vec![dice.die(20) + bonus]
    });
    if let Some((what, thrown)) = listed.first_dice() {
        let mut first = exposure.effects.first().copied();
        form.roll("effects", &format!("{what} ({thrown})"), "The app rolls", &mut first, |dice| {
            thrown.throw(dice).0
        });
        match (first, exposure.effects.first_mut()) {
            (Some(typed), Some(effect)) => *effect = typed,
            _ => exposure.effects = Vec::from_iter(first),
        }
    }
}

impl KindForm for Exhaustion {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Change exhaustion", "Record")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        form.creature("who", "Who", &mut self.who);
        form.number("levels", "Levels gained, or lost if negative", &mut self.levels);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        for creature in concerned(history, entry) {
            ui.rule();
            let figures = [
                ("Levels of exhaustion", Health::of(&creature).exhaustion(&creature)),
                ("To every d20", creature.penalty()),
                ("Speed in feet", creature.speed()),
            ];
            for (name, figure) in figures {
                ui.fact_row(name, |ui| {
                    _ = working::figure(ui, history, grouped(figure.value), || figure.working)
                });
            }
        }
    }
}

impl KindForm for TemporaryHitPoints {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Temporary hit points", "Give")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        form.creature("who", "Who", &mut self.who);
        form.number("hp", "Temporary hit points", &mut self.hp);
        form.ui.caption("They do not add up: the higher number stands. Give 0 to end them.");
    }
}

impl KindForm for DeathSave {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Make a death save", "Record")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        form.creature("who", "Who", &mut self.who);
        form.roll("roll", "The d20", "The app rolls", &mut self.roll, |dice| dice.die(20));
    }
}

impl KindForm for Stabilising {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Stabilise", "Stabilise")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        form.creature("who", "Who", &mut self.who);
        form.roll("hours", "Hours until it comes round (1d4)", "The app rolls", &mut self.hours, |dice| {
            dice.die(4)
        });
    }
}

impl KindForm for Privation {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Hunger or thirst", "Record")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        form.creatures("who", "Who", &mut self.who);
        form.keyword("lacks", "They have", &mut self.lacks);
        form.number("days", "For how many days", &mut self.days);
        self.saves.0.retain(|who, _| self.lacks == Lack::EnoughFood && self.who.contains(who));
        if self.lacks == Lack::EnoughFood {
            super::travel::saves(form, "DC 10 saves, a day each", &self.who, &mut self.saves);
        }
        form.ui.caption("The exhaustion that it brings stays until a full day’s food, or water.");
    }
}

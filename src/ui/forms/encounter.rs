//! The form of an encounter: who fights, and against what.

use lucide_icons::Icon;

use crate::calendar::Moment;
use crate::campaign::facts::{Band, Encounter, Foe, Round};
use crate::campaign::{Entry, Id};
use crate::dice::{Roll, Roller};
use crate::games::Listing;
use crate::rules::Feature;
use crate::ui::prelude::*;

pub(super) fn suggested_name(encounter: &Encounter) -> String {
    let mut named = encounter.clone();
    named.foes.retain(|foe| !foe.name.trim().is_empty());
    let foes = named.foes_in_words();
    if foes.is_empty() || foes.len() > 80 { "A fight".to_owned() } else { format!("The fight with {foes}") }
}

pub(super) fn encounter(form: &mut Form<'_>, encounter: &mut Encounter) {
    form.text("name", "Name", &suggested_name(encounter), &mut encounter.name);
    let bestiary = form.rules().game().bestiary(form.rules());
    additions(form, encounter, &bestiary);
    encounter.monsters.retain_mut(|Band { monster, count }| {
        let stays = form.counted(monster, &format!("How many: {monster}"), count);
        if let Some(listing) = bestiary.iter().find(|listing| listing.name == *monster) {
            let group = listing.group.map(|(fewest, most)| format!("; met in groups of {fewest} to {most}"));
            form.ui.caption(format!("Each: {}{}", listing.detail, group.unwrap_or_default()));
        }
        stays
    });
    let mut line = 0;
    encounter.foes.retain_mut(|kind| {
        line += 1;
        form.scoped(line, |form| foe(form, kind, line))
    });
    form.creatures("who", "Characters", &mut encounter.who);
    form.notes("notes", "Notes", &mut encounter.notes);
}

fn additions(form: &mut Form<'_>, encounter: &mut Encounter, bestiary: &[Listing]) {
    let (mut picked, mut typed) = (None, None);
    form.field("monsters", "Against", |form| {
        form.wrapped(|ui| {
            let lines = || {
                bestiary
                    .iter()
                    .map(|listing| (listing, format!("{} · {}", listing.name, listing.detail)))
                    .collect()
            };
            picked =
                (!bestiary.is_empty()).then(|| ui.picker("Add a monster", "Add a monster", lines)).flatten();
            if ui
                .secondary("Type a foe")
                .on_hover_text("A name and hit points, a leader, or some of a class")
                .clicked()
            {
                typed = Some(Foe::default());
            }
            if ui.secondary("Reinforcements").clicked() {
                typed = Some(Foe { arrives: Some(2), ..Foe::default() });
            }
        });
    });
    if let Some(listing) =
        picked.filter(|listing| encounter.monsters.iter().all(|band| band.monster != listing.name))
    {
        let count = listing
            .group
            .map_or(1, |(fewest, most)| fewest - 1 + Roller::fresh().die((most - fewest + 1).max(1)));
        encounter.monsters.push(Band { monster: listing.name.clone(), count });
        form.focus(format!("How many: {}", listing.name));
    }
    if let Some(foe) = typed {
        encounter.foes.push(foe);
        form.focus(format!("Foe {}", encounter.foes.len()));
    }
}

/// Returns whether it stays.
fn foe(form: &mut Form<'_>, foe: &mut Foe, line: usize) -> bool {
    let (rules, mut stays) = (form.rules(), true);
    let (game, usual) =
        (rules.game(), if foe.monster.is_some() || foe.class.is_some() { "Its own" } else { "" });
    form.ui.rule();
    let name = foe.monster.clone().or(foe.class.clone()).unwrap_or_else(|| "Bandit".to_owned());
    form.ends(
        |form| {
            form.columns(4, |form, column| match column {
                0 => form.text("foes", &format!("Foe {line}"), &name, &mut foe.name),
                1 => form.number("", "How many", &mut foe.count),
                2 => form.optional_number("hp", "Hit points", usual, &mut foe.hp),
                _ => form.optional_number("arrives", "From round", "1", &mut foe.arrives),
            })
        },
        |ui| stays = !ui.icon_button(Icon::X, &format!("Remove foe {line}")).clicked(),
    );
    let (has_figures, classes) =
        (foe.monster.is_some() || foe.class.is_some() || foe.arrives.is_some(), game.foe_classes(rules));
    form.folded("Figures and notes", has_figures, |form| {
        form.columns(4, |form, column| match column {
            0 if foe.class.is_none() && !game.bestiary(rules).is_empty() => {
                let monsters = || game.bestiary(rules).into_iter().map(|listing| listing.name);
                form.pick_or_none("", ("Fights as", "Itself"), &mut foe.monster, String::clone, monsters);
            }
            0 if foe.class.is_some() => form.optional_number("level", "Level", "1", &mut foe.level),
            1 if foe.monster.is_none() && !classes.is_empty() => {
                form.pick_or_none("class", ("Class", "None"), &mut foe.class, String::clone, || {
                    classes.clone()
                });
            }
            2 => form.optional_number("initiative", "Initiative", "+0", &mut foe.initiative),
            3 if !form.uses(Feature::Combat) => {
                form.optional_number("ac", "Armour class", usual, &mut foe.ac)
            }
            _ => {}
        });
        form.text("", "Its notes", "Attacks, tactics, what it carries", &mut foe.notes);
    });
    stays
}

const ROLLS_IN_A_ROW: usize = 4;

/// Players call their totals, and the rolls are what is stored.
pub(super) fn round(form: &mut Form<'_>, round: &mut Round, at: Moment) {
    let (history, game) = (form.history(), form.rules().game());
    form.ui.muted("Each fighter’s total, as it is called.");
    for row in history.campaign().fighters(round.encounter).chunks(ROLLS_IN_A_ROW) {
        form.columns(ROLLS_IN_A_ROW, |form, column| {
            let Some(fighter) = row.get(column).and_then(|&who| history.creature_at(who, at)) else { return };
            let bonus = game.initiative(fighter, 0, at).value.total();
            let mut total = round.initiative.remove(&fighter.id).map(|roll| roll.saturating_add(bonus));
            form.optional_number("initiative", fighter.name(), "The app rolls", &mut total);
            round.initiative.extend(total.map(|total| (fighter.id, total.saturating_sub(bonus))));
        });
    }
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    if let Some(difficulty) = history
        .fight(Id::new(entry.id), entry.at)
        .and_then(|fight| history.rules_at(entry.at).game().difficulty(&fight))
    {
        ui.rule();
        ui.fact_row("Difficulty", |ui| {
            _ = working::figure(ui, history, capitalised(&difficulty.value), || difficulty.working)
        });
    }
}

//! The forms of a character, its levels and its belongings.

use crate::calendar::Moment;
use crate::campaign::Entry;
use crate::campaign::facts::{Creature, Item, LevelUp, Role};
use crate::dice::Roll;
use crate::games::Fighting;
use crate::games::fifth::characters::proficiency;
use crate::games::fifth::characters::spell_slots;
use crate::games::fifth::characters::{PERCEPTION, fixed_roll, hit_die};
use crate::games::fifth::tables::{CLASSES, GEAR, MAGIC_ITEMS};
use crate::games::fifth::{Fifth, goods};
use crate::money::Money;
use crate::rules::abilities::{Ability, Scores};
use crate::ui::forms::belongings;
use crate::ui::prelude::*;
use crate::words::listed;

pub(super) fn creature(form: &mut Form<'_>, creature: &mut Creature) {
    form.pair(
        |form| form.text("name", "Name", "A name is enough", &mut creature.name),
        |form| form.keyword("role", "Role", &mut creature.role),
    );
    if creature.role != Role::Player {
        stat_block(form, creature);
    }
    let classes = format!("{}, or any other", CLASSES[0].name);
    form.columns(3, |form, column| match column {
        0 => form.text("race", "Species", "Any", &mut creature.race),
        1 => form.optional("class", "Class", &classes, &mut creature.class, String::clone, |word| {
            Ok(word.to_owned())
        }),
        _ => form.number("level", "Starting level", &mut creature.level),
    });
    let mut perception = creature.attributes.remove(PERCEPTION);
    form.columns(3, |form, column| match column {
        0 => form.optional_number("max_hp", "Hit points", "By class and level", &mut creature.max_hp),
        1 => form.optional_number("ac", "Armour class", "By what it wears", &mut creature.ac),
        _ => form.optional_number("perception", "Passive Perception", "By Wisdom", &mut perception),
    });
    creature.attributes.extend(perception.map(|score| (PERCEPTION.to_owned(), score)));
    form.columns(Ability::ALL.len(), |form, column| {
        let ability = Ability::ALL[column];
        let mut score = creature.abilities.0.remove(&ability);
        form.optional_number("", ability.label(), &Scores::ORDINARY.to_string(), &mut score);
        creature.abilities.0.extend(score.map(|score| (ability, score)));
    });
    let least = grouped(form.rules().experience.least_for(creature.level.clamp(0, 1000)));
    form.columns(3, |form, column| match column {
        0 => form.optional_number("xp", "Starting experience", &least, &mut creature.xp),
        1 => form.number("speed", "Speed in feet", &mut creature.speed),
        _ => form.optional_number("initiative", "Initiative bonus", "By Dexterity", &mut creature.initiative),
    });
    crate::ui::forms::characters::notes(form, creature);
}

/// Choosing one fills in its figures.
fn stat_block(form: &mut Form<'_>, creature: &mut Creature) {
    let (rules, before) = (form.rules(), creature.monster.clone());
    let names = || Fifth.bestiary(rules).into_iter().map(|listing| listing.name);
    form.pick_or_none("monster", ("Stat block", "None"), &mut creature.monster, String::clone, names);
    if creature.monster != before
        && let Some(listed) = creature.monster.as_deref().and_then(|name| Fifth.monster(name, rules))
    {
        (creature.race, creature.abilities) = (listed.race, listed.abilities);
        (creature.max_hp, creature.speed) = (listed.max_hp, listed.speed);
        if creature.name.is_empty() {
            creature.name = listed.name;
        }
    }
}

pub(super) fn level(form: &mut Form<'_>, level: &mut LevelUp, at: Moment) {
    let Some(creature) = form.history().creature_at(level.who, at) else { return };
    let (sides, fixed) =
        (hit_die(creature.fact), format!("Left empty, it counts as {}", fixed_roll(creature.fact)));
    let label = format!("The d{sides} for hit points, before Constitution");
    form.rolls("hit_dice", &label, &fixed, &mut level.hit_dice, |dice| vec![dice.die(sides)]);
    form.folded("Abilities that rise", !level.raise.is_empty(), |form| {
        form.columns(Ability::ALL.len(), |form, column| {
            let ability = Ability::ALL[column];
            let mut points = Some(level.raise.iter().filter(|&&raised| raised == ability).count() as i64);
            points.take_if(|points| *points == 0);
            form.optional_number("", ability.label(), "0", &mut points);
            level.raise.retain(|&raised| raised != ability);
            level.raise.extend(std::iter::repeat_n(ability, points.unwrap_or(0).clamp(0, 12) as usize));
        });
    });
}

pub(super) fn level_consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let Some(creature) =
        entry.as_kind::<LevelUp>().and_then(|(.., level)| history.creature_at(level.who, entry.at))
    else {
        return;
    };
    ui.rule();
    for (name, figure) in
        [("Full hit points", creature.max_hit_points()), ("Proficiency", proficiency(&creature))]
    {
        ui.fact_row(name, |ui| _ = working::figure(ui, history, grouped(figure.value), || figure.working));
    }
    if let Some((_, slots)) = spell_slots(creature.fact, creature.level()) {
        let slots = (1..)
            .zip(slots)
            .filter(|(_, number)| **number > 0)
            .map(|(level, number): (i64, _)| format!("{number} of level {level}"));
        ui.fact_row("Spell slots", |ui| _ = ui.label(listed(slots)));
    }
    ui.caption("Class features are on the player’s own sheet.");
}

pub(super) fn item(form: &mut Form<'_>, item: &mut Item) {
    let (rules, coins) = (form.rules(), form.history().coins());
    let listed = || {
        let gear =
            GEAR.iter().map(|gear| (&gear.name, format!("{} · {}", gear.name, coins.show(gear.price))));
        let magic = MAGIC_ITEMS.iter().map(|item| (&item.name, format!("{} · {}", item.name, item.rarity)));
        gear.chain(magic).collect()
    };
    if let Some(name) =
        form.wrapped(|ui| ui.picker("Listed item", "Search equipment and magic items", listed))
    {
        (item.name, item.base, item.value, item.pounds) = (name.clone(), None, None, None);
        goods::fill_in(item, rules);
    }
    belongings::in_free_words(form, item);
    if let Some(price) = item.value.map(|price| Money(price.0.saturating_mul(item.quantity)))
        && item.paid != price
        && form.ui.compact(&format!("Pay {}", coins.show(price))).clicked()
    {
        item.paid = price;
    }
}

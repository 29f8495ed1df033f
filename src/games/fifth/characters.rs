//! The figures of a character that a game master needs, and how it gains levels.

use super::goods::gear_of;
use super::monsters::{Monster, monster};
use super::recovery::Health;
use super::tables::{self, CONDITIONS, Casting, Class, ConditionRow, SLOTS};
use super::{Fifth, book, ruling};
use crate::campaign::facts::{Creature, LevelUp, Role};
use crate::campaign::history::CreatureAt;
use crate::games::{Growth, LevelOutcome, Progression};
use crate::rules::abilities::{Ability, Scores};
use crate::rules::healing::Condition;
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::Keyword;

/// Where passive Perception is kept among a creature's attributes, if it is typed.
pub(super) const PERCEPTION: &str = "perception";
pub(super) const USUAL_SPEED: i64 = 30;
/// For a class that the book does not have.
const USUAL_HIT_DIE: i64 = 8;

pub(super) fn class_of(creature: &Creature) -> Option<&'static Class> {
    tables::class(creature.class.as_deref()?)
}

pub(super) fn stat_block_of(creature: &Creature) -> Option<&'static Monster> {
    monster(creature.monster.as_deref()?)
}

/// It dies at 0 hit points, where anyone on the roster would begin to make death saves.
pub(super) fn is_a_monster(creature: &Creature) -> bool {
    creature.encounter.is_some() || creature.role == Role::Animal
}

pub(super) fn scores<'a>(creature: &CreatureAt<'a>) -> &'a Scores {
    &creature.growth().scores
}

/// How many it has, and of how many sides if that is known.
pub(super) fn hit_dice(creature: &Creature, level: i64) -> (i64, Option<i64>) {
    match stat_block_of(creature).and_then(Monster::hit_dice) {
        Some((dice, sides)) => (dice, Some(sides)),
        None => (level, class_of(creature).map(|class| class.hit_die)),
    }
}

pub(super) fn proficiency(creature: &CreatureAt<'_>) -> Explained<i64> {
    let level = creature.level();
    let bonus = Figure::Signed(tables::level(level).proficiency);
    Working::new(book!("Level Advancement"))
        .step(format!("Level {level}"), bonus)
        .summed("Proficiency", Figure::Signed)
}

/// Before exhaustion.
pub(super) fn save(ability: Ability, creature: &Creature, scores: &Scores, level: i64) -> Explained<i64> {
    let working = match stat_block_of(creature) {
        Some(monster) => listed(monster, monster.save(ability)),
        None => {
            let is_proficient = class_of(creature).is_some_and(|class| class.saves.contains(&ability));
            Working::new(book!("Saving Throws"))
                .step(ability.label(), Figure::Signed(scores.bonus(ability)))
                .modifier("Proficiency", if is_proficient { tables::level(level).proficiency } else { 0 })
        }
    };
    working.summed("Save", Figure::Signed)
}

pub(super) fn save_now(ability: Ability, creature: &CreatureAt<'_>) -> Explained<i64> {
    save(ability, creature.fact, scores(creature), creature.level()).plus("Exhaustion", tiredness(creature))
}

pub(super) fn spell_save_dc(creature: &CreatureAt<'_>) -> Option<Explained<i64>> {
    let ability = class_of(creature.fact)?.casts_with?;
    let working = Working::new(book!("Saving Throws"))
        .step("Base", Figure::Number(8))
        .step(ability.label(), Figure::Signed(scores(creature).bonus(ability)))
        .step("Proficiency", Figure::Signed(proficiency(creature).value));
    Some(working.summed("Spell save DC", Figure::Number))
}

/// With one Attack action: a monster's Multiattack, or a class's Extra Attack.
pub(super) fn attacks_a_turn(creature: &CreatureAt<'_>) -> i64 {
    let features = stat_block_of(creature.fact).into_iter().flat_map(Monster::features);
    let extra = class_of(creature.fact).into_iter().flat_map(|class| &class.extra_attacks);
    features
        .filter_map(|feature| feature.attacks)
        .max()
        .unwrap_or_else(|| 1 + extra.filter(|&&from| from <= creature.level()).count() as i64)
}

/// What exhaustion takes off every d20.
fn tiredness(creature: &CreatureAt<'_>) -> i64 {
    -Health::of(creature).at(creature.at).exhaustion * super::figures(creature.rules()).exhaustion.penalty
}

fn listed(monster: &'static Monster, figure: i64) -> Working {
    Working::new(book!("Monsters")).step(monster.name.as_str(), Figure::Number(figure))
}

fn entered(figure: i64) -> Working {
    Working::new(Source::Entries).step("As entered", Figure::Number(figure))
}

pub(super) fn armour_class(creature: &CreatureAt<'_>) -> Explained<i64> {
    let working = match (creature.fact.ac, stat_block_of(creature.fact)) {
        (Some(typed), _) => entered(typed),
        (None, Some(monster)) => listed(monster, monster.armour_class),
        (None, None) => worn_armour(creature),
    };
    working.summed("Armour class", Figure::Number)
}

fn worn_armour(creature: &CreatureAt<'_>) -> Working {
    let worn =
        gear_of(creature).filter_map(|(gear, is_worn)| Some((gear, gear.armour_class.filter(|_| is_worn)?)));
    let (shields, suits): (Vec<_>, Vec<_>) = worn.partition(|(gear, _)| gear.category == "shield");
    let suit = suits.into_iter().max_by_key(|&(_, class)| class);
    let (name, class) = suit.map_or(("Unarmoured", 10), |(gear, class)| (gear.name.as_str(), class));
    let dexterity =
        match (scores(creature).bonus(Ability::Dex), suit.and_then(|(gear, _)| gear.most_dexterity)) {
            (_, Some(0)) => 0,
            (bonus, most) => bonus.min(most.unwrap_or(bonus)),
        };
    Working::new(book!("Armor"))
        .step(name, Figure::Number(class))
        .modifier("Dexterity", dexterity)
        .modifier("Shield", shields.first().map_or(0, |&(_, class)| class))
}

pub(super) fn passive_perception(creature: &CreatureAt<'_>) -> Explained<i64> {
    let working = match (creature.fact.attributes.get(PERCEPTION), stat_block_of(creature.fact)) {
        (Some(&typed), _) => entered(typed),
        (None, Some(monster)) => listed(monster, monster.passive_perception),
        (None, None) => Working::new(ruling!("Passive Perception"))
            .step("Base", Figure::Number(10))
            .modifier("Wisdom", scores(creature).bonus(Ability::Wis)),
    };
    working.summed("Passive Perception", Figure::Number)
}

pub(super) fn initiative(creature: &CreatureAt<'_>) -> Explained<i64> {
    let working = match (creature.fact.initiative, stat_block_of(creature.fact)) {
        (Some(typed), _) => entered(typed),
        (None, Some(monster)) => listed(monster, monster.initiative),
        (None, None) => Working::new(book!("Initiative"))
            .step("Dexterity", Figure::Signed(scores(creature).bonus(Ability::Dex))),
    };
    working.modifier("Exhaustion", tiredness(creature)).summed("Initiative", Figure::Signed)
}

/// Those that it was given, those that a poison brings, and being unconscious.
pub(super) fn conditions<'a>(
    creature: &CreatureAt<'a>,
) -> impl Iterator<Item = &'static ConditionRow> + use<'a> {
    let creature = *creature;
    CONDITIONS.iter().filter(move |condition| {
        let mut showing = Health::of(&creature).cases.iter().filter(|case| case.shows_at(creature.at));
        creature.has_word(&condition.name)
            || showing.any(|case| case.affliction.conditions.contains(&condition.name))
            || condition.name == "Unconscious" && creature.condition() == Condition::Unconscious
    })
}

/// The counter of one spell level's slots.
pub(super) fn slots_called(level: i64) -> String {
    format!("Slots {level}")
}

/// How a class casts, and its slots from the first spell level up.
pub(super) fn spell_slots(creature: &Creature, level: i64) -> Option<(Casting, &'static [i64])> {
    let casting = class_of(creature)?.casting?;
    let row = SLOTS.iter().rfind(|row| row.casting == casting && row.level <= level)?;
    Some((casting, &row.slots))
}

pub(super) fn hit_die(creature: &Creature) -> i64 {
    class_of(creature).map_or(USUAL_HIT_DIE, |class| class.hit_die)
}

/// What a level gives in place of a roll.
pub(super) fn fixed_roll(creature: &Creature) -> i64 {
    hit_die(creature) / 2 + 1
}

impl Progression for Fifth {
    /// The growth's `hit_dice` keep all the hit points that each level gave.
    fn gain_level(
        &self,
        creature: &Creature,
        growth: &mut Growth,
        level: i64,
        choices: &LevelUp,
        _: &Rules,
    ) -> LevelOutcome {
        let before = growth.scores.bonus(Ability::Con);
        let roll = choices.hit_dice.first().copied().unwrap_or_else(|| fixed_roll(creature));
        growth.level = level;
        for &ability in &choices.raise {
            growth.scores.0.insert(ability, growth.scores.of(ability) + 1);
        }
        let after = growth.scores.bonus(Ability::Con);
        growth.hit_dice.push((roll + before).max(1) + (after - before) * level);
        LevelOutcome::default()
    }

    fn usual_hit_points(&self, creature: &Creature, growth: &Growth, _: &Rules) -> Option<Explained<i64>> {
        let (constitution, later) = (creature.abilities.bonus(Ability::Con), (creature.level - 1).max(0));
        let working = match stat_block_of(creature) {
            Some(monster) => listed(monster, monster.hit_points),
            None => Working::new(ruling!("Gaining a Level"))
                .step(
                    "Level 1: a full hit die, and Constitution",
                    Figure::Number((hit_die(creature) + constitution).max(1)),
                )
                .modifier(
                    "The fixed value for each level after",
                    later * (fixed_roll(creature) + constitution).max(1),
                ),
        };
        Some(
            working
                .modifier("Levels gained since", growth.hit_dice.iter().sum())
                .summed("Hit points", Figure::Number),
        )
    }
}

/// That a d20 and a bonus reach a DC.
pub(super) fn chance_to_save(bonus: i64, dc: i64) -> f64 {
    (21 - (dc - bonus)).clamp(0, 20) as f64 / 20.0
}

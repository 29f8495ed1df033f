//! Chapter 5's dice for a new character, and the choices of a plausible NPC.

use super::{Build, Choices, SKILLS, Skill, SkillKind};
use crate::campaign::facts::Purchase;
use crate::dice::{Roll, Roller};
use crate::games::darkest::rules::equipment::{ARMOUR, Armour, Outfit, Piece, WEAPONS};
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::abilities::{Ability, Scores};
use crate::words::Keyword;

/// For tables that would rather not roll.
pub(crate) const FIXED_SCORES: [i64; 6] = [16, 14, 13, 12, 11, 9];

/// Three dice; the lowest are rolled again where the odds favour it.
pub(crate) fn roll_score(dice: &mut impl Roll) -> i64 {
    let first = [(); 3].map(|()| dice.die(6));
    let lowest = first.into_iter().min().filter(|&lowest| lowest <= 3);
    first.into_iter().map(|face| if Some(face) == lowest { dice.die(6) } else { face }).sum()
}

pub(crate) fn with_race(rolled: [i64; 6], race: &str, rules: &Rules) -> Scores {
    let change = |ability| i64::from(rules.race(race).abilities.get(&ability).copied().unwrap_or(0));
    Scores(
        Ability::ALL
            .iter()
            .zip(rolled)
            .map(|(&ability, score)| (ability, score.saturating_add(change(ability)).max(1)))
            .collect(),
    )
}

/// In the order of the abilities, with the best where the class needs them.
pub(crate) fn placed_for(build: &Build, mut rolls: [i64; 6]) -> [i64; 6] {
    let priorities = priorities(build);
    rolls.sort_by_key(|&score| -score);
    std::array::from_fn(|index| {
        rolls[priorities.iter().position(|&ability| ability == Ability::ALL[index]).unwrap_or(5)]
    })
}

/// Rolled at first level; above it, in proportion to the experience.
pub(crate) fn starting_money(level: i64, dice: &mut impl Roll, rules: &Rules) -> Money {
    Money(if level > 1 {
        rules.experience.least_for(level) * rules.darkest().characters.money_per_point
    } else {
        rules
            .darkest()
            .characters
            .starting_dice
            .throw(dice)
            .0
            .max(0)
            .saturating_mul(rules.darkest().characters.starting_money)
    })
}

/// One level of a generated character.
#[derive(Debug, Default)]
pub(crate) struct Level {
    pub(crate) raise: Vec<Ability>,
    pub(crate) skills: Vec<Purchase>,
    pub(crate) hit_dice: Vec<i64>,
    pub(crate) path_roll: Option<i64>,
}

impl Level {
    pub(crate) fn choices(&self) -> Choices<'_> {
        Choices {
            raise: &self.raise,
            skills: &self.skills,
            hit_dice: &self.hit_dice,
            path_roll: self.path_roll,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Npc {
    pub(crate) scores: Scores,
    /// From level 0.
    pub(crate) levels: Vec<Level>,
    pub(crate) weapon: &'static str,
    pub(crate) armour: Option<&'static str>,
}

/// The best rolls go where the class needs them, and points where it has a talent.
pub(crate) fn npc(race: &str, class: &str, level: i64, dice: &mut Roller, rules: &Rules) -> Npc {
    let blank = Build::new(race, Some(class), Scores::default(), None);
    let scores = with_race(placed_for(&blank, [(); 6].map(|()| roll_score(dice))), race, rules);
    let mut build = Build { scores: scores.clone(), ..blank };

    let is_caster = is_a_full_caster(&build);
    let arms: Vec<_> =
        WEAPONS.iter().filter(|weapon| !weapon.melee_skills.is_empty() && weapon.name != "Lance").collect();
    let arms: Vec<_> = arms
        .into_iter()
        .filter(|weapon| !is_caster || ["Staff", "Dagger", "Club"].contains(&weapon.name.as_str()))
        .collect();
    let weapon = dice.one_of(&arms).copied().unwrap_or(&WEAPONS[0]);
    let armour = armour_for(&build);
    let levels = (0..=level).map(|level| {
        let chosen = shop(&build, level, (&weapon.melee_skills[0], armour), dice, rules);
        build.gain(level, chosen.choices(), rules);
        chosen
    });
    Npc {
        levels: levels.collect(),
        scores,
        weapon: &weapon.name,
        armour: armour.map(|armour| armour.name.as_str()),
    }
}

/// Sound choices for one level, which keep to the weapon that the character has begun with.
pub(crate) fn suggested_level(build: &Build, level: i64, dice: &mut Roller, rules: &Rules) -> Level {
    let is_a_weapon = |name: &&String| Skill::named(name).is_ok_and(|skill| skill.row.group.is_some());
    let usual = if is_a_full_caster(build) { "Staves" } else { "Double-Edged Blades" };
    let weapon = build
        .bought
        .keys()
        .filter(is_a_weapon)
        .max_by_key(|name| build.ranks(name))
        .map_or(usual, String::as_str);
    shop(build, level, (weapon, armour_for(build)), dice, rules)
}

/// With a rank of Toughness at each level, and every die at its average.
pub(crate) fn typical_hit_points(mut build: Build, level: i64, rules: &Rules) -> i64 {
    let toughness =
        Level { skills: vec![Purchase { skill: "Toughness".to_owned(), ranks: 1 }], ..Level::default() };
    for level in 0..=level {
        build.gain(level, toughness.choices(), rules);
    }
    build.max_hit_points(rules).value
}

fn is_a_full_caster(build: &Build) -> bool {
    build.class.is_some_and(|class| class.caster_type == "full")
}

/// The heaviest that leaves it its spells and most of its speed, and is cheap for it to learn.
fn armour_for(build: &Build) -> Option<&'static Armour> {
    ARMOUR.iter().rfind(|armour| {
        let outfit = Outfit::from_iter([*armour]);
        let can_cast = build
            .class
            .is_none_or(|class| class.spheres().iter().all(|sphere| sphere.hindrance(&outfit).is_none()));
        armour.piece == Piece::Body
            && armour.move_feet >= Some(30)
            && can_cast
            && first_rank_cost(build, &armour.skill) <= 1
    })
}

fn shop(
    build: &Build,
    level: i64,
    (weapon, armour): (&str, Option<&Armour>),
    dice: &mut Roller,
    rules: &Rules,
) -> Level {
    let (is_caster, mut shopper) =
        (is_a_full_caster(build), Shopper { build, level, rules, chosen: Level::default() });
    shopper.chosen.raise = priorities(build).into_iter().take(shopper.report().raises_due).collect();
    shopper.buy("Toughness", 1);
    shopper.research(if is_caster { 55 } else { 25 }, dice);
    shopper.buy(weapon, if is_caster { 1 } else { 2 });
    if let Some(armour) = armour {
        shopper.buy(
            &armour.skill,
            (armour.minimum_penalty - armour.initial_penalty - build.ranks(&armour.skill)).min(5),
        );
    }
    shopper.spend_the_rest(dice);
    let (report, mut chosen) = (shopper.report(), shopper.chosen);
    chosen.hit_dice = (0..report.hit_dice_due).map(|_| dice.die(rules.race(&build.race).hit_die)).collect();
    chosen.path_roll = report.path_roll_due.map(|_| dice.die(20));
    chosen
}

fn priorities(build: &Build) -> Vec<Ability> {
    let mut priorities = build.class.map(|class| class.mana_abilities.clone()).unwrap_or_default();
    let is_sly = first_rank_cost(build, "Stealth") <= 1;
    let physical = if is_sly {
        [Ability::Dex, Ability::Con, Ability::Str]
    } else {
        [Ability::Str, Ability::Con, Ability::Dex]
    };
    let others: Vec<_> = physical
        .into_iter()
        .chain([Ability::Wis, Ability::Int, Ability::Cha])
        .filter(|other| !priorities.contains(other))
        .collect();
    priorities.extend(others);
    priorities
}

fn first_rank_cost(build: &Build, skill: &str) -> i64 {
    Skill::named(skill)
        .ok()
        .and_then(|skill| build.price(skill.row))
        .map_or(i64::MAX, |price| price.cost_of(1))
}

/// Adds ranks one at a time, and takes back any that the rules object to.
struct Shopper<'a> {
    build: &'a Build,
    level: i64,
    rules: &'a Rules,
    chosen: Level,
}

impl Shopper<'_> {
    fn report(&self) -> super::LevelReport {
        self.build.clone().gain(self.level, self.chosen.choices(), self.rules)
    }

    /// Returns whether any could be bought.
    fn buy(&mut self, skill: &str, ranks: i64) -> bool {
        (0..ranks).take_while(|_| self.buy_one(skill)).count() > 0
    }

    fn buy_one(&mut self, skill: &str) -> bool {
        let before = self.chosen.skills.clone();
        match self.chosen.skills.iter_mut().find(|purchase| purchase.skill == skill) {
            Some(purchase) => purchase.ranks += 1,
            None => self.chosen.skills.push(Purchase { skill: skill.to_owned(), ranks: 1 }),
        }
        let is_legal = self.report().faults.is_empty();
        if !is_legal {
            self.chosen.skills = before;
        }
        is_legal
    }

    fn research(&mut self, percent_of_points: i64, dice: &mut Roller) {
        let keep = self.report().points.value * (100 - percent_of_points) / 100;
        while self.report().points_left() > keep {
            let mut so_far = self.build.clone();
            so_far.gain(self.level, self.chosen.choices(), self.rules);
            let open = so_far.unfinished_study().map_or_else(|| so_far.open_studies(), |study| vec![*study]);
            let best: Vec<_> = open.iter().filter(|study| study.path.access == open[0].path.access).collect();
            if !dice.one_of(&best).is_some_and(|study| {
                first_rank_cost(self.build, &study.skill()) <= 4 && self.buy_one(&study.skill())
            }) {
                break;
            }
        }
    }

    fn spend_the_rest(&mut self, dice: &mut Roller) {
        let general = SKILLS
            .iter()
            .filter(|row| row.kind == SkillKind::Check && row.subject.is_none())
            .map(|row| row.name.as_str());
        let mut wishes: Vec<_> = general
            .chain(["Toughness", "Sneak Attack", "Ride: Horse", "Bows", "Hard Martial Arts 1"])
            .collect();
        wishes.sort_by_cached_key(|skill| first_rank_cost(self.build, skill).saturating_add(dice.die(3)));
        for skill in wishes.iter().chain(&wishes) {
            self.buy_one(skill);
        }
        self.buy("Language: Trade Tongue", 8);
    }
}

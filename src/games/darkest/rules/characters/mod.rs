//! Abilities, races and classes, and the figures of a sheet that follow from them.

pub(crate) mod generation;
mod levelling;
mod research;
mod skills;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::dice::Dice;
use crate::games::darkest::rules::spells::Sphere;
use crate::refusal::{Refusal, Result};
use crate::rules::abilities::{Ability, DEFAULT_RACE, Scores};
use crate::rules::tables::{list, row_for, table};
use crate::rules::{Explained, Figure, Percent, Rules, Source, between};
use crate::words::{Keyword, capitalised, keywords, listed, same_name};

pub(crate) use self::levelling::{Choices, LevelReport};
pub(crate) use self::research::Study;
pub(crate) use self::skills::{
    CLASS_SKILLS, DIFFICULTIES, SKILLS, Skill, SkillKind, SkillRow, USUAL_DIFFICULTY,
};

keywords! {
    Save {
        Arcane = "arcane", "Arcane";
        Divine = "divine", "Divine";
        Psionic = "psionic", "Psionic";
        Poison = "poison", "Poison";
        Disease = "disease", "Disease";
        Fear = "fear", "Fear";
    }
}

keywords! {
    /// How fast a class's own bonus to a skill grows.
    Progression {
        None = "none", "None";
        Poor = "poor", "Poor";
        Medium = "medium", "Medium";
        Good = "good", "Good";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Race {
    pub(crate) healing_percent: Percent,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    pub(crate) grace_rounds: i64,
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    pub(crate) hit_die: i64,
    #[serde(deserialize_with = "between::<_, 1, 10_000>")]
    pub(crate) max_hit_points: i64,
    #[serde(default)]
    pub(crate) abilities: BTreeMap<Ability, i8>,
    pub(crate) saves: BTreeMap<Save, i8>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct CharacterRules {
    mana_per_level: Vec<i32>,
    skill_points: Vec<i32>,
    save_abilities: BTreeMap<Save, Ability>,
    base_bonus: BTreeMap<Progression, Vec<i32>>,
    pub(crate) rank_bonus: Vec<i32>,
    #[serde(deserialize_with = "between::<_, -100, 100>")]
    untrained: i64,
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    raise_every: i64,
    #[serde(deserialize_with = "between::<_, 1, 100>")]
    pub(crate) path_ranks: i64,
    starting_dice: Dice,
    #[serde(deserialize_with = "between::<_, 0, 1_000_000>")]
    starting_money: i64,
    #[serde(deserialize_with = "between::<_, 0, 1_000_000>")]
    money_per_point: i64,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Class {
    #[serde(rename = "class")]
    pub(crate) name: String,
    pub(crate) caster_type: String,
    /// Empty for a class that chooses its sphere.
    #[serde(deserialize_with = "list")]
    mana_abilities: Vec<Ability>,
    /// The bands of spell levels that it can research, such as `1-10`.
    #[serde(deserialize_with = "list")]
    common_path_steps: Vec<String>,
    #[serde(deserialize_with = "list")]
    esoteric_path_steps: Vec<String>,
    #[serde(deserialize_with = "list")]
    exclusive_path_steps: Vec<String>,
    exclusive_path_count: usize,
    #[serde(deserialize_with = "list")]
    pub(crate) exclusive_paths: Vec<String>,
    pub(crate) exclusive_spell_count: usize,
}

impl Class {
    pub(crate) fn spheres(&self) -> Vec<Sphere> {
        Sphere::ALL.iter().copied().filter(|sphere| self.mana_abilities.contains(&sphere.ability())).collect()
    }
}

table!(pub(crate) CLASSES: Class = "darkest/classes.csv");

pub(crate) fn class(name: &str) -> Result<&'static Class> {
    let found = CLASSES.iter().find(|class| same_name(&class.name, name));
    found.ok_or_else(|| Refusal::not_among("class", name, CLASSES.iter().map(|class| class.name.as_str())))
}

impl Rules {
    pub(crate) fn race(&self, name: &str) -> &Race {
        self.darkest().races.get(name).unwrap_or_else(|| &self.darkest().races[DEFAULT_RACE])
    }
}

/// Who a creature is at one point in its career.
#[derive(Debug, Clone)]
pub(crate) struct Build {
    pub(crate) race: String,
    pub(crate) class: Option<&'static Class>,
    pub(crate) level: i64,
    pub(crate) scores: Scores,
    /// For a class without a sphere of its own; left open, that of the best mental ability.
    sphere: Option<Sphere>,
    /// By the skill's full name.
    pub(crate) bought: BTreeMap<String, i64>,
    /// In the order that they were first bought from, which sets their prices.
    weapon_groups: Vec<&'static str>,
    /// Research, finished or under way.
    pub(crate) studies: Vec<Study>,
    pub(crate) hit_dice: Vec<i64>,
    /// The hit dice of the levels gained so far, rolled or not.
    hit_dice_earned: i64,
    /// Its hit points had reached the racial limit when its Constitution last rose, and rose with that.
    is_at_the_limit: bool,
}

impl Build {
    /// Before any level's choices.
    pub(crate) fn new(race: &str, class_name: Option<&str>, scores: Scores, sphere: Option<Sphere>) -> Self {
        let (race, class) = (race.to_owned(), class_name.and_then(|name| class(name).ok()));
        let (bought, weapon_groups, studies, hit_dice) = Default::default();
        Self {
            race,
            class,
            level: 0,
            scores,
            sphere,
            bought,
            weapon_groups,
            studies,
            hit_dice,
            hit_dice_earned: 0,
            is_at_the_limit: false,
        }
    }
    pub(crate) fn save(&self, save: Save, rules: &Rules) -> Explained<i64> {
        let ability = rules.darkest().characters.save_abilities.get(&save).copied().unwrap_or_default();
        let racial = rules.race(&self.race).saves.get(&save).copied().unwrap_or_default();
        rules
            .working(
                Source::Chapter(5),
                &["characters.save-abilities", &format!("races.{}.saves", self.race)],
            )
            .step(capitalised(&self.race), Figure::Number(racial.into()))
            .step("Level", Figure::Signed(self.level))
            .step(ability.label(), Figure::Signed(self.scores.bonus(ability)))
            .summed("Save DC", Figure::Number)
    }

    /// Never empty.
    pub(crate) fn spheres(&self) -> Vec<Sphere> {
        let best = || Sphere::ALL.iter().rev().copied().max_by_key(|sphere| self.scores.of(sphere.ability()));
        let own = self.class.map(Class::spheres).filter(|spheres| !spheres.is_empty());
        own.unwrap_or_else(|| self.sphere.or_else(best).into_iter().collect())
    }

    /// The abilities of its spheres, and their average rounded up.
    fn magic_score(&self) -> (String, i64) {
        let abilities: Vec<_> = self.spheres().into_iter().map(Sphere::ability).collect();
        let (sum, count) =
            (abilities.iter().map(|&ability| self.scores.of(ability)).sum::<i64>(), abilities.len() as i64);
        (listed(abilities), (sum + count - 1) / count)
    }

    pub(crate) fn max_mana(&self, rules: &Rules) -> Explained<i64> {
        let (abilities, score) = self.magic_score();
        let per_level = row_for(&rules.darkest().characters.mana_per_level, score);
        rules
            .working(Source::Chapter(4), &["characters.mana-per-level"])
            .step(abilities, Figure::Number(score))
            .step("Mana for each level", Figure::Number(per_level))
            .step("Level", Figure::Times(self.level * 100))
            .total("Mana each day", Figure::Number(per_level * self.level))
            .gives(per_level * self.level)
    }

    pub(crate) fn skill_points(&self, rules: &Rules) -> Explained<i64> {
        let mut working = rules.working(Source::Chapter(5), &["characters.skill-points"]);
        for &ability in Ability::ALL {
            let score = self.scores.of(ability);
            working.push(
                format!("{ability} {score}"),
                Figure::Number(row_for(&rules.darkest().characters.skill_points, score)),
            );
        }
        working.summed("Points for each level", Figure::Number)
    }

    /// Constitution and the hit dice. Dice that were never rolled count at their average.
    pub(crate) fn max_hit_points(&self, rules: &Rules) -> Explained<i64> {
        let (race, con) = (rules.race(&self.race), self.scores.of(Ability::Con));
        let (rolled, unrolled) =
            (self.hit_dice.iter().sum(), self.hit_dice_earned - self.hit_dice.len() as i64);
        let average = unrolled * (race.hit_die + 1) / 2;
        let mut working = rules
            .working(
                Source::Ruling(3),
                &[&format!("races.{}.hit-die", self.race), &format!("races.{}.max", self.race)],
            )
            .step("Constitution", Figure::Number(con))
            .modifier(format!("{}d{} rolled", self.hit_dice.len(), race.hit_die), rolled)
            .modifier(format!("{unrolled}d{} at their average", race.hit_die), average);
        let excess = rolled + average - (race.max_hit_points + con);
        if excess > 0 {
            working.push("Above the racial limit", Figure::Signed(-excess));
        } else if self.is_at_the_limit {
            working = working.modifier("Raised with the limit", -excess);
        }
        working.summed("Hit points", Figure::Number)
    }
}

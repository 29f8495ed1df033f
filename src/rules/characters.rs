//! Abilities, races and classes, and the figures of a sheet that follow from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::figures::{Percent, between};
use super::tables::{list, row_for, table};
use super::{Explained, Figure, Rules, Source, Working};
use crate::refusal::{Refusal, Result};
use crate::words::{Keyword, capitalised, keywords, listed, same_name};

keywords! {
    Ability {
        Str = "str", "Strength";
        Dex = "dex", "Dexterity";
        Con = "con", "Constitution";
        Int = "int", "Intelligence";
        Wis = "wis", "Wisdom";
        Cha = "cha", "Charisma";
    }
}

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

/// Ability scores; one that was never entered is ordinary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Scores(pub(crate) BTreeMap<Ability, i64>);

impl Scores {
    pub(crate) const ORDINARY: i64 = 10;

    pub(crate) fn of(&self, ability: Ability) -> i64 {
        self.0.get(&ability).copied().unwrap_or(Self::ORDINARY)
    }

    pub(crate) fn bonus(&self, ability: Ability) -> i64 {
        bonus_for(self.of(ability))
    }
}

pub(crate) fn bonus_for(score: i64) -> i64 {
    (score - Scores::ORDINARY).div_euclid(2)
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
}

#[derive(Debug, Deserialize)]
pub(crate) struct Class {
    #[serde(rename = "class")]
    pub(crate) name: String,
    /// Empty for a class that chooses its sphere.
    #[serde(deserialize_with = "list")]
    pub(crate) mana_abilities: Vec<Ability>,
}

#[derive(Debug, Deserialize)]
struct ClassSkill {
    class: String,
    skill: String,
    progression: Progression,
}

table!(pub(crate) CLASSES: Class = "darkest/classes.csv");
table!(CLASS_SKILLS: ClassSkill = "darkest/class-skills.csv");

pub(crate) const DEFAULT_RACE: &str = "human";

pub(crate) fn class(name: &str) -> Result<&'static Class> {
    let found = CLASSES.iter().find(|class| same_name(&class.name, name));
    found.ok_or_else(|| Refusal::not_among("class", name, CLASSES.iter().map(|class| class.name.as_str())))
}

impl Rules {
    /// The race's own spelling of `name`.
    pub(crate) fn race_name(&self, name: &str) -> Result<&str> {
        let races = self.races.keys().map(String::as_str);
        races
            .clone()
            .find(|race| same_name(race, name))
            .ok_or_else(|| Refusal::not_among("race", name, races))
    }

    pub(crate) fn race(&self, name: &str) -> &Race {
        self.races.get(name).unwrap_or_else(|| &self.races[DEFAULT_RACE])
    }
}

/// Who a creature is at one point in its career.
#[derive(Debug, Clone)]
pub(crate) struct Build {
    pub(crate) race: String,
    pub(crate) class: Option<&'static Class>,
    pub(crate) level: i64,
    pub(crate) scores: Scores,
}

impl Build {
    pub(crate) fn save(&self, save: Save, rules: &Rules) -> Explained<i64> {
        let ability = rules.characters.save_abilities.get(&save).copied().unwrap_or_default();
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

    /// A class with no sphere of its own draws on the best mental ability.
    fn mana_abilities(&self) -> Vec<Ability> {
        match self.class {
            Some(class) if !class.mana_abilities.is_empty() => class.mana_abilities.clone(),
            _ => [Ability::Cha, Ability::Wis, Ability::Int]
                .into_iter()
                .max_by_key(|&each| self.scores.of(each))
                .into_iter()
                .collect(),
        }
    }

    pub(crate) fn max_mana(&self, rules: &Rules) -> Explained<i64> {
        let abilities = self.mana_abilities();
        let sum: i64 = abilities.iter().map(|&each| self.scores.of(each)).sum();
        let score = (sum + abilities.len() as i64 - 1) / abilities.len() as i64;
        let per_level = row_for(&rules.characters.mana_per_level, score);
        rules
            .working(Source::Chapter(4), &["characters.mana-per-level"])
            .step(listed(abilities), Figure::Number(score))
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
                Figure::Number(row_for(&rules.characters.skill_points, score)),
            );
        }
        working.summed("Points for each level", Figure::Number)
    }

    fn base_bonus(&self, skill: &str, rules: &Rules) -> i64 {
        let row = self
            .class
            .and_then(|class| CLASS_SKILLS.iter().find(|row| row.class == class.name && row.skill == skill));
        let bonuses = row.and_then(|row| rules.characters.base_bonus.get(&row.progression));
        bonuses.map_or(0, |bonuses| row_for(bonuses, self.level))
    }

    /// Constitution, and the class's hit dice at their average.
    pub(crate) fn max_hit_points(&self, rules: &Rules) -> Explained<i64> {
        let (race, con) = (rules.race(&self.race), self.scores.of(Ability::Con));
        let dice = self.base_bonus("Toughness", rules);
        let mut working = Working::new(Source::Ruling(3)).step("Constitution", Figure::Number(con));
        let average = dice * (race.hit_die + 1) / 2;
        if dice > 0 {
            working.push(format!("{dice}d{} at their average", race.hit_die), Figure::Signed(average));
        }
        let excess = average - (race.max_hit_points + con);
        if excess > 0 {
            working.push("Above the racial limit", Figure::Signed(-excess));
        }
        working.summed("Hit points", Figure::Number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(race: &str, class_name: &str, level: i64, scores: [i64; 6]) -> Build {
        let scores = Scores(Ability::ALL.iter().copied().zip(scores).collect());
        Build { race: race.into(), class: class(class_name).ok(), level, scores }
    }

    #[test]
    fn bonuses_follow_table_3_1() {
        assert_eq!([1, 2, 3, 8, 9, 10, 11, 12, 19, 24].map(bonus_for), [-5, -4, -4, -1, -1, 0, 0, 1, 4, 7]);
    }

    #[test]
    fn the_books_ratling_has_39_skill_points() {
        assert_eq!(
            build("ratling", "scoundrel", 1, [9, 19, 14, 11, 9, 12]).skill_points(Rules::darkest()).value,
            39
        );
    }

    #[test]
    fn a_save_is_race_and_level_and_ability() {
        let dwarf = build("dwarf", "warrior", 3, [10, 10, 14, 8, 10, 10]);
        assert_eq!(
            [Save::Arcane, Save::Poison].map(|save| dwarf.save(save, Rules::darkest()).value),
            [19 + 3 - 1, 15 + 3 + 2]
        );
    }

    #[test]
    fn mana_of_two_spheres_averages_upwards() {
        assert_eq!(
            build("human", "ravager", 4, [10, 10, 10, 17, 16, 10]).max_mana(Rules::darkest()).value,
            3 * 4
        );
    }
}

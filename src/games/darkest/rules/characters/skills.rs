//! Chapter 3: what skills cost, and the totals that they give.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::{Build, Progression};
use crate::games::darkest::rules::equipment::{Outfit, Piece};
use crate::refusal::{Refusal, Result};
use crate::rules::abilities::{Ability, bonus_for};
use crate::rules::tables::{row_for, table};
use crate::rules::{Explained, Figure, Rules, Source, Working};
use crate::words::{capitalised, count, keywords, same_name};

pub(crate) const DIFFICULTIES: [(&str, i64); 9] = [
    ("Routine", 14),
    ("Easy", 16),
    ("Light", 18),
    ("Medium", 20),
    ("Hard", 22),
    ("Very hard", 24),
    ("Extreme", 26),
    ("Sheer folly", 30),
    ("Absurd", 34),
];
pub(crate) const USUAL_DIFFICULTY: i64 = 20;
const WEAPON_GROUP_PRICES: [&str; 6] = [
    "Weapon (1st Group)",
    "Weapon (2nd Group)",
    "Weapon (3rd Group)",
    "Weapon (4th Group)",
    "Weapon (5th Group)",
    "Weapon (6th Group)",
];

keywords! {
    SkillKind {
        Check = "check", "General";
        Melee = "melee", "Melee weapon";
        Missile = "missile", "Missile weapon";
        Martial = "martial", "Martial art";
        Penetration = "penetration", "Magic";
        Armour = "armour", "Armour";
        Ranks = "ranks", "Counted in ranks";
        Path = "path", "Research";
    }
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct SkillRow {
    pub(crate) name: String,
    pub(crate) kind: SkillKind,
    /// Its line in a class's price list.
    priced_as: String,
    pub(crate) ability: Option<Ability>,
    /// How many times the armour penalty counts.
    pub(crate) armour_times: i64,
    pub(crate) group: Option<String>,
    /// What must be named, for a skill that is learnt for each animal, language, path or spell.
    pub(crate) subject: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct ClassSkill {
    pub(crate) class: String,
    pub(crate) skill: String,
    pub(crate) progression: Progression,
    /// As printed: `6`, `2+5` or `2++`.
    pub(crate) cost: String,
    first_rank_cost: Option<i64>,
    next_rank_cost: Option<i64>,
    /// `None` where there is no limit.
    pub(super) max_ranks_per_level: Option<i64>,
}

table!(pub(crate) SKILLS: SkillRow = "darkest/skills.csv");
table!(pub(crate) CLASS_SKILLS: ClassSkill = "darkest/class-skills.csv");

impl ClassSkill {
    /// What ranks cost at one level, in skill points.
    pub(crate) fn cost_in_words(&self) -> String {
        match (self.first_rank_cost, self.next_rank_cost, self.max_ranks_per_level) {
            (None, ..) => "cannot be bought".to_owned(),
            (Some(first), Some(next), None) if first == next => format!("{first} each, any number"),
            (Some(first), Some(next), Some(2)) => format!("{first}, then {next} for a second"),
            (Some(first), Some(next), Some(most @ 3..)) => format!("{first}, then {next} each up to {most}"),
            (Some(first), Some(next), None) => format!("{first}, then {next} each"),
            (Some(first), ..) => format!("{first}, one a level"),
        }
    }

    /// How many of the ranks `wanted` the book allows for so many points.
    pub(crate) fn affordable(&self, wanted: i64, points: i64) -> i64 {
        (1..=wanted.min(self.max_ranks_per_level.unwrap_or(wanted)))
            .take_while(|&ranks| self.cost_of(ranks) <= points)
            .count() as i64
    }

    /// For ranks bought in one level. Any past the limit cost as much as the last allowed.
    pub(crate) fn cost_of(&self, ranks: i64) -> i64 {
        let first = self.first_rank_cost.unwrap_or(0);
        if ranks == 0 { 0 } else { first + (ranks - 1) * self.next_rank_cost.unwrap_or(first) }
    }
}

/// A skill that ranks are bought in: `Stealth`, or `Ride: Horse`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Skill {
    pub(crate) row: &'static SkillRow,
    pub(crate) subject: String,
}

impl Skill {
    pub(crate) fn named(name: &str) -> Result<Self> {
        let (skill, subject) = name.split_once(':').unwrap_or((name, ""));
        let row = SKILLS.iter().find(|row| same_name(&row.name, skill));
        let row = row.ok_or_else(|| Refusal::of("skills", format!("no skill is called \"{skill}\"")))?;
        match (&row.subject, subject.trim()) {
            (Some(wanted), "") => {
                Err(Refusal::of("skills", format!("say which {wanted}, as in \"{}: …\"", row.name)))
            }
            (None, subject) if !subject.is_empty() => {
                Err(Refusal::of("skills", format!("{} has no sub-skills", row.name)))
            }
            (_, subject) if row.kind == SkillKind::Path => {
                Ok(Self { row, subject: super::Study::named(subject)?.to_string() })
            }
            (_, subject) => Ok(Self {
                row,
                subject: subject
                    .to_lowercase()
                    .split_whitespace()
                    .map(capitalised)
                    .collect::<Vec<_>>()
                    .join(" "),
            }),
        }
    }

    /// Whether it has a total to roll with, and not only ranks.
    pub(crate) fn is_rolled(&self) -> bool {
        !matches!(self.row.kind, SkillKind::Armour | SkillKind::Ranks | SkillKind::Path)
    }

    pub(crate) fn is_an_attack(&self) -> bool {
        matches!(self.row.kind, SkillKind::Melee | SkillKind::Missile | SkillKind::Martial)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.subject.is_empty() {
            f.write_str(&self.row.name)
        } else {
            write!(f, "{}: {}", self.row.name, self.subject)
        }
    }
}

impl Build {
    pub(crate) fn ranks(&self, skill: &str) -> i64 {
        self.bought.get(skill).copied().unwrap_or(0)
    }

    fn class_skill(&self, priced_as: &str) -> Option<&'static ClassSkill> {
        static BY_CLASS: LazyLock<HashMap<&str, Vec<&ClassSkill>>> =
            LazyLock::new(|| CLASS_SKILLS.iter().into_group_map_by(|row| row.class.as_str()));
        BY_CLASS.get(self.class?.name.as_str())?.iter().copied().find(|row| row.skill == priced_as)
    }

    /// A weapon group not yet bought from takes the next price.
    pub(crate) fn price(&self, row: &SkillRow) -> Option<&'static ClassSkill> {
        let place = |group: &String| {
            self.weapon_groups.iter().position(|known| known == group).unwrap_or(self.weapon_groups.len())
        };
        self.class_skill(row.group.as_ref().map_or(&row.priced_as, |group| WEAPON_GROUP_PRICES[place(group)]))
    }

    pub(super) fn base_bonus(&self, priced_as: &str, rules: &Rules) -> i64 {
        let bonuses = self
            .class_skill(priced_as)
            .and_then(|row| rules.darkest().characters.base_bonus.get(&row.progression));
        bonuses.map_or(0, |bonuses| row_for(bonuses, self.level))
    }

    /// Class, ranks, ability and armour. The day's wounds come on top.
    pub(crate) fn skill_total(&self, skill: &Skill, outfit: &Outfit, rules: &Rules) -> Explained<i64> {
        self.total_with_ranks(skill, self.ranks(&skill.to_string()), outfit, rules)
    }

    fn total_with_ranks(&self, skill: &Skill, ranks: i64, outfit: &Outfit, rules: &Rules) -> Explained<i64> {
        let row = skill.row;
        let mut working = rules.working(
            Source::Chapter(3),
            &["characters.base-bonus", "characters.rank-bonus", "characters.untrained"],
        );
        working.push(
            format!("{} at level {}", self.class.map_or("No class", |class| &class.name), self.level),
            Figure::Signed(self.base_bonus(&row.priced_as, rules)),
        );
        if row.kind == SkillKind::Penetration {
            let (abilities, score) = self.magic_score();
            return working
                .modifier("Level", self.level)
                .modifier(abilities, bonus_for(score))
                .summed("Total", Figure::Signed);
        }
        let for_ranks = if ranks == 0 {
            rules.darkest().characters.untrained
        } else {
            row_for(&rules.darkest().characters.rank_bonus, ranks)
        };
        working.push(count(ranks, "rank"), Figure::Signed(for_ranks));
        let bonus = row.ability.map_or(0, |ability| self.scores.bonus(ability));
        let hampered = if row.kind == SkillKind::Missile {
            outfit.dexterity_lost(bonus)
        } else {
            row.armour_times * outfit.penalty(self).value
        };
        working
            .modifier(row.ability.map(|ability| ability.to_string()).unwrap_or_default(), bonus)
            .modifier("Armour", hampered)
            .summed("Total", Figure::Signed)
    }

    /// Dexterity and a shield, and the Dodge skill where wounds leave it worth using.
    pub(crate) fn dodge(
        &self,
        outfit: &Outfit,
        penalty: i64,
        against_missiles: bool,
        rules: &Rules,
    ) -> Explained<i64> {
        let dexterity = self.scores.bonus(Ability::Dex);
        let ranks = if against_missiles { (self.ranks("Dodge") + 1) / 2 } else { self.ranks("Dodge") };
        let skill = Skill::named("Dodge")
            .map_or(0, |dodge| self.total_with_ranks(&dodge, ranks, outfit, rules).value + penalty);
        Working::new(Source::Chapter(7))
            .step("Dexterity", Figure::Signed(dexterity))
            .modifier("Armour", outfit.dexterity_lost(dexterity))
            .modifier("Shield", outfit.piece(Piece::Shield).map_or(0, |shield| shield.dodge_bonus))
            .modifier("Dodge skill", skill.max(0))
            .summed("Dodge bonus", Figure::Signed)
    }
}

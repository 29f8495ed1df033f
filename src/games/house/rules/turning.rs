//! A cleric's turning of undead: the odds beforehand, and what a roll does.

use itertools::Itertools;
use serde::Deserialize;

use super::{Attribute, Attributes, HouseSystem, Pool, Within};
use crate::refusal::{Refusal, Result, within};
use crate::rules::tables::table;
use crate::rules::{Explained, Figure};
use crate::words::{Keyword, keywords};

keywords! {
    /// The weakest first.
    Undead {
        Skeleton = "skeleton", "Skeleton";
        Zombie = "zombie", "Zombie";
        Ghoul = "ghoul", "Ghoul";
        BurntOne = "burnt-one", "Burnt one";
        Wight = "wight", "Wight";
        Wraith = "wraith", "Wraith";
        Mummy = "mummy", "Mummy";
        Specter = "specter", "Specter";
        Vampire = "vampire", "Vampire";
    }
}

/// A kind, whether it saves, and its factor at each cleric's level from 1.
#[derive(Deserialize)]
pub(super) struct Factors(pub(super) Undead, pub(super) bool, pub(super) [Option<i64>; 8]);

table!(pub(super) FACTORS: Factors = "house/turning.csv");

impl Undead {
    /// In the singular or the plural.
    pub(crate) fn called(word: &str) -> Option<Self> {
        let word = word.trim().to_lowercase().replace("mummies", "mummy").replace("spectre", "specter");
        Self::from_word(word.strip_suffix('s').unwrap_or(&word)).ok()
    }
    fn row(self) -> Option<&'static Factors> {
        FACTORS.iter().find(|row| row.0 == self)
    }

    /// Whether a save against magic spares it from being dispelled.
    pub(crate) fn saves(self) -> bool {
        self.row().is_some_and(|row| row.1)
    }

    fn factor(self, level: i64) -> Option<i64> {
        let by_level = self.row()?.2;
        by_level[level.clamp(1, by_level.len() as i64) as usize - 1]
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct TurningRules {
    pub(super) dice: Pool,
    wisdom_breaks: Vec<Within<1, 100>>,
}

impl TurningRules {
    pub(super) fn wisdom_bonus(&self, wisdom: i64) -> i64 {
        self.wisdom_breaks.iter().filter(|score| score.0 <= wisdom).count() as i64
    }
}

/// One cleric facing one group.
#[derive(Debug, Clone)]
pub(crate) struct Turning {
    pub(crate) dice: Pool,
    /// What is added to the dice.
    pub(crate) factor: Explained<i64>,
    /// The weakest first.
    group: Vec<(Undead, i64)>,
    award: i64,
}

/// Exact chances, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct TurningOdds {
    /// That at least one is turned or dispelled.
    pub(crate) affects_any: f64,
    pub(crate) affects_all: f64,
    pub(crate) dispels_any: f64,
    pub(crate) dispels_all: f64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Turned {
    /// Those that are only turned.
    pub(crate) turned: i64,
    /// Before any save.
    pub(crate) dispelled: i64,
    pub(crate) dispelled_by_kind: Vec<(Undead, i64)>,
    pub(crate) experience: i64,
}

impl HouseSystem {
    /// `group` gives how many there are of each kind. The strongest sets the factor.
    pub(crate) fn turning(
        &self,
        level: i64,
        scores: &Attributes,
        group: &[(Undead, i64)],
    ) -> Result<Turning> {
        group.iter().try_for_each(|&(_, count)| within("count", count, 1..=10_000))?;
        let group = group.iter().copied().sorted().collect_vec();
        let &(strongest, _) = group.last().ok_or_else(|| Refusal::of("undead", "name at least one kind"))?;
        let kind = strongest.to_string().to_lowercase();
        let factor = strongest.factor(level).ok_or_else(|| {
            Refusal::of("undead", format!("a cleric of level {level} cannot turn a {kind}"))
        })?;
        let factor = self
            .working(&["turning", "awards.turning"])
            .step(format!("Level {level} against a {kind}"), Figure::Signed(factor))
            .modifier("Wisdom", self.turning.wisdom_bonus(scores.of(Attribute::Wis)))
            .summed("Total", Figure::Signed);
        Ok(Turning { dice: self.turning.dice, factor, group, award: self.awards.turning.0 })
    }
}

impl Turning {
    fn count(&self) -> i64 {
        self.group.iter().map(|(_, count)| count).sum()
    }

    pub(crate) fn odds(&self) -> TurningOdds {
        let reaches = |least: i64| self.dice.chance(|roll| roll + self.factor.value >= least);
        TurningOdds {
            affects_any: reaches(1),
            affects_all: reaches(self.count()),
            dispels_any: reaches(self.count() + 1),
            dispels_all: reaches(self.count() * 2),
        }
    }

    /// `roll` is the total of the dice alone.
    pub(crate) fn outcome(&self, roll: i64) -> Explained<Turned> {
        let Explained { value: total, working } =
            self.factor.clone().plus(format!("Rolled on {}", self.dice), roll);
        let count = self.count();
        let dispelled = (total - count).clamp(0, count);
        let turned = total.clamp(0, count) - dispelled;
        let weakest_first = self.group.iter().scan(dispelled, |left, &(kind, present)| {
            let gone = present.min(*left);
            *left -= gone;
            (gone > 0).then_some((kind, gone))
        });
        let experience = if total > 0 { self.award } else { 0 };
        working
            .step("Undead", Figure::Number(count))
            .total("Turned", Figure::Number(turned))
            .total("Dispelled", Figure::Number(dispelled))
            .gives(Turned { turned, dispelled, dispelled_by_kind: weakest_first.collect(), experience })
    }
}

//! The chance of casting a spell, and the experience that mages earn by it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::attributes::{Band, band};
use super::{Attributes, Class, HouseSystem};
use crate::rules::tables::table;
use crate::rules::{Explained, Figure};
use crate::words::keywords;

keywords! {
    Difficulty {
        Pocket = "pocket", "Pocket spell";
        Zero = "0", "Difficulty 0";
        One = "1", "Difficulty 1";
        Two = "2", "Difficulty 2";
        Three = "3", "Difficulty 3";
        Four = "4", "Difficulty 4";
        Five = "5", "Difficulty 5";
        Six = "6", "Difficulty 6";
    }
}

/// One try at a spell in a fight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Casting {
    pub(crate) spell: String,
    pub(crate) difficulty: Difficulty,
    #[serde(default)]
    pub(crate) failed: bool,
}

/// A mage's level, or 0 for anyone else, and a figure for each difficulty from 0.
#[derive(Deserialize)]
pub(super) struct ByDifficulty(pub(super) i64, pub(super) [Option<i64>; 7]);

impl Band for ByDifficulty {
    fn score(&self) -> i64 {
        self.0
    }
}

table!(pub(super) CHANCES: ByDifficulty = "house/casting.csv");
table!(pub(super) AWARDS: ByDifficulty = "house/spell-experience.csv");

/// A pocket spell reads the column of difficulty 0.
fn cell(rows: &[ByDifficulty], level: i64, difficulty: Difficulty) -> Option<i64> {
    rows[band(rows, level)].1[(difficulty as usize).saturating_sub(1)]
}

impl HouseSystem {
    /// The most on d100 that casts the spell; `None` if it is beyond the caster.
    pub(crate) fn casting_chance(
        &self,
        class: &Class,
        level: i64,
        scores: &Attributes,
        difficulty: Difficulty,
    ) -> Option<Explained<i64>> {
        let (row, caster) = if class.is_mage {
            (level, format!("mage of level {level}"))
        } else {
            (0, "not a mage".to_owned())
        };
        let chance = self
            .working(&[])
            .step(format!("{difficulty}, {caster}"), Figure::Number(cell(&CHANCES, row, difficulty)?))
            .modifier("Intelligence", scores.intelligence(class).to_cast)
            .summed("Chance in 100", Figure::Number);
        let excess = chance.value - chance.value.clamp(0, 100);
        Some(chance.plus("Kept within 0 and 100", -excess))
    }

    /// What the castings of one fight earn.
    pub(crate) fn spell_award(&self, class: &Class, level: i64, castings: &[Casting]) -> Explained<i64> {
        let mut working = self.working(&["awards.pocket-spell"]);
        let worked = castings.iter().filter(|casting| class.is_mage && !casting.failed);
        for Casting { spell, difficulty, .. } in
            worked.unique_by(|casting| casting.spell.trim().to_lowercase())
        {
            let points = match difficulty {
                Difficulty::Pocket => self.awards.pocket_spell.0,
                _ => cell(&AWARDS, level, *difficulty).unwrap_or(0),
            };
            working
                .push(format!("{spell} ({})", difficulty.to_string().to_lowercase()), Figure::Number(points));
        }
        working.summed("Experience for spells", Figure::Number)
    }
}

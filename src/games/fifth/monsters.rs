//! The book's monsters and animals: their figures, and their traits by name.

use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

use super::tables::numbers;
use crate::rules::abilities::{Ability, Scores};
use crate::rules::tables::{flag, list, table};
use crate::words::{Keyword, keywords, same_name, signed};

#[derive(Debug, Deserialize)]
pub(super) struct Monster {
    pub(super) name: String,
    pub(super) size: String,
    pub(super) kind: String,
    pub(super) armour_class: i64,
    pub(super) initiative: i64,
    pub(super) hit_points: i64,
    pub(super) hit_dice: String,
    pub(super) speed: i64,
    pub(super) other_speeds: String,
    /// These two are in the order of [`Ability::ALL`].
    #[serde(deserialize_with = "numbers")]
    scores: Vec<i64>,
    #[serde(deserialize_with = "numbers")]
    saves: Vec<i64>,
    pub(super) passive_perception: i64,
    pub(super) senses: String,
    pub(super) skills: String,
    pub(super) vulnerabilities: String,
    pub(super) resistances: String,
    pub(super) immunities: String,
    pub(super) challenge: String,
    pub(super) xp: i64,
}

keywords! {
    FeatureKind {
        Trait = "trait", "Traits";
        Action = "action", "Actions";
        BonusAction = "bonus-action", "Bonus actions";
        Reaction = "reaction", "Reactions";
        LegendaryAction = "legendary-action", "Legendary actions";
    }
}

/// A trait or an action, with whatever figures it has.
#[derive(Debug, Deserialize)]
pub(super) struct Feature {
    monster: String,
    pub(super) kind: FeatureKind,
    pub(super) name: String,
    /// Set for an attack roll.
    pub(super) bonus: Option<i64>,
    pub(super) reach: String,
    /// Each like "2d6+4 piercing".
    #[serde(deserialize_with = "list")]
    pub(super) damage: Vec<String>,
    pub(super) save: Option<Ability>,
    pub(super) dc: Option<i64>,
    /// A successful save halves the damage.
    #[serde(deserialize_with = "flag")]
    pub(super) half: bool,
    #[serde(deserialize_with = "list")]
    pub(super) conditions: Vec<String>,
    /// How many a multiattack makes.
    pub(super) attacks: Option<i64>,
    #[serde(deserialize_with = "list")]
    spells: Vec<String>,
}

table!(pub(super) MONSTERS: Monster = "fifth/monsters.csv");
table!(FEATURES: Feature = "fifth/monster-features.csv");

pub(super) fn monster(name: &str) -> Option<&'static Monster> {
    MONSTERS.iter().find(|monster| same_name(&monster.name, name))
}

impl Monster {
    pub(super) fn scores(&self) -> Scores {
        Scores(Ability::ALL.iter().copied().zip(self.scores.iter().copied()).collect())
    }

    pub(super) fn save(&self, ability: Ability) -> i64 {
        self.saves[ability as usize]
    }

    pub(super) fn features(&self) -> impl Iterator<Item = &'static Feature> {
        FEATURES.iter().filter(|feature| feature.monster == self.name)
    }

    /// How many hit dice it has, and of how many sides.
    pub(super) fn hit_dice(&self) -> Option<(i64, i64)> {
        let (count, rest) = self.hit_dice.split_once('d')?;
        Some((count.parse().ok()?, rest.split(['+', '-']).next()?.parse().ok()?))
    }

    /// How much of one type of damage it takes, in percent.
    pub(super) fn takes(&self, damage_type: &str) -> i64 {
        let lists = |cell: &str| cell.split([',', ';']).any(|listed| same_name(listed, damage_type));
        if damage_type.is_empty() {
            100
        } else if lists(&self.immunities) {
            0
        } else if lists(&self.resistances) {
            50
        } else if lists(&self.vulnerabilities) {
            200
        } else {
            100
        }
    }
}

/// "+6, reach 5 ft, 2d8+4 bludgeoning"; nothing for a feature that is only a name.
impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let save = self.save.map_or("spell", Keyword::label);
        let figures = [
            self.attacks.map(|attacks| crate::words::count(attacks, "attack")),
            self.bonus.map(|bonus| format!("{} to hit", signed(bonus))),
            Some(self.reach.clone()),
            Some(self.damage.join(" and ")),
            self.dc.map(|dc| format!("DC {dc} {save} save{}", if self.half { " for half" } else { "" })),
            (!self.conditions.is_empty()).then(|| format!("may leave {}", self.conditions.join(" or "))),
            Some(self.spells.join(", ")),
        ];
        f.write_str(&figures.into_iter().flatten().filter(|figure| !figure.is_empty()).join(", "))
    }
}

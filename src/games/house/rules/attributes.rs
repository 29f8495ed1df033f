//! Attributes, the dice that each race rolls for them, and what their tables give.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::arms::Rate;
use super::{Class, HouseSystem, Pool, WeaponKind};
use crate::dice::Roll;
use crate::rules::tables::table;
use crate::rules::{Explained, Figure};
use crate::words::{Keyword, keywords, signed};

keywords! {
    Attribute {
        St = "st", "Strength";
        Int = "int", "Intelligence";
        Wis = "wis", "Wisdom";
        Ch = "ch", "Charisma";
        Dx = "dx", "Dexterity";
        Ht = "ht", "Health";
        Ft = "ft", "Fitness";
    }
}

/// Attribute scores; one that was never entered is ordinary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Attributes(pub(crate) BTreeMap<Attribute, i64>);

impl Attributes {
    const ORDINARY: i64 = 10;

    pub(crate) fn of(&self, attribute: Attribute) -> i64 {
        self.0.get(&attribute).copied().unwrap_or(Self::ORDINARY)
    }

    pub(super) fn strength(&self) -> &'static Strength {
        &STRENGTH[band(&STRENGTH, self.of(Attribute::St))]
    }

    pub(super) fn dexterity(&self) -> &'static Dexterity {
        &DEXTERITY[band(&DEXTERITY, self.of(Attribute::Dx))]
    }

    pub(super) fn intelligence(&self, class: &Class) -> &'static Intelligence {
        let row = band(&INTELLIGENCE, self.of(Attribute::Int));
        &INTELLIGENCE[row.saturating_sub((!class.is_mage).into())]
    }

    /// How many bonus miracles Wisdom gives, by their level.
    pub(crate) fn bonus_miracles(&self) -> BTreeMap<i64, i64> {
        let mut miracles = BTreeMap::new();
        for level in WISDOM[..=band(&WISDOM, self.of(Attribute::Wis))].iter().flat_map(Wisdom::miracles) {
            *miracles.entry(level).or_default() += 1;
        }
        miracles
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Race {
    st: Pool,
    int: Pool,
    wis: Pool,
    ch: Pool,
    dx: Pool,
    ht: Pool,
    ft: Pool,
    /// The player may swap the rolled scores about.
    #[serde(default)]
    pub(crate) arranges: bool,
}

impl Race {
    pub(crate) fn dice(&self, attribute: Attribute) -> Pool {
        match attribute {
            Attribute::St => self.st,
            Attribute::Int => self.int,
            Attribute::Wis => self.wis,
            Attribute::Ch => self.ch,
            Attribute::Dx => self.dx,
            Attribute::Ht => self.ht,
            Attribute::Ft => self.ft,
        }
    }

    pub(crate) fn roll(&self, dice: &mut impl Roll) -> Attributes {
        Attributes(
            Attribute::ALL
                .iter()
                .map(|&attribute| (attribute, self.dice(attribute).roll(dice).max(1)))
                .collect(),
        )
    }
}

/// A row that holds from its score up to the next row's.
pub(super) trait Band {
    fn score(&self) -> i64;
}

macro_rules! bands {
    ($($row:ty),+) => {
        $(impl Band for $row {
            fn score(&self) -> i64 {
                self.score
            }
        })+
    };
}
bands!(Strength, Dexterity, Intelligence, Wisdom);

/// The place of the row for `score`; off the table, the nearest.
pub(super) fn band(rows: &[impl Band], score: i64) -> usize {
    rows.iter().rposition(|row| row.score() <= score).unwrap_or(0)
}

/// "4–5": the scores that the row at `place` covers.
pub(super) fn band_name(rows: &[impl Band], place: usize) -> String {
    let least = rows[place].score();
    match rows.get(place + 1).map(|next| next.score() - 1) {
        Some(most) if most > least => format!("{least}–{most}"),
        _ => least.to_string(),
    }
}

#[derive(Deserialize)]
pub(super) struct Strength {
    score: i64,
    pub(super) to_hit: i64,
    pub(super) damage: i64,
}

#[derive(Deserialize)]
pub(super) struct Dexterity {
    score: i64,
    pub(super) missile: i64,
    pub(super) armour: i64,
    pub(super) initiative: i64,
    pub(super) to_hit: i64,
    pub(super) thief_skills: i64,
}

#[derive(Deserialize)]
pub(super) struct Intelligence {
    score: i64,
    spell_points: Option<f64>,
    pub(super) to_cast: i64,
}

impl Intelligence {
    pub(super) fn spell_points(&self) -> String {
        match self.spell_points {
            None => "None".to_owned(),
            Some(0.0) => "0".to_owned(),
            Some(points) => format!("{points:+}").replace('-', "−"),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Wisdom {
    score: i64,
    miracle: Option<i64>,
    second_miracle: Option<i64>,
}

impl Wisdom {
    /// The level of each miracle that this row adds.
    pub(super) fn miracles(&self) -> impl Iterator<Item = i64> {
        self.miracle.into_iter().chain(self.second_miracle)
    }
}

table!(pub(super) STRENGTH: Strength = "house/strength.csv");
table!(pub(super) DEXTERITY: Dexterity = "house/dexterity.csv");
table!(pub(super) INTELLIGENCE: Intelligence = "house/intelligence.csv");
table!(pub(super) WISDOM: Wisdom = "house/wisdom.csv");

/// One line of a sheet. The value is text, as some are halves, rates or lists.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct SheetFigure {
    pub(crate) name: &'static str,
    pub(crate) shown: Explained<String>,
}

impl HouseSystem {
    /// What an attribute's table gives; nothing for one that has no table.
    pub(crate) fn figures_of(
        &self,
        attribute: Attribute,
        scores: &Attributes,
        class: &Class,
    ) -> Vec<SheetFigure> {
        let score = scores.of(attribute);
        let mut working = self.working(&[]).step(attribute.label(), Figure::Number(score));
        if attribute == Attribute::Int && !class.is_mage {
            working.push("Not a mage: read as", Figure::Number(scores.intelligence(class).score));
        }
        let text = |name, text| SheetFigure { name, shown: working.clone().gives(text) };
        let bonus = |name, bonus, unit: &str| SheetFigure {
            name,
            shown: working.clone().total(name, Figure::Signed(bonus)).gives(signed(bonus) + unit),
        };
        match attribute {
            Attribute::St => {
                let row = scores.strength();
                let crossbows = WeaponKind::CROSSBOWS.map(|kind| {
                    let rate = Rate::of(kind, score, false);
                    text(kind.label(), rate.map_or("Too weak", Rate::label).to_owned())
                });
                let blows = [bonus("To hit in melee", row.to_hit, ""), bonus("Damage", row.damage, "")];
                blows.into_iter().chain(crossbows).collect()
            }
            Attribute::Dx => {
                let row = scores.dexterity();
                vec![
                    bonus("To hit with missiles", row.missile, ""),
                    bonus("Armour class", row.armour, ""),
                    bonus("Initiative", row.initiative, ""),
                    bonus("To hit in melee", row.to_hit, ""),
                    bonus("Thief skills", row.thief_skills, "%"),
                ]
            }
            Attribute::Int => {
                let row = scores.intelligence(class);
                vec![text("Spell points", row.spell_points()), bonus("Chance to cast", row.to_cast, "%")]
            }
            Attribute::Wis => {
                vec![self.miracles(scores), bonus("Turning undead", self.turning.wisdom_bonus(score), "")]
            }
            Attribute::Ch | Attribute::Ht | Attribute::Ft => Vec::new(),
        }
    }

    fn miracles(&self, scores: &Attributes) -> SheetFigure {
        let miracles = scores.bonus_miracles();
        let mut working = self.working(&[]).step("Wisdom", Figure::Number(scores.of(Attribute::Wis)));
        for (level, &count) in &miracles {
            working.push(format!("Miracles of level {level}"), Figure::Signed(count));
        }
        let list = miracles.iter().map(|(level, count)| format!("{count} of level {level}")).join(", ");
        let shown = working.gives(if list.is_empty() { "None".to_owned() } else { list });
        SheetFigure { name: "Bonus miracles", shown }
    }
}

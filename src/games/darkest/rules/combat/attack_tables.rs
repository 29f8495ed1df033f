//! The 48 attack tables.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{ArmourClass, CriticalKind, Element, Grade};
use crate::refusal::{Refusal, Result};
use crate::rules::tables::{flag, list, rows, table};
use crate::words::{Keyword, keywords, same_name};

keywords! {
    Delivery {
        Melee = "melee", "Melee";
        Thrown = "thrown", "Thrown";
        Missile = "missile", "Missile";
        Area = "area", "Area";
    }
}

keywords! {
    /// What limits the total that is read on a table.
    CapRule {
        None = "none", "No limit";
        Size = "size", "The attack’s size";
        Grade = "grade", "The martial arts grade";
        SizeOrGrade = "size-or-grade", "Size, or the martial arts grade";
        ObjectSize = "gm-size", "The object’s size, if the game master wishes";
        Escalating = "escalating", "Small, growing with each hit of 2 or more";
    }
}

keywords! {
    Range {
        Short = "short", "Short range";
        Medium = "medium", "Medium range";
        Long = "long", "Long range";
    }
}

/// A table's heading and notes. A reference to one is stored as its id.
#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct AttackTable {
    pub(crate) id: String,
    pub(crate) name: String,
    #[serde(deserialize_with = "list")]
    pub(crate) deliveries: Vec<Delivery>,
    #[serde(deserialize_with = "list")]
    pub(crate) critical_kinds: Vec<CriticalKind>,
    /// Open to some improvised weapons.
    #[serde(deserialize_with = "list")]
    pub(crate) optional_kinds: Vec<CriticalKind>,
    pub(crate) element: Option<Element>,
    short_range: Option<i64>,
    medium_range: Option<i64>,
    long_range: Option<i64>,
    pub(crate) cap_rule: CapRule,
    /// What a caster adds in place of a skill.
    pub(crate) fixed_bonus: Option<i64>,
    pub(crate) centre_bonus: Option<i64>,
    #[serde(deserialize_with = "flag")]
    pub(crate) ignores_shield: bool,
    #[serde(deserialize_with = "list")]
    pub(crate) also_called: Vec<String>,
    pub(crate) page: i64,
}

table!(pub(crate) ATTACK_TABLES: AttackTable = "darkest/attack-tables.csv");

/// By its id, its name, or the name of something that uses it.
pub(crate) fn attack_table(name: &str) -> Result<&'static AttackTable> {
    let spaced = name.replace(['_', '-'], " ");
    let is_it = |other: &String| same_name(&other.replace('_', " "), &spaced);
    let named = ATTACK_TABLES.iter().find(|table| is_it(&table.id) || is_it(&table.name));
    named
        .or_else(|| ATTACK_TABLES.iter().find(|table| table.also_called.iter().any(is_it)))
        .ok_or_else(|| Refusal::of("table", format!("no attack table is called \"{name}\"")))
}

/// One entry of a table. No damage is a miss.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    pub(crate) damage: i64,
    pub(crate) grade: Option<Grade>,
}

/// Each table's lines from a total of 1, with a cell for each armour class.
static CELLS: LazyLock<HashMap<String, Vec<Vec<Cell>>>> = LazyLock::new(|| {
    let cell = |text: &str| {
        let damage = text.trim_end_matches(char::is_alphabetic);
        let grade = Grade::ALL.iter().copied().find(|grade| text.ends_with(grade.key()));
        Cell { damage: damage.parse().expect("the embedded tables are tested"), grade }
    };
    rows::<(String, i64, String)>(include_str!("../../../../../assets/darkest/attacks.csv"))
        .into_iter()
        .map(|(table, _total, cells)| (table, cells.split(' ').map(cell).collect()))
        .into_group_map()
});

impl AttackTable {
    pub(crate) const HIGHEST_TOTAL: i64 = 30;

    /// A total under 1 misses, and one past the last line is read there.
    pub(crate) fn cell(&self, total: i64, class: ArmourClass) -> Cell {
        let line = usize::try_from(total.clamp(0, Self::HIGHEST_TOTAL) - 1);
        line.map_or(Cell::default(), |line| CELLS[&self.id][line][class as usize])
    }

    pub(crate) fn is_only_ranged(&self) -> bool {
        !self.deliveries.contains(&Delivery::Melee)
    }

    pub(crate) fn escalates(&self) -> bool {
        self.cap_rule == CapRule::Escalating
    }

    /// Where short, medium and long range end, in feet.
    pub(crate) fn ranges(&self) -> Option<[i64; 3]> {
        Some([self.short_range?, self.medium_range?, self.long_range?])
    }

    /// `None` for a table without ranges.
    pub(crate) fn range_at(&self, feet: i64) -> Result<Option<Range>> {
        let Some(ends @ [.., longest]) = self.ranges() else { return Ok(None) };
        let band = Range::ALL.iter().zip(ends).find(|&(_, end)| feet <= end);
        band.map(|(&range, _)| Some(range))
            .ok_or_else(|| Refusal::of("feet", format!("{} reaches {longest} ft, not {feet}", self.name)))
    }
}

/// "9A", "2", or a dash for a miss.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.damage {
            0 => f.write_str("–"),
            damage => write!(f, "{damage}{}", self.grade.map_or("", Grade::label)),
        }
    }
}

impl Serialize for AttackTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.id)
    }
}

impl<'de> Deserialize<'de> for &'static AttackTable {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        attack_table(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

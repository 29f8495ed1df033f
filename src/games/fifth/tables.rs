//! The book's lists: classes, levels, conditions, gear, magic items, mounts and ships.

use serde::Deserialize;

use crate::calendar::Span;
use crate::games::{Light, Listed};
use crate::money::Money;
use crate::rules::abilities::Ability;
use crate::rules::tables::{flag, list, table};
use crate::words::{keywords, same_name};

/// A cell of whole numbers separated by `;`.
pub(super) fn numbers<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<i64>, D::Error> {
    let cells: Vec<String> = list(deserializer)?;
    cells.iter().map(|cell| cell.parse().map_err(serde::de::Error::custom)).collect()
}

/// A cell of copper pieces.
pub(super) fn copper<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Money, D::Error> {
    Option::deserialize(deserializer).map(|pieces| Money(pieces.unwrap_or(0)))
}

keywords! {
    /// How a class's spell slots grow.
    Casting {
        Full = "full", "Full caster";
        Half = "half", "Half caster";
        Pact = "pact", "Pact magic";
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Class {
    pub(super) name: String,
    pub(super) hit_die: i64,
    #[serde(deserialize_with = "list")]
    pub(super) saves: Vec<Ability>,
    pub(super) casting: Option<Casting>,
    pub(super) casts_with: Option<Ability>,
    /// The levels that each bring one more.
    #[serde(deserialize_with = "numbers")]
    pub(super) extra_attacks: Vec<i64>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Slots {
    pub(super) casting: Casting,
    pub(super) level: i64,
    /// From the first spell level up.
    #[serde(deserialize_with = "numbers")]
    pub(super) slots: Vec<i64>,
}

/// With the experience that one character can face at each difficulty.
#[derive(Debug, Deserialize)]
pub(super) struct Level {
    pub(super) level: i64,
    pub(super) proficiency: i64,
    pub(super) low: i64,
    pub(super) moderate: i64,
    pub(super) high: i64,
}

#[derive(Debug, Deserialize)]
pub(super) struct ConditionRow {
    pub(super) name: String,
    /// 1 for advantage on its own attacks, −1 for disadvantage.
    pub(super) attacks: Option<i64>,
    /// The same for attacks on it.
    pub(super) attacked: Option<i64>,
    /// A hit from close by is critical.
    #[serde(deserialize_with = "flag")]
    pub(super) helpless: bool,
    /// Its speed is 0.
    #[serde(deserialize_with = "flag")]
    pub(super) still: bool,
    /// Those of Strength and Dexterity.
    #[serde(deserialize_with = "flag")]
    pub(super) fails_saves: bool,
    pub(super) meaning: String,
}

#[derive(Debug, Deserialize)]
pub(super) struct Gear {
    pub(super) name: String,
    pub(super) category: String,
    #[serde(deserialize_with = "copper")]
    pub(super) price: Money,
    pub(super) pounds: f64,
    /// Any one of them makes it.
    #[serde(deserialize_with = "list")]
    pub(super) tools: Vec<String>,
    /// "1d8 piercing"
    pub(super) damage: Option<String>,
    #[serde(deserialize_with = "flag")]
    pub(super) finesse: bool,
    /// A shield's is added to the rest.
    pub(super) armour_class: Option<i64>,
    pub(super) most_dexterity: Option<i64>,

    burn_hours: Option<i64>,
    /// What it burns, if not itself.
    fuel: Option<String>,
}

impl Listed for Gear {
    fn name(&self) -> &str {
        &self.name
    }

    fn price(&self) -> Money {
        self.price
    }

    fn pounds(&self) -> f64 {
        self.pounds
    }

    fn light(&self) -> Option<Light<'_>> {
        Some(Light { fuel: self.fuel.as_ref().unwrap_or(&self.name), burns: Span::HOUR * self.burn_hours? })
    }
}

keywords! {
    Rarity {
        Common = "common", "Common";
        Uncommon = "uncommon", "Uncommon";
        Rare = "rare", "Rare";
        VeryRare = "very-rare", "Very rare";
        Legendary = "legendary", "Legendary";
        Artifact = "artifact", "Artifact";
    }
}

keywords! {
    Category {
        Wondrous = "wondrous", "Wondrous item";
        Armour = "armour", "Armour";
        Potion = "potion", "Potion";
        Ring = "ring", "Ring";
        Rod = "rod", "Rod";
        Scroll = "scroll", "Scroll";
        Staff = "staff", "Staff";
        Wand = "wand", "Wand";
        Weapon = "weapon", "Weapon";
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct MagicItem {
    pub(super) name: String,
    pub(super) category: Category,
    pub(super) rarity: Rarity,
    #[serde(deserialize_with = "flag")]
    pub(super) attunement: bool,
    #[serde(deserialize_with = "flag")]
    pub(super) consumable: bool,
    /// The gear that it is made from, where there is only one choice.
    pub(super) base: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Mount {
    pub(super) name: String,
    #[serde(deserialize_with = "copper")]
    pub(super) price: Money,
    /// In pounds.
    pub(super) capacity: i64,
}

#[derive(Debug, Deserialize)]
pub(super) struct Ship {
    pub(super) name: String,
    pub(super) miles_an_hour: f64,
    pub(super) crew: i64,
    pub(super) passengers: i64,
    pub(super) cargo_tons: f64,
    #[serde(deserialize_with = "copper")]
    pub(super) price: Money,
    #[serde(deserialize_with = "flag")]
    pub(super) flies: bool,
}

impl Ship {
    /// A crew of more than one keeps going by night.
    pub(super) fn daily_miles(&self) -> i64 {
        (self.miles_an_hour * if self.crew > 1 { 24.0 } else { 8.0 }) as i64
    }
}

table!(pub(super) CLASSES: Class = "fifth/classes.csv");
table!(pub(super) SLOTS: Slots = "fifth/spell-slots.csv");
table!(pub(super) LEVELS: Level = "fifth/levels.csv");
table!(pub(super) CONDITIONS: ConditionRow = "fifth/conditions.csv");
table!(pub(super) GEAR: Gear = "fifth/gear.csv");
table!(pub(super) MAGIC_ITEMS: MagicItem = "fifth/magic-items.csv");
table!(pub(super) MOUNTS: Mount = "fifth/mounts.csv");
table!(pub(super) SHIPS: Ship = "fifth/ships.csv");

pub(super) fn class(name: &str) -> Option<&'static Class> {
    CLASSES.iter().find(|class| same_name(&class.name, name))
}

/// Past either end of the table, its nearest row.
pub(super) fn level(level: i64) -> &'static Level {
    LEVELS.iter().rfind(|row| row.level <= level).unwrap_or(&LEVELS[0])
}

/// The words of an item's name in no order, so that "+1 Weapon" is "Weapon +1", "Greater Potion of
/// Healing" is "Potion of Healing (greater)" and "Plate Armour" is "Plate Armor".
fn words_of(name: &str) -> Vec<String> {
    let name = crate::words::folded(name).replace("armour", "armor");
    let mut words: Vec<_> =
        name.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).map(str::to_owned).collect();
    words.sort();
    words
}

fn named<T>(rows: &'static [T], name: &str, name_of: fn(&T) -> &str) -> Option<&'static T> {
    rows.iter().find(|row| same_name(name_of(row), name)).or_else(|| {
        let words = words_of(name);
        rows.iter().find(|row| words_of(name_of(row)) == words)
    })
}

pub(super) fn gear(name: &str) -> Option<&'static Gear> {
    named(&GEAR, name, |gear| &gear.name)
}

pub(super) fn magic_item(name: &str) -> Option<&'static MagicItem> {
    named(&MAGIC_ITEMS, name, |item| &item.name)
}

/// What can be tabulated of a spell.
#[derive(Debug, Deserialize)]
pub(super) struct Spell {
    pub(super) name: String,
    pub(super) level: i64,
    #[serde(deserialize_with = "list")]
    pub(super) classes: Vec<String>,
    pub(super) casting_time: String,
    pub(super) range: String,
    pub(super) duration: String,
    /// Its area, attack or save, dice and conditions.
    pub(super) figures: String,
}

table!(pub(super) SPELLS: Spell = "fifth/spells.csv");

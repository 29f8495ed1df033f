//! The tables as pure functions over `assets/house/`.

mod arms;
mod attributes;
mod casting;
mod classes;
mod coins;
mod fighting;
mod labels;
mod pool;
mod reference;
mod roster;
#[cfg(test)]
mod tests;
mod training;
mod turning;

use serde::Deserialize;

pub(crate) use self::arms::{AMMUNITION, Extra, Material, Rate, WEAPONS, Weapon, WeaponKind};
pub(crate) use self::attributes::{Attribute, Attributes, Race, SheetFigure};
pub(crate) use self::casting::{Casting, Difficulty};
pub(crate) use self::classes::Class;
pub(crate) use self::coins::{Coin, Coins, Price};
pub(crate) use self::fighting::{Attack, Mode, Outfit, Situation, Stance};
pub(crate) use self::labels::Points;
pub(crate) use self::pool::Pool;
pub(crate) use self::reference::Table;
pub(crate) use self::roster::{Named, Roster};
pub(crate) use self::training::{Course, GivenRolls, TrainingRolls};
pub(crate) use self::turning::{Turned, Turning, Undead};
use crate::rules::patch::is_within;
use crate::rules::{Source, Working, between};

/// Every figure of the game that a campaign may replace.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct HouseSystem {
    /// The campaign's.
    #[serde(skip)]
    pub(super) month_days: i64,
    pub(crate) levels: classes::Levels,
    coin_rates: std::collections::BTreeMap<Coin, Within<0, 1_000_000_000>>,
    awards: Awards,
    turning: turning::TurningRules,
    pub(crate) classes: Roster<Class>,
    pub(crate) races: Roster<Race>,
    labels: labels::Labels,
    training: training::TrainingRules,
    pub(crate) armour: arms::Armour,
    pub(crate) materials: Roster<Material>,
    /// The dotted keys that house rules have replaced.
    #[serde(skip)]
    pub(super) house_ruled: Vec<String>,
}

/// Experience points beside a fight's pool.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Awards {
    pocket_spell: Within<0, 1_000_000>,
    turning: Within<0, 1_000_000>,
}

/// A figure that a house rule cannot push outside `MIN..=MAX`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub(crate) struct Within<const MIN: i64, const MAX: i64>(
    #[serde(deserialize_with = "between::<_, MIN, MAX>")] pub(crate) i64,
);

impl HouseSystem {
    /// The game without house rules.
    #[cfg(test)]
    fn standard() -> &'static Self {
        super::rules_as_printed().own().unwrap()
    }

    /// Someone without a class, or with one that a house rule has dropped, counts as "other".
    pub(crate) fn class_of(&self, name: Option<&str>) -> Option<&Named<Class>> {
        let find = |name| self.classes.find("class", name).ok();
        name.and_then(find).or(find("other")).or(self.classes.last())
    }

    pub(crate) fn turning_dice(&self) -> Pool {
        self.turning.dice
    }

    /// Of an attribute or a skill, from its key.
    pub(crate) fn subject_name(key: &str) -> String {
        use crate::words::{Keyword, capitalised};
        Attribute::from_word(key)
            .map_or_else(|_| capitalised(&key.replace('-', " ")), |attribute| attribute.to_string())
    }

    /// Every weapon, suit, helmet, shield and kind of ammunition, with its price where the tables give one.
    pub(crate) fn wares(&self) -> impl Iterator<Item = (&str, Option<Price>)> {
        let arms::Armour { suits, helmets, shields } = &self.armour;
        let armour = suits
            .iter()
            .chain(helmets.iter())
            .map(|piece| &piece.name)
            .chain(shields.iter().map(|piece| &piece.name));
        (WEAPONS.iter().map(|weapon| (weapon.name.as_str(), Some(weapon.price))))
            .chain(armour.map(|name| (name.as_str(), None)))
            .chain(AMMUNITION.iter().map(|(name, price)| (name.as_str(), Some(*price))))
    }

    /// Starts a working that rests on the figures under `keys`, noting any that are house-ruled.
    fn working(&self, keys: &[&str]) -> Working {
        let touches = |changed: &str, key: &str| is_within(changed, key) || is_within(key, changed);
        let touched = self.house_ruled.iter().filter(|changed| keys.iter().any(|key| touches(changed, key)));
        Working {
            house_rules: touched.map(|key| format!("house.{key}")).collect(),
            ..Working::new(Source::Cited("The house system’s tables"))
        }
    }
}

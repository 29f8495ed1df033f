//! Weapons, armour, the metals they are made of, and what can be added to them.

use serde::Deserialize;

use super::attributes::{Band, band};
use super::{Pool, Price, Roster, Within};
use crate::refusal::{Refusal, Result};
use crate::rules::tables::table;
use crate::words::{Keyword, keywords, same_name};

keywords! {
    WeaponKind {
        Hand = "hand", "Melee";
        SecondRank = "second-rank", "Second rank, no shield";
        Thrown = "thrown", "Thrown";
        Atlatl = "atlatl", "Spear-thrower";
        Sling = "sling", "Sling";
        Bow = "bow", "Bow";
        LightCrossbow = "light-crossbow", "Light crossbow";
        MediumCrossbow = "medium-crossbow", "Medium crossbow";
        HeavyCrossbow = "heavy-crossbow", "Heavy crossbow";
        Scattered = "scattered", "Scattered";
    }
}

impl WeaponKind {
    pub(super) const CROSSBOWS: [Self; 3] = [Self::LightCrossbow, Self::MediumCrossbow, Self::HeavyCrossbow];

    pub(super) fn is_bow_or_crossbow(self) -> bool {
        self == Self::Bow || Self::CROSSBOWS.contains(&self)
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Weapon {
    pub(crate) name: String,
    pub(crate) kind: WeaponKind,
    pub(crate) damage: Pool,
    pub(crate) to_hit: i64,
    /// In percent.
    pub(crate) critical: i64,
    pub(crate) fumble: i64,
    pub(crate) price: Price,
    pub(crate) note: String,
}

impl Weapon {
    pub(crate) fn called(name: &str) -> Result<&'static Self> {
        let found = WEAPONS.iter().find(|weapon| same_name(&weapon.name, name));
        found.ok_or_else(|| Refusal::of("weapon", format!("no weapon is called \"{name}\"")))
    }
}

table!(pub(crate) WEAPONS: Weapon = "house/weapons.csv");
table!(pub(crate) AMMUNITION: (String, Price) = "house/ammunition.csv");

keywords! {
    Extra {
        Balanced = "balanced", "Balanced weapon";
        Tailored = "tailored", "Bow tailored to Strength";
        Silenced = "silenced", "Silenced armour";
        SteelString = "steel-string", "Steel crossbow string";
        SteelBow = "steel-bow", "Steel crossbow bow";
        CockingDevice = "cocking-device", "Dwarven cocking device";
        SteelBolts = "steel-bolts", "Steel bolts";
        SteelHeadedBolts = "steel-headed-bolts", "Steel-headed bolts";
        SteelHeadedArrows = "steel-headed-arrows", "Steel-headed arrows";
        MithrilHeadedBolts = "mithril-headed-bolts", "Mithril-headed bolts";
        MithrilHeadedArrows = "mithril-headed-arrows", "Mithril-headed arrows";
    }
}

impl Extra {
    /// Whether it does anything for a weapon of this kind.
    pub(crate) fn fits(self, kind: WeaponKind) -> bool {
        match self {
            Self::Balanced => true,
            Self::Silenced => false,
            Self::Tailored | Self::SteelHeadedArrows | Self::MithrilHeadedArrows => kind == WeaponKind::Bow,
            Self::SteelString
            | Self::SteelBow
            | Self::CockingDevice
            | Self::SteelBolts
            | Self::SteelHeadedBolts
            | Self::MithrilHeadedBolts => WeaponKind::CROSSBOWS.contains(&kind),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct ExtraRow {
    pub(super) extra: Extra,
    pub(super) to_hit: i64,
    pub(super) damage: i64,
    pub(super) critical: i64,
    pub(super) cost: String,
    pub(super) note: String,
}

table!(pub(super) EXTRAS: ExtraRow = "house/extras.csv");

keywords! {
    /// How fast a crossbow shoots, the slowest first. The key is shots over rounds.
    Rate {
        Third = "1/3", "1 shot in 3 rounds";
        Half = "1/2", "1 shot in 2 rounds";
        One = "1", "1 shot a round";
        ThreeHalves = "3/2", "3 shots in 2 rounds";
        Two = "2/1", "2 shots a round";
    }
}

/// A Strength, and its rate with each of [`WeaponKind::CROSSBOWS`].
#[derive(Deserialize)]
pub(super) struct Rates(i64, pub(super) [Option<Rate>; 3]);

impl Band for Rates {
    fn score(&self) -> i64 {
        self.0
    }
}

table!(pub(super) RATES: Rates = "house/crossbows.csv");

impl Rate {
    /// `None` for someone too weak, and for a weapon that is no crossbow.
    pub(crate) fn of(kind: WeaponKind, strength: i64, has_cocking_device: bool) -> Option<Self> {
        let column = WeaponKind::CROSSBOWS.iter().position(|&crossbow| crossbow == kind)?;
        let unaided = RATES[band(&RATES, strength)].1[column]?;
        let fastest = RATES.last()?.1[column]?;
        let aided = Self::ALL.get(unaided as usize + usize::from(has_cocking_device));
        Some(aided.map_or(fastest, |&rate| rate.min(fastest)))
    }
}

type Modifier = Within<-100, 100>;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Armour {
    /// The armour class of each.
    pub(crate) suits: Roster<Modifier>,
    /// The hit points that each takes off a blow to the head.
    pub(crate) helmets: Roster<Modifier>,
    pub(crate) shields: Roster<Shield>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Shield {
    pub(super) armour: Modifier,
    /// How many attackers it counts against.
    pub(crate) opponents: Within<1, 100>,
    /// It can be used with a two-handed weapon.
    #[serde(default)]
    pub(crate) with_two_hands: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Material {
    pub(super) to_hit: Modifier,
    pub(super) damage: Modifier,
    pub(super) critical: Modifier,
    pub(super) armour: Modifier,
    cost_times: [Within<1, 10_000>; 2],
    pub(super) costs_at_least: Price,
}

impl Material {
    /// The least and the most that it multiplies a price by.
    pub(super) fn cost_times(&self) -> (i64, i64) {
        let [Within(a), Within(b)] = self.cost_times;
        (a.min(b), a.max(b))
    }

    /// The price in this metal, and its minimum if that is in another coin and cannot be compared.
    pub(crate) fn price(&self, plain: Price) -> (Price, Option<Price>) {
        let (least, most) = self.cost_times();
        let (price, floor) = (plain.times(least, most), self.costs_at_least);
        if price.coin != floor.coin {
            return (price, Some(floor));
        }
        (Price { least: price.least.max(floor.least), most: price.most.max(floor.least), ..price }, None)
    }
}

//! Chapter 6: what can be bought, and what wearing it does.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::calendar::Span;
use crate::games::darkest::rules::characters::Build;
use crate::games::darkest::rules::combat::ArmourClass;
use crate::games::{Light, Listed};
use crate::money::Money;
use crate::rules::tables::{list, table};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{capitalised, folded, keywords};

/// Anything on the book's price lists.
#[derive(Debug)]
pub(crate) struct Ware {
    pub(crate) name: &'static str,
    pub(crate) category: String,
    pub(crate) price: Money,
    pub(crate) pounds: f64,
    pub(crate) armour: Option<&'static Armour>,
    pub(crate) weapon: Option<&'static Weapon>,
    /// The class that it gives an animal.
    pub(crate) barding: Option<ArmourClass>,
    /// How long it gives light for, once lit.
    burns: Option<Span>,
    /// What it burns, if not itself.
    fuel: Option<&'static str>,
    /// How many pieces are sold as one.
    pieces: i64,
    /// `None` for what weighs nothing, or is an animal’s to carry.
    pub(crate) stuff: Option<Stuff>,
}

#[derive(Debug, Deserialize)]
struct Listing {
    #[serde(default)]
    category: String,
    name: String,
    price_mites: i64,
    weight_lb: Option<f64>,
    #[serde(default)]
    quantity: Option<i64>,
    #[serde(default)]
    burn_hours: Option<i64>,
    #[serde(default)]
    fuel: Option<String>,
    #[serde(default)]
    armour_class: Option<ArmourClass>,
    #[serde(default)]
    stuff: Option<Stuff>,
}

keywords! {
    /// What most of a ware's weight is, which limits how much of it a caster may carry.
    Stuff {
        Organic = "organic", "wood, leather and cloth";
        Inorganic = "inorganic", "metal and stone";
    }
}

keywords! {
    Piece {
        Body = "body", "Body armour";
        Shield = "shield", "Shield";
        AddOn = "add-on", "Greaves or helmet";
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Armour {
    #[serde(rename = "category")]
    pub(crate) piece: Piece,
    pub(crate) name: String,
    pub(crate) armour_class: String,
    pub(crate) skill: String,
    pub(crate) initial_penalty: i64,
    pub(crate) minimum_penalty: i64,
    dex_bonus_reduction: i64,
    pub(crate) dodge_bonus: i64,
    pub(crate) move_feet: Option<i64>,
    /// Whether a suit leaves room for them.
    takes_greaves: Option<u8>,
    takes_helmet: Option<u8>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Weapon {
    pub(crate) name: String,
    #[serde(deserialize_with = "list")]
    pub(crate) melee_skills: Vec<String>,
    pub(crate) ranged_skill: Option<String>,
    hands: String,
}

impl Weapon {
    pub(crate) fn needs_two_hands(&self) -> bool {
        self.hands == "2"
    }
}

impl Ware {
    /// What it holds and how many, if it is a bundle such as "20 Arrows".
    pub(crate) fn ammunition(&self) -> Option<(&'static str, i64)> {
        let (_, kind) = self.name.split_once(' ').filter(|_| self.category == "Ammunition")?;
        Some((kind, self.pieces))
    }

    /// Whether a critical that destroys a `thing`, such as "wooden bow", means this.
    pub(crate) fn is_a(&self, thing: &str) -> bool {
        const WOODEN: [&str; 6] = ["bow", "club", "staff", "spear", "javelin", "lance"];
        let (name, piece) = (self.name.to_lowercase(), self.armour.map(|armour| armour.piece));
        match thing.rsplit(' ').next().unwrap_or(thing) {
            "armour" => piece == Some(Piece::Body),
            "shield" => piece == Some(Piece::Shield),
            "weapon" => self.weapon.is_some() && WOODEN.iter().any(|wood| name.contains(wood)),
            "bow" => self.weapon.is_some() && name.contains("bow"),
            "footwear" => name.contains("boots") || name.contains("shoes"),
            other => name.contains(other),
        }
    }
}

impl Listed for Ware {
    fn name(&self) -> &str {
        self.name
    }

    fn price(&self) -> Money {
        self.price
    }

    fn pounds(&self) -> f64 {
        self.pounds
    }

    fn light(&self) -> Option<Light<'_>> {
        Some(Light { fuel: self.fuel.unwrap_or(self.name), burns: self.burns? })
    }
}

table!(GEAR_LIST: Listing = "darkest/equipment.csv");
table!(WEAPON_LIST: Listing = "darkest/weapons.csv");
table!(ARMOUR_LIST: Listing = "darkest/armour.csv");
table!(STABLE_LIST: Listing = "darkest/animals-vehicles.csv");
table!(HERB_LIST: Listing = "darkest/herbs.csv");
table!(pub(crate) ARMOUR: Armour = "darkest/armour.csv");
table!(pub(crate) WEAPONS: Weapon = "darkest/weapons.csv");

pub(crate) static WARES: LazyLock<Vec<Ware>> = LazyLock::new(|| {
    let lists = [
        (&WEAPON_LIST, "weapon"),
        (&ARMOUR_LIST, "armour"),
        (&GEAR_LIST, ""),
        (&STABLE_LIST, ""),
        (&HERB_LIST, "herb"),
    ];
    let listings =
        lists.into_iter().flat_map(|(list, category)| list.iter().map(move |listing| (listing, category)));
    let ware = |(listing, category): (&'static Listing, &str)| Ware {
        name: &listing.name,
        category: capitalised(if category.is_empty() { &listing.category } else { category }),
        price: Money(listing.price_mites),
        pounds: listing.weight_lb.unwrap_or(0.0),
        armour: ARMOUR.iter().find(|armour| armour.name == listing.name),
        weapon: WEAPONS.iter().find(|weapon| weapon.name == listing.name),
        barding: listing.armour_class.filter(|_| listing.category == "barding"),
        stuff: listing.stuff,
        burns: listing.burn_hours.map(|hours| Span::HOUR * hours),
        fuel: listing.fuel.as_deref(),
        pieces: listing.quantity.unwrap_or(1),
    };
    listings.map(ware).collect()
});

pub(crate) fn ware(name: &str) -> Option<&'static Ware> {
    static BY_NAME: LazyLock<HashMap<String, &Ware>> =
        LazyLock::new(|| WARES.iter().rev().map(|ware| (folded(ware.name), ware)).collect());
    BY_NAME.get(&folded(name)).copied()
}

/// The armour that a creature has on: at most one of each piece counts.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outfit(Vec<&'static Armour>);

impl FromIterator<&'static Armour> for Outfit {
    /// Of two suits or shields, the later counts.
    fn from_iter<I: IntoIterator<Item = &'static Armour>>(worn: I) -> Self {
        let mut pieces = Vec::<&Armour>::new();
        for armour in worn {
            pieces.retain(|other| {
                other.name != armour.name && (other.piece != armour.piece || armour.piece == Piece::AddOn)
            });
            pieces.push(armour);
        }
        let suit = pieces.iter().copied().find(|armour| armour.piece == Piece::Body);
        let is_included = |armour: &Armour| {
            suit.is_some_and(|suit| match armour.name.as_str() {
                "Greaves" => suit.takes_greaves == Some(0),
                "Helmet" => suit.takes_helmet == Some(0),
                _ => false,
            })
        };
        pieces.retain(|armour| !is_included(armour));
        Self(pieces)
    }
}

impl Outfit {
    pub(crate) fn piece(&self, piece: Piece) -> Option<&'static Armour> {
        self.0.iter().copied().find(|armour| armour.piece == piece)
    }

    pub(crate) fn armour_class(&self) -> &'static str {
        self.piece(Piece::Body).map_or("Unarmoured", |armour| &armour.armour_class)
    }

    pub(crate) fn has_helmet(&self) -> bool {
        self.0.iter().any(|armour| ["Helmet", "Plate Suit"].contains(&armour.name.as_str()))
    }

    pub(crate) fn has_greaves(&self) -> bool {
        self.0.iter().any(|armour| armour.name == "Greaves")
    }

    pub(crate) fn is_metal(&self) -> bool {
        self.piece(Piece::Body)
            .is_some_and(|armour| ["Armour (Maille)", "Armour (Plate)"].contains(&armour.skill.as_str()))
    }

    /// Each rank in the armour's skill takes off a point, down to the armour's minimum.
    pub(crate) fn penalty(&self, build: &Build) -> Explained<i64> {
        let working = self.0.iter().fold(Working::new(Source::Chapter(3)), |working, armour| {
            working.modifier(armour.name.as_str(), armour.initial_penalty)
        });
        let removable = self.0.iter().map(|armour| armour.minimum_penalty - armour.initial_penalty).sum();
        let ranks = self.piece(Piece::Body).map_or(0, |armour| build.ranks(&armour.skill));
        working
            .modifier(
                if ranks > removable { "Ranks, up to the armour’s limit" } else { "Ranks in its skill" },
                ranks.min(removable),
            )
            .summed("Armour penalty", Figure::Signed)
    }

    /// What armour takes from a Dexterity bonus when dodging or shooting; never below zero.
    pub(crate) fn dexterity_lost(&self, bonus: i64) -> i64 {
        self.0.iter().map(|armour| armour.dex_bonus_reduction).sum::<i64>().max(-bonus.max(0))
    }

    /// Feet a round, for a creature that moves `unarmoured` without it.
    pub(crate) fn speed(&self, unarmoured: i64) -> Explained<i64> {
        let mut working = Working::new(Source::Ruling(6)).step("Its own speed", Figure::Feet(unarmoured));
        let mut speed = unarmoured;
        if let Some((armour, most)) =
            self.piece(Piece::Body).and_then(|armour| Some((armour, armour.move_feet?)))
        {
            working.push(format!("{} allows", armour.name), Figure::Feet(most));
            speed = speed.min(most);
        }
        working.total("Speed", Figure::Feet(speed)).gives(speed)
    }
}

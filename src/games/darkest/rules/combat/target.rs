//! What about a target changes a blow: its armour and its nature.

use serde::{Deserialize, Serialize};

use super::{Critical, CriticalKind, Grade, Harm};
use crate::games::darkest::rules::equipment::{Outfit, Piece};
use crate::words::{Keyword, keywords};

keywords! {
    /// In the order of an attack table's columns.
    ArmourClass {
        Unarmoured = "unarmoured", "Unarmoured";
        Leather = "leather", "Leather";
        Scale = "scale", "Scale";
        CuirBouilli = "cuir_bouilli", "Cuir Bouilli";
        MailleShirt = "maille_shirt", "Maille Shirt";
        Hauberk = "hauberk", "Hauberk";
        Breastplate = "breastplate", "Breastplate";
        PlateSuit = "plate_suit", "Plate Suit";
        FurredCreature = "furred_creature", "Furred Creature";
        ScaledCreature = "scaled_creature", "Scaled Creature";
        HugeCreature = "huge_creature", "Huge Creature";
        SolidCreature = "solid_creature", "Solid Creature";
    }
}

impl ArmourClass {
    /// What a hide of this class counts as beneath `barding`.
    pub(crate) fn under(self, barding: Self) -> Self {
        let is_bettered = match barding {
            Self::Leather => self == Self::FurredCreature,
            Self::PlateSuit => self != Self::SolidCreature,
            _ => matches!(self, Self::FurredCreature | Self::ScaledCreature),
        };
        if is_bettered { barding } else { self }
    }
}

keywords! {
    /// What must be true of the target for a critical's first outcome to apply.
    Proviso {
        NoHelm = "no_helm", "No helmet";
        NoShield = "no_shield", "No shield";
        NoMetalShield = "no_metal_shield", "No metal shield";
        NoLegArmour = "no_leg_armour", "No leg armour";
        NoMetalLegArmour = "no_metal_leg_armour", "No metal leg armour";
        NoMetalArmArmour = "no_metal_arm_armour", "No metal arm armour";
        NoFootCovering = "no_foot_covering", "Bare feet";
        NoChestArmour = "no_chest_armour", "No chest armour";
        NoMetalChestArmour = "no_metal_chest_armour", "No metal chest armour";
        NoBodyArmour = "no_body_armour", "No body armour";
        BodyArmour = "body_armour", "Body armour";
        NoMetalArmour = "no_metal_armour", "No metal armour";
        MetalArmourAndNoShield = "metal_armour_and_no_shield", "Metal armour and no shield";
    }
}

/// What a target wears. A creature's own hide is not armour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Protection {
    pub(crate) class: ArmourClass,
    pub(crate) helm: bool,
    /// On arms and legs, and of the same stuff as the body armour.
    pub(crate) greaves: bool,
    pub(crate) shield: bool,
    pub(crate) metal_shield: bool,
    pub(crate) barefoot: bool,
}

impl Protection {
    /// A class alone, with whatever comes as part of it.
    pub(crate) fn of_class(class: ArmourClass) -> Self {
        Self { class, barefoot: class >= ArmourClass::FurredCreature, ..Self::default() }
    }

    pub(crate) fn wearing(outfit: &Outfit) -> Self {
        Self {
            helm: outfit.has_helmet(),
            greaves: outfit.has_greaves(),
            shield: outfit.piece(Piece::Shield).is_some(),
            ..Self::of_class(ArmourClass::from_word(outfit.armour_class()).unwrap_or_default())
        }
    }

    pub(crate) fn meets(&self, proviso: Proviso) -> bool {
        use ArmourClass::{Hauberk, Leather, MailleShirt, PlateSuit};
        let body = (Leather..=PlateSuit).contains(&self.class);
        let metal = (MailleShirt..=PlateSuit).contains(&self.class);
        let limbs = self.greaves || matches!(self.class, Hauberk | PlateSuit);
        match proviso {
            Proviso::NoHelm => !self.helm && self.class != PlateSuit,
            Proviso::NoShield => !self.shield,
            Proviso::NoMetalShield => !(self.shield && self.metal_shield),
            Proviso::NoLegArmour => !limbs,
            Proviso::NoMetalLegArmour | Proviso::NoMetalArmArmour => !(limbs && metal),
            Proviso::NoFootCovering => self.barefoot,
            Proviso::NoChestArmour | Proviso::NoBodyArmour => !body,
            Proviso::BodyArmour => body,
            Proviso::NoMetalChestArmour | Proviso::NoMetalArmour => !metal,
            Proviso::MetalArmourAndNoShield => metal && !self.shield,
        }
    }

    /// Whether a critical that destroys `item` finds one to destroy; `None` if armour alone cannot tell.
    pub(crate) fn includes(&self, item: &str) -> Option<bool> {
        let body = self.meets(Proviso::BodyArmour);
        match item {
            "shield" => Some(self.shield),
            "helm" => Some(!self.meets(Proviso::NoHelm)),
            "body armour" => Some(body),
            "organic body armour" | "organic chest armour" => {
                Some(body && self.meets(Proviso::NoMetalArmour))
            }
            "organic footwear" | "leather footwear" if self.barefoot => Some(false),
            _ => None,
        }
    }
}

keywords! {
    Element {
        Fire = "fire", "Fire";
        Cold = "cold", "Cold";
        Air = "air", "Air";
        Earth = "earth", "Earth";
        Water = "water", "Water";
        Lightning = "lightning", "Lightning";
    }
}

impl Element {
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Fire => Self::Cold,
            Self::Cold => Self::Fire,
            Self::Air => Self::Earth,
            Self::Earth => Self::Air,
            Self::Water => Self::Lightning,
            Self::Lightning => Self::Water,
        }
    }

    pub(crate) fn critical_kind(self) -> CriticalKind {
        match self {
            Self::Fire => CriticalKind::Fire,
            Self::Cold => CriticalKind::Frost,
            Self::Air | Self::Water => CriticalKind::Knockdown,
            Self::Earth => CriticalKind::Blunt,
            Self::Lightning => CriticalKind::Lightning,
        }
    }
}

/// How a body takes criticals. The default is a person's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Nature {
    /// In grades.
    pub(crate) critical_reduction: i64,
    /// To daze, the defensive and lost initiative too.
    pub(crate) stun_immune: bool,
    pub(crate) bleed_immune: bool,
    /// What it is made of.
    pub(crate) element: Option<Element>,
}

impl Nature {
    const OPPOSITE_ELEMENT_RAISES: i64 = 3;

    /// What becomes of a critical from an attack of `element`: none, a lesser one, or several.
    pub(crate) fn suffers(
        &self,
        Critical { kind, grade }: Critical,
        element: Option<Element>,
    ) -> Vec<Critical> {
        let element = kind.element().or(element);
        let is_opposite = element.is_some_and(|element| self.element == Some(element.opposite()));
        let steps = if is_opposite { Self::OPPOSITE_ELEMENT_RAISES } else { -self.critical_reduction };
        grade
            .stepped(steps)
            .into_iter()
            .flat_map(Grade::split)
            .map(|grade| Critical { kind, grade })
            .collect()
    }

    pub(super) fn ignores(&self, harm: &Harm) -> bool {
        match harm {
            Harm::Hinders(..) => self.stun_immune,
            Harm::Bleeds(_) => self.bleed_immune,
            _ => false,
        }
    }
}

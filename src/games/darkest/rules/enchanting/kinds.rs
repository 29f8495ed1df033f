//! The kinds of enchanted item.

use crate::words::keywords;

keywords! {
    ItemKind {
        Weapon = "weapon", "Weapon";
        Armour = "armour", "Armour";
        Shield = "shield", "Shield";
        SkillItem = "skill-item", "Skill item";
        FreeSpells = "mana-free-spells", "Free spells";
        MoreMana = "mana-multiplier", "More mana";
        Scroll = "scroll", "Scroll";
        Potion = "potion", "Potion";
        SingleUse = "single-use", "Single use";
        DailyUse = "daily-use", "Daily use";
        Wand = "wand", "Wand";
        Rod = "rod", "Rod";
        Staff = "staff", "Staff";
        Construct = "construct", "Golem";
    }
}

keywords! {
    CombatAbility {
        None = "none", "None";
        Minor = "minor", "Minor";
        Major = "major", "Major";
    }
}

/// Each automaton and golem, as the list of monsters names it, and the one spell that makes it.
pub(crate) const CONSTRUCTS: [(&str, &str); 10] = [
    ("Clockwork Automaton (Minor)", "Craft Minor Clockwork Automaton"),
    ("Clockwork Automaton (Lesser)", "Craft Lesser Clockwork Automaton"),
    ("Clockwork Automaton (Greater)", "Craft Greater Clockwork Automaton"),
    ("Flesh Golem", "Craft Flesh Golem"),
    ("Clay Golem", "Craft Lesser Golem"),
    ("Bronze Golem", "Craft Lesser Golem"),
    ("Stone Golem", "Craft Lesser Golem"),
    ("Iron Golem", "Craft Iron Golem"),
    ("Mithril Golem", "Craft Greater Golem"),
    ("Obsidian Golem", "Craft Greater Golem"),
];

impl ItemKind {
    pub(crate) fn is_arms(self) -> bool {
        matches!(self, Self::Weapon | Self::Armour | Self::Shield)
    }

    pub(crate) fn has_a_bonus(self) -> bool {
        self.is_arms() || self == Self::SkillItem
    }

    pub(crate) fn holds_a_spell(self) -> bool {
        matches!(self, Self::Potion | Self::SingleUse | Self::DailyUse) || self.charges().is_some()
    }

    /// Whether a spell is cast from it, as opposed to its being worn.
    pub(crate) fn is_used(self) -> bool {
        self.holds_a_spell() || self == Self::Scroll
    }

    /// Its charges, and the highest spell that it holds.
    pub(crate) fn charges(self) -> Option<(i64, i64)> {
        match self {
            Self::Wand => Some((10, 2)),
            Self::Rod => Some((30, 5)),
            Self::Staff => Some((100, 10)),
            _ => None,
        }
    }

    /// What a design's `power` means for it, and the values that the book has spells for.
    pub(crate) fn power(self) -> Option<(&'static str, std::ops::RangeInclusive<i64>)> {
        match self {
            _ if self.has_a_bonus() => Some(("Bonus", 0..=5)),
            Self::FreeSpells => Some(("Free spells a day", 1..=4)),
            Self::MoreMana => Some(("Mana is multiplied by", 2..=3)),
            Self::DailyUse => Some(("Uses a day", 1..=5)),
            _ => None,
        }
    }
}

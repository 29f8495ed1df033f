//! The label and kind of each of the game's figures.

use super::rules::{Attribute, Coin};
use crate::rules::settings::Kind::{Number, Numbers, Switch, Term, Text};
use crate::rules::settings::{self, Collection, Kind, PERCENT, PLAIN, Section, Setting, optional, set};
use crate::words::Keyword;

const DICE: Kind = Text("3d6, 4d6k3+1");

/// Attributes and coins are keyed by their letters.
pub(super) fn name_of(key: &str) -> String {
    match (Attribute::from_word(key), Coin::from_word(key)) {
        (Ok(attribute), _) => attribute.to_string(),
        (_, Ok(coin)) => format!("{} ({key})", settings::name_of(coin.label())),
        _ => settings::name_of(key),
    }
}

#[rustfmt::skip]
pub(super) const SETTINGS: &[(Section, &[Setting])] = &[
    (Section::Borrowing, &[
        set("uses.healing", "Borrow healing from Darkest Dungeons", Switch),
        set("uses.travel", "Borrow travel from Darkest Dungeons", Switch),
        set("uses.crafting", "Borrow crafting from Darkest Dungeons", Switch),
    ]),
    (Section::Levels, &[
        set("house.levels.start", "Experience at which each level begins", Numbers),
        set("house.levels.then-every", "Each further level takes", Number("points")),
        set("house.levels.initiative-until", "Initiative grows until level", PLAIN),
        set("house.awards.pocket-spell", "A pocket spell earns", Number("points")),
        set("house.awards.turning", "A turning earns", Number("points")),
    ]),
    (Section::Characters, &[
        set("house.labels.hit-points.*", "“*” from a loss of hit points of", PERCENT),
        set("house.labels.endurance.*", "“*” from a loss of endurance of", PERCENT),
        set("house.labels.skill.*", "“*” from a skill of", PERCENT),
    ]),
    (Section::Training, &[
        set("house.training.year", "Courses count towards their limit for", Term),
        set("house.training.attribute.full-time-speed-up", "Full time speeds an attribute’s course", Number("times")),
        set("house.training.skill.full-time-speed-up", "Full time speeds a skill’s course", Number("times")),
        set("house.training.attribute.top", "Training takes an attribute up to", PLAIN),
        set("house.training.skill.top", "Training takes a skill up to", PERCENT),
        set("house.training.skill-gain", "A trained skill gains", DICE),
        set("house.training.attributes.*.fee", "*: fee for a course", Text("4sp")),
        set("house.training.attributes.*.time", "*: length of a course", Term),
        set("house.training.attributes.*.a-year", "*: courses a year", PLAIN),
    ]),
    (Section::Combat, &[
        set("house.turning.dice", "A turning rolls", DICE),
        set("house.turning.wisdom-breaks", "Wisdom scores that each add 1 to a turning", Numbers),
    ]),
    (Section::Money, &[
        set("house.coin-rates.*", "*: its worth in the smallest coin, or 0 to count it apart", PLAIN),
    ]),
];

#[rustfmt::skip]
pub(super) const COLLECTIONS: &[Collection] = &[
    Collection {
        key: "house.races", noun: "race", heading: "Races", section: Section::Characters,
        fields: &[
            &[set("st", "Strength", DICE), set("int", "Intelligence", DICE), set("wis", "Wisdom", DICE), set("ch", "Charisma", DICE)],
            &[set("dx", "Dexterity", DICE), set("ht", "Health", DICE), set("ft", "Fitness", DICE), set("arranges", "May arrange", Switch)],
        ],
        blank: r#"{"st": "3d6", "int": "3d6", "wis": "3d6", "ch": "3d6", "dx": "3d6", "ht": "3d6", "ft": "3d6"}"#,
    },
    Collection {
        key: "house.classes", noun: "class", heading: "Classes", section: Section::Levels,
        fields: &[
            &[set("combat-percent", "Share of a fight", PERCENT), optional("initiative.even", "Initiative at even levels", PLAIN, "none"),
              optional("initiative.odd", "Initiative at odd levels", PLAIN, "none")],
            &[set("is-mage", "Is a mage", Switch), set("turns-undead", "Turns undead", Switch)],
        ],
        blank: r#"{"combat-percent": 80}"#,
    },
    Collection {
        key: "house.training.skills", noun: "skill", heading: "Skills", section: Section::Training,
        fields: &[&[set("fee", "Fee", Text("2cp")), set("time", "Length of a course", Term), set("a-year", "Courses a year", PLAIN)]],
        blank: r#"{"fee": "2cp", "time": "2w", "a-year": 12}"#,
    },
    Collection {
        key: "house.materials", noun: "metal", heading: "Metals", section: Section::Combat,
        fields: &[
            &[set("to-hit", "To hit", PLAIN), set("damage", "Damage", PLAIN), set("critical", "Critical", PERCENT), set("armour", "Armour class", PLAIN)],
            &[set("cost-times", "Times the plain price: least, most", Numbers), set("costs-at-least", "Costs at least", Text("4sp"))],
        ],
        blank: r#"{"to-hit": 0, "damage": 0, "critical": 0, "armour": 0, "cost-times": [2, 2], "costs-at-least": "4sp"}"#,
    },
    Collection {
        key: "house.armour.suits", noun: "suit of armour", heading: "Armour", section: Section::Combat,
        fields: &[&[set("", "Armour class", PLAIN)]],
        blank: "5",
    },
    Collection {
        key: "house.armour.helmets", noun: "helmet", heading: "Helmets", section: Section::Combat,
        fields: &[&[set("", "Off a blow to the head", Number("points"))]],
        blank: "1",
    },
    Collection {
        key: "house.armour.shields", noun: "shield", heading: "Shields", section: Section::Combat,
        fields: &[&[set("armour", "Armour class", PLAIN), set("opponents", "Opponents", PLAIN), set("with-two-hands", "With a two-handed weapon", Switch)]],
        blank: r#"{"armour": 2, "opponents": 1}"#,
    },
];

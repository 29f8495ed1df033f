//! The label and kind of each of the game's figures.

use super::travel::Pace;
use crate::rules::settings::Kind::{Choice, Money, Number, Switch};
use crate::rules::settings::{Collection, PLAIN, Section, Setting, among, set};

#[rustfmt::skip]
pub(super) const SETTINGS: &[(Section, &[Setting])] = &[
    (Section::Healing, &[
        set("5e.slower-rests", "Slower rests: a night is short, and a week is long", Switch),
        set("5e.exhaustion.penalty", "Each level of exhaustion takes off a d20", PLAIN),
        set("5e.exhaustion.feet", "Each level of exhaustion takes off speed", Number("ft")),
        set("5e.exhaustion.kills-at", "Exhaustion kills at level", PLAIN),
    ]),
    (Section::Travel, &[
        set("5e.paces.*.day", "* pace, in a day", Number("miles")),
        set("5e.paces.*.hour", "* pace, in an hour", Number("miles")),
    ]),
    (Section::Crafting, &[
        set("5e.rarities.*.days", "* magic items take", Number("days")),
        set("5e.rarities.*.gold", "* magic items cost", Number("gp")),
        set("5e.scrolls.*.days", "A scroll of spell level * takes", Number("days")),
        set("5e.scrolls.*.gold", "A scroll of spell level * costs", Number("gp")),
    ]),
    (Section::Money, &[
        set("5e.hirelings.*", "* hirelings earn each day", Money),
    ]),
];

pub(super) const COLLECTIONS: &[Collection] = &[
    Collection {
        key: "5e.terrain",
        noun: "terrain",
        heading: "Terrains",
        section: Section::Travel,
        fields: &[&[
            set("fastest", "Fastest pace", Choice(among::<Pace>)),
            set("foraging", "Foraging DC", PLAIN),
            set("navigation", "Navigation DC", PLAIN),
            set("search", "Search DC", PLAIN),
        ]],
        blank: r#"{"fastest": "normal", "foraging": 15, "navigation": 10, "search": 15}"#,
    },
    Collection {
        key: "5e.lifestyles",
        noun: "lifestyle",
        heading: "Lifestyles",
        section: Section::Money,
        fields: &[&[set("", "Cost each day", Money)]],
        blank: "100",
    },
];

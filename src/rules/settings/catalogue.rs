//! The label and kind of the figures that several games can have.

use super::Kind::{Attacks, Choice, Coins, Contagion, Hour, Money, Number, Numbers, Spells, Switch, Term};
use super::{Collection, Kind, Section, Setting};
use crate::rules::combat::{ArmourClass, CriticalKind, Element};
use crate::rules::crafting::{ItemKind, PriceBy};
use crate::rules::healing::IllnessKind;
use crate::rules::monsters::Category;
use crate::rules::own_sheet::Refill;
use crate::rules::settings::Kind::Text;
use crate::rules::travel::MixedTerrain;
use crate::words::Keyword;

pub(crate) const fn set(key: &'static str, label: &'static str, kind: Kind) -> Setting {
    Setting { key, label, kind, otherwise: None }
}

pub(crate) const fn optional(
    key: &'static str,
    label: &'static str,
    kind: Kind,
    otherwise: &'static str,
) -> Setting {
    Setting { key, label, kind, otherwise: Some(otherwise) }
}

pub(crate) fn among<K: Keyword>() -> Vec<(&'static str, &'static str)> {
    K::ALL.iter().map(|each| (each.key(), each.label())).collect()
}

fn single_uses() -> Vec<(&'static str, &'static str)> {
    [ItemKind::Scroll, ItemKind::Potion].map(|kind| (kind.key(), kind.label())).into()
}

fn ranks() -> Vec<(&'static str, &'static str)> {
    ["A", "B", "C", "D", "E"].map(|rank| (rank, rank)).into()
}

pub(crate) const PLAIN: Kind = Number("");
pub(crate) const PERCENT: Kind = Number("%");

#[rustfmt::skip]
pub(super) const SETTINGS: &[(Section, &[Setting])] = &[
    (Section::Time, &[
        set("month-days", "A month, wherever a rule counts months", Number("days")),
        set("day.sunrise", "Sunrise, when sleep ends", Hour),
        set("day.noon", "The hour that decides how a day is spent", Hour),
        set("day.evening", "The hour when a day’s march ends", Hour),
        set("day.bedtime", "Bedtime", Hour),
    ]),
    (Section::Healing, &[
        set("healing.time.*", "* wounds heal in", Term),
        set("healing.pace.*", "*: pace of healing", PERCENT),
        set("healing.hit-points-active", "Hit points regained in an active hour", PLAIN),
        set("healing.hit-points-resting", "Hit points regained in an hour of rest", PLAIN),
        set("healing.death-at-con-times", "Death comes at minus Constitution times", PLAIN),
        set("healing.ask-for-checks", "Stop the clock for every check of an illness", Switch),
        set("healing.decay.light", "A corpse shows light decay after", Term),
        set("healing.decay.serious", "A corpse shows serious decay after", Term),
        set("healing.decay.critical", "A corpse shows critical decay after", Term),
        set("healing.decay.bones", "Only bones are left after", Term),
        set("healing.decay-penalty.*", "* decay leaves a penalty of", PLAIN),
        set("healing.raising-dc", "The DC of a raising starts at", PLAIN),
        set("healing.raising-recovery-days", "Recovery after a raising by the flower", Number("days")),
    ]),
    (Section::Travel, &[
        set("travel.road", "Miles a day on a road, of speed in feet", PERCENT),
        set("travel.trail", "Miles a day on a trail, of speed in feet", PERCENT),
        set("travel.bad-weather", "Miles a day in heavy rain or snow, at most", PERCENT),
        set("mixed-terrain", "A day’s march over mixed terrain", Choice(among::<MixedTerrain>)),
        set("travel.days-before-rest", "Marching before fatigue or a rest", Number("days")),
        set("travel.rest-removes", "Fatigue that a day of rest removes", Number("points")),
        set("travel.riders-tire", "Riders and passengers tire", Switch),
        set("travel.riders-halve", "A rider always halves a mount’s speed", Switch),
        set("travel.person-weighs", "A rider’s weight, unless entered", Number("lb")),
        set("travel.saddle-weighs", "A saddle’s weight", Number("lb")),
        set("travel.laden-speed", "Top speed of a laden walker", Number("ft")),
        set("travel.fresh-keeps", "Fresh food keeps for", Term),
        set("travel.dried-keeps", "Dried food keeps for", Term),
    ]),
    (Section::Crafting, &[
        set("crafting.days-a-week", "Working time for each week of an item", Number("days")),
        set("crafting.days-off", "Time off that an item survives in a month", Number("days")),
        set("crafting.weekly-wage", "The price of each week, for each level", Money),
        set("crafting.price-by", "An enchanted item is priced by", Choice(among::<PriceBy>)),
        set("crafting.resale", "An enchanted item sells for", PERCENT),
    ]),
    (Section::Levels, &[
        set("experience.levels", "Experience at which each level begins", Numbers),
        set("experience.hours-to-reflect", "A level is ready at the first sunrise after", Number("hours")),
    ]),
    (Section::Combat, &[
        set("combat.stunned-moving-penalty", "Stunned: off an ability check while moving", PLAIN),
        set("combat.stunned-penalty", "Stunned: off anything else", PLAIN),
        set("combat.monster-save-bonus", "A monster’s save DC is its level plus", PLAIN),
    ]),
    (Section::Money, &[
        set("coins", "The coins", Coins),
    ]),
];

macro_rules! stage {
    ($key:literal, $label:literal) => {
        &[
            optional(concat!($key, ".lasts"), concat!($label, " stage lasts"), Term, "for good"),
            optional(concat!($key, ".penalty"), concat!($label, " penalty"), PLAIN, "0"),
            set(concat!($key, ".coma"), concat!($label, ": coma"), Switch),
            set(concat!($key, ".fatal"), concat!($label, ": fatal"), Switch),
        ]
    };
}

#[rustfmt::skip]
pub(super) const COLLECTIONS: &[Collection] = &[
    Collection {
        key: "new-characters.fields", noun: "field", heading: "Fields of a new character", section: Section::Characters,
        fields: &[&[set("", "It starts as", Text("Anything, or nothing"))]],
        blank: r#""""#,
    },
    Collection {
        key: "new-characters.counters", noun: "counter", heading: "Counters of a new character", section: Section::Characters,
        fields: &[&[set("max", "When full", PLAIN), optional("resets", "Refills", Choice(among::<Refill>), "By hand")]],
        blank: r#"{"max": 3, "resets": "dawn"}"#,
    },
    Collection {
        key: "travel.terrain", noun: "terrain", heading: "Terrains", section: Section::Travel,
        fields: &[&[set("", "Miles a day, of speed in feet", PERCENT)]],
        blank: "40",
    },
    Collection {
        key: "crafting.materials", noun: "material", heading: "Materials", section: Section::Crafting,
        fields: &[
            &[set("spells", "Spells that work it", Spells)],
            &[optional("metal-bonus", "A metal’s own bonus", PLAIN, "not a metal"),
              optional("only-for", "Only for", Choice(single_uses), "Any other item"),
              set("too-soft-for-arms", "Too soft for arms", Switch)],
        ],
        blank: r#"{"spells": ["Craft Wood"]}"#,
    },
    Collection {
        key: "illnesses", noun: "poison or disease", heading: "Poisons and diseases", section: Section::Healing,
        fields: &[
            &[set("kind", "Kind", Choice(among::<IllnessKind>)), set("penetration", "Penetration", PLAIN)],
            stage!("mild", "Mild"), stage!("moderate", "Moderate"), stage!("severe", "Severe"), stage!("extreme", "Extreme"),
        ],
        blank: r#"{"kind": "disease", "penetration": 5, "mild": {"lasts": "1d", "penalty": -2},
            "moderate": {"lasts": "1d", "penalty": -8}, "severe": {"lasts": "1d", "coma": true}, "extreme": {"fatal": true}}"#,
    },
    Collection {
        key: "monsters", noun: "monster", heading: "Your monsters", section: Section::Combat,
        fields: &[
            &[set("level", "Level", PLAIN), set("hit_points", "Hit points", PLAIN), optional("speed", "Speed", Number("ft"), "0"),
              optional("initiative", "Initiative", PLAIN, "0"), optional("dodge", "Dodge", PLAIN, "0")],
            &[optional("armour_class", "Armour class", Choice(among::<ArmourClass>), "Unarmoured"),
              optional("category", "Kind", Choice(among::<Category>), "Other"),
              optional("group", "Met in groups of", Numbers, "2, 20")],
            &[set("attacks", "Attacks", Attacks)],
            &[optional("carries", "A hit carries", Contagion, "Nothing")],
            &[optional("description", "Description", Text("What it looks like, and how it behaves"), "")],
            &[optional("abilities", "Special abilities", Text("In your own words"), "")],
            &[optional("spells", "Spells, by name", Text("Sleep (5 lvls); Fire Bolt (100')"), ""), optional("save", "Save DC", PLAIN, "By its level")],
            &[optional("nature.element", "Element", Choice(among::<Element>), "None"),
              optional("extra_critical", "Extra critical", Choice(among::<CriticalKind>), "None"),
              optional("rank", "Rank", Choice(ranks), "None"),
              optional("nature.critical_reduction", "Grades off criticals", PLAIN, "0")],
            &[set("nature.stun_immune", "Cannot be stunned", Switch), set("nature.bleed_immune", "Does not bleed", Switch),
              set("elemental_criticals", "Elemental criticals", Switch)],
        ],
        blank: r#"{"level": 1, "hit_points": 30, "speed": 40, "attacks": [{"table": "bite", "bonus": 3, "size": "medium"}]}"#,
    },
];

//! The label and kind of the figures that several games can have.

use super::Kind::{self, Choice, Coins, Hour, Number, Numbers, Switch, Term};
use super::{Collection, Section, Setting};
use crate::rules::healing::IllnessKind;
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
    K::ALL.iter().map(|keyword| (keyword.key(), keyword.label())).collect()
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
    (Section::Levels, &[
        set("experience.levels", "Experience at which each level begins", Numbers),
        set("experience.hours-to-reflect", "A level is ready at the first sunrise after", Number("hours")),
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
        key: "illnesses", noun: "poison or disease", heading: "Poisons and diseases", section: Section::Healing,
        fields: &[
            &[set("kind", "Kind", Choice(among::<IllnessKind>)), set("penetration", "Penetration", PLAIN)],
            stage!("mild", "Mild"), stage!("moderate", "Moderate"), stage!("severe", "Severe"), stage!("extreme", "Extreme"),
        ],
        blank: r#"{"kind": "disease", "penetration": 5, "mild": {"lasts": "1d", "penalty": -2},
            "moderate": {"lasts": "1d", "penalty": -8}, "severe": {"lasts": "1d", "coma": true}, "extreme": {"fatal": true}}"#,
    },
];

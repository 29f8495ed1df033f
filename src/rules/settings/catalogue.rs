//! The label and kind of every figure in the two `rules.toml`.

use super::Kind::{
    Attacks, Choice, Coins, Contagion, Hour, Money, Number, Numbers, Spells, Switch, Term, Text,
};
use super::{Collection, Kind, Section, Setting};
use crate::rules::characters::Ability;
use crate::rules::combat::{ArmourClass, CriticalKind, Element};
use crate::rules::crafting::{ItemKind, PriceBy};
use crate::rules::healing::IllnessKind;
use crate::rules::monsters::Category;
use crate::rules::travel::MixedTerrain;
use crate::words::Keyword;

const fn set(key: &'static str, label: &'static str, kind: Kind) -> Setting {
    Setting { key, label, kind, otherwise: None }
}

const fn optional(key: &'static str, label: &'static str, kind: Kind, otherwise: &'static str) -> Setting {
    Setting { key, label, kind, otherwise: Some(otherwise) }
}

fn among<K: Keyword>() -> Vec<(&'static str, &'static str)> {
    K::ALL.iter().map(|each| (each.key(), each.label())).collect()
}

fn single_uses() -> Vec<(&'static str, &'static str)> {
    [ItemKind::Scroll, ItemKind::Potion].map(|kind| (kind.key(), kind.label())).into()
}

fn ranks() -> Vec<(&'static str, &'static str)> {
    ["A", "B", "C", "D", "E"].map(|rank| (rank, rank)).into()
}

const PLAIN: Kind = Number("");
const PERCENT: Kind = Number("%");
const DICE: Kind = Text("3d6, 4d6k3+1");

#[rustfmt::skip]
pub(super) const SETTINGS: &[(Section, &[Setting])] = &[
    (Section::Time, &[
        set("month-days", "A month, wherever a rule counts months", Number("days")),
        set("day.sunrise", "Sunrise, when sleep ends", Hour),
        set("day.noon", "The hour that decides how a day is spent", Hour),
        set("day.evening", "The hour when a day’s march ends", Hour),
        set("day.bedtime", "Bedtime", Hour),
    ]),
    (Section::Borrowing, &[
        set("uses.healing", "Borrow healing from Darkest Dungeons", Switch),
        set("uses.travel", "Borrow travel from Darkest Dungeons", Switch),
        set("uses.crafting", "Borrow crafting from Darkest Dungeons", Switch),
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
        set("crafting.days-a-week", "Time at the bench for each week of an item", Number("days")),
        set("crafting.days-off", "Time off that an item survives in a month", Number("days")),
        set("crafting.weekly-wage", "The price of each week, for each level", Money),
        set("crafting.price-by", "An enchanted item is priced by", Choice(among::<PriceBy>)),
        set("crafting.resale", "An enchanted item sells for", PERCENT),
    ]),
    (Section::Levels, &[
        set("experience.levels", "Experience at which each level begins", Numbers),
        set("experience.hours-to-reflect", "A level is ready at the first sunrise after", Number("hours")),
        set("experience.wealth-per-point", "Wealth that earns one point", Money),
        set("house.levels.start", "Experience at which each level begins", Numbers),
        set("house.levels.then-every", "Each further level takes", Number("points")),
        set("house.levels.initiative-until", "Initiative grows until level", PLAIN),
        set("house.awards.pocket-spell", "A pocket spell earns", Number("points")),
        set("house.awards.turning", "A turning earns", Number("points")),
    ]),
    (Section::Characters, &[
        set("characters.mana-per-level", "Mana for each level, by score from 1", Numbers),
        set("characters.skill-points", "Skill points, by score from 1", Numbers),
        set("characters.rank-bonus", "A skill’s bonus, by ranks from 1", Numbers),
        set("characters.untrained", "A skill’s bonus without ranks", PLAIN),
        set("characters.base-bonus.*", "* class bonus, by level", Numbers),
        set("characters.raise-every", "Two abilities rise every", Number("levels")),
        set("characters.path-ranks", "A spell path takes", Number("ranks")),
        set("characters.save-abilities.*", "* saves go by", Choice(among::<Ability>)),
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
        set("combat.stunned-moving-penalty", "Stunned: off an ability check while moving", PLAIN),
        set("combat.stunned-penalty", "Stunned: off anything else", PLAIN),
        set("combat.monster-save-bonus", "A monster’s save DC is its level plus", PLAIN),
        set("house.turning.dice", "A turning rolls", DICE),
        set("house.turning.wisdom-breaks", "Wisdom scores that each add 1 to a turning", Numbers),
    ]),
    (Section::Money, &[
        set("coins", "The coins", Coins),
        set("house.coin-rates.*", "*: its worth in the smallest coin, or 0 to count it apart", PLAIN),
        set("characters.starting-dice", "A new character rolls for money", Text("3d6")),
        set("characters.starting-money", "Each pip of that roll is worth", Money),
        set("characters.money-per-point", "A higher start has, for each point of experience", Money),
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
pub(crate) const COLLECTIONS: &[Collection] = &[
    Collection {
        key: "races", noun: "race", heading: "Races", section: Section::Characters,
        fields: &[
            &[set("hit-die", "Hit die", Number("sides")), set("max-hit-points", "Hit point limit", PLAIN),
              set("healing-percent", "Healing time", PERCENT), set("grace-rounds", "Grace", Number("rounds"))],
            &[optional("abilities.str", "Strength", PLAIN, "0"), optional("abilities.dex", "Dexterity", PLAIN, "0"),
              optional("abilities.con", "Constitution", PLAIN, "0"), optional("abilities.int", "Intelligence", PLAIN, "0"),
              optional("abilities.wis", "Wisdom", PLAIN, "0"), optional("abilities.cha", "Charisma", PLAIN, "0")],
            &[set("saves.arcane", "Arcane save", PLAIN), set("saves.divine", "Divine save", PLAIN),
              set("saves.psionic", "Psionic save", PLAIN), set("saves.poison", "Poison save", PLAIN),
              set("saves.disease", "Disease save", PLAIN), set("saves.fear", "Fear save", PLAIN)],
        ],
        blank: r#"{"healing-percent": 100, "grace-rounds": 12, "hit-die": 8, "max-hit-points": 120,
            "saves": {"arcane": 11, "divine": 11, "psionic": 11, "poison": 11, "disease": 11, "fear": 11}}"#,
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
            &[optional("nature.element", "Element", Choice(among::<Element>), "None"),
              optional("extra_critical", "Extra critical", Choice(among::<CriticalKind>), "None"),
              optional("rank", "Rank", Choice(ranks), "None"),
              optional("nature.critical_reduction", "Grades off criticals", PLAIN, "0")],
            &[set("nature.stun_immune", "Cannot be stunned", Switch), set("nature.bleed_immune", "Does not bleed", Switch),
              set("elemental_criticals", "Elemental criticals", Switch)],
        ],
        blank: r#"{"level": 1, "hit_points": 30, "speed": 40, "attacks": [{"table": "bite", "bonus": 3, "size": "medium"}]}"#,
    },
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

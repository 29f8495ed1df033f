//! The label and kind of each figure of a character's sheet.

use super::rules::combat::{ArmourClass, CriticalKind, Element};
use super::rules::enchanting::{ItemKind, PriceBy};
use super::rules::monsters::Category;
use super::ui::rule_fields;
use crate::rules::abilities::Ability;
use crate::rules::settings::Kind::{Choice, Money, Number, Numbers, Own, Switch, Text};
use crate::rules::settings::{Collection, PERCENT, PLAIN, Section, Setting, among, optional, set};
use crate::words::Keyword;

#[rustfmt::skip]
pub(super) const SETTINGS: &[(Section, &[Setting])] = &[
    (Section::Levels, &[
        set("experience.wealth-per-point", "Wealth that earns one point", Money),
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
    ]),
    (Section::Money, &[
        set("characters.starting-dice", "A new character rolls for money", Text("3d6")),
        set("characters.starting-money", "Each pip of that roll is worth", Money),
        set("characters.money-per-point", "A higher start has, for each point of experience", Money),
    ]),
    (Section::Crafting, &[
        set("crafting.days-a-week", "Working time for each week of an item", Number("days")),
        set("crafting.days-off", "Time off that an item survives in a month", Number("days")),
        set("crafting.weekly-wage", "The price of each week, for each level", Money),
        set("crafting.price-by", "An enchanted item is priced by", Choice(among::<PriceBy>)),
        set("crafting.resale", "An enchanted item sells for", PERCENT),
    ]),
    (Section::Combat, &[
        set("combat.stunned-moving-penalty", "Stunned: off an ability check while moving", PLAIN),
        set("combat.stunned-penalty", "Stunned: off anything else", PLAIN),
        set("combat.monster-save-bonus", "A monster’s save DC is its level plus", PLAIN),
    ]),
];

#[rustfmt::skip]
pub(super) const COLLECTIONS: &[Collection] = &[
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
        key: "crafting.materials", noun: "material", heading: "Materials", section: Section::Crafting,
        fields: &[
            &[set("spells", "Spells that work it", Own(&rule_fields::SPELLS))],
            &[optional("metal-bonus", "A metal’s own bonus", PLAIN, "not a metal"),
              optional("only-for", "Only for", Choice(single_uses), "Any other item"),
              set("too-soft-for-arms", "Too soft for arms", Switch)],
        ],
        blank: r#"{"spells": ["Craft Wood"]}"#,
    },
    Collection {
        key: "monsters", noun: "monster", heading: "Your monsters", section: Section::Combat,
        fields: &[
            &[set("level", "Level", PLAIN), set("hit_points", "Hit points", PLAIN), optional("speed", "Speed", Number("ft"), "0"),
              optional("initiative", "Initiative", PLAIN, "0"), optional("dodge", "Dodge", PLAIN, "0")],
            &[optional("armour_class", "Armour class", Choice(among::<ArmourClass>), "Unarmoured"),
              optional("category", "Kind", Choice(among::<Category>), "Other"),
              optional("group", "Met in groups of", Numbers, "2, 20")],
            &[set("attacks", "Attacks", Own(&rule_fields::ATTACKS))],
            &[optional("carries", "A hit carries", Own(&rule_fields::CONTAGION), "Nothing")],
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

fn single_uses() -> Vec<(&'static str, &'static str)> {
    [ItemKind::Scroll, ItemKind::Potion].map(|kind| (kind.key(), kind.label())).into()
}

fn ranks() -> Vec<(&'static str, &'static str)> {
    ["A", "B", "C", "D", "E"].map(|rank| (rank, rank)).into()
}

//! The label and kind of each figure of a character's sheet.

use crate::rules::characters::Ability;
use crate::rules::settings::Kind::{Choice, Money, Number, Numbers, Text};
use crate::rules::settings::{Collection, PERCENT, PLAIN, Section, Setting, among, optional, set};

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
];

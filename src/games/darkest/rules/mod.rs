//! The book as pure functions over the tables in `assets/darkest`.

pub(super) mod characters;
pub(in crate::games) mod combat;
pub(in crate::games) mod enchanting;
pub(super) mod equipment;
pub(super) mod monsters;
pub(in crate::games) mod spells;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use self::characters::{CharacterRules, Race, Save};
use self::combat::CombatRules;
use self::enchanting::EnchantingRules;
use self::monsters::Monster;
use super::Darkest;
use crate::rules::patch::joined;
use crate::rules::{Fault, Rules};
use crate::words::{Keyword, capitalised, same_name};

/// The figures that only this game reads. They lie beneath every game's, for the rules that it lends.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Figures {
    pub(super) characters: CharacterRules,
    pub(super) races: BTreeMap<String, Race>,
    pub(super) combat: CombatRules,
    /// The campaign's own.
    pub(super) monsters: BTreeMap<String, Monster>,
    pub(super) crafting: EnchantingRules,
}

impl Figures {
    pub(super) const KEYS: &[&str] = &[
        "characters",
        "races",
        "combat",
        "monsters",
        "crafting.weekly-wage",
        "crafting.price-by",
        "crafting.resale",
        "crafting.days-a-week",
        "crafting.materials",
    ];

    pub(super) fn read(rules: &Rules) -> Result<Self, Fault> {
        let mut figures: Self = rules.read_own(&Darkest)?;
        for (key, monster) in &mut figures.monsters {
            if !same_name(key, &monster.name) {
                monster.name = capitalised(key);
            }
            monster.check().map_err(|refusal| Fault::new(joined("monsters", key), refusal))?;
        }
        for (name, race) in &figures.races {
            let missing = Save::ALL
                .iter()
                .filter(|save| !race.saves.contains_key(save))
                .map(|save| save.key())
                .join(", ");
            if !missing.is_empty() {
                return Err(Fault::new(format!("races.{name}.saves"), format_args!("missing {missing}")));
            }
        }
        Ok(figures)
    }
}

impl Rules {
    pub(super) fn darkest(&self) -> &Figures {
        self.own().expect("the default game's figures are read for every game")
    }
}

use serde::{Deserialize, Serialize};

use super::{Gate, LARGEST_FIGURE, Record, tidy_name};
use crate::campaign::{Campaign, EntryId};
use crate::refusal::{Refusal, Result, within};
use crate::rules::characters::{DEFAULT_RACE, Scores, class};
use crate::words::{keywords, same_name};

keywords! {
    Role {
        Player = "player", "Player";
        Npc = "npc", "NPC";
        Animal = "animal", "Animal";
    }
}

/// A creature as it enters the story. It exists at every date, whenever it was added.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Creature {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) race: String,
    pub(crate) class: Option<String>,
    pub(crate) level: i64,
    /// Left out, the least for its level.
    pub(crate) xp: Option<i64>,
    pub(crate) abilities: Scores,
    /// Left out, they follow from the rules.
    pub(crate) max_hp: Option<i64>,
    /// Feet a round.
    pub(crate) speed: i64,
}

impl Default for Creature {
    fn default() -> Self {
        Self {
            name: String::new(),
            role: Role::Player,
            race: DEFAULT_RACE.to_owned(),
            class: None,
            level: 1,
            xp: None,
            abilities: Scores::default(),
            max_hp: None,
            speed: 40,
        }
    }
}

impl Record for Creature {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        let namesake = gate
            .campaign()
            .creatures()
            .find(|(id, other)| id.entry() != gate.id && same_name(&other.name, &self.name));
        if let Some((_, other)) = namesake {
            return Err(Refusal::of("name", format!("there is already a character called {}", other.name)));
        }
        self.race = gate.rules().race_name(&self.race)?.to_owned();
        self.class = self.class.as_deref().map(class).transpose()?.map(|class| class.name.clone());
        within("level", self.level, 0..=gate.rules().experience.top_level())?;
        within("xp", self.xp.unwrap_or(0), 0..=LARGEST_FIGURE)?;
        within("max_hp", self.max_hp.unwrap_or(1), 1..=LARGEST_FIGURE)?;
        within("speed", self.speed, 0..=1000)?;
        self.abilities.0.values().try_for_each(|&score| within("abilities", score, 1..=100))
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("{} joins the story", self.name)
    }
}

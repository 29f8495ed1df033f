//! What a game says of a character.

use super::sheet::{Section, SheetTable};
use crate::campaign::facts::Creature;
use crate::campaign::history::CreatureAt;
use crate::campaign::{History, Subject};
use crate::daybook::{NewCharacter, NpcWish};
use crate::refusal::{Refusal, Result};
use crate::rules::own_sheet::Counter;
use crate::rules::{Explained, Rules};

pub(crate) trait Characters {
    /// The game's own spelling of a race. By default any word is one.
    fn race_name(&self, word: &str, _rules: &Rules) -> Result<String> {
        Ok(word.trim().to_owned())
    }

    fn class_name(&self, word: &str, _rules: &Rules) -> Result<String> {
        Ok(word.trim().to_owned())
    }

    /// Completes a new or amended character with what is the game's own.
    fn resolve_creature(&self, creature: &mut Creature, _rules: &Rules) -> Result<()> {
        if creature.skills.is_empty() {
            return Ok(());
        }
        Err(Refusal::of("skills", "this game has no skills in percent"))
    }

    /// What the form of a new character starts from.
    fn blank_creature(&self) -> Creature {
        Creature::default()
    }

    /// A whole character, rolled by the rules.
    fn generate(&self, _wish: &NpcWish, _history: &History) -> Result<NewCharacter> {
        Err(Refusal::new("generate-npc needs tables that this game does not have"))
    }

    /// Whether its kind is a golem, an automaton or the like.
    fn is_artificial(&self, _creature: &Creature, _rules: &Rules) -> bool {
        false
    }

    /// The counters that the rules give it, such as spell slots.
    fn counters(&self, _creature: CreatureAt<'_>) -> Vec<(String, Counter)> {
        Vec::new()
    }

    /// The key and name of each of a character's scores.
    fn score_names(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// The field of `add-character` that a roster's column of numbers fills, if only this game has it.
    fn field_headed(&self, _heading: &str) -> Option<&'static str> {
        None
    }

    /// One of them, as it stands.
    fn score(&self, _creature: CreatureAt<'_>, _key: &str) -> Option<i64> {
        None
    }

    /// The game's part of a character's sheet.
    fn sheet(&self, _creature: CreatureAt<'_>) -> Vec<Section> {
        Vec::new()
    }

    /// Long lists that end a printed sheet, such as a spellbook.
    fn sheet_tables(&self, _creature: CreatureAt<'_>) -> Vec<SheetTable> {
        Vec::new()
    }

    /// What it spends and wins back, shown beside its hit points.
    fn pools(&self, _creature: CreatureAt<'_>) -> Vec<Pool> {
        Vec::new()
    }

    /// The game's words for how hurt or tired it is.
    fn states(&self, _creature: CreatureAt<'_>) -> Vec<(Subject, String)> {
        Vec::new()
    }

    /// Figures whose change a house rule's preview tells of, by name.
    fn watched_figures(&self, _creature: CreatureAt<'_>) -> Vec<(String, i64)> {
        Vec::new()
    }
}

pub(crate) struct Pool {
    pub(crate) name: String,
    pub(crate) left: Explained<i64>,
    pub(crate) full: i64,
}

//! A character from another tool. Whatever the game has no place for is kept in its own fields.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::html::{paragraphs, plain};
use super::plan::prepare;
use super::secrecy;
use crate::campaign::History;
use crate::campaign::facts::LONGEST_NAME;
use crate::daybook::Draft;
use crate::refusal::{Refusal, Result};
use crate::words::{capitalised, listed_briefly, same_name};

/// The fields whose value the game may not know, or not use.
const OPEN_TO_DOUBT: [&str; 7] = ["race", "class", "sphere", "party", "monster", "breed", "ac"];

#[derive(Default)]
pub(super) struct Newcomer {
    /// The fields of an `add-character` command.
    command: Map<String, Value>,
    own_fields: Vec<(String, String)>,
    secrets: Vec<String>,
}

impl Newcomer {
    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.command.insert(key.to_owned(), value.into());
    }

    pub(super) fn set_score(&mut self, key: &str, score: i64) {
        self.command.entry("abilities").or_insert(Value::Null)[key] = score.into();
    }

    pub(super) fn set_class(&mut self, class: &str, level: i64) {
        self.set("class", class);
        self.set("level", level);
    }

    /// The players may read a character's fields, so what is hidden or headed as a secret goes in
    /// the notes, as a comment.
    pub(super) fn keep(&mut self, heading: &str, text: &str, is_hidden: bool) {
        let heading: String = plain(heading).chars().take(LONGEST_NAME - 5).collect();
        if is_hidden || secrecy::names_a_secret(&heading) {
            self.secrets.push(format!("%% {heading}: {} %%", text.replace("%%", "% %")));
            return;
        }
        let mut names =
            [heading.clone()].into_iter().chain((2..).map(|number| format!("{heading} {number}")));
        let name = names.find(|name| !self.own_fields.iter().any(|(other, _)| same_name(other, name)));
        self.own_fields.push((name.unwrap_or_default(), text.to_owned()));
    }

    /// A word that the game does not know becomes an own field, and is added to `odd_words`.
    pub(super) fn draft(mut self, history: &History, odd_words: &mut Vec<String>) -> Result<Draft> {
        loop {
            let refusal = match self.attempt(history) {
                Ok(draft) => return Ok(draft),
                Err(refusal) => refusal,
            };
            if refusal.field == Some("fields") && !self.own_fields.is_empty() {
                self.move_longest_field_to_notes();
                continue;
            }
            let doubted = refusal.field.filter(|key| OPEN_TO_DOUBT.contains(key));
            let Some((key, value)) = doubted.and_then(|key| self.command.shift_remove_entry(key)) else {
                return Err(refusal);
            };
            let word = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            self.keep(&capitalised(&key), &word, false);
            odd_words.push(format!("the {key} “{word:.40}”"));
        }
    }

    fn move_longest_field_to_notes(&mut self) {
        let longest = self.own_fields.iter().position_max_by_key(|(_, text)| text.len()).unwrap_or_default();
        let (name, text) = self.own_fields.remove(longest);
        let notes = self.command.get("notes").and_then(Value::as_str).unwrap_or_default();
        self.set("notes", paragraphs([notes, &format!("{name}: {text}")]));
    }

    fn attempt(&self, history: &History) -> Result<Draft> {
        let mut command = Value::from(self.command.clone());
        command["do"] = "add-character".into();
        let notes = command["notes"].as_str().unwrap_or_default().to_owned();
        command["notes"] = paragraphs([&notes].into_iter().chain(&self.secrets)).into();
        if !self.own_fields.is_empty() {
            command["fields"] = self.own_fields.iter().cloned().collect();
        }
        prepare(Draft::from_command(&command, history).map_err(with_its_field)?, history)
    }

    pub(super) fn remark_on(odd_words: Vec<String>) -> Option<String> {
        let words = listed_briefly(odd_words.into_iter().unique());
        (!words.is_empty()).then(|| {
            format!("Words that this game does not know are kept as the characters’ own fields: {words}")
        })
    }
}

/// A command that cannot be read names the field at fault as "add-character.party: …".
fn with_its_field(refusal: Refusal) -> Refusal {
    let named = refusal.cause.strip_prefix("add-character.").and_then(|rest| rest.split_once(": "));
    match named
        .and_then(|(key, cause)| Some((OPEN_TO_DOUBT.into_iter().find(|doubted| *doubted == key)?, cause)))
    {
        Some((key, cause)) => Refusal::of(key, cause),
        None => refusal,
    }
}

/// `Wizard 3` or `Wizard-3`.
pub(super) fn class_and_level(text: &str) -> Option<(&str, i64)> {
    let (class, level) = text.trim().rsplit_once([' ', '-'])?;
    let class = class.trim_end_matches([' ', '-']);
    let level = level.trim_matches(['(', ')']).parse::<u8>().ok()?;
    (!class.is_empty() && !class.contains(|c: char| c.is_ascii_digit())).then_some((class, level.into()))
}

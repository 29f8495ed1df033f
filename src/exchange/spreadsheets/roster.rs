//! A character to a row. Each row becomes an `add-character` command.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Field, Plan, Row, cells};
use crate::campaign::History;
use crate::campaign::facts::Role;
use crate::daybook::Draft;
use crate::exchange::Progress;
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result, within};
use crate::words::{Keyword, folded};

#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Text,
    /// One of a list, so that a dash or "none" means nothing.
    Word,
    Number,
    YesOrNo,
    Role,
}

const FIELDS: [(Field, Holds); 16] = [
    (Field::new("name", "Name", &["character name", "character", "pc", "hero"]), Holds::Text),
    (Field::new("role", "Role", &[]), Holds::Role),
    (Field::new("race", "Race", &["species", "ancestry"]), Holds::Word),
    (Field::new("class", "Class", &[]), Holds::Word),
    (Field::new("level", "Level", &["lvl", "lv"]), Holds::Number),
    (Field::new("xp", "Experience", &["exp", "experience points"]), Holds::Number),
    (
        Field::new("max_hp", "Full hit points", &["hp max", "max hit points", "hit points", "hp"]),
        Holds::Number,
    ),
    (Field::new("speed", "Speed", &["move", "movement"]), Holds::Number),
    (Field::new("sphere", "Sphere", &[]), Holds::Word),
    (Field::new("party", "Party", &[]), Holds::Word),
    (Field::new("monster", "Monster", &[]), Holds::Word),
    (Field::new("breed", "Breed", &[]), Holds::Word),
    (Field::new("pounds", "Pounds", &[]), Holds::Number),
    (Field::new("laden", "Laden", &[]), Holds::YesOrNo),
    (Field::new("notes", "Notes", &["note", "description"]), Holds::Text),
    (Field::new("secret", "For the GM only", &["gm only"]), Holds::YesOrNo),
];

pub(super) fn fields(game: Ruleset) -> Vec<Field> {
    let abilities = game.score_names().into_iter().map(|(key, label)| Field::new(key, label, &[]));
    FIELDS.iter().map(|(field, _)| *field).chain(abilities).collect()
}

pub(super) fn plan(rows: &[Row<'_>], history: &History, progress: &Progress) -> Result<Plan> {
    let (mut drafts, mut named_in) = (Vec::new(), HashMap::new());
    for (index, row) in rows.iter().enumerate() {
        progress.count("Checking the rows", index, rows.len());
        let mut draft = draft(row, history)?;
        row.admit(&mut draft, history)?;
        let name = draft.fact.name().unwrap_or_default();
        if let Some(earlier) = named_in.insert(folded(name), row.number) {
            return Err(row.refusal("name", format!("{name} is in row {earlier} too")));
        }
        drafts.push(draft);
    }
    Ok(Plan { drafts, warnings: Vec::new() })
}

fn draft(row: &Row<'_>, history: &History) -> Result<Draft> {
    let mut command = json!({ "do": "add-character" });
    for (Field { key, .. }, holds) in FIELDS {
        let value: Option<Value> = match holds {
            Holds::Text => row.text(key).map(Value::from),
            Holds::Word => row.read(key, |word| Ok(word.into()))?,
            Holds::Number => row.number(key)?.map(Value::from),
            Holds::YesOrNo => row.read(key, cells::yes_or_no)?.map(Value::from),
            Holds::Role => row.read(key, role)?.map(|role| role.key().into()),
        };
        value.into_iter().for_each(|value| command[key] = value);
    }
    for (key, _) in history.rules_at(history.now()).game().score_names() {
        if let Some(score) = row.number(key)? {
            within("abilities", score, 1..=100).map_err(|refusal| row.refusal(key, refusal.cause))?;
            command["abilities"][key] = score.into();
        }
    }
    Draft::from_command(&command, history).map_err(|refusal| {
        // A command names the field at fault as "add-character.party: …".
        let field = refusal.cause.strip_prefix("add-character.").and_then(|rest| rest.split_once(": "));
        match field {
            Some((key, cause)) => row.refusal(key, cause.trim_start_matches(&format!("{key}: "))),
            None => refusal.in_context(format!("row {}", row.number)),
        }
    })
}

fn role(word: &str) -> Result<Role> {
    if word.eq_ignore_ascii_case("pc") {
        Ok(Role::Player)
    } else {
        Role::from_word(word).map_err(Refusal::new)
    }
}

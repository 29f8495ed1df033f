//! What a script may say more briefly.

use serde_json::{Map, Value, json};

use super::rules::Undead;
use crate::refusal::{Refusal, Result};

type Fields = Map<String, Value>;

pub(super) fn expand(verb: &str, fields: &mut Fields) -> Result<()> {
    match verb {
        // The attributes are given as `abilities`, as every game's scores are.
        "add-character" => {
            let mut scores = take_table(fields, "attributes")?;
            scores.extend(take_table(fields, "abilities")?);
            fields.insert("attributes".to_owned(), scores.into());
        }
        "train" => {
            let rolls = take_table(fields, "rolls")?;
            fields.extend(rolls);
        }
        "award-combat" => {
            for spell in fields.get_mut("spells").and_then(Value::as_array_mut).into_iter().flatten() {
                if let Some(difficulty) = spell.get_mut("difficulty").filter(|given| given.is_number()) {
                    *difficulty = difficulty.to_string().into();
                }
            }
        }
        "turn-undead" => {
            if let Some(kind) = fields.get("undead").and_then(Value::as_str).and_then(Undead::called) {
                fields.insert("undead".to_owned(), json!(kind));
            }
        }
        _ => {}
    }
    Ok(())
}

fn take_table(fields: &mut Fields, field: &'static str) -> Result<Fields> {
    match fields.shift_remove(field) {
        None | Some(Value::Null) => Ok(Fields::new()),
        Some(Value::Object(table)) => Ok(table),
        Some(_) => Err(Refusal::of(field, "expected fields in {braces}")),
    }
}

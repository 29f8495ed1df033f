//! What a script may say more briefly, or leave out.

use serde_json::{Map, Value, json};

use super::characters::{PERCEPTION, USUAL_SPEED};

pub(super) fn expand(verb: &str, fields: &mut Map<String, Value>) {
    match verb {
        "add-character" => {
            if let Some(score) = fields.shift_remove(PERCEPTION) {
                let attributes = if score.is_null() { json!({}) } else { json!({ PERCEPTION: score }) };
                fields.insert("attributes".to_owned(), attributes);
            }
            if let Some(species) = fields.shift_remove("species") {
                fields.insert("race".to_owned(), species);
            }
            fields.entry("speed").or_insert(USUAL_SPEED.into());
        }
        "travel" => {
            for leg in fields.get_mut("legs").and_then(Value::as_array_mut).into_iter().flatten() {
                if let Some(terrain) = leg.get_mut("terrain").filter(|terrain| *terrain == "hills") {
                    *terrain = "hill".into();
                }
            }
        }
        "roll-attack" => {
            if let Some(roll) = fields.shift_remove("roll").filter(|roll| !roll.is_null()) {
                fields.insert("rolls".to_owned(), json!([roll]));
            }
        }
        _ => {}
    }
}

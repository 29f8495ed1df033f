//! A roll table, of any version of Foundry.

use serde_json::Value;

use super::texts;
use crate::exchange::html::{paragraphs, plain};
use crate::exchange::json::{items, text, whole};
use crate::exchange::tables::{Ranged, Table};
use crate::refusal::Result;

pub(in crate::exchange) fn recognises(file: &Value) -> bool {
    file["results"].as_array().is_some_and(|results| results.first().is_none_or(Value::is_object))
}

pub(in crate::exchange) fn read(file: &Value) -> Result<Table> {
    let mut rows = Vec::<Ranged>::new();
    for (number, result) in (1..).zip(items(&file["results"])) {
        let next = rows.last().map_or(1, |above| above.last + 1);
        let first = whole(&result["range"][0]).unwrap_or(next);
        let last = whole(&result["range"][1]).unwrap_or(first + whole(&result["weight"]).unwrap_or(1) - 1);
        let result = words(result).map_err(|refusal| refusal.in_context(format!("row {number}")))?;
        rows.push(Ranged { first, last: last.max(first - 1), result });
    }
    Ok(Table { name: plain(text(&file["name"])), formula: text(&file["formula"]).to_owned(), rows })
}

/// A roll is for the GM only, so its secret parts stay in it.
fn words(result: &Value) -> Result<String> {
    let mut parts = Vec::new();
    for key in ["name", "description", "text"] {
        let texts = texts(text(&result[key]))?;
        parts.push(paragraphs([texts.open, texts.secret]));
    }
    parts.retain(|part| !part.is_empty());
    parts.dedup();
    let is_a_table = ["collection", "documentCollection", "documentUuid"]
        .iter()
        .any(|key| text(&result[key]).contains("RollTable"));
    Ok(match parts.first() {
        Some(name) if is_a_table => format!("[[{name}]]"),
        _ => parts.join(": "),
    })
}

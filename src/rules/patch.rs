//! House rules as changes to a tree of figures: a table is merged into the one that is there, null
//! takes a figure away, and anything else replaces it.

use serde_json::{Map, Value};

use crate::words::whole_number;

pub(crate) fn joined(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}.{name}") }
}

/// Whether the dotted `key` is `parent`, or names something inside it.
pub(crate) fn is_within(key: &str, parent: &str) -> bool {
    key.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn names(key: &str) -> impl Iterator<Item = &str> {
    key.split('.').filter(move |_| !key.is_empty())
}

pub(crate) fn get<'a>(tree: &'a Value, key: &str) -> Option<&'a Value> {
    names(key).try_fold(tree, |table, name| table.get(name))
}

/// The place of a figure, with any tables made that lead to it.
pub(crate) fn place<'a>(tree: &'a mut Value, key: &str) -> &'a mut Value {
    names(key).fold(tree, |table, name| {
        if !table.is_object() {
            *table = Map::new().into();
        }
        &mut table[name]
    })
}

pub(crate) fn put(tree: &mut Value, key: &str, change: &Value) {
    let (parent, name) = key.rsplit_once('.').unwrap_or(("", key));
    match change {
        _ if only_takes_away(change) && get(tree, key).is_none() => {}
        Value::Null => _ = place(tree, parent).as_object_mut().map(|table| table.shift_remove(name)),
        Value::Object(changes) => {
            let table = place(tree, key);
            if !table.is_object() {
                *table = Map::new().into();
            }
            for (name, change) in changes.iter() {
                put(table, name, change);
            }
        }
        figure => place(tree, key).clone_from(figure),
    }
}

fn only_takes_away(change: &Value) -> bool {
    change.is_null()
        || change.as_object().is_some_and(|table| !table.is_empty() && table.values().all(only_takes_away))
}

/// The same change in pieces, down to single figures or to the keys that `stays_whole`.
pub(crate) fn pieces<'a>(
    key: &str,
    change: &'a Value,
    stays_whole: fn(&str) -> bool,
) -> Vec<(String, &'a Value)> {
    match change.as_object().filter(|table| !table.is_empty() && !stays_whole(key)) {
        Some(table) => {
            table.iter().flat_map(|(name, inner)| pieces(&joined(key, name), inner, stays_whole)).collect()
        }
        None => vec![(key.to_owned(), change)],
    }
}

/// The changes that make `new` of `old`.
pub(super) fn differences(key: &str, old: &Value, new: &Value) -> Vec<(String, Value)> {
    match (old, new) {
        _ if old == new => Vec::new(),
        (Value::Object(old), Value::Object(new)) => {
            let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
            let both = |name| [old, new].map(|table| table.get(name).unwrap_or(&Value::Null));
            names.flat_map(|name| differences(&joined(key, name), both(name)[0], both(name)[1])).collect()
        }
        _ => vec![(key.to_owned(), new.clone())],
    }
}

/// Whether two names differ only in letter case and in how their words are joined.
pub(crate) fn is_spelt_like(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let joined = name.trim().chars().map(|letter| if matches!(letter, '_' | ' ') { '-' } else { letter });
        joined.flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// A name as `table` spells it, or else in lower case.
pub(super) fn spelling(name: &str, table: Option<&Value>) -> String {
    let mut known = table.and_then(Value::as_object).into_iter().flat_map(Map::keys);
    known
        .find(|candidate| is_spelt_like(candidate, name))
        .cloned()
        .unwrap_or_else(|| name.trim().to_lowercase())
}

/// A figure as the kind of value that it replaces: scripts give numbers as text, and editors 30 as 30.0.
pub(super) fn like(old: Option<&Value>, figure: &Value) -> Value {
    let read = match figure {
        Value::String(text) if old.is_some_and(|old| !old.is_string()) => {
            whole_number(text).map(Value::from).or_else(|| text.trim().to_lowercase().parse().ok())
        }
        Value::Number(number) if number.is_f64() => number
            .as_f64()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e15)
            .map(|number| (number as i64).into()),
        Value::Array(items) => {
            Some(items.iter().map(|item| like(old.and_then(|old| old.get(0)), item)).collect())
        }
        Value::Object(fields) => Some(
            fields
                .iter()
                .map(|(name, field)| (spelling(name, old), field))
                .filter(|(_, field)| !field.is_null())
                .map(|(name, field)| (name.clone(), like(old.and_then(|old| old.get(name)), field)))
                .collect(),
        ),
        _ => None,
    };
    read.unwrap_or_else(|| figure.clone())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn tables_merge_null_takes_away_and_the_differences_say_the_same() {
        let old = json!({"a": {"b": 1, "c": 2, "d": [1, 2]}});
        let mut new = old.clone();
        put(&mut new, "a", &json!({"b": null, "d": [3], "e": {"f": 4, "g": null}}));
        assert_eq!(new, json!({"a": {"c": 2, "d": [3], "e": {"f": 4}}}));
        let mut again = old.clone();
        for (key, change) in differences("", &old, &new).iter() {
            put(&mut again, key, change);
        }
        assert_eq!(again, new);
    }
}

//! The field for each kind of figure that a house rule can change.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::calendar::{Span, Term};
use crate::money::Money;
use crate::refusal::Result;
use crate::rules::settings::{Kind, Setting};
use crate::rules::{Rules, patch};
use crate::ui::prelude::*;

pub(super) fn field(form: &mut Form<'_>, setting: &Setting, label: &str, value: &mut Value, rules: &Rules) {
    let typed = |form: &mut Form<'_>,
                 label: &str,
                 example: &str,
                 value: &mut Value,
                 read: &dyn Fn(&str) -> Result<Value>| {
        form.parsed("", label, setting.otherwise.unwrap_or(example), value, plain, |text| {
            match text.trim() {
                "" if setting.otherwise.is_some() => Ok(Value::Null),
                text => read(text),
            }
        });
    };
    match setting.kind {
        Kind::Number(unit) => {
            let label = if unit.is_empty() { label.to_owned() } else { format!("{label} ({unit})") };
            typed(form, &label, "", value, &|text| read_number(text.trim_end_matches(unit)).map(Value::from));
        }
        Kind::Hour => typed(form, label, "0 to 23", value, &|text| {
            read_number(text.trim_end_matches(":00")).map(Value::from)
        }),
        Kind::Numbers => typed(form, label, "", value, &read_numbers),
        Kind::Term => typed(form, label, "3d, 2w or 1mo", value, &|text| {
            Term::parse(text, Span::WEEK).map(|_| text.into())
        }),
        Kind::Text(example) => typed(form, label, example, value, &|text| Ok(text.into())),
        Kind::Money => {
            let mut sum = Money(value.as_i64().unwrap_or_default());
            form.money("", label, &mut sum);
            *value = sum.0.into();
        }
        Kind::Switch => {
            let mut is_on = *value == true;
            form.switch(label, &mut is_on);
            if is_on != (*value == true) {
                *value = is_on.into();
            }
        }
        Kind::Choice(choices) => {
            let none = setting.otherwise.map(|none| (Value::Null, none.to_owned()));
            let choices = choices().into_iter().map(|(key, label)| (json!(key), label.to_owned()));
            let choices: Vec<_> = choices.filter(|(_, label)| Some(&**label) != setting.otherwise).collect();
            let shown = choices.iter().find(|(key, _)| key == value).or(none.as_ref());
            let shown = shown.map(|(_, label)| label.clone()).unwrap_or_default();
            form.pick("", label, &shown, value, || none.into_iter().chain(choices).collect());
        }
        Kind::Coins => coins(form, value),
        Kind::Own(field) => (field.show)(form, label, value, rules),
    }
}

pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).join(", "),
        other => other.to_string(),
    }
}

/// `1,200, 2,400` or `1,2,3`.
fn read_numbers(text: &str) -> Result<Value> {
    let has_spaces = text.contains(char::is_whitespace);
    let numbers =
        text.split(|letter: char| letter.is_whitespace() || letter == ';' || (letter == ',' && !has_spaces));
    numbers
        .map(|number| number.trim_matches(','))
        .filter(|number| !number.is_empty())
        .map(read_number)
        .collect()
}

/// A list under headings, with a line of `cell`s for each item. An item is told its number from 1.
pub(crate) fn list(
    form: &mut Form<'_>,
    (noun, blank): (&str, Value),
    headings: &[&str],
    value: &mut Value,
    mut cell: impl FnMut(&mut Form<'_>, &str, usize, &mut Value),
) {
    let before = value.as_array().cloned().unwrap_or_default();
    let (mut items, mut removed) = (before.clone(), None);
    form.columns(headings.len() + 1, |form, place| {
        _ = headings.get(place).map(|heading| form.ui.caption(*heading))
    });
    for (index, item) in items.iter_mut().enumerate().filter(|(_, item)| item.is_object()) {
        let which = format!("{noun} {}", index + 1);
        form.columns(headings.len() + 1, |form, place| match headings.get(place) {
            Some(heading) => cell(form, &format!("{heading} of {which}"), place, item),
            None if form.wrapped(|ui| ui.icon_button(Icon::X, &format!("Remove {which}"))).clicked() => {
                removed = Some(index)
            }
            None => {}
        });
    }
    if let Some(index) = removed {
        items.remove(index);
    }
    if form.ui.compact(&format!("Another {noun}")).clicked() {
        items.push(blank);
    }
    form.ui.add_space(space::SMALL);
    if items != before {
        *value = items.into();
    }
}

/// One number of a table, which is `usual` where the table has none.
pub(crate) fn number_in(form: &mut Form<'_>, name: &str, table: &mut Value, key: &str, usual: i64) {
    let before = table.get(key).and_then(Value::as_i64).unwrap_or(usual);
    let mut number = before;
    form.input(name, "", &mut number, i64::to_string, read_number);
    if number != before {
        *patch::place(table, key) = number.into();
    }
}

fn coins(form: &mut Form<'_>, value: &mut Value) {
    let blank = json!({ "name": "", "symbol": "", "worth": 1 });
    list(form, ("coin", blank), &["Name", "Symbol", "Worth"], value, |form, name, place, coin| {
        match ["name", "symbol"].get(place) {
            Some(key) => {
                _ = form.input(name, "", patch::place(coin, key), plain, |text| Ok(text.trim().into()))
            }
            None => number_in(form, name, coin, "worth", 1),
        }
    });
    form.ui.caption("The most valuable first, down to one that is worth 1. Every sum and price keeps its count of that one.");
}

//! A character's sheet as data. The window, the printed page and `show character` each render it once.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::campaign::facts::Fact;
use crate::rules::{Explained, Working};

pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) readers: Readers,
    /// In JSON its rows are an object under this key, and not keys of the character.
    key: Option<&'static str>,
}

/// Who is shown a section. Scripts always get the rows that have keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Readers {
    Everyone,
    /// The window has a tab of its own for it.
    Paper,
    Scripts,
}

#[derive(Default)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) working: Option<Working>,
    /// What a click on its name begins to record, such as a check.
    pub(crate) leads_to: Option<Fact>,
    value: Value,
    key: Option<String>,
}

/// A long list, for paper.
pub(crate) struct SheetTable {
    pub(crate) heading: String,
    pub(crate) columns: Vec<&'static str>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Section {
    pub(crate) fn new(heading: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self {
            heading: heading.into(),
            rows: rows.into_iter().collect(),
            readers: Readers::Everyone,
            key: None,
        }
    }

    pub(crate) fn for_scripts(rows: impl IntoIterator<Item = Row>) -> Self {
        Self { readers: Readers::Scripts, ..Self::new("", rows) }
    }

    #[must_use]
    pub(crate) fn on_paper(self) -> Self {
        Self { readers: Readers::Paper, ..self }
    }

    #[must_use]
    pub(crate) fn keyed(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What it adds to `show character`.
    pub(crate) fn into_json(self) -> Map<String, Value> {
        let rows = self.rows.into_iter().filter_map(|row| Some((row.key?, row.value))).collect();
        match self.key {
            Some(key) => Map::from_iter([(key.to_owned(), Value::Object(rows))]),
            None => rows,
        }
    }
}

impl Row {
    pub(crate) fn text(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { name: name.into(), value: text.clone().into(), text, ..Self::default() }
    }

    /// A figure with its working.
    pub(crate) fn figure<T: Serialize>(
        name: impl Into<String>,
        figure: Explained<T>,
        written: impl FnOnce(T) -> String,
    ) -> Self {
        Self {
            name: name.into(),
            value: json!(figure.value),
            text: written(figure.value),
            working: Some(figure.working),
            ..Self::default()
        }
    }

    /// A row that only scripts see.
    pub(crate) fn value(key: &str, value: impl Serialize) -> Self {
        Self { value: json!(value), ..Self::default() }.keyed(key)
    }

    /// Gives it to scripts too.
    #[must_use]
    pub(crate) fn keyed(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    #[must_use]
    pub(crate) fn leading_to(self, fact: impl Into<Fact>) -> Self {
        Self { leads_to: Some(fact.into()), ..self }
    }
}

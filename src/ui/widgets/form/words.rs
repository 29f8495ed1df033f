//! Fields of free words. A form remembers what was typed in them, so that it can be given back.

use std::collections::BTreeMap;

use egui::Id;

use super::Form;
use crate::campaign::History;
use crate::ui::widgets::Editor;

/// By each field's label.
#[derive(Default)]
pub(crate) struct TypedWords {
    typed: BTreeMap<String, String>,
    to_restore: BTreeMap<String, String>,
    has_long_text: bool,
    /// The texts of lists, as they were typed.
    lists: BTreeMap<String, String>,
}

impl TypedWords {
    pub(crate) fn restoring(draft: &str) -> Self {
        let typed: BTreeMap<_, _> = serde_json::from_str(draft).unwrap_or_default();
        Self { to_restore: typed.clone(), typed, has_long_text: true, ..Self::default() }
    }

    /// A name alone is not worth coming back to.
    pub(crate) fn draft(&self) -> Option<String> {
        let is_worth_keeping = self.has_long_text && self.typed.values().any(|text| !text.trim().is_empty());
        serde_json::to_string(&self.typed).ok().filter(|_| is_worth_keeping)
    }
}

impl Form<'_> {
    pub(crate) fn text(&mut self, key: &str, label: &str, hint: &str, value: &mut String) {
        self.remembering(label, value, |form, value| {
            form.parsed(key, label, hint, value, String::clone, |text| Ok(text.to_owned()));
        });
    }

    /// Markdown, in which `[[` completes a link.
    pub(crate) fn notes(&mut self, key: &str, label: &str, value: &mut String) {
        self.long_text(key, label, 4, value);
    }

    /// A long text that stands for `value`. It is written out once, and read whenever it changes.
    pub(crate) fn list<T>(
        &mut self,
        key: &str,
        label: &str,
        value: &mut T,
        write: impl FnOnce(&T) -> String,
        read: impl FnOnce(&str) -> T,
    ) {
        let mut text = self.state.words.lists.remove(label).unwrap_or_else(|| write(value));
        if self.long_text(key, label, 12, &mut text) {
            *value = read(&text);
        }
        self.state.words.lists.insert(label.to_owned(), text);
    }

    fn long_text(&mut self, key: &str, label: &str, rows: usize, value: &mut String) -> bool {
        let has_changed = self.remembering(label, value, |form, value| {
            form.field(key, label, |form| {
                let id = Id::unique((form.ui.layer_id(), label));
                Editor { rows, ..Editor::new(id, form.history.map(History::campaign)) }.show(form.ui, value);
            });
        });
        self.state.words.has_long_text |= has_changed;
        has_changed
    }

    /// Returns whether the value has changed.
    fn remembering(
        &mut self,
        label: &str,
        value: &mut String,
        field: impl FnOnce(&mut Self, &mut String),
    ) -> bool {
        let before = value.clone();
        if let Some(restored) = self.state.words.to_restore.remove(label) {
            *value = restored;
        }
        field(self, value);
        if *value != before {
            self.state.words.typed.insert(label.to_owned(), value.clone());
        }
        *value != before
    }
}

//! Fields that are chosen from a few buttons or a searchable list.

use super::Form;
use crate::ui::widgets::{Controls, Picker};
use crate::words::Keyword;

impl Form<'_> {
    pub(crate) fn switch(&mut self, label: &str, value: &mut bool) {
        self.ui.checkbox(value, label);
    }

    pub(crate) fn keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.field(key, label, |form| form.wrapped(|ui| ui.options(value)));
    }

    /// For a keyword with too many choices to show at once.
    pub(crate) fn listed_keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.pick(key, label, value.label(), value, || {
            K::ALL.iter().map(|&keyword| (keyword, keyword.label().to_owned())).collect()
        });
    }

    /// `none` names the choice of none.
    pub(crate) fn optional_keyword<K: Keyword>(
        &mut self,
        key: &str,
        label: &str,
        none: &str,
        value: &mut Option<K>,
    ) {
        self.pick_or_none(
            key,
            (label, none),
            value,
            |keyword| keyword.label().to_owned(),
            || K::ALL.iter().copied(),
        );
    }

    /// One of a few choices, all in sight.
    pub(crate) fn choice<T: PartialEq>(
        &mut self,
        key: &str,
        label: &str,
        value: &mut T,
        choices: impl IntoIterator<Item = (T, String)>,
    ) {
        self.field(key, label, |form| {
            form.wrapped(|ui| {
                for (choice, text) in choices {
                    if ui.option(choice == *value, text).clicked() {
                        *value = choice;
                    }
                }
            });
        });
    }

    /// [`Self::pick`], where `none` names the choice of none.
    pub(crate) fn pick_or_none<T: Clone, I: IntoIterator<Item = T>>(
        &mut self,
        key: &str,
        (label, none): (&str, &str),
        value: &mut Option<T>,
        name: impl Fn(&T) -> String,
        choices: impl FnOnce() -> I,
    ) {
        let name = |choice: &Option<T>| choice.as_ref().map_or_else(|| none.to_owned(), &name);
        let all = || [None].into_iter().chain(choices().into_iter().map(Some));
        self.pick(key, label, &name(value), value, || {
            all().map(|choice| (choice.clone(), name(&choice))).collect()
        });
    }

    /// One of many choices, from a searchable list.
    pub(crate) fn pick<T: Clone>(
        &mut self,
        key: &str,
        label: &str,
        shown: &str,
        value: &mut T,
        choices: impl FnOnce() -> Vec<(T, String)>,
    ) {
        if let Some(picked) = self.field(key, label, |form| form.ui.picker(label, shown, choices)) {
            *value = picked;
        }
    }
}

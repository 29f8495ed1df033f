//! Fields that are chosen from a few buttons or a searchable list.

use super::Form;
use crate::ui::widgets::Controls;
use crate::words::Keyword;

impl Form<'_> {
    pub(in crate::ui) fn switch(&mut self, label: &str, value: &mut bool) {
        self.ui.checkbox(value, label);
    }

    pub(in crate::ui) fn keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.field(key, label, |form| form.wrapped(|ui| ui.options(value)));
    }

    /// For a keyword with too many choices to show at once.
    pub(in crate::ui) fn listed_keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.pick(key, label, value.label(), value, || {
            K::ALL.iter().map(|&each| (each, each.label().to_owned())).collect()
        });
    }

    /// `none` names the choice of none.
    pub(in crate::ui) fn optional_keyword<K: Keyword>(
        &mut self,
        key: &str,
        label: &str,
        none: &str,
        value: &mut Option<K>,
    ) {
        let name = |choice: Option<K>| choice.map_or(none, |each| each.label()).to_owned();
        let choices = [None].into_iter().chain(K::ALL.iter().copied().map(Some));
        self.pick(key, label, &name(*value), value, || {
            choices.map(|choice| (choice, name(choice))).collect()
        });
    }

    /// One of a few choices, all in sight.
    pub(in crate::ui) fn choice<T: PartialEq>(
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

    /// One of many choices, from a searchable list.
    pub(in crate::ui) fn pick<T: Clone>(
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

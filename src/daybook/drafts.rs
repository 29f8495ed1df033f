//! Unfinished texts, each under the name of the field that it was typed in.

use std::collections::BTreeMap;

use super::Daybook;
use crate::refusal::Result;

impl Daybook {
    pub(crate) fn draft_texts(&self) -> Result<BTreeMap<String, String>> {
        self.store.draft_texts()
    }

    /// A field without a text loses its draft. This is no step of undo.
    pub(crate) fn keep_draft_texts(&mut self, changes: &[(&str, Option<&str>)]) -> Result<()> {
        self.transact(|daybook| {
            changes.iter().try_for_each(|&(field, text)| daybook.store.put_draft_text(field, text))
        })
    }
}

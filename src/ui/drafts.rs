//! Unfinished texts. They reach the campaign's file shortly after they are typed, so that they
//! outlast a closed dialog, a closed window and a crash.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::daybook::Daybook;
use crate::refusal::Result;

/// Each write waits for the disk, so there is not one for every key.
const DELAY: Duration = Duration::from_millis(1500);

/// By the name of the field that each was typed in.
pub(crate) struct Drafts {
    texts: BTreeMap<String, String>,
    stored: BTreeMap<String, String>,
    due: Option<Instant>,
}

impl Drafts {
    pub(crate) fn of(daybook: &Daybook) -> Self {
        // A file that cannot be read says so by its own banner.
        let stored = daybook.draft_texts().unwrap_or_default();
        Self { texts: stored.clone(), stored, due: None }
    }

    pub(crate) fn get(&self, field: &str) -> Option<String> {
        self.texts.get(field).cloned()
    }

    pub(crate) fn set(&mut self, field: &str, text: Option<String>) {
        if self.texts.get(field) == text.as_ref() {
            return;
        }
        match text {
            Some(text) => {
                self.texts.insert(field.to_owned(), text);
                self.due.get_or_insert(Instant::now() + DELAY);
            }
            None => {
                self.texts.remove(field);
                self.due = Some(Instant::now());
            }
        }
    }

    /// How long until they are to be written, if any is waiting.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.due.map(|due| due.saturating_duration_since(Instant::now()))
    }

    pub(crate) fn are_saved(&self) -> bool {
        self.texts == self.stored
    }

    /// After a failure, the next change tries again.
    pub(crate) fn save(&mut self, daybook: &mut Daybook) -> Result<()> {
        self.due = None;
        let gone = self.stored.keys().filter(|field| !self.texts.contains_key(*field));
        let changed = self.texts.iter().filter(|&(field, text)| self.stored.get(field) != Some(text));
        let changes: Vec<_> = (gone.map(|field| (field.as_str(), None)))
            .chain(changed.map(|(field, text)| (field.as_str(), Some(text.as_str()))))
            .collect();
        if !changes.is_empty() {
            daybook.keep_draft_texts(&changes)?;
            self.stored = self.texts.clone();
        }
        Ok(())
    }
}

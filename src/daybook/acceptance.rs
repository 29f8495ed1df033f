//! Allowing an entry's warnings. The entry remembers which, so one that comes later still shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::command::Edit;
use crate::calendar::Moment;
use crate::campaign::history::Concern;
use crate::campaign::{Change, Entry, EntryId, History};
use crate::refusal::Result;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Acceptance {
    pub(crate) entry: EntryId,
    /// Left out, all that it has now.
    pub(crate) only: Option<Concern>,
    /// `false` takes an allowance back.
    pub(crate) accepted: bool,
}

impl Acceptance {
    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        let entry = history.campaign().entry(self.entry)?;
        let present: Vec<_> =
            history.all_warnings(Moment::FIRST).filter(|warning| warning.entry == entry.id).collect();
        let mut allowed = BTreeSet::new();
        for warning in &present {
            let is_meant = self.only.as_ref().is_none_or(|only| *only == warning.concern);
            let is_allowed = if is_meant { self.accepted } else { history.is_allowed(warning) };
            if is_allowed {
                allowed.insert(warning.concern.identity());
            }
        }
        let what = entry.fact.describe(history.campaign());
        let title = format!("{} “{what}”", if self.accepted { "Allow" } else { "Warn again of" });
        let changed = Entry { allowed: allowed.into_iter().collect(), ..Entry::clone(entry) };
        let mut edit = Edit::new(title, vec![Change::Entry(entry.id, Some(Arc::new(changed)))]);
        if present.is_empty() {
            edit.cautions.push(format!("“{what}” has no warning"));
        }
        Ok(edit)
    }
}

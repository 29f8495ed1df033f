//! The campaign as the players know it. Every players' version is made from this, so that nothing
//! secret can show through a figure, and a new kind of entry is covered without more ado.

use std::sync::Arc;

use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Session};
use crate::campaign::{Campaign, Change, Entry, EntryId, History, Id};
use crate::exchange::Progress;
use crate::refusal::Result;

pub(super) fn version(history: &History, at: Moment, progress: &Progress) -> Result<History> {
    let (all, mut known) = (history.campaign(), history.campaign().clone());
    // The latest first, as those are the cheapest to take out.
    for (index, entry) in all.chronicle().rev().enumerate() {
        progress.count("Leaving out what is for the GM only", index, all.entry_count());
        if entry.secret || is_unnoticed(entry, at.min(history.now()), history) {
            remove(entry.id, &mut known);
        }
    }
    let sessions = known.chronicle().filter_map(|entry| match &entry.fact {
        Fact::Session(session) if !session.gm_notes.is_empty() => Some(put(Entry {
            fact: Session { gm_notes: String::new(), ..session.clone() }.into(),
            ..Entry::clone(entry)
        })),
        _ => None,
    });
    let changes: Vec<_> = sessions.collect();
    known.change(&changes);
    History::derive(known)
}

/// Players learn of an illness only by its symptoms.
fn is_unnoticed(entry: &Entry, at: Moment, history: &History) -> bool {
    let onset = || history.affliction(Id::new(entry.id))?.onset();
    matches!(entry.fact, Fact::Exposure(_)) && onset().is_none_or(|onset| onset > at)
}

/// Like [`Campaign::removal`], but in place, as there may be thousands.
fn remove(id: EntryId, campaign: &mut Campaign) {
    let mut doomed = vec![id];
    while let Some(gone) = doomed.pop() {
        campaign.change(&[Change::Entry(gone, None)]);
        for referrer in campaign.about(gone).to_vec() {
            let mut rest = Entry::clone(&referrer);
            rest.fact.forget(gone);
            match rest.links().contains(&gone) {
                true => doomed.push(rest.id),
                false => drop(campaign.change(&[put(rest)])),
            }
        }
    }
}

fn put(entry: Entry) -> Change {
    Change::Entry(entry.id, Some(Arc::new(entry)))
}

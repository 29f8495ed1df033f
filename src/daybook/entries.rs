//! Recording, amending and removing entries, each with those that come with it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::command::{Draft, Edit};
use crate::campaign::facts::{Fact, Gate, tidy_name};
use crate::campaign::{Campaign, Change, Entry, EntryId, Header, History};
use crate::refusal::{Refusal, Result, at_most};

const MOST_ENTRIES: usize = 1_000_000;

/// The changes of one command, each entry checked against those before it.
struct Batch<'a> {
    history: &'a History,
    campaign: Cow<'a, Campaign>,
    changes: Vec<Change>,
    /// How many of the changes `campaign` has had; it is copied only if a later step reads it.
    made: usize,
    next_entry: EntryId,
}

impl<'a> Batch<'a> {
    fn on(history: &'a History) -> Self {
        let campaign = history.campaign();
        Self {
            history,
            campaign: Cow::Borrowed(campaign),
            changes: Vec::new(),
            made: 0,
            next_entry: campaign.header().next_entry,
        }
    }

    fn catch_up(&mut self) {
        if self.made < self.changes.len() {
            self.campaign.to_mut().change(&self.changes[self.made..]);
            self.made = self.changes.len();
        }
    }

    fn put(&mut self, id: EntryId, draft: Draft, came_with: Option<EntryId>) -> Result<Arc<Entry>> {
        self.catch_up();
        let Draft { at, mut label, secret, mut fact } = draft;
        if let Some(label) = &mut label {
            tidy_name("label", label)?;
            if let Some(other) = self.campaign.labelled(label).filter(|&other| other != id) {
                return Err(Refusal::of("label", format!("entry {other} is already labelled \"{label}\"")));
            }
        }
        fact.admit(&Gate { history: self.history, campaign: &self.campaign, id, at })?;
        let entry = Arc::new(Entry { id, at, label, secret, came_with, fact });
        self.changes.push(Change::Entry(id, Some(entry.clone())));
        // What refers to it follows it: a wound moved to another patient takes its cures along.
        for referrer in self.campaign.about(id) {
            let mut fact = referrer.fact.clone();
            fact.follow(&entry)?;
            if fact != referrer.fact {
                self.changes.push(Change::Entry(
                    referrer.id,
                    Some(Arc::new(Entry { fact, ..Entry::clone(referrer) })),
                ));
            }
        }
        Ok(entry)
    }

    fn add(&mut self, draft: Draft, came_with: Option<EntryId>) -> Result<Arc<Entry>> {
        self.next_entry.0 += 1;
        self.put(EntryId(self.next_entry.0 - 1), draft, came_with)
    }

    fn companions(&self, entry: &Entry) -> Vec<Fact> {
        entry.fact.companions(&Gate {
            history: self.history,
            campaign: &self.campaign,
            id: entry.id,
            at: entry.at,
        })
    }

    /// Brings what came with an entry into line with its amendment. They keep their numbers, so
    /// that a cure still finds its wound; and the GM's own changes, unless the outcome is another.
    fn renew_companions(&mut self, old: &Entry, new: &Entry) -> Result<()> {
        let (before, after) = (self.companions(old), self.companions(new));
        let referrers = self.campaign.about(new.id).iter();
        let mut stored: Vec<_> = referrers.filter(|each| each.came_with == Some(new.id)).cloned().collect();
        let in_step = |companion: Draft| Draft { at: new.at, secret: new.secret, ..companion };
        if before == after {
            stored.retain(|_| (old.at, old.secret) != (new.at, new.secret));
            return stored
                .iter()
                .try_for_each(|each| self.put(each.id, in_step(Draft::of(each)), each.came_with).map(drop));
        }
        for fact in after {
            match stored
                .iter()
                .position(|each| each.fact.verb() == fact.verb())
                .map(|index| stored.remove(index))
            {
                Some(each) => {
                    self.put(each.id, in_step(Draft { fact, ..Draft::of(&each) }), each.came_with)?
                }
                None => self.add(in_step(Draft::new(new.at, fact)), Some(new.id))?,
            };
        }
        for surplus in stored {
            self.catch_up();
            self.changes.extend(self.campaign.removal(surplus.id));
        }
        Ok(())
    }

    fn finish(mut self, title: String, entry: EntryId) -> Edit {
        let header = Header { next_entry: self.next_entry, ..self.campaign.header().clone() };
        self.changes.push(Change::Header(header));
        Edit { entry: Some(entry), ..Edit::new(title, self.changes) }
    }
}

pub(super) fn record(drafts: Vec<Draft>, history: &History) -> Result<Edit> {
    at_most("entries", history.campaign().chronicle().len() + drafts.len(), MOST_ENTRIES)?;
    let mut batch = Batch::on(history);
    let (first, mut title) = (batch.next_entry, None);
    let mut waiting: VecDeque<_> = drafts.into_iter().map(|draft| (draft, None)).collect();
    while let Some((draft, came_with)) = waiting.pop_front() {
        let entry = batch.add(draft, came_with)?;
        title.get_or_insert_with(|| entry.fact.describe(&batch.campaign));
        let along = |fact| (Draft { secret: entry.secret, ..Draft::new(entry.at, fact) }, Some(entry.id));
        waiting.extend(batch.companions(&entry).into_iter().map(along));
    }
    Ok(batch.finish(title.unwrap_or_default(), first))
}

pub(super) fn amend(id: EntryId, draft: Draft, history: &History) -> Result<Edit> {
    let old = history.campaign().entry(id)?;
    if old.fact.verb() != draft.fact.verb() {
        return Err(Refusal::new("an entry cannot change its kind"));
    }
    let mut batch = Batch::on(history);
    let new = batch.put(id, draft, old.came_with)?;
    batch.renew_companions(old, &new)?;
    Ok(batch.finish(format!("Amend “{}”", new.fact.describe(history.campaign())), id))
}

pub(super) fn remove(id: EntryId, history: &History) -> Result<Edit> {
    let campaign = history.campaign();
    let title = format!("Remove “{}”", campaign.entry(id)?.fact.describe(campaign));
    let changes = campaign.removal(id);
    let its_own = campaign.about(id).iter().filter(|each| each.came_with == Some(id)).count();
    let cautions = match changes.len().saturating_sub(1 + its_own) {
        0 => Vec::new(),
        1 => vec!["1 entry that referred to it was removed or changed too".to_owned()],
        others => vec![format!("{others} entries that referred to it were removed or changed too")],
    };
    Ok(Edit { title, entry: Some(id), changes, cautions })
}

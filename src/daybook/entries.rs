//! Recording, amending and removing entries, each with those that come with it.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::command::{Draft, Edit};
use crate::campaign::facts::{Context, Fact, tidy_name};
use crate::campaign::{Campaign, Change, Entry, EntryId, Header, History, Party};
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
        fact.prepare(&Context { history: self.history, campaign: &self.campaign, id, at, came_with })?;
        let allowed = self.campaign.entry(id).map(|old| old.allowed.clone()).unwrap_or_default();
        let entry = Arc::new(Entry { id, at, label, secret, came_with, allowed, fact });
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

    fn context(&self, entry: &Entry) -> Context<'_> {
        Context {
            history: self.history,
            campaign: &self.campaign,
            id: entry.id,
            at: entry.at,
            came_with: entry.came_with,
        }
    }

    fn companions(&self, entry: &Entry) -> Vec<Fact> {
        entry.fact.companions(&self.context(entry))
    }

    /// Puts an entry in the place of another, and renews what came with that.
    fn replace(&mut self, old: &Entry, draft: Draft) -> Result<Arc<Entry>> {
        let new = self.put(old.id, draft, old.came_with)?;
        self.renew_companions(old, &new)?;
        Ok(new)
    }

    /// Only what the amendment alters is touched, so the GM's own changes to the rest stay. What is
    /// altered keeps its number where it can, so that a cure still finds its wound.
    fn renew_companions(&mut self, old: &Entry, new: &Entry) -> Result<()> {
        let (mut gone, mut added) = (self.companions(old), self.companions(new));
        let referrers = self.campaign.about(new.id);
        let mut stored: Vec<_> =
            referrers.filter(|companion| companion.came_with == Some(new.id)).cloned().collect();
        let mut kept = Vec::new();
        gone.retain(|fact| {
            let is_unaltered = take_first(&mut added, |other| other == fact).is_some();
            kept.extend(take_first(&mut stored, |companion| is_unaltered && companion.fact == *fact));
            !is_unaltered
        });
        let mut stale: Vec<_> = gone.iter().filter_map(|fact| take_likest(&mut stored, fact)).collect();
        let in_step = |companion: Draft| Draft { at: new.at, secret: new.secret, ..companion };
        for companion in kept.iter().chain(&stored).filter(|_| (old.at, old.secret) != (new.at, new.secret)) {
            self.replace(companion, in_step(Draft::of(companion)))?;
        }
        for fact in added {
            match take_likest(&mut stale, &fact) {
                Some(each) => self.replace(&each, in_step(Draft { fact, ..Draft::of(&each) })).map(drop)?,
                None => self.add_all([(in_step(Draft::new(new.at, fact)), Some(new.id))].into()).map(drop)?,
            }
        }
        for surplus in stale {
            self.catch_up();
            self.changes.extend(self.campaign.removal(surplus.id).changes());
        }
        Ok(())
    }

    /// Each draft with the entry that it comes with. Their own companions are numbered after them.
    fn add_all(&mut self, mut waiting: VecDeque<(Draft, Option<EntryId>)>) -> Result<Vec<Arc<Entry>>> {
        let mut added = Vec::new();
        while let Some((draft, came_with)) = waiting.pop_front() {
            if came_with.is_none() {
                draft.fact.check_use(self.history.rules_at(draft.at))?;
            }
            let entry = self.add(draft, came_with)?;
            let along = |fact| (Draft { secret: entry.secret, ..Draft::new(entry.at, fact) }, Some(entry.id));
            waiting.extend(self.companions(&entry).into_iter().map(along));
            added.push(entry);
        }
        Ok(added)
    }

    fn finish(mut self, title: String, entry: EntryId) -> Edit {
        let header = Header { next_entry: self.next_entry, ..self.campaign.header().clone() };
        self.changes.push(Change::Header(header));
        Edit { entry: Some(entry), ..Edit::new(title, self.changes) }
    }
}

fn take_first<T>(items: &mut Vec<T>, is_it: impl Fn(&T) -> bool) -> Option<T> {
    items.iter().position(is_it).map(|index| items.remove(index))
}

/// Of the entries of a fact's kind, one of its name if there is one.
fn take_likest(entries: &mut Vec<Arc<Entry>>, fact: &Fact) -> Option<Arc<Entry>> {
    let is_of_its_kind = |entry: &Arc<Entry>| entry.fact.verb() == fact.verb();
    take_first(entries, |entry| entry.fact == *fact)
        .or_else(|| take_first(entries, |entry| is_of_its_kind(entry) && entry.fact.name() == fact.name()))
        .or_else(|| take_first(entries, is_of_its_kind))
}

pub(super) fn record(drafts: Vec<Draft>, history: &History) -> Result<Edit> {
    at_most("entries", history.campaign().entry_count() + drafts.len(), MOST_ENTRIES)?;
    let mut batch = Batch::on(history);
    let first = batch.next_entry;
    let added = batch.add_all(drafts.into_iter().map(|draft| (draft, None)).collect())?;
    let cautions = added.iter().flat_map(|entry| entry.fact.cautions(&batch.context(entry))).collect();
    let reached = added
        .iter()
        .filter(|entry| entry.fact.moves_the_clock())
        .map(|entry| entry.at + entry.fact.takes(history.rules_at(entry.at)))
        .max();
    if let Some(now) = reached.filter(|&at| at > history.now()) {
        let (id, party) = (history.campaign().header().party, history.campaign().party().clone());
        batch.changes.push(Change::Party(id, Some(Party { now, ..party })));
    }
    let title = added.first().map(|entry| entry.fact.describe(&batch.campaign)).unwrap_or_default();
    Ok(Edit { cautions, ..batch.finish(title, first) })
}

pub(super) fn amend(id: EntryId, draft: Draft, history: &History) -> Result<Edit> {
    let old = history.campaign().entry(id)?;
    if old.fact.verb() != draft.fact.verb() {
        return Err(Refusal::new("an entry cannot change its kind"));
    }
    let mut batch = Batch::on(history);
    let new = batch.replace(old, draft)?;
    Ok(batch.finish(format!("Edit “{}”", new.fact.describe(history.campaign())), id))
}

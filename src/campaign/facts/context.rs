//! What a draft is resolved against, and the checks that many kinds of fact share.

use super::{Creature, Kind};
use crate::calendar::Moment;
use crate::campaign::{Campaign, Entry, EntryId, History, Id, PartyId};
use crate::dice::Roller;
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::Rules;

pub(crate) const LONGEST_NAME: usize = 200;
const LONGEST_NOTE: usize = 200_000;
/// The most hit points, experience or the like in one entry.
pub(crate) const LARGEST_FIGURE: i64 = 10_000_000;

/// The most that an open-ended roll or a bonus to one may be, either way.
pub(crate) const ANY_ROLL: std::ops::RangeInclusive<i64> = -1000..=1000;

/// An entry's place in the campaign.
pub(crate) struct Context<'a> {
    /// As it was before the command.
    pub(crate) history: &'a History,
    /// With any entries that the same command has already made.
    pub(crate) campaign: &'a Campaign,
    pub(crate) id: EntryId,
    pub(crate) at: Moment,
    /// The entry that brings this one about.
    pub(crate) came_with: Option<EntryId>,
}

impl<'a> Context<'a> {
    /// For an entry that the history already has.
    pub(crate) fn of(entry: &Entry, history: &'a History) -> Self {
        Self { history, campaign: history.campaign(), id: entry.id, at: entry.at, came_with: entry.came_with }
    }

    /// For rolls that were not typed in. They are stored in the fact, and never rolled again.
    pub(crate) fn dice(&self) -> Roller {
        Roller::seeded(self.campaign.header().seed, self.id.0)
    }

    /// Whether the entry is being recorded, so that the history does not count it yet.
    pub(crate) fn is_new(&self) -> bool {
        self.history.campaign().entry(self.id).is_err()
    }

    /// The fact that this one takes the place of, if it is an amendment.
    pub(crate) fn amended<K: Kind>(&self) -> Option<&K> {
        self.campaign.get(Id::new(self.id)).ok()
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        self.history.rules_at(self.at)
    }
}

impl Campaign {
    pub(crate) fn known<K: Kind>(&self, field: &'static str, id: Id<K>) -> Result<&K> {
        self.get(id).map_err(|_| Refusal::of(field, format!("choose a {}", K::NOUN)))
    }

    pub(crate) fn known_party(&self, party: PartyId) -> Result<()> {
        self.parties()
            .get(&party)
            .map(|_| ())
            .ok_or_else(|| Refusal::of("party", format!("there is no party {}", party.0)))
    }

    /// A group of at least one creature.
    pub(crate) fn known_group(&self, field: &'static str, group: &[Id<Creature>]) -> Result<()> {
        at_most(field, group.len(), 500)?;
        self.known(field, group.first().copied().unwrap_or_default())?;
        self.all_known(field, group.iter().copied())
    }

    pub(crate) fn all_known<K: Kind>(
        &self,
        field: &'static str,
        ids: impl IntoIterator<Item = Id<K>>,
    ) -> Result<()> {
        ids.into_iter().try_for_each(|id| self.known(field, id).map(|_| ()))
    }
}

pub(crate) fn trim(text: &mut String) {
    *text = text.trim().to_owned();
}

/// Sorts a list, and keeps each item once.
pub(crate) fn sort_once<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}

pub(crate) fn tidy_name(field: &'static str, name: &mut String) -> Result<()> {
    trim(name);
    check_name(field, name)
}

/// Refuses a name that is empty, endless or not a single line.
pub(crate) fn check_name(field: &'static str, name: &str) -> Result<()> {
    at_most(field, name.chars().count(), LONGEST_NAME)?;
    match name.trim() {
        "" => Err(Refusal::of(field, "cannot be empty")),
        name if name.contains(char::is_control) => Err(Refusal::of(field, "must be one line of text")),
        name if EntryId::from_tag(name).is_some() => {
            Err(Refusal::of(field, format!("{name} would be taken for an entry's number")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn check_note(field: &'static str, note: &str) -> Result<()> {
    at_most(field, note.chars().count(), LONGEST_NOTE)
}

//! Removing an entry, and naming what goes with it.

use itertools::Itertools;

use super::command::Edit;
use crate::campaign::{Campaign, EntryId, History, Removal};
use crate::refusal::Result;
use crate::words::grouped;

const MOST_NAMED: usize = 20;

/// The other entries that a removal touches, each list in date order. What came with the entry
/// itself, as a blow's wounds do, is part of it.
#[derive(Default)]
pub(crate) struct Losses {
    pub(crate) removed: Vec<EntryId>,
    /// They only forget it.
    pub(crate) changed: Vec<EntryId>,
    /// A character's dealings with others.
    pub(crate) spared: Vec<EntryId>,
}

impl Losses {
    pub(crate) fn of_removing(id: EntryId, history: &History) -> Self {
        Self::of(id, &history.removal(id), history.campaign())
    }

    fn of(id: EntryId, removal: &Removal, campaign: &Campaign) -> Self {
        let others = |ids: Vec<EntryId>| {
            let entries = ids.into_iter().filter_map(|other| campaign.entry(other).ok());
            let others = entries.filter(|other| other.id != id && other.came_with != Some(id));
            others.map(|other| other.order()).sorted().map(|(_, id)| id).collect()
        };
        Self {
            removed: others(removal.removed().collect()),
            changed: others(removal.changed().collect()),
            spared: others(removal.spared.iter().copied().collect()),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.removed.is_empty() && self.changed.is_empty() && self.spared.is_empty()
    }

    fn cautions(&self, campaign: &Campaign) -> Vec<String> {
        let named = |ids: &[EntryId]| {
            let entries = ids.iter().take(MOST_NAMED).filter_map(|&id| campaign.entry(id).ok());
            let mut names = entries.map(|entry| format!("“{}”", entry.fact.describe(campaign)));
            let more = ids.len().saturating_sub(MOST_NAMED);
            names.join(", ")
                + &if more > 0 { format!(" and {} more", grouped(more as i64)) } else { String::new() }
        };
        let mut cautions = Vec::new();
        let mut touched = match self.removed.len() + self.changed.len() {
            0 => String::new(),
            1 => "1 entry that referred to it was removed or changed too".to_owned(),
            many => format!("{many} entries that referred to it were removed or changed too"),
        };
        for (heading, ids) in [("Removed", &self.removed), ("Changed", &self.changed)] {
            if !ids.is_empty() {
                touched += &format!(". {heading}: {}", named(ids));
            }
        }
        if !touched.is_empty() {
            cautions.push(touched);
        }
        if !self.spared.is_empty() {
            cautions.push(format!("What others had a part in stays: {}", named(&self.spared)));
        }
        cautions
    }
}

pub(super) fn remove(id: EntryId, history: &History) -> Result<Edit> {
    let campaign = history.campaign();
    let title = format!("Remove “{}”", campaign.entry(id)?.fact.describe(campaign));
    let removal = history.removal(id);
    let cautions = Losses::of(id, &removal, campaign).cautions(campaign);
    Ok(Edit { title, entry: Some(id), changes: removal.changes(), cautions })
}

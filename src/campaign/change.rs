//! The few ways in which stored facts change. Each gives back its own inverse, which is all that
//! undo, redo and previews need.

use std::mem::replace;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::map::{MapLayout, Tiles};
use super::{Campaign, Entry, EntryId, Header, Party, PartyId};
use crate::calendar::Calendar;
use crate::picture::Picture;

/// Puts a value in its place; `None` empties the place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Change {
    Header(Header),
    Calendar(Arc<Calendar>),
    Party(PartyId, Option<Party>),
    Tiles(Tiles),
    MapLayout(MapLayout),
    MapPicture(Option<Picture>),
    Entry(EntryId, Option<Arc<Entry>>),
}

impl Campaign {
    /// Makes the changes, and returns those that take them back.
    pub(crate) fn change(&mut self, changes: &[Change]) -> Vec<Change> {
        let mut inverse: Vec<_> = changes.iter().map(|change| self.swap(change.clone())).collect();
        inverse.reverse();
        inverse
    }

    /// The changes that build this campaign from nothing.
    pub(crate) fn as_changes(&self) -> Vec<Change> {
        let parties = self.parties.iter().map(|(&id, party)| Change::Party(id, Some(party.clone())));
        let tiles = self.map.tiles.iter().map(|(&hex, tile)| (hex, Some(tile.clone()))).collect();
        let entries = self.entries.by_id().map(|entry| Change::Entry(entry.id, Some(entry.clone())));
        [Change::Header(self.header.clone()), Change::Calendar(self.calendar.clone())]
            .into_iter()
            .chain(parties)
            .chain([
                Change::Tiles(tiles),
                Change::MapLayout(self.map.layout),
                Change::MapPicture(self.map.picture.clone()),
            ])
            .chain(entries)
            .collect()
    }

    fn swap(&mut self, change: Change) -> Change {
        match change {
            Change::Header(header) => Change::Header(replace(&mut self.header, header)),
            Change::Calendar(calendar) => Change::Calendar(replace(&mut self.calendar, calendar)),
            Change::Party(id, Some(party)) => Change::Party(id, self.parties.insert(id, party)),
            Change::Party(id, None) => Change::Party(id, self.parties.remove(&id)),
            Change::Tiles(tiles) => {
                let map = &mut Arc::make_mut(&mut self.map).tiles;
                let put = |(hex, tile)| {
                    (hex, if let Some(tile) = tile { map.insert(hex, tile) } else { map.remove(&hex) })
                };
                Change::Tiles(tiles.into_iter().map(put).collect())
            }
            Change::MapLayout(layout) => {
                Change::MapLayout(replace(&mut Arc::make_mut(&mut self.map).layout, layout))
            }
            Change::MapPicture(picture) => {
                Change::MapPicture(replace(&mut Arc::make_mut(&mut self.map).picture, picture))
            }
            Change::Entry(id, entry) => {
                let old = self.entries.take(id);
                if let Some(entry) = entry {
                    self.entries.put(entry);
                }
                Change::Entry(id, old)
            }
        }
    }
}

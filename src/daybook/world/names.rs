//! What follows from a name. A character or place has one name with its page, a place's page puts
//! it on the map, and links follow whatever is renamed.

use std::sync::Arc;

use crate::campaign::facts::{Fact, PLACE, Page};
use crate::campaign::map::{MapEdit, Tiles};
use crate::campaign::world::{Linked, PageKey};
use crate::campaign::{Campaign, Change, Entry, EntryId, Id};
use crate::daybook::command::Edit;
use crate::markdown;
use crate::refusal::Result;
use crate::rules::travel::Hex;
use crate::words::same_name;

struct Follower<'a> {
    before: &'a Campaign,
    /// With the edit made, and all that has followed from it so far.
    after: Campaign,
    changes: Vec<Change>,
}

/// Adds to an edit what follows from the names that it gives and changes.
pub(in crate::daybook) fn keep_in_step(mut edit: Edit, before: &Campaign) -> Result<Edit> {
    let mut follower = Follower { before, after: before.clone(), changes: Vec::new() };
    let is_relevant = |change: &Change| match change {
        Change::Entry(id, new) => {
            before.entry(*id).is_ok() || new.as_ref().is_some_and(|new| matches!(new.fact, Fact::Page(_)))
        }
        Change::Tiles(tiles) => tiles.values().flatten().any(|tile| !tile.place.is_empty()),
        _ => false,
    };
    if !edit.changes.iter().any(is_relevant) {
        return Ok(edit);
    }
    follower.after.change(&edit.changes);
    for change in edit.changes.iter().filter(|change| is_relevant(change)) {
        match change {
            Change::Entry(id, new) => follower.follow_entry(*id, new.as_deref())?,
            Change::Tiles(tiles) => follower.follow_tiles(tiles)?,
            _ => {}
        }
    }
    edit.changes.append(&mut follower.changes);
    Ok(edit)
}

impl Follower<'_> {
    fn make(&mut self, changes: Vec<Change>) {
        self.after.change(&changes);
        self.changes.extend(changes);
    }

    fn follow_entry(&mut self, id: EntryId, new: Option<&Entry>) -> Result<()> {
        let old_name = self.before.entry(id).ok().and_then(|old| old.fact.name());
        if let (Some(old), Some(new)) = (old_name, new.and_then(|new| new.fact.name()))
            && old != new
        {
            self.rename(self.before.world().link_to(id), old, new)?;
        }
        let page = new.and_then(Entry::as_kind::<Page>).map(|(.., page)| page);
        let was = self
            .before
            .get::<Page>(Id::new(id))
            .ok()
            .and_then(|_| self.before.world().page(PageKey::Entry(id)));
        let (old_hex, new_hex) =
            (was.and_then(|was| was.place).map(|(hex, _)| hex), page.and_then(|page| page.hex));
        if let Some(hex) = old_hex.filter(|_| old_hex != new_hex) {
            self.name_hex(hex, "");
        }
        if let (Some(page), Some(hex)) = (page, new_hex)
            && page.kind == PLACE
            && self.after.map().tiles.get(&hex).is_none_or(|tile| tile.place.is_empty())
        {
            self.name_hex(hex, &page.title);
        }
        Ok(())
    }

    fn follow_tiles(&mut self, tiles: &Tiles) -> Result<()> {
        let before = self.before;
        for (&hex, tile) in tiles {
            let old = before.map().tiles.get(&hex).map_or("", |old| &old.place);
            let Some(new) =
                tile.as_ref().map(|tile| &tile.place).filter(|new| !new.is_empty() && *new != old)
            else {
                continue;
            };
            // A whole new map renames nothing.
            if tiles.len() == 1 && !old.is_empty() {
                self.rename(Linked::Page(PageKey::Place(hex)), old, new)?;
            }
            let page =
                before.world().resolve(new, "").and_then(|found| before.world().page(found.page()?)?.written);
            if let Some((entry, page)) = page
                && page.kind == PLACE
                && page.hex.is_none()
                && same_name(&page.title, new)
            {
                self.amend(entry.id, |fact| {
                    if let Fact::Page(page) = fact {
                        page.hex = Some(hex);
                    }
                })?;
            }
        }
        Ok(())
    }

    fn rename(&mut self, renamed: Linked, old: &str, new: &str) -> Result<()> {
        if let Some(page) = renamed.page().and_then(|key| self.before.world().page(key)) {
            let ids = [page.id().map(Id::entry), page.character.map(|(who, _)| who.entry())];
            for id in ids.into_iter().flatten() {
                self.amend(id, |fact| match fact {
                    Fact::Page(page) => new.clone_into(&mut page.title),
                    Fact::Creature(creature) => new.clone_into(&mut creature.name),
                    _ => {}
                })?;
            }
            if let Some((hex, _)) = page.place {
                self.name_hex(hex, new);
            }
        }
        if markdown::can_be_linked(new) {
            let changes = self.after.world().relinking(self.before.world(), renamed, old, new)?;
            self.make(changes);
        }
        Ok(())
    }

    fn amend(&mut self, id: EntryId, change: impl FnOnce(&mut Fact)) -> Result<()> {
        let mut entry = Entry::clone(self.after.entry(id)?);
        change(&mut entry.fact);
        self.make(vec![Change::Entry(id, Some(Arc::new(entry)))]);
        Ok(())
    }

    fn name_hex(&mut self, hex: Hex, name: &str) {
        let map = self.after.map();
        let note = map.tiles.get(&hex).map(|tile| tile.note.clone()).unwrap_or_default();
        let tiles = map.edited(&MapEdit::Label { hex, place: name.to_owned(), note });
        self.make(vec![Change::Tiles(tiles)]);
    }
}

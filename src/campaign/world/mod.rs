//! The world as linked pages: what a link leads to, and what leads to a page.

mod links;
mod page;
mod plans;
mod sessions;
pub(crate) mod tables;
mod texts;

use std::collections::HashSet;

pub(crate) use self::links::{LinkName, Linked};
pub(crate) use self::page::{PageKey, PageView};
use super::facts::{Creature, Fact, PERSON, Page};
use super::{Campaign, CreatureId, Entry, Id};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;
use crate::words::{listed, same_name};

#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    campaign: &'a Campaign,
}

impl Campaign {
    pub(crate) fn world(&self) -> World<'_> {
        World { campaign: self }
    }
}

impl<'a> World<'a> {
    /// Every page once: those that were written, then characters, then hexes with a name or a note.
    pub(crate) fn pages(self) -> Vec<PageView<'a>> {
        let written = self.campaign.all::<Page>().map(|(id, ..)| PageKey::Entry(id.entry()));
        let characters = self.campaign.creatures().map(|(id, _)| PageKey::Entry(id.entry()));
        let tiles = self.campaign.map().tiles.iter();
        let places = tiles
            .filter(|(_, tile)| !tile.place.is_empty() || !tile.note.is_empty())
            .map(|(&hex, _)| PageKey::Place(hex));
        let mut seen = HashSet::new();
        let pages = written.chain(characters).chain(places).filter_map(|key| self.page(key));
        pages.filter(|page| seen.insert(page.key())).collect()
    }

    /// A character and its page are one, as are a place and its page, whichever the key names.
    pub(crate) fn page(self, key: PageKey) -> Option<PageView<'a>> {
        let campaign = self.campaign;
        let blank = PageView { campaign, written: None, character: None, place: None };
        match key {
            PageKey::Place(hex) => {
                let tile = campaign.map().tiles.get(&hex)?;
                let written = self.written(&tile.place).find(|(_, page)| page.hex == Some(hex));
                Some(PageView { written, place: Some((hex, tile)), ..blank })
            }
            PageKey::Entry(id) => match &campaign.entry(id).ok()?.fact {
                Fact::Creature(creature) if creature.is_listed() => {
                    let character = (Id::new(id), creature);
                    let written = self.person(&creature.name).filter(|(who, _)| *who == character.0);
                    Some(PageView {
                        written: written.map(|(_, page)| page),
                        character: Some((character.0, character.1)),
                        ..blank
                    })
                }
                Fact::Page(page) => {
                    let person = (page.kind == PERSON).then(|| self.person(&page.title)).flatten();
                    let place = page.hex.and_then(|hex| Some((hex, campaign.map().tiles.get(&hex)?)));
                    match person {
                        Some((who, (entry, _))) if entry.id == id => self.page(PageKey::Entry(who.entry())),
                        _ => Some(PageView {
                            written: Some((campaign.entry(id).ok()?, page)),
                            place: place.filter(|(_, tile)| same_name(&tile.place, &page.title)),
                            ..blank
                        }),
                    }
                }
                _ => None,
            },
        }
    }

    /// The page that a command names: by title, path, alias, label, entry number or hex.
    pub(crate) fn find(self, name: &str) -> Result<PageView<'a>> {
        let namesakes: Vec<_> = self.written(name).map(|(_, page)| page.path()).collect();
        if namesakes.len() > 1 && !namesakes.iter().any(|path| same_name(path, name)) {
            let cause = format!("more than one page is called \"{name}\": name one of {}", listed(namesakes));
            return Err(Refusal::new(cause));
        }
        let key = super::EntryId::from_tag(name)
            .map(PageKey::Entry)
            .or_else(|| self.resolve(name, "")?.page())
            .or_else(|| self.campaign.labelled(name).map(PageKey::Entry))
            .or_else(|| Hex::parse(name)?.ok().map(PageKey::Place));
        key.and_then(|key| self.page(key))
            .ok_or_else(|| Refusal::new(format!("no page is called \"{name}\"")))
    }

    /// The pages that were written under a title, oldest first.
    fn written(self, title: &str) -> impl Iterator<Item = (&'a Entry, &'a Page)> {
        let campaign = self.campaign;
        campaign.called::<Page>(title).filter_map(|(id, page)| Some((&**campaign.entry(id).ok()?, page)))
    }

    pub(crate) fn unused_picture_name(self, page: &PageView<'_>) -> String {
        let mut names = (1..).map(|number| format!("{} picture {number}", page.title()));
        names.find(|name| self.resolve(name, "").is_none()).unwrap_or_default()
    }

    /// The oldest character of a name. A fight's nameless monsters have no pages.
    pub(crate) fn character(self, name: &str) -> Option<CreatureId> {
        let mut namesakes = self.campaign.called::<Creature>(name);
        namesakes.find(|(_, creature)| creature.is_listed()).map(|(id, _)| id)
    }

    /// A character and the person's page of the same name.
    fn person(self, name: &str) -> Option<(CreatureId, (&'a Entry, &'a Page))> {
        Some((self.character(name)?, self.written(name).find(|(_, page)| page.kind == PERSON)?))
    }
}

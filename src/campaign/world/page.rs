//! One page, which may also be a character or a place on the map.

use std::borrow::Cow;

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Note, PERSON, PLACE, Page, PageId, PagePicture, PageStatus, Reveal};
use crate::campaign::map::Tile;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id};
use crate::rules::travel::Hex;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PageKey {
    /// A page or a character.
    Entry(EntryId),
    Place(Hex),
}

impl<K> From<Id<K>> for PageKey {
    fn from(id: Id<K>) -> Self {
        Self::Entry(id.entry())
    }
}

/// A character's or place's name is its title, and its notes are its GM's text. It gets an entry
/// of its own only when more than that is written on it.
#[derive(Clone, Copy)]
pub(crate) struct PageView<'a> {
    pub(super) campaign: &'a Campaign,
    pub(crate) written: Option<(&'a Entry, &'a Page)>,
    pub(crate) character: Option<(CreatureId, &'a Creature)>,
    pub(crate) place: Option<(Hex, &'a Tile)>,
}

impl<'a> PageView<'a> {
    /// It stays the same when a character or place gets its entry.
    pub(crate) fn key(&self) -> PageKey {
        match (self.character, self.place) {
            (Some((who, _)), _) => who.into(),
            (_, Some((hex, _))) => PageKey::Place(hex),
            _ => self.id().unwrap_or_default().into(),
        }
    }

    pub(crate) fn id(&self) -> Option<PageId> {
        self.written.map(|(entry, _)| Id::new(entry.id))
    }

    fn fact(&self) -> Option<&'a Page> {
        self.written.map(|(_, page)| page)
    }

    pub(crate) fn title(&self) -> Cow<'a, str> {
        match (self.character, self.place) {
            (Some((_, creature)), _) => Cow::Borrowed(&creature.name),
            (_, Some((hex, tile))) if tile.place.is_empty() => Cow::Owned(format!("Hex {hex}")),
            (_, Some((_, tile))) => Cow::Borrowed(&tile.place),
            _ => Cow::Borrowed(self.fact().map_or("", |page| &page.title)),
        }
    }

    pub(crate) fn kind(&self) -> &'a str {
        self.fact().map_or(if self.character.is_some() { PERSON } else { PLACE }, |page| &page.kind)
    }

    pub(crate) fn folder(&self) -> &'a str {
        self.fact().map_or("", |page| &page.folder)
    }

    pub(crate) fn aliases(&self) -> &'a [String] {
        self.fact().map_or(&[], |page| &page.aliases)
    }

    pub(crate) fn tags(&self) -> &'a [String] {
        self.fact().map_or(&[], |page| &page.tags)
    }

    pub(crate) fn hex(&self) -> Option<Hex> {
        self.place.map(|(hex, _)| hex).or(self.fact().and_then(|page| page.hex))
    }

    /// Where it lives or lies.
    pub(crate) fn home(&self) -> Option<Self> {
        self.campaign.world().page(self.fact()?.home?.into())
    }

    pub(crate) fn faction(&self) -> Option<Self> {
        self.campaign.world().page(self.fact()?.faction?.into())
    }

    pub(crate) fn attitude(&self) -> &'a str {
        self.fact().map_or("", |page| &page.attitude)
    }

    /// The hex of a place, or else of the place that it lies in.
    pub(crate) fn whereabouts(&self) -> Option<Hex> {
        self.hex().or_else(|| self.home()?.hex()).filter(|_| self.kind() == PLACE)
    }

    /// What the players may read once they know the page.
    pub(crate) fn text(&self) -> &'a str {
        self.fact().map_or("", |page| &page.text)
    }

    /// A page that was written before its character or place came to be has two, shown as one.
    pub(crate) fn gm_text(&self) -> Cow<'a, str> {
        let notes =
            self.character.map(|(_, creature)| &creature.notes).or(self.place.map(|(_, tile)| &tile.note));
        match (notes.map_or("", String::as_str), self.fact().map_or("", |page| &page.gm_text)) {
            (only, "") | ("", only) => Cow::Borrowed(only),
            (notes, own) => Cow::Owned(format!("{notes}\n\n{own}")),
        }
    }

    /// All of it as one fact, to be changed and written back.
    pub(crate) fn as_page(&self) -> Page {
        let page = self.fact().cloned().unwrap_or_else(|| Page {
            kind: self.kind().to_owned(),
            hex: self.hex(),
            known: self.is_known(Moment::FIRST),
            ..Page::default()
        });
        Page { title: self.title().into_owned(), gm_text: self.gm_text().into_owned(), ..page }
    }

    /// The entries that refer to it, in date order.
    fn entries(&self) -> impl DoubleEndedIterator<Item = &'a Entry> + use<'a> {
        self.id().map(|id| self.campaign.about(id)).unwrap_or_default().map(AsRef::as_ref)
    }

    pub(crate) fn statuses(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Id<PageStatus>, Moment, &'a PageStatus)> {
        self.entries().filter_map(Entry::as_kind)
    }

    pub(crate) fn status(&self, at: Moment) -> Option<&'a str> {
        match self.statuses().rfind(|(_, since, _)| *since <= at) {
            Some((.., change)) => change.status.as_deref(),
            None => self.fact()?.status.as_deref(),
        }
    }

    pub(crate) fn reveals(&self) -> impl Iterator<Item = (Id<Reveal>, Moment, &'a Reveal)> {
        let party = self.campaign.header().party;
        let reveals = self.entries().filter(|entry| !entry.secret).filter_map(Entry::as_kind::<Reveal>);
        reveals.filter(move |(.., reveal)| reveal.party.is_none_or(|only| only == party))
    }

    /// The hidden pages that its text names in plain words, which no link then keeps from the players.
    pub(crate) fn hidden_names(&self, at: Moment) -> Vec<String> {
        const MOST_WORDS: usize = 5;
        let world = self.campaign.world();
        let text = crate::markdown::replace_links(&crate::markdown::without_comments(self.text()), |_| {
            Some(".".to_owned())
        });
        let words = text
            .split(|letter: char| !letter.is_alphanumeric() && !"'’-.".contains(letter))
            .filter(|word| !word.is_empty())
            .collect_vec();
        let starts = (0..words.len()).filter(|&start| words[start].starts_with(char::is_uppercase));
        let phrases = starts
            .flat_map(|start| (start + 1..=words.len().min(start + MOST_WORDS)).map(move |end| start..end));
        let names = phrases.map(|phrase| words[phrase].join(" ").trim_end_matches('.').to_owned()).unique();
        let written = names.filter_map(|name| Some(world.written(&name).next()?.0.id));
        let pages = written.unique().filter_map(|id| world.page(PageKey::Entry(id)));
        pages
            .filter(|page| page.key() != self.key() && !page.is_known(at))
            .map(|page| page.title().into_owned())
            .collect()
    }

    /// Whether the present party's players know of it.
    pub(crate) fn is_known(&self, at: Moment) -> bool {
        let from_the_start = match (self.written, self.character) {
            (Some((entry, page)), _) => page.known && !entry.secret,
            (_, Some((who, _))) => self.campaign.entry(who).is_ok_and(|entry| !entry.secret),
            // Reaching a place shows them its name on the map, and no more.
            _ => false,
        };
        from_the_start || self.reveals().any(|(_, since, _)| since <= at)
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = (Id<PagePicture>, Moment, &'a PagePicture)> {
        self.entries().filter_map(Entry::as_kind)
    }

    /// Its dated notes. Those that stop the clock are the steps of its plan.
    pub(crate) fn notes(&self) -> impl Iterator<Item = (Id<Note>, Moment, &'a Note)> {
        self.entries().filter_map(Entry::as_kind)
    }

    /// The pages whose home or faction it is.
    pub(crate) fn members(&self) -> impl Iterator<Item = PageView<'a>> {
        let world = self.campaign.world();
        self.entries().filter_map(Entry::as_kind::<Page>).filter_map(move |(id, ..)| world.page(id.into()))
    }
}

//! What a link leads to, what links to a page, and rewriting links.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{PageKey, PageView, World, tables};
use crate::campaign::facts::{Fact, Page, RollTable, check_note};
use crate::campaign::map::{Tile, Tiles};
use crate::campaign::{Change, Entry, EntryId, Id};
use crate::games::kinds::game_kind;
use crate::markdown::{self, Address, Link};
use crate::refusal::Result;
use crate::words::{folded, same_name};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Linked {
    Page(PageKey),
    /// A table, session, belonging or the like.
    Entry(EntryId),
    /// One that comes with the program.
    Table(&'static str),
    /// One of the game's.
    Spell(&'static str),
}

/// Something that can be linked to.
#[derive(Clone)]
pub(crate) struct LinkName {
    /// What is looked for.
    pub(crate) name: String,
    /// What goes between the brackets.
    pub(crate) target: String,
    /// What sort of thing it is.
    pub(crate) noun: String,
}

impl Linked {
    pub(crate) fn shipped_table(name: &str) -> Option<Self> {
        tables::shipped(name)?.name.as_deref().map(Self::Table)
    }

    pub(crate) fn page(self) -> Option<PageKey> {
        if let Self::Page(key) = self { Some(key) } else { None }
    }
}

/// Of the other entries that share a name, the kind that comes first here is meant.
fn precedence(fact: &Fact) -> Option<u8> {
    match fact {
        Fact::RollTable(_) => Some(0),
        Fact::Session(_) | Fact::Encounter(_) => Some(1),
        Fact::Item(_) | Fact::Commission(_) => Some(2),
        Fact::PagePicture(_) => Some(3),
        game_kind!() if fact.name().is_some() && !fact.is_dated() => Some(3),
        Fact::Journey(_) | Fact::Project(_) | Fact::Note(_) => Some(4),
        _ => None,
    }
}

impl<'a> World<'a> {
    /// What a link's target means, when it is written on a page of `folder`.
    pub(crate) fn resolve(self, target: &str, folder: &str) -> Option<Linked> {
        // A name may itself hold a slash or a hash.
        let (whole, parts) = (Address { folder: "", name: target.trim(), heading: "" }, Address::of(target));
        self.at_address(whole, folder).or_else(|| (parts != whole).then(|| self.at_address(parts, folder))?)
    }

    fn at_address(self, address: Address<'_>, from: &str) -> Option<Linked> {
        let (campaign, name) = (self.campaign, address.name);
        if name.is_empty() {
            return None;
        }
        let nearest = self
            .written(name)
            .filter_map(|(entry, page)| Some((distance(page, address.folder, from)?, entry.id)))
            .min();
        let by_title = || {
            let place = || campaign.map().places().find(|(_, place)| same_name(place, name));
            self.character(name).map(PageKey::from).or_else(|| place().map(|(hex, _)| PageKey::Place(hex)))
        };
        let called = || campaign.entries.maybe_called(name);
        let by_alias = || {
            let has_alias = |page: &Page| page.aliases.iter().any(|alias| same_name(alias, name));
            let found = called().find(|entry| matches!(&entry.fact, Fact::Page(page) if has_alias(page)));
            found.map(|entry| PageKey::Entry(entry.id))
        };
        if let Some(key) = nearest.map(|(_, id)| PageKey::Entry(id)).or_else(by_title).or_else(by_alias) {
            return self.page(key).map(|page| Linked::Page(page.key()));
        }
        let named = called().filter(|entry| entry.fact.name().is_some_and(|own| same_name(own, name)));
        let likeliest = named.filter_map(|entry| Some((precedence(&entry.fact)?, -entry.id.0))).min();
        likeliest
            .map(|(_, newest)| Linked::Entry(EntryId(-newest)))
            .or_else(|| Linked::shipped_table(name))
            .or_else(|| self.spells().find(|spell| same_name(spell, name)).map(Linked::Spell))
    }

    fn spells(self) -> impl Iterator<Item = &'static str> {
        self.campaign.header().ruleset.spell_lines().iter().map(|(name, _)| *name)
    }

    pub(crate) fn spell_effect(self, name: &str) -> &'static str {
        let mut spells = self.campaign.header().ruleset.spell_lines().iter();
        spells.find(|(spell, _)| *spell == name).map_or("", |(_, line)| line)
    }

    pub(crate) fn table_at(self, linked: Linked) -> Option<&'a RollTable> {
        match linked {
            Linked::Table(name) => tables::shipped(name),
            Linked::Entry(id) => self.campaign.get(Id::new(id)).ok(),
            Linked::Page(_) | Linked::Spell(_) => None,
        }
    }

    /// The link that an entry's own texts are reached by.
    pub(crate) fn link_to(self, id: EntryId) -> Linked {
        self.page(PageKey::Entry(id)).map_or(Linked::Entry(id), |page| Linked::Page(page.key()))
    }

    /// Its title or name, and what sort of thing it is.
    pub(crate) fn describe(self, linked: Linked) -> (String, &'a str) {
        let described = match linked {
            Linked::Page(key) => self.page(key).map(|page| (page.title().into_owned(), page.kind())),
            Linked::Entry(id) => self.campaign.entry(id).ok().map(|entry| {
                let name =
                    entry.fact.name().map_or_else(|| entry.fact.describe(self.campaign), str::to_owned);
                (name, entry.fact.noun())
            }),
            Linked::Table(name) => Some((name.to_owned(), "table")),
            Linked::Spell(name) => Some((name.to_owned(), "spell")),
        };
        described.unwrap_or_default()
    }

    pub(crate) fn link_names(self) -> Vec<LinkName> {
        let mut names = Vec::new();
        for page in
            self.pages().iter().filter(|page| page.place.is_none_or(|(_, tile)| !tile.place.is_empty()))
        {
            let target = self.target_for(page);
            let aliases =
                page.aliases().iter().map(|alias| (alias.clone(), format!("{target}|{alias}"), page.kind()));
            names.extend(aliases);
            names.push((page.title().into_owned(), target, page.kind()));
        }
        let entries = self.campaign.chronicle().rev().filter(|entry| precedence(&entry.fact).is_some());
        let others = entries
            .filter_map(|entry| Some((entry.fact.name()?, entry.fact.noun())))
            .chain(tables::SHIPPED.iter().filter_map(|table| Some((table.name.as_deref()?, "table"))))
            .chain(self.spells().map(|spell| (spell, "spell")));
        names.extend(others.unique().map(|(name, noun)| (name.to_owned(), name.to_owned(), noun)));
        names.retain(|(name, ..)| markdown::can_be_linked(name));
        names
            .into_iter()
            .map(|(name, target, noun)| LinkName { name, target, noun: noun.to_owned() })
            .collect()
    }

    /// A page's title, with its folder if another page has that title too.
    pub(crate) fn target_for(self, page: &PageView<'_>) -> String {
        match page.written {
            Some((_, own)) if !own.folder.is_empty() && self.written(&own.title).nth(1).is_some() => {
                own.path()
            }
            _ => page.title().into_owned(),
        }
    }

    /// What a page's texts lead to, once each and in order.
    pub(crate) fn links_from(self, page: &PageView<'_>) -> Vec<Linked> {
        let gm_text = page.gm_text();
        let links = markdown::links(page.text()).into_iter().chain(markdown::links(&gm_text));
        links.filter_map(|link| self.resolve(&link.target, page.folder())).unique().collect()
    }

    /// The other things whose texts link to a page, once each.
    pub(crate) fn backlinks(self, page: &PageView<'_>) -> Vec<Linked> {
        let wanted = Some(Linked::Page(page.key()));
        let links_here = |text: &str, folder: &str| {
            markdown::links(text).iter().any(|link| self.resolve(&link.target, folder) == wanted)
        };
        let title = page.title();
        let names = page.aliases().iter().map(String::as_str).chain([&*title]);
        let candidates: BTreeSet<_> =
            names.flat_map(|name| self.campaign.entries.maybe_linking(name)).map(|entry| entry.id).collect();
        let entries = candidates
            .into_iter()
            .filter_map(|id| self.campaign.entry(id).ok())
            .filter(|entry| entry.fact.texts().iter().any(|text| links_here(text, folder_of(entry))))
            .map(|entry| self.link_to(entry.id));
        let tiles = self.campaign.map().tiles.iter();
        let places = tiles
            .filter(|(_, tile)| !tile.note.is_empty() && links_here(&tile.note, ""))
            .map(|(&hex, _)| Linked::Page(PageKey::Place(hex)));
        entries.chain(places).filter(|&source| Some(source) != wanted).unique().collect()
    }

    /// The other things whose texts name a page without linking to it. It reads every text.
    pub(crate) fn bare_mentions(self, page: &PageView<'_>) -> Vec<Linked> {
        let title = page.title();
        let mentions = |text: &String| !markdown::bare_mentions(text, &title).is_empty();
        let entries = self.campaign.chronicle().filter(|entry| entry.fact.texts().into_iter().any(mentions));
        let places = self.campaign.map().tiles.iter().filter(|(_, tile)| mentions(&tile.note));
        let sources = entries
            .map(|entry| self.link_to(entry.id))
            .chain(places.map(|(&hex, _)| Linked::Page(PageKey::Place(hex))));
        sources.filter(|source| source.page() != Some(page.key())).unique().collect()
    }

    /// The changes that make links of a page's bare mentions, in one source or in all.
    pub(crate) fn linking_mentions(
        self,
        page: &PageView<'_>,
        only_in: Option<Linked>,
    ) -> Result<Vec<Change>> {
        let title = page.title();
        self.rewriting(self.campaign.chronicle(), |text, source, _| {
            let is_wanted = source.page() != Some(page.key()) && only_in.is_none_or(|only| only == source);
            if is_wanted { markdown::with_mentions_linked(text, &title) } else { text.to_owned() }
        })
    }

    /// The changes that keep links to something whose name was `old` in `before`, and is `new` here.
    pub(crate) fn relinking(
        self,
        before: World<'_>,
        renamed: Linked,
        old: &str,
        new: &str,
    ) -> Result<Vec<Change>> {
        let page = renamed.page().and_then(|key| self.page(key));
        let new = page.map_or_else(|| new.to_owned(), |page| self.target_for(&page));
        let rewritten = |link: &Link<'_>, folder: &str| {
            let address = Address::of(&link.target);
            // A link by an alias still holds.
            let heading = match same_name(&link.target, old) {
                true => "",
                false => same_name(address.name, old).then_some(address.heading)?,
            };
            (before.resolve(&link.target, folder) == Some(renamed))
                .then(|| link.retargeted(&format!("{new}{heading}")))
        };
        self.rewriting(self.campaign.entries.maybe_linking(old), |text, _, folder| {
            markdown::replace_links(text, |link| rewritten(link, folder))
        })
    }

    /// Passes each text of some entries, and each hex's note, through `rewrite`, with whose it is
    /// and its folder.
    fn rewriting(
        self,
        entries: impl Iterator<Item = &'a Arc<Entry>>,
        rewrite: impl Fn(&str, Linked, &str) -> String,
    ) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        for entry in entries.filter(|entry| !entry.fact.texts().is_empty()) {
            let mut fact = entry.fact.clone();
            for text in fact.texts_mut() {
                *text = rewrite(text, self.link_to(entry.id), folder_of(entry));
                check_note("text", text)?;
            }
            if fact != entry.fact {
                changes.push(Change::Entry(entry.id, Some(Arc::new(Entry { fact, ..Entry::clone(entry) }))));
            }
        }
        let mut tiles = Tiles::new();
        for (&hex, tile) in self.campaign.map().tiles.iter().filter(|(_, tile)| !tile.note.is_empty()) {
            let note = rewrite(&tile.note, Linked::Page(PageKey::Place(hex)), "");
            check_note("note", &note)?;
            if note != tile.note {
                tiles.insert(hex, Some(Tile { note, ..tile.clone() }));
            }
        }
        if !tiles.is_empty() {
            changes.push(Change::Tiles(tiles));
        }
        Ok(changes)
    }
}

fn folder_of(entry: &Entry) -> &str {
    if let Fact::Page(page) = &entry.fact { &page.folder } else { "" }
}

/// How well a page fits the folder that a link names, seen from another: less is better. A path is
/// tried from the root, from the linking page, and as an ending. A bare name prefers the linking
/// page's own folder, and then the shortest path.
fn distance(page: &Page, named: &str, from: &str) -> Option<(u8, usize)> {
    let steps = |path: &str| {
        let mut steps = Vec::new();
        for step in path.split('/').filter(|step| !matches!(*step, "" | ".")) {
            if step == ".." {
                steps.pop();
            } else {
                steps.push(folded(step));
            }
        }
        steps
    };
    let (own, wanted) = (steps(&page.folder), steps(named));
    let rank = if !wanted.is_empty() && own == wanted {
        0
    } else if own == steps(&format!("{from}/{named}")) {
        1
    } else if own.ends_with(&wanted) {
        2
    } else if wanted.ends_with(&own) {
        // The link was written in a vault of which only a part was brought in.
        3
    } else {
        return None;
    };
    Some((rank, own.len()))
}

//! Long texts as the players may read them: without comments, and without naming what is hidden.

use std::collections::HashMap;

use super::selection::Entries;
use crate::campaign::facts::{FACTION, Fact, PERSON, PLACE};
use crate::campaign::map::Map;
use crate::campaign::world::{Linked, PageView};
use crate::campaign::{Campaign, EntryId};
use crate::markdown::{self, Address, Link};
use crate::words::folded;

/// `map` is the players' own.
pub(super) fn redact(entries: &mut Entries, map: &Map, truth: &Campaign) {
    let names = entries.values().filter_map(|entry| Some((entry.id, entry.fact.name()?.to_owned())));
    let reader = Reader { names: names.collect(), map, truth };
    for entry in entries.values_mut() {
        let folder = match truth.entry(entry.id).map(|entry| &entry.fact) {
            Ok(Fact::Page(page)) => page.folder.as_str(),
            _ => "",
        };
        for text in entry.fact.texts_mut() {
            let open = markdown::without_comments(text);
            *text = markdown::replace_links(&open, |link| {
                let follows_the = open[..link.range.start]
                    .trim_end_matches(['*', ' '])
                    .rsplit(' ')
                    .next()
                    .is_some_and(|word| word.eq_ignore_ascii_case("the"));
                Some(reader.link(link, folder, follows_the))
            });
        }
    }
}

struct Reader<'a> {
    /// What they call each entry that they know.
    names: HashMap<EntryId, String>,
    map: &'a Map,
    truth: &'a Campaign,
}

impl Reader<'_> {
    fn link(&self, link: &Link<'_>, folder: &str, follows_the: bool) -> String {
        let world = self.truth.world();
        let typed = Address::of(&link.target).name;
        let Some(linked) = world.resolve(&link.target, folder) else {
            return if link.is_embedded { "" } else { link.label.unwrap_or(typed) }.to_owned();
        };
        let ((name, kind), page) = (world.describe(linked), linked.page().and_then(|key| world.page(key)));
        let is_known = match linked {
            Linked::Page(_) => page.is_some_and(|page| self.knows(&page)),
            Linked::Entry(id) => self.names.get(&id) == Some(&name),
            Linked::Table(_) | Linked::Spell(_) => true,
        };
        if is_known {
            // A folder or a heading may be one of the game master's, so the link keeps neither.
            let has_namesakes = page.is_some_and(|page| world.target_for(&page) != name);
            let is_typed_whole = folded(&link.target) == folded(&name);
            return link.retargeted(if has_namesakes || is_typed_whole { &link.target } else { typed });
        }
        let aliases = page.map_or(&[][..], |page| page.aliases());
        let names_it =
            |label: &str| aliases.iter().chain([&name]).any(|name| folded(label).contains(&folded(name)));
        match (link.label, kind) {
            _ if link.is_embedded => "",
            (Some(label), _) if !names_it(label) => label,
            (_, PLACE) if follows_the => "unnamed place",
            _ if follows_the => "unnamed one",
            (_, PERSON | FACTION) => "someone",
            (_, PLACE) => "somewhere",
            _ => "something",
        }
        .to_owned()
    }

    /// They may know a character or a place by name, and yet not have been shown its page.
    fn knows(&self, page: &PageView<'_>) -> bool {
        let title = page.title();
        let is_named = |id: EntryId| self.names.get(&id).is_some_and(|name| folded(name) == folded(&title));
        let is_on_the_map = |hex| self.map.tiles.get(&hex).is_some_and(|tile| !tile.place.is_empty());
        page.id().is_some_and(|id| is_named(id.entry()))
            || page.character.is_some_and(|(who, _)| is_named(who.entry()))
            || page.place.is_some_and(|(hex, _)| is_on_the_map(hex))
    }
}

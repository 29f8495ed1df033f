//! What kind of page a note is, by the words that GMs use for folders, tags and types.

use crate::campaign::facts::{FACTION, LORE, PERSON, PLACE, QUEST, SESSION};

#[rustfmt::skip]
const WORDS: [(&str, &[&str]); 8] = [
    (PERSON, &["npc", "pc", "character", "people", "person", "villain", "player"]),
    (PLACE, &[
        "location", "place", "settlement", "region", "subregion", "poi", "city", "cities", "town", "village",
        "district", "dungeon", "continent", "geography", "atlas", "landmark", "shop", "tavern",
    ]),
    (FACTION, &["faction", "organization", "organisation", "group", "guild"]),
    (QUEST, &["quest", "adventure", "mission"]),
    (SESSION, &["session", "recap", "journal"]),
    ("rumour", &["rumour", "rumor"]),
    ("handout", &["handout"]),
    (LORE, &["lore"]),
];

/// `labels` are in order of trust: a note's type, its tags, and its folders from the innermost.
pub(super) fn guess<'a>(mut labels: impl Iterator<Item = &'a str>) -> &'static str {
    labels.find_map(kind_in).unwrap_or(LORE)
}

/// Folders carry numbers and plurals, as in `04 NPCs`. "Group 4" is one of several, and no kind.
fn kind_in(label: &str) -> Option<&'static str> {
    let label = label.trim_start_matches('#').to_lowercase();
    if label.starts_with("group") && label.ends_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    label.split(|c: char| !c.is_alphabetic()).find_map(|word| {
        let is_it = |words: &[&str]| {
            words.contains(&word) || word.strip_suffix('s').is_some_and(|one| words.contains(&one))
        };
        WORDS.iter().find(|(_, words)| is_it(words)).map(|(kind, _)| *kind)
    })
}

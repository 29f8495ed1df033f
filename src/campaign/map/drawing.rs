//! A whole map, as it is put together from another tool's file.

use std::collections::BTreeMap;

use super::{Line, Tile, Tiles, sides_along};
use crate::campaign::facts::LONGEST_NAME;
use crate::rules::travel::Hex;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Drawing(BTreeMap<Hex, Tile>);

impl Drawing {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has(&self, hex: Hex) -> bool {
        self.0.contains_key(&hex)
    }

    pub(crate) fn is_named(&self, hex: Hex) -> bool {
        self.0.get(&hex).is_some_and(|tile| !tile.place.is_empty())
    }

    pub(crate) fn note_of(&self, hex: Hex) -> &str {
        self.0.get(&hex).map_or("", |tile| &tile.note)
    }

    /// Without a terrain, it only puts the hex on the map.
    pub(crate) fn paint(&mut self, hex: Hex, terrain: Option<&str>) {
        let tile = self.0.entry(hex).or_default();
        if let Some(terrain) = terrain {
            terrain.clone_into(&mut tile.terrain);
        }
    }

    /// The first label of a hex is its name, and any other a note.
    pub(crate) fn label(&mut self, hex: Hex, label: &str) {
        let label: String = label.trim().chars().filter(|c| !c.is_control()).collect();
        if label.is_empty() {
            return;
        }
        let tile = self.0.entry(hex).or_default();
        if tile.place.is_empty() {
            tile.place = label.chars().take(LONGEST_NAME).collect();
        }
        if tile.place != label {
            self.note(hex, &label);
        }
    }

    /// Adds a line to its note, unless that has it.
    pub(crate) fn note(&mut self, hex: Hex, words: &str) {
        /// Looking through a longer note for each new line would take too long.
        const LONGEST_SEARCHED: usize = 2000;
        if words.is_empty() {
            return;
        }
        let note = &mut self.0.entry(hex).or_default().note;
        if note.len() > LONGEST_SEARCHED || !note.lines().any(|line| line == words) {
            note.push_str(if note.is_empty() { "" } else { "\n" });
            note.push_str(words);
        }
    }

    /// Only through the hexes that the map has.
    pub(crate) fn draw(&mut self, waypoints: &[Hex], line: Line) {
        for (hex, side) in sides_along(waypoints) {
            if let Some(tile) = self.0.get_mut(&hex) {
                tile.set(line, side, true);
            }
        }
    }

    /// `open` is the terrain of the hexes that were given none.
    pub(crate) fn finish(self, open: &str) -> Tiles {
        let finished = |tile: Tile| {
            if tile.terrain.is_empty() { Tile { terrain: open.to_owned(), ..tile } } else { tile }
        };
        self.0.into_iter().map(|(hex, tile)| (hex, Some(finished(tile)))).collect()
    }
}

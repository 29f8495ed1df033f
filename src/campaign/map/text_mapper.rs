//! Reads the maps of Text Mapper. Its words are drawing layers, so only some mean a terrain.

use std::collections::{BTreeMap, BTreeSet};

use super::{Line, Tile, Tiles, WATER, sides_along};
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::travel::{Hex, TravelRules};
use crate::words::Keyword;

const MOST_STEPS_OF_LINES: usize = 1_000_000;

/// Each terrain and the words for it. Where a hex has several, the one listed first wins.
const TERRAINS: [(&str, &[&str]); 11] = [
    ("glacier", &["glacier", "ice"]),
    ("mountain", &["mountain", "mountains", "volcano", "peak"]),
    ("swamp", &["swamp", "swamp2", "marsh", "wetland", "bog"]),
    ("jungle", &["jungle"]),
    ("forest", &["forest", "trees", "tree", "firs", "fir", "woods"]),
    ("hills", &["hills", "hill"]),
    ("desert", &["desert", "dunes"]),
    ("snow", &["snow", "tundra"]),
    ("broken", &["broken", "badlands", "rock"]),
    (
        "open",
        &["open", "grass", "plain", "plains", "fields", "bushes", "bush", "brushland", "island", "coast"],
    ),
    (WATER, &["water", "ocean", "sea", "lake", "coastal"]),
];
/// Colours, which stand for a terrain only where no other word does.
const COLOURS: [(&str, &[&str]); 5] = [
    (
        "open",
        &[
            "light-green",
            "green",
            "soil",
            "light-soil",
            "dark-soil",
            "light-grey",
            "light-gray",
            "grey",
            "gray",
            "dark-grey",
            "dark-gray",
            "empty",
        ],
    ),
    ("forest", &["dark-green", "blue-green"]),
    ("desert", &["sand", "dust"]),
    ("snow", &["white"]),
    (WATER, &["blue", "light-blue"]),
];
const SETTLEMENTS: [&str; 14] = [
    "house", "thorp", "village", "town", "city", "tower", "keep", "castle", "shrine", "temple", "ruin",
    "cave", "law", "chaos",
];

/// The hexes of a file, and the words in it that mean nothing here.
pub(crate) fn read_text_mapper(text: &str, rules: &TravelRules) -> Result<(Tiles, BTreeSet<String>)> {
    let mut reader = Reader { rules, tiles: BTreeMap::new(), lines: Vec::new(), unknown: BTreeSet::new() };
    for (number, statement) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        reader.statement(statement.trim()).map_err(|refusal| refusal.in_context(format!("line {number}")))?;
    }
    if reader.tiles.is_empty() {
        return Err(Refusal::new("this is no Text Mapper map: no line begins with a hex such as 0101"));
    }
    let steps = reader
        .lines
        .iter()
        .flat_map(|(waypoints, _)| waypoints.windows(2))
        .map(|pair| pair[0].steps_to(pair[1]) as usize);
    at_most("steps of roads and rivers", steps.sum(), MOST_STEPS_OF_LINES)?;
    for (waypoints, line) in &reader.lines {
        sides_along(waypoints)
            .for_each(|(hex, side)| _ = reader.tiles.get_mut(&hex).map(|tile| tile.set(*line, side, true)));
    }
    Ok((reader.tiles.into_iter().map(|(hex, tile)| (hex, Some(tile))).collect(), reader.unknown))
}

struct Reader<'a> {
    rules: &'a TravelRules,
    tiles: BTreeMap<Hex, Tile>,
    lines: Vec<(Vec<Hex>, Line)>,
    unknown: BTreeSet<String>,
}

impl Reader<'_> {
    fn statement(&mut self, statement: &str) -> Result<()> {
        let (mut hexes, mut rest) = (Vec::new(), statement);
        while let Some((hex, after)) =
            Hex::parse_start(if hexes.is_empty() { rest } else { rest.strip_prefix('-').unwrap_or("") })
        {
            match hex {
                Err(Refusal { field: Some("level"), .. }) => {
                    self.unknown.insert("hexes on other levels".to_owned());
                    return Ok(());
                }
                hex => hexes.push(hex?),
            }
            rest = after;
        }
        if hexes.is_empty() || !(rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            return Ok(());
        }
        let (words, label) = words_and_label(rest);
        match hexes[..] {
            [hex] => self.hex(hex, &words, label),
            _ => match words.first().map(|word| Line::from_word(word).map_err(|_| word)) {
                Some(Ok(line)) => self.lines.push((hexes, line)),
                Some(Err(word)) => _ = self.unknown.insert(word.clone()),
                None => {}
            },
        }
        Ok(())
    }

    fn hex(&mut self, hex: Hex, words: &[String], label: &str) {
        let means = |word: &String, terms: &[&str]| word.split('-').any(|part| terms.contains(&part));
        let colour = |word: &String| {
            COLOURS.iter().find(|(_, colours)| colours.contains(&word.as_str())).map(|(terrain, _)| *terrain)
        };
        let named = TERRAINS
            .iter()
            .find(|(_, terms)| words.iter().any(|word| means(word, terms)))
            .map(|(terrain, _)| *terrain);
        let own = words.iter().find_map(|word| self.rules.terrain_name(word).ok());
        let is_known = |word: &String| {
            colour(word).is_some()
                || Some(word.as_str()) == own
                || TERRAINS.iter().any(|(_, terms)| means(word, terms))
        };
        let others: Vec<_> = words.iter().filter(|word| !is_known(word)).cloned().collect();
        self.unknown.extend(others.iter().filter(|word| !means(word, &SETTLEMENTS)).cloned());
        let terrain = named.or(own).or(words.iter().find_map(colour));
        // A later line for the same hex adds to the earlier one.
        let tile =
            self.tiles.entry(hex).or_insert_with(|| Tile { terrain: "open".to_owned(), ..Tile::default() });
        tile.terrain = terrain.unwrap_or(&tile.terrain).to_owned();
        if !label.is_empty() {
            tile.place = label.trim().chars().filter(|c| !c.is_control()).take(200).collect();
        }
        if !others.is_empty() {
            tile.note = others.join(", ");
        }
    }
}

/// The bare words, and the text in quotes that stands alone or after `name=`.
fn words_and_label(text: &str) -> (Vec<String>, &str) {
    let (mut words, mut label) = (Vec::new(), "");
    let mut is_label = true;
    for (index, piece) in text.split(['"', '“', '”']).enumerate() {
        if index % 2 == 1 {
            label = if is_label && label.is_empty() { piece } else { label };
            continue;
        }
        let (bare, comment) = piece.split_once('#').map_or((piece, false), |(bare, _)| (bare, true));
        is_label = !bare.ends_with('=') || bare.to_lowercase().ends_with("name=");
        words.extend(
            bare.split_whitespace()
                .filter(|word| word.starts_with(char::is_alphabetic) && !word.contains('='))
                .map(str::to_lowercase),
        );
        if comment {
            break;
        }
    }
    (words, label)
}

//! Reads the maps of Text Mapper. Its words are drawing layers, so only some mean a terrain.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::terrains::has_a_part_among;
use super::{Drawing, Line, Terrains, Tiles};
use crate::campaign::facts::check_note;
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::travel::{Hex, TravelRules};
use crate::words::{Keyword, listed_briefly};

const MOST_STEPS_OF_LINES: usize = 1_000_000;

/// What its libraries draw on top of the ground.
#[rustfmt::skip]
const SYMBOLS: &[&str] = &[
    "house", "thorp", "village", "town", "city", "metropolis", "capital", "port", "tower", "keep", "castle", "fort",
    "palace", "camp", "inn", "shrine", "temple", "ruin", "cave", "law", "chaos", "pyramid", "monument", "battle",
    "mining", "gate", "lighthouse", "bubble", "stone", "needle",
];

/// The hexes of a file, and any warnings.
pub(crate) fn read_text_mapper(text: &str, rules: &TravelRules) -> Result<(Tiles, Vec<String>)> {
    let mut reader = Reader::default();
    for (number, statement) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        reader.statement(statement.trim()).map_err(|refusal| refusal.in_context(format!("line {number}")))?;
    }
    if reader.hexes.is_empty() {
        return Err(Refusal::new("this is no Text Mapper map: no line begins with a hex such as 0101"));
    }
    let pairs = reader.lines.iter().flat_map(|line| line.waypoints.windows(2));
    let steps = pairs.map(|pair| pair[0].steps_to(pair[1]) as usize).sum();
    at_most("steps of roads and rivers", steps, MOST_STEPS_OF_LINES)?;
    reader.finish(&Terrains(rules))
}

/// The words and labels of a hex or a line.
#[derive(Default)]
struct Layers {
    words: Vec<String>,
    labels: Vec<String>,
}

struct Path {
    waypoints: Vec<Hex>,
    layers: Layers,
}

#[derive(Default)]
struct Reader {
    /// All the lines for one hex add up.
    hexes: BTreeMap<Hex, Layers>,
    lines: Vec<Path>,
    unknown: BTreeSet<String>,
}

impl Reader {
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
        if !(rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            return Ok(());
        }
        match hexes[..] {
            [] => Ok(()),
            [hex] => self.hexes.entry(hex).or_default().add(rest),
            _ => {
                let mut layers = Layers::default();
                layers.add(rest)?;
                self.lines.push(Path { waypoints: hexes, layers });
                Ok(())
            }
        }
    }

    fn finish(mut self, terrains: &Terrains<'_>) -> Result<(Tiles, Vec<String>)> {
        let mut drawing = Drawing::default();
        for (&hex, Layers { words, labels }) in &self.hexes {
            drawing.paint(hex, terrains.of_words(words));
            let is_ground = |word: &String| terrains.of_words(std::slice::from_ref(word)).is_some();
            let is_a_symbol = |word: &String| has_a_part_among(word, SYMBOLS);
            let others =
                words.iter().filter(|word| is_a_symbol(word) || !is_ground(word)).unique().collect_vec();
            drawing.note(hex, &others.iter().join(", "));
            self.unknown.extend(others.into_iter().filter(|word| !is_a_symbol(word)).cloned());
            for label in labels {
                drawing.label(hex, label);
            }
        }
        for Path { waypoints, layers } in &self.lines {
            let kind = layers.words.first().map_or("line", String::as_str);
            match Line::from_word(kind) {
                Ok(line) => drawing.draw(waypoints, line),
                Err(_) => self.unknown.extend(layers.words.first().cloned()),
            }
            let mut hexes = waypoints.windows(2).flat_map(|pair| pair[0].line_to(pair[1]));
            if let Some(first) = hexes.find(|&hex| drawing.has(hex)) {
                for label in &layers.labels {
                    drawing.note(first, &format!("{label} ({kind})"));
                }
            }
        }
        self.hexes.keys().try_for_each(|&hex| check_note("note", drawing.note_of(hex)))?;
        let unknown = listed_briefly(self.unknown);
        let warning = (!unknown.is_empty()).then(|| format!("Words that mean no terrain here: {unknown}"));
        Ok((drawing.finish(terrains.open()), Vec::from_iter(warning)))
    }
}

impl Layers {
    /// The bare words, and the texts in quotes that stand alone or after `name=`.
    fn add(&mut self, text: &str) -> Result<()> {
        let mut is_label = true;
        for (index, piece) in text.split(['"', '“', '”']).enumerate() {
            if index % 2 == 1 {
                self.labels.extend((is_label && !piece.trim().is_empty()).then(|| piece.to_owned()));
                continue;
            }
            let (bare, comment) = piece.split_once('#').map_or((piece, false), |(bare, _)| (bare, true));
            is_label = !bare.ends_with('=') || bare.to_lowercase().ends_with("name=");
            // Such as `size=2` and `rotate(30)`, which only say how to draw.
            let is_a_layer =
                |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains(['=', '(']);
            self.words.extend(bare.split_whitespace().filter(is_a_layer).map(str::to_lowercase));
            if comment {
                break;
            }
        }
        at_most("words for one hex", self.words.len() + self.labels.len(), 10_000)
    }
}

//! Which of a game's terrains other tools' words mean.

use super::WATER;
use crate::rules::travel::TravelRules;

/// The words for each terrain, after the names that a game may have for it, the nearest first. Where
/// a hex has words for several, the one listed first wins.
#[rustfmt::skip]
const TERRAINS: [(&[&str], &[&str]); 14] = [
    (&["underdark", "broken"], &["underdark", "cavern"]),
    (&["glacier", "arctic", "snow"], &["glacier", "ice"]),
    (&["mountain"], &["mountain", "volcano", "volcanoe", "volcanic", "peak", "ridge"]),
    (&["swamp"], &["swamp", "swamp2", "marsh", "wetland", "bog", "fen", "moor"]),
    (&["jungle", "forest"], &["jungle"]),
    (&["forest"], &["forest", "forested", "tree", "fir", "wood", "woodland", "mushroom", "fungal"]),
    (&["hills", "hill"], &["hill"]),
    (&["desert"], &["desert", "dune", "oasis", "cactus"]),
    (&["snow", "arctic"], &["snow", "snowfield", "tundra"]),
    (&["mud", "swamp"], &["mud"]),
    (&["broken", "hills", "hill"], &["broken", "badland", "rock", "rough", "barren", "dead", "cliff", "fin", "lava"]),
    (&["coastal", "open"], &["beach"]),
    (OPEN, &[
        "open", "clear", "grass", "grassland", "grassy", "plain", "field", "farmland", "cultivated", "grazing",
        "steppe", "savanna", "bush", "bushe", "brushland", "shrubland", "island",
    ]),
    (&[WATER], &["water", "ocean", "sea", "lake", "coastal", "reef", "shoal", "kelp"]),
];
const OPEN: &[&str] = &["open", "grassland"];

/// Colours and the like, which stand for a terrain only where no other word does.
#[rustfmt::skip]
const COLOURS: [(&[&str], &[&str]); 4] = [
    (OPEN, &[
        "light-green", "green", "soil", "light-soil", "dark-soil", "light-grey", "light-gray", "grey", "gray",
        "dark-grey", "dark-gray", "white", "red", "poisoned", "default", "empty", "coast", "flat",
    ]),
    (&["forest"], &["dark-green", "blue-green"]),
    (&["desert"], &["sand", "dust"]),
    (&[WATER], &["blue", "light-blue", "dark-blue"]),
];

pub(crate) struct Terrains<'a>(pub(crate) &'a TravelRules);

/// `forest-hill`, `green_hills` and `Forests` each have a part that is `forest` or `hill`.
pub(super) fn has_a_part_among(word: &str, terms: &[&str]) -> bool {
    word.split(['-', '_'])
        .any(|part| terms.contains(&part) || part.strip_suffix('s').is_some_and(|one| terms.contains(&one)))
}

impl<'a> Terrains<'a> {
    /// The ground of a hex that is given none.
    pub(crate) fn open(&self) -> &'a str {
        self.first_known(OPEN).or(self.0.terrain.keys().next().map(String::as_str)).unwrap_or(WATER)
    }

    fn first_known(&self, names: &[&'static str]) -> Option<&'a str> {
        names
            .iter()
            .find_map(|&name| if name == WATER { Some(WATER) } else { self.0.terrain_name(name).ok() })
    }

    /// The words are in small letters. One for a terrain outranks a colour.
    pub(crate) fn of_words(&self, words: &[String]) -> Option<&'a str> {
        let mut named =
            TERRAINS.iter().filter(|(_, terms)| words.iter().any(|word| has_a_part_among(word, terms)));
        let of_colour = |word: &String| {
            let (names, _) =
                COLOURS.iter().find(|(_, colours)| colours.contains(&word.replace('_', "-").as_str()))?;
            self.first_known(names)
        };
        (named.find_map(|(names, _)| self.first_known(names)))
            .or_else(|| words.iter().find_map(|word| self.0.terrain_name(word).ok()))
            .or_else(|| words.iter().rev().find_map(of_colour))
    }

    /// A name such as `Hills Forest Mixed`, in which water rules out all else.
    pub(crate) fn of_name(&self, name: &str) -> Option<&'a str> {
        let words: Vec<_> = name.split_whitespace().map(str::to_lowercase).collect();
        if words.first().is_some_and(|word| word == WATER) { Some(WATER) } else { self.of_words(&words) }
    }
}

//! Finding anything by a few letters of its name, typos and accents aside.

pub(crate) mod reference;
mod sources;

use std::collections::HashMap;

pub(crate) use self::sources::{Target, everything};

/// Something that can be found.
pub(crate) struct Findable<T> {
    pub(crate) target: T,
    pub(crate) title: String,
    /// "character", "spell".
    pub(crate) kind: &'static str,
    /// Searched too, though a word in the title counts for more.
    pub(crate) text: String,
}

/// Each different word is kept once, so a search compares few words however many things there are.
pub(crate) struct Index<T> {
    things: Vec<Findable<T>>,
    words: Vec<Word>,
}

struct Word {
    spelling: String,
    /// A bit for each letter in it, to rule out most words at a glance.
    letters: u64,
    /// The things that have it, and what its place in each costs.
    places: Vec<(u32, Cost)>,
}

/// How far a match is from perfect.
type Cost = u16;

const AS_A_BEGINNING: Cost = 1;
const WITHIN_A_WORD: Cost = 4;
const FOR_EACH_TYPO: Cost = 5;
const AS_THE_KIND: Cost = 2;
const IN_THE_TEXT: Cost = 3;
const NO_MATCH: Cost = Cost::MAX;
const MOST_WORDS_SOUGHT: usize = 8;
const LONGEST_WORD: usize = 32;

impl<T> Index<T> {
    /// Of things that match equally well, the earlier comes first.
    pub(crate) fn of(things: Vec<Findable<T>>) -> Self {
        let mut places = HashMap::<String, Vec<(u32, Cost)>>::new();
        for (index, thing) in (0..).zip(&things) {
            for (text, cost) in
                [(thing.title.as_str(), 0), (thing.kind, AS_THE_KIND), (&thing.text, IN_THE_TEXT)]
            {
                for word in words(&folded(text)) {
                    match places.get_mut(word) {
                        Some(places) if places.last().is_some_and(|(last, _)| *last == index) => {}
                        Some(places) => places.push((index, cost)),
                        None => drop(places.insert(word.to_owned(), vec![(index, cost)])),
                    }
                }
            }
        }
        let words = places.into_iter().map(|(spelling, places)| Word {
            letters: letters(&spelling),
            spelling,
            places,
        });
        Self { things, words: words.collect() }
    }

    /// The best of those that have every word of `query`.
    pub(crate) fn find(&self, query: &str, most: usize) -> Vec<&Findable<T>> {
        let (mut totals, query) = (vec![0; self.things.len()], folded(query));
        if words(&query).next().is_none() {
            return self.things.iter().take(most).collect();
        }
        for sought in words(&query).take(MOST_WORDS_SOUGHT) {
            for (total, cost) in totals.iter_mut().zip(self.costs(sought)) {
                *total = cost.saturating_add(*total);
            }
        }
        let matches = totals.into_iter().enumerate().filter(|&(_, total)| total != NO_MATCH);
        let ranked = matches.map(|(index, total)| (total, self.things[index].title.len(), index));
        itertools::Itertools::k_smallest(ranked, most).map(|(.., index)| &self.things[index]).collect()
    }

    /// For each thing, its best match for one word.
    fn costs(&self, sought: &str) -> Vec<Cost> {
        let (mut costs, sought_letters) = (vec![NO_MATCH; self.things.len()], letters(sought));
        let typos = typos_forgiven(sought);
        let likely =
            self.words.iter().filter(|word| (sought_letters & !word.letters).count_ones() as usize <= typos);
        for (word, cost) in likely.filter_map(|word| Some((word, cost(sought, &word.spelling, typos)?))) {
            for &(index, place) in &word.places {
                costs[index as usize] = costs[index as usize].min(cost + place);
            }
        }
        costs
    }
}

fn typos_forgiven(word: &str) -> usize {
    match word.len() {
        _ if word.bytes().any(|letter| letter.is_ascii_digit()) => 0,
        ..4 => 0,
        4..7 => 1,
        _ => 2,
    }
}

fn cost(sought: &str, word: &str, typos_forgiven: usize) -> Option<Cost> {
    match word.find(sought) {
        Some(0) => Some(if word == sought { 0 } else { AS_A_BEGINNING }),
        Some(_) if sought.len() > 2 => Some(WITHIN_A_WORD),
        _ if typos_forgiven == 0 || word.len() + typos_forgiven < sought.len() => None,
        _ => {
            // What was typed may be only the beginning, with a letter too few or too many.
            let ends = sought.len() - 1..=sought.len() + 1;
            let beginnings = ends.filter(|&end| end < word.len()).map(|end| (&word[..end], AS_A_BEGINNING));
            let near = beginnings.chain([(word, 0)]).filter_map(|(word, cost)| {
                let typos = strsim::osa_distance(sought, word);
                (typos <= typos_forgiven).then_some(typos as Cost * FOR_EACH_TYPO + cost)
            });
            near.min()
        }
    }
}

/// In small ASCII letters, so that "thorr" finds Þórr.
fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase()
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    let words = folded.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| &word[..word.len().min(LONGEST_WORD)])
}

fn letters(word: &str) -> u64 {
    word.bytes().fold(0, |bits, letter| bits | 1 << (letter % 43))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_comes_first_whatever_the_typos_and_accents() {
        let things = [
            ("Market day", "note", "Brann owes the miller"),
            ("Brann's axe", "commission", ""),
            ("Brann", "character", ""),
            ("Þórr", "character", ""),
            ("Zoë Greyford", "character", ""),
            ("Session 12", "session", ""),
            ("Drake", "monster", ""),
            ("Cart", "belonging", "No brake"),
        ];
        let things = things.map(|(title, kind, text)| Findable {
            target: (),
            title: title.to_owned(),
            kind,
            text: text.to_owned(),
        });
        let index = Index::of(things.into());
        for (query, found) in [
            ("brann", &["Brann", "Brann's axe", "Market day"][..]),
            ("barnn", &["Brann", "Brann's axe", "Market day"]),
            ("axe bran", &["Brann's axe"]),
            ("THORR", &["Þórr"]),
            ("zoe gryeferd", &["Zoë Greyford"]),
            ("ford", &["Zoë Greyford"]),
            ("miler", &["Market day"]),
            ("brann note", &["Market day"]),
            ("brake", &["Cart", "Drake"]),
            ("session 13", &[]),
            ("dragon", &[]),
        ] {
            assert_eq!(
                index.find(query, 9).iter().map(|thing| &thing.title).collect::<Vec<_>>(),
                found,
                "{query}"
            );
        }
    }
}

//! The properties between `---` lines at the top of a note. People write much there that is not
//! YAML, so each property is read by itself, and one that cannot be is kept as it was typed.

use saphyr_parser::{Event, Parser};

use crate::words::same_name;

#[derive(Debug, Clone, Default)]
pub(super) struct FrontMatter(pub(super) Vec<Property>);

#[derive(Debug, Clone)]
pub(super) struct Property {
    pub(super) key: String,
    /// Always text. What is nested is flattened to `key: value`.
    pub(super) values: Vec<String>,
    is_a_list: bool,
}

impl FrontMatter {
    /// A note's properties, and the rest of it.
    pub(super) fn part(note: &str) -> (Self, &str) {
        let mut lines = note.split_inclusive('\n');
        let Some(first) =
            lines.by_ref().find(|line| !line.trim().is_empty()).filter(|line| line.trim() == "---")
        else {
            return (Self::default(), note);
        };
        let mut read = note.len() - note.trim_start().len() + first.trim_start().len();
        let mut chunks = Vec::<String>::new();
        for line in lines {
            read += line.len();
            match chunks.last_mut() {
                _ if matches!(line.trim_end(), "---" | "...") => {
                    return (Self(chunks.iter().map(|chunk| Property::of(chunk)).collect()), &note[read..]);
                }
                Some(chunk) if line.starts_with([' ', '\t', '-', '\n', ']']) => chunk.push_str(line),
                _ => chunks.push(line.to_owned()),
            }
        }
        (Self::default(), note)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|property| same_name(&property.key, key))
    }

    pub(super) fn values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let found = self.0.iter().filter(move |property| same_name(&property.key, key));
        found.flat_map(|property| &property.values).map(String::as_str)
    }

    pub(super) fn first<'a>(&'a self, key: &'a str) -> Option<&'a str> {
        self.values(key).next()
    }

    /// A list, which may be written as one text with `separators` between its items.
    pub(super) fn list(&self, keys: &[&str], separators: &[char]) -> Vec<String> {
        let mut items = Vec::new();
        for property in self.0.iter().filter(|property| keys.iter().any(|key| same_name(&property.key, key)))
        {
            let separators = if property.is_a_list { &[] } else { separators };
            let parts = property.values.iter().flat_map(|value| value.split(separators));
            let marks: &[char] = if property.is_a_list { &[' '] } else { &[' ', '[', ']', '"'] };
            items.extend(parts.map(|part| part.trim_matches(marks).to_owned()));
        }
        items
    }

    pub(super) fn says(&self, key: &str, answer: bool) -> bool {
        let words = if answer { ["true", "yes"] } else { ["false", "no"] };
        self.first(key).is_some_and(|value| words.iter().any(|word| same_name(word, value)))
    }
}

impl Property {
    fn of(chunk: &str) -> Self {
        let (key, rest) = chunk.split_once(':').unwrap_or(("", chunk));
        let typed: Vec<_> = rest
            .lines()
            .map(|line| line.trim().trim_start_matches("- ").trim())
            .filter(|line| !line.is_empty())
            .collect();
        // To YAML a bare link is a list in a list, and a bare tag a comment.
        let is_bare = typed
            .iter()
            .any(|line| line.starts_with("[[") || line.starts_with("![[") || line.starts_with('#'));
        let parsed = if is_bare { None } else { flattened(chunk) };
        let as_typed = || {
            let values = typed.iter().map(|line| line.trim_matches(['"', '\'']).to_owned()).collect();
            (values, rest.lines().next().is_some_and(|line| line.trim().is_empty()))
        };
        let (mut values, is_a_list) = parsed.unwrap_or_else(as_typed);
        values.retain(|value: &String| !matches!(value.trim(), "" | "~" | "null" | "-"));
        Self { key: key.trim().trim_matches(['"', '\'']).to_owned(), values, is_a_list }
    }
}

/// The values of a map with one key, and whether they were a list. YAML's references are not
/// followed, so they cannot multiply.
fn flattened(yaml: &str) -> Option<(Vec<String>, bool)> {
    enum Within {
        List,
        /// With the key that awaits its value.
        Map(Option<String>),
    }
    let (mut open, mut values, mut is_a_list) = (Vec::new(), Vec::new(), false);
    for event in Parser::new_from_str(yaml) {
        let depth = open.len();
        match event.ok()?.0 {
            Event::MappingStart(..) => open.push(Within::Map(None)),
            Event::SequenceStart(..) => {
                is_a_list = true;
                open.push(Within::List);
            }
            Event::MappingEnd | Event::SequenceEnd => {
                open.pop();
                if let Some(Within::Map(key)) = open.last_mut() {
                    *key = None;
                }
            }
            Event::Scalar(text, ..) => match open.last_mut()? {
                Within::Map(key @ None) => *key = Some(text.into_owned()),
                Within::Map(key) => {
                    let key = key.take().filter(|_| depth > 1);
                    values.push(key.map_or_else(|| text.to_string(), |key| format!("{key}: {text}")));
                }
                Within::List => values.push(text.into_owned()),
            },
            Event::Alias(_) => return None,
            _ => {}
        }
    }
    Some((values, is_a_list))
}

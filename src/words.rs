//! Names, keywords and small turns of phrase shared by every layer.

use std::fmt::Display;

/// Whether two names are the same to a person: letter case, outer spaces and typography aside.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (a.trim(), b.trim());
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    folded(a) == folded(b)
}

/// The one spelling that all which are the [`same_name`] share.
pub(crate) fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.trim().to_ascii_lowercase();
    }
    // An accent may be part of its letter or follow it, and editors curl apostrophes unasked.
    use unicode_normalization::UnicodeNormalization;
    let straight = |letter| if matches!(letter, '’' | '‘') { '\'' } else { letter };
    name.trim().nfkd().map(straight).flat_map(char::to_lowercase).collect()
}

/// What a name sorts by, so that "Guard 2" comes before "Guard 10".
pub(crate) fn sort_key(name: &str) -> String {
    use itertools::Itertools;
    let folded = folded(name);
    let runs = folded.chars().chunk_by(char::is_ascii_digit);
    let padded = runs.into_iter().map(|(is_number, run)| match (is_number, String::from_iter(run)) {
        (true, number) => format!("{number:0>10}"),
        (false, words) => words,
    });
    padded.collect()
}

/// Whether `text` holds every word of `query`, in any order and letter case.
pub(crate) fn mentions(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// "1 day", "3 days".
pub(crate) fn count(amount: i64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(amount), if amount == 1 { "" } else { "s" })
}

/// "1,320", with a true minus sign.
pub(crate) fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "+3", "0", "−2".
pub(crate) fn signed(number: i64) -> String {
    format!("{}{}", if number > 0 { "+" } else { "" }, grouped(number))
}

/// "Ann, Bo and Cy".
pub(crate) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first forty, and how many more there are.
pub(crate) fn listed_briefly(items: impl IntoIterator<Item = impl Display>) -> String {
    const MOST: usize = 40;
    let mut items = items.into_iter();
    let mut first: Vec<_> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    if let more @ 1.. = items.count() {
        first.push(format!("{more} more"));
    }
    listed(first)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// An enum with one spelling for commands and the campaign file, and one for people.
pub(crate) trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn key(self) -> &'static str;

    fn label(self) -> &'static str;

    /// Takes either spelling, in any letter case.
    fn from_word(word: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|keyword| same_name(keyword.key(), word) || same_name(keyword.label(), word));
        found.copied().ok_or_else(|| {
            let keys: Vec<_> = Self::ALL.iter().map(|keyword| keyword.key()).collect();
            format!("\"{word}\" is not one of {}", keys.join(", "))
        })
    }
}

/// Declares a [`Keyword`] enum from lines of `Variant = "key", "Label";`. The first is the default.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $key:literal, $label:literal;)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $name { $($variant),+ }

        impl $crate::words::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn key(self) -> &'static str {
                match self { $(Self::$variant => $key),+ }
            }

            fn label(self) -> &'static str {
                match self { $(Self::$variant => $label),+ }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                <Self as $crate::words::Keyword>::ALL[0]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::words::Keyword::label(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::words::Keyword::key(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let word = <String as serde::Deserialize>::deserialize(deserializer)?;
                $crate::words::Keyword::from_word(&word).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use keywords;

/// Splits `3w 2d` or `2 crowns, 1f` into amounts and their units; `None` if it is not of that shape.
pub(crate) fn amounts_with_units(text: &str) -> Option<Vec<(&str, &str)>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let mut terms = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (amount, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != ',' && c != '.')?);
        let after = after.trim_start();
        let (unit, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        if amount.is_empty() || unit.is_empty() {
            return None;
        }
        terms.push((amount, unit));
        rest = after.trim_start_matches(is_gap);
        rest = rest.strip_prefix("and ").unwrap_or(rest);
    }
    (!terms.is_empty()).then_some(terms)
}

/// Reads a whole number as people type it: `1,200`, `+3`, `−2`.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim().replace('−', "-");
    let commas_group_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    commas_group_thousands.then(|| text.replace(',', "").parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_in_any_case_beyond_ascii() {
        assert!(same_name("Þóra", " þÓRA "));
        assert!(same_name("Ann\u{a0}O’Dell", "ann o'dell"));
        assert!(!same_name("Þóra", "Thora"));
    }

    #[test]
    fn names_sort_by_their_numbers_and_without_their_accents() {
        let mut names = ["Guard 10", "Zed", "guard 2", "Émile", "Guard"];
        names.sort_by_key(|name| sort_key(name));
        assert_eq!(names, ["Émile", "Guard", "guard 2", "Guard 10", "Zed"]);
    }

    #[test]
    fn numbers_and_lists_read_as_prose() {
        assert_eq!(grouped(-1_234_567), "−1,234,567");
        assert_eq!([signed(3), signed(0), count(1, "day"), count(2, "day")], ["+3", "0", "1 day", "2 days"]);
        assert_eq!([listed(["A"]), listed(["A", "B", "C"])], ["A", "A, B and C"]);
    }
}

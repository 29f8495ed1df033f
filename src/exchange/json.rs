//! JSON files, ours and other tools'.

use std::path::Path;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::campaign::FORMAT;
use crate::files;
use crate::refusal::{Refusal, Result, at_most, in_plain_words};

const LARGEST_FILE: usize = 256 << 20;
/// A value takes up to hundreds of times the room in memory that it does as text.
const MOST_VALUES: usize = 1_000_000;
/// A campaign is read straight into its entries, so it may have more in all, though not in any one.
const MOST_VALUES_OF_A_CAMPAIGN: usize = 20_000_000;
/// The version of our calendar files that this program writes, and the newest that it reads.
pub(super) const VERSION: i64 = 1;
pub(super) const CAMPAIGN_FORMAT: &str = "dungeon-daybook-campaign";
pub(super) const CALENDAR_FORMAT: &str = "dungeon-daybook-calendar";

pub(crate) struct JsonFile {
    name: String,
    text: String,
    head: Head,
}

/// How our own files say what they are.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Head {
    format: String,
    version: Whole,
}

impl JsonFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::of(path.display().to_string(), files::read_text(path, LARGEST_FILE)?)
    }

    pub(crate) fn of(name: String, text: String) -> Result<Self> {
        let text = without_raw_controls(text);
        let head = match serde_json::from_str(&text) {
            Err(error) if !error.is_data() => return Err(not_json(error).in_context(name)),
            head => head.unwrap_or_default(),
        };
        let file = Self { name, text, head };
        let Head { format, version: Whole(version) } = &file.head;
        let newest = if file.is_a_campaign() { FORMAT.into() } else { VERSION };
        if [CAMPAIGN_FORMAT, CALENDAR_FORMAT].contains(&format.as_str()) && *version > newest {
            let cause = format!(
                "a newer Dungeon Daybook wrote this (version {version}; this one reads up to {newest})"
            );
            return Err(file.refusal(cause));
        }
        Ok(file)
    }

    pub(crate) fn is_a_campaign(&self) -> bool {
        self.head.format == CAMPAIGN_FORMAT
    }

    pub(super) fn refusal(&self, cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(cause).in_context(&self.name)
    }

    /// Hands over the contents, and names the file in any refusal.
    pub(super) fn interpret<T>(&self, reader: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        parse(&self.text).and_then(|value| reader(&value)).map_err(|refusal| self.refusal(refusal))
    }

    /// For a whole campaign, which may be too large to be held as plain values first.
    pub(super) fn campaign<T: DeserializeOwned>(&self) -> Result<T> {
        let (all, in_one_part) = count_values(&self.text);
        at_most("values", all, MOST_VALUES_OF_A_CAMPAIGN)?;
        at_most("values in one entry", in_one_part, MOST_VALUES)?;
        let mut deserializer = serde_json::Deserializer::from_str(&self.text);
        serde_path_to_error::deserialize(&mut deserializer)
            .map_err(|error| Refusal::new(in_plain_words(error)))
    }
}

fn not_json(error: serde_json::Error) -> Refusal {
    Refusal::new(format!("this is not JSON: {error}"))
}

pub(super) fn parse(text: &str) -> Result<Value> {
    at_most("values", count_values(text).0, MOST_VALUES)?;
    serde_json::from_str(text).map_err(not_json)
}

/// Each byte, and whether it is within a string.
fn scan(text: &str) -> impl Iterator<Item = (u8, bool)> {
    let (mut is_within, mut is_escaped) = (false, false);
    text.bytes().map(move |byte| {
        is_within ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        (byte, is_within)
    })
}

/// Without building any: in all, and in the largest item of any of the file's own members.
fn count_values(text: &str) -> (usize, usize) {
    let (mut all, mut depth, mut in_this, mut in_largest) = (0, 0_usize, 0, 0);
    for (byte, _) in scan(text).filter(|(_, is_within)| !is_within) {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b',' => {}
            _ => continue,
        }
        let is_new = usize::from(!matches!(byte, b']' | b'}'));
        all += is_new;
        in_this = if depth > 2 { in_this + is_new } else { 0 };
        in_largest = in_largest.max(in_this);
    }
    (all, in_largest)
}

/// Tables that were typed by hand have tabs and line breaks in their strings.
fn without_raw_controls(text: String) -> String {
    let is_raw = |(byte, is_within): (u8, bool)| is_within && byte < b' ';
    if !scan(&text).any(is_raw) {
        return text;
    }
    let bytes = scan(&text).map(|scanned| if is_raw(scanned) { b' ' } else { scanned.0 });
    String::from_utf8(bytes.collect()).unwrap_or(text)
}

/// Empty for anything but text.
pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Empty for anything but a list.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number up to a billion, perhaps written as text.
pub(super) fn real(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| text(value).trim().parse().ok()).filter(|number| number.abs() <= 1e9)
}

pub(super) fn whole(value: &Value) -> Option<i64> {
    real(value).filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// A switch, however a web form stored it.
pub(super) fn is_on(value: &Value) -> bool {
    value == true || value == "true" || whole(value) == Some(1)
}

/// A refusal says where in the file the fault is.
pub(super) fn typed<T: DeserializeOwned>(value: &Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| Refusal::new(in_plain_words(error)))
}

/// A number that web forms may have stored as text, or left blank for zero.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Real(pub(super) f64);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Whole(pub(super) i64);

impl<'de> Deserialize<'de> for Real {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = match &value {
            Value::Null => Some(0.0),
            Value::String(text) if text.trim().is_empty() => Some(0.0),
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        let number = number.filter(|number: &f64| number.abs() <= 1e9);
        number.map(Self).ok_or_else(|| D::Error::custom(format!("{value} is no number up to a billion")))
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Real::deserialize(deserializer)? {
            Real(number) if number.fract() == 0.0 => Ok(Self(number as i64)),
            Real(number) => Err(D::Error::custom(format!("{number} is no whole number"))),
        }
    }
}

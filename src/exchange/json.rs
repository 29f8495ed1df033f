//! JSON files, ours and other tools'.

use std::path::Path;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::campaign::FORMAT;
use crate::files;
use crate::refusal::{Refusal, Result, at_most, in_plain_words};

const LARGEST_FILE: usize = 256 << 20;
const MOST_VALUES: usize = 20_000_000;
/// The version of our calendar files that this program writes, and the newest that it reads.
pub(super) const VERSION: i64 = 1;
pub(super) const CAMPAIGN_FORMAT: &str = "dungeon-daybook-campaign";
pub(super) const CALENDAR_FORMAT: &str = "dungeon-daybook-calendar";

pub(crate) struct JsonFile {
    name: String,
    value: Value,
}

impl JsonFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let (name, text) = (path.display().to_string(), files::read_text(path, LARGEST_FILE)?);
        let value = at_most("values", files::values_in_json(&text), MOST_VALUES)
            .and_then(|()| {
                serde_json::from_str(&text)
                    .map_err(|error| Refusal::new(format!("this is not JSON: {error}")))
            })
            .map_err(|refusal| refusal.in_context(&name))?;
        Ok(Self { name, value })
    }

    pub(crate) fn is_a_campaign(&self) -> bool {
        self.value["format"] == CAMPAIGN_FORMAT
    }

    /// Hands over the contents, and names the file in any refusal.
    pub(super) fn interpret<T>(&self, reader: impl FnOnce(&Value) -> Result<T>) -> Result<T> {
        let is_ours = self.is_a_campaign() || self.value["format"] == CALENDAR_FORMAT;
        let newest = if self.is_a_campaign() { FORMAT.into() } else { VERSION };
        let read = match self.value["version"].as_i64() {
            Some(version) if is_ours && version > newest => Err(Refusal::new(format!(
                "a newer Dungeon Daybook wrote this (version {version}; this one reads up to {newest})"
            ))),
            _ => reader(&self.value),
        };
        read.map_err(|refusal| refusal.in_context(&self.name))
    }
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

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Gate, Record};
use crate::campaign::{Campaign, EntryId};
use crate::refusal::Result;

/// One of the game's figures, replaced for the whole campaign.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HouseRule {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// It holds only from its entry's date.
    #[serde(default)]
    pub(crate) dated: bool,
}

impl Record for HouseRule {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        self.key = self.key.trim().to_lowercase();
        // A form, and many a script, gives a number or a yes as text.
        let wants_text = gate.rules().figure(&self.key).is_none_or(Value::is_string);
        if let Some(plain) =
            self.value.as_str().filter(|_| !wants_text).and_then(|text| text.trim().parse().ok())
        {
            self.value = plain;
        }
        gate.rules().with(&self.key, &self.value).map(|_| ())
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn is_dated(&self) -> bool {
        self.dated
    }

    fn describe(&self, _: &Campaign) -> String {
        let value = self.value.as_str().map_or_else(|| self.value.to_string(), str::to_owned);
        format!("House rule: {} is {value}", self.key)
    }
}

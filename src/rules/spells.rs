//! The book's spells.

use serde::Deserialize;

use super::tables::{flag, table};

#[derive(Debug, Deserialize)]
pub(crate) struct Spell {
    pub(crate) path: String,
    pub(crate) level: i64,
    pub(crate) name: String,
    #[serde(deserialize_with = "flag")]
    pub(crate) crafting: bool,
}

table!(pub(crate) SPELLS: Spell = "darkest/spells.csv");

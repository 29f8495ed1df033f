//! The book's monsters.

use serde::Deserialize;

use super::tables::table;
use crate::words::same_name;

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Monster {
    pub(crate) name: String,
    pub(crate) level: i64,
    pub(crate) speed: i64,
    pub(crate) hit_points: i64,
}

table!(pub(crate) MONSTERS: Monster = "darkest/monsters.csv");

pub(crate) fn monster(name: &str) -> Option<&'static Monster> {
    MONSTERS.iter().find(|monster| same_name(&monster.name, name))
}

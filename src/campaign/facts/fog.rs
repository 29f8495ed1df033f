//! The game master's brush on the fog.

use serde::{Deserialize, Serialize};

use super::{Affected, Context, Record, sort_once};
use crate::calendar::Moment;
use crate::campaign::{Campaign, EntryId, PartyId};
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::travel::Hex;
use crate::words::grouped;

const MOST_HEXES: usize = 360_000;

/// Ground that the players learn of without walking it. Its places stay hidden.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapReveal {
    pub(crate) hexes: Vec<Hex>,
    /// The fog comes back over them instead, until they are seen again.
    #[serde(default)]
    pub(crate) hide: bool,
    /// Left out, every party.
    pub(crate) party: Option<PartyId>,
}

impl Record for MapReveal {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.hexes);
        Ok(())
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        if self.hexes.is_empty() {
            return Err(Refusal::of("hexes", "name at least one hex"));
        }
        at_most("hexes", self.hexes.len(), MOST_HEXES)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn describe(&self, _: &Campaign) -> String {
        let hexes = match self.hexes.len() {
            1 => format!("hex {}", self.hexes[0]),
            many => format!("{} hexes", grouped(many as i64)),
        };
        format!("The fog {} {hexes}", if self.hide { "covers" } else { "lifts from" })
    }
}

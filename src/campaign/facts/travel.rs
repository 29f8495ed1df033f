use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Gate, Record, links, tidy_name};
use crate::calendar::Day;
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::travel::{Leg, Miles, Rest, Weather};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Journey {
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    pub(crate) legs: Vec<Leg>,
    #[serde(default)]
    pub(crate) rest: Rest,
    /// A day that is not listed is clear.
    #[serde(default)]
    pub(crate) weather: BTreeMap<Day, Weather>,
}

impl Journey {
    pub(crate) const MOST_DAYS: usize = 10_000;

    pub(crate) fn miles(&self) -> Miles {
        self.legs.iter().map(|leg| leg.miles).sum()
    }
}

impl Record for Journey {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        tidy_name("name", &mut self.name)?;
        gate.some_of("who", &mut self.who)?;
        if self.legs.is_empty() {
            return Err(Refusal::of("legs", "a journey needs at least one leg"));
        }

        at_most("legs", self.legs.len(), 5000)?;
        at_most("weather", self.weather.len(), Self::MOST_DAYS)?;
        for leg in &mut self.legs {
            leg.terrain = gate.rules().travel.terrain_name(&leg.terrain)?.to_owned();
        }
        Ok(())
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|traveller| traveller.entry() != gone);
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {} miles, {}", self.name, self.miles(), campaign.names(&self.who))
    }
}

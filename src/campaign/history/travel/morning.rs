//! What a game is told about a day on the road, and what it answers.

use super::{Group, Itinerary};
use crate::calendar::Day;
use crate::campaign::facts::Journey;
use crate::campaign::{Campaign, CreatureId};
use crate::rules::Rules;
use crate::rules::travel::{Ahead, Stage, Weather, stages};

/// A group about to begin a day.
pub(crate) struct Morning<'a> {
    pub(crate) campaign: &'a Campaign,
    pub(crate) rules: &'a Rules,
    pub(crate) journey: &'a Journey,
    pub(crate) group: &'a Group,
    pub(crate) day: Day,
    pub(crate) weather: Weather,
    /// A traveller's days on the road. Only those before today are settled.
    pub(crate) itinerary: &'a dyn Fn(CreatureId) -> Option<&'a Itinerary>,
}

impl Morning<'_> {
    pub(super) fn stages<'l>(&self, ahead: Ahead<'l>) -> Vec<Stage<'l>> {
        let marching = self.rules.marching();
        stages(ahead, |leg| self.journey.typed_miles(leg, marching), |walk| marching.miles(self, walk))
    }
}

/// What a day on the road does to one traveller.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Toll {
    /// It counts towards fatigue. Otherwise it is neither a march nor a rest.
    pub(crate) tires: bool,
    /// Beyond an ordinary day's march.
    pub(crate) forced_hours: i64,
}

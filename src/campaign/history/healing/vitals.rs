//! A game's own count of a creature's strength. The body's simulation keeps the wounds, statuses and
//! deaths, and follows the game's [`Vitals`] for hit points where it has them.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;

use super::{RestTaken, Rests};
use crate::calendar::Moment;
use crate::campaign::facts::Creature;
use crate::campaign::history::experience::Career;
use crate::campaign::history::house_rules::RulesOverTime;
use crate::campaign::history::{CreatureAt, Event, Replay, Warning};
use crate::campaign::{Campaign, CreatureId, Entries, EntryId, JourneyId, Order};
use crate::rules::abilities::Scores;
use crate::rules::healing::Condition;
use crate::rules::{Explained, Rules, Working};

/// One creature's strength through the whole story, past and forecast.
pub(crate) trait Vitals: Any + Debug + Send + Sync {
    /// In order.
    fn turns(&self) -> Vec<VitalsTurn>;

    fn findings(&self) -> (&[Event], &[Warning]);

    fn hit_points(&self, creature: &CreatureAt<'_>) -> Explained<i64>;

    /// Its part of the penalty to all actions.
    fn penalty(&self, creature: &CreatureAt<'_>) -> Working;

    fn speed(&self, unhindered: Explained<i64>, creature: &CreatureAt<'_>) -> Explained<i64>;

    /// When it holds up those that it travels with, in order.
    fn slowed(&self) -> &[Range<Moment>];

    /// The first moment from `at` on with nothing left to recover from; `None` if none is in sight.
    fn fit_from(&self, at: Moment) -> Option<Moment>;

    fn gains_from(&self, rest: &RestTaken) -> bool;

    /// Whether an illness runs at a moment or later, so that moving the clock can roll dice for it.
    fn is_ill_from(&self, at: Moment) -> bool;
}

/// How the body stands, from one place in the story on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct VitalsTurn {
    pub(crate) order: Order,
    /// The entry that brings it about.
    pub(crate) source: Option<EntryId>,
    pub(crate) hit_points_lost: i64,
    pub(crate) condition: Condition,
}

/// What a day of a journey asks of one traveller.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RoadDay {
    pub(crate) journey: JourneyId,
    pub(crate) sets_out: Moment,
    /// Beyond an ordinary day's march.
    pub(crate) forced_hours: i64,
    pub(crate) is_fed: bool,
}

impl RoadDay {
    pub(crate) const USUAL_HOURS: i64 = 8;
}

/// All that vitals are worked out from.
pub(crate) struct Patient<'a> {
    pub(crate) id: CreatureId,
    pub(crate) creature: &'a Creature,
    pub(crate) campaign: &'a Campaign,
    pub(crate) rests: &'a Rests,
    /// Only the days that ask something of it.
    pub(crate) road: &'a [RoadDay],
    /// Dice that the program rolled ahead count only before this.
    pub(crate) clock: Moment,
    pub(in crate::campaign::history) career: &'a Career,
    pub(in crate::campaign::history) rules: &'a RulesOverTime,
}

impl<'a> Patient<'a> {
    pub(crate) fn entries(&self) -> Entries<'a> {
        self.campaign.about(self.id)
    }

    pub(crate) fn rules(&self, at: Moment) -> &'a Rules {
        self.rules.at(at)
    }

    pub(crate) fn next_change_of_rules(&self, after: Moment) -> Option<Moment> {
        self.rules.next_change(after)
    }

    pub(crate) fn level(&self, at: Moment) -> i64 {
        self.career.stage_at(at).growth.level
    }

    pub(crate) fn scores(&self, at: Moment) -> &'a Scores {
        &self.career.stage_at(at).growth.scores
    }

    pub(crate) fn max_hp(&self, at: Moment) -> i64 {
        self.career.stage_at(at).max_hp
    }
}

impl<'a> CreatureAt<'a> {
    /// For the game whose vitals they are.
    pub(crate) fn vitals<V: Vitals>(&self) -> Option<&'a V> {
        let vitals: &dyn Any = self.life.body.vitals.as_deref()?;
        vitals.downcast_ref()
    }
}

/// A creature's rests, and its vitals if the game keeps any.
pub(in crate::campaign::history) fn of(
    id: CreatureId,
    career: &Career,
    road: &[RoadDay],
    replay: &Replay<'_>,
) -> (Rests, Option<Box<dyn Vitals>>) {
    let (campaign, rules, clock) = (replay.campaign, replay.rules, replay.latest_now);
    let rests = Rests::of(id, road, campaign, rules);
    let vitals = campaign.get(id).ok().and_then(|creature| {
        rules.at(Moment::FIRST).recovery().vitals(&Patient {
            id,
            creature,
            campaign,
            rests: &rests,
            road,
            clock,
            career,
            rules,
        })
    });
    (rests, vitals)
}

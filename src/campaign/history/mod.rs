//! Everything that follows from the facts, past and forecast. It is worked out for each change,
//! by [`replay`], and then only looked up.

mod agenda;
mod belongings;
mod characters;
mod coins;
mod combat;
mod counters;
mod courses;
mod crafting;
mod creature_at;
mod downtime;
mod experience;
mod figures;
mod findings;
mod healing;
mod house_rules;
mod lasting;
mod money;
mod parties;
mod played;
mod replay;
mod review;
mod roster;
mod rule_effects;
mod sessions;
mod shifts;
mod stale;
mod travel;
mod visits;
mod warnings;

use std::sync::Arc;

use imbl::{OrdMap, OrdSet};

pub(crate) use self::agenda::{Advance, Event, Happening};
use self::belongings::Gear;
pub(crate) use self::belongings::Holding;
pub(crate) use self::combat::{Fight, Side};
pub(crate) use self::counters::CounterAt;
pub(crate) use self::courses::CourseTaken;
pub(crate) use self::crafting::{Estimate, Job, JobStatus};
pub(crate) use self::creature_at::CreatureAt;
use self::experience::Career;
use self::findings::Findings;
pub(crate) use self::healing::{
    Affliction, Patient, Prospect, RestTaken, RoadDay, Supply, Vitals, VitalsTurn, Wound,
};
use self::healing::{Body, Checkpoint};
pub(crate) use self::house_rules::RulesOverTime;
pub(crate) use self::money::LedgerLine;
use self::money::Purse;
use self::parties::Memberships;
pub(crate) use self::played::PastChange;
pub(crate) use self::replay::Replay;
pub(crate) use self::roster::{Doing, Muster, RosterLine, Wait};
pub(crate) use self::rule_effects::RuleEffect;
pub(crate) use self::shifts::Shift;
pub(crate) use self::travel::{
    DaySpent, Itinerary, Morning, PlaceNames, RoadEncounter, Toll, TravelDay, Traveller, Trip, WholeJourney,
};
pub(crate) use self::warnings::{Concern, Warning};
use super::facts::Holder;
use super::{Campaign, CreatureId, Entry, EntryId, JourneyId};
use crate::calendar::{Calendar, Moment, Span};
use crate::money::Coinage;
use crate::refusal::Result;
use crate::rules::Rules;

/// A copy shares everything with the original, and so costs next to nothing.
#[derive(Debug, Clone)]
pub(crate) struct History {
    campaign: Campaign,
    rules: Arc<RulesOverTime>,
    lives: Lives,
    /// Everyone but the nameless monsters, by name.
    roster: Roster,
    /// The player characters among them.
    players: Roster,
    /// Likewise the animals.
    animals: Roster,
    /// The notes and payments that come round again.
    recurring: OrdSet<EntryId>,
    trips: OrdMap<JourneyId, Arc<Trip>>,
    jobs: Jobs,
    purses: OrdMap<Holder, Arc<Purse>>,
    findings: Findings,
}

type Roster = OrdSet<(Arc<str>, CreatureId)>;
type Lives = OrdMap<CreatureId, Life>;
type Jobs = OrdMap<EntryId, Arc<Job>>;

/// One creature's share of the history.
#[derive(Debug, Clone)]
struct Life {
    entry: Arc<Entry>,
    /// What it sorts by on the roster, if it is there.
    listed_as: Option<Arc<str>>,
    memberships: Memberships,
    career: Arc<Career>,
    gear: Arc<Gear>,
    itinerary: Arc<Itinerary>,
    body: Arc<Body>,
    /// Only a long life has one.
    checkpoint: Option<Arc<Checkpoint>>,
    /// The commissions and projects that it works on, in the order of beginning.
    jobs: Arc<lasting::Lasting<Arc<Job>>>,
}

impl History {
    fn empty(campaign: Campaign, rules: Arc<RulesOverTime>) -> Self {
        let (lives, roster, players, animals, recurring, trips, jobs, purses, findings) = Default::default();
        Self { campaign, rules, lives, roster, players, animals, recurring, trips, jobs, purses, findings }
    }

    pub(crate) fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub(crate) fn calendar(&self) -> &Calendar {
        self.campaign.calendar()
    }

    pub(crate) fn now(&self) -> Moment {
        self.campaign.now()
    }

    pub(crate) fn rules_at(&self, at: Moment) -> &Rules {
        self.rules.at(at)
    }

    pub(crate) fn coins(&self) -> &Coinage {
        &self.rules.at(Moment::FIRST).coins
    }

    pub(crate) fn round_length(&self) -> Span {
        self.campaign.header().ruleset.round_length()
    }

    /// The time of day, with its seconds only while rounds are counted.
    pub(crate) fn clock(&self) -> String {
        let now = self.now();
        if self.fights_under_way(now).next().is_some() { now.clock() } else { now.to_the_minute().clock() }
    }

    /// Reads a length of time, in which a round is as long as the campaign's game has it.
    pub(crate) fn read_span(&self, text: &str, week: Span) -> Result<Span> {
        Span::parse_with(text, week, self.round_length())
    }

    /// Reads a typed date; one without a time means sunrise.
    pub(crate) fn read_moment(&self, text: &str) -> Result<Moment> {
        self.calendar().parse(text, self.now(), self.rules_at(self.now()).day.sunrise)
    }

    pub(crate) fn trip(&self, id: JourneyId) -> Option<&Trip> {
        self.trips.get(&id).map(Arc::as_ref)
    }

    pub(crate) fn trips(&self) -> impl ExactSizeIterator<Item = &Trip> + Clone {
        self.trips.iter().map(|(_, trip)| &**trip)
    }

    pub(crate) fn trips_under_way(&self, at: Moment) -> impl Iterator<Item = &Trip> {
        self.trips().filter(move |trip| trip.away.contains(&at))
    }

    pub(crate) fn job(&self, id: impl Into<EntryId>) -> Option<&Job> {
        self.jobs.get(&id.into()).map(Arc::as_ref)
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> + Clone {
        self.jobs.iter().map(|(_, job)| &**job)
    }
}

impl Life {
    fn of(entry: Arc<Entry>, career: Arc<Career>) -> Self {
        let (listed_as, memberships, gear, itinerary, body, checkpoint, jobs) = Default::default();
        Self { entry, listed_as, memberships, career, gear, itinerary, body, checkpoint, jobs }
    }
}

/// The items, of a list in date order, that have begun by `at`.
fn up_to<T>(items: &[T], at: Moment, date: impl Fn(&T) -> Moment) -> &[T] {
    &items[..items.partition_point(|item| date(item) <= at)]
}

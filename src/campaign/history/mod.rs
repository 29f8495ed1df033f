//! Everything that follows from the facts, past and forecast. It is derived once for each change,
//! at a cost that follows the number of entries, and then only looked up.
//!
//! Each stage reads only those before it: rules, careers, belongings, journeys, bodies, benches, purses.

mod agenda;
mod belongings;
mod characters;
mod coins;
mod combat;
mod crafting;
mod experience;
mod healing;
mod house;
mod house_rules;
mod magic;
mod money;
mod moves;
mod parties;
mod recap;
mod standing;
mod travel;
mod warnings;

use std::collections::BTreeMap;

pub(crate) use self::agenda::{Advance, Event, Happening};
pub(crate) use self::belongings::Holding;
use self::belongings::Holdings;
pub(crate) use self::combat::{Aim, Fight};
pub(crate) use self::crafting::{Job, Status};
use self::experience::Career;
use self::healing::Body;
pub(crate) use self::healing::{Affliction, Supply, Wound, time_left};
pub(crate) use self::house::{CourseTaken, HouseSheet};
use self::house_rules::RulesOverTime;
pub(crate) use self::money::LedgerLine;
use self::money::Purses;
pub(crate) use self::moves::Move;
pub(crate) use self::standing::Standing;
use self::travel::Itinerary;
pub(crate) use self::travel::{TravelDay, Trip};
pub(crate) use self::warnings::{Concern, Warning};
use super::facts::{Note, Repeat};
use super::{Campaign, CreatureId, EntryId, Id, JourneyId};
use crate::calendar::{Calendar, Moment};
use crate::money::Coinage;
use crate::refusal::Result;
use crate::rules::Rules;

#[derive(Debug)]
pub(crate) struct History {
    campaign: Campaign,
    rules: RulesOverTime,
    lives: BTreeMap<CreatureId, Life>,
    /// Everyone but the nameless monsters, by name.
    roster: Vec<CreatureId>,
    recurring_notes: Vec<Id<Note>>,
    trips: BTreeMap<JourneyId, Trip>,
    jobs: BTreeMap<EntryId, Job>,
    holdings: Holdings,
    purses: Purses,
    findings: Findings,
}

/// One creature's share of the history.
#[derive(Debug)]
struct Life {
    career: Career,
    itinerary: Itinerary,
    body: Body,
    /// The commissions and projects that it works on, in the order of beginning.
    jobs: Vec<EntryId>,
    /// Every belonging that it ever has.
    held: Vec<EntryId>,
}

/// What the stages notice on their way.
#[derive(Debug, Default)]
struct Findings {
    events: Vec<Event>,
    warnings: Vec<Warning>,
}

/// What every stage reads and reports to.
struct Replay<'a> {
    campaign: &'a Campaign,
    rules: &'a RulesOverTime,
    /// How far the clock of any party has come.
    latest_now: Moment,
    findings: Findings,
}

impl History {
    /// Fails only where the facts together cannot be computed, as for a traveller without speed.
    pub(crate) fn derive(mut campaign: Campaign) -> Result<Self> {
        let rules = RulesOverTime::of(&campaign)?;
        campaign.coins = rules.first.coins.clone().into();
        let latest_now = campaign.parties().values().map(|party| party.now).max().unwrap_or_default();
        let mut replay =
            Replay { campaign: &campaign, rules: &rules, latest_now, findings: Findings::default() };
        let mut lives: BTreeMap<_, _> = campaign
            .creatures()
            .map(|(id, creature)| (id, Life::of(Career::replay(id, creature, &mut replay))))
            .collect();
        let is_an_extra =
            |id: CreatureId| campaign.get(id).is_ok_and(|creature| creature.encounter.is_some());
        let holdings = Holdings::replay(&mut lives, &mut replay);
        let trips = travel::replay(&mut lives, &holdings, &mut replay)?;
        for (&id, life) in &mut lives {
            let ward = |save, at| crafting::ward(holdings.of(id, life, at), save, &campaign);
            let found = (replay.findings.events.len(), replay.findings.warnings.len());
            life.body = Body::replay(id, &life.career, &life.itinerary, &ward, &mut replay);
            // What becomes of a nameless monster is nobody's news.
            if is_an_extra(id) {
                replay.findings.events.truncate(found.0);
                replay.findings.warnings.truncate(found.1);
            }
        }
        let jobs = crafting::replay(&mut lives, &mut replay)?;
        let purses = Purses::replay(&jobs, &mut replay);
        lives.keys().for_each(|&who| coins::review(who, &mut replay));
        let mut findings = replay.findings;
        findings
            .events
            .retain(|event| !event.needs_life().is_some_and(|who| lives[&who].body.is_dead_at(event.at)));
        findings.events.sort_unstable();
        let mut roster: Vec<_> = lives.keys().copied().filter(|&id| !is_an_extra(id)).collect();
        roster.sort_by_cached_key(|&id| campaign.name(id).to_lowercase());
        let recurring_notes = campaign
            .all::<Note>()
            .filter(|(_, _, note)| note.repeats != Repeat::Never)
            .map(|(id, ..)| id)
            .collect();
        let mut history =
            Self { campaign, rules, lives, roster, recurring_notes, trips, jobs, holdings, purses, findings };
        // These need whole sheets, which exist only now.
        let reviewed = [history.review_magic(), history.review_makers(), history.review_item_uses()].concat();
        history.findings.warnings.extend(reviewed);
        Ok(history)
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

    /// Reads a typed date; one without a time means sunrise.
    pub(crate) fn read_moment(&self, text: &str) -> Result<Moment> {
        self.calendar().parse(text, self.now(), self.rules_at(self.now()).day.sunrise)
    }

    pub(crate) fn trip(&self, id: JourneyId) -> Option<&Trip> {
        self.trips.get(&id)
    }

    pub(crate) fn trips(&self) -> impl Iterator<Item = &Trip> + Clone {
        self.trips.values()
    }

    pub(crate) fn job(&self, id: impl Into<EntryId>) -> Option<&Job> {
        self.jobs.get(&id.into())
    }

    pub(crate) fn jobs(&self) -> impl Iterator<Item = &Job> + Clone {
        self.jobs.values()
    }
}

impl Life {
    fn of(career: Career) -> Self {
        Self {
            career,
            itinerary: Itinerary::default(),
            body: Body::default(),
            jobs: Vec::new(),
            held: Vec::new(),
        }
    }
}

/// The items, of a list in date order, that have begun by `at`.
fn up_to<T>(items: &[T], at: Moment, date: impl Fn(&T) -> Moment) -> &[T] {
    &items[..items.partition_point(|item| date(item) <= at)]
}

//! A creature's body over time: hit points, wounds, statuses, illness, care and death.

mod affliction;
mod ailments;
mod condition;
mod death;
mod prospect;
mod rests;
mod simulation;
mod statuses;
pub(super) mod vitals;
mod wound;

use std::ops::Range;
use std::sync::Arc;

use self::death::Death;
use self::simulation::BodySimulation;
use self::statuses::Statuses;
use super::findings::Origin;
use super::stale::Stale;
use super::{CreatureAt, History, Replay};
use crate::calendar::Moment;
use crate::campaign::facts::Injury;
use crate::campaign::paged::Paged;
use crate::campaign::{Entry, InjuryId};
use crate::rules::healing::{Care, Condition, Recovery, Vigour};
use crate::rules::{Explained, Figure, Source, Working};

pub(crate) use self::affliction::Affliction;
pub(crate) use self::ailments::Supply;
pub(crate) use self::prospect::Prospect;
pub(crate) use self::rests::{RestTaken, Rests};
pub(super) use self::simulation::Checkpoint;
pub(crate) use self::statuses::ActiveStatus;
pub(crate) use self::vitals::{Patient, RoadDay, Vitals, VitalsTurn};
pub(crate) use self::wound::Wound;

/// A copy shares nearly all with the original, as a checkpoint needs.
#[derive(Debug, Clone, Default)]
pub(super) struct Body {
    phases: Paged<Phase>,
    /// The few of those that change its care or its condition.
    turns_of_health: Paged<Phase>,
    /// Oldest first.
    wounds: Paged<Arc<Wound>>,
    statuses: Statuses,
    afflictions: Vec<Arc<Affliction>>,
    deaths: Vec<Death>,
    rests: Rests,
    /// Its strength, in a game that counts that in its own way.
    pub(super) vitals: Option<Arc<dyn Vitals>>,
}

/// A stretch of time in which nothing changes but hit points coming back.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Phase {
    from: Moment,
    lost: Vigour,
    recovery: Recovery,
    care: Care,
    condition: Condition,
}

impl Phase {
    const UNHURT: Self = Self {
        from: Moment::FIRST,
        lost: Vigour(0),
        recovery: Recovery::UpAndAbout,
        care: Care::Treated,
        condition: Condition::Conscious,
    };

    fn is_laid_up(&self) -> bool {
        self.care == Care::BedRest || self.condition != Condition::Conscious
    }
}

impl Body {
    /// Whether an illness runs at a moment or later.
    pub(super) fn is_ill_from(&self, at: Moment) -> bool {
        self.afflictions.iter().any(|affliction| affliction.ends.is_none_or(|ends| ends >= at))
            || self.vitals.as_ref().is_some_and(|vitals| vitals.is_ill_from(at))
    }

    fn begin(&mut self, phase: Phase) {
        let last = self.phases.last().unwrap_or(&Phase::UNHURT);
        if (last.care, last.condition) != (phase.care, phase.condition) {
            self.turns_of_health.push(phase);
        }
        self.phases.push(phase);
    }

    fn phase_at(&self, at: Moment) -> Phase {
        self.phases.last_where(|phase| phase.from <= at).copied().unwrap_or(Phase::UNHURT)
    }

    fn phases_after(&self, at: Moment) -> impl Iterator<Item = &Phase> + Clone {
        self.phases.iter_from(self.phases.partition_point(|phase| phase.from <= at))
    }

    /// Oldest first.
    fn wounds_open_at(&self, at: Moment) -> impl Iterator<Item = &Wound> + Clone {
        let taken = self.wounds.partition_point(|wound| wound.taken() <= at);
        let oldest = taken.checked_sub(1).map_or(0, |latest| self.wounds[latest].oldest_open);
        self.wounds.range(oldest..taken).map(Arc::as_ref).filter(move |wound| wound.is_open_at(at))
    }

    fn place_of_wound(&self, injury: &Entry) -> Option<usize> {
        let place = self.wounds.partition_point(|wound| wound.order() < injury.order());
        (self.wounds.iter_from(place).next()?.order() == injury.order()).then_some(place)
    }

    fn wound_mut(&mut self, place: usize) -> &mut Wound {
        Arc::make_mut(&mut self.wounds[place])
    }

    fn affliction_mut(&mut self, place: usize) -> &mut Affliction {
        Arc::make_mut(&mut self.afflictions[place])
    }

    fn shrink_to_fit(&mut self) {
        self.phases.shrink_to_fit();
        self.turns_of_health.shrink_to_fit();
        self.wounds.shrink_to_fit();
    }

    pub(super) fn is_dead_at(&self, at: Moment) -> bool {
        self.phase_at(at).condition == Condition::Dead
    }

    /// `applies` may ask only about care and condition.
    fn periods_where(&self, applies: fn(&Phase) -> bool) -> impl Iterator<Item = Range<Moment>> {
        let mut phases = self.turns_of_health.iter();
        std::iter::from_fn(move || {
            let start = phases.find(|phase| applies(phase))?.from;
            Some(start..phases.find(|phase| !applies(phase)).map_or(Moment::LAST, |phase| phase.from))
        })
    }

    pub(super) fn time_dead(&self) -> impl Iterator<Item = Range<Moment>> {
        self.periods_where(|phase| phase.condition == Condition::Dead)
    }

    /// When it is in bed, unconscious or dead.
    pub(super) fn unfit_for_work(&self) -> impl Iterator<Item = Range<Moment>> {
        self.periods_where(Phase::is_laid_up)
    }

    /// A journey matters to a body only if it is laid up at some moment of it.
    pub(super) fn minds_being_away(&self, away: &Range<Moment>) -> bool {
        let on_the_eve = self.phases.partition_point(|phase| phase.from < away.start).saturating_sub(1);
        self.phases.iter_from(on_the_eve).take_while(|phase| phase.from <= away.end).any(Phase::is_laid_up)
    }
}

impl History {
    pub(super) fn renew_bodies(&mut self, stale: &mut Stale, replay: &mut Replay<'_>) {
        for &who in &stale.bodies {
            if let Some(life) = self.lives.get_mut(&who) {
                let (rests, vitals) = vitals::of(who, &life.career, &life.itinerary.road, replay);
                let turns = vitals.as_ref().map(|vitals| vitals.turns());
                let (mut body, checkpoint) = BodySimulation::run(who, life, turns, stale.since, replay);
                if let Some((events, warnings)) = vitals.as_ref().map(|vitals| vitals.findings()) {
                    for event in events {
                        replay.happens(event.at, event.what);
                    }
                    replay.warn_of(warnings.to_vec());
                }
                body.shrink_to_fit();
                let body = Body { rests, vitals: vitals.map(Arc::from), ..body };
                if !body.unfit_for_work().eq(life.body.unfit_for_work()) {
                    stale.workers.insert(who);
                }
                let down = body.periods_where(|phase| phase.condition != Condition::Conscious);
                life.itinerary.report_falls(who, down, replay);
                (life.body, life.checkpoint) = (Arc::new(body), checkpoint);
                // What becomes of a nameless monster is nobody's news.
                if life.listed_as.is_none() {
                    replay.discard();
                }
            }

            replay.file(Origin::Body(who));
        }
    }

    pub(crate) fn wound(&self, id: InjuryId) -> Option<&Wound> {
        let Injury { who, .. } = self.campaign.get(id).ok()?;
        let body = &self.lives.get(who)?.body;
        Some(&body.wounds[body.place_of_wound(self.campaign.entry(id).ok()?)?])
    }

    /// When the last of the party who is hurt and can recover is fit; `None` if nobody is.
    pub(crate) fn everyone_fit(&self, at: Moment) -> Option<Explained<Moment>> {
        let patients: Vec<_> = self
            .party(at)
            .filter(CreatureAt::is_a_patient)
            .filter_map(|member| Some((member.fit_at()?, member.name())))
            .collect();
        let (last, _) = *patients.iter().max()?;
        let working = patients.iter().fold(Working::new(Source::Ruling(8)), |working, &(fit, name)| {
            working.step(name.to_owned(), Figure::Moment(fit))
        });
        Some(working.total("The last of them", Figure::Moment(last)).gives(last))
    }
}

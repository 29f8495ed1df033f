//! A creature's body over time: hit points, wounds, statuses, illness, care and death.

mod affliction;
mod ailments;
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
use crate::refusal::{Refusal, Result};
use crate::rules::healing::{Care, Condition, Recovery, Status, Vigour};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{capitalised, same_name};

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

impl<'a> CreatureAt<'a> {
    pub(crate) fn condition(&self) -> Condition {
        self.life.body.phase_at(self.at).condition
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.condition() != Condition::Dead
    }

    pub(crate) fn can_act(&self) -> bool {
        self.condition() == Condition::Conscious
    }

    pub(crate) fn care(&self) -> Care {
        self.life.body.phase_at(self.at).care
    }

    pub(crate) fn hit_points(&self) -> Explained<i64> {
        if let Some(vitals) = &self.life.body.vitals {
            return vitals.hit_points(self);
        }
        let (phase, rules) = (self.life.body.phase_at(self.at), self.rules());
        let mut working = rules
            .working(Source::Ruling(8), &["healing.hit-points", "day"])
            .step("Unhurt", Figure::Number(self.life.career.stage_at(self.at).max_hp));
        if phase.lost > Vigour(0) || matches!(phase.recovery, Recovery::ByTheRound(_)) {
            let missing = Vigour(phase.lost.0 - phase.recovery.between(phase.from, self.at, rules).0)
                .hit_points_missing()
                .max(0);
            let since = self.history.calendar().short_moment(phase.from, self.at);
            working.push(format!("Down, as of {since}"), Figure::Signed(-phase.lost.hit_points_missing()));
            let (active, resting) = (rules.healing.hit_points_active, rules.healing.hit_points_resting);
            let rate = match phase.recovery {
                Recovery::Stopped => "None come back".to_owned(),
                Recovery::UpAndAbout => format!("Back at {active} an hour, {resting} asleep"),
                Recovery::Resting => format!("Back at {resting} an hour"),
                Recovery::ByTheRound(gain) if gain.0 < 0 => "Bled, round by round".to_owned(),
                Recovery::ByTheRound(_) => "Regenerated".to_owned(),
            };
            working.push(rate, Figure::Signed(phase.lost.hit_points_missing() - missing));
        }
        working.summed("Hit points", Figure::Number)
    }

    /// Every wound, healed, open or yet to come.
    pub(crate) fn all_wounds(&self) -> impl DoubleEndedIterator<Item = &'a Wound> + Clone + use<'a> {
        self.life.body.wounds.iter().map(Arc::as_ref)
    }

    /// Those open, oldest first.
    pub(crate) fn wounds(&self) -> impl Iterator<Item = &'a Wound> + Clone + use<'a> {
        self.life.body.wounds_open_at(self.at)
    }

    /// To all actions; zero or negative.
    pub(crate) fn penalty(&self) -> Explained<i64> {
        let vitals = self.life.body.vitals.as_ref();
        let mut working =
            vitals.map_or_else(|| Working::new(Source::Ruling(8)), |vitals| vitals.penalty(self));
        for wound in self.wounds() {
            let (left, parts) = (wound.parts_left(self.at).count(), wound.injury().parts.len());
            let mended = if left < parts { format!(", {left} of {parts} parts left") } else { String::new() };
            working
                .push(format!("{}{mended}", wound.injury().name), Figure::Signed(wound.penalty_at(self.at)));
        }
        for affliction in self.afflictions() {
            let name = format!(
                "{}, {}",
                capitalised(&affliction.exposure().to),
                affliction.step_at(self.at).progress.stage
            );
            working = working.modifier(name, affliction.symptoms_at(self.at).penalty());
            self.rules().mark(&mut working, &[&format!("illnesses.{}.", affliction.exposure().to)]);
        }
        for active in self.statuses().filter(|active| active.status == Status::Penalty) {
            working.push("For a time", Figure::Signed(-active.amount));
        }
        working.summed("To all actions", Figure::Signed)
    }

    /// What is gone for good, unless it is regrown: each part's name, with its wound.
    pub(crate) fn losses(&self) -> impl Iterator<Item = (&'a Wound, &'a str)> + use<'a> {
        let at = self.at;
        let maimings = self.all_wounds().filter(move |wound| wound.has_losses && wound.taken() <= at);
        maimings.flat_map(move |wound| {
            let lost = wound.treatable_parts(at).filter(|&part| wound.injury().anatomy(part).is_lost);
            lost.map(move |part| (wound, wound.injury().part_names()[part].as_str()))
        })
    }

    /// Whether it is alive, and is wounded, ill, short of hit points or otherwise not itself.
    pub(crate) fn is_a_patient(&self) -> bool {
        let phase = self.life.body.phase_at(self.at);
        phase.condition != Condition::Dead
            && (phase.lost > Vigour(0)
                || self
                    .life
                    .body
                    .vitals
                    .as_ref()
                    .is_some_and(|vitals| vitals.fit_from(self.at) != Some(self.at))
                || self.wounds().next().is_some()
                || self.afflictions().next().is_some()
                || self
                    .statuses()
                    .any(|active| active.status.is_an_ailment() && active.status != Status::AfterEffect))
    }

    /// The first moment from now on with no wound or illness and all its hit points; `None` if
    /// none comes. An illness whose dice are still to fall counts at its likely length.
    pub(crate) fn fit_at(&self) -> Option<Moment> {
        let body = &self.life.body;
        let mut at = self
            .afflictions()
            .try_fold(self.at, |at, affliction| Some(at.max(self.likely_end(affliction)?)))?;
        loop {
            let wounds = body.wounds_open_at(at).map(|wound| wound.ends.unwrap_or(Moment::LAST));
            let statuses = body
                .statuses
                .at(at)
                .filter(|active| active.status.is_an_ailment())
                .filter(|active| active.period.end < Moment::LAST || active.status.is_senseless());
            let mut later = wounds.chain(statuses.map(|active| active.period.end)).max().unwrap_or(at);
            if let Some(vitals) = &body.vitals {
                later = vitals.fit_from(later)?;
            } else if body.phase_at(later).lost > Vigour(0) {
                later = body.phases_after(later).find(|phase| phase.lost == Vigour(0))?.from;
            }
            if later == at {
                return (!body.is_dead_at(at) && !body.is_bleeding_or_dying(at) && at < Moment::LAST)
                    .then_some(at);
            }
            at = later;
        }
    }

    /// When its hit points or its penalty change course.
    pub(crate) fn turning_points(&self) -> impl Iterator<Item = Moment> + use<'a> {
        self.life.body.phases.iter().map(|phase| phase.from)
    }

    /// When its present or last trouble began.
    pub(crate) fn unwell_since(&self) -> Moment {
        let is_well = |at| Self { at, ..*self }.is_alive() && !Self { at, ..*self }.is_a_patient();
        let phases = &self.life.body.phases;
        let earlier = phases
            .range(0..phases.partition_point(|phase| phase.from <= self.at))
            .rev()
            .map(|phase| phase.from);
        earlier.skip_while(|&at| is_well(at)).take_while(|&at| !is_well(at)).last().unwrap_or(self.at)
    }

    pub(crate) fn bed_rest(&self) -> impl Iterator<Item = Range<Moment>> + use<'a> {
        self.life
            .body
            .periods_where(|phase| phase.care == Care::BedRest && phase.condition != Condition::Dead)
    }

    pub(crate) fn time_dead(&self) -> impl Iterator<Item = Range<Moment>> + use<'a> {
        self.life.body.time_dead()
    }

    /// The injury that `name` means: one that is open, or else the latest.
    pub(crate) fn injury_named(&self, name: &str) -> Result<InjuryId> {
        let is_named =
            |wound: &&Wound| same_name(&wound.injury().name, name) || wound.id().entry().tag() == name;
        let meant = self.wounds().find(is_named).or_else(|| self.all_wounds().rfind(is_named));
        meant
            .map(Wound::id)
            .ok_or_else(|| Refusal::of("injury", format!("{} has no injury called \"{name}\"", self.name())))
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

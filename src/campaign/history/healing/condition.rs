//! How a creature's body stands at one moment.

use std::ops::Range;
use std::sync::Arc;

use super::Wound;
use crate::calendar::Moment;
use crate::campaign::InjuryId;
use crate::campaign::history::CreatureAt;
use crate::refusal::{Refusal, Result};
use crate::rules::healing::{Care, Condition, Recovery, Status, Vigour};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{capitalised, same_name};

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

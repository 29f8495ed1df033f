//! One poison or disease in one body, check by check.

use std::sync::Arc;

use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Exposure, Fact, MOST_CHECKS};
use crate::campaign::history::{CreatureAt, History, up_to};
use crate::campaign::{Entry, Id};
use crate::dice::chance_of_at_least;
use crate::rules::healing::{Illness, Outlook, Progress, Symptoms, Trend};
use crate::rules::turns::FIGHT_LAPSES;
use crate::rules::{Explained, Rules};

#[derive(Debug, Clone)]
pub(crate) struct Affliction {
    entry: Arc<Entry>,
    pub(crate) illness: Illness,
    /// The first is the exposure's.
    steps: Vec<Step>,
    /// `None` while its end is not known.
    pub(crate) ends: Option<Moment>,
    /// The next check, as far as the replay has come.
    pub(super) due: Option<Moment>,
    /// The time that the next check was away when the patient died.
    paused: Option<Span>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub(crate) from: Moment,
    pub(crate) progress: Progress,
    /// How many checks have been made, the exposure's included.
    pub(crate) checks: usize,
    pub(crate) next_check: Option<Moment>,
}

impl Affliction {
    pub(super) fn begin(entry: Arc<Entry>, illness: Illness, progress: Progress, rules: &Rules) -> Self {
        let at = entry.at;
        let mut affliction = Self { entry, illness, steps: Vec::new(), ends: None, due: None, paused: None };
        affliction.reach(Some(progress), at, rules);
        affliction
    }

    /// Goes on from a check, to a stage or to its end.
    pub(super) fn reach(&mut self, progress: Option<Progress>, at: Moment, rules: &Rules) {
        let Some(progress) = progress else { return self.end(at) };
        let checks = self.steps.last().map_or(0, |last| last.checks) + 1;
        let wait =
            self.illness.symptoms(progress.stage).until_the_check(rules).filter(|_| checks < MOST_CHECKS);
        self.due = wait.map(|wait| at + wait);
        self.steps.push(Step { from: at, progress, checks, next_check: self.due });
    }

    pub(super) fn end(&mut self, at: Moment) {
        (self.ends, self.due, self.paused) = (Some(at), None, None);
    }

    pub(super) fn latest(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    pub(super) fn halt(&mut self, at: Moment) {
        let latest = self.latest();
        self.steps.push(Step {
            from: at,
            progress: Progress { trend: Trend::Recovering, ..latest.progress },
            ..latest
        });
    }

    pub(super) fn delay(&mut self, at: Moment, by: Span) {
        self.paused = self.paused.map(|left| left + by);
        self.move_check(at, self.due.map(|due| due + by));
    }

    pub(super) fn pause(&mut self, at: Moment, is_dead: bool) {
        if is_dead && let Some(due) = self.due {
            self.paused = Some((due - at).max(Span(0)));
            self.move_check(at, None);
        } else if let Some(left) = self.paused.take_if(|_| !is_dead) {
            self.move_check(at, Some(at + left));
        }
    }

    fn move_check(&mut self, at: Moment, to: Option<Moment>) {
        self.due = to;
        self.steps.push(Step { from: at, next_check: to, ..self.latest() });
    }

    pub(crate) fn id(&self) -> Id<Exposure> {
        Id::new(self.entry.id)
    }

    pub(crate) fn exposure(&self) -> &Exposure {
        let Fact::Exposure(exposure) = &self.entry.fact else { unreachable!("only an exposure makes ill") };
        exposure
    }

    pub(crate) fn began(&self) -> Moment {
        self.entry.at
    }

    pub(crate) fn penetration(&self) -> i64 {
        self.exposure().penetration.unwrap_or(self.illness.penetration.into())
    }

    pub(crate) fn runs_at(&self, at: Moment) -> bool {
        self.began() <= at && self.ends.is_none_or(|ends| at < ends)
    }

    pub(crate) fn step_at(&self, at: Moment) -> Step {
        up_to(&self.steps, at, |step| step.from).last().copied().unwrap_or(self.steps[0])
    }

    /// When it first shows, which is when players learn of it.
    pub(crate) fn onset(&self) -> Option<Moment> {
        self.steps.iter().map(|step| step.from).find(|&at| self.symptoms_at(at).show())
    }

    pub(crate) fn symptoms_at(&self, at: Moment) -> Symptoms {
        self.illness.symptoms(self.step_at(at).progress.stage)
    }
}

/// The odds of an affliction from one moment on.
pub(crate) struct Prognosis {
    pub(crate) save: Explained<i64>,
    /// That a check goes against the patient.
    pub(crate) chance: f64,
    pub(crate) outlook: Outlook,
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn all_afflictions(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a Affliction> + Clone + use<'a> {
        self.life.body.afflictions.iter().map(Arc::as_ref)
    }

    pub(crate) fn afflictions(&self) -> impl Iterator<Item = &'a Affliction> + Clone + use<'a> {
        let at = self.at;
        self.all_afflictions().filter(move |affliction| affliction.runs_at(at))
    }

    pub(crate) fn prognosis(&self, affliction: &Affliction) -> Prognosis {
        let (step, save) =
            (affliction.step_at(self.at), self.rules().medicine().save(affliction.illness.kind, *self));
        let chance = chance_of_at_least(save.value - affliction.penetration());
        let wait = step.next_check.map_or(Span(0), |due| (due - self.at).max(Span(0)));
        Prognosis {
            save,
            chance,
            outlook: affliction.illness.outlook(step.progress, wait, chance, self.rules()),
        }
    }

    /// Whether dice that are still to fall decide when it is fit.
    pub(crate) fn is_undecided(&self) -> bool {
        self.is_alive() && self.afflictions().any(|affliction| affliction.ends.is_none())
    }

    /// When it ends or, while dice are still to fall, when it is likely to.
    pub(super) fn likely_end(&self, affliction: &Affliction) -> Option<Moment> {
        affliction.ends.or_else(|| Some(self.at + self.prognosis(affliction).outlook.likely_time()?))
    }

    /// A poison that is still getting worse and is checked again within rounds, and when.
    pub(crate) fn fast_illness(&self) -> Option<(&'a str, Moment)> {
        let checks = self.afflictions().filter_map(|affliction| {
            let step = affliction.step_at(self.at);
            let is_fast = affliction.symptoms_at(self.at).until_the_check(self.rules())? <= FIGHT_LAPSES;
            let due = step
                .next_check
                .filter(|&due| is_fast && due >= self.at && step.progress.trend == Trend::Succumbing)?;
            Some((affliction.exposure().to.as_str(), due))
        });
        checks.min_by_key(|(_, due)| *due)
    }
}

impl History {
    pub(crate) fn affliction(&self, id: Id<Exposure>) -> Option<&Affliction> {
        let who = self.campaign.get(id).ok()?.who;
        self.lives
            .get(&who)?
            .body
            .afflictions
            .iter()
            .map(Arc::as_ref)
            .find(|affliction| affliction.id() == id)
    }
}

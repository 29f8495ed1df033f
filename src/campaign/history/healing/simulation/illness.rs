//! Exposures and their checks. The app's roll for a check counts only once the clock has passed
//! it, so that no forecast gives away dice that have not fallen.

use std::sync::Arc;

use super::BodySimulation;
use crate::calendar::Moment;
use crate::campaign::facts::Exposure;
use crate::campaign::history::healing::Affliction;
use crate::campaign::history::{Concern, Happening};
use crate::campaign::{Entry, EntryId};
use crate::games::Exposed;
use crate::rules::healing::{Progress, Trend};
use crate::words::Keyword;

impl BodySimulation<'_, '_> {
    /// A tie goes to the illness.
    fn is_a_hit(&self, affliction: &Affliction, check: usize) -> bool {
        let (at, kind, campaign, rules) =
            (self.state.now.from, affliction.illness.kind, self.replay.campaign, self.rules());
        let (growth, charms) = (&self.career.stage_at(at).growth, self.gear.charms_at(at).collect());
        let own = rules
            .medicine()
            .bare_save(kind, &Exposed { creature: self.creature, growth, charms, campaign, rules });
        let spells = self.state.body.statuses.bonuses(kind.key(), (at, EntryId::LAST), campaign);
        let dc = own + spells.iter().map(|(_, amount)| amount).sum::<i64>();
        affliction.exposure().roll(check) + affliction.penetration() >= dc
    }

    pub(super) fn expose(&mut self, exposure: &Exposure, entry: &Arc<Entry>) {
        let illness = match self.rules().illness(&exposure.to) {
            Ok((_, illness)) => illness.clone(),
            Err(_) => {
                return self.replay.warn(
                    entry.id,
                    Concern::Flagged(format!("The rules no longer know {}", exposure.to)),
                    Moment::LAST,
                );
            }
        };
        let earlier = self
            .state
            .running
            .iter()
            .copied()
            .find(|&index| self.state.body.afflictions[index].exposure().to == exposure.to);
        let stage = earlier
            .map(|index| self.state.body.afflictions[index].latest().progress.stage)
            .unwrap_or_default();
        let affliction = Affliction::begin(
            entry.clone(),
            illness,
            Progress { stage, trend: Trend::Succumbing },
            self.rules(),
        );
        if self.is_a_hit(&affliction, 0) {
            if let Some(index) = earlier {
                self.state.body.affliction_mut(index).end(entry.at);
            }
            self.state.running.push(self.state.body.afflictions.len());
            self.state.body.afflictions.push(Arc::new(affliction));
        }
    }

    /// When its next check is, if the roll for it is known.
    fn decided_check(&self, index: usize) -> Option<Moment> {
        let affliction = &self.state.body.afflictions[index];
        let is_typed = affliction.latest().checks < affliction.exposure().rolls.len();
        affliction.due.filter(|&due| is_typed || due < self.replay.latest_now)
    }

    pub(super) fn next_check(&self) -> Option<Moment> {
        self.state.running.iter().filter_map(|&index| self.decided_check(index)).min()
    }

    pub(super) fn make_checks(&mut self) {
        let at = self.state.now.from;
        for index in self.state.running.clone() {
            if self.decided_check(index).is_some_and(|due| due <= at) {
                self.announce_check(index);
                let (affliction, rules) = (&self.state.body.afflictions[index], self.rules());
                let step = affliction.latest();
                let outcome = step.progress.after(self.is_a_hit(affliction, step.checks));
                if outcome != Some(step.progress) {
                    self.replay.happens(at, Happening::IllnessTurns(affliction.id().entry(), outcome));
                }
                self.state.body.affliction_mut(index).reach(outcome, at, rules);
            }
        }
    }

    /// Puts a check that has no typed roll on the agenda.
    pub(super) fn announce_check(&mut self, index: usize) {
        let affliction = &self.state.body.afflictions[index];
        let step = affliction.latest();
        if let Some(due) = affliction.due.filter(|_| step.checks >= affliction.exposure().rolls.len()) {
            let could_kill = affliction.illness.could_kill(step.progress);
            let is_asked = could_kill || self.replay.rules.at(due).healing.ask_for_checks;
            if is_asked || due >= self.replay.latest_now {
                self.replay.happens(
                    due,
                    Happening::CheckDue { exposure: affliction.id().entry(), could_kill, is_asked },
                );
            }
        }
    }
}

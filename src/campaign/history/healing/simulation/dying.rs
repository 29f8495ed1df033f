//! Death, the rounds of grace after it, and return to life.

use super::BodySimulation;
use crate::calendar::Span;
use crate::campaign::facts::Role;
use crate::campaign::history::healing::Death;
use crate::campaign::history::{Concern, Happening};
use crate::rules::Feature;
use crate::rules::healing::Status;

impl BodySimulation<'_, '_> {
    pub(super) fn death(&mut self) -> Option<&mut Death> {
        self.state.body.deaths.last_mut().filter(|death| death.revived.is_none())
    }

    fn grace(&self) -> Span {
        self.rules().medicine().grace(&self.creature.race, self.rules())
    }

    pub(super) fn die(&mut self) {
        let at = self.state.now.from;
        let has_a_soul = self.creature.role != Role::Animal && self.rules().uses(Feature::Healing);
        self.state.body.deaths.push(Death::new(at, has_a_soul.then(|| self.grace())));
        self.replay.happens(at, Happening::Dies(self.who));
        self.replay.warn(self.state.last_entry, Concern::Dies(self.who, at), at);
    }

    /// Calls the soul back, so that a body which is fit for it lives.
    pub(super) fn recall_soul(&mut self) {
        let grace_ends = self.state.now.from + self.grace();
        if let Some(death) = self.death() {
            (death.has_a_soul, death.grace_ends) = (true, grace_ends);
        }
    }

    pub(super) fn revive(&mut self) {
        let at = self.state.now.from;
        if self.death().is_none() {
            return self.replay.warn(
                self.state.last_entry,
                Concern::Flagged(format!("{} is not dead then", self.replay.campaign.name(self.who))),
                at,
            );
        }
        self.recall_soul();
        self.state.now.lost = self.state.now.lost.min(self.bearable(0));
        self.state.body.statuses.end(at, |active| matches!(active.status, Status::Dying | Status::Bleeding));
        for &index in &self.state.running {
            let affliction = self.state.body.affliction_mut(index);
            if affliction.symptoms_at(at).fatal {
                affliction.end(at);
            }
        }
    }
}

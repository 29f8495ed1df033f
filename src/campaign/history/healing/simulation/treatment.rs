//! What each remedy does to a body.

use std::sync::Arc;

use super::BodySimulation;
use crate::calendar::{Moment, Span};
use crate::campaign::EntryId;
use crate::campaign::facts::Cure;
use crate::campaign::history::Concern;
use crate::campaign::history::healing::ailments::Ailment;
use crate::campaign::history::healing::{ActiveStatus, Affliction};
use crate::rules::healing::{Complaint, Remedy, Status, Treatment, Vigour, next_round};

/// An ailment that ends once a cure has had its time.
#[derive(Debug, Clone)]
pub(super) struct Pending {
    pub(super) at: Moment,
    ailment: Ailment,
}

impl BodySimulation<'_, '_> {
    pub(super) fn treat(&mut self, cure: &Cure, id: EntryId) {
        let (at, Some(remedy)) = (self.state.now.from, cure.remedy(self.replay.campaign)) else { return };
        match self.state.body.treated_by(cure, remedy, at, self.rules()) {
            Ok(ailments) => self.apply(remedy, cure, ailments, id),
            Err(reason) => self.replay.warn(id, Concern::Flagged(reason), at),
        }
        self.finish_cures();
    }

    fn apply(&mut self, remedy: &'static Remedy, cure: &Cure, ailments: Vec<Ailment>, id: EntryId) {
        let at = self.state.now.from;
        let mut works = at + remedy.delay(cure.roll, self.rules());
        let ends = cure
            .lasts
            .or(remedy.duration(cure.level.unwrap_or(1), self.rules()))
            .map_or(Moment::LAST, |lasts| at + lasts);
        let mut staunched = remedy.amount;
        if remedy.treatment == Treatment::Bandage {
            // Each takes a round.
            works = at.max(next_round(self.state.bandaged));
            self.state.bandaged = works;
        }
        for ailment in ailments {
            match (remedy.treatment, &ailment.complaint, ailment.source) {
                (Treatment::Restore, ..) => self.restore(Vigour::of(cure.roll.unwrap_or_default())),
                (Treatment::Regenerate, ..) => {
                    self.state.body.statuses.add(ActiveStatus {
                        source: id,
                        status: Status::Regenerating,
                        amount: remedy.amount,
                        period: at..ends,
                    });
                }
                (Treatment::Unstun, ..) => {
                    let is_reeling = self
                        .state
                        .body
                        .statuses
                        .unfinished()
                        .any(|active| active.status.is_reeling() && active.period.contains(&at));
                    self.state.body.statuses.queue_reeling(
                        if is_reeling { at } else { next_round(at) },
                        None,
                        Span::ROUND * remedy.amount,
                    );
                }
                (Treatment::Staunch, Complaint::Bleeding(_), Some(source)) => {
                    staunched -= self.staunch(source, staunched)
                }
                (Treatment::Transfer, Complaint::Illness { .. }, Some(source)) => {
                    if let Some(affliction) = self.affliction(source) {
                        affliction.end(at);
                    }
                }
                (Treatment::Transfer, _, Some(source)) => {
                    _ = self.wound(source).map(|wound| wound.mend(None, at))
                }
                (Treatment::Halt, _, Some(source)) => {
                    if let Some(affliction) = self.affliction(source) {
                        affliction.halt(at);
                    }
                }
                (Treatment::Slow, _, Some(source)) => {
                    if let Some(affliction) = self.affliction(source) {
                        affliction.delay(at, ends - at);
                    }
                }
                (Treatment::Preserve, ..) => {
                    if let Some(death) = self.death() {
                        death.preserve(at..ends);
                    }
                }
                (Treatment::HoldSoul, ..) => {
                    if let Some(death) = self.death() {
                        death.grace_ends = death.grace_ends.max(ends);
                    }
                }
                (Treatment::Raise, ..) => self.raise(remedy, cure),
                (Treatment::ByHand, ..) => {}
                _ => self.begin_cure(remedy, ailment, works),
            }
        }
    }

    /// A cure that takes time may hold things as they are meanwhile.
    fn begin_cure(&mut self, remedy: &Remedy, ailment: Ailment, works: Moment) {
        let at = self.state.now.from;
        match (remedy.treatment, ailment.source) {
            (Treatment::Stabilise, Some(source)) => {
                let dying = self
                    .state
                    .body
                    .statuses
                    .end(at, |active| active.source == source && active.status == Status::Dying);
                if !dying.is_empty() {
                    self.state.body.statuses.add(ActiveStatus {
                        source,
                        status: Status::Coma,
                        amount: 0,
                        period: at..works,
                    });
                }
            }
            (Treatment::Purge, Some(source)) => {
                if let Some(affliction) = self.affliction(source) {
                    affliction.delay(at, works - at);
                }
            }
            _ => {}
        }
        self.state.pending.push(Pending { at: works, ailment });
    }

    pub(super) fn finish_cures(&mut self) {
        let at = self.state.now.from;
        let due: Vec<_> = self.state.pending.extract_if(.., |pending| pending.at <= at).collect();
        for Pending { ailment: Ailment { complaint, source, part }, .. } in due {
            match (complaint, source) {
                (Complaint::HitPoints, _) => self.state.now.lost = Vigour(0),
                (Complaint::Out, _) => {
                    self.state
                        .body
                        .statuses
                        .end(at, |active| matches!(active.status, Status::Out | Status::Asleep));
                }
                (Complaint::Bleeding(rate), Some(source)) => _ = self.staunch(source, rate),
                (Complaint::Part(..), Some(source)) => {
                    if let Some(wound) = self.wound(source) {
                        wound.mend_part(part, at);
                    }
                    self.stop_dying_of(source);
                }
                (Complaint::Part(..), None) => {
                    if let Some(death) = self.death() {
                        death.cured.push((at, part));
                    }
                }
                (Complaint::Illness { .. }, Some(source)) => {
                    if let Some(affliction) = self.affliction(source) {
                        affliction.end(at);
                    }
                }
                (Complaint::Corpse, _) => {
                    if let Some(death) = self.death() {
                        death.renewed.push(at);
                    }
                }
                _ => {}
            }
        }
    }

    /// Cuts one source's bleeding by at most `most`, and says by how much.
    fn staunch(&mut self, source: EntryId, most: i64) -> i64 {
        let at = self.state.now.from;
        let Some(active) = self
            .state
            .body
            .statuses
            .end(at, |active| active.source == source && active.status == Status::Bleeding)
            .pop()
        else {
            return 0;
        };
        if active.amount > most {
            self.state.body.statuses.add(ActiveStatus {
                amount: active.amount - most,
                period: at..active.period.end,
                ..active
            });
        }
        active.amount.min(most)
    }

    fn affliction(&mut self, exposure: EntryId) -> Option<&mut Affliction> {
        let at = self.state.now.from;
        self.state
            .body
            .afflictions
            .iter_mut()
            .rfind(|affliction| affliction.id().entry() == exposure && affliction.runs_at(at))
            .map(Arc::make_mut)
    }

    fn raise(&mut self, remedy: &'static Remedy, cure: &Cure) {
        let (at, constitution, rules) = (self.state.now.from, self.constitution(), self.rules());
        match self.death() {
            Some(death) if !death.answers(remedy, cure, constitution, at, rules) => {
                death.tried.push((at, remedy.name()))
            }
            _ => self.recall_soul(),
        }
    }
}

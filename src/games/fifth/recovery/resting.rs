//! What a rest, or a night's sleep, gives back.

use super::simulation::Simulation;
use super::troubles::Trouble;
use super::{Cause, Life, State};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{RestKind, Resting};
use crate::campaign::history::RestTaken;
use crate::campaign::{EntryId, Id};
use crate::games::fifth::{characters, figures};
use crate::rules::abilities::Ability;

impl Simulation<'_> {
    pub(super) fn next_night_that_helps(&self, until: Moment) -> Option<RestTaken> {
        if self.state.life != Life::Up || self.after_long_rest() == self.state && !self.awaits_a_long_rest() {
            return None;
        }
        let mut morning = self.nights_from.day();
        while morning <= until.day() {
            let rules = self.patient.rules(morning.midnight());
            if figures(rules).slower_rests {
                morning = self.patient.next_change_of_rules(morning.midnight())?.day() + 1;
                continue;
            }
            let night = self.patient.rests.night(morning, rules);
            if let Some(night) = night.filter(|night| night.period.end >= self.nights_from) {
                return Some(night);
            }
            morning = morning + 1;
        }
        None
    }

    pub(super) fn after_long_rest(&self) -> State {
        let mut state = State { temporary: 0, hit_dice_spent: 0, ..self.state };
        if !self.is_plagued() {
            state.lost = self.beyond_healing().min(state.lost);
            let lasting = state.hungry + state.thirsty + i64::from(self.is_feverish());
            state.exhaustion -= i64::from(state.exhaustion > lasting);
        }
        state
    }

    pub(super) fn finish_rest(&mut self, rest: &RestTaken) -> Cause {
        let cause = rest.entry.map_or(Cause::Night, Cause::Entry);
        if self.state.life != Life::Up || !super::was_up_to_begin(&self.steps, rest) {
            if let Some(entry) = rest.entry {
                self.warn(entry, Trouble::CannotRest);
            }
            return cause;
        }
        if rest.kind == RestKind::Long {
            self.state = self.after_long_rest();
            self.call_for_saves_after_rest();
        }
        let Some(entry) = rest.entry else { return cause };
        match (rest.kind, self.patient.campaign.get::<Resting>(Id::new(entry))) {
            (RestKind::Long, _) => {
                let last = self.last_recorded_long_rest.replace(self.now);
                if last.is_some_and(|last| rest.period.start - last < Span::HOUR * 16) {
                    self.warn(entry, Trouble::RestsTooSoon);
                }
            }
            (RestKind::Short, Ok(resting)) => {
                self.spend_hit_dice(resting.hit_dice.of(self.patient.id), entry)
            }
            (RestKind::Short, Err(_)) => {}
        }
        cause
    }

    pub(super) fn spend_hit_dice(&mut self, rolls: &[i64], entry: EntryId) {
        let (patient, at) = (self.patient, self.now);
        let (dice, sides) = characters::hit_dice(patient.creature, patient.level(at));
        let left = (dice - self.state.hit_dice_spent).max(0);
        if rolls.len() as i64 > left {
            self.warn(entry, Trouble::TooFewHitDice(left));
        }
        if let Some(sides) = sides.filter(|&sides| rolls.iter().any(|&roll| roll > sides)) {
            self.warn(entry, Trouble::SmallerHitDice(sides));
        }
        let modifier = patient.scores(at).bonus(Ability::Con);
        let regained: i64 = rolls.iter().map(|roll| (roll + modifier).max(1)).sum();
        self.state.hit_dice_spent += left.min(rolls.len() as i64);
        self.heal(if self.is_plagued() { regained / 2 } else { regained });
    }
}

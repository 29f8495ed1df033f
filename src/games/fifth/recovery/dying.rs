//! Damage, healing, and the way from 0 hit points to death or back.

use super::Life;
use super::simulation::Simulation;
use super::troubles::Trouble;
use crate::calendar::Span;
use crate::campaign::{Entry, EntryId, Id};
use crate::games::fifth::facts::{AttackRoll, DeathSave, Outcome};
use crate::games::fifth::{characters, figures};

const DEATH_SAVE_DC: i64 = 10;

impl Simulation<'_> {
    /// Whether some damage comes from a critical hit.
    pub(super) fn is_critical(&self, damage: &Entry) -> bool {
        let attack =
            damage.came_with.and_then(|id| self.patient.campaign.get::<AttackRoll>(Id::new(id)).ok());
        attack.is_some_and(|attack| attack.outcome() == Outcome::Critical)
    }

    pub(super) fn take_damage(&mut self, damage: i64, is_critical: bool) {
        if damage > 0 {
            self.wake_from_poison();
        }
        let absorbed = damage.min(self.state.temporary);
        self.state.temporary -= absorbed;
        let (damage, max_hp) = (damage - absorbed, self.max_hp());
        let left = max_hp - self.state.lost;
        if damage == 0 || damage < left && self.state.life == Life::Up {
            self.state.lost += damage;
            return;
        }
        self.state.lost = max_hp;
        if damage - left >= max_hp || characters::is_a_monster(self.patient.creature) {
            self.die();
        } else if self.state.life == Life::Up {
            self.state.life = Life::Dying { successes: 0, failures: 0 };
        } else {
            self.fail_death_saves(if is_critical { 2 } else { 1 });
        }
    }

    pub(super) fn heal(&mut self, hit_points: i64) {
        let lost = (self.state.lost - hit_points).max(self.beyond_healing().min(self.state.lost));
        if lost < self.state.lost {
            (self.state.lost, self.state.life) = (lost, Life::Up);
        }
    }

    pub(super) fn come_round(&mut self) {
        (self.state.lost, self.state.life) = (self.max_hp() - 1, Life::Up);
    }

    pub(super) fn die(&mut self) {
        (self.state.lost, self.state.temporary, self.state.life) = (self.max_hp(), 0, Life::Dead);
    }

    pub(super) fn stabilise(&mut self, hours: Option<i64>) {
        self.state.life = Life::Stable { wakes: self.now + Span::HOUR * hours.unwrap_or(1) };
    }

    pub(super) fn fail_death_saves(&mut self, more: i64) {
        let (successes, failures) = match self.state.life {
            Life::Dying { successes, failures } => (successes, failures + more),
            _ => (0, more),
        };
        self.state.life = Life::Dying { successes, failures };
        if failures >= 3 {
            self.die();
        }
    }

    pub(super) fn save_against_death(&mut self, save: &DeathSave, entry: EntryId) {
        let Life::Dying { successes, failures } = self.state.life else {
            return self.warn(entry, Trouble::IsNotDying);
        };
        let penalty = self.state.exhaustion * figures(self.patient.rules(self.now)).exhaustion.penalty;
        match save.roll.unwrap_or_default() {
            20 => self.come_round(),
            1 => self.fail_death_saves(2),
            roll if roll - penalty < DEATH_SAVE_DC => self.fail_death_saves(1),
            _ if successes == 2 => self.stabilise(save.hours),
            _ => self.state.life = Life::Dying { successes: successes + 1, failures },
        }
    }
}

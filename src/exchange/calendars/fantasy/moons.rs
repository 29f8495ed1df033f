//! Fantasy Calendar's moons. Each has a number of phases, into which its age is rounded.

use super::file::{self, World};
use crate::calendar::{Moon, Phases};
use crate::exchange::html::plain;
use crate::exchange::json::text;
use crate::refusal::{Refusal, Result};

pub(super) fn read(world: &World, left_out: &mut Vec<String>) -> Vec<Moon> {
    let mut moons = Vec::new();
    for theirs in &world.moons {
        let name = plain(&theirs.name);
        let read = match theirs.hidden || world.settings.hide_moons {
            true => Err(Refusal::new("it is hidden from players, and here every moon is shown")),
            false => theirs.ours(),
        };
        match read {
            Ok(moon) => moons.push(moon),
            Err(refusal) => {
                left_out.push(format!("The moon “{name}” is left out: {refusal}"));
                continue;
            }
        }
        if theirs.phases() != 8 {
            let phases = theirs.phases();
            left_out.push(format!(
                "The moon “{name}” keeps its cycle, and is shown in 8 phases instead of {phases}"
            ));
        }
    }
    moons
}

impl file::Moon {
    fn phases(&self) -> i64 {
        self.granularity.map_or(8, |phases| phases.0.clamp(1, 100))
    }

    /// For a moon whose phases are listed day by day.
    fn listed(&self) -> Vec<i64> {
        text(&self.custom_cycle).split(',').filter_map(|phase| phase.trim().parse().ok()).collect()
    }

    /// The number of its phase when it is so far through its cycle, from 0 to 1.
    pub(super) fn phase_at(&self, part: f64) -> i64 {
        if self.custom_phase {
            let listed = self.listed();
            return listed.get((part * listed.len() as f64).round() as usize).copied().unwrap_or(0);
        }
        let exact = part * self.phases() as f64;
        let rounded = match text(&self.cycle_rounding) {
            "" | "round" => exact.round(),
            "floor" => exact.floor(),
            _ => exact.ceil(),
        };
        rounded as i64 % self.phases()
    }

    /// How far through its cycle a phase is at its height. A listed phase may come more than once.
    pub(super) fn middle_of(&self, phase: i64) -> Option<f64> {
        let lag = match text(&self.cycle_rounding) {
            "" | "round" => 0.0,
            "floor" => 0.5,
            _ => -0.5,
        };
        (!self.custom_phase).then(|| (phase as f64 + lag) / self.phases() as f64)
    }

    fn ours(&self) -> Result<Moon> {
        /// A phase that is rounded up to has begun by the least time after the one before.
        const INSTANT: f64 = 1e-6;
        let named = |phase: i64, days: f64| {
            let eighth = (phase as f64 * 8.0 / self.phases() as f64).round() as usize;
            (Moon::USUAL_PHASES[eighth % 8].to_owned(), days)
        };
        let (length, mut cycle) = (self.cycle.0 / self.phases() as f64, self.cycle.0);
        let phases: Vec<_> = match text(&self.cycle_rounding) {
            _ if self.custom_phase => {
                cycle = self.listed().len() as f64;
                self.listed().into_iter().map(|phase| named(phase, 1.0)).collect()
            }
            "" | "round" => Vec::new(),
            "floor" => (0..self.phases()).map(|phase| named(phase, length)).collect(),
            _ => (0..self.phases())
                .map(|phase| named(phase, if phase == 0 { INSTANT } else { length }))
                .collect(),
        };
        if cycle <= 0.0 {
            return Err(Refusal::new("it has no cycle"));
        }
        let shift = if self.custom_phase { 0.0 } else { self.shift.0 };
        Ok(Moon { name: plain(&self.name), cycle, shift, phases: Phases::new(phases)? })
    }
}

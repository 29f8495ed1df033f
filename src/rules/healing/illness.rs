//! Poisons and diseases: four stages, a check at the end of each, and the odds of it all.

use serde::{Deserialize, Serialize};

use crate::calendar::{Span, Term};
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::words::{Keyword, keywords, same_name};

keywords! {
    IllnessKind {
        Poison = "poison", "Poison";
        Disease = "disease", "Disease";
    }
}

keywords! {
    Stage {
        Mild = "mild", "Mild";
        Moderate = "moderate", "Moderate";
        Severe = "severe", "Severe";
        Extreme = "extreme", "Extreme";
    }
}

keywords! {
    Trend {
        Succumbing = "succumbing", "Succumbing";
        Recovering = "recovering", "Recovering";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Illness {
    pub(crate) kind: IllnessKind,
    pub(crate) penetration: i8,
    mild: Symptoms,
    moderate: Symptoms,
    severe: Symptoms,
    extreme: Symptoms,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Symptoms {
    /// Until the next check. Without one, the stage never ends.
    pub(crate) lasts: Option<Term>,
    penalty: i8,
    pub(crate) coma: bool,
    pub(crate) fatal: bool,
}

impl Symptoms {
    pub(crate) fn penalty(self) -> i64 {
        -i64::from(self.penalty).abs()
    }

    /// Players know nothing of a stage that does not.
    pub(crate) fn show(self) -> bool {
        self.penalty != 0 || self.coma || self.fatal
    }

    pub(crate) fn until_the_check(self, rules: &Rules) -> Option<Span> {
        self.lasts.filter(|_| !self.fatal).map(|lasts| rules.span(lasts).max(Span::ROUND))
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Progress {
    pub(crate) stage: Stage,
    pub(crate) trend: Trend,
}

impl Progress {
    /// After a check, which the illness makes; `None` once it is gone.
    pub(crate) fn after(self, hit: bool) -> Option<Self> {
        let moved = |by| {
            (self.stage as usize).checked_add_signed(by).and_then(|index| Stage::ALL.get(index)).copied()
        };
        match (self.trend, hit) {
            (Trend::Succumbing, true) => Some(Self { stage: moved(1).unwrap_or(self.stage), ..self }),
            (Trend::Succumbing, false) => Some(Self { trend: Trend::Recovering, ..self }),
            (Trend::Recovering, true) => Some(self),
            (Trend::Recovering, false) => moved(-1).map(|stage| Self { stage, ..self }),
        }
    }
}

/// How an illness may end. What is left of the two chances is a stage that never does.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Outlook {
    pub(crate) recovery: f64,
    pub(crate) death: f64,
    /// The seconds that each recovery takes, weighted by its chance.
    weighted_seconds: f64,
}

impl Outlook {
    /// How long a recovery takes on average, if one is within reach.
    pub(crate) fn likely_time(self) -> Option<Span> {
        const LIFETIME: f64 = 100.0 * 360.0 * Span::DAY.0 as f64;
        Some(self.weighted_seconds / self.recovery)
            .filter(|&seconds| seconds < LIFETIME)
            .map(|seconds| Span(seconds.round() as i64))
    }

    fn later_by(self, seconds: f64) -> Self {
        Self { weighted_seconds: self.weighted_seconds + seconds * self.recovery, ..self }
    }

    fn or_else(self, chance: f64, other: Self) -> Self {
        let mixed = |a: f64, b: f64| chance * a + (1.0 - chance) * b;
        Self {
            recovery: mixed(self.recovery, other.recovery),
            death: mixed(self.death, other.death),
            weighted_seconds: mixed(self.weighted_seconds, other.weighted_seconds),
        }
    }
}

impl Illness {
    pub(crate) fn symptoms(&self, stage: Stage) -> Symptoms {
        [self.mild, self.moderate, self.severe, self.extreme][stage as usize]
    }

    pub(crate) fn could_kill(&self, progress: Progress) -> bool {
        progress.after(true).is_some_and(|worse| self.symptoms(worse.stage).fatal)
    }

    /// From a point where the next check is `wait` away, each check being a hit with that `chance`.
    pub(crate) fn outlook(&self, progress: Progress, wait: Span, chance: f64, rules: &Rules) -> Outlook {
        let symptoms = self.symptoms(progress.stage);
        let Some(lasts) = symptoms.until_the_check(rules) else {
            return Outlook { death: symptoms.fatal.into(), ..Outlook::default() };
        };
        let onwards = |hit| match progress.after(hit) {
            Some(next) => self.outlook(
                next,
                self.symptoms(next.stage).until_the_check(rules).unwrap_or_default(),
                chance,
                rules,
            ),
            None => Outlook { recovery: 1.0, ..Outlook::default() },
        };
        let at_the_check = if progress.after(true) == Some(progress) {
            // Hits only repeat the stage, and so many come on average before the first miss.
            onwards(false).later_by(lasts.0 as f64 * chance / (1.0 - chance).max(f64::EPSILON))
        } else {
            onwards(true).or_else(chance, onwards(false))
        };
        at_the_check.later_by(wait.0 as f64)
    }
}

impl Rules {
    /// With the rules' own spelling of its name.
    pub(crate) fn illness(&self, name: &str) -> Result<(&str, &Illness)> {
        let plain = |name: &str| name.replace(['-', '_'], " ").replace(['\'', '‘', '’'], "");
        let found = self
            .illnesses
            .get_key_value(name)
            .or_else(|| self.illnesses.iter().find(|(known, _)| same_name(&plain(known), &plain(name))));
        found
            .map(|(name, illness)| (name.as_str(), illness))
            .ok_or_else(|| Refusal::not_among("to", name, self.illnesses.keys().map(String::as_str)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Roll, Roller, chance_of_at_least};

    #[test]
    fn three_hits_in_a_row_kill() {
        let rules = Rules::of_the_default_game();
        let outlook = rules.illness("Muscle-Poison").unwrap().1.outlook(
            Progress::default(),
            Span::ROUND * 10,
            0.5,
            rules,
        );
        assert_eq!((outlook.death, outlook.recovery), (0.125, 0.875));
    }

    #[test]
    fn the_odds_agree_with_a_simulation() {
        const RUNS: u32 = 20_000;
        let (rules, mut dice) = (Rules::of_the_default_game(), Roller::seeded(6, 0));
        for ((name, illness), needs) in rules.illnesses.iter().zip([4, 8, 11, 15].into_iter().cycle()) {
            let (mut recovered, mut died, mut seconds) = (0, 0, 0);
            for _ in 0..RUNS {
                let (mut progress, mut time) = (Some(Progress::default()), 0);
                while let Some((now, lasts)) =
                    progress.and_then(|now| Some((now, illness.symptoms(now.stage).until_the_check(rules)?)))
                {
                    (progress, time) = (now.after(dice.open_ended() >= needs), time + lasts.0);
                }
                match progress {
                    None => (recovered, seconds) = (recovered + 1, seconds + time),
                    Some(last) => died += u32::from(illness.symptoms(last.stage).fatal),
                }
            }
            let first = illness.mild.until_the_check(rules).unwrap();
            let outlook = illness.outlook(Progress::default(), first, chance_of_at_least(needs), rules);
            let share = |runs: u32| f64::from(runs) / f64::from(RUNS);
            assert!((outlook.recovery - share(recovered)).abs() < 0.012, "{name}");
            assert!((outlook.death - share(died)).abs() < 0.012, "{name}");
            let ratio = outlook.likely_time().unwrap().0 as f64 / (seconds as f64 / f64::from(recovered));
            assert!((ratio - 1.0).abs() < 0.05, "{name}: {ratio}");
        }
    }
}

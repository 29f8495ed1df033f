//! Decay, and the odds of being raised.

use super::{Remedy, Severity};
use crate::calendar::Span;
use crate::rules::{Explained, Figure, Rules, Source};
use crate::words::keywords;

keywords! {
    Decay {
        Fresh = "fresh", "Fresh";
        Light = "light", "Light decay";
        Serious = "serious", "Serious decay";
        Critical = "critical", "Critical decay";
        Bones = "bones", "Only bones";
    }
}

pub(crate) const DECAYING_PARTS: [&str; 3] = ["decayed muscle", "decayed blood", "decayed organs"];

impl Decay {
    /// The stage of a corpse that has lain so long unpreserved.
    pub(crate) fn after(time: Span, rules: &Rules) -> Self {
        let reached = rules.healing.decay.iter().filter(|(_, takes)| rules.span(**takes) <= time);
        reached.map(|(stage, _)| *stage).max().unwrap_or(Self::Fresh)
    }

    /// The next stage, and how long after death it comes.
    pub(crate) fn next(self, rules: &Rules) -> Option<(Self, Span)> {
        rules
            .healing
            .decay
            .iter()
            .find(|(stage, _)| **stage > self)
            .map(|(stage, takes)| (*stage, rules.span(*takes)))
    }

    /// As a wound, while there is flesh to heal.
    pub(crate) fn severity(self) -> Option<Severity> {
        match self {
            Self::Light => Some(Severity::Light),
            Self::Serious => Some(Severity::Serious),
            Self::Critical => Some(Severity::Critical),
            Self::Fresh | Self::Bones => None,
        }
    }
}

impl Severity {
    pub(crate) fn decay_penalty(self, rules: &Rules) -> i64 {
        rules.healing.decay_penalty.get(&self).map_or(0, |&penalty| -i64::from(penalty).abs())
    }
}

impl Remedy {
    /// What 1E20 and the Constitution score must reach, so long after the soul left; `None` where
    /// nothing is rolled.
    pub(crate) fn raising_dc(&self, gone_for: Span, rules: &Rules) -> Option<Explained<i64>> {
        let unit = rules.span(self.lasts.filter(|_| self.dice.is_some())?);
        let working = rules
            .working(Source::Ruling(8), &["healing.raising-dc", "month-days"])
            .step("At first", Figure::Number(rules.healing.raising_dc))
            .step("Since the soul left", Figure::Span(gone_for))
            .step(
                format!("{} for each {unit}", self.amount),
                Figure::Signed(self.amount * (gone_for.0 / unit.0)),
            );
        Some(working.summed("DC", Figure::Number))
    }

    /// How long after the soul has left it stops working, if it ever does.
    pub(crate) fn raising_limit(&self, rules: &Rules) -> Option<Span> {
        self.lasts.filter(|_| self.dice.is_none()).map(|limit| rules.span(limit))
    }
}

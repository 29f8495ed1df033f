//! A death: its grace period, the corpse's decay, and the ways back.

use std::ops::Range;

use super::Body;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Cure;
use crate::campaign::history::{CreatureAt, up_to};
use crate::dice::chance_of_at_least;
use crate::rules::abilities::Ability;
use crate::rules::healing::{DECAYING_PARTS, Decay, Remedy, Severity, Treatment};
use crate::rules::{Explained, Figure, Rules, Source};
use crate::words::{count, listed};

#[derive(Debug, Clone)]
pub(crate) struct Death {
    pub(crate) at: Moment,
    /// A beast simply dies.
    pub(crate) has_a_soul: bool,
    pub(crate) grace_ends: Moment,
    pub(super) revived: Option<Moment>,
    /// In order, and apart from each other.
    preserved: Vec<Range<Moment>>,
    /// When the body was made whole, from which it decays afresh.
    pub(super) renewed: Vec<Moment>,
    /// When each of the decaying parts was cured, which holds for a day.
    pub(super) cured: Vec<(Moment, usize)>,
    /// Spells that have failed to raise it, by name.
    pub(super) tried: Vec<(Moment, &'static str)>,
}

impl Death {
    pub(super) fn new(at: Moment, grace: Option<Span>) -> Self {
        let (preserved, renewed, cured, tried) = Default::default();
        Self {
            at,
            has_a_soul: grace.is_some(),
            grace_ends: at + grace.unwrap_or_default(),
            revived: None,
            preserved,
            renewed,
            cured,
            tried,
        }
    }

    pub(crate) fn is_in_grace(&self, at: Moment) -> bool {
        self.has_a_soul && at <= self.grace_ends
    }

    /// Doses overlap, and do not add up.
    pub(super) fn preserve(&mut self, period: Range<Moment>) {
        match self.preserved.last_mut() {
            Some(last) if last.end >= period.start => last.end = last.end.max(period.end),
            _ => self.preserved.push(period),
        }
    }

    pub(crate) fn preserved_until(&self, at: Moment) -> Option<Moment> {
        self.preserved.iter().find(|period| period.contains(&at)).map(|period| period.end)
    }

    fn time_decaying(&self, at: Moment) -> Span {
        let since = up_to(&self.renewed, at, |renewed| *renewed).last().copied().unwrap_or(self.at);
        let kept =
            self.preserved.iter().map(|period| (period.end.min(at) - period.start.max(since)).0.max(0));
        at - since - Span(kept.sum())
    }

    pub(crate) fn decay(&self, at: Moment, rules: &Rules) -> Explained<Decay> {
        let (dead, decaying) = (at - self.at, self.time_decaying(at));
        let mut working = rules
            .working(Source::Ruling(8), &["healing.decay.", "month-days"])
            .step("Dead for", Figure::Span(dead));
        if decaying < dead {
            working.push("Preserved or renewed", Figure::Span(dead - decaying));
        }
        working.total("Decaying for", Figure::Span(decaying)).gives(Decay::after(decaying, rules))
    }

    /// The next stage and when it comes, if nothing more is done.
    pub(crate) fn next_decay(&self, at: Moment, rules: &Rules) -> Option<(Decay, Moment)> {
        let (stage, takes) = self.decay(at, rules).value.next(rules)?;
        Some((stage, self.preserved_until(at).unwrap_or(at) + (takes - self.time_decaying(at))))
    }

    /// The decaying parts that no cure holds, and how bad they are.
    pub(super) fn rotten_parts(&self, at: Moment, rules: &Rules) -> Vec<(usize, Severity)> {
        let is_cured = |part| {
            self.cured.iter().any(|&(when, done)| done == part && (when..when + Span::DAY).contains(&at))
        };
        let severity = self.decay(at, rules).value.severity();
        (0..DECAYING_PARTS.len())
            .filter(|&part| !is_cured(part))
            .filter_map(|part| Some((part, severity?)))
            .collect()
    }

    /// Why decay leaves no body to raise.
    fn too_far_gone(&self, at: Moment, rules: &Rules) -> Option<String> {
        let critical =
            self.rotten_parts(at, rules).into_iter().filter(|(_, severity)| *severity == Severity::Critical);
        let parts = listed(critical.map(|(part, _)| DECAYING_PARTS[part]));
        match self.decay(at, rules).value {
            Decay::Bones => Some("the flesh must be regrown from the bones".to_owned()),
            _ => (!parts.is_empty()).then(|| format!("the {parts} must be cured first")),
        }
    }

    pub(super) fn bar_to_raising(&self, remedy: &Remedy, at: Moment, rules: &Rules) -> Option<String> {
        let is_too_late = remedy.raising_limit(rules).filter(|&limit| at - self.grace_ends >= limit);
        let has_failed = self.tried.iter().any(|&(when, name)| when <= at && name == remedy.name());
        has_failed
            .then(|| "it has failed once for this death".to_owned())
            .or_else(|| is_too_late.map(|limit| format!("it works only within {limit}")))
            .or_else(|| self.too_far_gone(at, rules))
    }

    /// Whether the dice let a raising work.
    pub(super) fn answers(
        &self,
        remedy: &Remedy,
        cure: &Cure,
        constitution: i64,
        at: Moment,
        rules: &Rules,
    ) -> bool {
        let dc = remedy.raising_dc(at - self.grace_ends, rules);
        dc.is_none_or(|dc| cure.roll.unwrap_or_default() + constitution >= dc.value)
    }
}

impl Body {
    pub(super) fn death_at(&self, at: Moment) -> Option<&Death> {
        up_to(&self.deaths, at, |death| death.at)
            .last()
            .filter(|death| death.revived.is_none_or(|revived| at < revived))
    }
}

/// One way of calling a soul back.
pub(crate) struct Raising {
    pub(crate) remedy: &'static Remedy,
    pub(crate) dc: Option<Explained<i64>>,
    pub(crate) chance: f64,
    /// When it stops working, or else when its DC next rises.
    pub(crate) deadline: Moment,
    pub(crate) bar: Option<String>,
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn death(&self) -> Option<&'a Death> {
        self.life.body.death_at(self.at)
    }

    pub(crate) fn raisings(&self) -> Vec<Raising> {
        let (Some(death), rules) = (self.death(), self.rules()) else { return Vec::new() };
        let gone_for = (self.at - death.grace_ends).max(Span(0));
        let raising = |remedy: &'static Remedy| {
            let dc = remedy.raising_dc(gone_for, rules);
            let unit = remedy.duration(1, rules).unwrap_or(Span::DAY);
            Raising {
                remedy,
                chance: dc
                    .as_ref()
                    .map_or(1.0, |dc| chance_of_at_least(dc.value - self.growth().scores.of(Ability::Con))),
                deadline: death.grace_ends
                    + remedy.raising_limit(rules).unwrap_or(unit * (gone_for.0 / unit.0 + 1)),
                dc,
                bar: death.bar_to_raising(remedy, self.at, rules),
            }
        };
        rules
            .medicine()
            .remedies()
            .iter()
            .filter(|remedy| remedy.treatment == Treatment::Raise)
            .map(raising)
            .collect()
    }

    /// What must be put right before its body can live.
    pub(crate) fn bars_to_life(&self) -> Vec<String> {
        let (campaign, rules) = (&self.history.campaign, self.rules());
        let short = rules.healing.death_threshold(self.growth().scores.of(Ability::Con)) + 1
            - self.hit_points().value;
        let fatal = self.statuses().filter(|active| active.kills_at().is_some_and(|kills| kills <= self.at));
        let fatal = fatal.map(|active| {
            campaign
                .entry(active.source)
                .ok()
                .and_then(|entry| entry.fact.name())
                .map_or_else(|| "end the dying".to_owned(), |wound| format!("heal {wound}"))
        });
        let illnesses = self.afflictions().filter(|affliction| affliction.symptoms_at(self.at).fatal);
        (short > 0)
            .then(|| format!("restore {}", count(short, "hit point")))
            .into_iter()
            .chain(fatal)
            .chain(illnesses.map(|affliction| format!("cure the {}", affliction.exposure().to)))
            .chain(self.death().and_then(|death| death.too_far_gone(self.at, rules)))
            .collect()
    }

    /// The wound of decay that a raising would leave.
    pub(crate) fn decay_left_by(&self, cure: &Cure) -> Option<Severity> {
        let remedy =
            cure.remedy(&self.history.campaign).filter(|remedy| remedy.treatment == Treatment::Raise)?;
        let death = self.death()?;
        let rises = death.answers(remedy, cure, self.growth().scores.of(Ability::Con), self.at, self.rules());
        death.rotten_parts(self.at, self.rules()).first().filter(|_| rises).map(|(_, severity)| *severity)
    }
}

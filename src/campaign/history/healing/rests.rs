//! When a creature rests: each unbroken night, and the rests that are written down.

use std::collections::BTreeSet;
use std::ops::Range;

use super::RoadDay;
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{BrokenSleep, RestKind, Resting};
use crate::campaign::history::house_rules::RulesOverTime;
use crate::campaign::history::{CreatureAt, up_to};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::rules::Rules;

/// From the end of one long rest to the end of a night that can be another.
const LONG_RESTS_APART: Span = Span(16 * Span::HOUR.0);
/// How far back a night's rest is looked for, so that the long dead cost nothing.
const MOST_NIGHTS: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct RestTaken {
    pub(crate) period: Range<Moment>,
    pub(crate) kind: RestKind,
    /// `None` for a night's sleep.
    pub(crate) entry: Option<EntryId>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Rests {
    /// In the order that they end.
    recorded: Vec<RestTaken>,
    /// By the morning after.
    sleepless: BTreeSet<Day>,
}

impl Rests {
    pub(in crate::campaign::history) fn of(
        who: CreatureId,
        road: &[RoadDay],
        campaign: &Campaign,
        rules: &RulesOverTime,
    ) -> Self {
        let mut rests = Self::default();
        for (id, at, resting) in campaign.all_about::<Resting>(who) {
            let rules = rules.at(at);
            let period = at..at + rules.recovery().length_of(resting.kind, rules);
            rests.recorded.push(RestTaken { period, kind: resting.kind, entry: Some(id.entry()) });
        }
        rests
            .sleepless
            .extend(campaign.all_about::<BrokenSleep>(who).map(|(_, at, _)| BrokenSleep::morning(at)));
        rests.recorded.sort_by_key(|rest| rest.period.end);
        for day in road {
            let hours = rules.at(day.sets_out).day;
            if Span::HOUR * (RoadDay::USUAL_HOURS + day.forced_hours) > hours.bedtime - hours.sunrise {
                rests.sleepless.insert(day.sets_out.day() + 1);
            }
        }
        rests
    }

    pub(crate) fn recorded(&self) -> &[RestTaken] {
        &self.recorded
    }

    /// The night that ends on the morning of a day, if it counts as a rest of its own.
    pub(crate) fn night(&self, morning: Day, rules: &Rules) -> Option<RestTaken> {
        let period = (morning - 1).at(rules.day.bedtime)..morning.at(rules.day.sunrise);
        let kind = rules.recovery().night_counts_as(rules);
        let too_early = period.end - if kind == RestKind::Long { LONG_RESTS_APART } else { Span(0) };
        let later = &self.recorded[up_to(&self.recorded, too_early, |rest| rest.period.end).len()..];
        let is_taken =
            later.iter().find(|rest| rest.kind >= kind).is_some_and(|rest| rest.period.start < period.end);
        (!is_taken && !self.sleepless.contains(&morning)).then_some(RestTaken { period, kind, entry: None })
    }
}

impl CreatureAt<'_> {
    /// The end of its latest rest that was at least of this kind, looking no further back than `since`.
    pub(crate) fn last_rest(&self, kind: RestKind, since: Moment) -> Option<Moment> {
        let body = &self.life.body;
        let counts = |rest: &RestTaken| {
            rest.kind >= kind
                && rest.period.end <= self.at
                && !body.is_dead_at(rest.period.end)
                && body.vitals.as_ref().is_none_or(|vitals| vitals.gains_from(rest))
        };
        let recorded = body.rests.recorded.iter().rfind(|rest| counts(rest)).map(|rest| rest.period.end);
        let mornings =
            (recorded.unwrap_or(since).max(since).day().0..=self.at.day().0).rev().take(MOST_NIGHTS).map(Day);
        let mut nights =
            mornings.filter_map(|day| body.rests.night(day, self.history.rules_at(day.midnight())));
        let slept = nights.find(counts).map(|night| night.period.end);
        recorded.max(slept).filter(|&ended| ended >= since)
    }
}

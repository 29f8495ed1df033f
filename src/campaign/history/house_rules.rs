//! Which rules hold when.

use std::sync::Arc;

use super::up_to;
use crate::calendar::Moment;
use crate::campaign::Campaign;
use crate::campaign::facts::HouseRule;
use crate::refusal::Result;
use crate::rules::Rules;

#[derive(Debug)]
pub(super) struct RulesOverTime {
    first: Arc<Rules>,
    changes: Vec<(Moment, Arc<Rules>)>,
}

impl RulesOverTime {
    pub(super) fn of(campaign: &Campaign) -> Result<Self> {
        let (dated, mut timeless): (Vec<_>, Vec<_>) =
            campaign.all::<HouseRule>().partition(|(_, _, rule)| rule.dated);
        // Their dates mean nothing, so the one made last has the last word.
        timeless.sort_by_key(|(id, ..)| *id);
        let mut rules = campaign.header().ruleset.rules().clone();
        for (_, _, rule) in timeless {
            rules = Arc::new(rules.with(&rule.key, &rule.value)?);
        }
        let mut over_time = Self { first: rules.clone(), changes: Vec::new() };
        for (_, at, rule) in dated {
            rules = Arc::new(rules.with(&rule.key, &rule.value)?);
            over_time.changes.push((at, rules.clone()));
        }
        Ok(over_time)
    }

    pub(super) fn at(&self, at: Moment) -> &Rules {
        up_to(&self.changes, at, |(from, _)| *from).last().map_or(&self.first, |(_, rules)| rules)
    }

    pub(super) fn next_change(&self, after: Moment) -> Option<Moment> {
        self.changes.iter().map(|(from, _)| *from).find(|&from| from > after)
    }
}

//! Which rules hold when.

use std::collections::HashMap;
use std::sync::Arc;

use super::{History, up_to};
use crate::calendar::Moment;
use crate::campaign::facts::{Context, Fact, HouseRule};
use crate::campaign::map::WATER;
use crate::campaign::{Campaign, EntryId};
use crate::refusal::{Refusal, Result};
use crate::rules::settings::Collection;
use crate::rules::travel::Hex;
use crate::rules::{Rules, patch};

#[derive(Debug)]
pub(crate) struct RulesOverTime {
    pub(super) first: Arc<Rules>,
    changes: Vec<(Moment, Arc<Rules>)>,
}

impl RulesOverTime {
    pub(super) fn of(campaign: &Campaign) -> Result<Self> {
        let (dated, mut timeless): (Vec<_>, Vec<_>) =
            campaign.all::<HouseRule>().partition(|(_, _, rule)| rule.dated);
        // A rule for the whole campaign overrides all that were made before it, whatever their dates.
        timeless.sort_by_key(|(id, ..)| *id);
        let mut rules = campaign.header().ruleset.rules().clone();
        if !timeless.is_empty() {
            rules = Arc::new(rules.with_all(timeless.iter().map(|(.., rule)| (&rule.key, &rule.value)))?);
        }
        let last_word: HashMap<String, EntryId> = (timeless.iter().filter(|_| !dated.is_empty()))
            .flat_map(|(id, _, rule)| figures(rule).map(|(key, _)| (key, id.entry())))
            .collect();
        let stands = |key: &str, id: EntryId| {
            let mut outer_keys = key.match_indices('.').map(|(end, _)| &key[..end]).chain([key]);
            outer_keys.all(|key| last_word.get(key).is_none_or(|&last| last < id))
        };
        let mut over_time = Self { first: rules.clone(), changes: Vec::new() };
        for together in dated.chunk_by(|(_, a, _), (_, b, _)| a == b) {
            let standing = together
                .iter()
                .flat_map(|(id, _, rule)| figures(rule).filter(|(key, _)| stands(key, id.entry())));
            rules = Arc::new(rules.with_all(standing)?);
            over_time.changes.push((together[0].1, rules.clone()));
        }
        Ok(over_time)
    }

    pub(crate) fn at(&self, at: Moment) -> &Rules {
        up_to(&self.changes, at, |(from, _)| *from).last().map_or(&self.first, |(_, rules)| rules)
    }

    pub(super) fn next_change(&self, after: Moment) -> Option<Moment> {
        self.changes.iter().map(|(from, _)| *from).find(|&from| from > after)
    }
}

fn figures(rule: &HouseRule) -> impl Iterator<Item = (String, &serde_json::Value)> {
    patch::pieces(&rule.key, &rule.value, |_| false).into_iter()
}

impl History {
    /// The rules at a moment, and after each later change.
    pub(crate) fn rules_from(&self, at: Moment) -> impl Iterator<Item = &Rules> + Clone {
        let later = self.rules.changes.iter().filter(move |(from, _)| *from > at);
        [self.rules.at(at)].into_iter().chain(later.map(|(_, rules)| &**rules))
    }

    /// Refuses rules that have lost a race, a level or the like which an entry still needs.
    pub(crate) fn check_nothing_is_orphaned(&self, before: &Self) -> Result<()> {
        let top = |history: &Self| {
            history.rules_from(Moment::FIRST).map(|rules| rules.experience.top_level()).min()
        };
        let (old, new) = (&before.rules.first, &self.rules.first);
        let mut members =
            Collection::all().flat_map(|list| old.names_in(list.key).map(|name| list.member(name)));
        if top(self) >= top(before) && members.all(|member| new.figure(&member).is_some()) {
            return Ok(());
        }
        let campaign = &self.campaign;
        for entry in campaign.chronicle().filter(|entry| !matches!(entry.fact, Fact::HouseRule(_))) {
            let prepared =
                |history| entry.fact.clone().prepare(&Context { campaign, ..Context::of(entry, history) });
            if let Some(refusal) = prepared(self).err().filter(|_| prepared(before).is_ok()) {
                let needs = entry.fact.describe(campaign);
                return Err(Refusal::new(format!("“{needs}” rests on the rules as they are ({refusal})")));
            }
        }
        self.unknown_ground().map_or(Ok(()), |(hex, terrain)| {
            Err(Refusal::new(format!("hex {hex} of the map is still {terrain}")))
        })
    }

    /// A hex whose terrain the rules know at no date.
    pub(crate) fn unknown_ground(&self) -> Option<(Hex, &str)> {
        let is_known = |terrain: &str| {
            terrain == WATER
                || self.rules_from(Moment::FIRST).any(|rules| rules.travel.terrain.contains_key(terrain))
        };
        let mut ground = self.campaign.map().tiles.iter().map(|(&hex, tile)| (hex, tile.terrain.as_str()));
        ground.find(|(_, terrain)| !is_known(terrain))
    }
}

//! Rests that are taken by choice, and nights that give none.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Record, RollsByCreature, links, sort_once};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, shown};
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::words::{Keyword, keywords};

keywords! {
    /// A long rest does all that a short one does.
    RestKind {
        Short = "short", "Short rest";
        Long = "long", "Long rest";
    }
}

/// It is dated at its beginning, and counts at its end.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resting {
    pub(crate) who: Vec<CreatureId>,
    pub(crate) kind: RestKind,
    /// What each die showed, before any modifier.
    #[serde(default)]
    pub(crate) hit_dice: RollsByCreature,
}

impl Record for Resting {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        self.hit_dice.tidy();
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        if self.hit_dice.0.is_empty() || context.rules().recovery().spends_hit_dice() {
            return Ok(());
        }
        Err(Refusal::of("hit_dice", "this game spends none on a rest: record the healing by itself"))
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known_group("who", &self.who)?;
        self.hit_dice.validate("hit_dice", &self.who, 1..=20, campaign)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let ends = entry.at + self.takes(history.rules_at(entry.at));
        let rested = self.who.iter().filter_map(|&who| history.creature_at(who, ends));
        let hit_points: BTreeMap<_, _> =
            rested.map(|creature| (creature.name(), creature.hit_points().value)).collect();
        Some(shown!(history, { "now": history.now(), "ends_at": ends, "hp": hit_points }))
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
            self.hit_dice.forget(gone);
        }
    }

    fn moves_the_clock(&self) -> bool {
        true
    }

    fn takes(&self, rules: &Rules) -> Span {
        rules.recovery().length_of(self.kind, rules)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: {}", self.kind.label(), campaign.names(&self.who))
    }
}

/// A night that is no rest. Dated before noon it is last night, and from noon the coming one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BrokenSleep {
    pub(crate) who: Vec<CreatureId>,
}

impl BrokenSleep {
    /// The day on whose morning the night ends.
    pub(crate) fn morning(at: Moment) -> Day {
        (at + Span::HOUR * 12).day()
    }
}

impl Record for BrokenSleep {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known_group("who", &self.who)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("A night without rest: {}", campaign.names(&self.who))
    }
}

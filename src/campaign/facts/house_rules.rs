use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Record};
use crate::calendar::Moment;
use crate::campaign::{Campaign, EntryId};
use crate::refusal::{Refusal, Result, at_most};
use crate::rules::patch;
use crate::rules::settings::{self, Collection};

const LONGEST_VALUE: usize = 1_000_000;

/// A change to the game's figures: see [`patch`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HouseRule {
    pub(crate) key: String,
    pub(crate) value: Value,
    /// It holds only from its entry's date.
    #[serde(default)]
    pub(crate) dated: bool,
}

impl HouseRule {
    pub(crate) fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value, dated: false }
    }

    /// The keys of the figures and of the races, terrains and the like that it changes.
    pub(in crate::campaign) fn subjects(&self) -> impl Iterator<Item = String> {
        patch::pieces(&self.key, &self.value, Collection::is_member).into_iter().map(|(key, _)| {
            Collection::holding(&key).map(|(collection, name, _)| collection.member(name)).unwrap_or(key)
        })
    }

    /// Sums are kept in the smallest coin, and a race is its owner's from birth, so neither new coins
    /// nor additions can begin on a date. `id` is its entry's, if it has one.
    pub(crate) fn may_be_dated(&self, id: Option<EntryId>, campaign: &Campaign) -> bool {
        let is_known = |member: &str| {
            let mut earlier =
                campaign.all::<Self>().filter(|(other, ..)| id.is_none_or(|id| other.entry() < id));
            campaign.header().ruleset.rules().figure(member).is_some()
                || earlier.any(|(.., rule)| rule.subjects().any(|subject| subject == member))
        };
        self.subjects().all(|subject| {
            !settings::is_timeless(&subject) && (!Collection::is_member(&subject) || is_known(&subject))
        })
    }
}

impl Record for HouseRule {
    /// Whether the figures are sound together is found when the history is derived.
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let rules = context.rules();
        self.validate(context.at, context.campaign)?;
        self.key = rules.spelling(&self.key);
        self.value = rules.tidied(&self.key, &self.value)?;
        if context.is_new() && self.value.is_null() && rules.figure(&self.key).is_none() {
            return Err(Refusal::of("key", format!("no rule is called \"{}\"", self.key)));
        }
        let takes_a_member_away = self.value.is_null() && Collection::is_member(&self.key);
        self.dated =
            self.dated && !takes_a_member_away && self.may_be_dated(Some(context.id), context.campaign);
        Ok(())
    }

    fn validate(&self, _: Moment, _: &Campaign) -> Result<()> {
        if self.key.split('.').any(|name| name.trim().is_empty()) {
            let is_unnamed = Collection::is_member(&self.key);
            return Err(Refusal::of(
                "key",
                if is_unnamed { "give it a name" } else { "name a rule, such as month-days" },
            ));
        }
        at_most("key", self.key.len(), 1000)?;
        at_most("value", self.value.to_string().len(), LONGEST_VALUE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Everything]
    }

    fn links(&self) -> Vec<EntryId> {
        Vec::new()
    }

    fn is_dated(&self) -> bool {
        self.dated
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("House rule: {}", self.summary(campaign))
    }
}

impl HouseRule {
    pub(crate) fn summary(&self, campaign: &Campaign) -> String {
        const MOST_NAMED: usize = 2;
        let said = |(key, value): &(String, &Value)| {
            format!("{} – {}", settings::label(key), settings::written(key, value, campaign.coins()))
        };
        match &patch::pieces(&self.key, &self.value, |_| false)[..] {
            [(key, Value::Null)] if Collection::is_member(key) => {
                format!("{}, is taken away", settings::label(key))
            }
            few if few.len() <= MOST_NAMED && !few[0].1.is_object() => {
                few.iter().map(said).collect::<Vec<_>>().join("; ")
            }
            _ => settings::label(&self.key),
        }
    }
}

//! A creature's own fields and counters, and the spending of those.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Affected, Context, Creature, Record, check_name, links, trim};
use crate::calendar::Moment;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Rules;
use crate::rules::own_sheet::{ByName, Counter};
use crate::words::{grouped, same_name};

const MOST_ON_A_SHEET: usize = 200;
const LONGEST_FIELD: usize = 20_000;

impl Creature {
    /// The start of a new one: what its game and its campaign give everyone.
    pub(crate) fn starting(rules: &Rules) -> Self {
        let (fields, counters) = (rules.new_characters.fields(), rules.new_characters.counters());
        Self { fields, counters, ..rules.game().blank_creature() }
    }

    pub(super) fn tidy_own_sheet(&mut self) {
        // A line that was added in the form and left empty means nothing.
        self.fields.0.retain(|(name, text)| !name.trim().is_empty() || !text.trim().is_empty());
        for (name, _) in &mut self.fields.0 {
            trim(name);
        }
        for (name, _) in &mut self.counters.0 {
            trim(name);
        }
    }

    pub(super) fn validate_own_sheet(&self) -> Result<()> {
        check_names("fields", &self.fields)?;
        check_names("counters", &self.counters)?;
        for (_, text) in &self.fields.0 {
            at_most("fields", text.chars().count(), LONGEST_FIELD)?;
        }
        self.counters
            .0
            .iter()
            .try_for_each(|(_, counter)| within("counters", counter.max, 0..=Counter::LARGEST))
    }
}

fn check_names<T>(field: &'static str, list: &ByName<T>) -> Result<()> {
    at_most(field, list.0.len(), MOST_ON_A_SHEET)?;
    for (place, (name, _)) in list.0.iter().enumerate() {
        check_name(field, name).map_err(|refusal| Refusal::of(field, format!("a name {}", refusal.cause)))?;
        if list.0[..place].iter().any(|(earlier, _)| same_name(earlier, name)) {
            return Err(Refusal::of(field, format!("two are called {name}")));
        }
    }
    Ok(())
}

/// Some of a counter is used; or won back, if negative.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spending {
    pub(crate) who: CreatureId,
    pub(crate) counter: String,
    #[serde(default = "one")]
    pub(crate) amount: i64,
}

fn one() -> i64 {
    1
}

impl Spending {
    /// The counter's own spelling, and what is left of it.
    fn counter(&self, context: &Context<'_>) -> Result<(String, i64)> {
        let creature = context.history.creature_at(self.who, context.at);
        let creature = creature.ok_or_else(|| Refusal::of("who", "choose a character"))?;
        let counters = creature.counters();
        match counters.iter().find(|counter| same_name(&counter.name, &self.counter)) {
            Some(counter) => Ok((counter.name.clone(), counter.left.value)),
            None if counters.is_empty() => Err(Refusal::of(
                "counter",
                format!("{} has no counter called {}", creature.name(), self.counter),
            )),
            None => {
                let names = counters.iter().map(|counter| counter.name.as_str());
                Err(Refusal::not_among("counter", &self.counter, names))
            }
        }
    }
}

impl Record for Spending {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        self.counter = self.counter(context)?.0;
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        check_name("counter", &self.counter)?;
        if self.amount == 0 {
            return Err(Refusal::of("amount", "say how many"));
        }
        within("amount", self.amount, -Counter::LARGEST..=Counter::LARGEST)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let (_, left) = self.counter(&Context::of(entry, history)).ok()?;
        Some(json!({ "left": left }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        match self.counter(context) {
            Ok((name, left)) if context.is_new() && left < self.amount => {
                vec![format!("{} has only {} left of {name}", context.campaign.name(self.who), grouped(left))]
            }
            _ => Vec::new(),
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let verb = if self.amount < 0 { "regains" } else { "spends" };
        format!("{} {verb} {} of “{}”", campaign.name(self.who), grouped(self.amount.abs()), self.counter)
    }
}

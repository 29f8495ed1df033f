//! A whole character in one step.

use serde::Deserialize;

use super::{Command, Draft};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, Item, LevelUp, Payment};
use crate::campaign::{CreatureId, History};
use crate::money::Money;

/// A creature with its starting levels, money and belongings.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct NewCharacter {
    pub(crate) creature: Creature,
    pub(crate) levels: Vec<LevelUp>,
    pub(crate) money: Money,
    pub(crate) belongings: Vec<Item>,
}

impl NewCharacter {
    pub(crate) fn command(self, at: Moment, history: &History) -> Command {
        let who = CreatureId::new(history.campaign().header().next_entry);
        let mut facts = vec![Fact::from(self.creature)];
        facts.extend(self.levels.into_iter().map(|level| LevelUp { who, ..level }.into()));
        let money = Payment {
            amount: self.money,
            to: Some(who),
            note: "Starting money".to_owned(),
            ..Payment::default()
        };
        facts.extend((self.money > Money::ZERO).then(|| money.into()));
        facts.extend(self.belongings.into_iter().map(|item| Item { who: Some(who), ..item }.into()));
        Command::RecordAll(facts.into_iter().map(|fact| Draft::new(at, fact)).collect())
    }
}

/// What is wanted of a generated NPC; the dice decide the rest.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NpcWish {
    pub(crate) name: Option<String>,
    pub(crate) race: Option<String>,
    pub(crate) class: Option<String>,
    pub(crate) level: Option<i64>,
}

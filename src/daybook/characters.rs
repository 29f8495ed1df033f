//! A whole character in one step.

use serde::Deserialize;

use super::{Command, Draft};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, Item, LevelUp, Payment, Role};
use crate::campaign::{CreatureId, History};
use crate::dice::Roller;
use crate::money::Money;
use crate::refusal::{Result, within};
use crate::rules::characters::{CLASSES, class, generation};
use crate::words::capitalised;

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

impl NpcWish {
    pub(crate) fn generate(&self, history: &History) -> Result<NewCharacter> {
        let (header, rules) = (history.campaign().header(), history.rules_at(Moment::FIRST));
        let mut dice = Roller::seeded(header.seed, header.next_entry.0);
        let any_race = dice
            .one_of(&rules.races.keys().collect::<Vec<_>>())
            .map(|race| race.as_str())
            .unwrap_or_default()
            .to_owned();
        let race = &rules.game().race_name(self.race.as_ref().unwrap_or(&any_race), rules)?;
        let class = &class(
            self.class.as_ref().or(dice.one_of(&CLASSES).map(|class| &class.name)).map_or("", String::as_str),
        )?
        .name;
        let level = self.level.unwrap_or(1);
        within("level", level, 0..=rules.experience.top_level())?;
        let npc = generation::npc(race, class, level, &mut dice, rules);
        let name = self.name.clone().unwrap_or_else(|| {
            history.campaign().unused_name(&format!("{} {}", capitalised(race), class.to_lowercase()))
        });
        let who = CreatureId::default();
        Ok(NewCharacter {
            creature: Creature {
                name,
                role: Role::Npc,
                race: race.to_owned(),
                class: Some(class.clone()),
                level,
                abilities: npc.scores,
                ..Creature::default()
            },
            levels: (0..)
                .zip(npc.levels)
                .map(|(level, chosen)| LevelUp::starting(who, level, chosen))
                .collect(),
            money: generation::starting_money(1, &mut dice, rules),
            belongings: [npc.weapon]
                .into_iter()
                .chain(npc.armour)
                .map(|name| Item { paid: Money::ZERO, ..Item::bought(who, name) })
                .collect(),
        })
    }
}

//! The course of a fight: its rounds, orders and turns, and its end.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Creature, Fact, Record, StatusEnd, links, reports,
};
use crate::campaign::history::CreatureAt;
use crate::campaign::{Campaign, CreatureId, EncounterId, Entry, EntryId, History};
use crate::refusal::{Refusal, Result, within};
use crate::words::same_name;

/// A round begins, and the clock moves to it. The first begins the fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Round {
    pub(crate) encounter: EncounterId,
    /// Each fighter's 1E20. The program rolls those left out, once for each kind of monster.
    #[serde(default)]
    pub(crate) initiative: BTreeMap<CreatureId, i64>,
}

impl Record for Round {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        context.campaign.known("encounter", self.encounter)?;
        let (fighters, mut dice) = (context.campaign.fighters(self.encounter), context.dice());
        if fighters.is_empty() && context.is_new() {
            return Err(Refusal::of("encounter", "nobody is in it yet"));
        }
        let game = context.rules().game();
        let earlier = context
            .campaign
            .all_about::<Self>(self.encounter)
            .filter(|&(id, at, _)| (at, id.entry()) < (context.at, context.id))
            .collect_vec();
        let standing = earlier
            .last()
            .filter(|_| !game.rolls_initiative_each_round())
            .map(|(.., round)| &round.initiative);
        let creature = |who| context.campaign.get::<Creature>(who).ok();
        let kind = |who| creature(who)?.kind_in_a_fight();
        for who in fighters {
            // Those of a kind share one roll.
            let kin = kind(who).and_then(|own| {
                self.initiative
                    .iter()
                    .find(|(other, _)| kind(**other).is_some_and(|other| same_name(other, own)))
            });
            let roll = standing.and_then(|rolls| rolls.get(&who)).or(kin.map(|(_, roll)| roll)).copied();
            let roll = roll.unwrap_or(game.roll_initiative(&mut dice));
            if creature(who)
                .and_then(|fighter| fighter.arrives)
                .is_none_or(|round| round <= earlier.len() as i64 + 1)
            {
                self.initiative.entry(who).or_insert(roll);
            }
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("encounter", self.encounter)?;
        campaign.all_known("initiative", self.initiative.keys().copied())?;
        self.initiative.values().try_for_each(|&roll| within("initiative", roll, ANY_ROLL))
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.fight(self.encounter, entry.at).map(|fight| reports::fight(&fight, history))
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.encounter]), links(self.initiative.keys().copied())].concat()
    }

    fn forget(&mut self, gone: EntryId) {
        self.initiative.retain(|who, _| who.entry() != gone);
    }

    fn moves_the_clock(&self) -> bool {
        true
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}: a round begins", campaign.name(self.encounter))
    }
}

/// A fighter is done for this round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TurnEnd {
    pub(crate) who: CreatureId,
}

impl Record for TurnEnd {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{}’s turn ends", campaign.name(self.who))
    }
}

/// The fight is over: those who are down get up, and dropped gear is picked up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FightEnd {
    pub(crate) encounter: EncounterId,
    /// The ammunition that is lost comes off the archers' counters.
    #[serde(default)]
    pub(crate) apply: bool,
}

impl Record for FightEnd {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("encounter", self.encounter).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        Some(json!({ "ammunition": history.result_of(entry.id) }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.encounter])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let Some(fight) = context.history.fight(self.encounter, context.at) else { return Vec::new() };
        let spent = if self.apply { context.rules().game().ammunition_spent(&fight) } else { Vec::new() };
        let survivors =
            fight.fighters().into_iter().filter(|fighter| fighter.is_alive() && !fighter.is_an_extra());
        let held = survivors
            .flat_map(|survivor| survivor.statuses().map(move |active| (survivor.id, active.status)));
        held.filter(|(_, status)| status.ends_with_the_fight())
            .unique()
            .map(|(who, status)| StatusEnd::of_all(who, status).into())
            .chain(spent.into_iter().map(Fact::from))
            .collect()
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let unsettled = context.history.fight(self.encounter, context.at).map(|fight| fight.unsettled());
        let caution = |fighter: CreatureAt<'_>| {
            Some(format!("Rounds still count for {}, who {}", fighter.name(), fighter.danger()?))
        };
        unsettled.into_iter().flatten().filter_map(caution).collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is over", campaign.name(self.encounter))
    }
}

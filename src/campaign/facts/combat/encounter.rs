use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Creature, Fact, Record, StatusEnd, check_name, check_note, links, reports,
    trim,
};
use crate::campaign::{Campaign, CreatureId, EncounterId, Entry, EntryId, History, Id};
use crate::dice::Roll;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Feature;
use crate::rules::combat::{Action, Declared, Tempo};
use crate::words::{Keyword, listed, same_name};

const MOST_FIGHTERS: usize = 500;

/// Who is to fight. It has no date until its first round.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Encounter {
    pub(crate) name: String,
    pub(crate) who: Vec<CreatureId>,
    /// Each becomes a creature that belongs to the encounter, and is on no roster.
    pub(crate) monsters: Vec<Band>,
    pub(crate) notes: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Band {
    pub(crate) monster: String,
    pub(crate) count: i64,
}

impl Encounter {
    fn check_bands(&self) -> Result<()> {
        self.monsters.iter().try_for_each(|band| within("monsters", band.count, 1..=MOST_FIGHTERS as i64))?;
        at_most("monsters", self.monsters.iter().map(|band| band.count as usize).sum(), MOST_FIGHTERS)
    }

    /// "Wolf ×6 and Bear"
    pub(crate) fn foes(&self) -> String {
        listed(self.monsters.iter().map(|Band { monster, count }| match count {
            1 => monster.clone(),
            _ => format!("{monster} ×{count}"),
        }))
    }
}

impl Record for Encounter {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        self.who = self.who.iter().copied().unique().collect();
        self.check_bands()?;
        let mut bands = Vec::<Band>::new();
        for Band { monster, count } in &self.monsters {
            let monster = context.rules().monster_named("monsters", monster)?.name.clone();
            match bands.iter_mut().find(|band| band.monster == monster) {
                Some(band) => band.count += count,
                None => bands.push(Band { monster, count: *count }),
            }
        }
        self.monsters = bands;
        Ok(())
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        for band in &self.monsters {
            context.rules().monster_named("monsters", &band.monster)?;
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        check_note("notes", &self.notes)?;
        at_most("who", self.who.len(), MOST_FIGHTERS)?;
        campaign.all_known("who", self.who.iter().copied())?;
        self.check_bands()
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Combat)
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        self.who.retain(|who| who.entry() != gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let mut creatures = Vec::new();
        for band in &self.monsters {
            let Some(monster) = context.rules().monster(&band.monster) else { continue };
            let kind = &monster.name;
            creatures.extend((1..=band.count).map(|number| {
                let name = if band.count == 1 { kind.to_owned() } else { format!("{kind} {number}") };
                Fact::from(Creature {
                    encounter: Some(Id::new(context.id)),
                    ..Creature::of_monster(name, monster)
                })
            }));
        }
        creatures
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_dated(&self) -> bool {
        false
    }

    fn describe(&self, _: &Campaign) -> String {
        format!("Encounter: {}", self.name)
    }
}

impl Campaign {
    /// Those named in an encounter, and then its monsters.
    pub(crate) fn fighters(&self, id: EncounterId) -> Vec<CreatureId> {
        let named = self.get(id).into_iter().flat_map(|encounter| encounter.who.iter().copied());
        named.chain(self.all_about::<Creature>(id).map(|(who, ..)| who)).unique().collect()
    }
}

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
        let kind = |who| context.campaign.get::<Creature>(who).ok()?.monster.as_deref();
        for who in fighters {
            let mut rolled = self.initiative.iter();
            let kin = kind(who).and_then(|own| {
                rolled.find(|(other, _)| kind(**other).is_some_and(|other| same_name(other, own)))
            });
            let roll = kin.map(|(_, &roll)| roll).unwrap_or(dice.open_ended());
            self.initiative.entry(who).or_insert(roll);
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

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Combat)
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

/// What a fighter does each round, from this one until it declares something else.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Declaration {
    pub(crate) who: CreatureId,
    pub(crate) action: Action,
    pub(crate) declared: Declared,
    /// Points of attack bonus that go to dodge.
    pub(crate) shift: i64,
    pub(crate) tempo: Tempo,
    /// The one being prepared or cast.
    pub(crate) spell: Option<String>,
}

impl Declaration {
    pub(crate) fn needs_a_spell(&self) -> bool {
        matches!(self.action, Action::PrepareSpell | Action::CastSpell | Action::Concentrate)
    }
}

impl Record for Declaration {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let spell = self.spell.as_deref().filter(|_| self.needs_a_spell());
        let spell = spell.map(|name| context.spell_meant(name, Some(self.who))).transpose()?;
        self.spell = spell.map(|spell| spell.id.clone());
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("shift", self.shift, 0..=1000)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Combat)
    }

    fn links(&self) -> Vec<EntryId> {
        [self.who.entry()].into_iter().chain(self.spell.as_deref().and_then(EntryId::from_tag)).collect()
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let fighter = context.history.creature_at(self.who, context.at);
        Vec::from_iter(fighter.and_then(|fighter| fighter.bar_to(self.action)))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} declares: {}", campaign.name(self.who), self.action.label().to_lowercase())
    }
}

/// The fight is over: those who are down get up, and dropped gear is picked up.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FightEnd {
    pub(crate) encounter: EncounterId,
}

impl Record for FightEnd {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("encounter", self.encounter).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[]
    }

    fn needs(&self) -> Option<Feature> {
        Some(Feature::Combat)
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        Some(json!({ "ammunition": history.result_of(entry.id) }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.encounter])
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        let fighters = context.history.fight(self.encounter, context.at).map(|fight| fight.fighters());
        let survivors = fighters.into_iter().flatten().filter(|each| each.is_alive() && !each.is_an_extra());
        let held = survivors.flat_map(|each| each.statuses().map(move |hold| (each.id, hold.status)));
        held.filter(|(_, status)| status.ends_with_the_fight())
            .unique()
            .map(|(who, status)| StatusEnd { who, status }.into())
            .collect()
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let unsettled = context.history.fight(self.encounter, context.at).map(|fight| fight.unsettled());
        let caution = |name| {
            format!("Rounds still count for {name}, who is bleeding, poisoned, dying or can yet be saved")
        };
        unsettled.into_iter().flatten().map(|each| caution(each.name())).collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is over", campaign.name(self.encounter))
    }
}

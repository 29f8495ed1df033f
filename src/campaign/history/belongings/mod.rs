//! Who has what, and whether it is worn.

mod gear;

use std::sync::Arc;

use itertools::Itertools;

pub(super) use self::gear::{Gear, ever_of};
use super::{Concern, CreatureAt, History, Warning, up_to};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Item, ItemChange, Owner, StatusChange};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, Id};
use crate::games::{Light, Listed};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::healing::Status;
use crate::words::same_name;

/// A belonging as of one moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Holding {
    /// The entry that brought it into the story.
    pub(crate) id: EntryId,
    /// What it is on the game's price lists.
    pub(crate) listed: Option<&'static dyn Listed>,
    pub(crate) quantity: i64,
    pub(crate) worn: bool,
    owner: Owner,
    pub(crate) pounds_each: f64,
    since: Moment,
    is_commissioned: bool,
    is_a_charm: bool,
}

impl History {
    pub(crate) fn holder_of(&self, item: EntryId, at: Moment) -> Option<Owner> {
        let states = states(self.campaign.entries.get(item)?, &self.campaign, |_, _| ());
        up_to(&states, at, |state| state.since)
            .last()
            .filter(|state| state.quantity > 0)
            .map(|state| state.owner)
    }

    pub(super) fn owner(&self, item: EntryId, at: Moment) -> Option<CreatureId> {
        if let Owner::Creature(who) = self.holder_of(item, at)? { Some(who) } else { None }
    }

    /// What a buyer usually gives for one: all of a treasure's stated value, and half the price of a ware.
    pub(crate) fn sale_price(&self, item: EntryId) -> Money {
        let stated = self.campaign.get::<Item>(Id::new(item)).ok().and_then(|item| item.value);
        stated.unwrap_or_else(|| Money(self.value_of(item).0 / 2))
    }

    /// A creature's belongings, a party's loot or a place's stock.
    pub(crate) fn held_by(&self, owner: Owner, at: Moment) -> Vec<Holding> {
        let exists = |holding: &Holding| !holding.is_commissioned || self.exists(holding.id, at);
        self.gear_of(owner).at(at).filter(exists).collect()
    }

    fn gear_of(&self, owner: Owner) -> Arc<Gear> {
        match owner {
            Owner::Creature(who) if let Some(life) = self.lives.get(&who) => life.gear.clone(),
            _ => Arc::new(Gear::default().renewed(owner, &ever_of(owner, &self.campaign), &self.campaign)),
        }
    }

    /// The belonging that `name` means: one at hand, or else the latest that its owner ever had.
    pub(crate) fn belonging_of(&self, owner: Owner, name: &str, at: Moment) -> Result<EntryId> {
        let called = self
            .campaign
            .entries
            .maybe_called(name)
            .filter(|item| same_name(self.campaign.name(item.id), name));
        let meant = called.map(|item| item.id).chain(EntryId::from_tag(name)).collect_vec();
        let gear = self.gear_of(owner);
        let is_at_hand = |holding: &Holding| meant.contains(&holding.id) && self.exists(holding.id, at);
        let at_hand = gear.at(at).find(is_at_hand).map(|holding| holding.id);
        let ever = || gear.states.iter().map(|(state, _)| state.id).rfind(|id| meant.contains(id));
        at_hand.or_else(ever).ok_or_else(|| {
            Refusal::of("item", format!("{} has nothing called \"{name}\"", owner.name(&self.campaign)))
        })
    }
}

/// The states of a belonging in date order; none for any other entry. `amiss` is told of each
/// change made by someone who has not got it.
fn states(item: &Entry, campaign: &Campaign, mut amiss: impl FnMut(&Entry, Owner)) -> Vec<Holding> {
    let Some(first) = Holding::first(item, campaign) else { return Vec::new() };
    let is_spent_by_use = || campaign.magic_items().is_spent_by_use(&item.fact);
    let mut states = vec![first];
    for entry in campaign.about(item.id) {
        let change = match &entry.fact {
            Fact::ItemChange(change) if change.item == item.id => ItemChange::clone(change),
            Fact::ItemUse(used) => {
                ItemChange { who: Some(used.who), gone: is_spent_by_use().into(), ..ItemChange::default() }
            }
            Fact::Commission(order) if order.trade_in == Some(item.id) => {
                ItemChange { who: order.client, to: Some(order.maker), ..ItemChange::default() }
            }
            _ => continue,
        };
        let last = states[states.len() - 1];
        if entry.at < first.since || last.owner != change.owner() || last.quantity < change.gone.max(1) {
            amiss(entry, change.owner());
        }
        states.push(last.after(&change, first.since.max(entry.at)));
    }
    states
}

impl History {
    /// Warns of each dealing in a belonging by one who does not have it then.
    pub(crate) fn review_dealings(&self, item: &Entry) -> Vec<Warning> {
        let mut warnings = Vec::new();
        states(item, &self.campaign, |entry, who| {
            warnings.push(Warning::new(entry.id, Concern::NotAtHand(who, item.id), entry.at));
        });
        warnings
    }
}

impl Holding {
    /// A commission is its owner's from the order; the bench says from when it exists.
    fn first(entry: &Entry, campaign: &Campaign) -> Option<Self> {
        let (base, quantity, worn, owner) = match &entry.fact {
            Fact::Item(item) => (&item.base, item.quantity, item.worn, item.owner()),
            Fact::Commission(order) if campaign.magic_items().makes_a_belonging(order) => (
                &order.base,
                1,
                false,
                Owner::Creature(order.client.filter(|_| !order.collected).unwrap_or(order.maker)),
            ),
            _ => return None,
        };
        let listed = base.as_deref().and_then(|name| campaign.header().ruleset.listed(name));
        let own_weight = if let Fact::Item(item) = &entry.fact { item.pounds } else { None };
        Some(Self {
            id: entry.id,
            listed,
            pounds_each: own_weight.or(listed.map(Listed::pounds)).unwrap_or_default(),
            quantity,
            worn,
            owner,
            since: entry.at,
            is_commissioned: matches!(entry.fact, Fact::Commission(_)),
            is_a_charm: campaign.magic_items().is_enchanted(&entry.fact),
        })
    }

    fn after(self, change: &ItemChange, since: Moment) -> Self {
        let worn = change.worn.unwrap_or(self.worn && change.receiver().is_none());
        Self {
            quantity: (self.quantity - change.gone).max(0),
            worn,
            owner: change.receiver().unwrap_or(self.owner),
            since,
            ..self
        }
    }

    pub(crate) fn name(self, history: &History) -> &str {
        history.campaign.name(self.id)
    }

    pub(crate) fn description(self, history: &History) -> &str {
        match history.campaign.entries.get(self.id).map(|entry| &entry.fact) {
            Some(Fact::Item(item)) => &item.description,
            _ => "",
        }
    }

    pub(crate) fn pounds(self) -> f64 {
        self.pounds_each * self.quantity as f64
    }
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn belongings(&self) -> Vec<Holding> {
        self.at_hand(|_| true).collect()
    }

    /// Those of its belongings that are `wanted`.
    pub(crate) fn at_hand(&self, wanted: impl Fn(&Holding) -> bool) -> impl Iterator<Item = Holding> {
        let exists = |holding: &Holding| !holding.is_commissioned || self.history.exists(holding.id, self.at);
        self.life.gear.at(self.at).filter(wanted).filter(exists)
    }

    /// With those that it would still have but for an entry.
    pub(crate) fn belongings_but_for(&self, cause: EntryId) -> Vec<Holding> {
        let lost = self.history.campaign.all_about::<ItemChange>(cause).filter_map(|(_, _, change)| {
            let mut states = self.life.gear.states.iter().map(|(state, _)| *state);
            states.rfind(|state| state.id == change.item)
        });
        lost.chain(self.belongings()).collect()
    }

    pub(crate) fn worn(&self) -> Vec<Holding> {
        self.life.gear.worn(self.at)
    }

    /// The enchanted things that it wears.
    pub(crate) fn charms(&self) -> impl Iterator<Item = Holding> {
        self.life.gear.charms_at(self.at).filter(|charm| self.history.exists(charm.id, self.at))
    }
}

impl CreatureAt<'_> {
    /// What lighting a torch or a lantern comes to. `None` if it is no light, or has nothing to burn.
    pub(crate) fn lighting(&self, light: Holding) -> Option<[Fact; 2]> {
        let (ware, Light { fuel, burns }) = (light.listed?, light.listed?.light()?);
        let is_fuel = |holding: &Holding| holding.listed.is_some_and(|held| held.name() == fuel);
        let fuel = self.belongings().into_iter().find(is_fuel)?;
        let lit = StatusChange {
            who: self.id,
            status: Status::Own,
            note: format!("{} lit", ware.name()),
            lasts: Some(burns),
            ..StatusChange::default()
        };
        Some([
            lit.into(),
            ItemChange { who: Some(self.id), item: fuel.id, gone: 1, ..ItemChange::default() }.into(),
        ])
    }
}

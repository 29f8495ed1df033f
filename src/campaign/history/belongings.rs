//! Who has what, and whether it is worn.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::lasting::Lasting;
use super::stale::Stale;
use super::{Concern, CreatureAt, History, Replay, Warning, up_to};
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

/// Each state that one creature ever has a belonging in, and when that ends. The belongings are in
/// the order that they came into the story.
#[derive(Debug, Default)]
pub(super) struct Gear {
    states: Vec<(Holding, Moment)>,
    /// Those in which something is worn, as every journey and spell asks about these.
    worn: Lasting<(Holding, Moment)>,
    /// The few of those that are enchanted.
    charms: Vec<(Holding, Moment)>,
}

impl History {
    pub(super) fn renew_gear(&mut self, stale: &mut Stale, replay: &Replay<'_>) {
        let campaign = replay.campaign;
        for (who, items) in std::mem::take(&mut stale.gear) {
            let Some(life) = self.lives.get_mut(&who) else { continue };
            let gear = life.gear.renewed(Owner::Creature(who), &items, campaign);
            let old = std::mem::replace(&mut life.gear, Arc::new(gear));
            for gear in [&old, &life.gear] {
                for period in gear.when_they_count(|item| items.contains(&item)) {
                    stale.sheets_of(&[who], period);
                }
            }
            // Armour and loads set a pace, and a charm may ward off an illness.
            if let Some(changed) = life.gear.when_loaded_otherwise(&old, &items) {
                stale.loads.push((who, changed));
            }
            if !(old.charms.is_empty() && life.gear.charms.is_empty()) {
                stale.bodies.insert(who);
            }
        }
    }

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

/// The belongings that an owner's entries mention.
pub(super) fn ever_of(owner: Owner, campaign: &Campaign) -> BTreeSet<EntryId> {
    let entries = match owner {
        Owner::Creature(who) => campaign.about(who),
        Owner::Place(place) => campaign.about(place),
        Owner::Party(party) => campaign.of_party(party),
    };
    let mentioned = entries.flat_map(|entry| match &entry.fact {
        Fact::Item(_) => [Some(entry.id), None],
        Fact::ItemChange(change) => [Some(change.item), None],
        Fact::Commission(order) => [Some(entry.id), order.trade_in],
        _ => [None, None],
    });
    mentioned.flatten().collect()
}

impl Gear {
    /// With the states of some belongings worked out again.
    fn renewed(&self, owner: Owner, items: &BTreeSet<EntryId>, campaign: &Campaign) -> Self {
        let mut gear = self.states.clone();
        gear.retain(|(state, _)| !items.contains(&state.id));
        for item in items.iter().filter_map(|&id| campaign.entries.get(id)) {
            let states = states(item, campaign, |_, _| ());
            let ends = states.iter().skip(1).map(|next| next.since).chain([Moment::LAST]);
            let own = states
                .iter()
                .copied()
                .zip(ends)
                .filter(|(state, _)| state.owner == owner && state.quantity > 0);
            let place = gear.partition_point(|(state, _)| {
                campaign.entry(state.id).is_ok_and(|other| other.order() < item.order())
            });
            gear.splice(place..place, own);
        }
        gear.shrink_to_fit();
        let worn = gear.iter().filter(|(state, _)| state.worn).copied().collect_vec();
        let charms = worn.iter().filter(|(state, _)| state.is_a_charm).copied().collect();
        Self { states: gear, worn: Lasting::new(worn, |&(state, ends)| state.since..ends), charms }
    }

    /// When some belongings bear on a sheet. What is neither worn nor on a price list is only a name.
    pub(super) fn when_they_count(
        &self,
        is_meant: impl Fn(EntryId) -> bool,
    ) -> impl Iterator<Item = Range<Moment>> {
        let states = self
            .states
            .iter()
            .filter(move |(state, _)| (state.worn || state.listed.is_some()) && is_meant(state.id));
        states.map(|&(state, ends)| state.since..ends)
    }

    /// The time in which some belongings may set another pace than they did.
    fn when_loaded_otherwise(&self, old: &Self, items: &BTreeSet<EntryId>) -> Option<Range<Moment>> {
        let [old, new] = [old, self].map(|gear| {
            let loads = gear.states.iter().filter(|(state, _)| {
                (state.listed.is_some() || state.pounds_each > 0.0) && items.contains(&state.id)
            });
            loads
                .map(|(state, ends)| {
                    (state.since..*ends, state.listed.map(Listed::name), state.pounds(), state.worn)
                })
                .collect_vec()
        });
        let alike = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let periods = old[alike..].iter().chain(&new[alike..]).map(|(period, ..)| period.clone());
        periods.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    pub(super) fn at(&self, at: Moment) -> impl Iterator<Item = Holding> {
        current(&self.states, at)
    }

    pub(super) fn charms_at(&self, at: Moment) -> impl Iterator<Item = Holding> {
        current(&self.charms, at)
    }

    /// In the order that they were put on.
    pub(super) fn worn(&self, at: Moment) -> Vec<Holding> {
        current(self.worn.around(at, at), at).sorted_by_key(|holding| holding.since).collect()
    }
}

fn current(states: &[(Holding, Moment)], at: Moment) -> impl Iterator<Item = Holding> {
    let is_current =
        move |(state, ends): &&(Holding, Moment)| state.since <= at && (at < *ends || *ends == Moment::LAST);
    states.iter().filter(is_current).map(|(state, _)| *state)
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

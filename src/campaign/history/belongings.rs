//! Who has what, and whether it is worn.

use std::collections::BTreeMap;

use super::{Concern, History, Life, Replay, Standing, up_to};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, ItemChange};
use crate::campaign::{CreatureId, Entry, EntryId};
use crate::refusal::{Refusal, Result};
use crate::rules::crafting::ItemKind;
use crate::rules::equipment::{Outfit, Ware, ware};
use crate::words::same_name;

/// A belonging as of one moment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Holding {
    /// The entry that brought it into the story.
    pub(crate) id: EntryId,
    pub(crate) ware: Option<&'static Ware>,
    pub(crate) quantity: i64,
    pub(crate) worn: bool,
    owner: CreatureId,
    since: Moment,
}

/// The states of every belonging, in date order.
#[derive(Debug, Default)]
pub(super) struct Holdings(BTreeMap<EntryId, Vec<Holding>>);

impl Holdings {
    pub(super) fn replay(lives: &mut BTreeMap<CreatureId, Life>, replay: &mut Replay<'_>) -> Self {
        let mut holdings = BTreeMap::new();
        for entry in replay.campaign.chronicle() {
            let Some(first) = Holding::first(entry) else { continue };
            let mut states = vec![first];
            let is_spent_by_use = entry
                .fact
                .enchantment()
                .is_none_or(|(design, _)| matches!(design.kind, ItemKind::Potion | ItemKind::SingleUse));
            for Entry { id, at, fact, .. } in replay.campaign.about(entry.id).iter().map(AsRef::as_ref) {
                let change = match fact {
                    Fact::ItemChange(change) => change.clone(),
                    Fact::ItemUse(used) => {
                        ItemChange { who: used.who, gone: is_spent_by_use.into(), ..ItemChange::default() }
                    }
                    Fact::Commission(order) if order.trade_in == Some(entry.id) => ItemChange {
                        who: order.client.unwrap_or_default(),
                        to: Some(order.maker),
                        ..ItemChange::default()
                    },
                    _ => continue,
                };
                let last = states[states.len() - 1];
                if *at < first.since || last.owner != change.who || last.quantity < change.gone.max(1) {
                    replay.warn(*id, Concern::NotAtHand(change.who, entry.id), *at);
                }
                states.push(last.after(&change, first.since.max(*at)));
            }
            for state in &states {
                if let Some(life) =
                    lives.get_mut(&state.owner).filter(|life| life.held.last() != Some(&entry.id))
                {
                    life.held.push(entry.id);
                }
            }
            holdings.insert(entry.id, states);
        }
        Self(holdings)
    }

    pub(super) fn of(&self, owner: CreatureId, life: &Life, at: Moment) -> impl Iterator<Item = Holding> {
        let latest =
            life.held.iter().filter_map(move |id| up_to(self.0.get(id)?, at, |state| state.since).last());
        latest.filter(move |state| state.owner == owner && state.quantity > 0).copied()
    }

    pub(super) fn owner(&self, item: EntryId, at: Moment) -> Option<CreatureId> {
        up_to(self.0.get(&item)?, at, |state| state.since)
            .last()
            .filter(|state| state.quantity > 0)
            .map(|state| state.owner)
    }

    pub(super) fn outfit(&self, owner: CreatureId, life: &Life, at: Moment) -> Outfit {
        let mut worn: Vec<_> = self.of(owner, life, at).filter(|holding| holding.worn).collect();
        worn.sort_by_key(|holding| holding.since);
        worn.into_iter().filter_map(|holding| holding.ware?.armour).collect()
    }
}

impl Holding {
    /// A commission is its owner's from the order; the bench says from when it exists.
    fn first(entry: &Entry) -> Option<Self> {
        let (base, quantity, worn, owner) = match &entry.fact {
            Fact::Item(item) => (&item.base, item.quantity, item.worn, item.who),
            Fact::Commission(order) if order.makes_a_belonging() => {
                (&order.base, 1, false, order.client.unwrap_or(order.maker))
            }
            _ => return None,
        };
        Some(Self {
            id: entry.id,
            ware: base.as_deref().and_then(ware),
            quantity,
            worn,
            owner,
            since: entry.at,
        })
    }

    fn after(self, change: &ItemChange, since: Moment) -> Self {
        let worn = change.worn.unwrap_or(self.worn && change.to.is_none());
        Self {
            quantity: (self.quantity - change.gone).max(0),
            worn,
            owner: change.to.unwrap_or(self.owner),
            since,
            ..self
        }
    }

    pub(crate) fn name(self, history: &History) -> &str {
        history.campaign.name(self.id)
    }

    pub(crate) fn pounds(self) -> f64 {
        self.ware.map_or(0.0, |ware| ware.pounds * self.quantity as f64)
    }
}

impl<'a> Standing<'a> {
    pub(crate) fn belongings(&self) -> Vec<Holding> {
        self.history
            .holdings
            .of(self.id, self.life, self.at)
            .filter(|holding| self.history.exists(holding.id, self.at))
            .collect()
    }

    /// With those that it would still have but for an entry.
    pub(crate) fn belongings_but_for(&self, cause: EntryId) -> Vec<Holding> {
        let lost = self.history.campaign.all_about::<ItemChange>(cause).filter_map(|(_, _, change)| {
            let states = self.history.holdings.0.get(&change.item)?;
            states.iter().rfind(|state| state.quantity > 0 && state.owner == self.id).copied()
        });
        lost.chain(self.belongings()).collect()
    }

    pub(crate) fn outfit(&self) -> Outfit {
        self.history.holdings.outfit(self.id, self.life, self.at)
    }

    /// The belonging that `name` means: one at hand, or else the latest that it ever had.
    pub(crate) fn belonging_named(&self, name: &str) -> Result<EntryId> {
        let is_meant = |id: &EntryId| same_name(self.history.campaign.name(*id), name) || id.tag() == name;
        let meant = self.belongings().iter().map(|holding| holding.id).find(is_meant).or(self
            .life
            .held
            .iter()
            .copied()
            .rfind(is_meant));
        meant.ok_or_else(|| Refusal::of("item", format!("{} has nothing called \"{name}\"", self.name())))
    }
}

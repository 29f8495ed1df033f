//! All that one owner ever has, and when.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::{Holding, states};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Owner};
use crate::campaign::history::lasting::Lasting;
use crate::campaign::history::stale::Stale;
use crate::campaign::history::{History, Replay};
use crate::campaign::{Campaign, Entry, EntryId};
use crate::games::Listed;

/// Each state that one creature ever has a belonging in, and when that ends. The belongings are in
/// the order that they came into the story.
#[derive(Debug, Default)]
pub(in crate::campaign::history) struct Gear {
    pub(super) states: Vec<(Holding, Moment)>,
    /// Those in which something is worn, as every journey and spell asks about these.
    worn: Lasting<(Holding, Moment)>,
    /// The few of those that are enchanted.
    charms: Vec<(Holding, Moment)>,
}

impl History {
    pub(in crate::campaign::history) fn renew_gear(&mut self, stale: &mut Stale, replay: &Replay<'_>) {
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
}

/// The belongings that an owner's entries mention.
pub(in crate::campaign::history) fn ever_of(owner: Owner, campaign: &Campaign) -> BTreeSet<EntryId> {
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
    pub(super) fn renewed(&self, owner: Owner, items: &BTreeSet<EntryId>, campaign: &Campaign) -> Self {
        let kept = self.states.iter().filter(|(state, _)| !items.contains(&state.id)).copied().collect_vec();
        let (mut gear, mut later) = (Vec::with_capacity(kept.len() + items.len()), &kept[..]);
        for item in items.iter().filter_map(|&id| campaign.entries.get(id)).sorted_by_key(|item| item.order())
        {
            let is_older =
                |id| campaign.entry(id).is_ok_and(|other: &Arc<Entry>| other.order() < item.order());
            let older;
            (older, later) = later.split_at(later.partition_point(|(state, _)| is_older(state.id)));
            gear.extend(older);
            let states = states(item, campaign, |_, _| ());
            let ends = states.iter().skip(1).map(|next| next.since).chain([Moment::LAST]);
            let periods = states.iter().copied().zip(ends);
            gear.extend(periods.filter(|(state, _)| state.owner == owner && state.quantity > 0));
        }
        gear.extend(later);
        gear.shrink_to_fit();
        let worn = gear.iter().filter(|(state, _)| state.worn).copied().collect_vec();
        let charms = worn.iter().filter(|(state, _)| state.is_a_charm).copied().collect();
        Self { states: gear, worn: Lasting::new(worn, |&(state, ends)| state.since..ends), charms }
    }

    /// When some belongings bear on a sheet. What is neither worn nor on a price list is only a name.
    pub(in crate::campaign::history) fn when_they_count(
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

    pub(in crate::campaign::history) fn at(&self, at: Moment) -> impl Iterator<Item = Holding> {
        current(&self.states, at)
    }

    pub(in crate::campaign::history) fn charms_at(&self, at: Moment) -> impl Iterator<Item = Holding> {
        current(&self.charms, at)
    }

    /// In the order that they were put on.
    pub(in crate::campaign::history) fn worn(&self, at: Moment) -> Vec<Holding> {
        current(self.worn.around(at, at), at).sorted_by_key(|holding| holding.since).collect()
    }
}

fn current(states: &[(Holding, Moment)], at: Moment) -> impl Iterator<Item = Holding> {
    let is_current =
        move |(state, ends): &&(Holding, Moment)| state.since <= at && (at < *ends || *ends == Moment::LAST);
    states.iter().filter(is_current).map(|(state, _)| *state)
}

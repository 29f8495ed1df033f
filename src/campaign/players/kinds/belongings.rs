//! A belonging of someone hidden, or of a place, enters their story when it is handed to them.

use super::is_their_plan;
use crate::calendar::Moment;
use crate::campaign::facts::*;
use crate::campaign::players::Knowledge;
use crate::campaign::{Entry, EntryId, Order};
use crate::money::Money;

impl Knowledge<'_> {
    /// Whether they know what an owner has. They do not know a hoard, or what a foe carries.
    fn sees_into(&self, owner: Owner, then: Moment) -> bool {
        match owner {
            Owner::Creature(who) if self.is_ours(who, then) => true,
            Owner::Creature(who) => {
                self.knows_creature(who) && self.campaign().get(who).is_ok_and(Creature::is_listed)
            }
            Owner::Party(party) => party == self.party,
            Owner::Place(_) => false,
        }
    }

    fn has_as_its_own(&self, owner: Owner, then: Moment) -> bool {
        match owner {
            Owner::Creature(who) => self.is_ours(who, then),
            other => self.sees_into(other, then),
        }
    }

    /// Who they would say had it.
    fn apparent(&self, owner: Owner, then: Moment) -> Owner {
        let is_named = matches!(owner, Owner::Creature(who) if self.knows_creature(who));
        if is_named || self.sees_into(owner, then) { owner } else { Owner::Creature(self.someone()) }
    }

    /// The change by which the party first got a belonging, and how many of it were gone by then.
    fn handing_over(&self, item: EntryId) -> Option<(Order, Owner, i64)> {
        let mut gone = 0;
        for (id, at, change) in
            self.campaign().all_about::<ItemChange>(item).filter(|(_, at, _)| *at <= self.at)
        {
            if self.is_public(id) && change.receiver().is_some_and(|to| self.has_as_its_own(to, at)) {
                return Some(((at, id.entry()), change.owner(), gone));
            }
            gone += change.gone;
        }
        None
    }

    /// The point from which they know what becomes of a belonging.
    fn follows_from(&self, item: EntryId) -> Option<Order> {
        let entry = self.campaign().entry(item).ok().filter(|entry| !entry.secret)?;
        let is_in_sight = match &entry.fact {
            Fact::Item(item) => self.sees_into(item.owner(), entry.at),
            Fact::Commission(order) => self.sees_order(order, entry),
            _ => false,
        };
        if is_in_sight { Some((Moment::FIRST, item)) } else { self.handing_over(item).map(|(from, ..)| from) }
    }

    fn sees_order(&self, order: &Commission, entry: &Entry) -> bool {
        let mut people = [order.maker].into_iter().chain(order.client).chain(order.assistant);
        self.concerns_us(entry) || people.all(|who| self.knows_creature(who))
    }

    /// As it was when they first laid hands on it, with nothing of how its owner came by it.
    fn as_handed_over(&self, id: EntryId, item: Item) -> Known {
        let Some(((at, _), giver, gone)) = self.handing_over(id) else { return Known::Nothing };
        let (quantity, paid, coins) = ((item.quantity - gone).max(1), Money::ZERO, Default::default());
        let item = Item { quantity, paid, coins, worn: false, ..item };
        Known::Since(at, item.owned_by(self.apparent(giver, at)).into())
    }
}

impl Sight for Item {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        if knowledge.sees_into(self.owner(), entry.at) {
            return Known::Whole;
        }
        knowledge.as_handed_over(entry.id, self.clone())
    }

    fn is_common_knowledge(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> bool {
        knowledge.handing_over(entry.id).is_some()
    }
}

impl Sight for ItemChange {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let (owner, receiver) = (self.owner(), self.receiver());
        let is_seen = |side: &Owner| knowledge.sees_into(*side, entry.at);
        let apparent = |side| knowledge.apparent(side, entry.at);
        let is_hidden_on_one_side = receiver.iter().chain([&owner]).any(|side| !is_seen(side));
        if is_hidden_on_one_side && !knowledge.concerns_us(entry) {
            return Known::Nothing;
        }
        if knowledge.follows_from(self.item).is_some_and(|from| from <= entry.order()) {
            let (item, worn, gone, sold_for) = (self.item, self.worn, self.gone, self.sold_for);
            let change = Self { item, worn, gone, sold_for, ..Self::by(apparent(owner)) };
            return Known::Part(change.giving_to(receiver.map(apparent)).into());
        }
        // The thing itself is a secret, but their money has still changed hands.
        let (payer, payee) = (receiver.map(apparent).and_then(Owner::purse), apparent(owner).purse());
        if self.sold_for == Money::ZERO || payer == payee || !knowledge.concerns_us(entry) {
            return Known::Nothing;
        }
        Known::Part(Payment { amount: self.sold_for, ..Payment::default() }.between(payer, payee).into())
    }
}

impl Sight for ItemUse {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let is_followed = knowledge.follows_from(self.item).is_some_and(|from| from <= entry.order());
        if is_followed { Known::Whole } else { Known::Nothing }
    }
}

impl Sight for Commission {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        if knowledge.sees_order(self, entry) {
            return Known::Whole;
        }
        let Self { name, base, recipe, effect, .. } = self.clone();
        knowledge.as_handed_over(entry.id, Item { name, base, recipe, effect, ..Item::default() })
    }

    fn is_common_knowledge(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> bool {
        is_their_plan(entry, knowledge) || knowledge.handing_over(entry.id).is_some()
    }
}

//! Things that are made, used up, recharged and traded in.

use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Fact, Owner};
use crate::campaign::history::{Concern, CreatureAt, Holding, Warning, money};
use crate::campaign::{Entry, EntryId, History, Id};
use crate::games::Charges;
use crate::money::Money;

impl Holding {
    /// What selling one should bring: the full value of the seller's own work, and else a part.
    pub(crate) fn resale(self, seller: &CreatureAt<'_>) -> Money {
        let value = seller.history.value_of(self.id);
        let is_own_work = seller.history.job(self.id).is_some_and(|job| job.maker() == seller.id);
        if is_own_work { value } else { seller.history.campaign.magic_items().resale(value, seller.rules()) }
    }
}

impl History {
    pub(crate) fn charges(&self, item: EntryId, at: Moment) -> Option<Charges> {
        self.campaign.magic_items().charges(item, (at, EntryId::LAST), self)
    }

    pub(crate) fn value_of(&self, item: EntryId) -> Money {
        money::value_of(item, &self.campaign, &self.jobs, self.rules_at(self.now()))
    }

    pub(crate) fn review_item_use(&self, entry: &Entry) -> Option<Warning> {
        let is_spent = |item| {
            self.campaign
                .magic_items()
                .charges(item, entry.order(), self)
                .is_some_and(|charges| charges.left == 0)
        };
        let is_at_the_makers = |item| {
            let recharges = self
                .campaign
                .all_about::<Commission>(item)
                .filter(|(.., order)| order.recharges == Some(item));
            recharges
                .filter_map(|(id, ..)| self.job(id))
                .any(|job| (job.ordered, job.id) < entry.order() && !job.is_over(entry.at))
        };
        let concern = match &entry.fact {
            Fact::ItemUse(used) if is_at_the_makers(used.item) => Concern::BeingRecharged(used.item),
            Fact::ItemChange(change) if change.gone > 0 && is_at_the_makers(change.item) => {
                Concern::BeingRecharged(change.item)
            }
            Fact::ItemUse(used) if !self.exists(used.item, entry.at) => {
                Concern::NotAtHand(Owner::Creature(used.who), used.item)
            }
            Fact::ItemChange(change) if !self.exists(change.item, entry.at) => {
                Concern::NotAtHand(change.owner(), change.item)
            }
            Fact::ItemUse(used) if !used.inscribe && is_spent(used.item) => {
                Concern::Flagged(format!("{} has no use left in it", self.campaign.name(used.item)))
            }
            _ => return None,
        };
        Some(Warning::new(entry.id, concern, entry.at))
    }

    pub(crate) fn review_trade_in(&self, entry: &Entry) -> Option<Warning> {
        let (id, at, order) = entry.as_kind::<Commission>()?;
        let job = self.job(id)?;
        let worth = money::value_of(order.trade_in?, &self.campaign, &self.jobs, self.rules_at(at));
        let surplus = worth - job.estimate?.price;
        (surplus > Money::ZERO).then(|| Warning::new(id, Concern::Surplus(surplus), job.period().end))
    }

    /// Who has a belonging, if anyone does.
    pub(crate) fn holder(&self, item: EntryId, at: Moment) -> Option<CreatureAt<'_>> {
        self.creature_at(self.owner(item, at).filter(|_| self.exists(item, at))?, at)
    }

    pub(crate) fn is_on_the_roster(&self, made_by: Option<Id<Commission>>, at: Moment) -> bool {
        made_by.is_none_or(|order| self.exists(order.entry(), at))
    }
}

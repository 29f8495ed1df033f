//! What enchanted belongings do for whoever has them.

use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Fact, ItemUse, Owner};
use crate::campaign::history::{Concern, CreatureAt, History, Holding, Warning};
use crate::campaign::{Campaign, Entry, EntryId, Id, Order};
use crate::money::Money;
use crate::rules::characters::Save;
use crate::rules::crafting::{Design, ItemKind};
use crate::words::{Keyword, same_name};

/// Uses left, out of those that it has when full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Charges {
    pub(crate) left: i64,
    pub(crate) full: i64,
}

impl Holding {
    pub(crate) fn enchantment(self, history: &History) -> Option<(Design, Option<&str>)> {
        history.campaign.entry(self.id).ok()?.fact.enchantment()
    }

    /// What selling one should bring: the full value of the seller's own work, and else a part.
    pub(crate) fn resale(self, seller: &CreatureAt<'_>) -> Money {
        let value = seller.history.value_of(self.id);
        let is_own_work = seller.history.job(self.id).is_some_and(|job| job.maker() == seller.id);
        if is_own_work { value } else { seller.rules().crafting.resale(value) }
    }
}

impl History {
    pub(crate) fn value_of(&self, item: EntryId) -> Money {
        crate::campaign::history::money::value_of(item, &self.campaign, &self.jobs, self.rules_at(self.now()))
    }

    pub(crate) fn charges(&self, item: EntryId, at: Moment) -> Option<Charges> {
        self.charges_before(item, (at, EntryId::LAST))
    }

    fn charges_before(&self, item: EntryId, order: Order) -> Option<Charges> {
        let (design, _) = self.campaign.entry(item).ok()?.fact.enchantment()?;
        let uses = self.campaign.all_about::<ItemUse>(item).filter(|&(id, at, _)| (at, id.entry()) < order);
        let (full, spent) = match design.kind {
            ItemKind::DailyUse => {
                let sunrise = self.rules_at(order.0).day.sunrise;
                (
                    design.power,
                    uses.filter(|(_, at, _)| (*at - sunrise).day() == (order.0 - sunrise).day()).count(),
                )
            }
            ItemKind::Scroll => (1, uses.rev().take_while(|(_, _, used)| !used.inscribe).count()),
            kind => {
                let recharges = self
                    .campaign
                    .all_about::<Commission>(item)
                    .filter(|(id, _, each)| each.recharges == Some(item) && self.exists(id.entry(), order.0));
                let filled = recharges
                    .filter_map(|(id, ..)| self.job(id))
                    .map(|job| job.period().end)
                    .max()
                    .unwrap_or(Moment::FIRST);
                (kind.charges()?.0, uses.filter(|(_, at, _)| *at >= filled).count())
            }
        };
        Some(Charges { left: (full - spent as i64).max(0), full })
    }

    pub(crate) fn review_item_use(&self, entry: &Entry) -> Option<Warning> {
        let is_spent =
            |item| self.charges_before(item, entry.order()).is_some_and(|charges| charges.left == 0);
        let is_at_the_makers = |item| {
            let recharges = self
                .campaign
                .all_about::<Commission>(item)
                .filter(|(.., order)| order.recharges == Some(item));
            recharges
                .filter_map(|(id, ..)| self.job(id))
                .any(|job| (job.ordered, job.id) < entry.order() && !job.is_over(entry.at))
        };
        let concern = match entry.fact {
            Fact::ItemUse(ItemUse { item, .. }) if is_at_the_makers(item) => Concern::BeingRecharged(item),
            Fact::ItemChange(ref change) if change.gone > 0 && is_at_the_makers(change.item) => {
                Concern::BeingRecharged(change.item)
            }
            Fact::ItemUse(ItemUse { who, item, .. }) if !self.exists(item, entry.at) => {
                Concern::NotAtHand(Owner::Creature(who), item)
            }
            Fact::ItemChange(ref change) if !self.exists(change.item, entry.at) => {
                Concern::NotAtHand(change.owner(), change.item)
            }
            Fact::ItemUse(ItemUse { item, inscribe: false, .. }) if is_spent(item) => {
                Concern::Flagged(format!("{} has no use left in it", self.campaign.name(item)))
            }
            _ => return None,
        };
        Some(Warning::new(entry.id, concern, entry.at))
    }

    pub(crate) fn review_trade_in(&self, entry: &Entry) -> Option<Warning> {
        let (id, at, order) = entry.as_kind::<Commission>()?;
        let job = self.job(id)?;
        let worth = crate::campaign::history::money::value_of(
            order.trade_in?,
            &self.campaign,
            &self.jobs,
            self.rules_at(at),
        );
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

/// The most powerful of what is worn of one kind; such bonuses do not stack.
fn strongest_worn(
    holdings: impl IntoIterator<Item = Holding>,
    kind: ItemKind,
    helps: Option<&str>,
    campaign: &Campaign,
) -> Option<(EntryId, i64)> {
    let worn = holdings.into_iter().filter(|holding| holding.worn).filter_map(|holding| {
        let (design, effect) = campaign.entry(holding.id).ok()?.fact.enchantment()?;
        let fits = design.kind == kind
            && helps.is_none_or(|helps| effect.is_some_and(|effect| same_name(effect, helps)));
        fits.then_some((holding.id, design.power))
    });
    worn.max_by_key(|(_, power)| *power)
}

/// What belongings add to a save.
pub(crate) fn ward(holdings: impl IntoIterator<Item = Holding>, save: Save, campaign: &Campaign) -> i64 {
    strongest_worn(holdings, ItemKind::SkillItem, Some(save.label()), campaign).map_or(0, |(_, power)| power)
}

impl CreatureAt<'_> {
    pub(crate) fn worn_power(&self, kind: ItemKind, helps: Option<&str>) -> (String, i64) {
        let campaign = &self.history.campaign;
        let charms = self.life.gear.charms_at(self.at).filter(|each| self.history.exists(each.id, self.at));
        strongest_worn(charms, kind, helps, campaign)
            .map(|(id, power)| (campaign.name(id).to_owned(), power))
            .unwrap_or_default()
    }

    /// An enhancer must be worn at sunrise, and only one works.
    pub(crate) fn enhancer(&self, kind: ItemKind) -> (String, i64) {
        let at_sunrise = Self { at: self.last_sunrise(), ..*self };
        let is_outdone =
            kind == ItemKind::FreeSpells && at_sunrise.worn_power(ItemKind::MoreMana, None).1 > 0;
        if is_outdone { Default::default() } else { at_sunrise.worn_power(kind, None) }
    }

    pub(crate) fn free_spells(&self) -> usize {
        self.enhancer(ItemKind::FreeSpells).1 as usize
    }

    /// The mana that the day's work on a bench takes from it.
    pub(crate) fn crafting_mana(&self) -> Option<(EntryId, i64)> {
        let job =
            self.jobs().find(|job| job.ordered <= self.at && job.takes_mana_on(self.last_sunrise().day()))?;
        let order: &Commission = self.history.campaign.get(Id::new(job.id)).ok()?;
        let assisted = order.assistant.and(order.formula(self.rules()).ok()?.implant_level).unwrap_or(0);
        Some((job.id, if order.maker == self.id { job.enchantment()?.weeks - assisted } else { assisted }))
    }
}

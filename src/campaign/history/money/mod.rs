//! What is in each purse, and how it got there.

mod bookings;
mod ledger;
mod standing_orders;

use std::sync::Arc;

use itertools::Itertools;

use self::standing_orders::StandingOrder;
use super::findings::Origin;
use super::stale::Stale;
use super::{Concern, Event, Happening, Jobs, Replay, Warning, coins};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Affected, Fact, Holder, LivingCosts};
use crate::campaign::paged::Paged;
use crate::campaign::{Campaign, CreatureId, Entries, EntryId, History};
use crate::games::Listed;
use crate::money::Money;
use crate::rules::Rules;

#[derive(Debug, Default)]
pub(super) struct Purse {
    /// Their balances leave out the standing orders, which are counted and never listed one by one.
    lines: Paged<LedgerLine>,
    standing_orders: Vec<(StandingOrder, Money)>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LedgerLine {
    pub(crate) at: Moment,
    pub(crate) entry: EntryId,
    pub(crate) change: Money,
    pub(crate) balance: Money,
    kind: LineKind,
    /// Its entry's date. A commission's last payment falls due later.
    booked: Moment,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum LineKind {
    Once,
    Refund,
    /// So many payments of a standing order, dated at the last.
    Recurring(i64),
}

impl Holder {
    /// In date order, all that may put money in its purse or take some out.
    pub(super) fn entries(self, campaign: &Campaign) -> Entries<'_> {
        match self {
            Self::Creature(who) => campaign.about(who),
            Self::Party(party) => campaign.of_party(party),
        }
    }
}

/// Those that hold at a moment or later.
fn living_costs_from(who: CreatureId, since: Moment, campaign: &Campaign) -> impl Iterator<Item = EntryId> {
    let latest_first = campaign.all_about::<LivingCosts>(who).rev();
    latest_first.take_while_inclusive(move |&(_, at, _)| at >= since).map(|(id, ..)| id.entry())
}

impl History {
    pub(super) fn renew_purses(&mut self, stale: &mut Stale, replay: &mut Replay<'_>) {
        let (campaign, since) = (replay.campaign, stale.since);
        // Living costs rest while someone is away or dead, and end where the next are set.
        let booked = stale
            .purses
            .keys()
            .filter_map(|&holder| if let Holder::Creature(who) = holder { Some(who) } else { None });
        for who in stale.workers.union(&stale.bodies).copied().chain(booked).collect_vec() {
            for costs in living_costs_from(who, since, campaign) {
                stale.purses.entry(Holder::Creature(who)).or_default().insert(costs);
            }
        }
        for (holder, mut entries) in std::mem::take(&mut stale.purses) {
            if stale.is_everything {
                let bookable =
                    holder.entries(campaign).filter(|entry| entry.fact.affects().contains(&Affected::Purses));
                entries.extend(bookable.map(|entry| entry.id));
            }
            let purse = self.renewed_purse(holder, &entries, since, replay);
            replay.found.warnings = self.findings.warnings_over_by(Origin::Purse(holder), since);
            purse.report(holder, since, replay);
            replay.file(Origin::Purse(holder));
            coins::review(holder, replay);
            replay.file(Origin::Coins(holder));
            if purse.lines.is_empty() && purse.standing_orders.is_empty() {
                self.purses.remove(&holder);
            } else {
                self.purses.insert(holder, Arc::new(purse));
            }
        }
    }

    /// The next time that each standing order falls due again.
    pub(super) fn payments_due(&self, after: Moment) -> impl Iterator<Item = Event> {
        let orders =
            self.recurring.iter().filter_map(|&id| StandingOrder::of(self.campaign.entries.get(id)?));
        let begun = orders.filter(move |order| order.first() <= after);
        begun.filter_map(move |order| {
            let at = order.due(order.times_by(after) + 1);
            (at <= order.until()).then_some(Event { at, what: Happening::FallsDue(order.entry) })
        })
    }
}

/// What one of a belonging is worth: what it cost to make, or its price in the book.
pub(super) fn value_of(item: EntryId, campaign: &Campaign, jobs: &Jobs, rules: &Rules) -> Money {
    let Ok(Fact::Item(found)) = campaign.entry(item).map(|entry| &entry.fact) else {
        return jobs
            .get(&item)
            .and_then(|job| job.estimate)
            .map(|estimate| estimate.value)
            .unwrap_or_default();
    };
    let listed = || rules.game().listed(found.base.as_deref()?).map(Listed::price);
    (found.value)
        .or_else(|| campaign.magic_items().value(found, rules))
        .or_else(listed)
        .unwrap_or(Money(found.paid.0 / found.quantity))
}

fn add_up(mut balance: Money, lines: &mut [LedgerLine]) {
    for line in lines {
        balance = balance + line.change;
        line.balance = balance;
    }
}

impl Purse {
    fn recurring(&self, at: Moment) -> impl Iterator<Item = LedgerLine> {
        self.standing_orders.iter().filter_map(move |(order, amount)| {
            let times = Some(order.times_by(at)).filter(|&times| times > 0)?;
            let change = Money(amount.0.saturating_mul(times));
            Some(LedgerLine {
                at: order.due(times),
                entry: order.entry,
                change,
                balance: Money::ZERO,
                kind: LineKind::Recurring(times),
                booked: order.booked,
            })
        })
    }

    pub(super) fn balance(&self, at: Moment) -> Money {
        let once = self.lines.last_where(|line| line.at <= at).map_or(Money::ZERO, |line| line.balance);
        once + self.recurring(at).map(|line| line.change).sum()
    }

    /// Without the overdrafts that are over before `since`.
    fn report(&self, holder: Holder, since: Moment, replay: &mut Replay<'_>) {
        let latest = self.lines.last().map_or(Moment::FIRST, |line| line.at);
        let all_charges: Money = self.recurring(latest).map(|line| line.change.min(Money::ZERO)).sum();
        let (mut solvent_again, mut overdrafts) = (Moment::LAST, Vec::new());
        for line in self.lines.iter().rev() {
            if solvent_again < since {
                break;
            }
            // A balance that would bear every standing order needs no closer look.
            if line.balance + all_charges >= Money::ZERO {
                solvent_again = line.at;
                continue;
            }
            let balance = line.balance + self.recurring(line.at).map(|line| line.change).sum();
            if balance < Money::ZERO && line.change < Money::ZERO {
                overdrafts.push(Warning::new(
                    line.entry,
                    Concern::Overdrawn(holder, -balance),
                    solvent_again,
                ));
            }
            if balance >= Money::ZERO || line.change < Money::ZERO {
                solvent_again = line.at;
            }
        }
        overdrafts.reverse();
        replay.warn_of(overdrafts);
        // About the last year that a calendar has.
        let last = Moment(0) + Span::DAY * 36_000_000;
        let cause = self
            .standing_orders
            .first()
            .map(|(order, _)| order.entry)
            .or(self.lines.last().map(|line| line.entry));
        if let Some(entry) = cause.filter(|_| self.balance(last).is_saturated()) {
            replay.warn(entry, Concern::PurseOverflows(holder), Moment::LAST);
        }
        if let Some((at, entry)) = self.runs_dry() {
            replay.happens(at, Happening::RunsDry(holder, entry));
        }
    }

    /// When standing orders alone empty it, if within ten years of its last single payment.
    fn runs_dry(&self) -> Option<(Moment, EntryId)> {
        let costs = self.standing_orders.iter().filter(|(_, change)| *change < Money::ZERO);
        let from = self.lines.last().map_or(Moment::FIRST, |line| line.at);
        let overdrafts = costs.filter_map(|(order, _)| {
            let (mut good, mut bad) =
                (order.times_by(from), order.times_by(from.max(order.first()) + Span::DAY * 3650));
            let is_overdrawn = |time| self.balance(order.due(time)) < Money::ZERO;
            (good < bad && is_overdrawn(bad)).then_some(())?;
            while bad - good > 1 {
                let middle = good.midpoint(bad);
                *if is_overdrawn(middle) { &mut bad } else { &mut good } = middle;
            }
            Some((order.due(bad), order.entry))
        });
        overdrafts.min()
    }
}

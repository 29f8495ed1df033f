//! What each entry puts in a purse, or takes out.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::standing_orders::StandingOrder;
use super::{LedgerLine, LineKind, Purse, add_up, value_of};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Holder, Owner};
use crate::campaign::history::{Jobs, Lives, Replay};
use crate::campaign::{Entry, EntryId, History};
use crate::money::Money;
use crate::rules::bench::WorkEnd;

/// What some entries come to for one purse.
#[derive(Default)]
struct Bookings {
    lines: Vec<LedgerLine>,
    standing_orders: Vec<(StandingOrder, Money)>,
}

impl History {
    /// With some entries booked again. Its lines before `since` stand.
    pub(super) fn renewed_purse(
        &self,
        holder: Holder,
        entries: &BTreeSet<EntryId>,
        since: Moment,
        replay: &Replay<'_>,
    ) -> Purse {
        let mut bookings = Bookings::default();
        for entry in entries.iter().filter_map(|&id| replay.campaign.entries.get(id)) {
            bookings.enter(holder, entry, &self.jobs, replay);
            bookings.enter_daily(holder, entry, &self.lives, &self.jobs, replay);
        }
        bookings.lines.retain(|line| line.at >= since);

        let empty = Purse::default();
        let old = self.purses.get(&holder).map_or(&empty, Arc::as_ref);
        let settled = old.lines.partition_point(|line| line.at < since);
        bookings.lines.extend(old.lines.iter_from(settled).filter(|line| !entries.contains(&line.entry)));
        bookings.lines.sort_by_key(|line| (line.at, line.booked, line.entry));
        bookings
            .standing_orders
            .extend(old.standing_orders.iter().filter(|(order, _)| !entries.contains(&order.entry)).cloned());
        bookings.standing_orders.sort_by_key(|(order, _)| (order.booked, order.entry));

        let mut lines = old.lines.before(settled);
        add_up(lines.last().map_or(Money::ZERO, |last| last.balance), &mut bookings.lines);
        lines.extend(bookings.lines);
        lines.shrink_to_fit();
        Purse { lines, standing_orders: bookings.standing_orders }
    }
}

impl Bookings {
    /// Wages, and the cost of living.
    fn enter_daily(
        &mut self,
        holder: Holder,
        entry: &Entry,
        lives: &Lives,
        jobs: &Jobs,
        replay: &Replay<'_>,
    ) {
        let Holder::Creature(who) = holder else { return };
        let (order, change) = match &entry.fact {
            Fact::Project(project) if project.wage != Money::ZERO && project.who.contains(&who) => {
                let hours = replay.rules.at(entry.at).day;
                let days = jobs.get(&entry.id).map(|job| job.working_days(hours.noon)).unwrap_or_default();
                (StandingOrder::daily(entry, &days, hours.evening), project.wage)
            }
            Fact::LivingCosts(costs) if costs.daily != Money::ZERO && costs.who.contains(&who) => (
                lives.get(&who).and_then(|life| StandingOrder::of_living(entry, who, life, replay)),
                -costs.daily,
            ),
            _ => return,
        };
        self.standing_orders.extend(order.map(|order| (order, change)));
    }

    fn enter(&mut self, holder: Holder, entry: &Entry, jobs: &Jobs, replay: &Replay<'_>) {
        let mut transfer = |at, amount: Money, from: Option<Holder>, to: Option<Holder>, kind| {
            for (side, change) in [(from, -amount), (to, amount)] {
                if side == Some(holder) && from != to && amount != Money::ZERO {
                    self.lines.push(LedgerLine {
                        at,
                        entry: entry.id,
                        change,
                        balance: Money::ZERO,
                        kind,
                        booked: entry.at,
                    });
                }
            }
        };
        let purse_of = |who| Some(Holder::Creature(who));
        let worth = |amount: Money, coins| amount + replay.rules.at(Moment::FIRST).worth(coins);
        match &entry.fact {
            Fact::Payment(payment) if let Some(order) = StandingOrder::of(entry) => {
                let amount = worth(payment.amount, &payment.coins);
                for (side, change) in [(payment.payer(), -amount), (payment.payee(), amount)] {
                    if side == Some(holder) && amount != Money::ZERO {
                        self.standing_orders.push((order.clone(), change));
                    }
                }
            }
            Fact::Payment(payment) => transfer(
                entry.at,
                worth(payment.amount, &payment.coins),
                payment.payer(),
                payment.payee(),
                LineKind::Once,
            ),
            Fact::ShareOut(shared) => {
                transfer(
                    entry.at,
                    Money(shared.share().0 * shared.who.len() as i64),
                    Some(Holder::Party(shared.party)),
                    None,
                    LineKind::Once,
                );
                for &who in shared.who.iter() {
                    transfer(entry.at, shared.share(), None, purse_of(who), LineKind::Once);
                }
            }
            Fact::Item(item) => {
                transfer(entry.at, worth(item.paid, &item.coins), item.owner().purse(), None, LineKind::Once)
            }
            Fact::ItemChange(change) => transfer(
                entry.at,
                change.sold_for,
                change.receiver().and_then(Owner::purse),
                change.owner().purse(),
                LineKind::Once,
            ),
            Fact::Project(project) => {
                transfer(entry.at, project.cost, project.payer.and_then(purse_of), None, LineKind::Once)
            }
            Fact::Commission(order)
                if let Some(job) = jobs.get(&entry.id)
                    && let Some(estimate) = job.estimate =>
            {
                let client = order.paid_by.map(Holder::Party).or(order.client.map(Holder::Creature));
                let (maker, price) = (purse_of(order.maker), estimate.price);
                if let Some(materials) = estimate.materials {
                    transfer(entry.at, materials, maker, None, LineKind::Once);
                }
                if client.is_none() {
                    return;
                }
                let credit = order
                    .trade_in
                    .map(|item| value_of(item, replay.campaign, jobs, replay.rules.at(entry.at)))
                    .unwrap_or_default()
                    .min(price);
                let up_front = order.deposit.unwrap_or(price).min(price - credit);
                transfer(entry.at, up_front, client, maker, LineKind::Once);
                match job.outcome() {
                    Some(WorkEnd::Ready(_)) => {
                        transfer(job.period().end, price - credit - up_front, client, maker, LineKind::Once)
                    }
                    Some(WorkEnd::Ruined(_)) => {
                        transfer(job.period().end, up_front + credit, maker, client, LineKind::Refund)
                    }
                    None => {}
                }
            }
            _ => {}
        }
    }
}

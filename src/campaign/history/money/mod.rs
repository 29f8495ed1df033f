//! What is in each purse, and how it got there.

mod ledger;
mod standing_orders;

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use self::standing_orders::StandingOrder;
use super::findings::Origin;
use super::stale::Stale;
use super::{Concern, Event, Happening, Jobs, Lives, Replay, Warning, coins};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Affected, Fact, Holder, LivingCosts, Owner};
use crate::campaign::paged::Paged;
use crate::campaign::{Campaign, CreatureId, Entries, Entry, EntryId, History};
use crate::games::Listed;
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::bench::WorkEnd;

#[derive(Debug, Default)]
pub(super) struct Purse {
    /// Their balances leave out the standing orders, which are counted and never listed one by one.
    lines: Paged<LedgerLine>,
    standing_orders: Vec<(StandingOrder, Money)>,
}

/// The part of a purse that is being written: its lines from some moment on, and all its standing orders.
#[derive(Default)]
struct Bookings {
    lines: Vec<LedgerLine>,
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
                entries.extend(
                    holder
                        .entries(campaign)
                        .filter(|entry| entry.fact.affects().contains(&Affected::Purses))
                        .map(|entry| entry.id),
                );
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

    /// With some entries booked again. Its lines before `since` stand.
    fn renewed_purse(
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

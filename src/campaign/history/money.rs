//! What is in each purse, and how it got there.

use std::collections::BTreeMap;

use super::{Concern, Job, Replay, Standing, up_to};
use crate::calendar::Moment;
use crate::campaign::facts::Fact;
use crate::campaign::{CommissionId, CreatureId, EntryId, History};
use crate::money::Money;
use crate::rules::{Explained, Figure, Source, Working};

#[derive(Debug, Default)]
pub(super) struct Purse(Vec<LedgerLine>);

#[derive(Debug, Clone, Copy)]
pub(crate) struct LedgerLine {
    pub(crate) at: Moment,
    pub(crate) entry: EntryId,
    pub(crate) change: Money,
    pub(crate) balance: Money,
    is_refund: bool,
}

impl Purse {
    pub(super) fn replay(
        owner: CreatureId,
        jobs: &BTreeMap<CommissionId, Job>,
        replay: &mut Replay<'_>,
    ) -> Self {
        let mut lines = Vec::new();
        for entry in replay.campaign.about(owner) {
            let mut transfer = |at, amount: Money, from, to, is_refund| {
                let share = |side| if side == Some(owner) { amount } else { Money::ZERO };
                if share(to) != share(from) {
                    lines.push(LedgerLine {
                        at,
                        entry: entry.id,
                        change: share(to) - share(from),
                        balance: Money::ZERO,
                        is_refund,
                    });
                }
            };
            match &entry.fact {
                Fact::Payment(payment) => transfer(entry.at, payment.amount, payment.from, payment.to, false),
                Fact::Commission(order) if order.client.is_some() => {
                    let job = &jobs[&CommissionId::new(entry.id)];
                    transfer(entry.at, job.quote.price, order.client, Some(order.maker), false);
                    if let Some(bench) = job.bench.as_ref().filter(|_| job.ruined_on().is_some()) {
                        transfer(bench.period.end, job.quote.price, Some(order.maker), order.client, true);
                    }
                }
                _ => {}
            }
        }
        lines.sort_by_key(|line| line.at);
        let mut balance = Money::ZERO;
        for line in &mut lines {
            balance = balance + line.change;
            line.balance = balance;
        }
        let mut solvent_again = Moment::LAST;
        for line in lines.iter().rev() {
            if line.balance < Money::ZERO && line.change < Money::ZERO {
                replay.warn(line.entry, Concern::Overdrawn(owner, -line.balance), solvent_again);
            }
            if line.balance >= Money::ZERO || line.change < Money::ZERO {
                solvent_again = line.at;
            }
        }
        Self(lines)
    }
}

impl LedgerLine {
    pub(crate) fn describe(&self, history: &History) -> String {
        let campaign = history.campaign();
        match campaign.entry(self.entry).map(|entry| &entry.fact) {
            _ if self.is_refund => format!("Refund for {}", campaign.name(self.entry)),
            Ok(Fact::Payment(payment)) if !payment.note.is_empty() => payment.note.clone(),
            fact => fact.map(|fact| fact.describe(campaign)).unwrap_or_default(),
        }
    }
}

impl<'a> Standing<'a> {
    /// Oldest first.
    pub(crate) fn ledger(&self) -> &'a [LedgerLine] {
        up_to(&self.life.purse.0, self.at, |line| line.at)
    }

    pub(crate) fn purse(&self) -> Explained<Money> {
        const RECENT: usize = 4;
        let (earlier, recent) = self.ledger().split_at(self.ledger().len().saturating_sub(RECENT));
        let mut working = Working::new(Source::Entries);
        if let Some(last) = earlier.last() {
            working.push("Brought forward", Figure::Money(last.balance));
        }
        for line in recent {
            working.push(line.describe(self.history), Figure::Money(line.change));
        }
        let balance = recent.last().map_or(Money::ZERO, |line| line.balance);
        working.total("In the purse", Figure::Money(balance)).gives(balance)
    }
}

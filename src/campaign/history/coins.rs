//! Coins that have no rate, and so are counted apart from the rest of a purse.

use super::{Concern, History, Replay};
use crate::calendar::Moment;
use crate::campaign::facts::{Coins, Fact, Holder};
use crate::campaign::{Campaign, Entry, EntryId};
use crate::money::Money;
use crate::rules::Rules;

/// One entry's effect on one purse's loose coins.
#[derive(Debug, Clone)]
pub(crate) struct CoinLine {
    pub(crate) at: Moment,
    pub(crate) entry: EntryId,
    pub(crate) change: Coins,
    pub(crate) balance: Coins,
}

/// Who pays, who is paid, and what in coins without a rate, by a moment.
fn handed_over(entry: &Entry, by: Moment, rules: &Rules) -> Option<(Option<Holder>, Option<Holder>, Coins)> {
    let (payer, payee, coins, times) = match &entry.fact {
        Fact::Payment(payment) => {
            (payment.payer(), payment.payee(), &payment.coins, payment.times_by(entry.at, by))
        }
        Fact::Item(item) => (item.owner().purse(), None, &item.coins, 1),
        _ => return None,
    };
    let loose = rules.game().exchange(coins, rules)?.1;
    (!loose.is_empty()).then(|| (payer, payee, loose.times(times)))
}

fn lines(holder: Holder, at: Moment, campaign: &Campaign, rules: &Rules) -> Vec<CoinLine> {
    if !rules.counts_coins() {
        return Vec::new();
    }
    let changes = holder.entries(campaign).take_while(|entry| entry.at <= at).filter_map(|entry| {
        let (payer, payee, coins) = handed_over(entry, at, rules)?;
        let sign = i64::from(payee == Some(holder)) - i64::from(payer == Some(holder));
        (sign != 0).then(|| (entry, coins.times(sign)))
    });
    let line = |balance: &mut Coins, (entry, change): (&std::sync::Arc<Entry>, Coins)| {
        *balance = balance.plus(&change);
        Some(CoinLine { at: entry.at, entry: entry.id, change, balance: balance.clone() })
    };
    changes.scan(Coins::default(), line).collect()
}

/// Warns where a purse pays with coins that it does not have.
pub(super) fn review(holder: Holder, replay: &mut Replay<'_>) {
    let lines = lines(holder, replay.latest_now, replay.campaign, replay.rules.at(Moment::FIRST));
    for (place, line) in lines.iter().enumerate() {
        let short = line.balance.shortfall_after(&line.change);
        if !short.is_empty() {
            let next = lines[place + 1..].iter().find(|later| later.change.touches(&short));
            let fault = format!(
                "{} is short by {short}. That coin has no rate, so others cannot make it up",
                holder.name(replay.campaign)
            );
            replay.warn(line.entry, Concern::Flagged(fault), next.map_or(Moment::LAST, |later| later.at));
        }
    }
}

impl History {
    /// Oldest first; a payment that recurs is one line.
    pub(crate) fn coin_ledger(&self, holder: Holder, at: Moment) -> Vec<CoinLine> {
        lines(holder, at, &self.campaign, self.rules_at(Moment::FIRST))
    }

    pub(crate) fn loose_coins(&self, holder: Holder, at: Moment) -> Coins {
        self.coin_ledger(holder, at).pop().map(|line| line.balance).unwrap_or_default()
    }

    /// All that is in a purse: its sum, and the coins without a rate.
    pub(crate) fn purse_text(&self, holder: Holder, at: Moment) -> String {
        self.loose_coins(holder, at).beside(self.purse(holder, at).value, self.coins())
    }

    /// Whether any of the game's own coins add up to one sum.
    pub(crate) fn has_sums(&self) -> bool {
        let rules = self.rules_at(Moment::FIRST);
        rules.game().has_sums(rules)
    }

    /// Whether sums are typed as counts of each coin.
    pub(crate) fn counts_coins(&self) -> bool {
        self.rules_at(Moment::FIRST).counts_coins()
    }
}

impl Rules {
    fn counts_coins(&self) -> bool {
        self.game().exchange(&Coins::default(), self).is_some()
    }

    /// What those of the coins that have a rate come to.
    pub(super) fn worth(&self, coins: &Coins) -> Money {
        self.game().exchange(coins, self).map_or(Money::ZERO, |(worth, _)| worth)
    }
}

//! A purse as it is shown: its lines in words, and its balance with the working.

use super::{LedgerLine, LineKind, add_up};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Holder, Payment};
use crate::campaign::history::CreatureAt;
use crate::campaign::{EntryId, History, Id};
use crate::money::Money;
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::count;

impl LedgerLine {
    pub(crate) fn describe(&self, history: &History) -> String {
        let what = history.purpose_of(self.entry);
        match self.kind {
            LineKind::Once => what,
            LineKind::Refund => format!("Refund for {what}"),
            LineKind::Recurring(days) if history.campaign.get::<Payment>(Id::new(self.entry)).is_err() => {
                format!("{what}, {}", count(days, "day"))
            }
            LineKind::Recurring(times) => format!("{what}, {} so far", count(times, "time")),
        }
    }
}

impl History {
    /// What a ledger calls an entry.
    pub(crate) fn purpose_of(&self, id: EntryId) -> String {
        match self.campaign.entry(id).map(|entry| &entry.fact) {
            Ok(Fact::Payment(payment)) if !payment.note.is_empty() => payment.note.clone(),
            Ok(Fact::LivingCosts(_)) => "Living costs".to_owned(),
            Ok(fact) if let Some(name) = fact.name() => name.to_owned(),
            fact => fact.map(|fact| fact.describe(&self.campaign)).unwrap_or_default(),
        }
    }
    /// Oldest first.
    pub(crate) fn ledger(&self, holder: Holder, at: Moment) -> Vec<LedgerLine> {
        let Some(purse) = self.purses.get(&holder) else { return Vec::new() };
        let mut lines: Vec<_> =
            purse.lines.iter().take_while(|line| line.at <= at).copied().chain(purse.recurring(at)).collect();
        lines.sort_by_key(|line| line.at);
        add_up(Money::ZERO, &mut lines);
        lines
    }

    pub(crate) fn purse(&self, holder: Holder, at: Moment) -> Explained<Money> {
        const RECENT: usize = 4;
        let ledger = self.ledger(holder, at);
        let (earlier, recent) = ledger.split_at(ledger.len().saturating_sub(RECENT));
        let mut working = Working::new(Source::Entries);
        if let Some(last) = earlier.last() {
            working.push("Brought forward", Figure::Money(last.balance));
        }
        for line in recent {
            working.push(line.describe(self), Figure::Money(line.change));
        }
        let balance = recent.last().map_or(Money::ZERO, |line| line.balance);
        working.total("In the purse", Figure::Money(balance)).gives(balance)
    }
}

impl CreatureAt<'_> {
    pub(crate) fn purse(&self) -> Explained<Money> {
        self.history.purse(Holder::Creature(self.id), self.at)
    }
}

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Coins, Context, Record, check_note, forget, links, sort_once};
use crate::calendar::{Moment, Span};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, PartyId, shown};
use crate::money::Money;
use crate::refusal::{Refusal, Result};

/// Whose purse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) enum Holder {
    Creature(CreatureId),
    Party(PartyId),
}

impl Holder {
    pub(crate) fn name(self, campaign: &Campaign) -> &str {
        match self {
            Self::Creature(who) => campaign.name(who),
            Self::Party(party) => campaign.parties().get(&party).map_or("?", |party| &party.name),
        }
    }
}

/// Money changing hands, once or again and again. A side that is left out is the world.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Payment {
    pub(crate) amount: Money,
    /// On top of the amount, in a game that counts each coin apart.
    #[serde(default)]
    pub(crate) coins: Coins,
    pub(crate) from: Option<CreatureId>,
    pub(crate) to: Option<CreatureId>,
    pub(crate) from_party: Option<PartyId>,
    pub(crate) to_party: Option<PartyId>,
    #[serde(default)]
    pub(crate) note: String,
    pub(crate) every: Option<Span>,
    /// The last moment at which it can fall due.
    pub(crate) until: Option<Moment>,
}

impl Payment {
    pub(crate) fn payer(&self) -> Option<Holder> {
        self.from.map(Holder::Creature).or(self.from_party.map(Holder::Party))
    }

    pub(crate) fn payee(&self) -> Option<Holder> {
        self.to.map(Holder::Creature).or(self.to_party.map(Holder::Party))
    }

    /// How often it has fallen due by a moment, if the first time was at `first`.
    pub(crate) fn times_by(&self, first: Moment, at: Moment) -> i64 {
        let last = self.until.map_or(at, |until| until.min(at));
        self.every.map_or(1, |every| ((last - first).0.div_euclid(every.0) + 1).max(0))
    }

    /// The same payment between other hands.
    pub(crate) fn between(self, payer: Option<Holder>, payee: Option<Holder>) -> Self {
        let sides = |holder| match holder {
            Some(Holder::Creature(who)) => (Some(who), None),
            Some(Holder::Party(party)) => (None, Some(party)),
            None => (None, None),
        };
        let ((from, from_party), (to, to_party)) = (sides(payer), sides(payee));
        Self { from, to, from_party, to_party, ..self }
    }
}

impl Record for Payment {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        *self = self.clone().between(self.payer(), self.payee());
        Ok(())
    }

    fn validate(&self, at: Moment, campaign: &Campaign) -> Result<()> {
        if self.payer() == self.payee() {
            return Err(Refusal::of("to", "a payment needs a from or a to, and they must differ"));
        }
        if self.every.is_some_and(|every| every < Span::HOUR) {
            return Err(Refusal::of("every", "must be at least an hour"));
        }
        if self.until.is_some_and(|until| until < at) {
            return Err(Refusal::of("until", "comes before the first payment"));
        }
        check_note("note", &self.note)?;
        self.coins.check("amount")?;
        campaign.all_known("from", self.from)?;
        campaign.all_known("to", self.to)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Purses]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let balances = history.balances_between_parties(entry).into_iter().map(|(holder, at)| {
            let (name, purse) = (holder.name(history.campaign()), history.purse(holder, at).value);
            shown!(history, { "name": name, "at": at, "purse_mites": purse.0 })
        });
        let balances: Vec<_> = balances.collect();
        (!balances.is_empty()).then(|| shown!(history, { "balances": balances }))
    }

    fn parties(&self) -> Vec<PartyId> {
        self.from_party.into_iter().chain(self.to_party).collect()
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.from.into_iter().chain(self.to))
    }

    fn forget(&mut self, gone: EntryId) {
        // The other side's purse must not change because this one left the roster.
        if self.payer().is_some() && self.payee().is_some() {
            forget(&mut self.from, gone);
            forget(&mut self.to, gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let amount = self.coins.beside(self.amount, campaign.coins());
        let deed = match (
            self.payer().map(|payer| payer.name(campaign)),
            self.payee().map(|payee| payee.name(campaign)),
        ) {
            (Some(from), Some(to)) => format!("{from} pays {to} {amount}"),
            (Some(from), None) => format!("{from} pays {amount}"),
            (None, to) => format!("{} receives {amount}", to.unwrap_or_default()),
        };
        let every = self.every.map(|every| format!(" every {every}")).unwrap_or_default();
        format!("{deed}{every}{}{}", if self.note.is_empty() { "" } else { ": " }, self.note)
    }
}

/// Equal shares out of a party's purse. What does not divide stays in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ShareOut {
    pub(crate) party: PartyId,
    pub(crate) amount: Money,
    pub(crate) who: Vec<CreatureId>,
}

impl ShareOut {
    pub(crate) fn share(&self) -> Money {
        Money(self.amount.0 / self.who.len().max(1) as i64)
    }
}

impl Record for ShareOut {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known_group("who", &self.who)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Purses]
    }

    fn parties(&self) -> Vec<PartyId> {
        vec![self.party]
    }

    fn links(&self) -> Vec<EntryId> {
        links(self.who.iter().copied())
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.amount = self.amount - self.share();
            self.who.retain(|who| who.entry() != gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is shared among {}", campaign.coins().show(self.amount), campaign.names(&self.who))
    }
}

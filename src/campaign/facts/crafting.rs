use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Affected, Context, Fact, Record, check_name, check_note, forget, links, reports, trim};
use crate::calendar::Moment;
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CommissionId, CreatureId, Entry, EntryId, History, PartyId};
use crate::games::kinds::Design;
use crate::money::Money;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::rules::Feature;

/// An order for an enchanted item: by printed recipe, by design, or by its spells.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Commission {
    pub(crate) name: String,
    pub(crate) maker: CreatureId,
    /// Who pays for it and gets it; without one, the maker keeps it.
    pub(crate) client: Option<CreatureId>,
    /// The party whose purse pays in the client's place.
    pub(crate) paid_by: Option<PartyId>,
    pub(crate) recipe: Option<String>,
    pub(crate) design: Option<Design>,
    pub(crate) spells: Vec<String>,
    pub(crate) implant_level: Option<i64>,
    /// The weapon or armour of the book's lists that it is.
    pub(crate) base: Option<String>,
    /// The spell that it holds, the skill or save that it helps, or its combat ability.
    pub(crate) effect: Option<String>,
    /// Who casts the implanted spell each day in the maker's place.
    pub(crate) assistant: Option<CreatureId>,
    /// The wand, rod or staff that this fills again.
    pub(crate) recharges: Option<EntryId>,
    /// In place of the book's price.
    pub(crate) price: Option<Money>,
    /// Paid on ordering, with the rest on delivery; left out, all is paid up front.
    pub(crate) deposit: Option<Money>,
    /// A belonging of the client's, taken at its full value.
    pub(crate) trade_in: Option<EntryId>,
    /// A thing from the game's own lists.
    pub(crate) item: Option<String>,
    /// For a magic item that is in no list.
    pub(crate) rarity: Option<String>,
    pub(crate) consumable: bool,
    /// The level of the spell on a scroll.
    pub(crate) scroll: Option<i64>,
    /// How long it takes, where the rules do not say.
    pub(crate) days: Option<i64>,
    /// The work waits until then, behind whatever was ordered before that.
    pub(crate) not_before: Option<Moment>,
    /// Once it is ready, its maker keeps it until it is handed over.
    pub(crate) collected: bool,
}

impl Commission {
    /// Whether it is made from spells, by the rules of enchanting.
    pub(crate) fn is_an_enchantment(&self) -> bool {
        self.recipe.is_some() || self.design.is_some() || !self.spells.is_empty() || self.recharges.is_some()
    }

    /// Whether its days and price are all that is known of it.
    pub(crate) fn is_typed(&self) -> bool {
        let is_listed = self.item.is_some() || self.rarity.is_some() || self.scroll.is_some();
        self.days.is_some() && !is_listed && !self.is_an_enchantment()
    }

    fn check_spells(&self) -> Result<()> {
        at_most("spells", self.spells.len(), 30)?;
        within("implant_level", self.implant_level.unwrap_or(1), 1..=20)
    }
}

impl Record for Commission {
    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.paid_by)
    }

    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);

        context.rules().quoting().resolve_order(self, context)
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        self.check_spells()?;
        context.rules().quoting().estimate(self, None, context.rules())?;
        if self.trade_in.is_some_and(|item| item >= context.id || self.client.is_none()) {
            return Err(Refusal::of("trade_in", "it must be something that the client already had"));
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        check_name("name", &self.name)?;
        campaign.known("maker", self.maker)?;
        campaign.all_known("assistant", self.assistant)?;
        campaign.all_known("client", self.client)?;
        if let Some(item) = self.trade_in {
            campaign.belonging("trade_in", item)?;
        }
        if let Some(item) = self.recharges {
            campaign.belonging("recharges", item)?;
        }
        within("days", self.days.unwrap_or(1), 1..=10_000)?;
        within("scroll", self.scroll.unwrap_or(0), 0..=100)?;
        self.item.iter().chain(&self.rarity).try_for_each(|word| check_name("item", word))?;
        check_note("effect", self.effect.as_deref().unwrap_or_default())?;
        self.check_spells()
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Gear, Affected::Jobs, Affected::Purses]
    }

    fn needs(&self) -> Option<Feature> {
        self.is_an_enchantment().then_some(Feature::Crafting)
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        [
            history.review_dealings(entry),
            history.rules_at(entry.at).quoting().review(entry, history),
            Vec::from_iter(history.review_trade_in(entry)),
        ]
        .concat()
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        history.job(entry.id).map(|job| reports::job(job, entry.at, history))
    }

    fn links(&self) -> Vec<EntryId> {
        let things = self.recharges.into_iter().chain(self.trade_in);
        links([self.maker].into_iter().chain(self.client).chain(self.assistant))
            .into_iter()
            .chain(things)
            .collect()
    }

    fn forget(&mut self, gone: EntryId) {
        forget(&mut self.assistant, gone);
        self.trade_in.take_if(|item| *item == gone);
    }

    fn companions(&self, context: &Context<'_>) -> Vec<Fact> {
        context.rules().quoting().companions(self, context)
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let Some(maker) = context.history.creature_at(self.maker, context.at) else { return Vec::new() };
        let dead =
            (!maker.is_alive()).then(|| format!("{} is dead then, so the work cannot begin", maker.name()));
        dead.into_iter().chain(context.rules().quoting().cautions(self, maker, context)).collect()
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is ordered from {}", self.name, campaign.name(self.maker))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pause {
    pub(crate) commission: CommissionId,
}

impl Record for Pause {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("commission", self.commission).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Jobs]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission])
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("Work on {} is paused", campaign.name(self.commission))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Resumption {
    pub(crate) commission: CommissionId,
}

impl Record for Resumption {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("commission", self.commission).map(drop)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Jobs]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission])
    }

    fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let going = context
            .history
            .job(self.commission)
            .filter(|job| job.is_open(context.at) && !job.is_on_hold(context.at));
        Vec::from_iter(going.map(|job| format!("No entry has paused {} then", context.campaign.name(job.id))))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("Work on {} resumes", campaign.name(self.commission))
    }
}

/// A commission changes its place in its maker's queue.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reordering {
    pub(crate) commission: CommissionId,
    /// Left out, it goes last.
    pub(crate) before: Option<CommissionId>,
}

impl Record for Reordering {
    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        let maker = context.campaign.known("commission", self.commission)?.maker;
        if let Some(other) = self.before
            && context.campaign.known("before", other)?.maker != maker
        {
            return Err(Refusal::of("before", "the two have different makers"));
        }
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("commission", self.commission)?;
        campaign.all_known("before", self.before)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Jobs]
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.commission].into_iter().chain(self.before))
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let place =
            self.before.map_or_else(|| "last".to_owned(), |other| format!("before {}", campaign.name(other)));
        format!("{} is put {place}", campaign.name(self.commission))
    }
}

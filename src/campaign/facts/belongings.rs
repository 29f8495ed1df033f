use serde::{Deserialize, Serialize};

use super::{Affected, Coins, Context, Holder, PageId, Record, check_name, check_note, links, trim};
use crate::calendar::Moment;
use crate::campaign::history::Warning;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History, PartyId};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::rules::Rules;

const MOST_OF_A_KIND: i64 = 1_000_000;

/// Who or what has a belonging.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) enum Owner {
    Creature(CreatureId),
    Party(PartyId),
    /// A hoard, or a shop's stock.
    Place(PageId),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Creature(CreatureId::default())
    }
}

impl Owner {
    /// From the three fields that store one.
    pub(crate) fn of(who: Option<CreatureId>, party: Option<PartyId>, place: Option<PageId>) -> Option<Self> {
        who.map(Self::Creature).or(party.map(Self::Party)).or(place.map(Self::Place))
    }

    fn fields(owner: Option<Self>) -> (Option<CreatureId>, Option<PartyId>, Option<PageId>) {
        match owner {
            Some(Self::Creature(who)) => (Some(who), None, None),
            Some(Self::Party(party)) => (None, Some(party), None),
            Some(Self::Place(place)) => (None, None, Some(place)),
            None => (None, None, None),
        }
    }

    /// A place has none: its money is the world's.
    pub(crate) fn purse(self) -> Option<Holder> {
        match self {
            Self::Creature(who) => Some(Holder::Creature(who)),
            Self::Party(party) => Some(Holder::Party(party)),
            Self::Place(_) => None,
        }
    }

    pub(crate) fn name(self, campaign: &Campaign) -> &str {
        match self {
            Self::Creature(who) => campaign.name(who),
            Self::Party(party) => Holder::Party(party).name(campaign),
            Self::Place(place) => campaign.name(place),
        }
    }

    fn check(self, field: &'static str, campaign: &Campaign) -> Result<()> {
        match self {
            Self::Creature(who) => campaign.known(field, who).map(drop),
            Self::Party(party) => campaign.known_party(party),
            Self::Place(place) => campaign.known(field, place).map(drop),
        }
    }
}

/// Something bought, found or given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    /// Its first owner is one of these three.
    pub(crate) who: Option<CreatureId>,
    pub(crate) party: Option<PartyId>,
    pub(crate) place: Option<PageId>,
    pub(crate) name: String,
    /// What it is on the book's lists, which gives it its figures.
    pub(crate) base: Option<String>,
    pub(crate) quantity: i64,
    pub(crate) worn: bool,
    /// For all of them, out of the owner's purse.
    pub(crate) paid: Money,
    /// Of one, in place of the book's.
    pub(crate) value: Option<Money>,
    /// Of one, likewise.
    pub(crate) pounds: Option<f64>,
    pub(crate) description: String,
    /// For an enchanted item that is found or bought ready made.
    pub(crate) recipe: Option<String>,
    /// The spell that it holds, or the skill or save that it helps.
    pub(crate) effect: Option<String>,
    /// What is paid, in a game that counts each coin apart.
    pub(crate) coins: Coins,
    /// These two are keys of the game's own tables.
    pub(crate) metal: Option<String>,
    pub(crate) extras: Vec<String>,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            who: None,
            party: None,
            place: None,
            name: String::new(),
            base: None,
            quantity: 1,
            worn: false,
            paid: Money::ZERO,
            value: None,
            pounds: None,
            description: String::new(),
            recipe: None,
            effect: None,
            coins: Coins::default(),
            metal: None,
            extras: Vec::new(),
        }
    }
}

impl Item {
    pub(crate) fn of(owner: Owner) -> Self {
        Self::default().owned_by(owner)
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner::of(self.who, self.party, self.place).unwrap_or_default()
    }

    #[must_use]
    pub(crate) fn owned_by(self, owner: Owner) -> Self {
        let (who, party, place) = Owner::fields(Some(owner));
        Self { who, party, place, ..self }
    }

    /// What the game's lists call it, if it is on them.
    fn listed_name(&self, rules: &Rules) -> Result<Option<String>> {
        let Some(base) = &self.base else { return Ok(rules.game().listed_name(&self.name, rules)) };
        let listed = rules.game().listed_name(base, rules);
        listed
            .map(Some)
            .ok_or_else(|| Refusal::of("base", format!("the game’s price lists have no \"{base}\"")))
    }

    /// The price of each stays the same.
    pub(crate) fn set_quantity(&mut self, quantity: i64) {
        if quantity != self.quantity && (1..=MOST_OF_A_KIND).contains(&quantity) {
            self.paid = Money((self.paid.0 / self.quantity.max(1)).saturating_mul(quantity));
            self.quantity = quantity;
        }
    }
}

impl Record for Item {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.name);
        (self.who, self.party, self.place) = Owner::fields(Some(self.owner()));
        self.base = self.listed_name(context.rules())?;
        context.rules().game().resolve_item(self, context.rules())?;
        context.campaign.magic_items().resolve(self, context)
    }

    fn check_fit(&self, context: &Context<'_>) -> Result<()> {
        if self.base.is_some() {
            self.listed_name(context.rules())?;
        }
        context.campaign.magic_items().check_fit(self)
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        self.owner().check("who", campaign)?;
        check_name("name", &self.name)?;
        check_note("description", &self.description)?;
        within("value", self.value.unwrap_or_default().0, 0..=Money::LIMIT.0)?;
        if !(0.0..=1e6).contains(&self.pounds.unwrap_or_default()) {
            return Err(Refusal::of("pounds", "must be from 0 to 1,000,000"));
        }
        self.coins.check("paid")?;
        check_note("effect", self.effect.as_deref().unwrap_or_default())?;
        within("paid", self.paid.0, 0..=Money::LIMIT.0)?;
        within("quantity", self.quantity, 1..=MOST_OF_A_KIND)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Gear, Affected::Purses]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        history.review_dealings(entry)
    }

    fn links(&self) -> Vec<EntryId> {
        [links(self.who), links(self.place)].concat()
    }

    fn parties(&self) -> Vec<PartyId> {
        Vec::from_iter(self.party)
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let many = if self.quantity > 1 { format!("{} × ", self.quantity) } else { String::new() };
        format!(
            "{} {} {many}{}",
            self.owner().name(campaign),
            if self.paid > Money::ZERO || !self.coins.is_empty() { "buys" } else { "gets" },
            self.name
        )
    }
}

/// A belonging put on or off, used up, sold or handed over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemChange {
    /// Its owner is one of these three.
    pub(crate) who: Option<CreatureId>,
    pub(crate) party: Option<PartyId>,
    pub(crate) place: Option<PageId>,
    /// The entry that brought it into the story.
    pub(crate) item: EntryId,
    pub(crate) worn: Option<bool>,
    /// How many are used up, lost or sold.
    pub(crate) gone: i64,
    pub(crate) sold_for: Money,
    /// One of these three may get all that is left.
    pub(crate) to: Option<CreatureId>,
    pub(crate) to_party: Option<PartyId>,
    pub(crate) to_place: Option<PageId>,
}

impl ItemChange {
    pub(crate) fn by(owner: Owner) -> Self {
        let (who, party, place) = Owner::fields(Some(owner));
        Self { who, party, place, ..Self::default() }
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner::of(self.who, self.party, self.place).unwrap_or_default()
    }

    pub(crate) fn receiver(&self) -> Option<Owner> {
        Owner::of(self.to, self.to_party, self.to_place)
    }

    #[must_use]
    pub(crate) fn giving_to(self, receiver: Option<Owner>) -> Self {
        let (to, to_party, to_place) = Owner::fields(receiver);
        Self { to, to_party, to_place, ..self }
    }
}

impl Record for ItemChange {
    fn resolve(&mut self, _: &Context<'_>) -> Result<()> {
        (self.who, self.party, self.place) = Owner::fields(Some(self.owner()));
        (self.to, self.to_party, self.to_place) = Owner::fields(self.receiver());
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        self.owner().check("who", campaign)?;
        if let Some(receiver) = self.receiver() {
            receiver.check("to", campaign)?;
        }
        campaign.belonging("item", self.item)?;
        within("gone", self.gone, 0..=MOST_OF_A_KIND)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Gear, Affected::Purses]
    }

    fn review(&self, entry: &Entry, history: &History) -> Vec<Warning> {
        Vec::from_iter(history.review_item_use(entry))
    }

    fn links(&self) -> Vec<EntryId> {
        [links(self.who), links(self.to), links(self.place), links(self.to_place), vec![self.item]].concat()
    }

    fn parties(&self) -> Vec<PartyId> {
        self.party.into_iter().chain(self.to_party).collect()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let (who, item) = (self.owner().name(campaign), campaign.name(self.item));
        match (self.receiver(), self.worn) {
            (Some(to), _) => format!("{who} gives {item} to {}", to.name(campaign)),
            _ if self.sold_for > Money::ZERO => format!("{who} sells {item}"),
            _ if self.gone > 0 => format!("{who} parts with {} × {item}", self.gone),
            (_, Some(true)) => format!("{who} puts on {item}"),
            _ => format!("{who} puts away {item}"),
        }
    }
}

impl Campaign {
    pub(crate) fn belonging(&self, field: &'static str, id: EntryId) -> Result<()> {
        match self.entry(id).map(|entry| &entry.fact) {
            Ok(super::Fact::Item(_) | super::Fact::Commission(_)) => Ok(()),
            _ => Err(Refusal::of(field, "choose a belonging")),
        }
    }
}

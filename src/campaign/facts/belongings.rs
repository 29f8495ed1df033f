use serde::{Deserialize, Serialize};

use super::{Gate, Record, links, tidy_name};
use crate::campaign::{Campaign, CreatureId, EntryId};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::rules::crafting::recipe;
use crate::rules::equipment::ware;
use crate::rules::house::{Coins, Extra, HouseSystem};
use crate::words::same_name;

const MOST_OF_A_KIND: i64 = 1_000_000;

/// Something bought, found or given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    pub(crate) who: CreatureId,
    pub(crate) name: String,
    /// What it is on the book's lists, which gives it its figures.
    pub(crate) base: Option<String>,
    pub(crate) quantity: i64,
    pub(crate) worn: bool,
    /// For all of them, out of the owner's purse.
    pub(crate) paid: Money,
    /// For an enchanted item that is found or bought ready made.
    pub(crate) recipe: Option<String>,
    /// The spell that it holds, or the skill or save that it helps.
    pub(crate) effect: Option<String>,
    /// The rest are the house system's: what is paid in its coins, and what the item is made of and has.
    pub(crate) coins: Coins,
    pub(crate) metal: Option<String>,
    pub(crate) extras: Vec<Extra>,
}

impl Default for Item {
    fn default() -> Self {
        Self {
            who: CreatureId::default(),
            name: String::new(),
            base: None,
            quantity: 1,
            worn: false,
            paid: Money::ZERO,
            recipe: None,
            effect: None,
            coins: Coins::default(),
            metal: None,
            extras: Vec::new(),
        }
    }
}

impl Item {
    /// One from the book's lists at the book's price; armour is put on.
    pub(crate) fn bought(who: CreatureId, name: &str) -> Self {
        let (paid, worn) =
            ware(name).map_or((Money::ZERO, false), |ware| (ware.price, ware.armour.is_some()));
        Self {
            who,
            name: name.to_owned(),
            base: Some(name.to_owned()),
            quantity: 1,
            worn,
            paid,
            ..Self::default()
        }
    }

    fn house_name(&self, game: &HouseSystem) -> Result<Option<String>> {
        let listed = |name: &str| {
            game.wares().find(|(each, _)| same_name(each, name)).map(|(each, _)| each.to_owned())
        };
        match self.base.as_deref() {
            Some(base) => listed(base)
                .map(Some)
                .ok_or_else(|| Refusal::of("base", format!("the tables list no \"{base}\""))),
            None => Ok(listed(&self.name)),
        }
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
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        tidy_name("name", &mut self.name)?;
        self.base = match &gate.rules().house {
            Some(game) => self.house_name(game)?,
            None => book_name(self.base.as_deref())?.or(ware(&self.name).map(|ware| ware.name.to_owned())),
        };
        if let Some(metal) = &mut self.metal {
            metal.clone_from(&gate.rules().house_system()?.materials.find("metal", metal)?.key);
        }
        self.coins.check("paid")?;
        self.extras.sort();
        self.extras.dedup();
        let design = self.recipe.as_deref().map(recipe).transpose()?.map(|recipe| recipe.design());
        gate.admit_effect(&mut self.effect, design.as_ref(), None)?;
        within("paid", self.paid.0, 0..=Money::LIMIT.0)?;
        within("quantity", self.quantity, 1..=MOST_OF_A_KIND)
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.who])
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let many = if self.quantity > 1 { format!("{} × ", self.quantity) } else { String::new() };
        format!(
            "{} {} {many}{}",
            campaign.name(self.who),
            if self.paid > Money::ZERO || !self.coins.is_empty() { "buys" } else { "gets" },
            self.name
        )
    }
}

pub(super) fn book_name(name: Option<&str>) -> Result<Option<String>> {
    let listed =
        |name| ware(name).ok_or_else(|| Refusal::of("base", format!("the book lists no \"{name}\"")));
    name.map(|name| listed(name).map(|ware| ware.name.to_owned())).transpose()
}

/// A belonging put on or off, used up, sold or handed over.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ItemChange {
    pub(crate) who: CreatureId,
    /// The entry that brought it into the story.
    pub(crate) item: EntryId,
    pub(crate) worn: Option<bool>,
    /// How many are used up, lost or sold.
    pub(crate) gone: i64,
    pub(crate) sold_for: Money,
    /// Who gets all that is left.
    pub(crate) to: Option<CreatureId>,
}

impl Record for ItemChange {
    fn admit(&mut self, gate: &Gate<'_>) -> Result<()> {
        gate.known("who", self.who)?;
        gate.all_known("to", self.to)?;
        gate.belonging("item", self.item)?;
        within("gone", self.gone, 0..=MOST_OF_A_KIND)
    }

    fn links(&self) -> Vec<EntryId> {
        [links([self.who]), links(self.to), vec![self.item]].concat()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let (who, item) = (campaign.name(self.who), campaign.name(self.item));
        match (self.to, self.worn) {
            (Some(to), _) => format!("{who} gives {item} to {}", campaign.name(to)),
            _ if self.sold_for > Money::ZERO => format!("{who} sells {item}"),
            _ if self.gone > 0 => format!("{who} parts with {} × {item}", self.gone),
            (_, Some(true)) => format!("{who} puts on {item}"),
            _ => format!("{who} puts away {item}"),
        }
    }
}

impl Gate<'_> {
    pub(super) fn belonging(&self, field: &'static str, id: EntryId) -> Result<()> {
        match self.campaign.entry(id).map(|entry| &entry.fact) {
            Ok(super::Fact::Item(_) | super::Fact::Commission(_)) => Ok(()),
            _ => Err(Refusal::of(field, "choose a belonging")),
        }
    }
}

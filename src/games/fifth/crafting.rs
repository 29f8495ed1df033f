//! What magic items, scrolls, potions and plain gear take to make.

use egui::Ui;

use super::figures::Work;
use super::tables::{Category, Gear, MagicItem, Rarity, gear, magic_item};
use super::{Fifth, GOLD, book, figures, ruling, ui};
use crate::campaign::History;
use crate::campaign::facts::{Commission, Context};
use crate::campaign::history::Estimate;
use crate::games::{Catalogue, Quoting};
use crate::money::Money;
use crate::refusal::{Refusal, Result, within};
use crate::rules::{Explained, Figure, Rules, Working};
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;
use crate::words::{Keyword, same_name};

/// It has a rule of its own, quicker than its rarity's.
const HEALING_POTION: &str = "Potion of Healing";
const HEALING_POTION_TAKES: Work = Work { days: 1, gold: 25 };
const GOLD_WORKED_A_DAY: i64 = 10;

/// What an order is for.
#[derive(Debug, Clone, Copy)]
pub(super) enum Product {
    Listed(&'static MagicItem),
    OfRarity {
        rarity: Rarity,
        is_consumable: bool,
    },
    /// Of a spell of this level.
    Scroll(i64),
    Gear(&'static Gear),
}

impl Product {
    /// `None` for an order that is only typed days and a price.
    pub(super) fn of(order: &Commission) -> Result<Option<Self>> {
        let item =
            order.item.as_deref().filter(|name| order.scroll.is_none() || !same_name(name, "Spell Scroll"));
        Ok(Some(match (item, &order.rarity, order.scroll) {
            (Some(name), None, None) => Self::named(name)?,
            (None, Some(word), None) => {
                let rarity = Rarity::from_word(word).map_err(|cause| Refusal::of("rarity", cause))?;
                Self::OfRarity { rarity, is_consumable: order.consumable }
            }
            (None, None, Some(level)) => within("scroll", level, 0..=9).map(|()| Self::Scroll(level))?,
            (None, None, None) if order.days.is_some() => return Ok(None),
            (None, None, None) => return Err(Refusal::of("item", "choose an item, a rarity or a scroll")),
            _ => return Err(Refusal::of("item", "give only one of an item, a rarity and a scroll")),
        }))
    }

    fn named(name: &str) -> Result<Self> {
        let listed = magic_item(name).map(Self::Listed).or_else(|| gear(name).map(Self::Gear));
        listed.ok_or_else(|| {
            let stem = crate::words::folded(name);
            let kinds = super::tables::MAGIC_ITEMS.iter().map(|item| item.name.as_str());
            let kinds: Vec<_> =
                kinds.filter(|kind| kind.to_lowercase().starts_with(&stem)).take(20).collect();
            match kinds[..] {
                _ if same_name(name, "Spell Scroll") => Refusal::of("scroll", "give the spell's level"),
                [] => Refusal::of("item", format!("no item is called \"{name}\": give its rarity instead")),
                _ => Refusal::not_among("item", name, kinds),
            }
        })
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Listed(item) => item.name.clone(),
            Self::OfRarity { rarity, .. } => format!("{rarity} magic item"),
            Self::Scroll(0) => "Spell Scroll (cantrip)".to_owned(),
            Self::Scroll(level) => format!("Spell Scroll (level {level})"),
            Self::Gear(gear) => gear.name.clone(),
        }
    }

    /// What the maker and any assistant must be proficient in.
    pub(super) fn needs(self, base: Option<&Gear>) -> String {
        let either = |gear: &Gear| Some(gear.tools.join(" or ")).filter(|tools| !tools.is_empty());
        let item = match self {
            Self::Listed(item) if item.name == HEALING_POTION => return "Herbalism Kit".to_owned(),
            Self::Listed(item) => item,
            Self::OfRarity { .. } => return "Arcana, and the tool for its kind".to_owned(),
            Self::Scroll(_) => return "Arcana or Calligrapher's Supplies, and the spell prepared".to_owned(),
            Self::Gear(gear) => return either(gear).unwrap_or_else(|| "A tool of your choosing".to_owned()),
        };
        let usual = match item.category {
            Category::Armour => "Leatherworker's, Smith's or Weaver's Tools",
            Category::Potion => "Alchemist's Supplies or Herbalism Kit",
            Category::Ring => "Jeweler's Tools",
            Category::Rod | Category::Staff | Category::Wand => "Woodcarver's Tools",
            Category::Scroll => "Calligrapher's Supplies",
            Category::Weapon => "Leatherworker's, Smith's or Woodcarver's Tools",
            Category::Wondrous => "Tinker's Tools",
        };
        format!("Arcana, and {}", base.and_then(either).as_deref().unwrap_or(usual))
    }

    /// For one worker, with nothing else bought.
    pub(super) fn estimate(self, rules: &Rules) -> Result<Explained<Estimate>> {
        let of = |working: Working, label: String, work: Work| {
            let materials = Money(work.gold * GOLD);
            let working =
                working.step(label, Figure::Days(work.days)).step("Materials", Figure::Money(materials));
            working.gives(from_materials(work.days, materials))
        };
        match self {
            Self::Listed(item) if item.name == HEALING_POTION => {
                Ok(of(Working::new(book!("Brewing Potions of Healing")), self.name(), HEALING_POTION_TAKES))
            }
            Self::Listed(item) => {
                Self::OfRarity { rarity: item.rarity, is_consumable: item.consumable }.estimate(rules)
            }
            Self::OfRarity { rarity, is_consumable } => {
                let work = figures(rules).rarities.get(&rarity);
                let work =
                    work.ok_or_else(|| Refusal::of("item", "the book gives no way to make an artifact"))?;
                let key = format!("5e.rarities.{}", rarity.key());
                let whole =
                    of(rules.working(ruling!("Crafting Magic Items"), &[&key]), rarity.to_string(), *work);
                if !is_consumable {
                    return Ok(whole);
                }
                let halved = from_materials(half_rounded_up(work.days), Money(work.gold * GOLD / 2));
                Ok(whole.working.step("Consumable: time and materials", Figure::Times(50)).gives(halved))
            }
            Self::Scroll(level) => {
                let work = figures(rules).scrolls.get(&level.to_string());
                let work =
                    work.ok_or_else(|| Refusal::of("scroll", "the rules have no scroll of that level"))?;
                let key = format!("5e.scrolls.{level}");
                Ok(of(rules.working(book!("Scribing Spell Scrolls"), &[&key]), self.name(), *work))
            }
            Self::Gear(gear) => {
                let a_day = GOLD_WORKED_A_DAY * GOLD;
                let (days, materials) = ((gear.price.0 + a_day - 1) / a_day, Money(gear.price.0 / 2));
                let working = Working::new(book!("Crafting Nonmagical Items"))
                    .step("Its price", Figure::Money(gear.price))
                    .step(format!("A day for each {GOLD_WORKED_A_DAY} gp or part"), Figure::Days(days))
                    .step("Materials: half the price", Figure::Money(materials));
                Ok(working.gives(Estimate { value: gear.price, ..from_materials(days, materials) }))
            }
        }
    }
}

/// Whatever is made is worth twice its materials.
fn from_materials(days: i64, materials: Money) -> Estimate {
    Estimate { materials: Some(materials), value: materials + materials, ..Estimate::plain(days, materials) }
}

fn half_rounded_up(days: i64) -> i64 {
    (days + 1) / 2
}

pub(super) fn base_of(order: &Commission) -> Result<Option<&'static Gear>> {
    let listed =
        |name| gear(name).ok_or_else(|| Refusal::of("base", format!("no gear is called \"{name}\"")));
    order.base.as_deref().map(listed).transpose()
}

impl Quoting for Fifth {
    fn resolve_order(&self, order: &mut Commission, _: &Context<'_>) -> Result<()> {
        if let Some(base) = base_of(order)? {
            order.base = Some(base.name.clone());
        }
        let Some(product) = Product::of(order)? else { return Ok(()) };
        match product {
            Product::Listed(_) | Product::Gear(_) => order.item = Some(product.name()),
            Product::OfRarity { rarity, .. } => order.rarity = Some(rarity.key().to_owned()),
            Product::Scroll(_) => order.item = None,
        }
        if order.name.is_empty() {
            order.name = product.name();
        }
        Ok(())
    }

    fn estimate(&self, order: &Commission, _: Option<i64>, rules: &Rules) -> Result<Explained<Estimate>> {
        let Some(product) = Product::of(order)? else { return Estimate::as_typed(order) };
        let Explained { value: mut estimate, mut working } = product.estimate(rules)?;
        let mut materials = estimate.cost();
        if let Some(base) = base_of(order)? {
            working.push(format!("{} to enchant", base.name), Figure::Money(base.price));
            (materials, estimate.value) = (materials + base.price, estimate.value + base.price);
        }
        if order.assistant.is_some_and(|assistant| assistant != order.maker) {
            working.push("Two at work, part days rounded up", Figure::Times(50));
            estimate.days = half_rounded_up(estimate.days);
        }
        let days = order.days.unwrap_or(estimate.days);
        working = working
            .total(if order.days.is_some() { "Work, as typed" } else { "Work" }, Figure::Days(days))
            .total("Materials in all", Figure::Money(materials));
        if let Some(price) = order.price {
            working = working.total("Price, as agreed", Figure::Money(price));
        }
        let price = order.price.unwrap_or(materials);
        Ok(working.gives(Estimate { days, price, materials: Some(materials), ..estimate }))
    }

    fn first_order(&self) -> Commission {
        Commission { item: Some(HEALING_POTION.to_owned()), ..Commission::default() }
    }

    fn suggested_name(&self, order: &Commission, _: &History) -> String {
        Product::of(order).ok().flatten().map_or_else(|| "Commission".to_owned(), Product::name)
    }

    fn order_fields(&self, form: &mut Form<'_>, order: &mut Commission) {
        ui::workshop::order(form, order);
    }

    fn is_often_assisted(&self) -> bool {
        true
    }

    fn remarks(&self, ui: &mut Ui, _: &Scene<'_>, order: &Commission) {
        ui::workshop::remarks(ui, order);
    }

    fn catalogue(&self) -> Option<Box<dyn Catalogue>> {
        Some(Box::<ui::workshop::Items>::default())
    }
}

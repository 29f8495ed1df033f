//! What is ordered, and the catalogue of all that can be made.

use crate::campaign::facts::Commission;
use crate::games::Catalogue;
use crate::games::fifth::crafting::{Product, base_of};
use crate::games::fifth::tables::{Category, GEAR, MAGIC_ITEMS, Rarity, gear};
use crate::ui::forms::crafting::typed_terms;
use crate::ui::prelude::*;
use crate::words::{keywords, mentions};

keywords! {
    Way {
        Listed = "listed", "From the lists";
        Scroll = "scroll", "Spell scroll";
        ByRarity = "by-rarity", "By rarity";
        Typed = "typed", "Other work";
    }
}

fn products() -> impl Iterator<Item = Product> {
    let magic = MAGIC_ITEMS.iter().filter(|item| item.rarity != Rarity::Artifact).map(Product::Listed);
    magic.chain((0..=9).map(Product::Scroll)).chain(GEAR.iter().map(Product::Gear))
}

/// "Uncommon wondrous item"
fn kind_of(product: Product) -> String {
    match product {
        Product::Listed(item) => format!("{} {}", item.rarity, item.category.label().to_lowercase()),
        Product::Gear(gear) => capitalised(&gear.category),
        Product::Scroll(_) | Product::OfRarity { .. } => "Scroll".to_owned(),
    }
}

/// Keeps who makes it and for whom.
fn choose(order: &mut Commission, product: Option<Product>) {
    (order.item, order.rarity, order.scroll, order.base, order.days) = Default::default();
    (order.consumable, order.price) = (false, None);
    match product {
        Some(Product::Scroll(level)) => order.scroll = Some(level),
        Some(Product::OfRarity { rarity, .. }) => order.rarity = Some(rarity.key().to_owned()),
        Some(listed) => order.item = Some(listed.name()),
        None => order.days = Some(7),
    }
    if let Some(Product::Listed(item)) = product {
        order.base.clone_from(&item.base);
    }
}

pub(crate) fn order(form: &mut Form<'_>, order: &mut Commission) {
    let product = Product::of(order).ok().flatten();
    let before = match product {
        _ if order.is_typed() => Way::Typed,
        Some(Product::Scroll(_)) => Way::Scroll,
        Some(Product::OfRarity { .. }) => Way::ByRarity,
        _ => Way::Listed,
    };
    let mut way = before;
    form.keyword("", "What is made", &mut way);
    match way {
        Way::Listed if way != before => choose(order, products().next()),
        Way::Scroll if way != before => choose(order, Some(Product::Scroll(1))),
        Way::ByRarity if way != before => {
            choose(order, Some(Product::OfRarity { rarity: Rarity::Common, is_consumable: false }));
        }
        Way::Typed if way != before => choose(order, None),
        Way::Listed => listed(form, order, product),
        Way::Scroll => {
            let levels = (0..=9).map(|level| {
                (Some(level), if level == 0 { "Cantrip".to_owned() } else { level.to_string() })
            });
            form.choice("scroll", "Spell level", &mut order.scroll, levels);
        }
        Way::ByRarity => {
            let rarities = Rarity::ALL.iter().filter(|&&rarity| rarity != Rarity::Artifact);
            let rarities = rarities.map(|rarity| (Some(rarity.key().to_owned()), rarity.to_string()));
            form.choice("rarity", "Rarity", &mut order.rarity, rarities);
            form.switch("It is used up", &mut order.consumable);
        }
        Way::Typed => typed_terms(form, order),
    }
}

fn listed(form: &mut Form<'_>, order: &mut Commission, product: Option<Product>) {
    let (mut picked, shown) = (None, order.item.clone().unwrap_or_else(|| "Choose one".to_owned()));
    form.pick("item", "Item", &shown, &mut picked, || {
        products()
            .map(|product| (Some(product), format!("{} · {}", product.name(), kind_of(product))))
            .collect()
    });
    if picked.is_some() {
        return choose(order, picked);
    }
    let Some(Product::Listed(item)) = product else { return };
    let fits = |name: &String| {
        gear(name).is_some_and(|gear| match item.category {
            Category::Weapon => gear.damage.is_some() || gear.category == "ammunition",
            _ => gear.armour_class.is_some(),
        })
    };
    if matches!(item.category, Category::Weapon | Category::Armour) {
        let bases = || GEAR.iter().map(|gear| gear.name.clone()).filter(fits);
        form.pick_or_none(
            "base",
            ("Bought to enchant", "One that they have"),
            &mut order.base,
            String::clone,
            bases,
        );
    }
}

pub(crate) fn remarks(ui: &mut Ui, order: &Commission) {
    let Ok(Some(product)) = Product::of(order) else { return };
    ui.add_space(space::SMALL);
    ui.section("Each worker needs");
    ui.label(product.needs(base_of(order).ok().flatten()));
    if matches!(product, Product::Listed(_) | Product::OfRarity { .. }) {
        ui.caption("A city has the materials 75% of the time, and anywhere else 25%. One may ask again after 7 days.");
    }
}

#[derive(Default)]
pub(crate) struct Items {
    query: String,
    form: FormState,
}

impl Catalogue for Items {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Option<Commission> {
        self.form.show(ui, Some(scene.history), |form| {
            form.text("", "Search", "A name, a kind or a rarity", &mut self.query);
        });
        let is_meant =
            |product: &Product| mentions(&format!("{} {}", product.name(), kind_of(*product)), &self.query);
        let found: Vec<_> = products().filter(is_meant).collect();
        ui.caption(count(found.len() as i64, "item"));
        let (rules, coins, mut chosen) = (scene.history.rules_at(scene.at), scene.history.coins(), None);
        let columns = [
            Column::Wide("Click to order"),
            Column::Text("Kind", 1.5),
            Column::Figure("Days", 0.4),
            Column::Figure("Materials", 0.8),
        ];
        ui.table("items", &columns, &found, ui.available_height(), |ui, &product, column| {
            match (column, product.estimate(rules)) {
                (0, _) if ui.name_link(product.name()).clicked() => {
                    choose(chosen.insert(Commission::default()), Some(product))
                }
                (1, _) => _ = ui.muted(kind_of(product)),
                (2, Ok(made)) => _ = ui.label(grouped(made.value.days)),
                (3, Ok(made)) => scene.explained(ui, made, |made| coins.show(made.cost())),
                _ => {}
            }
        });
        chosen
    }
}

use crate::campaign::facts::Item;
use crate::games::darkest::rules::enchanting::{RECIPES, recipe};
use crate::games::darkest::rules::equipment::WARES;
use crate::ui::forms::belongings::{listed_like, owner, worth};
use crate::ui::prelude::*;

/// The book's price lists, for a picker.
pub(crate) fn wares(history: &History) -> Vec<(&'static str, String)> {
    WARES
        .iter()
        .map(|ware| (ware.name, format!("{} · {}", ware.name, history.coins().show(ware.price))))
        .collect()
}

pub(super) fn item(form: &mut Form<'_>, item: &mut Item) {
    let (history, shown) =
        (form.history(), item.base.clone().unwrap_or_else(|| "Search the price lists".to_owned()));
    owner(form, item);
    let picked = form
        .field("base", "From the book", |form| form.ui.picker("From the book", &shown, || wares(history)));
    form.text("name", "Name", item.base.as_deref().unwrap_or("Anything at all"), &mut item.name);
    let suggested = listed_like(form, item, WARES.iter().map(|ware| ware.name));
    if suggested.is_some() {
        item.name.clear();
    }
    if let Some(name) = picked.or(suggested) {
        let Item { base, paid, worn, .. } = Item::bought(Default::default(), name);
        (item.base, item.quantity, item.worn) = (base, 1, worn && item.who.is_some());
        item.paid = if item.place.is_some() { Default::default() } else { paid };
    }
    let mut quantity = item.quantity;
    form.pair(
        |form| form.number("quantity", "How many", &mut quantity),
        |form| form.money("paid", "Paid in all", &mut item.paid),
    );
    item.set_quantity(quantity);
    worth(form, item);

    let enchantment = item.recipe.as_deref().and_then(|id| recipe(id).ok());
    let title = |id: &String| recipe(id).map(|recipe| recipe.title()).unwrap_or_default();
    form.pick_or_none("recipe", ("Enchantment", "None"), &mut item.recipe, title, || {
        RECIPES.iter().map(|recipe| recipe.id.clone())
    });
    if let Some(recipe) = enchantment {
        super::enchanting_forms::effect(form, &mut recipe.design(), &mut item.effect);
    }
    form.switch("Worn or in hand", &mut item.worn);
}

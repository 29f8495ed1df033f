use crate::campaign::facts::{Item, ItemChange};
use crate::rules::crafting::{RECIPES, recipe};
use crate::rules::equipment::WARES;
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
    form.creature("who", "Whose", &mut item.who);
    if let Some(name) =
        form.field("base", "From the book", |form| form.ui.picker("From the book", &shown, || wares(history)))
    {
        *item = Item { name: std::mem::take(&mut item.name), ..Item::bought(item.who, name) };
    }
    form.text("name", "Name", item.base.as_deref().unwrap_or("Anything at all"), &mut item.name);
    let mut quantity = item.quantity;
    form.pair(
        |form| form.number("quantity", "How many", &mut quantity),
        |form| form.money("paid", "Paid in all", &mut item.paid),
    );
    item.set_quantity(quantity);

    let enchantment = item.recipe.as_deref().and_then(|id| recipe(id).ok());
    let title = |id: &String| recipe(id).map(|recipe| recipe.title()).unwrap_or_default();
    form.pick_or_none("recipe", ("Enchantment", "None"), &mut item.recipe, title, || {
        RECIPES.iter().map(|recipe| recipe.id.clone())
    });
    enchantment
        .into_iter()
        .for_each(|recipe| super::crafting::effect(form, &mut recipe.design(), &mut item.effect));
    form.switch("Worn or in hand", &mut item.worn);
}

pub(super) fn change(form: &mut Form<'_>, change: &mut ItemChange) {
    let campaign = form.history().campaign();
    form.ui.bold(format!("{}’s {}", campaign.name(change.who), campaign.name(change.item)));
    form.pair(
        |form| form.number("gone", "How many are used up, lost or sold", &mut change.gone),
        |form| form.money("sold_for", "Received for it", &mut change.sold_for),
    );
    let had_no_heir = change.to.is_none();
    form.optional_creature("to", "The rest goes to", "Nobody", &mut change.to);
    if had_no_heir && change.to.is_some() {
        change.gone = 0;
    }
}

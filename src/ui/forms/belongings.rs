use crate::campaign::facts::{Item, ItemChange};
use crate::refusal::Refusal;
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
    owner(form, item);
    if let Some(name) =
        form.field("base", "From the book", |form| form.ui.picker("From the book", &shown, || wares(history)))
    {
        let Item { base, paid, worn, .. } = Item::bought(Default::default(), name);
        (item.base, item.quantity, item.worn) = (base, 1, worn && item.who.is_some());
        item.paid = if item.place.is_some() { Default::default() } else { paid };
    }
    form.text("name", "Name", item.base.as_deref().unwrap_or("Anything at all"), &mut item.name);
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
    enchantment
        .into_iter()
        .for_each(|recipe| super::crafting::effect(form, &mut recipe.design(), &mut item.effect));
    form.switch("Worn or in hand", &mut item.worn);
}

pub(super) fn change(form: &mut Form<'_>, change: &mut ItemChange) {
    let campaign = form.history().campaign();
    form.ui.bold(format!("{}’s {}", change.owner().name(campaign), campaign.name(change.item)));
    form.pair(
        |form| form.number("gone", "How many are used up, lost or sold", &mut change.gone),
        |form| form.money("sold_for", "Received for it", &mut change.sold_for),
    );
    let mut receiver = change.receiver();
    form.owner("to", "The rest goes to", Some("Nobody"), &mut receiver);
    if change.receiver().is_none() && receiver.is_some() {
        change.gone = 0;
    }
    *change = std::mem::take(change).giving_to(receiver);
}

pub(crate) fn owner(form: &mut Form<'_>, item: &mut Item) {
    let mut owner = Some(item.owner());
    form.owner("who", "Whose", None, &mut owner);
    *item = std::mem::take(item).owned_by(owner.unwrap_or_default());
}

/// Its value, weight and description.
pub(crate) fn worth(form: &mut Form<'_>, item: &mut Item) {
    let mut value = item.value.unwrap_or_default();
    let read_pounds = |text: &str| text.parse().map_err(|_| Refusal::new("type a number, such as 0.5"));
    form.pair(
        |form| form.money("value", "Each is worth", &mut value),
        |form| {
            form.optional(
                "pounds",
                "Each weighs, in pounds",
                "",
                &mut item.pounds,
                f64::to_string,
                read_pounds,
            )
        },
    );
    if value != item.value.unwrap_or_default() {
        item.value = Some(value).filter(|&value| value > Default::default());
    }
    form.notes("description", "Description", &mut item.description);
}

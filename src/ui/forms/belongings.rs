use crate::campaign::facts::{Item, ItemChange};
use crate::refusal::Refusal;
use crate::ui::prelude::*;
use crate::words::mentions;

/// For a game that has no price lists.
pub(crate) fn in_free_words(form: &mut Form<'_>, item: &mut Item) {
    owner(form, item);
    form.text("name", "Name", "Anything at all", &mut item.name);
    form.pair(
        |form| form.number("quantity", "How many", &mut item.quantity),
        |form| form.money("paid", "Paid in all", &mut item.paid),
    );
    worth(form, item);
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
        // A gift costs nothing, unless a price is typed afterwards.
        (change.gone, change.sold_for) = (0, Default::default());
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

/// Buttons for the wares whose names hold what was typed as a name. Gives the one that is pressed.
pub(crate) fn listed_like<'a>(
    form: &mut Form<'_>,
    item: &Item,
    wares: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    const MOST: usize = 6;
    if item.base.is_some() || item.name.trim().chars().count() < 3 {
        return None;
    }
    let alike: Vec<_> = wares.filter(|name| mentions(name, &item.name)).take(MOST).collect();
    if alike.is_empty() {
        return None;
    }
    form.wrapped(|ui| {
        ui.muted("On the lists:");
        alike.into_iter().filter(|name| ui.compact(name).clicked()).last()
    })
}

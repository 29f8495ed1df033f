//! What a group carries to eat, and who pays for it.

use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::campaign::facts::{FoodBill, Holder, Journey, Provisioning};
use crate::campaign::history::Trip;
use crate::money::Money;
use crate::rules::travel::Supplies;
use crate::ui::prelude::*;

/// `None` where the game has no prices, or its coins make no sum.
fn price(supplies: Supplies, at: Moment, history: &History) -> Option<Money> {
    let rules = history.rules_at(at);
    rules.marching().price(supplies, rules).filter(|_| !history.counts_coins())
}

/// Charges it to the party's purse if that has enough, or else to the richest of the travellers.
pub(crate) fn charge(
    mut bill: FoodBill<'_>,
    bought: Supplies,
    who: &[CreatureId],
    at: Moment,
    history: &History,
) {
    *bill.paid = price(bought, at, history).unwrap_or_default();
    if bill.purse().is_none() && *bill.paid > Money::ZERO {
        let (party, holds) =
            (Holder::Party(history.campaign().header().party), |purse| history.purse(purse, at).value);
        let richest = who.iter().copied().map(Holder::Creature).max_by_key(|&purse| holds(purse));
        let richer = richest.filter(|&purse| holds(party) < *bill.paid && holds(party) < holds(purse));
        bill.charge_to(richer.or(Some(party)));
    }
}

/// Packs these supplies, and buys whatever of them the travellers have not got left over.
pub(crate) fn pack(journey: &mut Journey, supplies: Supplies, at: Moment, history: &History) {
    let (who, leftovers) = (journey.who.clone(), Trip::leftovers(&journey.who, at, history));
    journey.supplies = Some(supplies);
    charge(journey.bill(), supplies.less(leftovers), &who, at, history);
}

fn amounts(form: &mut Form<'_>, supplies: &mut Supplies) {
    form.columns(3, |form, column| match column {
        0 => form.number("supplies", "Fresh", &mut supplies.fresh),
        1 => form.number("supplies", "Dried", &mut supplies.dried),
        _ => form.number("supplies", "Fodder", &mut supplies.fodder),
    });
}

fn bill(form: &mut Form<'_>, mut bill: FoodBill<'_>) {
    form.money("paid", "Paid for it", bill.paid);
    if *bill.paid != Money::ZERO {
        let mut purse = bill.purse();
        form.purse("payer", "Out of the purse of", &mut purse);
        if purse.is_none() && bill.purse().is_some() {
            *bill.paid = Money::ZERO;
        }
        bill.charge_to(purse);
    }
}

pub(super) fn supplies(form: &mut Form<'_>, journey: &mut Journey, at: Moment) {
    let history = form.history();
    if journey.shares_stores {
        form.switch("Take their share of the food", &mut journey.shares_stores);
        return;
    }
    let mut is_counted = journey.supplies.is_some();
    form.switch("Count the food, in days for one", &mut is_counted);
    if !is_counted {
        (journey.supplies, journey.paid) = (None, Money::ZERO);
        return;
    }
    let mut packed = *journey.supplies.get_or_insert_default();
    amounts(form, &mut packed);
    if journey.supplies != Some(packed) {
        pack(journey, packed, at, history);
    }
    let leftovers = Trip::leftovers(&journey.who, at, history);
    if leftovers != Supplies::default() {
        form.ui.caption(format!("Left over, and not bought again: {}", in_words(leftovers, true)));
    }
    bill(form, journey.bill());
}

pub(crate) fn provisioning(form: &mut Form<'_>, more: &mut Provisioning, at: Moment) {
    let (history, before) = (form.history(), (more.supplies(), more.foraged));
    let ways = [(false, "Buy it".to_owned()), (true, "Forage, which takes the day".to_owned())];
    form.choice("foraged", "Food and fodder, each in days for one", &mut more.foraged, ways);
    let mut supplies = more.supplies();
    amounts(form, &mut supplies);
    Supplies { fresh: more.fresh, dried: more.dried, fodder: more.fodder } = supplies;
    if before != (supplies, more.foraged) {
        let who = history.campaign().get(more.journey).map_or(&[][..], |journey| &journey.who);
        let bought = if more.foraged { Supplies::default() } else { supplies };
        charge(more.bill(), bought, who, at, history);
    }
    if !more.foraged {
        bill(form, more.bill());
    }
}

/// "food 4, no fodder"
pub(crate) fn in_words(left: Supplies, with_fodder: bool) -> String {
    let stock =
        |what, days| if days < 0 { format!("no {what}") } else { format!("{what} {}", grouped(days)) };
    if with_fodder {
        format!("{}, {}", stock("food", left.food()), stock("fodder", left.fodder))
    } else {
        stock("food", left.food())
    }
}

/// What a plan eats, and what all of that would cost.
pub(crate) fn estimate(ui: &mut Ui, history: &History, trip: &Trip) {
    let needed = trip.supplies_needed(history.rules_at(trip.away.start));
    let fodder =
        if needed.fodder > 0 { format!(", fodder {}", grouped(needed.fodder)) } else { String::new() };
    ui.fact_row(count(needed.food(), "daily ration") + &fodder, |ui| {
        if let Some(price) = price(needed, trip.away.start, history) {
            ui.label(history.coins().show(price));
        }
    });
}

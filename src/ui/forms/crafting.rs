use crate::calendar::Moment;
use crate::campaign::facts::Commission;
use crate::campaign::history::Job;
use crate::campaign::{CommissionId, Entry};
use crate::money::Money;
use crate::ui::prelude::*;

pub(super) fn commission(form: &mut Form<'_>, order: &mut Commission, at: Moment, is_new: bool) {
    let history = form.history();
    let quoting = history.rules_at(at).quoting();
    quoting.order_fields(form, order);
    form.text("name", "Name", &quoting.suggested_name(order, history), &mut order.name);
    form.person("maker", "Maker", &mut order.maker);
    if let Some(free) = history.end_of_played_work(order.maker, at).filter(|_| is_new) {
        // `Some(at)` is the GM's choice to go first.
        let mut waits = order.not_before != Some(at);
        form.switch(
            &format!("After what other parties have played, from {}", history.date_in_words(free)),
            &mut waits,
        );
        order.not_before = Some(if waits { free } else { at });
    } else if is_new {
        order.not_before = None;
    } else if order.not_before.is_some() {
        form.optional_moment("not_before", "Not before", "At once", &mut order.not_before);
    }
    if quoting.is_often_assisted() {
        form.optional_creature("assistant", "Assistant", "Nobody", &mut order.assistant);
    }
    form.optional_creature("client", "For", "Nobody", &mut order.client);
    let mut party_pays = order.paid_by.is_some();
    form.pair(
        |form| form.switch("The party’s purse pays", &mut party_pays),
        |form| form.switch("It waits to be collected", &mut order.collected),
    );
    order.paid_by = party_pays.then(|| order.paid_by.unwrap_or(history.campaign().header().party));
    let has_help = order.assistant.is_some() && !quoting.is_often_assisted();
    let is_unusual = has_help
        || order.price.is_some() && !order.is_typed()
        || order.deposit.is_some()
        || order.trade_in.is_some();
    form.folded("Deposit, trade-in and other terms", is_unusual, |form| terms(form, order, at));
}

/// For work that no rule prices.
pub(crate) fn typed_terms(form: &mut Form<'_>, order: &mut Commission) {
    let (mut days, mut price) = (order.days.unwrap_or(1), order.price.unwrap_or_default());
    form.pair(
        |form| form.number("days", "Days of work", &mut days),
        |form| form.money("price", "Price", &mut price),
    );
    (order.days, order.price) = (Some(days), Some(price).filter(|&price| price != Money::ZERO));
}

fn terms(form: &mut Form<'_>, order: &mut Commission, at: Moment) {
    let (history, coins) = (form.history(), form.history().coins());
    if !history.rules_at(at).quoting().is_often_assisted() {
        form.optional_creature("assistant", "Assistant", "Nobody", &mut order.assistant);
    }
    let sum = |form: &mut Form<'_>, key, label, hint, sum: &mut Option<Money>| {
        form.optional(key, label, hint, sum, |&sum| coins.show(sum), |text| coins.parse(text))
    };
    form.pair(
        |form| sum(form, "price", "Agreed price", "The book’s", &mut order.price),
        |form| sum(form, "deposit", "Deposit", "All up front", &mut order.deposit),
    );
    if let Some(client) = order.client.and_then(|client| history.creature_at(client, at)) {
        let offer =
            |&id: &_| format!("{} · {}", history.campaign().name(id), coins.show(history.value_of(id)));
        let belongings = || client.belongings().into_iter().map(|holding| holding.id);
        form.pick_or_none("trade_in", ("Traded in", "Nothing"), &mut order.trade_in, offer, belongings);
    }
}

pub(super) fn which_commission(form: &mut Form<'_>, id: &mut CommissionId) {
    let campaign = form.history().campaign();
    let commissions =
        || campaign.all::<Commission>().rev().map(|(id, _, order)| (id, order.name.clone())).collect();
    form.pick("commission", "Commission", campaign.name(*id), id, commissions);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    let about = [entry.id].into_iter().chain(entry.links());
    let Some(job) = about.filter_map(|id| history.job(id)).next() else { return };
    let date = |day| history.calendar().short_date(day, history.now());
    ui.rule();
    match job.ends_on(history) {
        Some(ends) => {
            let verb = if job.ready_on().is_some() { "ready" } else { "ruined" };
            ui.fact_row(format!("Begins {}, {verb}", date(job.period().start.day())), |ui| {
                _ = working::figure(ui, history, date(ends.value), || ends.working)
            });
        }
        None => _ = ui.muted("It has no date until its makers are free."),
    }
    ui.horizontal(|ui| terms_of(ui, history, job));
}

pub(crate) fn terms_of(ui: &mut Ui, history: &History, job: &Job) {
    if let Some(quoted) = job.quoted(history) {
        working::figure(ui, history, quoted.value.describe(history), || quoted.working);
    }
}

/// The working of a draft's price, and whether its maker is up to it.
pub(crate) fn quote(ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
    let quoting = scene.history.rules_at(scene.at).quoting();
    ui.title(quoting.suggested_name(order, scene.history));
    match scene.history.quote(order, scene.at) {
        Ok(quoted) => working::steps(ui, scene.history, &quoted.working),
        Err(refusal) => return ui.error(refusal.cause),
    }
    quoting.remarks(ui, scene, order);
}

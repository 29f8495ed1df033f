use super::concerned;
use crate::campaign::Entry;
use crate::campaign::facts::{Coins, Holder, Payment, ShareOut};
use crate::ui::prelude::*;

const MOST_PURSES: usize = 6;

pub(super) fn payment(form: &mut Form<'_>, payment: &mut Payment) {
    form.pair(
        |form| match form.history().counts_coins() && payment.amount == Default::default() {
            true => coins(form, "amount", "Amount", &mut payment.coins),
            false => form.money("amount", "Amount", &mut payment.amount),
        },
        |form| form.text("note", "What for", "", &mut payment.note),
    );
    let (mut payer, mut payee) = (payment.payer(), payment.payee());
    form.purse("from", "From", &mut payer);
    form.purse("to", "To", &mut payee);
    *payment = std::mem::take(payment).between(payer, payee);
    form.pair(
        |form| form.optional_span("every", "Again every", "Never; or 1w, 30d", &mut payment.every),
        |form| form.optional_moment("until", "Until", "No end", &mut payment.until),
    );
}

pub(super) fn share_out(form: &mut Form<'_>, shared: &mut ShareOut) {
    form.money("amount", "Amount", &mut shared.amount);
    form.creatures("who", "Among", &mut shared.who);
    form.ui.label(format!("Each gets {}.", form.history().coins().show(shared.share())));
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    ui.rule();
    let between_parties = history.balances_between_parties(entry);
    for &(holder, at) in between_parties.iter().take(MOST_PURSES) {
        let name = format!("{} on {}", holder.name(history.campaign()), history.date_in_words(at));
        let (purse, text) = (history.purse(holder, at), history.purse_text(holder, at));
        ui.fact_row(name, |ui| _ = working::figure(ui, history, text, || purse.working));
    }
    if !between_parties.is_empty() {
        return;
    }
    for creature in concerned(history, entry).take(MOST_PURSES) {
        let (purse, text) =
            (creature.purse(), history.purse_text(Holder::Creature(creature.id), creature.at));
        ui.fact_row(format!("{} then has", creature.name()), |ui| {
            _ = working::figure(ui, history, text, || purse.working)
        });
    }
}

pub(crate) fn coins(form: &mut Form<'_>, key: &str, label: &str, coins: &mut Coins) {
    let write = |coins: &Coins| if coins.is_empty() { String::new() } else { coins.to_string() };
    form.parsed(key, label, "1gp 1sp 1cp 1cb 1qb 1tb", coins, write, str::parse);
}

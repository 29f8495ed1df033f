use super::concerned;
use crate::campaign::Entry;
use crate::campaign::facts::Payment;
use crate::ui::prelude::*;

pub(super) fn payment(form: &mut Form<'_>, payment: &mut Payment) {
    form.pair(
        |form| form.money("amount", "Amount", &mut payment.amount),
        |form| form.text("note", "What for", "", &mut payment.note),
    );
    form.optional_creature("from", "From", "The world", &mut payment.from);
    form.optional_creature("to", "To", "The world", &mut payment.to);
}

pub(super) fn consequences(ui: &mut Ui, history: &History, entry: &Entry) {
    ui.rule();
    for each in concerned(history, entry) {
        let purse = each.purse();
        ui.fact_row(format!("{} then has", each.name()), |ui| {
            _ = working::figure(ui, history, history.coins().show(purse.value), || purse.working)
        });
    }
}

use crate::campaign::facts::{Holder, Payment, ShareOut};
use crate::money::Money;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, holder: Holder) {
    let (history, name) = (scene.history, holder.name(scene.campaign()));
    let (purse, coins) = (history.purse(holder, scene.at), history.coins());
    let amount = purse.value.max(Money::ZERO);
    let balance = |ui: &mut Ui| {
        ui.bold(name);
        scene.explained(ui, purse, |sum| coins.show(sum));
    };
    ui.toolbar(balance, |ui| {
        for (label, from, to) in [("Receive", None, Some(holder)), ("Pay", Some(holder), None)] {
            if ui.act_on(label, name) {
                scene.compose(Payment::default().between(from, to));
            }
        }
        if let Holder::Party(party) = holder
            && ui.compact("Share out").clicked()
        {
            scene.compose(ShareOut {
                party,
                amount,
                who: history.party(scene.at).filter(Standing::is_alive).map(|each| each.id).collect(),
            });
        }
    });
    let mut lines = history.ledger(holder, scene.at);
    lines.reverse();
    if lines.is_empty() {
        return;
    }
    let columns = [
        Column::Text("When", 1.1),
        Column::Wide("What"),
        Column::Figure("Change", 1.0),
        Column::Figure("Balance", 1.1),
        Column::Figure("", 0.35),
    ];
    ui.table(&format!("{holder:?}"), &columns, &lines, size::CARD, |ui, line, column| match column {
        0 => _ = ui.muted(scene.date(line.at.day())),
        1 => _ = ui.label(line.describe(history)),
        2 => _ = ui.label(coins.show(line.change)),
        3 => _ = ui.muted(coins.show(line.balance)),
        _ => scene.amend_button(ui, line.entry, &line.describe(history)),
    });
}

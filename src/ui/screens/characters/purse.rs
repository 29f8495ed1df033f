use crate::calendar::Moment;
use crate::campaign::EntryId;
use crate::campaign::facts::{Holder, Payment, ShareOut};
use crate::campaign::history::LedgerLine;
use crate::money::Money;
use crate::ui::prelude::*;

/// Its own, and its party's.
pub(super) fn both(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.card(|ui| show(ui, scene, Holder::Creature(creature.id)));
    ui.card(|ui| show(ui, scene, Holder::Party(scene.campaign().header().party)));
    ui.caption(if scene.history.has_sums() { scene.history.coins().rates() } else { "The tables give no rates between coins, so each is counted apart. Set them under Rules › House rules › Money.".to_owned() });
}

fn show(ui: &mut Ui, scene: &Scene<'_>, holder: Holder) {
    let (history, name) = (scene.history, holder.name(scene.campaign()));
    let (purse, coins) = (history.purse(holder, scene.at), history.coins());
    let amount = purse.value.max(Money::ZERO);
    ui.toolbar(
        |ui| _ = ui.bold(name),
        |ui| {
            for (label, from, to) in [("Receive", None, Some(holder)), ("Pay", Some(holder), None)] {
                if ui.act_on(label, name) {
                    scene.compose(Payment::default().between(from, to));
                }
            }
            if let Holder::Party(party) = holder
                && (amount > Money::ZERO || !history.counts_coins())
                && ui.compact("Share out").clicked()
            {
                scene.compose(ShareOut { party, amount, who: scene.living_party() });
            }
            ui.add_space(space::SMALL);
            match history.loose_coins(holder, scene.at).is_empty() {
                true => scene.explained(ui, purse, |sum| coins.show(sum)),
                false => _ = ui.label(history.purse_text(holder, scene.at)),
            }
        },
    );
    let written =
        |line: &LedgerLine| [line.describe(history), coins.show(line.change), coins.show(line.balance)];
    ledger(ui, scene, &format!("{holder:?}"), history.ledger(holder, scene.at), |line| {
        (line.at, line.entry, written(line))
    });
    ledger(ui, scene, &format!("{holder:?} coins"), history.coin_ledger(holder, scene.at), |line| {
        (
            line.at,
            line.entry,
            [history.purpose_of(line.entry), line.change.to_string(), line.balance.to_string()],
        )
    });
}

/// `row` gives a line's date and entry, and then what it was for, the change and the balance.
fn ledger<T>(
    ui: &mut Ui,
    scene: &Scene<'_>,
    name: &str,
    mut lines: Vec<T>,
    row: impl Fn(&T) -> (Moment, EntryId, [String; 3]),
) {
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
    ui.table(name, &columns, &lines, size::CARD, |ui, line, column| {
        let (at, entry, [what, change, balance]) = row(line);
        match column {
            0 => _ = ui.muted(scene.date(at.day())),
            1 => _ = ui.label(what),
            2 => _ = ui.label(change),
            3 => _ = ui.muted(balance),
            _ => scene.amend_button(ui, entry, &what),
        }
    });
}

//! What the party holds in common, and what a place has in stock.

use crate::campaign::facts::{Holder, Item, Owner, Payment, ShareOut};
use crate::campaign::history::Holding;
use crate::campaign::world::PageView;
use crate::daybook::{Command, Draft, HandOver, WorldCommand};
use crate::money::Money;
use crate::ui::dialogs::Dialog;
use crate::ui::prelude::*;

pub(super) fn of_the_party(ui: &mut Ui, scene: &Scene<'_>) {
    let party = scene.campaign().header().party;
    let (owner, history) = (Owner::Party(party), scene.history);
    let loot = history.held_by(owner, scene.at);
    ui.set_max_width(ui.available_width().min(size::PAGE + size::ASIDE));
    ui.card(|ui| purse(ui, scene));
    if loot.is_empty() {
        let purpose = "What the party finds waits here until it is handed out or sold.";
        return ui.empty_state("No loot", purpose, |ui| {
            if ui.primary("Add loot").clicked() {
                scene.compose(Item::of(owner));
            }
        });
    }
    let sale = |holding: &Holding| HandOver {
        price: history.sale_price(holding.id).times(holding.quantity),
        ..HandOver::all_of(*holding, owner, scene.at)
    };
    ui.card(|ui| {
        let worth =
            loot.iter().fold(Money::ZERO, |sum, held| sum + history.value_of(held.id).times(held.quantity));
        let pounds = loot.iter().fold(0.0, |sum, holding| sum + holding.pounds());
        let heading = |ui: &mut Ui| {
            ui.title("The party’s loot");
            ui.muted(format!("worth {}, {pounds:.0} lb", history.coins().show(worth)));
        };
        ui.toolbar(heading, |ui| {
            if ui.primary("Add loot").clicked() {
                scene.compose(Item::of(owner));
            }
            let priced: Vec<_> = loot.iter().map(sale).filter(|sale| sale.price > Money::ZERO).collect();
            let sum = history.coins().show(priced.iter().fold(Money::ZERO, |sum, sale| sum + sale.price));
            if priced.len() > 1 && ui.secondary(format!("Sell all for {sum}")).clicked() {
                let sales = priced.into_iter().map(|sale| Command::World(WorldCommand::HandOver(sale)));
                scene.run(Command::Together(Some(format!("Sell the loot for {sum}")), sales.collect()));
            }
        });
        list(ui, scene, &loot, |ui, holding| {
            let name = holding.name(history);
            if ui.act_on("Sell", name) {
                scene.open(Dialog::deal("Sell", sale(&holding)));
            }
            if ui.act_on("Hand out", name) {
                let to = scene.living_party().first().copied().map(Owner::Creature);
                scene.open(Dialog::deal(
                    "Hand out",
                    HandOver { to, ..HandOver::all_of(holding, owner, scene.at) },
                ));
            }
        });
    });
}

fn purse(ui: &mut Ui, scene: &Scene<'_>) {
    let party = scene.campaign().header().party;
    let (holder, history) = (Holder::Party(party), scene.history);
    let purse = history.purse(holder, scene.at);
    let amount = purse.value.max(Money::ZERO);
    let sum = |ui: &mut Ui| {
        ui.title("The party’s purse");
        scene.figure(ui, history.purse_text(holder, scene.at), || purse.working);
    };
    ui.toolbar(sum, |ui| {
        if amount > Money::ZERO && ui.secondary("Share out").clicked() {
            scene.compose(ShareOut { party, amount, who: scene.living_party() });
        }
        if ui.secondary("Add coins").clicked() {
            scene.compose(Payment::default().between(None, Some(holder)));
        }
    });
}

pub(super) fn of_a_place(ui: &mut Ui, scene: &Scene<'_>, page: &PageView<'_>) {
    let (history, party) = (scene.history, Owner::Party(scene.campaign().header().party));
    let stock = page.id().map(|id| history.held_by(Owner::Place(id), scene.at)).unwrap_or_default();
    ui.card(|ui| {
        ui.ends(
            |ui| _ = ui.section("Stock and treasure"),
            |ui| {
                if ui.compact("Add").accessible_name("Add to the stock").clicked() {
                    scene.compose_about(page, |id| Draft::new(scene.at, Item::of(Owner::Place(id))));
                }
            },
        );
        let Some(place) = page.id().map(Owner::Place).filter(|_| !stock.is_empty()) else {
            ui.muted("Wares to buy, or a hoard to find.");
            return;
        };
        list(ui, scene, &stock, |ui, holding| {
            let name = holding.name(history);
            let all = HandOver { to: Some(party), ..HandOver::all_of(holding, place, scene.at) };
            if ui.act_on("Take", name) {
                scene.open(Dialog::deal("Take", all.clone()));
            }
            if ui.act_on("Buy", name) {
                scene.open(Dialog::deal(
                    "Buy",
                    HandOver { quantity: 1, price: history.value_of(holding.id), ..all },
                ));
            }
        });
        if let Some(sale) = ui.picker("Sell something here", "Sell something here", || offers(scene, place)) {
            scene.open(Dialog::deal("Sell", sale));
        }
    });
}

/// One of each thing that the party or its members have.
fn offers(scene: &Scene<'_>, buyer: Owner) -> Vec<(HandOver, String)> {
    let history = scene.history;
    let members = scene.living_party().into_iter().map(Owner::Creature);
    let mut offers = Vec::new();
    for seller in [Owner::Party(scene.campaign().header().party)].into_iter().chain(members) {
        for holding in history.held_by(seller, scene.at) {
            let price = history.sale_price(holding.id);
            let sale = HandOver {
                to: Some(buyer),
                quantity: 1,
                price,
                ..HandOver::all_of(holding, seller, scene.at)
            };
            offers.push((sale, format!("{} · {}", holding.name(history), seller.name(scene.campaign()))));
        }
    }
    offers
}

/// `buttons` are laid out from the right.
fn list(ui: &mut Ui, scene: &Scene<'_>, holdings: &[Holding], buttons: impl Fn(&mut Ui, Holding)) {
    let history = scene.history;
    for &holding in holdings {
        let name = holding.name(history);
        let what = |ui: &mut Ui| {
            let many = if holding.quantity > 1 {
                format!("{} × ", grouped(holding.quantity))
            } else {
                String::new()
            };
            ui.bold(format!("{many}{name}"));
        };
        ui.rule();
        ui.toolbar(what, |ui| {
            scene.amend_button(ui, holding.id, name);
            buttons(ui, holding);
            let each = if holding.quantity > 1 { " each" } else { "" };
            let value = Some(history.value_of(holding.id)).filter(|&value| value > Money::ZERO);
            let value = value.map(|value| format!("{}{each}", history.coins().show(value)));
            let weight = (holding.pounds() > 0.0)
                .then(|| format!("{} lb", (holding.pounds() * 100.0).round() / 100.0));
            ui.muted(itertools::join(value.into_iter().chain(weight), " · "));
        });
        scene.markdown(ui, holding.description(history));
    }
}

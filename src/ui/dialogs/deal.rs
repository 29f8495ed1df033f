//! Buying, selling and handing out: some or all of a belonging, at a price or at none.

use super::Contents;
use crate::daybook::{Command, HandOver, Outcome, WorldCommand, preview};
use crate::money::Money;
use crate::refusal::Result;
use crate::ui::memo::Memo;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;

pub(super) struct Deal {
    /// Its title, and its button.
    verb: &'static str,
    deal: HandOver,
    /// As it was offered, which sets the price of any other number.
    offer: HandOver,
    preview: Memo<HandOver, Result<Outcome>>,
    form: FormState,
}

impl Deal {
    pub(super) fn new(verb: &'static str, deal: HandOver) -> Self {
        Self { verb, offer: deal.clone(), deal, preview: Memo::default(), form: FormState::focused() }
    }

    fn command(&self) -> Command {
        Command::World(WorldCommand::HandOver(self.deal.clone()))
    }
}

impl Contents for Deal {
    fn title(&self) -> String {
        self.verb.to_owned()
    }

    fn body(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let (campaign, deal) = (scene.campaign(), &mut self.deal);
        ui.bold(format!("{}, from {}", campaign.name(deal.item), deal.from.name(campaign)));
        let quantity = deal.quantity;
        self.form.show(ui, Some(scene.history), |form| {
            form.pair(
                |form| form.number("quantity", "How many", &mut deal.quantity),
                |form| form.money("price", "Price in all", &mut deal.price),
            );
            let nobody = self.offer.to.is_none().then_some("The world");
            form.owner("to", "To", nobody, &mut deal.to);
        });
        if deal.quantity != quantity {
            deal.price = Money(self.offer.price.0 / self.offer.quantity).times(deal.quantity);
        }
    }

    fn summary(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let command = self.command();
        if let Ok(outcome) = self.preview.get(scene.history, &self.deal, || preview(command, scene.history)) {
            let sides = [Some(self.deal.from), self.deal.to].into_iter().flatten();
            for purse in sides.filter_map(|side| side.purse()).filter(|_| self.deal.price > Money::ZERO) {
                let sum = outcome.history.purse_text(purse, self.deal.at);
                ui.fact_row(format!("{} then has", purse.name(scene.campaign())), |ui| _ = ui.label(sum));
            }
            warning_list(ui, &outcome.warnings);
        }
        self.form.show_refusal(ui);
    }

    fn buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let command = self.command();
        self.form.submit(ui, self.verb, || scene.submit(command)) | ui.secondary("Cancel").clicked()
    }
}

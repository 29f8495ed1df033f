//! Items that are made from spells, week by week. Any game can borrow these rules.

use egui::Ui;

use super::{Catalogue, Quoting};
use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::facts::{Commission, Context, Record, book_name};
use crate::campaign::history::Estimate;
use crate::refusal::Result;
use crate::rules::crafting::{Design, Tolerance};
use crate::rules::equipment::ware;
use crate::rules::{Explained, Rules};
use crate::ui::forms::crafting;
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;

pub(super) struct Enchanting;

impl Quoting for Enchanting {
    fn resolve_order(&self, order: &mut Commission, context: &Context<'_>) -> Result<()> {
        order.check_fit(context)?;
        order.base = book_name(order.base.as_deref())?;
        let design = order.enchanted_design();
        context.resolve_effect(&mut order.effect, design.as_ref(), order.assistant.or(Some(order.maker)))
    }

    fn estimate(
        &self,
        order: &Commission,
        maker_level: Option<i64>,
        rules: &Rules,
    ) -> Result<Explained<Estimate>> {
        if order.is_typed() {
            return Estimate::as_typed(order);
        }
        let mundane = order.base.as_deref().and_then(ware).map(|ware| ware.price).unwrap_or_default();
        let terms = crate::rules::crafting::Terms { maker_level, mundane, agreed: order.price };
        let Explained { value: quote, working } = order.formula(rules)?.quote_on(terms, rules);
        let plain = Estimate::plain(quote.bench_days(rules), quote.price);
        Ok(working.gives(Estimate { tolerance: Tolerance::Monthly, enchantment: Some(quote), ..plain }))
    }

    fn first_order(&self) -> Commission {
        Commission { design: Some(Design::default()), ..Commission::default() }
    }

    fn suggested_name(&self, order: &Commission, history: &History) -> String {
        crafting::name_of_enchantment(order, history)
    }

    fn order_fields(&self, form: &mut Form<'_>, order: &mut Commission) {
        crafting::enchantment(form, order);
    }

    fn remarks(&self, ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
        crafting::requirements(ui, scene, order);
    }

    fn is_within_reach(&self, order: &Commission, at: Moment, history: &History) -> Option<bool> {
        order
            .is_an_enchantment()
            .then(|| history.requirements(order, at).iter().all(|asked| asked.remedy.is_none()))
    }

    fn catalogue(&self) -> Option<Box<dyn Catalogue>> {
        Some(Box::<crate::ui::screens::workshop::Recipes>::default())
    }
}

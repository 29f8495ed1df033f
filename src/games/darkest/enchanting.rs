//! Items that are made from spells, week by week. Any game can borrow these rules.

use egui::Ui;

use super::rules::enchanting::{ItemKind, RECIPES};
use super::rules::monsters::monster;
use super::ui::catalogue::Recipes;
use super::ui::enchanting_forms;
use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Context, Creature, Fact, OwnRecipe, Record};
use crate::campaign::history::{CreatureAt, Estimate, Warning};
use crate::campaign::{CreatureId, Entry, History, Id};
use crate::games::darkest::rules::enchanting::Design;
use crate::games::darkest::rules::enchanting::Terms;
use crate::games::darkest::rules::equipment::ware;
use crate::games::{Catalogue, ListedOrder, Quoting};
use crate::refusal::{Refusal, Result};
use crate::rules::bench::Tolerance;
use crate::rules::{Explained, Rules};
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;
use crate::ui::widgets::*;
use crate::words::count;

pub(super) struct Enchanting;

impl Quoting for Enchanting {
    fn resolve_order(&self, order: &mut Commission, context: &Context<'_>) -> Result<()> {
        if let Some(item) = order.recharges {
            let Commission { design, effect, .. } = Commission::recharging(item, context.campaign)?;
            (order.design, order.effect, order.recipe) = (design, effect, None);
        }
        if let Some(own) =
            order.recipe.as_deref().and_then(|name| context.campaign.find::<OwnRecipe>(name).ok())
        {
            (order.recipe, order.design) = (None, context.campaign.get(own)?.design.clone());
        }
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
        let terms = Terms { maker_level, mundane, agreed: order.price };
        let Explained { value: quote, working } = order.formula(rules)?.quote_on(terms, rules);
        let plain = Estimate::plain(quote.bench_days(rules), quote.price);
        Ok(working.gives(Estimate { tolerance: Tolerance::Monthly, enchantment: Some(quote), ..plain }))
    }

    fn first_order(&self) -> Commission {
        Commission { design: Some(Design::default()), ..Commission::default() }
    }

    fn suggested_name(&self, order: &Commission, history: &History) -> String {
        enchanting_forms::name_of_enchantment(order, history)
    }

    fn order_fields(&self, form: &mut Form<'_>, order: &mut Commission) {
        enchanting_forms::enchantment(form, order);
    }

    fn remarks(&self, ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
        enchanting_forms::requirements(ui, scene, order);
    }

    fn order_buttons(&self, ui: &mut Ui, scene: &Scene<'_>, order: &Commission) {
        if let Some(design) = &order.design
            && ui.compact("Save as a recipe").clicked()
        {
            scene.compose(OwnRecipe { name: design.title(), design: Some(design.clone()) });
        }
    }

    fn is_within_reach(&self, order: &Commission, at: Moment, history: &History) -> Option<bool> {
        order
            .is_an_enchantment()
            .then(|| history.requirements(order, at).iter().all(|asked| asked.remedy.is_none()))
    }

    fn catalogue(&self) -> Option<Box<dyn Catalogue>> {
        Some(Box::<Recipes>::default())
    }

    fn companions(&self, order: &Commission, context: &Context<'_>) -> Vec<Fact> {
        let construct = order
            .design
            .as_ref()
            .filter(|design| design.kind == ItemKind::Construct)
            .and_then(|design| monster(&design.material));
        let made = |monster| Creature {
            made_by: Some(Id::new(context.id)),
            ..Creature::of_monster(context.campaign.unused_name(&order.name), monster)
        };
        construct.map(|monster| made(monster).into()).into_iter().collect()
    }

    fn cautions(&self, order: &Commission, maker: CreatureAt<'_>, context: &Context<'_>) -> Vec<String> {
        // Once its paths are entered, the history says which of the spells it lacks.
        let class = maker.build().class.filter(|_| maker.build().bought.is_empty());
        let spells = order.formula(context.rules()).map(|formula| formula.spells).unwrap_or_default();
        let closed = spells.iter().find_map(|spell| {
            let (owner, own) = (spell.class.as_ref()?, &class?.name);
            (owner != own).then(|| format!("{} is for the {owner} class, not {}’s", spell.name, maker.name()))
        });
        let material = order
            .enchanted_design()
            .map(|design| design.material)
            .filter(|material| order.is_too_soft(material, context.rules()));
        let unfit = material
            .zip(order.base.as_ref())
            .map(|(material, base)| format!("{base} needs metal, not {material}"));
        closed.into_iter().chain(unfit).collect()
    }

    fn review(&self, order: &Entry, history: &History) -> Vec<Warning> {
        history.review_maker(order)
    }

    /// The artificer of the highest level, or nobody.
    fn likeliest_maker(&self, at: Moment, history: &History) -> CreatureId {
        let artificers =
            history.everyone(at).filter(|artificer| artificer.fact.class.as_deref() == Some("Artificer"));
        artificers.max_by_key(CreatureAt::level).map(|artificer| artificer.id).unwrap_or_default()
    }

    fn listed_orders(&self, history: &History, rules: &Rules) -> Vec<ListedOrder> {
        let listed = RECIPES.iter().map(|recipe| {
            let quote = recipe.formula().quote(rules).value;
            let (weeks, price) = (count(quote.weeks, "week"), history.coins().show(quote.price));
            let terms = format!("{weeks} of work, by a maker of level {}, for {price}.", quote.level);
            ListedOrder { id: &recipe.id, title: recipe.title(), terms }
        });
        listed.collect()
    }
}

fn book_name(name: Option<&str>) -> Result<Option<String>> {
    let listed =
        |name| ware(name).ok_or_else(|| Refusal::of("base", format!("the book lists no \"{name}\"")));
    name.map(|name| listed(name).map(|ware| ware.name.to_owned())).transpose()
}

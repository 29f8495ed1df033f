//! What things take to make in a game.

use egui::Ui;

use super::recovery::AsTyped;
use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Context, Fact};
use crate::campaign::history::{CreatureAt, Estimate, Warning};
use crate::campaign::{CreatureId, Entry, History};
use crate::refusal::Result;
use crate::rules::{Explained, Rules};
use crate::ui::forms::crafting::typed_terms;
use crate::ui::scene::Scene;
use crate::ui::widgets::Form;

/// By default an order's days and price are typed, and nothing is ruined.
pub(crate) trait Quoting: Sync {
    /// Puts what is ordered in the game's own spelling.
    fn resolve_order(&self, _order: &mut Commission, _context: &Context<'_>) -> Result<()> {
        Ok(())
    }

    fn estimate(
        &self,
        order: &Commission,
        _maker_level: Option<i64>,
        _rules: &Rules,
    ) -> Result<Explained<Estimate>> {
        Estimate::as_typed(order)
    }

    /// What is recorded along with an order, such as the golem that it makes.
    fn companions(&self, _order: &Commission, _context: &Context<'_>) -> Vec<Fact> {
        Vec::new()
    }

    fn cautions(&self, _order: &Commission, _maker: CreatureAt<'_>, _context: &Context<'_>) -> Vec<String> {
        Vec::new()
    }

    /// Lasting warnings of what an order asks of its maker.
    fn review(&self, _order: &Entry, _history: &History) -> Vec<Warning> {
        Vec::new()
    }

    /// Whom a new order goes to, if anyone stands out.
    fn likeliest_maker(&self, _at: Moment, _history: &History) -> CreatureId {
        CreatureId::default()
    }

    /// Its recipes, for search.
    fn listed_orders(&self, _history: &History, _rules: &Rules) -> Vec<ListedOrder> {
        Vec::new()
    }

    /// What the form of a new commission begins with.
    fn first_order(&self) -> Commission {
        Commission { days: Some(7), ..Commission::default() }
    }

    /// For an order that is left without a name.
    fn suggested_name(&self, _order: &Commission, _history: &History) -> String {
        "Commission".to_owned()
    }

    /// The fields that say what is ordered.
    fn order_fields(&self, form: &mut Form<'_>, order: &mut Commission) {
        typed_terms(form, order);
    }

    /// Whether an assistant is an everyday choice, and not one to fold away.
    fn is_often_assisted(&self) -> bool {
        false
    }

    /// What is said of a draft, below the working of its price.
    fn remarks(&self, _ui: &mut Ui, _scene: &Scene<'_>, _order: &Commission) {}

    /// What else can be done with a draft.
    fn order_buttons(&self, _ui: &mut Ui, _scene: &Scene<'_>, _order: &Commission) {}

    /// Whether the maker has what the rules ask; `None` if the program cannot tell.
    fn is_within_reach(&self, _order: &Commission, _at: Moment, _history: &History) -> Option<bool> {
        None
    }

    fn catalogue(&self) -> Option<Box<dyn Catalogue>> {
        None
    }
}

/// A game's list of things to make. It keeps its own filters between frames.
pub(crate) trait Catalogue {
    /// Returns the order for what was chosen.
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Option<Commission>;
}

impl Quoting for AsTyped {}

impl Rules {
    pub(crate) fn quoting(&self) -> &'static dyn Quoting {
        self.game().quoting(self)
    }
}

pub(crate) struct ListedOrder {
    /// The `recipe` of its commission.
    pub(crate) id: &'static str,
    pub(crate) title: String,
    pub(crate) terms: String,
}

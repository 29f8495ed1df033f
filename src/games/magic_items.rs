//! What enchanted belongings are worth, and what using one does.

use egui::Ui;

use super::recovery::AsTyped;
use crate::campaign::facts::{Commission, Context, Cure, Fact, Item, ItemUse};
use crate::campaign::history::CreatureAt;
use crate::campaign::{Campaign, CreatureId, EntryId, History, Order};
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::Rules;
use crate::ui::scene::Scene;

/// By default nothing is enchanted, and whatever is used is used up.
pub(crate) trait MagicItems: Sync {
    /// Puts a belonging's `recipe` and `effect` in the game's own spelling, or refuses them.
    fn resolve(&self, item: &mut Item, _context: &Context<'_>) -> Result<()> {
        self.check_fit(item)
    }

    fn check_fit(&self, item: &Item) -> Result<()> {
        match item.recipe {
            Some(_) => Err(Refusal::of("recipe", "this game has no recipes for enchanted items")),
            None => Ok(()),
        }
    }

    /// Whether wearing what an entry brought into the story can change a sheet.
    fn is_enchanted(&self, _belonging: &Fact) -> bool {
        false
    }

    fn is_spent_by_use(&self, _belonging: &Fact) -> bool {
        true
    }

    /// Whether something new passes to an order's owner on delivery.
    fn makes_a_belonging(&self, _order: &Commission) -> bool {
        true
    }

    /// Of one that is found or bought ready made.
    fn value(&self, _item: &Item, _rules: &Rules) -> Option<Money> {
        None
    }

    /// What a buyer gives for a thing of some value.
    fn resale(&self, value: Money, _rules: &Rules) -> Money {
        Money(value.0 / 2)
    }

    /// Just before a place in the story.
    fn charges(&self, _item: EntryId, _before: Order, _history: &History) -> Option<Charges> {
        None
    }

    /// The cure that a use comes to, if the item holds a healing spell.
    fn cure(&self, _used: &ItemUse, _campaign: &Campaign) -> Option<Cure> {
        None
    }

    /// Why the rules would not let it use an item now.
    fn bar_to_use(&self, _user: CreatureAt<'_>) -> Option<String> {
        None
    }

    /// Whether it has buttons of its own.
    fn can_be_used(&self, _belonging: &Fact) -> bool {
        false
    }

    /// Those buttons, laid out from the right.
    fn use_buttons(&self, _ui: &mut Ui, _scene: &Scene<'_>, _who: CreatureId, _item: EntryId) {}
}

impl MagicItems for AsTyped {}

/// Uses left, out of those that it has when full.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Charges {
    pub(crate) left: i64,
    pub(crate) full: i64,
}

impl Campaign {
    /// Whether a belonging has buttons of its own.
    pub(crate) fn can_be_used(&self, item: EntryId) -> bool {
        self.entry(item).is_ok_and(|entry| self.magic_items().can_be_used(&entry.fact))
    }

    pub(crate) fn magic_items(&self) -> &'static dyn MagicItems {
        self.header().ruleset.magic_items()
    }
}

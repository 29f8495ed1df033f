//! Wands, potions, scrolls and charms, as the shared belongings ask for them.

use super::enchanting::Enchanting;
use super::rules::combat::Action;
use super::rules::enchanting::{ItemKind, recipe};
use crate::campaign::facts::{Casting, Commission, Context, Cure, Fact, Item, ItemUse};
use crate::campaign::history::Job;
use crate::campaign::{Campaign, CreatureId, EntryId, Order};
use crate::games::{Charges, MagicItems, Quoting};
use crate::money::Money;
use crate::refusal::Result;
use crate::rules::Rules;
use crate::ui::prelude::*;

impl MagicItems for Enchanting {
    fn resolve(&self, item: &mut Item, context: &Context<'_>) -> Result<()> {
        let design = item.recipe.as_deref().map(recipe).transpose()?.map(|recipe| recipe.design());
        context.resolve_effect(&mut item.effect, design.as_ref(), None)
    }

    fn check_fit(&self, item: &Item) -> Result<()> {
        item.recipe.as_deref().map(recipe).transpose().map(drop)
    }

    fn is_enchanted(&self, belonging: &Fact) -> bool {
        belonging.enchantment().is_some()
    }

    fn is_spent_by_use(&self, belonging: &Fact) -> bool {
        belonging
            .enchantment()
            .is_none_or(|(design, _)| matches!(design.kind, ItemKind::Potion | ItemKind::SingleUse))
    }

    fn makes_a_belonging(&self, order: &Commission) -> bool {
        order.enchanted_design().is_none_or(|design| !design.recharge && design.kind != ItemKind::Construct)
    }

    fn value(&self, item: &Item, rules: &Rules) -> Option<Money> {
        Some(recipe(item.recipe.as_deref()?).ok()?.formula().quote(rules).value.price)
    }

    fn resale(&self, value: Money, rules: &Rules) -> Money {
        rules.darkest().crafting.resale(value)
    }

    fn charges(&self, item: EntryId, before: Order, history: &History) -> Option<Charges> {
        history.charges_before(item, before)
    }

    fn cure(&self, used: &ItemUse, campaign: &Campaign) -> Option<Cure> {
        used.cure(campaign)
    }

    fn bar_to_use(&self, user: CreatureAt<'_>) -> Option<String> {
        user.disruption(Action::ActivateItem)
    }

    fn can_be_used(&self, belonging: &Fact) -> bool {
        belonging.enchantment().is_some_and(|(design, _)| design.kind.is_used())
    }

    fn use_buttons(&self, ui: &mut Ui, scene: &Scene<'_>, who: CreatureId, item: EntryId) {
        let Some((design, _)) = scene
            .campaign()
            .entry(item)
            .ok()
            .and_then(|entry| entry.fact.enchantment())
            .filter(|(design, _)| design.kind.is_used())
        else {
            return;
        };
        let (name, charges) = (scene.campaign().name(item), scene.history.charges(item, scene.at));
        if design.kind.charges().is_some() && ui.act_on("Recharge", name) {
            let maker = scene
                .history
                .job(item)
                .map_or_else(|| self.likeliest_maker(scene.at, scene.history), Job::maker);
            scene.report(
                Commission::recharging(item, scene.campaign())
                    .map(|order| scene.compose(Commission { maker, client: Some(who), ..order })),
            );
        }
        let inscribe = design.kind == ItemKind::Scroll && charges.is_some_and(|charges| charges.left == 0);
        if ui.act_on(if inscribe { "Inscribe" } else { "Use" }, name) {
            let used = ItemUse { who, item, inscribe, target: None };
            match casting_from(&used, scene.campaign()) {
                Some(casting) => scene.compose(casting),
                None if used.cure(scene.campaign()).is_some() => scene.compose(used),
                None => scene.record(used),
            }
        }
    }
}

/// The entry that casts the spell in an item, if using it takes more than a charge.
fn casting_from(used: &ItemUse, campaign: &Campaign) -> Option<Fact> {
    let (_, effect) = campaign.entry(used.item).ok()?.fact.enchantment()?;
    let spell = campaign
        .spell(effect?)
        .filter(|spell| !used.inscribe && used.cure(campaign).is_none() && spell.is_applied(campaign))?;
    Some(Casting { item: Some(used.item), ..Casting::applied(used.who, spell.id.clone()) }.into())
}

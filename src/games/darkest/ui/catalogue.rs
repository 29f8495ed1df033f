//! The book's recipes and the campaign's own, filtered.

use itertools::Itertools;

use crate::calendar::Moment;
use crate::campaign::facts::{Commission, OwnRecipe};
use crate::campaign::{CreatureId, EntryId};
use crate::games::Catalogue;
use crate::games::darkest::rules::enchanting::{Design, Formula, ItemKind, RECIPES};
use crate::money::Money;
use crate::rules::bench::Quote;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::mentions;

#[derive(Default)]
pub(crate) struct Recipes {
    filter: Filter,
    form: FormState,
    listings: Memo<(Option<CreatureId>, Moment), Vec<Listing>>,
}

#[derive(Default)]
struct Filter {
    query: String,
    kind: Option<ItemKind>,
    material: Option<String>,
    most_weeks: Option<i64>,
    most_price: Option<Money>,
    maker: Option<CreatureId>,
}

struct Listing {
    title: String,
    design: Design,
    quote: Quote,
    printed: Option<Quote>,
    order: Commission,
    own: Option<EntryId>,
}

impl Recipes {
    /// Returns the order for the recipe that was chosen.
    fn list(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Option<Commission> {
        self.form.show(ui, Some(scene.history), |form| self.filter.fields(form, scene));
        let listings = self
            .listings
            .get(scene.history, &(self.filter.maker, scene.at), || listings(scene, self.filter.maker));
        let found: Vec<_> = listings.iter().filter(|listing| self.filter.passes(listing)).collect();
        ui.caption(count(found.len() as i64, "recipe"));
        if let Some(maker) = self.filter.maker.filter(|_| listings.is_empty()) {
            ui.muted(format!("{} can make none yet. Choose Any and click a recipe, to see which levels and spells it takes.", scene.campaign().name(maker)));
        }
        let (mut chosen, coins) = (None, scene.history.coins());
        let columns = [
            Column::Wide("Click to order"),
            Column::Figure("", 0.22),
            Column::Figure("Weeks", 0.46),
            Column::Figure("Level", 0.38),
            Column::Figure("Price", 0.75),
        ];
        ui.table("recipes", &columns, &found, ui.available_height(), |ui, listing, column| match column {
            0 => {
                if let Some(id) = listing.own {
                    scene.amend_button(ui, id, &listing.title);
                }

                if ui.name_link(&listing.title).clicked() {
                    chosen = Some(Commission {
                        maker: self.filter.maker.unwrap_or_default(),
                        ..listing.order.clone()
                    });
                }
            }
            1 => {
                if let Some(printed) = listing.printed {
                    let said = super::enchanting_forms::misprint(printed, scene.history);
                    ui.icon(Icon::Info, Tone::Accent).accessible_name(&said).on_hover_text(said);
                }
            }
            2 => _ = ui.label(listing.quote.weeks.to_string()),
            3 => _ = ui.label(listing.quote.level.to_string()),
            _ => _ = ui.label(coins.show(listing.quote.price)),
        });
        chosen
    }
}

/// Those that `maker` can make, if one is chosen.
fn listings(scene: &Scene<'_>, maker: Option<CreatureId>) -> Vec<Listing> {
    let (rules, maker) = (scene.history.rules_at(scene.at), maker.and_then(|id| scene.creature_at(id)));
    let can_make = |formula: &Formula| {
        maker.is_none_or(|maker| {
            maker.requirements(formula, None, None).iter().all(|requirement| requirement.remedy.is_none())
        })
    };
    let own = scene.campaign().all::<OwnRecipe>().map(|(id, _, own)| {
        (
            own.name.clone(),
            None,
            Some(id.entry()),
            Commission { design: own.design.clone(), ..Commission::default() },
        )
    });
    let printed = RECIPES.iter().map(|recipe| {
        (
            recipe.title(),
            recipe.misprint(),
            None,
            Commission { recipe: Some(recipe.id.clone()), ..Commission::default() },
        )
    });
    let listing = |(title, printed, own, order): (_, _, _, Commission)| {
        Some(Listing {
            title,
            design: order.enchanted_design()?,
            quote: order.formula(rules).ok().filter(can_make)?.quote(rules).value,
            printed,
            order,
            own,
        })
    };
    own.chain(printed).filter_map(listing).collect()
}

impl Filter {
    fn fields(&mut self, form: &mut Form<'_>, scene: &Scene<'_>) {
        let coins = scene.history.coins();
        form.columns(3, |form, column| match column {
            0 => form.text("", "Search", "", &mut self.query),
            1 => form.optional_number("", "At most weeks", "Any", &mut self.most_weeks),
            _ => form.optional(
                "",
                "At most price",
                "Any",
                &mut self.most_price,
                |&sum| coins.show(sum),
                |text| coins.parse(text),
            ),
        });
        form.columns(3, |form, column| match column {
            0 => any_or(form, "Kind", &mut self.kind, |kind| kind.to_string(), || ItemKind::ALL.to_vec()),
            1 => any_or(
                form,
                "Made of",
                &mut self.material,
                |name| capitalised(name),
                || {
                    RECIPES
                        .iter()
                        .map(|recipe| recipe.design().material)
                        .filter(|name| !name.is_empty())
                        .unique()
                        .collect()
                },
            ),
            _ => any_or(
                form,
                "Within the skill of",
                &mut self.maker,
                |&id| scene.campaign().name(id).to_owned(),
                || scene.history.everyone(scene.at).map(|creature| creature.id).collect(),
            ),
        });
    }

    fn passes(&self, listing: &Listing) -> bool {
        self.kind.is_none_or(|kind| kind == listing.design.kind)
            && self.material.as_ref().is_none_or(|material| *material == listing.design.material)
            && self.most_weeks.is_none_or(|weeks| listing.quote.weeks <= weeks)
            && self.most_price.is_none_or(|price| listing.quote.price <= price)
            && mentions(&listing.title, &self.query)
    }
}

fn any_or<T: Clone>(
    form: &mut Form<'_>,
    label: &str,
    value: &mut Option<T>,
    name: impl Fn(&T) -> String,
    choices: impl FnOnce() -> Vec<T>,
) {
    form.pick_or_none("", (label, "Any"), value, name, choices);
}

impl Catalogue for Recipes {
    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Option<Commission> {
        self.list(ui, scene)
    }
}

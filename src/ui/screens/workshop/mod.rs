//! The benches, and beside them the designer, the catalogue and plans for downtime.

mod bench;
mod catalogue;
mod downtime;

use crate::campaign::facts::{Commission, Fact, OwnRecipe};
use crate::daybook::Draft;
use crate::rules::crafting::Design;
use crate::ui::composer::Composer;
use crate::ui::forms;
use crate::ui::prelude::*;
use crate::words::keywords;

pub(super) use self::bench::{likeliest_maker, use_buttons};

keywords! {
    Tab {
        Designer = "designer", "New commission";
        Catalogue = "catalogue", "Catalogue";
        Downtime = "downtime", "Downtime";
    }
}

#[derive(Default)]
pub(super) struct Workshop {
    tab: Tab,
    order: Option<Composer>,
    catalogue: catalogue::Catalogue,
    downtime: downtime::Downtime,
}

impl Workshop {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let benches = (ui.available_width() * 0.32).max(size::ASIDE);
        ui.split(
            benches,
            |ui| ui.scrolling("benches", |ui| bench::show(ui, scene)),
            |ui| {
                if !scene.uses(crate::rules::Feature::Crafting) {
                    return ui.scrolling("downtime", |ui| self.downtime.show(ui, scene));
                }
                ui.tabs(&mut self.tab);
                match self.tab {
                    Tab::Designer => self.designer(ui, scene),
                    Tab::Downtime => ui.scrolling("downtime", |ui| self.downtime.show(ui, scene)),
                    Tab::Catalogue => {
                        if let Some(order) = ui.card(|ui| self.catalogue.show(ui, scene)) {
                            self.design(scene, order);
                        }
                    }
                }
            },
        );
    }

    pub(super) fn design(&mut self, scene: &Scene<'_>, order: Commission) {
        (self.tab, self.order) = (Tab::Designer, Some(new_order(scene, order)));
    }

    fn designer(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let order = self.order.get_or_insert_with(|| {
            new_order(scene, Commission { design: Some(Design::default()), ..Commission::default() })
        });
        order.follow(scene.at);
        // Where the working falls below the form, its result stays in sight above it.
        if let (Fact::Commission(draft), true) =
            (&order.draft.fact, ui.available_width() < 2.0 * (size::ASIDE + space::WIDE))
        {
            match scene.history.quote(draft, scene.at) {
                Ok(quote) => {
                    scene.explained(ui, quote, |quote| forms::crafting::terms_text(quote, scene.history))
                }
                Err(refusal) => ui.error(refusal.cause),
            }
        }
        let mut is_placed = false;
        ui.scrolling("order", |ui| {
            is_placed = ui.card(|ui| {
                ui.beside_if_wide(
                    order,
                    |ui, order| order.fields(ui, scene),
                    |ui, order| terms(ui, scene, order),
                )
            })
        });
        if is_placed {
            self.order = None;
        }
    }
}

fn new_order(scene: &Scene<'_>, mut order: Commission) -> Composer {
    order.maker = scene.standing(order.maker).map_or_else(|| likeliest_maker(scene), |maker| maker.id);
    Composer::new(Draft::new(scene.at, order))
}

/// Returns whether the order was placed.
fn terms(ui: &mut Ui, scene: &Scene<'_>, order: &mut Composer) -> bool {
    let Fact::Commission(draft) = order.draft.fact.clone() else { return false };
    forms::crafting::quote(ui, scene, &draft);
    order.consequences(ui, scene);
    ui.add_space(space::SMALL);
    let mut is_placed = false;
    let keep = |ui: &mut Ui| {
        if let Some(design) = draft.design.filter(|_| ui.secondary("Save as a recipe").clicked()) {
            scene.compose(OwnRecipe { name: design.title(), design: Some(design) });
        }
    };
    ui.toolbar(keep, |ui| is_placed = order.submit_button(ui, scene));
    is_placed
}

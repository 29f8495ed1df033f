//! The benches, and beside them the designer, the catalogue and plans for downtime.

mod bench;
mod board;

mod downtime;
pub(super) mod stay;

pub(super) use self::bench::charges_left;

use std::rc::Rc;

use crate::calendar::Moment;
use crate::campaign::facts::{Commission, Fact};
use crate::daybook::Draft;
use crate::games::Catalogue;
use crate::ui::composer::Composer;
use crate::ui::forms;
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Tab {
        Designer = "designer", "New commission";
        Catalogue = "catalogue", "Catalogue";
        Downtime = "downtime", "Downtime";
    }
}

#[derive(Default)]
pub(super) struct Workshop {
    pub(super) tab: Tab,
    order: Option<Composer>,
    catalogue: Option<Box<dyn Catalogue>>,
    downtime: downtime::Downtime,
    jobs: Memo<Moment, Rc<bench::Jobs>>,
}

impl Workshop {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let jobs = self.jobs.get(scene.history, &scene.at, || Rc::new(bench::Jobs::of(scene))).clone();
        let benches = (ui.available_width() * 0.32).max(size::ASIDE);
        ui.split(
            benches,
            |ui| ui.scrolling("benches", |ui| bench::show(ui, scene, &jobs)),
            |ui| {
                if self.catalogue.is_none() {
                    self.catalogue = scene.history.rules_at(scene.at).quoting().catalogue();
                }
                ui.some_tabs(&mut self.tab, |tab| tab != Tab::Catalogue || self.catalogue.is_some());
                match self.tab {
                    Tab::Designer => self.designer(ui, scene),
                    Tab::Downtime => ui.scrolling("downtime", |ui| self.downtime.show(ui, scene)),
                    Tab::Catalogue => {
                        if let Some(order) = ui.card(|ui| self.catalogue.as_mut()?.show(ui, scene)) {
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
            new_order(scene, scene.history.rules_at(scene.at).quoting().first_order())
        });
        order.follow(scene.at);
        let room = ui.available_height() - size::CONTROL - ui.spacing().item_spacing.y;
        egui::ScrollArea::vertical().id_salt("order").max_height(room).show(ui, |ui| {
            ui.card(|ui| {
                ui.beside_if_wide(
                    order,
                    |ui, order| order.fields(ui, scene),
                    |ui, order| terms(ui, scene, order),
                )
            })
        });
        if foot(ui, scene, order) {
            self.order = None;
        }
    }
}

fn new_order(scene: &Scene<'_>, mut order: Commission) -> Composer {
    order.maker = scene.creature_at(order.maker).map_or_else(
        || scene.history.rules_at(scene.at).quoting().likeliest_maker(scene.at, scene.history),
        |maker| maker.id,
    );
    Composer::new(Draft::new(scene.at, order))
}

fn terms(ui: &mut Ui, scene: &Scene<'_>, order: &mut Composer) {
    let Fact::Commission(draft) = order.draft.fact.clone() else { return };
    forms::crafting::quote(ui, scene, &draft);
    order.consequences(ui, scene);
    scene.history.rules_at(scene.at).quoting().order_buttons(ui, scene, &draft);
}

/// The verdict and the button stay in sight while the form scrolls. Returns whether the order was placed.
fn foot(ui: &mut Ui, scene: &Scene<'_>, order: &mut Composer) -> bool {
    let Fact::Commission(draft) = order.draft.fact.clone() else { return false };
    let has_warnings = order.outcome(scene).is_some_and(|outcome| !outcome.warnings.is_empty());
    let verdict = |ui: &mut Ui| {
        match scene.history.quote(&draft, scene.at) {
            Ok(quote) => scene.explained(ui, quote, |quote| quote.describe(scene.history)),
            Err(refusal) => return drop(ui.toned(Tone::Wound, capitalised(&refusal.cause))),
        }
        let Some(maker) = scene.creature_at(draft.maker) else { return drop(ui.muted("Choose a maker")) };
        let quoting = scene.history.rules_at(scene.at).quoting();
        let Some(is_able) = quoting.is_within_reach(&draft, scene.at, scene.history) else { return };
        let (icon, tone, verdict) = match is_able {
            false => (Icon::TriangleAlert, Tone::Accent, "is not up to it"),
            true if has_warnings => (Icon::TriangleAlert, Tone::Accent, "can, with a warning"),
            true => (Icon::Check, Tone::Travel, "can make it"),
        };
        ui.icon(icon, tone);
        ui.toned(tone, format!("{} {verdict}", maker.name()));
    };
    let mut is_placed = false;
    ui.toolbar(verdict, |ui| is_placed = order.submit_button(ui, scene));
    is_placed
}

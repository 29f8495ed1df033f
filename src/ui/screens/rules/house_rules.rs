use crate::campaign::facts::HouseRule;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let rules = scene.history.rules_at(scene.at);
    let rule = |key: &str, value: serde_json::Value| HouseRule { key: key.to_owned(), value, dated: false };
    ui.toolbar(
        |ui| _ = ui.label("Days in a month, for healing times and a maker’s days off"),
        |ui| {
            if ui
                .secondary(format!("{} days…", rules.month_days))
                .accessible_name("Days in a month")
                .clicked()
            {
                scene.compose(rule("month-days", rules.month_days.into()));
            }
        },
    );
    ui.rule();
    ui.toolbar(
        |ui| _ = ui.label("An enchanted item is priced by"),
        |ui| {
            let mut price_by = rules.crafting.price_by;
            if ui.options(&mut price_by) {
                scene.record(rule("crafting.price-by", price_by.key().into()));
            }
        },
    );
    ui.rule();
    ui.toolbar(
        |ui| _ = ui.label("A day’s march over mixed terrain"),
        |ui| {
            let mut way = rules.mixed_terrain;
            if ui.options(&mut way) {
                scene.record(rule("mixed-terrain", way.key().into()));
            }
        },
    );
}

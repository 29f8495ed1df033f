//! The settings that tables differ on, and the rates in force.

use crate::campaign::facts::HouseRule;
use crate::rules::healing::{Severity, healing_time};
use crate::rules::travel::MixedTerrain;
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    ui.scrolling("rules", |ui| {
        ui.section("House rules");
        ui.card(|ui| house_rules(ui, scene));
        ui.add_space(space::ITEM);
        ui.section("Healing times, with treatment");
        let rules = scene.history.rules_at(scene.at);
        let columns: Vec<_> = [Column::Wide("Race")]
            .into_iter()
            .chain(Severity::ALL.iter().map(|severity| Column::Wide(severity.label())))
            .collect();
        ui.card(|ui| {
            ui.table(
                "healing",
                &columns,
                &rules.races.keys().collect::<Vec<_>>(),
                size::DIALOG,
                |ui, race, column| match column.checked_sub(1) {
                    None => _ = ui.label(capitalised(race)),
                    Some(severity) => {
                        scene.explained(ui, healing_time(Severity::ALL[severity], race, rules), |span| {
                            span.to_string()
                        })
                    }
                },
            );
        });
    });
}

fn house_rules(ui: &mut Ui, scene: &Scene<'_>) {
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
        |ui| _ = ui.label("A day’s march over mixed terrain"),
        |ui| {
            let mut way: MixedTerrain = rules.mixed_terrain;
            if ui.options(&mut way) {
                scene.record(rule("mixed-terrain", way.key().into()));
            }
        },
    );
}

//! The readings and figures that tables differ on.

use serde_json::Value;

use crate::campaign::facts::HouseRule;
use crate::ui::prelude::*;

/// Values and their labels.
type Choices = &'static [(&'static str, &'static str)];

const YES_OR_NO: Choices = &[("false", "No"), ("true", "Yes")];

/// Each rule's key, what it decides, and its choices; one without choices is typed.
const SETTINGS: &[(&str, &str, Choices)] = &[
    ("month-days", "Days in a month, for healing times and a maker’s days off", &[]),
    (
        "mixed-terrain",
        "A day’s march over mixed terrain",
        &[("majority", "By majority"), ("proportional", "Proportional")],
    ),
    ("travel.riders-halve", "A rider always halves a mount’s speed", YES_OR_NO),
    ("travel.riders-tire", "Riders and passengers tire", YES_OR_NO),
    (
        "crafting.price-by",
        "An enchanted item is priced by",
        &[("item", "The item’s level"), ("maker", "The maker’s level")],
    ),
];

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    for (index, &(key, question, choices)) in SETTINGS.iter().enumerate() {
        let now = scene.history.rules_at(scene.at).figure(key).cloned().unwrap_or_default();
        let rule = |value| HouseRule { key: key.to_owned(), value, dated: false };
        if index > 0 {
            ui.rule();
        }
        ui.toolbar(
            |ui| _ = ui.label(question),
            |ui| {
                for &(choice, label) in choices.iter().rev() {
                    let value = choice.parse().unwrap_or_else(|_| Value::from(choice));
                    if ui
                        .option(value == now, label)
                        .accessible_name(format!("{question}: {label}"))
                        .clicked()
                        && value != now
                    {
                        scene.record(rule(value));
                    }
                }
                if choices.is_empty() && ui.secondary(format!("{now}…")).accessible_name(question).clicked()
                {
                    scene.compose(rule(now.clone()));
                }
            },
        );
    }
}

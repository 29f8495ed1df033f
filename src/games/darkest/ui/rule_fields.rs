//! The fields of a monster's attacks and venom, and of a material's spells.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::games::FigureField;
use crate::games::darkest::rules::characters::Save;
use crate::games::darkest::rules::combat::{ATTACK_TABLES, Size, attack_table};
use crate::games::darkest::rules::enchanting::crafting_spells;
use crate::rules::Rules;
use crate::ui::forms::rule_fields::{list, number_in, plain};
use crate::ui::prelude::*;

pub(crate) const ATTACKS: FigureField = FigureField { show: |form, _, value, _| attacks(form, value) };
pub(crate) const SPELLS: FigureField =
    FigureField { show: |form, label, value, _| spells(form, label, value) };
pub(crate) const CONTAGION: FigureField = FigureField { show: contagion };

fn attacks(form: &mut Form<'_>, value: &mut Value) {
    let blank = json!({ "table": "claw", "bonus": 0, "size": "medium" });
    list(
        form,
        ("attack", blank),
        &["Table", "Size", "Bonus", "Blows"],
        value,
        |form, name, place, attack| match place {
            0 => {
                const ANY: &str = "Weapon";
                let table = attack["table"].as_str().and_then(|id| attack_table(id).ok());
                let tables = ATTACK_TABLES.iter().map(|table| (json!(table.id), table.name.clone()));
                let tables = || [(Value::Null, ANY.to_owned())].into_iter().chain(tables).collect();
                if let Some(picked) = form.ui.picker(name, table.map_or(ANY, |table| &table.name), tables) {
                    attack["table"] = picked;
                }
            }
            1 => {
                let size = attack["size"].as_str().and_then(|size| Size::from_word(size).ok());
                let label = |size: Option<Size>| size.map_or("No limit", Size::label);
                let sizes = || {
                    Size::ALL
                        .iter()
                        .copied()
                        .map(Some)
                        .chain([None])
                        .map(|size| (json!(size), label(size).to_owned()))
                        .collect()
                };
                if let Some(picked) = form.ui.picker(name, label(size), sizes) {
                    attack["size"] = picked;
                }
            }
            2 => number_in(form, name, attack, "bonus", 0),
            _ => number_in(form, name, attack, "count", 1),
        },
    );
}

fn spells(form: &mut Form<'_>, label: &str, value: &mut Value) {
    let mut names = value.as_array().cloned().unwrap_or_default();
    form.field("", label, |form| {
        form.wrapped(|ui| {
            names.retain(|name| {
                let name = plain(name);
                !ui.option(true, format!("{name} ×")).accessible_name(format!("Remove {name}")).clicked()
            });
            let known = crafting_spells().iter().unique_by(|spell| &spell.name);
            let choices = || {
                known
                    .map(|spell| (json!(spell.name), format!("{} (level {})", spell.name, spell.level)))
                    .collect()
            };
            names.extend(ui.picker("Another spell", "Another spell", choices));
        });
    });
    *value = names.into();
}

fn contagion(form: &mut Form<'_>, label: &str, value: &mut Value, rules: &Rules) {
    const NOTHING: &str = "Nothing";
    form.columns(2, |form, place| {
        if place == 0 {
            let illnesses = rules.illnesses.iter().map(|(name, illness)| {
                let name = capitalised(name);
                (json!({ "name": name, "save": Save::from(illness.kind), "penetration": illness.penetration }), name)
            });
            let shown = value["name"].as_str().unwrap_or(NOTHING).to_owned();
            form.pick("", label, &shown, value, || {
                [(Value::Null, NOTHING.to_owned())].into_iter().chain(illnesses).collect()
            });
        } else if value.is_object() {
            form.field("", "Its Penetration", |form| {
                number_in(form, "Its Penetration", value, "penetration", 0)
            });
        }
    });
}

//! A house rule: one figure, or a race, a monster or the like, with the fields that the settings list for it.

use serde_json::{Value, json};

use super::rule_fields::field;
use crate::calendar::Moment;
use crate::campaign::EntryId;
use crate::campaign::facts::HouseRule;
use crate::campaign::history::RuleEffect;
use crate::refusal::Refusal;
use crate::rules::settings::{self, Collection, Kind, Setting};
use crate::rules::{Rules, patch};
use crate::ui::prelude::*;

/// A rule that changes nothing yet, to open the form with. A switch is already thrown.
pub(crate) fn change_of(key: &str, rules: &Rules) -> HouseRule {
    let value = match rules.figure(key) {
        Some(Value::Object(_)) => json!({}),
        Some(Value::Bool(is_on)) => json!(!is_on),
        figure => figure.cloned().unwrap_or_default(),
    };
    HouseRule::new(key, value)
}

pub(crate) fn addition_to(collection: &Collection) -> HouseRule {
    HouseRule::new(collection.member(""), collection.blank())
}

pub(super) fn house_rule(form: &mut Form<'_>, rule: &mut HouseRule, at: Moment, amends: Option<EntryId>) {
    let history = form.history();
    let rules = history.rules_at(if rule.dated { at } else { history.now() });
    match (Collection::holding(&rule.key), Setting::of(&rule.key)) {
        (Some((_, name, "")), _) if rule.value.is_null() => {
            form.ui.label(format!("{} is taken out of the rules.", settings::name_of(name)));
            return;
        }
        (Some((collection, _, "")), _) => member(form, collection, rule, rules),
        (_, Some((setting, label))) => match setting.kind {
            Kind::Switch => {
                let answers = [(json!(false), "No".to_owned()), (json!(true), "Yes".to_owned())];
                form.choice("", &label, &mut rule.value, answers);
            }
            Kind::Choice(choices) => {
                let choices = choices().into_iter().map(|(key, label)| (json!(key), label.to_owned()));
                form.choice("", &label, &mut rule.value, choices);
            }
            _ => field(form, setting, &label, &mut rule.value, rules),
        },
        _ => form.parsed("", &rule.key, "", &mut rule.value, Value::to_string, |text| {
            text.parse().map_err(|error| Refusal::new(format!("not JSON: {error}")))
        }),
    }
    way_back(form, rule, rules);
    if rule.may_be_dated(amends, history.campaign()) {
        scope(form, &mut rule.dated);
    }
}

pub(crate) fn scope(form: &mut Form<'_>, dated: &mut bool) {
    let choices = [(false, "For the whole campaign".to_owned()), (true, "From a date".to_owned())];
    form.choice("dated", "Applies", dated, choices);
}

fn way_back(form: &mut Form<'_>, rule: &mut HouseRule, rules: &Rules) {
    let (printed, back) = (rules.printed(&rule.key), rules.way_back(&rule.key));
    let said = printed.filter(|printed| !printed.is_object()).map(|printed| {
        format!("In the book: {}", settings::written(&rule.key, printed, form.history().coins()))
    });
    if said.is_none() && back.is_none() {
        return;
    }
    let label = if printed.is_some() { "Back to the book" } else { "Take it away" };
    let button = |ui: &mut Ui| {
        if let Some(back) = back.filter(|_| ui.compact(label).clicked()) {
            rule.value = back;
        }
    };
    form.ui.ends(|ui| _ = said.map(|said| ui.caption(said)), button);
    form.ui.add_space(space::SMALL);
}

/// The rule holds only the fields that were touched, so that it leaves the others to other rules.
fn member(form: &mut Form<'_>, collection: &Collection, rule: &mut HouseRule, rules: &Rules) {
    if rules.figure(&rule.key).is_some() {
        form.ui.title(settings::label(&rule.key));
    } else {
        name(form, collection, rule, rules);
    }
    for row in collection.fields {
        let has_captions = row.iter().any(|setting| !matches!(setting.kind, Kind::Switch));
        form.columns(row.len(), |form, place| {
            let setting = &row[place];
            let standing = || patch::get(rules.figure(&rule.key)?, setting.key);
            let before = patch::get(&rule.value, setting.key).or_else(standing).cloned().unwrap_or_default();
            if has_captions && matches!(setting.kind, Kind::Switch) {
                form.ui.add_space(size::LINE + space::SMALL);
            }
            let mut value = before.clone();
            field(form, setting, setting.label, &mut value, rules);
            if value != before {
                *patch::place(&mut rule.value, setting.key) = value;
            }
        });
    }
    form.ui.add_space(space::SMALL);
}

/// A name that is taken never reaches the rule, which would then change its namesake.
fn name(form: &mut Form<'_>, collection: &Collection, rule: &mut HouseRule, rules: &Rules) {
    let in_the_key = capitalised(Collection::holding(&rule.key).map_or("", |(_, name, _)| name));
    let before = rule.value.get("name").and_then(Value::as_str).map_or(in_the_key, str::to_owned);
    let read = |text: &str| match text.trim() {
        text if text.contains('.') => Err(Refusal::new("leave the full stop out")),
        text if rules.names_in(collection.key).any(|taken| patch::is_spelt_like(taken, text)) => {
            Err(Refusal::new(format!("there is already a {} called {text}", collection.noun)))
        }
        text => Ok(text.to_owned()),
    };
    let mut name = before.clone();
    let label = format!("Name of the {}", collection.noun);
    let keeps_capitals = collection.key == "monsters";
    let write = |name: &String| if keeps_capitals { name.clone() } else { capitalised(&name.to_lowercase()) };
    form.parsed("key", &label, "", &mut name, write, read);
    if name != before {
        rule.key = collection.member(&name.to_lowercase());
        if keeps_capitals {
            *patch::place(&mut rule.value, "name") = name.into();
        }
    }
}

pub(crate) fn what_moves(ui: &mut Ui, moves: &[RuleEffect]) {
    const IN_SIGHT: usize = 5;
    ui.rule();
    if moves.is_empty() {
        ui.muted("No date or figure in the campaign would move.");
        return;
    }
    ui.ends(|ui| _ = ui.section("What would move"), |ui| _ = ui.caption(count(moves.len() as i64, "change")));
    let height = (size::LINE + ui.spacing().item_spacing.y) * moves.len().min(IN_SIGHT) as f32;
    let list = egui::ScrollArea::vertical().id_salt("moves").min_scrolled_height(height).max_height(height);
    list.show_rows(ui, size::LINE, moves.len(), |ui, in_sight| {
        for effect in &moves[in_sight] {
            let what = |ui: &mut Ui| {
                ui.subject_mark(effect.subject);
                ui.label(&effect.text);
            };
            ui.ends(what, |ui| _ = effect.is_past.then(|| ui.caption("in the past")));
        }
    });
}

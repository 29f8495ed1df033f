//! The game master's own fields and counters, in any game.

use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Spending};
use crate::rules::own_sheet::{Counter, Refill};
use crate::ui::prelude::*;

const BY_HAND: &str = "By hand";

pub(super) fn fields_and_counters(form: &mut Form<'_>, creature: &mut Creature) {
    let mut line = 0;
    creature.fields.0.retain_mut(|(name, text)| {
        line += 1;
        row(form, &format!("field {line}"), 2, |form, column| match column {
            0 => words(form, &format!("Name of field {line}"), "Name, such as Will", name),
            _ => words(form, &format!("Text of field {line}"), "Anything", text),
        })
    });
    let mut line = 0;
    creature.counters.0.retain_mut(|(name, counter)| {
        line += 1;
        row(form, &format!("counter {line}"), 3, |form, column| match column {
            0 => words(form, &format!("Name of counter {line}"), "Name, such as Luck", name),
            1 => {
                _ = form.input(
                    &format!("Most of counter {line}"),
                    "When full",
                    &mut counter.max,
                    i64::to_string,
                    read_number,
                )
            }
            _ => refill(form, &format!("Refill of counter {line}"), counter),
        })
    });
    form.field("fields", "", |form| {
        let (wants_field, wants_counter) =
            form.wrapped(|ui| (ui.compact("Add a field").clicked(), ui.compact("Add a counter").clicked()));
        if wants_field {
            creature.fields.0.push(Default::default());
            form.focus(format!("Name of field {}", creature.fields.0.len()));
        }
        if wants_counter {
            creature.counters.0.push((String::new(), Counter { max: 1, resets: Some(Refill::Dawn) }));
            form.focus(format!("Name of counter {}", creature.counters.0.len()));
        }
    });
}

/// Some cells and a button that removes them. Returns whether they stay.
fn row(form: &mut Form<'_>, which: &str, cells: usize, cell: impl FnMut(&mut Form<'_>, usize)) -> bool {
    let mut stays = true;
    form.ends(
        |form| form.columns(cells, cell),
        |ui| stays = !ui.icon_button(Icon::X, &format!("Remove {which}")).clicked(),
    );
    stays
}

fn words(form: &mut Form<'_>, name: &str, hint: &str, text: &mut String) {
    form.input(name, hint, text, String::clone, |typed| Ok(typed.to_owned()));
}

fn refill(form: &mut Form<'_>, name: &str, counter: &mut Counter) {
    let label = |refill: Option<Refill>| refill.map_or(BY_HAND, Refill::label);
    let all = Refill::ALL.iter().copied().map(Some).chain([None]);
    let choices = || all.map(|refill| (refill, label(refill).to_owned())).collect();
    if let Some(picked) = form.ui.picker(name, label(counter.resets), choices) {
        counter.resets = picked;
    }
}

pub(super) fn spending(form: &mut Form<'_>, spending: &mut Spending, at: Moment) {
    form.creature("who", "Who", &mut spending.who);
    let counters = form.history().creature_at(spending.who, at).map(|creature| creature.counters());
    let names = counters.into_iter().flatten().map(|counter| (counter.name.clone(), counter.name));
    form.choice("counter", "Counter", &mut spending.counter, names);
    form.number("amount", "How many are spent, or with a minus regained", &mut spending.amount);
}

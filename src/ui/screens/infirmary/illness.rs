//! A poison or disease: its stage, its odds, and the check that falls due.

use crate::campaign::facts::Cure;
use crate::campaign::history::Affliction;
use crate::daybook::{Command, Draft};
use crate::dice::percent;
use crate::rules::healing::{Stage, Symptoms};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, affliction: &Affliction) {
    let (step, name) = (affliction.step_at(scene.at), capitalised(&affliction.exposure().to));
    let title = |ui: &mut Ui| {
        ui.bold(&name);
        if !affliction.symptoms_at(scene.at).show() {
            ui.chip(Tone::Accent, "No symptoms: for the GM only");
        }
    };
    ui.toolbar(title, |ui| {
        scene.amend_button(ui, affliction.id(), &name);
        if ui.act_on("Cure…", &name) {
            scene.compose(Cure { who: creature.id, exposure: Some(affliction.id()), ..Cure::default() });
        }
        ui.muted(step.progress.trend.label());
    });
    ui.horizontal_wrapped(|ui| {
        for &stage in Stage::ALL {
            let text = format!("{stage}: {}", effect(affliction.illness.symptoms(stage)));
            if stage == step.progress.stage {
                ui.chip(Tone::Wound, format!("Now {}", text.to_lowercase()))
            } else {
                ui.caption(text)
            };
        }
    });
    let Some(due) = step.next_check else { return };
    let prognosis = creature.prognosis(affliction);
    ui.rule();
    ui.fact_row(
        format!("Each check goes against {} {} of the time", creature.name(), percent(prognosis.chance)),
        |ui| {
            scene.explained(ui, prognosis.save, |dc| {
                format!("{} against DC {dc}", signed(affliction.penetration()))
            })
        },
    );
    let outlook = prognosis.outlook;
    ui.fact_row("From here", |ui| {
        _ = ui.label(format!("recovery {}, death {}", percent(outlook.recovery), percent(outlook.death)))
    });
    if let Some(time) = outlook.likely_time() {
        ui.fact_row("A recovery takes on average", |ui| _ = ui.label(time.to_string()));
    }
    let check = if affliction.illness.could_kill(step.progress) {
        "The next check could kill"
    } else {
        "The next check"
    };
    if due > scene.at {
        return ui.fact_row(check, |ui| {
            _ = ui.label(format!("in {}, {}", scene.history.time_left(scene.at, due), scene.moment(due)))
        });
    }
    ui.toolbar(
        |ui| _ = ui.toned(Tone::Accent, format!("{check}: it is due now")),
        |ui| roll_or_type(ui, scene, affliction, step.checks),
    );
}

fn effect(symptoms: Symptoms) -> String {
    match symptoms {
        Symptoms { fatal: true, .. } => "death".to_owned(),
        Symptoms { coma: true, .. } => "coma".to_owned(),
        _ if symptoms.show() => signed(symptoms.penalty()),
        _ => "no sign".to_owned(),
    }
}

/// Laid out from the right.
fn roll_or_type(ui: &mut Ui, scene: &Scene<'_>, affliction: &Affliction, check: usize) {
    let id = ui.make_persistent_id(("typed roll", affliction.id(), check));
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_pressed = ui.primary(if typed.is_empty() { "Roll it" } else { "Use this roll" }).clicked();
    ui.set_max_width(ui.min_rect().width() + size::CELL);
    let field = ui.text_box(&mut typed, "Your 1E20").accessible_name("Your 1E20");
    if is_pressed || was_entered(&field) {
        let roll = if typed.is_empty() { Ok(affliction.exposure().roll(check)) } else { read_number(&typed) };
        scene.report(roll.and_then(|roll| {
            let entry = scene.campaign().entry(affliction.id())?;
            scene.submit(Command::Amend(
                entry.id,
                Draft { fact: affliction.exposure().with_roll(check, roll).into(), ..Draft::of(entry) },
            ))
        }));
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
}

//! A poison or disease: its stage, its odds, and the check that falls due.

use crate::campaign::facts::Cure;
use crate::campaign::history::Affliction;
use crate::daybook::{Command, Draft};
use crate::dice::percent;
use crate::rules::healing::{Stage, Symptoms};
use crate::ui::prelude::*;
use crate::ui::screens::creature::roll_or_type;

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
        |ui| {
            let Some(typed) = roll_or_type(ui, scene, "Your 1E20", &name) else { return };
            let (Ok(entry), exposure) = (scene.campaign().entry(affliction.id()), affliction.exposure())
            else {
                return;
            };
            let fact = exposure.with_roll(step.checks, typed.unwrap_or(exposure.roll(step.checks))).into();
            scene.run(Command::Amend(entry.id, Draft { fact, ..Draft::of(entry) }));
        },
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

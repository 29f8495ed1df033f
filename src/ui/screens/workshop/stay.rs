//! The end of a stay and the projects that have ended, wherever the game master is asked about them.

use crate::calendar::Moment;
use crate::campaign::facts::ProjectResult;
use crate::campaign::{EntryId, Id};
use crate::ui::prelude::*;

const MOST_RESULTS: usize = 6;

/// On Today, while there is a stay or a result to write.
pub(crate) fn card(ui: &mut Ui, scene: &Scene<'_>) {
    let stay = scene.history.stay(scene.at);
    if stay.is_none() && scene.history.awaiting_results(scene.at).next().is_none() {
        return;
    }
    ui.section("Downtime");
    ui.card(|ui| {
        if let Some((_, period)) = stay {
            let (day, days) =
                (scene.at.day() - period.start.day() + 1, period.end.day() - period.start.day());
            let heading = |ui: &mut Ui| {
                if ui.title_link(&format!("Staying until {}", scene.date(period.end.day()))).clicked() {
                    scene.go_to(Destination::Downtime);
                }
                ui.muted(format!("day {} of {days}", day.min(days)));
            };
            ui.toolbar(heading, |ui| {
                if ui.primary("Let it pass").clicked() {
                    scene.advance_or_say_why(period.end);
                }
            });
            ui.meter(Tone::Craft, share(scene.at, period.start, period.end));
        }
        results_to_write(ui, scene);
    });
    ui.add_space(space::SMALL);
}

fn share(at: Moment, start: Moment, end: Moment) -> f32 {
    (at - start).0 as f32 / (end - start).0.max(1) as f32
}

pub(super) fn results_to_write(ui: &mut Ui, scene: &Scene<'_>) {
    for job in scene.history.awaiting_results(scene.at).take(MOST_RESULTS) {
        let what = |ui: &mut Ui| {
            ui.subject_mark(Subject::Downtime);
            let ending = if job.ready_on().is_some() { "is done" } else { "was broken off" };
            ui.bold(format!("{} {ending}", scene.campaign().name(job.id)));
        };
        ui.toolbar(what, |ui| result_button(ui, scene, job.id));
    }
}

pub(super) fn result_button(ui: &mut Ui, scene: &Scene<'_>, project: EntryId) {
    if ui.act_on("What came of it?", scene.campaign().name(project)) {
        let mut result = ProjectResult { project: Id::new(project), ..ProjectResult::default() };
        // A table that cannot be rolled leaves the complication to be typed.
        scene.report(result.complete(scene.campaign()));
        scene.compose(result);
    }
}

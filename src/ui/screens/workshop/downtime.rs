//! "We stay six weeks: what does each person get done?"

use crate::calendar::{Moment, Span};
use crate::campaign::facts::Project;
use crate::rules::healing::Care;
use crate::ui::prelude::*;

pub(super) struct Downtime {
    stay: Span,
    form: FormState,
}

impl Default for Downtime {
    fn default() -> Self {
        Self { stay: Span::WEEK * 6, form: FormState::default() }
    }
}

impl Downtime {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let week = scene.history.calendar().week();
        ui.card(|ui| {
            self.form.show(ui, Some(scene.history), |form| {
                form.parsed(
                    "",
                    "If we stay",
                    "6w",
                    &mut self.stay,
                    |stay| stay.typed_in(week),
                    |text| Span::parse(text, week),
                )
            });
            let until = scene.at + self.stay;
            ui.toolbar(
                |ui| _ = ui.muted(format!("Until {}", scene.date(until.day()))),
                |ui| {
                    if ui.secondary("Let it pass").clicked() {
                        scene.advance_or_say_why(until);
                    }
                },
            );
        });
        let party: Vec<_> = scene.history.party(scene.at).filter(Standing::is_alive).collect();
        ui.card_grid(party.len(), size::CARD - space::CARD, |ui, index| {
            person(ui, scene, party[index], scene.at + self.stay)
        });
    }
}

fn person(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>, until: Moment) {
    ui.toolbar(
        |ui| scene.title_link(ui, each.id),
        |ui| {
            if ui.act_on("Begin a project", each.name()) {
                scene.compose(Project { who: vec![each.id], ..Project::default() });
            }
        },
    );
    for course in
        each.courses().iter().filter(|course| course.period.end > scene.at && course.period.start <= until)
    {
        crate::ui::screens::creature::course(ui, scene, course);
    }
    for wound in each.wounds() {
        let healed =
            wound.ends.filter(|&ends| ends <= until).map(|ends| format!("healed {}", scene.date(ends.day())));
        ui.ends(
            |ui| scene.link(ui, wound.id()),
            |ui| {
                _ = ui
                    .muted(healed.unwrap_or_else(|| format!("{:.0}% healed", wound.progress(until) * 100.0)))
            },
        );
    }
    for job in each.jobs().filter(|job| job.ordered <= until && !job.is_over(scene.at)) {
        let done = match job.is_over(until) {
            true => {
                format!("{} {}", job.status(until).label().to_lowercase(), scene.date(job.period().end.day()))
            }
            false => format!("{} of {} days", job.days_worked(until), job.days),
        };
        ui.ends(|ui| scene.link(ui, job.id), |ui| _ = ui.muted(done));
    }
    let free = if each.care() == Care::BedRest { "Free days, while in bed" } else { "Free days" };
    ui.fact_row(free, |ui| _ = ui.label(grouped(each.free_days(until))));
}

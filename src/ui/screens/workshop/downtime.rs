//! "We stay six weeks: what does each person get done?"

use crate::calendar::{Moment, Span};
use crate::campaign::EntryId;
use crate::campaign::facts::Project;
use crate::rules::healing::Care;

use crate::ui::prelude::*;

const USUAL_WEEKS: i64 = 6;

#[derive(Default)]
pub(super) struct Downtime {
    stay: Option<Span>,
    form: FormState,
}

impl Downtime {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let week = scene.history.calendar().week();
        let stay = self.stay.get_or_insert(week * USUAL_WEEKS);
        ui.card(|ui| {
            let until = scene.at + *stay;
            self.form.show(ui, Some(scene.history), |form| {
                form.field("", &format!("If we stay, until {}", scene.date(until.day())), |form| {
                    let (write, read) =
                        (|stay: &Span| stay.typed_in(week), |text: &str| Span::parse(text, week));
                    form.ends(
                        |form| _ = form.input("If we stay", "6w, or 10d", stay, write, read),
                        |ui| {
                            _ = ui.secondary("Let it pass").clicked().then(|| scene.advance_or_say_why(until))
                        },
                    );
                });
            });
            for each in scene.history.party(scene.at).filter(CreatureAt::is_alive) {
                // The rest of a large party is laid out as it is scrolled to.
                if ui.cursor().top() > ui.clip_rect().bottom() + size::CARD {
                    break;
                }
                ui.rule();
                person(ui, scene, each, scene.at + *stay);
            }
        });
    }
}

fn person(ui: &mut Ui, scene: &Scene<'_>, each: CreatureAt<'_>, until: Moment) {
    let time = match (each.free_days(until), each.care()) {
        (0, Care::BedRest) => "In bed".to_owned(),
        (days, _) => count(days, "free day"),
    };
    ui.toolbar(
        |ui| scene.title_link(ui, each.id),
        |ui| {
            if ui.act_on("Begin a project", each.name()) {
                scene.compose(Project { who: vec![each.id], ..Project::default() });
            }
            ui.muted(time);
        },
    );
    let mut line = |subject, id: EntryId, name: &str, by_then: String| {
        let what = |ui: &mut Ui| {
            ui.subject_mark(subject);
            if ui.name_link(name).clicked() {
                scene.reveal(id);
            }
        };
        ui.ends(what, |ui| _ = ui.label(by_then));
    };
    for course in
        each.courses().iter().filter(|course| course.period.end > scene.at && course.period.start <= until)
    {
        let name = format!("Training {}", course.subject_name);
        line(Subject::Experience, course.id, &name, format!("ends {}", scene.date(course.period.end.day())));
    }
    for wound in each.wounds() {
        let by_then = each.prospect_of(wound).describe(|ends| match ends <= until {
            true => format!("heals {}", scene.date(ends.day())),
            false => format!("{:.0}% healed", wound.progress(until) * 100.0),
        });
        line(Subject::Healing, wound.id().into(), &wound.injury().name, by_then);
    }
    for job in each.jobs().filter(|job| job.ordered <= until && !job.is_over(scene.at)) {
        let by_then = match job.is_over(until) {
            true => {
                format!("{} {}", job.status(until).label().to_lowercase(), scene.date(job.period().end.day()))
            }
            false => format!("{} of {} days", job.days_worked(until), job.days),
        };
        line(Subject::Crafting, job.id, scene.campaign().name(job.id), by_then);
    }
}

//! "We stay six weeks: what does each person get done?"

use std::ops::Range;

use super::board::{self, Weeks};
use super::stay;
use crate::calendar::{Moment, Span};
use crate::campaign::EntryId;
use crate::campaign::facts::{LivingCosts, Role, Stay};
use crate::daybook::{Command, Draft};
use crate::money::Money;
use crate::rules::healing::Care;
use crate::ui::prelude::*;

const USUAL_WEEKS: i64 = 6;

#[derive(Default)]
pub(super) struct Downtime {
    /// Of a stay that has not begun.
    length: Option<Span>,
    form: FormState,
}

impl Downtime {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let people = people(scene);
        ui.card(|ui| {
            let period = match scene.history.stay(scene.at) {
                Some((id, period)) => under_way(ui, scene, id, period),
                None => self.planned(ui, scene),
            };
            living_costs(ui, scene, &people);
            stay::results_to_write(ui, scene);
            ui.rule();
            let weeks = Weeks::of(&period, scene.history);
            weeks.headings(ui, scene);
            for &creature in &people {
                // The rest of a large party is laid out as it is scrolled to.
                if ui.cursor().top() > ui.clip_rect().bottom() + size::CARD {
                    break;
                }
                ui.push_id(creature.id, |ui| person(ui, scene, creature, &weeks, period.end));
            }
        });
    }

    fn planned(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Range<Moment> {
        let week = scene.history.calendar().week();
        let length = self.length.get_or_insert(week * USUAL_WEEKS);
        let until = scene.at + *length;
        self.form.show(ui, Some(scene.history), |form| {
            form.field("", &format!("If we stay, until {}", scene.date(until.day())), |form| {
                let (write, read) =
                    (|length: &Span| length.typed_in(week), |text: &str| Span::parse(text, week));
                form.ends(
                    |form| _ = form.input("If we stay", "6w, or 10d", length, write, read),
                    |ui| {
                        if ui.primary("Let it pass").clicked() {
                            let stay = Command::Record(Draft::new(scene.at, Stay { party: None, until }));
                            scene.report(scene.submit(stay).and_then(|()| scene.advance(until, false)));
                        }
                    },
                );
            });
        });
        scene.at..until
    }
}

/// The players, and those of their followers who are not animals.
fn people<'a>(scene: &Scene<'a>) -> Vec<CreatureAt<'a>> {
    let history: &'a History = scene.history;
    let is_a_follower =
        |creature: &CreatureAt<'_>| creature.fact.role == Role::Npc && creature.is_in_the_party();
    let followers = history.everyone(scene.at).filter(is_a_follower);
    history.party(scene.at).chain(followers).filter(CreatureAt::is_alive).collect()
}

fn under_way(ui: &mut Ui, scene: &Scene<'_>, id: EntryId, period: Range<Moment>) -> Range<Moment> {
    ui.toolbar(
        |ui| _ = ui.title(format!("Staying until {}", scene.date(period.end.day()))),
        |ui| {
            if ui.primary("Let it pass").clicked() {
                scene.advance_or_say_why(period.end);
            }
            scene.amend_button(ui, id, "the stay");
        },
    );
    period
}

fn living_costs(ui: &mut Ui, scene: &Scene<'_>, people: &[CreatureAt<'_>]) {
    if !scene.history.has_sums() || people.is_empty() {
        return;
    }
    let text = match people.iter().map(CreatureAt::living_costs).sum() {
        Money::ZERO => "No living costs".to_owned(),
        all => format!("Living costs {} a day for all", scene.history.coins().show(all)),
    };
    ui.toolbar(
        |ui| _ = ui.muted(text),
        |ui| {
            if ui.secondary("Set living costs").clicked() {
                let who = people.iter().map(|creature| creature.id).collect();
                scene.compose(LivingCosts { who, daily: people[0].living_costs() });
            }
        },
    );
}

fn person(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, weeks: &Weeks, until: Moment) {
    ui.spacing_mut().item_spacing.y = space::SMALL;
    let time = match (creature.free_days(until), creature.care()) {
        (0, Care::BedRest) => "In bed".to_owned(),
        (days, _) => count(days, "free day"),
    };
    ui.toolbar(
        |ui| scene.title_link(ui, creature.id),
        |ui| {
            if ui.act_on("Begin a project", creature.name()) {
                let next_week = scene.at.day()..(scene.at + scene.history.calendar().week()).day();
                board::begin(scene, creature, &weeks.first_free(scene, creature).unwrap_or(next_week));
            }
            ui.muted(time);
        },
    );
    weeks.row(ui, scene, creature);
    let mut line = |subject, id: EntryId, name: &str, by_then: String| {
        let what = |ui: &mut Ui| {
            ui.subject_mark(subject);
            if ui.name_link(name).clicked() {
                scene.reveal(id);
            }
        };
        ui.ends(what, |ui| _ = ui.label(by_then));
    };
    let courses = creature.courses().iter();
    for course in courses.filter(|course| course.period.end > scene.at && course.period.start <= until) {
        let name = format!("Training {}", course.subject_name);
        line(Subject::Experience, course.id, &name, format!("ends {}", scene.date(course.period.end.day())));
    }
    for wound in creature.wounds() {
        let by_then = creature.prospect_of(wound).describe(|ends| match ends <= until {
            true => format!("heals {}", scene.date(ends.day())),
            false => format!("{:.0}% healed", wound.progress(until) * 100.0),
        });
        line(Subject::Healing, wound.id().into(), &wound.injury().name, by_then);
    }
    for job in creature.jobs().filter(|job| job.ordered <= until && !job.is_over(scene.at)) {
        let by_then = match job.is_over(until) {
            true => {
                format!("{} {}", job.status(until).label().to_lowercase(), scene.date(job.period().end.day()))
            }
            false => format!("{} of {} days", job.days_worked(until), job.days),
        };
        let subject = if job.estimate.is_some() { Subject::Crafting } else { Subject::Downtime };
        line(subject, job.id, scene.campaign().name(job.id), by_then);
    }
}

//! Each maker's queue, and what has come off the benches.

use itertools::Itertools;

use crate::campaign::facts::{Commission, Fact, ItemChange, Pause, Project, Record, Reordering, Resumption};
use crate::campaign::history::{Job, JobStatus};
use crate::campaign::{EntryId, Id};
use crate::ui::forms::crafting::terms_of;
use crate::ui::prelude::*;

/// Every job, in the order that it is shown in.
pub(super) struct Jobs {
    open: Vec<EntryId>,
    finished: Vec<EntryId>,
}

impl Jobs {
    pub(super) fn of(scene: &Scene<'_>) -> Self {
        let (mut finished, mut open): (Vec<_>, Vec<_>) =
            scene.history.jobs().partition(|job| job.is_over(scene.at));
        open.sort_by_key(|job| {
            (
                job.estimate.is_none(),
                job.maker(),
                job.status(scene.at) != JobStatus::InWork,
                job.period().start,
            )
        });
        finished.sort_by_cached_key(|job| std::cmp::Reverse(job.period().end));
        let [open, finished] = [open, finished].map(|jobs| jobs.iter().map(|job| job.id).collect());
        Self { open, finished }
    }
}

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>, Jobs { open, finished }: &Jobs) {
    let open = open.iter().filter_map(|&id| scene.history.job(id)).collect_vec();
    if open.is_empty() {
        ui.empty_state(
            "Nothing is being made",
            "Work that takes days is listed here, with the day that it is ready.",
            |_| {},
        );
    }

    for queue in open.chunk_by(|a, b| a.maker() == b.maker() && a.estimate.is_some() == b.estimate.is_some())
    {
        let (maker, work) =
            (queue[0].maker(), if queue[0].estimate.is_some() { "orders" } else { "projects" });
        if ui.section_link(&format!("{}’s {work}", scene.campaign().name(maker))).clicked() {
            scene.reveal(maker);
        }
        ui.push_id(queue[0].id, |ui| {
            ui.card_grid(queue.len(), size::DIALOG, |ui, place| job(ui, scene, queue, place))
        });
    }
    if !finished.is_empty() {
        ui.section("Finished");
        ui.card_grid(finished.len(), size::DIALOG, |ui, index| {
            if let Some(job) = scene.history.job(finished[index]) {
                finished_job(ui, scene, job);
            }
        });
    }
}

fn heading(ui: &mut Ui, scene: &Scene<'_>, job: &Job, grip: impl FnOnce(&mut Ui)) {
    let (name, status) = (scene.campaign().name(job.id), job.status(scene.at));
    let tone = match status {
        JobStatus::InWork | JobStatus::Ready => Tone::Craft,
        JobStatus::Queued => Tone::Muted,
        JobStatus::Paused => Tone::Accent,
        JobStatus::Ruined => Tone::Wound,
    };
    ui.toolbar(
        |ui| _ = (grip(ui), ui.title(name)),
        |ui| {
            scene.amend_button(ui, job.id, name);
            ui.chip(tone, status.label());
        },
    );
}

fn ending(ui: &mut Ui, scene: &Scene<'_>, job: &Job) {
    match job.ends_on(scene.history) {
        Some(ends) => scene.explained(ui, ends, |day| {
            format!("{} {}", if job.ready_on().is_some() { "ready" } else { "ruined" }, scene.date(day))
        }),
        None if let Some(worker) = job.waits_for(scene.at, scene.history) => {
            ui.toned(Tone::Accent, format!("waits until {} gets up", worker.name()));
        }
        None => _ = ui.muted("no date yet"),
    }
}

fn job(ui: &mut Ui, scene: &Scene<'_>, queue: &[&Job], place: usize) {
    let (job, history) = (queue[place], scene.history);
    let can_move = queue.len() > 1 && job.estimate.is_some();
    heading(ui, scene, job, |ui| {
        if can_move {
            ui.dnd_drag_source(egui::Id::unique(("job", job.id)), job.id, |ui| {
                ui.icon(Icon::GripVertical, Tone::Muted)
            });
        }
    });
    if job.estimate.is_some() {
        ui.horizontal(|ui| terms_of(ui, history, job));
        if let Some(client) =
            scene.campaign().get::<Commission>(Id::new(job.id)).ok().and_then(|order| order.client)
        {
            ui.horizontal(|ui| (ui.muted("For"), scene.link(ui, client)));
        }
    } else {
        scene.links(ui, &job.workers);
    }
    let worked = job.days_worked(scene.at);
    ui.meter(Tone::Craft, worked as f32 / job.days as f32);
    ui.fact_row(format!("{worked} of {} days", job.days), |ui| ending(ui, scene, job));
    if job.estimate.is_some() {
        let days_off = |ui: &mut Ui| {
            if job.enchantment().is_none() {
                return;
            }

            scene.explained(ui, job.days_off_left(scene.at, history), |left| {
                format!("{} off left", count(left, "day"))
            })
        };
        ui.ends(days_off, |ui| buttons(ui, scene, queue, place));
    }
    for warning in scene.warnings().iter().filter(|warning| warning.entry == job.id) {
        ui.warning(warning.describe(history));
    }
    let dragged = egui::DragAndDrop::payload::<EntryId>(ui.ctx())
        .and_then(|id| queue.iter().position(|other| other.id == *id));
    if let Some(from) =
        dragged.filter(|&from| from != place && ui.rect_contains_pointer(ui.min_rect().expand(space::CARD)))
    {
        let edge = if from > place {
            ui.min_rect().top() - space::CARD
        } else {
            ui.min_rect().bottom() + space::CARD
        };
        ui.painter().hline(ui.min_rect().x_range(), edge, ui.palette().bold_line(Tone::Accent));
        if ui.input(|input| input.pointer.any_released()) {
            reorder(scene, queue, from, place);
        }
    }
}

fn reorder(scene: &Scene<'_>, queue: &[&Job], from: usize, to: usize) {
    let before = queue.get(to + usize::from(to > from)).map(|other| Id::new(other.id));
    scene.record(Reordering { commission: Id::new(queue[from].id), before });
}

fn buttons(ui: &mut Ui, scene: &Scene<'_>, queue: &[&Job], place: usize) {
    let (job, name) = (queue[place], scene.campaign().name(queue[place].id));
    let (commission, is_on_hold) = (Id::new(job.id), job.is_on_hold(scene.at));
    if ui.act_on(if is_on_hold { "Resume" } else { "Pause" }, name) {
        scene.record(if is_on_hold {
            Fact::from(Resumption { commission })
        } else {
            Pause { commission }.into()
        });
    }
    if place > 0 && ui.act_on("Sooner", name) {
        reorder(scene, queue, place, place - 1);
    }
}

fn finished_job(ui: &mut Ui, scene: &Scene<'_>, job: &Job) {
    heading(ui, scene, job, |_| {});
    if scene.campaign().get::<Project>(Id::new(job.id)).is_ok() {
        let result = |ui: &mut Ui| match scene.history.project_result(job.id) {
            Some((id, result)) => {
                if ui.name_link(result.describe(scene.campaign())).clicked() {
                    scene.amend(id);
                }
            }
            None => super::stay::result_button(ui, scene, job.id),
        };
        return ui.ends(result, |ui| ending(ui, scene, job));
    }
    let holder = scene.history.holder(job.id, scene.at);
    let name = |ui: &mut Ui| {
        if let Some(holder) = holder {
            scene.link(ui, holder.id);
        }
    };
    ui.ends(name, |ui| ending(ui, scene, job));
    let waiting_for = scene
        .campaign()
        .get::<Commission>(Id::new(job.id))
        .ok()
        .filter(|order| order.collected)
        .and_then(|order| order.client);
    if let Some(client) = waiting_for
        .filter(|&client| client != job.maker() && holder.is_some_and(|holder| holder.id == job.maker()))
        && ui.compact(&format!("Hand it to {}", scene.campaign().name(client))).clicked()
    {
        scene.record(ItemChange {
            who: Some(job.maker()),
            item: job.id,
            gone: 1,
            to: Some(client),
            ..ItemChange::default()
        });
    }
    if let Some(holder) = holder.filter(|_| scene.campaign().can_be_used(job.id)) {
        ui.ends(
            |_| {},
            |ui| {
                scene.campaign().magic_items().use_buttons(ui, scene, holder.id, job.id);
                charges_left(ui, scene, job.id);
            },
        );
    }
}

pub(crate) fn charges_left(ui: &mut Ui, scene: &Scene<'_>, item: EntryId) {
    if let Some(charges) = scene.history.charges(item, scene.at) {
        ui.chip(Tone::Craft, [charges.left, charges.full].iter().join(" of "));
    }
}

//! What is on each maker's bench, what is finished, and a new commission.

use crate::campaign::facts::{Commission, Fact, Pause, Resumption};
use crate::campaign::history::{Job, Status};
use crate::daybook::Draft;
use crate::ui::composer::Composer;
use crate::ui::forms;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Workshop {
    order: Option<Composer>,
}

impl Workshop {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let benches = (ui.available_width() * 0.36).max(size::ASIDE + space::PAGE);
        ui.split(
            benches,
            |ui| ui.scrolling("benches", |ui| jobs(ui, scene)),
            |ui| ui.scrolling("order", |ui| self.new_commission(ui, scene)),
        );
    }

    fn new_commission(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let order = self.order.get_or_insert_with(|| {
            let maker = scene
                .history
                .everyone(scene.at)
                .filter(|each| each.creature.class.as_deref() == Some("Artificer"))
                .max_by_key(Standing::level);
            Composer::new(Draft::new(
                scene.at,
                Commission { maker: maker.map(|each| each.id).unwrap_or_default(), ..Commission::default() },
            ))
        });
        order.follow(scene.at);
        ui.section("New commission");
        let is_ordered = ui.card(|ui| {
            let terms = |ui: &mut Ui, order: &mut Composer| {
                if let Fact::Commission(draft) = &order.draft.fact {
                    forms::crafting::quote(ui, scene, draft);
                }
                order.consequences(ui, scene);
                ui.add_space(space::SMALL);
                order.submit_button(ui, scene)
            };
            ui.beside_if_wide(order, |ui, order| order.fields(ui, scene), terms)
        });
        if is_ordered {
            self.order = None;
        }
    }
}

fn jobs(ui: &mut Ui, scene: &Scene<'_>) {
    let (mut finished, mut open): (Vec<_>, Vec<_>) =
        scene.history.jobs().partition(|job| job.is_over(scene.at));
    open.sort_by_key(|job| {
        job.bench.as_ref().map_or(crate::calendar::Moment::LAST, |bench| bench.period.end)
    });
    ui.section("On the bench");
    if open.is_empty() {
        ui.empty_state(
            "The benches are empty",
            "Order an enchanted item, and see the day that it is ready.",
            None,
        );
    }
    ui.card_grid(open.len(), size::ASIDE, |ui, index| job(ui, scene, open[index]));
    if finished.is_empty() {
        return;
    }
    finished.sort_by_key(|job| std::cmp::Reverse(job.ready_on().or(job.ruined_on())));
    ui.section("Finished");
    let columns =
        [Column::Wide("Item"), Column::Text("", 0.7), Column::Figure("On", 1.0), Column::Figure("", 0.3)];
    ui.card(|ui| {
        ui.table("finished", &columns, &finished, size::ASIDE, |ui, job, column| match column {
            0 => _ = ui.label(scene.campaign().name(job.id)),
            1 => status(ui, job.status(scene.at)),
            2 => job
                .ends_on(scene.history)
                .into_iter()
                .for_each(|ends| scene.explained(ui, ends, |day| scene.date(day))),
            _ => scene.amend_button(ui, job.id, scene.campaign().name(job.id)),
        });
    });
}

fn status(ui: &mut Ui, status: Status) {
    let tone = match status {
        Status::InWork | Status::Ready => Tone::Craft,
        Status::Queued => Tone::Muted,
        Status::Paused => Tone::Accent,
        Status::Ruined => Tone::Wound,
    };
    ui.chip(tone, status.label());
}

fn job(ui: &mut Ui, scene: &Scene<'_>, job: &Job) {
    let (name, history) = (scene.campaign().name(job.id), scene.history);
    ui.toolbar(
        |ui| _ = ui.title(name),
        |ui| {
            scene.amend_button(ui, job.id, name);
            status(ui, job.status(scene.at));
        },
    );
    let terms = |quote: crate::rules::crafting::Quote| {
        format!(
            "{}, level {}, {}",
            count(quote.weeks, "week"),
            quote.level,
            history.coins().show(quote.price)
        )
    };
    ui.ends(
        |ui| scene.link(ui, job.maker),
        |ui| job.quoted(history).into_iter().for_each(|quote| scene.explained(ui, quote, terms)),
    );
    let (worked, needed) = (job.days_worked(scene.at), job.quote.bench_days());
    ui.meter(Tone::Craft, worked as f32 / needed as f32);
    ui.fact_row(format!("{worked} of {needed} days done"), |ui| match job.ends_on(history) {
        Some(ends) => scene.explained(ui, ends, |day| {
            format!("{} {}", if job.ready_on().is_some() { "ready" } else { "ruined" }, scene.date(day))
        }),
        None => _ = ui.muted("cannot begin yet"),
    });
    let days_off = |ui: &mut Ui| {
        scene.explained(ui, job.days_off_left(scene.at, history), |left| {
            format!("{} off left", count(left, "day"))
        })
    };
    ui.ends(days_off, |ui| {
        let label = if job.is_on_hold(scene.at) { "Resume" } else { "Pause" };
        if ui.compact(label).accessible_name(format!("{label} {name}")).clicked() {
            let commission = job.id;
            scene.record(if job.is_on_hold(scene.at) {
                Fact::from(Resumption { commission })
            } else {
                Pause { commission }.into()
            });
        }
    });
    for warning in history.warnings(scene.at).filter(|warning| warning.entry == job.id.entry()) {
        ui.warning(warning.describe(history));
    }
}

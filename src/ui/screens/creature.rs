//! The pieces of a creature's state that several screens show.

use crate::campaign::facts::LevelUp;
use crate::rules::healing::{Care, Condition};
use crate::ui::prelude::*;

pub(super) fn hit_points(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let (hit_points, most) = (each.hit_points(), each.max_hit_points().value);
    let filled = hit_points.value as f32 / most as f32;
    ui.fact_row("Hit points", |ui| {
        scene.explained(ui, hit_points, |left| format!("{} / {}", grouped(left), grouped(most)))
    });
    ui.meter(Tone::Wound, filled);
}

pub(super) fn experience(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>, name: &str) {
    let (xp, (floor, next)) = (each.xp(), each.xp_range());
    let filled = next.map_or(1.0, |next| (xp.value - floor) as f32 / (next - floor).max(1) as f32);
    let next = next.map(|next| format!(" / {}", grouped(next))).unwrap_or_default();
    ui.fact_row(name, |ui| scene.explained(ui, xp, |points| grouped(points) + &next));
    ui.meter(Tone::Experience, filled);
}

/// What is out of the ordinary about it.
pub(super) fn chips(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::SMALL);
        let start = ui.cursor();
        if each.condition() != Condition::Conscious {
            ui.chip(Tone::Wound, each.condition().label());
        }
        if each.condition() == Condition::Dead {
            return;
        }
        for (tone, name, figure) in
            [(Tone::Wound, "Penalty", each.penalty()), (Tone::Travel, "Fatigue", each.fatigue())]
        {
            if figure.value != 0 {
                let chip = ui
                    .chip(tone, format!("{name} {}", signed(figure.value)))
                    .interact(egui::Sense::focusable_noninteractive());
                ui.focus_ring(&chip);
                working::explain(&chip, scene.history, &signed(figure.value), || figure.working);
            }
        }
        let states = [
            (each.care() != Care::Treated, Tone::Muted, each.care().label().to_owned()),
            (each.trip().is_some(), Tone::Travel, "Travelling".to_owned()),
            (each.open_jobs().next().is_some(), Tone::Craft, "Crafting".to_owned()),
            (each.levels_ready() > 0, Tone::Experience, format!("Level {} ready", each.level() + 1)),
        ];
        states.into_iter().filter(|(holds, ..)| *holds).for_each(|(_, tone, text)| _ = ui.chip(tone, text));
        if ui.cursor() == start {
            ui.chip(Tone::Muted, if each.is_a_patient() { "Recovering" } else { "Fit" });
        }
    });
}

/// A line for each thing that it is in the middle of, with the date that each ends.
pub(super) fn doings(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    const MOST_WOUNDS: usize = 3;
    let history = scene.history;
    for wound in each.wounds().take(MOST_WOUNDS) {
        let heals = wound
            .ends
            .map_or_else(|| "not healing".to_owned(), |ends| format!("heals {}", scene.date(ends.day())));
        ui.ends(
            |ui| scene.link(ui, wound.id()),
            |ui| scene.figure(ui, heals, || wound.heals_at(history).working),
        );
    }
    if let more @ 1.. = each.wounds().skip(MOST_WOUNDS).count() {
        ui.caption(format!("and {}", count(more as i64, "more wound")));
    }
    if let Some(trip) = each.trip() {
        let walked = format!("{} of {} mi", trip.miles_by(scene.at), trip.miles());
        ui.ends(
            |ui| scene.link(ui, trip.id),
            |ui| scene.figure(ui, walked, || trip.arrival(history).working),
        );
    }
    if let Some((job, ends)) = each.open_jobs().next().and_then(|job| Some((job, job.ends_on(history)?))) {
        let verb = if job.ready_on().is_some() { "ready" } else { "ruined" };
        ui.ends(
            |ui| scene.link(ui, job.id),
            |ui| scene.explained(ui, ends, |day| format!("{verb} {}", scene.date(day))),
        );
    }
    level(ui, scene, each);
}

pub(super) fn level(ui: &mut Ui, scene: &Scene<'_>, each: Standing<'_>) {
    let next = each.level() + 1;
    if each.levels_ready() > 0 {
        if ui
            .compact(&format!("Take level {next}"))
            .accessible_name(format!("Take level {next} for {}", each.name()))
            .clicked()
        {
            take_level(scene, each);
        }
    } else if let Some(ready) = each.level_pending() {
        ui.toned(Tone::Experience, format!("Level {next} at sunrise, {}", scene.date(ready.day())));
    }
}

/// A creature without a class has nothing to choose.
pub(super) fn take_level(scene: &Scene<'_>, each: Standing<'_>) {
    let level = LevelUp { who: each.id, ..LevelUp::default() };
    if each.build().class.is_some() { scene.compose(level) } else { scene.record(level) }
}

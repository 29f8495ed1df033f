//! The pieces of a creature's state that several screens show.

use crate::calendar::Moment;
use crate::campaign::facts::{CareChange, Cure, LevelUp};
use crate::campaign::history::CourseTaken;
use crate::games::Pool;
use crate::rules::Feature;
use crate::rules::healing::{Care, Condition, Status};
use crate::ui::prelude::*;

const MOST_STATUSES: usize = 6;

/// For the share of its hit points that a creature has left.
pub(crate) fn tone_of_health(left: f32) -> Tone {
    if left > 0.5 { Tone::Travel } else { Tone::Wound }
}

pub(crate) fn hit_points(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let (hit_points, most) = (creature.hit_points(), creature.max_hit_points().value);
    let filled = hit_points.value as f32 / most as f32;
    ui.fact_row("Hit points", |ui| {
        scene.explained(ui, hit_points, |left| format!("{} / {}", grouped(left), grouped(most)))
    });
    ui.meter(tone_of_health(filled), filled);
    for Pool { name, left, full: most } in scene.game().pools(creature) {
        let filled = left.value as f32 / most as f32;
        ui.fact_row(name, |ui| {
            scene.explained(ui, left, |left| format!("{} / {}", grouped(left), grouped(most)))
        });
        ui.meter(Tone::Travel, filled);
    }
}

pub(crate) fn experience(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>, name: &str) {
    let (xp, (floor, next)) = (creature.xp(), creature.xp_range());
    let filled = next.map_or(1.0, |next| (xp.value - floor) as f32 / (next - floor).max(1) as f32);
    let next = next.map(|next| format!(" / {}", grouped(next))).unwrap_or_default();
    ui.fact_row(name, |ui| scene.explained(ui, xp, |points| grouped(points) + &next));
    ui.meter(Tone::Experience, filled);
}

/// What is out of the ordinary about it.
pub(crate) fn chips(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::SMALL);
        let start = ui.cursor();
        if creature.condition() != Condition::Conscious {
            ui.chip(Tone::Wound, creature.condition().label());
        }
        if creature.condition() == Condition::Dead {
            return;
        }
        for (tone, name, figure) in
            [(Tone::Wound, "Penalty", creature.penalty()), (Tone::Travel, "Fatigue", creature.fatigue())]
        {
            if figure.value != 0 {
                let chip = ui
                    .chip(tone, format!("{name} {}", signed(figure.value)))
                    .interact(egui::Sense::focusable_noninteractive());
                ui.focus_ring(&chip);
                working::explain(&chip, scene.history, &signed(figure.value), || figure.working);
            }
        }
        for (subject, state) in scene.game().states(creature) {
            ui.chip(subject.into(), state);
        }
        for active in
            creature.statuses().filter(|active| active.status != Status::Penalty).take(MOST_STATUSES)
        {
            let tone = if active.status.is_an_ailment() { Tone::Wound } else { Tone::Craft };
            ui.chip(tone, active.describe(scene.at, scene.history))
                .on_hover_ui(|ui| _ = ui.label(active.meaning(scene.history)));
        }
        for affliction in creature.afflictions() {
            ui.chip(Tone::Wound, capitalised(&affliction.exposure().to));
        }
        for (_, part) in creature.losses() {
            ui.chip(Tone::Muted, capitalised(part));
        }
        let states = [
            (creature.care() != Care::Treated, Tone::Muted, creature.care().label().to_owned()),
            (creature.trip().is_some(), Tone::Travel, "Travelling".to_owned()),
            (creature.open_jobs().any(|job| job.estimate.is_some()), Tone::Craft, "Crafting".to_owned()),
            (creature.open_jobs().any(|job| job.estimate.is_none()), Tone::Craft, "Busy".to_owned()),
            (creature.levels_ready() > 0, Tone::Experience, format!("Level {} ready", creature.level() + 1)),
        ];
        for (_, tone, text) in states.into_iter().filter(|(holds, ..)| *holds) {
            ui.chip(tone, text);
        }
        if ui.cursor() == start {
            ui.chip(Tone::Muted, if creature.is_a_patient() { "Recovering" } else { "Fit" });
        }
    });
}

/// One word for a list, where it is in a bad way.
pub(crate) fn alarm(creature: CreatureAt<'_>) -> Option<(Tone, String)> {
    let urgent = [Status::Dying, Status::Bleeding]
        .into_iter()
        .find(|&status| creature.is_alive() && creature.has(status));
    let word = urgent
        .map(Status::label)
        .or((!creature.can_act()).then(|| creature.condition().label()))
        .or(creature.fast_illness().map(|_| "Poisoned"));
    word.map(|word| (Tone::Wound, word.to_owned()))
}

/// What lies ahead if nobody helps, and how soon.
pub(crate) fn countdown(creature: CreatureAt<'_>) -> Vec<(&'static str, String)> {
    let ahead = creature.countdown().map(|next| {
        [("Unconscious", next.faints), ("Dead", next.dies), ("Beyond healing", next.soul_leaves)]
    });
    let ahead = ahead
        .into_iter()
        .flatten()
        .filter_map(|(what, at)| Some((what, at.filter(|&at| at < Moment::LAST)?)));
    ahead.map(|(what, at)| (what, creature.history.time_left(creature.at, at))).collect()
}

/// The countdown in a line, with first aid at hand.
pub(crate) fn emergency(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    creature.rules().recovery().emergency(ui, scene, creature);
    let ahead: Vec<_> =
        countdown(creature)
            .into_iter()
            .map(|(what, left)| format!("{} in {left}", what.to_lowercase()))
            .chain(creature.fast_illness().map(|(name, due)| {
                format!("{name}: a check in {}", scene.history.time_left(creature.at, due))
            }))
            .collect();
    if ahead.is_empty() {
        return;
    }
    let bandage = Cure::bandage(creature.id);
    let countdown = |ui: &mut Ui| ui.error(ahead.join(", "));
    let first_aid = |ui: &mut Ui| {
        if creature.bleeding() > 0
            && scene.uses(Feature::Healing)
            && creature.why_in_vain(&bandage).is_none()
            && ui.act_on("Bandage", creature.name())
        {
            scene.record(bandage);
        }
    };
    if ui.available_width() > size::CARD + space::WIDE {
        return ui.wrapping_ends(countdown, first_aid);
    }
    countdown(ui);
    first_aid(ui);
}

/// A line for each thing that it is in the middle of, with the date that each ends.
pub(crate) fn doings(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    const MOST_WOUNDS: usize = 3;
    let history = scene.history;
    emergency(ui, scene, creature);
    for wound in creature.wounds().take(MOST_WOUNDS) {
        let heals = creature.prospect_of(wound).heals(|ends| scene.date(ends.day()));
        ui.ends(
            |ui| scene.link(ui, wound.id()),
            |ui| scene.figure(ui, heals, || wound.heals_at(history).working),
        );
    }
    if let more @ 1.. = creature.wounds().skip(MOST_WOUNDS).count() {
        ui.caption(format!("and {}", count(more as i64, "more wound")));
    }
    if let Some(trip) = creature.trip() {
        let whole = trip.whole(history);
        let walked = format!("{} of {} mi", whole.miles_by(scene.at), whole.miles());
        ui.ends(|ui| scene.link(ui, trip.id), |ui| scene.figure(ui, walked, || whole.arrival().working));
    }
    if let Some(hex) = creature.whereabouts() {
        let place = scene.campaign().map().name_of(hex);
        let link = |ui: &mut Ui| {
            if ui.name_link(capitalised(&place)).clicked() {
                scene.go_to(Destination::Hex(hex));
            }
        };
        ui.fact_row("Is at", link);
    }
    if let Some((job, ends)) = creature.open_jobs().next().and_then(|job| Some((job, job.ends_on(history)?)))
    {
        let verb = if job.ready_on().is_some() { "ready" } else { "ruined" };
        ui.ends(
            |ui| scene.link(ui, job.id),
            |ui| scene.explained(ui, ends, |day| format!("{verb} {}", scene.date(day))),
        );
    }
    if let Some(job) = creature.open_jobs().find(|job| job.waits_for(scene.at, history).is_some()) {
        ui.ends(|ui| scene.link(ui, job.id), |ui| _ = ui.toned(Tone::Accent, "waits for bed rest"));
    }
    if let Some(kept_up) = creature.statuses().find(|active| active.status == Status::Concentrating)
        && ui.act_on("Stop concentrating", creature.name())
    {
        scene.record(kept_up.ending(creature.id, history));
    }
    for taken in creature.courses().iter().filter(|taken| taken.period.contains(&scene.at)) {
        course(ui, scene, taken);
    }
    let is_fit_in_bed = creature.care() == Care::BedRest && creature.is_alive() && !creature.is_a_patient();
    if is_fit_in_bed && ui.act_on("Get up", creature.name()) {
        scene.record(CareChange { who: creature.id, care: Care::Treated, injury: None });
    }
    level(ui, scene, creature);
}

fn course(ui: &mut Ui, scene: &Scene<'_>, course: &CourseTaken) {
    let what = |ui: &mut Ui| {
        if ui.name_link(format!("Training {}", course.subject_name)).clicked() {
            scene.reveal(course.id);
        }
    };
    ui.ends(what, |ui| _ = ui.label(format!("ends {}", scene.date(course.period.end.day()))));
}

pub(crate) fn level(ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let next = creature.level() + 1;
    if creature.levels_ready() > 0 {
        if ui
            .compact(&format!("Take level {next}"))
            .accessible_name(format!("Take level {next} for {}", creature.name()))
            .clicked()
        {
            take_level(scene, creature);
        }
    } else if let Some(ready) = creature.level_pending() {
        ui.toned(Tone::Experience, format!("Level {next} at sunrise, {}", scene.date(ready.day())));
    }
}

/// A creature without a class has nothing to choose.
pub(crate) fn take_level(scene: &Scene<'_>, creature: CreatureAt<'_>) {
    let level = LevelUp { who: creature.id, ..LevelUp::default() };
    if creature.fact.class.is_some() { scene.compose(level) } else { scene.record(level) }
}

/// A box and a button, laid out from the right. Once pressed, gives the number if one was typed.
#[expect(clippy::option_option, reason = "not pressed, pressed empty, or pressed with a number")]
pub(crate) fn roll_or_type(ui: &mut Ui, scene: &Scene<'_>, hint: &str, what: &str) -> Option<Option<i64>> {
    let id = ui.make_persistent_id((hint, what));
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let is_pressed = ui.act_on(if typed.is_empty() { "Roll" } else { "Use" }, what);
    let room = egui::vec2(ui.available_width().min(size::CELL), size::CONTROL);
    let field = ui.allocate_ui(room, |ui| ui.text_box(&mut typed, hint)).inner;
    let mut answer = None;
    if is_pressed || was_entered(&field.accessible_name(format!("{hint}: {what}"))) {
        match (!typed.is_empty()).then(|| read_number(&typed)).transpose() {
            Ok(number) => (answer, typed) = (Some(number), String::new()),
            Err(refusal) => scene.report(Err(refusal)),
        }
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    answer
}

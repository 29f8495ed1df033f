//! Journeys made and planned, each with all its changes of course.

use itertools::Itertools;

use super::{changes, log};
use crate::campaign::facts::Journey;
use crate::campaign::history::{Trip, WholeJourney};
use crate::ui::forms::travel::{pace, toll, transport};
use crate::ui::prelude::*;

pub(super) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let history = scene.history;
    // A journey is listed once, under its last part.
    let mut last_parts: Vec<_> = history.trips().filter(|trip| trip.goes_on_as(history).is_none()).collect();
    last_parts.sort_by_key(|trip| std::cmp::Reverse((trip.away.contains(&scene.at), trip.away.start)));
    let Some(chosen) = scene.chosen.journey.and_then(|id| history.trip(id)).or(last_parts.first().copied())
    else {
        return ui.empty_state(
            "No journey yet",
            "Each journey that you set out on keeps its log here.",
            |_| {},
        );
    };
    let chosen = chosen.whole(history);
    let list = |ui: &mut Ui| {
        let is_chosen = |trip: &Trip| chosen.parts().next_back().is_some_and(|last| last.id == trip.id);
        let row = |trip: &&Trip| row(scene, &trip.whole(history), is_chosen(trip));
        if let Some(trip) =
            ui.searchable_chooser("journeys", &last_parts, |trip| trip.whole(history).name(), row)
        {
            scene.choose(trip.id);
        }
    };
    ui.split(size::SIDEBAR + space::WIDE, list, |ui| ui.card(|ui| journey(ui, scene, &chosen)));
}

fn row(scene: &Scene<'_>, whole: &WholeJourney<'_>, is_chosen: bool) -> ListRow {
    let badge = match scene.at {
        at if at < whole.away().start => Some((Tone::Muted, "Planned".to_owned())),
        at if at < whole.away().end => Some((Tone::Travel, "Under way".to_owned())),
        _ => whole.arrives_on().is_none().then(|| (Tone::Muted, "Halted".to_owned())),
    };
    let detail = format!("{} · {} mi", scene.date(whole.away().start.day()), whole.miles());
    ListRow { title: whole.name().to_owned(), detail, badge, is_chosen }
}

fn journey(ui: &mut Ui, scene: &Scene<'_>, whole: &WholeJourney<'_>) {
    let (history, part, days) = (scene.history, whole.part_at(scene.at), whole.days().collect_vec());
    ui.toolbar(|ui| _ = ui.headline(whole.name()), |ui| scene.amend_button(ui, part.id, whole.name()));
    if let Ok(journey) = scene.campaign().get(part.id) {
        travellers(ui, scene, part, journey);
    }
    pace(ui, history, part);
    progress(ui, scene, whole, &toll(days.len(), whole.last(), history));
    for warning in scene.warnings().iter() {
        if whole.parts().any(|trip| trip.id.entry() == warning.entry) {
            ui.warning(warning.describe(history));
        }
    }
    if whole.parts().nth(1).is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.caption("Edit a part");
            for trip in whole.parts() {
                let name = scene.campaign().name(trip.id);
                if ui.compact(&format!("{}: {name}", scene.date(trip.away.start.day()))).clicked() {
                    scene.amend(trip.id);
                }
            }
        });
    }
    ui.horizontal_wrapped(|ui| changes::buttons(ui, scene, part));
    if let Some((id, edited)) = log::show(ui, history, &days) {
        changes::amend(scene, id, edited);
    }
}

/// The miles so far and the day of arrival, over a bar.
pub(super) fn progress(ui: &mut Ui, scene: &Scene<'_>, whole: &WholeJourney<'_>, remark: &str) {
    let (walked, miles) = (whole.miles_by(scene.at), whole.miles());
    let ending = if whole.arrives_on().is_some() { "arrival" } else { "halted" };
    ui.ends(
        |ui| _ = ui.label(format!("{walked} of {miles} miles · {remark}")),
        |ui| scene.explained(ui, whole.arrival(), |day| format!("{ending} {}", scene.date(day))),
    );
    ui.meter(Tone::Travel, walked.share_of(miles));
}

/// Those who are on it now, or at its nearer end, with their own mounts and carts.
fn travellers(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip, journey: &Journey) {
    let today = trip.next_day(scene.at).or(trip.days.last());
    let mut present = journey.clone();
    if let Some(day) = today {
        present.who = day.group.who().collect();
        present.drop_lost_seats();
    }
    scene.links(ui, &present.who);
    let campaign = scene.campaign();
    let mut seats = present.seats.iter().map(|seat| {
        format!("{}: {}", campaign.name(seat.who), transport::how_it_goes(seat, &present, campaign))
    });
    if !present.seats.is_empty() {
        ui.add(egui::Label::new(egui::RichText::new(seats.join(" · ")).small().weak()).truncate());
    }
}

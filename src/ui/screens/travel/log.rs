//! A line for each day of a journey.

use crate::campaign::facts::Journey;
use crate::campaign::history::{TravelDay, Trip};
use crate::rules::Figure;
use crate::rules::travel::{Supplies, Weather};
use crate::ui::prelude::*;

/// Returns the journey as changed, if something about one of its days was.
pub(super) fn show(ui: &mut Ui, history: &History, trip: &Trip) -> Option<Journey> {
    let journey = history.campaign().get(trip.id).ok()?;
    let (mut edited, tires) = (None, crate::ui::forms::travel::goes_by_the_rules(trip, history));
    let has_room = ui.available_width() > size::DIALOG - space::WIDE;
    let columns = [
        Column::Text("Day", if has_room { 1.05 } else { 0.95 }),
        Column::Wide("Ground"),
        Column::Text("Weather", 0.88),
        Column::Figure("Miles", 0.42),
        if tires { Column::Text("Fatigue", 0.55) } else { Column::Text("", 0.0) },
        Column::Wide("Notes"),
    ];
    let columns = &columns[..columns.len() - usize::from(!has_room)];
    ui.table("log", columns, &trip.days, ui.available_height(), |ui, day, column| {
        let date = history.calendar().short_date(day.day, history.now());
        let mut opens_menu = |button| edited = day_menu(&button, journey, day).or(edited.take());
        match column {
            0 => _ = ui.toned(if day.day == history.now().day() { Tone::Accent } else { Tone::Plain }, date),
            1 => _ = ui.muted(ground(trip, day, history)),
            2 => opens_menu(ui.compact(day.weather.label()).accessible_name(format!("Weather on {date}"))),
            3 => trip.march(day, history).into_iter().for_each(|(_, miles)| {
                _ = working::figure(ui, history, miles.value.to_string(), || miles.working)
            }),
            4 if !tires => {}
            4 => fatigue(ui, history, trip.evening_of(day.day, history).collect()),
            _ => {
                opens_menu(ui.icon_button(Icon::StickyNote, &format!("Note on {date}")));
                let written = day.encounter.iter().chain(journey.notes.get(&day.day)).cloned();
                let left = day.supplies.map(|left| stores(left, journey));
                ui.muted(written.chain(left).collect::<Vec<_>>().join(" · "));
            }
        }
    });
    edited
}

/// The first days, to stand beside the map.
pub(super) fn in_brief(ui: &mut Ui, history: &History, trip: &Trip) {
    const MOST_DAYS: usize = 21;
    ui.add_space(space::SMALL);
    ui.section("The road ahead");
    for (number, day) in (1..=MOST_DAYS).zip(&trip.days) {
        ui.ends(
            |ui| {
                ui.label(format!("{number} · {}", history.calendar().short_date(day.day, history.now())));
                ui.muted(ground(trip, day, history));
            },
            |ui| _ = (!day.is_rest()).then(|| ui.label(format!("{} mi", day.miles))),
        );
    }
    if trip.days.len() > MOST_DAYS {
        ui.caption(format!("and {} more, under Day by day", trip.days.len() - MOST_DAYS));
    }
}

fn ground(trip: &Trip, day: &TravelDay, history: &History) -> String {
    let is_lost = history.campaign().get(trip.id).is_ok_and(|journey| journey.lost_days.contains(&day.day));
    let idle = if is_lost { "Lost day" } else { "Rest day" };
    trip.march(day, history).map_or_else(|| idle.to_owned(), |(ground, _)| ground)
}

/// "food 4, no fodder"
fn stores(left: Supplies, journey: &Journey) -> String {
    let stock =
        |what, days| if days < 0 { format!("no {what}") } else { format!("{what} {}", grouped(days)) };
    match journey.supplies {
        Some(Supplies { fodder: 1.., .. }) => {
            format!("{}, {}", stock("food", left.food()), stock("fodder", left.fodder))
        }
        _ => stock("food", left.food()),
    }
}

/// The day's weather, whether it is lost, and its note.
fn day_menu(button: &egui::Response, journey: &Journey, day: &TravelDay) -> Option<Journey> {
    let menu = egui::Popup::from_toggle_button_response(button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(size::ASIDE);
            let (mut edited, mut weather): (_, Weather) = (journey.clone(), day.weather);
            if ui.horizontal(|ui| ui.options(&mut weather)).inner {
                edited.weather.insert(day.day, weather);
            }
            let mut is_lost = journey.lost_days.contains(&day.day);
            if ui.checkbox(&mut is_lost, "The day is lost").changed() {
                edited.lost_days.retain(|&other| other != day.day);
                edited.lost_days.extend(is_lost.then_some(day.day));
            }
            let stored = journey.notes.get(&day.day).cloned().unwrap_or_default();
            let mut note = ui
                .data(|data| data.get_temp(button.id))
                .filter(|_| !button.clicked())
                .unwrap_or(stored.clone());
            let field = ui.search_box(&mut note, "A note on the day");
            if ui.is_visible() && !field.lost_focus() && ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            if field.lost_focus() && note != stored {
                edited.notes.insert(day.day, note.clone());
            }
            ui.data_mut(|data| data.insert_temp(button.id, note));
            (edited != *journey).then(|| ui.close()).map(|()| edited)
        });
    menu?.inner
}

/// That of the most tired, with everyone's in its working.
fn fatigue(ui: &mut Ui, history: &History, travellers: Vec<CreatureAt<'_>>) {
    let Some(worst) = travellers
        .iter()
        .map(CreatureAt::fatigue)
        .min_by_key(|fatigue| fatigue.value)
        .filter(|worst| worst.value < 0)
    else {
        return drop(ui.muted("None"));
    };
    let tired = travellers.iter().filter(|each| each.fatigue().value < 0).count();
    let text = if tired == travellers.len() {
        signed(worst.value)
    } else {
        format!("{} ({tired})", signed(worst.value))
    };
    working::figure(ui, history, text, || {
        travellers.iter().fold(worst.working, |working, each| {
            working.step(each.name().to_owned(), Figure::Signed(each.fatigue().value))
        })
    });
}

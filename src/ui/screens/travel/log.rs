//! A line for each day of a journey.

use crate::campaign::facts::Journey;
use crate::campaign::history::{TravelDay, Trip};
use crate::rules::travel::Weather;
use crate::ui::prelude::*;

/// Returns the journey as changed, if something about one of its days was.
pub(super) fn show(ui: &mut Ui, history: &History, trip: &Trip) -> Option<Journey> {
    let journey = history.campaign().get(trip.id).ok()?;
    let mut edited = None;
    let mut columns = vec![
        Column::Text("Day", 1.05),
        Column::Wide("Ground"),
        Column::Text("Weather", 0.85),
        Column::Figure("Miles", 0.45),
        Column::Text("Fatigue", 0.7),
    ];
    let has_room_for_notes = ui.available_width() > size::DIALOG - space::WIDE;
    columns.extend(has_room_for_notes.then_some(Column::Wide("Notes")));
    ui.table("log", &columns, &trip.days, ui.available_height(), |ui, day, column| {
        let date = history.calendar().short_date(day.day, history.now());
        let idle = if journey.lost_days.contains(&day.day) { "Lost day" } else { "Rest day" };
        match column {
            0 => _ = ui.toned(if day.day == history.now().day() { Tone::Accent } else { Tone::Plain }, date),
            1 => _ = ui.muted(trip.march(day, history).map_or_else(|| idle.to_owned(), |(ground, _)| ground)),
            2 => edited = day_menu(ui, journey, day, &date).or(edited.take()),
            3 => trip.march(day, history).into_iter().for_each(|(_, miles)| {
                _ = working::figure(ui, history, miles.value.to_string(), || miles.working)
            }),
            4 => fatigue(ui, history, trip.evening_of(day.day, history).collect()),
            _ => {
                let food = day.supplies.map(|left| format!("food {}", grouped(left.food())));
                ui.muted(
                    day.encounter
                        .iter()
                        .chain(journey.notes.get(&day.day))
                        .chain(&food)
                        .cloned()
                        .collect::<Vec<_>>()
                        .join(" · "),
                );
            }
        }
    });
    edited
}

/// The day's weather, whether it is lost, and its note.
fn day_menu(ui: &mut Ui, journey: &Journey, day: &TravelDay, date: &str) -> Option<Journey> {
    let button = ui.compact(day.weather.label()).accessible_name(format!("Weather on {date}"));
    let menu = egui::Popup::from_toggle_button_response(&button)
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
            if ui.search_box(&mut note, "A note on the day").lost_focus() && note != stored {
                edited.notes.insert(day.day, note.clone());
            }
            ui.data_mut(|data| data.insert_temp(button.id, note));
            (edited != *journey).then(|| ui.close()).map(|()| edited)
        });
    menu?.inner
}

/// That of the most tired, with everyone's in its working.
fn fatigue(ui: &mut Ui, history: &History, travellers: Vec<Standing<'_>>) {
    let Some(worst) = travellers
        .iter()
        .map(Standing::fatigue)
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
            working.step(each.name().to_owned(), crate::rules::Figure::Signed(each.fatigue().value))
        })
    });
}

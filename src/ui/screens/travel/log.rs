//! A line for each day of a journey.

use crate::calendar::Day;
use crate::campaign::JourneyId;
use crate::campaign::facts::{Journey, Watch};
use crate::campaign::history::{DaySpent, PlaceNames, TravelDay, Trip};
use crate::rules::Figure;
use crate::rules::travel::Weather;
use crate::ui::forms::travel::{counts_fatigue, food};
use crate::ui::prelude::*;

/// Each day comes with the part of the journey that it belongs to. Returns that part as changed,
/// if something about one of its days was.
pub(super) fn show(
    ui: &mut Ui,
    history: &History,
    days: &[(&Trip, &TravelDay)],
) -> Option<(JourneyId, Journey)> {
    let (mut edited, tires) = (None, counts_fatigue(days.first()?.0, history));
    let (has_room, places) =
        (ui.available_width() > size::DIALOG - space::WIDE, PlaceNames::of(history.campaign()));
    let columns = [
        Column::Text("Day", if has_room { 1.05 } else { 0.95 }),
        if has_room { Column::Text("Ground", 1.3) } else { Column::Wide("Ground") },
        Column::Text("Weather", 0.88),
        Column::Figure("Miles", 0.42),
        if tires { Column::Text("Fatigue", 0.55) } else { Column::Text("", 0.0) },
        Column::Wide("Places and notes"),
    ];
    let columns = &columns[..columns.len() - usize::from(!has_room)];
    ui.table("log", columns, days, ui.available_height(), |ui, &(trip, day), column| {
        let Ok(journey) = history.campaign().get(trip.id) else { return };
        let date = history.calendar().short_date(day.day, history.now());
        let mut opens_menu = |button| {
            if let Some(changed) = day_menu(&button, journey, day) {
                edited = Some((trip.id, changed));
            }
        };
        match column {
            0 => _ = ui.toned(if day.day == history.now().day() { Tone::Accent } else { Tone::Plain }, date),
            1 if has_room => _ = ui.muted(trip.ground(day, history)),
            1 => _ = ui.muted(landmark(trip, day, &places, history)),
            2 => opens_menu(ui.compact(day.weather.label()).accessible_name(format!("Weather on {date}"))),
            3 if day.spent == DaySpent::Moving => {
                working::figure(ui, history, day.miles.to_string(), || trip.march(day, history));
            }
            4 if tires => fatigue(ui, history, trip.evening_of(day, history).collect()),
            3 | 4 => {}
            _ => {
                opens_menu(ui.icon_button(Icon::StickyNote, &format!("Note on {date}")));
                let mut notes: Vec<_> =
                    trip.places_on(day.day, &places).into_iter().map(str::to_owned).collect();
                for met in trip.encounters_on(day.day, history) {
                    notes.push(format!(
                        "{}{}",
                        met.what,
                        if met.watch == Watch::Night { ", by night" } else { "" }
                    ));
                    notes.extend(
                        met.outcome.map(|(_, meeting)| meeting.notes.clone()).filter(|text| !text.is_empty()),
                    );
                }
                notes.extend(journey.notes.get(&day.day).cloned());
                notes.extend(day.supplies.map(|left| food::in_words(left, trip.counts_fodder())));
                ui.muted(notes.join(" · "));
            }
        }
    });
    edited
}

/// The places that a day reaches, or else its ground.
fn landmark(trip: &Trip, day: &TravelDay, places: &PlaceNames<'_>, history: &History) -> String {
    let reached = trip.places_on(day.day, places);
    if reached.is_empty() { trip.ground(day, history) } else { reached.join(", ") }
}

/// The first days, to stand beside the map.
pub(super) fn in_brief(ui: &mut Ui, history: &History, trip: &Trip) {
    const MOST_DAYS: usize = 21;
    let places = PlaceNames::of(history.campaign());
    ui.add_space(space::SMALL);
    ui.section("The road ahead");
    for (number, day) in (1..=MOST_DAYS).zip(&trip.days) {
        ui.ends(
            |ui| {
                ui.label(format!("{number} · {}", history.calendar().short_date(day.day, history.now())));
                ui.muted(landmark(trip, day, &places, history));
            },
            |ui| {
                if day.spent == DaySpent::Moving {
                    ui.label(format!("{} mi", day.miles));
                }
            },
        );
    }
    if trip.days.len() > MOST_DAYS {
        ui.caption(format!("and {} more, under Day by day", trip.days.len() - MOST_DAYS));
    }
}

/// Adds a day to a list of them, or takes it out.
fn day_switch(ui: &mut Ui, label: &str, day: Day, days: &mut Vec<Day>, rivals: &mut Vec<Day>) {
    let mut is_listed = days.contains(&day);
    if ui.checkbox(&mut is_listed, label).changed() {
        days.retain(|&other| other != day);
        if is_listed {
            days.push(day);
            rivals.retain(|&other| other != day);
        }
    }
}

/// The day's weather, whether it is rested or lost, and its note.
pub(super) fn day_menu(button: &egui::Response, journey: &Journey, day: &TravelDay) -> Option<Journey> {
    let menu = egui::Popup::from_toggle_button_response(button)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            ui.set_width(size::ASIDE);
            let (mut edited, mut weather): (_, Weather) = (journey.clone(), day.weather);
            if ui.horizontal(|ui| ui.options(&mut weather)).inner {
                edited.weather.insert(day.day, weather);
            }
            day_switch(ui, "They rest in camp", day.day, &mut edited.lost_days, &mut edited.astray_days);
            day_switch(ui, "They are lost", day.day, &mut edited.astray_days, &mut edited.lost_days);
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
            if edited == *journey {
                return None;
            }
            ui.close();
            Some(edited)
        });
    menu?.inner
}

/// That of the most tired, with everyone's in its working.
pub(super) fn fatigue(ui: &mut Ui, history: &History, travellers: Vec<CreatureAt<'_>>) {
    let most_tired = travellers.iter().min_by_key(|traveller| traveller.fatigue_penalty());
    let Some(worst) = most_tired.map(CreatureAt::fatigue).filter(|worst| worst.value < 0) else {
        return drop(ui.muted("None"));
    };
    let tired = travellers.iter().filter(|traveller| traveller.fatigue_penalty() < 0).count();
    let text = if tired == travellers.len() {
        signed(worst.value)
    } else {
        format!("{} ({tired})", signed(worst.value))
    };
    working::figure(ui, history, text, || {
        travellers.iter().fold(worst.working, |working, traveller| {
            working.step(traveller.name().to_owned(), Figure::Signed(traveller.fatigue().value))
        })
    });
}

//! Today on the road: the day's march of each group that is under way, and what it has run into.

use super::{changes, journeys};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Halt, Meeting, MeetingOutcome, Watch};
use crate::campaign::history::{DaySpent, PlaceNames, RoadEncounter, TravelDay, Trip};
use crate::daybook::{Command, Draft};
use crate::dice::Roller;
use crate::ui::forms::travel::{counts_fatigue, food};
use crate::ui::prelude::*;
use crate::ui::screens::Screen;

const MOST_GROUPS: usize = 3;

pub(crate) fn show(ui: &mut Ui, scene: &Scene<'_>) {
    let trips = scene.history.on_the_road(scene.at);
    if trips.is_empty() {
        return;
    }
    ui.section("Today on the road");
    for trip in trips.into_iter().take(MOST_GROUPS) {
        ui.push_id(trip.id, |ui| ui.card(|ui| card(ui, scene, trip)));
    }
    ui.add_space(space::SMALL);
}

fn card(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) {
    let whole = trip.whole(scene.history);
    let today = trip.day(scene.at.day()).or(trip.days.first());
    let number = whole.days().take_while(|(_, day)| day.day <= scene.at.day()).count().max(1);
    let title = |ui: &mut Ui| {
        if ui.title_link(whole.name()).clicked() {
            scene.reveal(trip.id);
        }
    };
    ui.toolbar(title, |ui| {
        if scene.at == scene.history.now()
            && ui.primary("Go on").on_hover_text("To the next sunrise").clicked()
        {
            scene.advance_or_say_why(next_sunrise(scene));
        }
    });
    journeys::progress(ui, scene, &whole, &format!("day {number} of {}", whole.days().count()));
    if let Some(day) = today {
        figures(ui, scene, trip, day);
    }
    place(ui, scene, trip);
    if let Some(met) = trip.open_encounter(scene.at, scene.history) {
        encounter(ui, scene, trip, &met);
    }
    for creature in trip.fallen(scene.at, scene.history) {
        fallen(ui, scene, trip, creature);
    }
    ui.rule();
    ui.horizontal_wrapped(|ui| changes::buttons(ui, scene, trip));
}

fn next_sunrise(scene: &Scene<'_>) -> Moment {
    let sunrise = scene.history.rules_at(scene.at).day.sunrise;
    (scene.at + Span::SECOND).first_day_reaching(sunrise).at(sunrise)
}

/// Food and fatigue are as they will be in the evening.
fn figures(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip, day: &TravelDay) {
    let history = scene.history;
    ui.columns(if counts_fatigue(trip, history) { 5 } else { 4 }, |columns| {
        let headings = ["Ground", "Weather", "Miles today", "Food tonight", "Fatigue"];
        for (ui, heading) in columns.iter_mut().zip(headings) {
            ui.spacing_mut().item_spacing.y = space::HAIR;
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| ui.caption(heading));
        }
        let cell = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), contents);
        };
        cell(&mut columns[0], &mut |ui| _ = ui.label(trip.ground(day, history)));
        cell(&mut columns[1], &mut |ui| {
            let name = format!("Weather on {}", scene.date(day.day));
            let button = ui.compact(day.weather.label()).accessible_name(name);
            if let Ok(journey) = scene.campaign().get(trip.id)
                && let Some(edited) = super::log::day_menu(&button, journey, day)
            {
                changes::amend(scene, trip.id, edited);
            }
        });
        cell(&mut columns[2], &mut |ui| match day.spent {
            DaySpent::Moving => scene.figure(ui, format!("{} mi", day.miles), || trip.march(day, history)),
            _ => _ = ui.muted("None"),
        });
        cell(&mut columns[3], &mut |ui| match day.supplies {
            Some(left) => {
                let tone = if left.food() < 0 { Tone::Wound } else { Tone::Plain };
                ui.toned(tone, capitalised(&food::in_words(left, trip.counts_fodder())));
            }
            None => _ = ui.muted("Not counted"),
        });
        if let Some(ui) = columns.get_mut(4) {
            cell(ui, &mut |ui| super::log::fatigue(ui, history, trip.evening_of(day, history).collect()));
        }
    });
}

fn place(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) {
    let Some(hex) = trip.just_reached(scene.at) else { return };
    let Some(name) = PlaceNames::of(scene.campaign()).at(hex) else { return };
    ui.rule();
    ui.horizontal_wrapped(|ui| {
        ui.icon(Icon::MapPin, Tone::Travel);
        ui.bold(format!("They have reached {name}"));
        if ui.act_on("Open its page", name) {
            scene.open_page(PlaceNames::of(scene.campaign()).page(hex));
        }
        if ui.act_on("Stop here", name) {
            scene.record(Halt { journey: trip.id, hex: Some(hex), ..Halt::default() });
        }
    });
}

fn encounter(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip, met: &RoadEncounter<'_>) {
    let meeting = |outcome| Meeting {
        journey: trip.id,
        day: Some(met.day),
        watch: met.watch,
        what: met.what.clone(),
        outcome,
        notes: String::new(),
    };
    ui.rule();
    ui.horizontal_wrapped(|ui| {
        ui.icon(Icon::Swords, Tone::Accent);
        ui.bold(format!(
            "{}: {}",
            if met.watch == Watch::Day { "On the way" } else { "In the night" },
            met.what
        ));
    });
    ui.horizontal_wrapped(|ui| {
        if ui.secondary("Begin the fight").clicked() {
            let fight = met.fight(changes::still_there(scene, trip), scene.history);
            let drafts =
                vec![Draft::new(scene.at, fight), Draft::new(scene.at, meeting(MeetingOutcome::Fought))];
            let begun = scene.submit(Command::RecordAll(drafts));
            if begun.is_ok() {
                scene.desk().turn_to(Screen::Combat);
            }
            scene.report(begun);
        }
        if ui.secondary("Roll again").clicked()
            && let Ok(journey) = scene.campaign().get(trip.id)
        {
            let mut edited = journey.clone();
            edited.roll_again(met.day, met.watch, &mut Roller::fresh());
            changes::amend(scene, trip.id, edited);
        }
        if ui.secondary("Let it pass").clicked() {
            scene.record(meeting(MeetingOutcome::Passed));
        }
        if ui.secondary("Write what happened").clicked() {
            scene.compose(meeting(MeetingOutcome::Met));
        }
    });
}

fn fallen(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip, creature: CreatureAt<'_>) {
    let name = creature.name();
    ui.rule();
    ui.horizontal_wrapped(|ui| {
        ui.icon(Icon::TriangleAlert, Tone::Wound);
        ui.bold(format!("{name} is {}, and cannot go on", creature.condition().label().to_lowercase()));
        if ui.act_on("Leave behind", name) {
            scene.record(Halt { journey: trip.id, who: vec![creature.id], hex: None });
        }
        if ui.act_on("Carry", name) {
            changes::plan_to_carry(scene, trip, creature.id);
        }
    });
}

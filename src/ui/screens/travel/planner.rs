//! A journey being planned, on the map or as legs, beside its alternatives.

use itertools::Itertools;

use super::log;
use crate::campaign::Id;
use crate::campaign::facts::{Fact, Journey};
use crate::campaign::history::Trip;
use crate::campaign::map::RouteBy;
use crate::daybook::{Command, Draft, Outcome, preview};
use crate::rules::travel::{Hex, Rest, price_of_food};
use crate::ui::composer::Composer;
use crate::ui::forms::travel::{new_leg, toll};
use crate::ui::map::{MapView, Marker, Route, Tool};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;
use crate::words::keywords;

keywords! {
    Pane {
        Map = "map", "Map";
        Days = "days", "Day by day";
        Compare = "compare", "Compare";
    }
}

#[derive(Default)]
pub(super) struct Planner {
    plan: Option<Composer>,
    /// Left open, the map if there is one.
    pane: Option<Pane>,
    map: MapView,
    alternatives: Memo<Command, Vec<(&'static str, Journey, Outcome)>>,
}

impl Planner {
    pub(super) fn begin(&mut self, journey: Journey, scene: &Scene<'_>) {
        (self.plan, self.map.tools.tool) = (Some(Composer::new(Draft::new(scene.at, journey))), Tool::Route);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut plan =
            self.plan.take().unwrap_or_else(|| Composer::new(Draft::new(scene.at, new_journey(scene))));
        plan.follow(scene.at);
        let mut pane = self.pane.unwrap_or(if scene.campaign().map().tiles.is_empty() {
            Pane::Compare
        } else {
            Pane::Map
        });
        let whole = ui.available_rect_before_wrap();
        let edge = whole.right() - (whole.width() * 0.3).max(size::ASIDE + space::WIDE + space::ITEM);
        let mut main = ui
            .new_child(egui::UiBuilder::new().id_salt("main").max_rect(whole.with_max_x(edge - space::PAGE)));
        if main.horizontal(|ui| ui.options(&mut pane)).inner {
            self.pane = Some(pane);
        }
        match (pane, plan.outcome(scene).cloned()) {
            (Pane::Map, outcome) => self.map(&mut main, scene, &mut plan, outcome.as_ref()),
            (Pane::Days, Some(outcome)) => days(&mut main, &mut plan, &outcome),
            (Pane::Compare, Some(_)) => {
                main.scrolling("alternatives", |ui| self.compare(ui, scene, &mut plan))
            }
            _ => _ = main.empty_state(
                "Where to?",
                "Choose the travellers and the way, to see each day’s march, the arrival and the fatigue.",
                None,
            ),
        }
        let mut is_over = false;
        ui.new_child(egui::UiBuilder::new().id_salt("aside").max_rect(whole.with_min_x(edge))).scrolling(
            "plan",
            |ui| {
                if pane == Pane::Map {
                    self.map.tools.chooser(ui);
                }
                ui.card(|ui| {
                    if pane == Pane::Map && self.map.tools.tool != Tool::Route {
                        self.map.tools.panel(ui, scene)
                    } else {
                        is_over = fields(ui, scene, &mut plan)
                    }
                });
            },
        );
        self.plan = (!is_over).then_some(plan);
    }

    fn map(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer, outcome: Option<&Outcome>) {
        let Fact::Journey(journey) = &mut plan.draft.fact else { return };
        let parties = scene.history.party(scene.at).filter_map(|each| each.last_trip());
        let trips: Vec<_> = scene
            .history
            .trips()
            .filter(|trip| trip.away.contains(&scene.at))
            .chain(parties)
            .unique_by(|trip| trip.id)
            .collect();
        let mut routes: Vec<_> = trips
            .iter()
            .filter(|trip| trip.away.contains(&scene.at))
            .filter_map(|trip| route(trip, scene.history, Tone::Muted))
            .collect();
        let begun =
            Route { hexes: journey.from.into_iter().collect(), camps: Vec::new(), tone: Tone::Travel };
        routes.push(
            outcome
                .and_then(|outcome| route(planned(outcome)?, &outcome.history, Tone::Travel))
                .unwrap_or(begun),
        );
        let marker = |trip: &&Trip| {
            let name = if trip.away.contains(&scene.at) {
                scene.campaign().name(trip.id)
            } else {
                &scene.campaign().party().name
            };
            Some(Marker {
                place: trip.place_after(trip.miles_by(scene.at), scene.history)?,
                name: name.to_owned(),
            })
        };
        if let Some(hex) = self.map.show(ui, scene, &routes, &trips.iter().filter_map(marker).collect_vec()) {
            add_stop(journey, hex);
        }
    }

    fn compare(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer) {
        let command = plan.command(scene.history);
        let (Command::Record(draft), Fact::Journey(journey)) = (&command, &mut plan.draft.fact) else {
            return;
        };
        let outcomes = self.alternatives.get(scene.history, &command, || {
            let named = |other: &Journey| Journey {
                name: draft.fact.name().unwrap_or_default().to_owned(),
                ..other.clone()
            };
            let outcome = |other: &Journey| {
                preview(Command::Record(Draft::new(draft.at, named(other))), scene.history).ok()
            };
            alternatives(journey)
                .into_iter()
                .filter_map(|(name, other)| outcome(&other).map(|outcome| (name, other, outcome)))
                .collect()
        });
        ui.card_grid(outcomes.len(), size::CARD - space::CARD, |ui, index| {
            let (name, other, outcome) = &outcomes[index];
            ui.toolbar(
                |ui| _ = ui.title(*name),
                |ui| {
                    if index > 0 && ui.act_on("Choose", name) {
                        *journey = other.clone();
                    }
                },
            );
            planned(outcome).into_iter().for_each(|trip| summary(ui, trip, outcome));
        });
    }
}

/// Returns whether the plan is done with.
fn fields(ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer) -> bool {
    let mut is_over = false;
    ui.toolbar(|ui| _ = ui.title("Plan a journey"), |ui| is_over = ui.compact("Start over").clicked());
    plan.fields(ui, scene);
    plan.consequences(ui, scene);
    let has_a_way = matches!(&plan.draft.fact, Fact::Journey(journey) if journey.to.is_some() || !journey.legs.is_empty());
    plan.obstacle(scene).filter(|_| has_a_way).into_iter().for_each(|obstacle| ui.error(obstacle));
    ui.toolbar(|_| {}, |ui| is_over |= plan.submit_button(ui, scene));
    is_over
}

fn days(ui: &mut Ui, plan: &mut Composer, outcome: &Outcome) {
    let edited = planned(outcome).and_then(|trip| ui.card(|ui| log::show(ui, &outcome.history, trip)));
    if let (Some(edited), Fact::Journey(journey)) = (edited, &mut plan.draft.fact) {
        (journey.weather, journey.lost_days, journey.notes) =
            (edited.weather, edited.lost_days, edited.notes);
    }
}

/// Those who are at hand, from where they last were.
fn new_journey(scene: &Scene<'_>) -> Journey {
    let at_hand: Vec<_> =
        scene.history.party(scene.at).filter(|each| each.trip().is_none() && each.is_alive()).collect();
    let from = at_hand.iter().find_map(|each| each.last_trip()?.parting(scene.at, scene.history).hex);
    let legs = if scene.campaign().map().tiles.is_empty() { vec![new_leg()] } else { Vec::new() };
    Journey { who: at_hand.iter().map(|each| each.id).collect(), from, legs, ..Journey::default() }
}

/// The first click is the start and the latest is the goal; those between are waypoints.
fn add_stop(journey: &mut Journey, hex: Hex) {
    (journey.legs, journey.turn_back) = (Vec::new(), false);
    match (journey.from, journey.to) {
        (None, _) => journey.from = Some(hex),
        (_, Some(to)) if to == hex => journey.to = journey.via.pop(),
        (Some(from), None) if from == hex => journey.from = None,
        _ => journey.via.extend(journey.to.replace(hex)),
    }
}

fn planned(outcome: &Outcome) -> Option<&Trip> {
    outcome.history.trip(Id::new(outcome.entry?))
}

fn route(trip: &Trip, history: &History, tone: Tone) -> Option<Route> {
    let journey = history.campaign().get(trip.id).ok()?;
    let nights = trip
        .days
        .iter()
        .enumerate()
        .take(trip.days.len().saturating_sub(1))
        .filter(|(_, day)| !day.is_rest());
    let camps = nights
        .filter_map(|(index, day)| Some((index + 1, trip.place_after(day.walked(), history)?)))
        .collect();
    Some(Route {
        hexes: [journey.from?].into_iter().chain(journey.legs.iter().filter_map(|leg| leg.hex)).collect(),
        camps,
        tone,
    })
}

/// The plan itself, and the same with one thing changed.
fn alternatives(plan: &Journey) -> Vec<(&'static str, Journey)> {
    let rest = if plan.rest == Rest::PressOn {
        ("Resting", Rest::EverySeventhDay)
    } else {
        ("Pressing on", Rest::PressOn)
    };
    let route = if plan.route == RouteBy::Fastest {
        ("The short cut", RouteBy::Shortest)
    } else {
        ("The fastest way", RouteBy::Fastest)
    };
    let riders = plan.seats.iter().filter(|seat| seat.rides.is_some()).cloned().collect();
    let alternatives = [
        Some(("As planned", plan.clone())),
        Some((rest.0, Journey { rest: rest.1, ..plan.clone() })),
        plan.to.map(|_| (route.0, Journey { route: route.1, legs: Vec::new(), ..plan.clone() })),
        plan.vehicles
            .first()
            .map(|_| ("Without vehicles", Journey { vehicles: Vec::new(), seats: riders, ..plan.clone() })),
        plan.seats
            .first()
            .map(|_| ("All on foot", Journey { vehicles: Vec::new(), seats: Vec::new(), ..plan.clone() })),
    ];
    alternatives.into_iter().flatten().collect()
}

fn summary(ui: &mut Ui, trip: &Trip, outcome: &Outcome) {
    let history = &*outcome.history;
    let date = |day| history.calendar().short_date(day, history.now());
    ui.bold(toll(trip, history));
    ui.fact_row(format!("{} miles, arriving", trip.miles()), |ui| {
        _ = working::figure(ui, history, date(trip.arrives_on()), || trip.arrival(history).working)
    });
    ui.fact_row(format!("Food for {}", count(trip.food_needed(), "day")), |ui| {
        _ = ui.label(history.coins().show(price_of_food(trip.food_needed())))
    });
    if let Some(fit) = history.everyone_fit(trip.away.start) {
        ui.fact_row("Everyone is fit", |ui| {
            _ = working::figure(ui, history, date(fit.value.day()), || fit.working)
        });
    }
    for job in trip.evening_of(trip.away.start.day(), history).filter_map(|each| each.open_jobs().next()) {
        job.ready_on().into_iter().for_each(|ready| {
            ui.fact_row(history.campaign().name(job.id), |ui| _ = ui.label(format!("ready {}", date(ready))))
        });
    }
    crate::ui::notice::warning_list(ui, &outcome.warnings);
}

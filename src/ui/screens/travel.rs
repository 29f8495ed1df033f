//! Journeys made and planned, each with its log, and the planner.

use crate::campaign::Id;
use crate::campaign::facts::{Fact, Journey};
use crate::campaign::history::Trip;
use crate::daybook::{Command, Draft, Outcome, preview};
use crate::rules::travel::Rest;
use crate::ui::composer::Composer;
use crate::ui::forms::travel::{new_leg, toll, weather};
use crate::ui::memo::Memo;
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Travel {
    plan: Option<Composer>,
    /// The plan with each way of resting.
    alternatives: Memo<Command, Vec<(Rest, Outcome)>>,
}

impl Travel {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let mut trips: Vec<_> = scene.history.trips().collect();
        trips.sort_by_key(|trip| std::cmp::Reverse(trip.away.start));
        let chosen = scene.chosen.journey.and_then(|id| scene.history.trip(id)).or(trips.first().copied());
        if self.plan.is_some() || chosen.is_none() {
            return self.planner(ui, scene, chosen.is_some());
        }
        let list = |ui: &mut Ui| {
            if ui.primary("Plan a journey").clicked() {
                self.plan = Some(new_plan(scene));
            }
            let is_chosen = |trip: &Trip| chosen.is_some_and(|chosen| chosen.id == trip.id);
            ui.chooser("journeys", &trips, |trip| row(scene, trip, is_chosen(trip)))
                .into_iter()
                .for_each(|trip| scene.choose(trip.id));
        };
        ui.split(size::LIST, list, |ui| {
            chosen.into_iter().for_each(|trip| ui.card(|ui| journey(ui, scene, trip)))
        });
    }

    fn planner(&mut self, ui: &mut Ui, scene: &Scene<'_>, can_cancel: bool) {
        let mut plan = self.plan.take().unwrap_or_else(|| new_plan(scene));
        plan.follow(scene.at);
        let mut is_over = false;
        let width = (ui.available_width() * 0.38).max(size::NOTICE);
        let outcome = plan.outcome(scene).cloned();
        let mut edited = None;
        let fields = |ui: &mut Ui| {
            ui.section("Plan a journey");
            ui.scrolling("plan", |ui| {
                ui.card(|ui| {
                    plan.fields(ui, scene);
                    self.compare(ui, scene, &plan);
                    plan.consequences(ui, scene);
                    ui.toolbar(
                        |_| {},
                        |ui| {
                            is_over = plan.submit_button(ui, scene)
                                | (can_cancel && ui.secondary("Cancel").clicked())
                        },
                    );
                });
            });
        };
        ui.split(width, fields, |ui| {
            ui.section("Day by day");
            match outcome.as_ref().and_then(|outcome| Some((planned_trip(outcome)?, &outcome.history))) {
                Some((trip, history)) => edited = ui.card(|ui| log(ui, history, trip)),
                None => _ = ui.empty_state("Where to?", "Choose the travellers and give the miles, to see each day’s march, the arrival and the fatigue.", None),
            }
        });
        if let (Some(edited), Fact::Journey(journey)) = (edited, &mut plan.draft.fact) {
            journey.weather = edited.weather;
        }
        self.plan = (!is_over).then_some(plan);
    }

    fn compare(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &Composer) {
        let command = plan.command(scene.history);
        let with_rest = |rest| {
            let Command::Record(Draft { at, fact: Fact::Journey(journey), .. }) = command.clone() else {
                return None;
            };
            Some((
                rest,
                preview(Command::Record(Draft::new(at, Journey { rest, ..journey })), scene.history).ok()?,
            ))
        };
        for (rest, outcome) in self
            .alternatives
            .get(scene.history, &command, || Rest::ALL.iter().copied().filter_map(with_rest).collect())
        {
            let Some(trip) = planned_trip(outcome) else { continue };
            ui.rule();
            ui.fact_row(rest.label(), |ui| {
                _ = working::figure(ui, &outcome.history, toll(trip, &outcome.history), || {
                    trip.arrival(&outcome.history).working
                })
            });
        }
    }
}

fn new_plan(scene: &Scene<'_>) -> Composer {
    let at_hand = scene
        .history
        .party(scene.at)
        .filter(|each| each.trip().is_none() && each.condition() != crate::rules::healing::Condition::Dead);
    Composer::new(Draft::new(
        scene.at,
        Journey { who: at_hand.map(|each| each.id).collect(), legs: vec![new_leg()], ..Journey::default() },
    ))
}

fn planned_trip(outcome: &Outcome) -> Option<&Trip> {
    outcome.history.trip(Id::new(outcome.entry?))
}

fn row(scene: &Scene<'_>, trip: &Trip, is_chosen: bool) -> ListRow {
    let badge = match scene.at {
        at if at < trip.away.start => Some((Tone::Muted, "Planned".to_owned())),
        at if at < trip.away.end => Some((Tone::Travel, "Under way".to_owned())),
        _ => None,
    };
    let detail = format!("{} · {} mi", scene.date(trip.away.start.day()), trip.miles());
    ListRow { title: scene.campaign().name(trip.id).to_owned(), detail, badge, is_chosen }
}

fn journey(ui: &mut Ui, scene: &Scene<'_>, trip: &Trip) {
    let (name, history) = (scene.campaign().name(trip.id), scene.history);
    ui.toolbar(|ui| _ = ui.headline(name), |ui| scene.amend_button(ui, trip.id, name));
    ui.muted(format!(
        "{} sets the pace at {} ft. In all, {}.",
        scene.campaign().name(trip.slowest),
        trip.speed,
        toll(trip, history)
    ));
    let walked = format!("{} of {} miles", trip.miles_by(scene.at), trip.miles());
    ui.ends(
        |ui| _ = ui.label(walked),
        |ui| scene.explained(ui, trip.arrival(history), |day| format!("arrival {}", scene.date(day))),
    );
    ui.meter(Tone::Travel, (f64::from(trip.miles_by(scene.at)) / f64::from(trip.miles())) as f32);
    if let (Some(edited), Ok(entry)) = (log(ui, history, trip), scene.campaign().entry(trip.id)) {
        scene.run(Command::Amend(entry.id, Draft { fact: edited.into(), ..Draft::of(entry) }));
    }
}

/// A line for each day; returns the journey as changed, if a day's weather was.
fn log(ui: &mut Ui, history: &History, trip: &Trip) -> Option<Journey> {
    let journey = history.campaign().get(trip.id).ok()?;
    let mut edited = None;
    let columns = [
        Column::Text("Day", 1.05),
        Column::Wide("Ground"),
        Column::Text("Weather", 0.85),
        Column::Figure("Miles", 0.45),
        Column::Wide("Fatigue"),
    ];
    ui.table("log", &columns, &trip.days, ui.available_height(), |ui, day, column| {
        let date = history.calendar().short_date(day.day, history.now());
        match (column, trip.march(day, history)) {
            (0, _) => {
                _ = ui.toned(if day.day == history.now().day() { Tone::Accent } else { Tone::Plain }, date)
            }
            (1, march) => _ = ui.muted(march.map_or_else(|| "Rest day".to_owned(), |(ground, _)| ground)),
            (2, Some(_)) => edited = weather(ui, journey, day.day, &date).or(edited.take()),
            (3, Some((_, miles))) => {
                _ = working::figure(ui, history, miles.value.to_string(), || miles.working)
            }
            (4, _) => fatigue(ui, history, trip.evening_of(day.day, history).collect()),
            _ => {}
        }
    });
    edited
}

fn fatigue(ui: &mut Ui, history: &History, travellers: Vec<Standing<'_>>) {
    let mut tired: Vec<_> = travellers
        .iter()
        .map(|each| (each.name(), each.fatigue()))
        .filter(|(_, fatigue)| fatigue.value < 0)
        .collect();
    if tired.len() > 1
        && tired.len() == travellers.len()
        && tired.iter().all(|(_, fatigue)| fatigue.value == tired[0].1.value)
    {
        tired = vec![("All", tired[0].1.clone())];
    }
    if tired.is_empty() {
        ui.muted("None");
    }
    for (name, fatigue) in tired {
        working::figure(ui, history, format!("{name} {}", signed(fatigue.value)), || fatigue.working);
    }
}

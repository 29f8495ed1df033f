//! A plan beside the same plan with one thing changed.

use itertools::Itertools;

use super::planner::planned;
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, Journey};
use crate::campaign::history::Trip;
use crate::campaign::map::RouteBy;
use crate::daybook::{Command, Draft, Outcome, preview};
use crate::ui::composer::Composer;
use crate::ui::forms::travel::{food, slowest, toll};
use crate::ui::memo::Memo;
use crate::ui::notice::warning_list;
use crate::ui::prelude::*;

/// Wounds or jobs listed on one card.
const MOST_ROWS: usize = 5;

#[derive(Default)]
pub(super) struct Comparison(Memo<Command, Vec<(&'static str, Journey, Outcome)>>);

impl Comparison {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer) {
        let command = plan.command(scene.history);
        let (Command::Record(draft), Fact::Journey(journey)) = (&command, &mut plan.draft.fact) else {
            return;
        };
        let outcomes = self.0.get(scene.history, &command, || {
            let outcome = |other: &Journey| {
                let named =
                    Journey { name: draft.fact.name().unwrap_or_default().to_owned(), ..other.clone() };
                preview(Command::Record(Draft::new(draft.at, named)), scene.history).ok()
            };
            alternatives(journey, draft.at, scene.history)
                .filter_map(|(name, other)| outcome(&other).map(|outcome| (name, other, outcome)))
                .collect()
        });
        ui.card_grid(outcomes.len(), size::SIDEBAR + space::WIDE, |ui, index| {
            let (name, other, outcome) = &outcomes[index];
            ui.toolbar(
                |ui| _ = ui.title(*name),
                |ui| {
                    if index > 0 && ui.act_on("Choose", name) {
                        **journey = other.clone();
                    }
                },
            );
            if let Some((trip, history)) = planned(outcome) {
                summary(ui, trip, history);
                effects(ui, trip, history);
            }
            // The plan's own warnings stand beside its form.
            let is_new = |warning: &&String| !outcomes[0].2.warnings.contains(warning);
            warning_list(ui, &outcome.warnings.iter().filter(is_new).cloned().collect_vec());
        });
    }
}

fn alternatives(
    plan: &Journey,
    at: Moment,
    history: &History,
) -> impl Iterator<Item = (&'static str, Journey)> {
    let (way, route) = match plan.route {
        RouteBy::Fastest => ("The short cut", RouteBy::Shortest),
        RouteBy::Shortest => ("The fastest way", RouteBy::Fastest),
    };
    let seated = |seats| Journey { vehicles: Vec::new(), seats, ..plan.clone() };
    let riders = plan.seats.iter().filter(|seat| seat.rides.is_some()).cloned().collect_vec();
    let alternatives = [
        plan.to.map(|_| (way, Journey { route, legs: Vec::new(), ..plan.clone() })),
        plan.mounted(at, history).map(|mounted| ("Mounted", mounted)),
        (!plan.vehicles.is_empty() && !riders.is_empty()).then(|| ("No vehicles", seated(riders))),
        plan.seats.first().map(|_| ("All on foot", seated(Vec::new()))),
    ];
    let by_the_game = history.rules_at(at).marching().variants(plan);
    [("As planned", plan.clone())].into_iter().chain(by_the_game).chain(alternatives.into_iter().flatten())
}

fn summary(ui: &mut Ui, trip: &Trip, history: &History) {
    let arrives = history.calendar().short_date(trip.arrives_on(), history.now());
    ui.bold(toll(trip.days.len(), trip, history));
    ui.fact_row("Arrives", |ui| _ = working::figure(ui, history, arrives, || trip.arrival(history).working));
    ui.fact_row("Distance", |ui| _ = ui.label(format!("{} mi", trip.miles())));
    slowest(ui, history, trip);
    food::estimate(ui, history, trip);
}

/// When the travellers' wounds heal and their work is done, if they go this way.
fn effects(ui: &mut Ui, trip: &Trip, history: &History) {
    let date = |day| history.calendar().short_date(day, history.now());
    let travellers = history.campaign().get(trip.id).into_iter().flat_map(|journey| &journey.who);
    let travellers = travellers.filter_map(|&who| history.creature_at(who, trip.away.start)).collect_vec();
    let wounds = travellers
        .iter()
        .flat_map(|traveller| traveller.wounds().map(move |wound| (traveller, wound)))
        .map(|(traveller, wound)| {
            (wound.injury().name.as_str(), traveller.prospect_of(wound).heals(|ends| date(ends.day())))
        });
    let jobs = travellers.iter().flat_map(CreatureAt::open_jobs).unique_by(|job| job.id).filter_map(|job| {
        let ready = job.ready_on().map(|day| format!("ready {}", date(day)));
        Some((
            history.campaign().name(job.id),
            ready.or(job.ruined_on().map(|day| format!("ruined {}", date(day))))?,
        ))
    });
    for (index, (name, when)) in wounds.take(MOST_ROWS).chain(jobs.take(MOST_ROWS)).enumerate() {
        if index == 0 {
            ui.rule();
        }
        ui.fact_row(name, |ui| _ = ui.caption(when));
    }
}

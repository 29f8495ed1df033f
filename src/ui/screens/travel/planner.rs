//! A journey being planned, on the map or as legs.

use itertools::Itertools;

use super::compare::Comparison;
use super::{Tab, log, routes};
use crate::campaign::Id;
use crate::campaign::facts::{Fact, Journey, Role};
use crate::campaign::history::Trip;
use crate::daybook::{Draft, Outcome};
use crate::rules::travel::{Hex, Supplies};
use crate::ui::composer::Composer;
use crate::ui::forms::travel::{food, new_leg};
use crate::ui::map::{MapView, Tool};
use crate::ui::prelude::*;

#[derive(Default)]
pub(super) struct Planner {
    plan: Option<Composer>,
    /// The plan as it was offered. Until it is changed, it keeps up with the party.
    offered: Journey,
    /// The food that was last packed for the plan. Until it is changed, it keeps up with the plan.
    packed: Supplies,
    pub(super) map: MapView,
    comparison: Comparison,
    /// Of the verdict and the buttons, which stay in sight while the form scrolls above them.
    foot_height: f32,
}

impl Planner {
    pub(super) fn begin(&mut self, journey: Journey, scene: &Scene<'_>) {
        (self.plan, self.map.tools.tool) = (Some(Composer::new(Draft::new(scene.at, journey))), Tool::Route);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, tab: Tab) {
        let stale = std::mem::replace(&mut self.offered, new_journey(scene));
        let offered = || Draft::new(scene.at, self.offered.clone());
        let mut plan = self.plan.take().unwrap_or_else(|| Composer::new(offered()));
        if stale != self.offered && is_untouched(&plan.draft.fact, &stale, self.packed) {
            plan.draft.fact = offered().fact;
        }
        plan.follow(scene.at);
        self.pack(&mut plan, scene);
        let whole = ui.available_rect_before_wrap();
        let edge = whole.right() - (whole.width() * 0.3).max(size::ASIDE + space::WIDE + space::ITEM);
        let mut part = |name, rect| ui.new_child(egui::UiBuilder::new().id_salt(name).max_rect(rect));
        let (mut main, mut aside) =
            (part("main", whole.with_max_x(edge - space::CARD)), part("aside", whole.with_min_x(edge)));
        match (tab, plan.outcome(scene).cloned()) {
            (Tab::Map, outcome) => self.map(&mut main, scene, &mut plan, outcome.as_ref()),
            (Tab::Days, Some(outcome)) => days(&mut main, &mut plan, &outcome),
            (_, Some(_)) => main.scrolling("alternatives", |ui| self.comparison.show(ui, scene, &mut plan)),
            (_, None) => {
                let purpose = "Choose the travellers and the route, to see each day’s march and the arrival.";
                main.empty_state("Where to?", purpose, |_| {});
            }
        }
        let mut is_over = false;
        if tab == Tab::Map && self.map.tools.tool != Tool::Route {
            aside.scrolling("tool", |ui| ui.card(|ui| self.map.tools.panel(ui, scene)));
        } else {
            is_over = aside.card(|ui| self.form(ui, scene, &mut plan, tab));
        }
        self.plan = (!is_over).then_some(plan);
    }

    /// Food that the game master has not typed is what the plan needs.
    fn pack(&mut self, plan: &mut Composer, scene: &Scene<'_>) {
        let at = plan.draft.at;
        let Some((trip, _)) = plan.outcome(scene).and_then(planned) else { return };
        let needed = trip.supplies_needed(scene.history.rules_at(at));
        let Fact::Journey(journey) = &mut plan.draft.fact else { return };
        let Some(supplies) =
            journey.supplies.filter(|&supplies| supplies == self.packed || supplies == Supplies::default())
        else {
            return;
        };
        self.packed = Trip::leftovers(&journey.who, at, scene.history).topped_up_to(needed);
        if supplies != self.packed {
            food::pack(journey, self.packed, at, scene.history);
        }
    }

    fn map(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer, outcome: Option<&Outcome>) {
        let Fact::Journey(journey) = &mut plan.draft.fact else { return };
        let mut routes = routes::under_way(scene);
        routes.push(routes::planned(journey, outcome.and_then(planned)));
        if let Some(hex) = self.map.show(ui, scene, &routes, &routes::markers(scene)) {
            add_stop(journey, hex);
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether the plan is done with.
    fn form(&mut self, ui: &mut Ui, scene: &Scene<'_>, plan: &mut Composer, tab: Tab) -> bool {
        let Fact::Journey(journey) = plan.draft.fact.clone() else { return true };
        ui.title(heading(&journey, scene));
        let room = ui.available_height() - self.foot_height - ui.spacing().item_spacing.y;
        ui.allocate_ui(egui::vec2(ui.available_width(), room.max(size::CELL)), |ui| {
            ui.scrolling("plan", |ui| {
                plan.fields(ui, scene);
                if let Some((trip, history)) =
                    plan.outcome(scene).and_then(planned).filter(|_| tab == Tab::Map)
                {
                    log::in_brief(ui, history, trip);
                }
            });
        });
        let mut is_over = false;
        let foot = ui.scope(|ui| {
            plan.consequences(ui, scene);
            if let Some(obstacle) = plan.obstacle(scene) {
                ui.rule();
                match next_step(&journey) {
                    Some(step) => _ = ui.muted(step),
                    None => ui.error(obstacle),
                }
            }
            let mut sets_out = false;
            ui.toolbar(
                |ui| is_over = ui.secondary("Start over").clicked(),
                |ui| sets_out = plan.submit_button(ui, scene),
            );
            is_over |= sets_out;
        });
        let height = foot.response.rect.height();
        if (std::mem::replace(&mut self.foot_height, height) - height).abs() > 0.5 {
            ui.ctx().request_discard("the plan's foot has a new height");
        }
        is_over
    }
}

fn heading(journey: &Journey, scene: &Scene<'_>) -> String {
    let name = |hex| scene.campaign().map().name_of(hex);
    match (journey.from, journey.to, journey.continues) {
        (Some(from), Some(to), _) => capitalised(&format!("{} to {}", name(from), name(to))),
        (.., Some(_)) if journey.turn_back => "Turn back".to_owned(),
        (.., Some(_)) => "Go on from here".to_owned(),
        (Some(from), ..) => format!("From {}", name(from)),
        _ => "Plan a journey".to_owned(),
    }
}

/// What to do about a plan that is only unfinished, and not at fault.
fn next_step(journey: &Journey) -> Option<&'static str> {
    match (journey.from, journey.to) {
        _ if journey.who.is_empty() => Some("Choose the travellers."),
        _ if !journey.legs.is_empty() || journey.continues.is_some() => None,
        (None, _) => Some("Click the map where the journey starts."),
        (_, None) => Some("Click any waypoints, and then the goal. A second click takes a stop back."),
        _ => None,
    }
}

fn days(ui: &mut Ui, plan: &mut Composer, outcome: &Outcome) {
    let Some((trip, history)) = planned(outcome) else { return };
    let days: Vec<_> = trip.days.iter().map(|day| (trip, day)).collect();
    if let (Some((_, edited)), Fact::Journey(journey)) =
        (ui.card(|ui| log::show(ui, history, &days)), &mut plan.draft.fact)
    {
        (journey.weather, journey.notes) = (edited.weather, edited.notes);
        (journey.lost_days, journey.astray_days) = (edited.lost_days, edited.astray_days);
    }
}

/// Whether a plan is as it was offered, but for the food that was packed for it.
fn is_untouched(plan: &Fact, offered: &Journey, packed: Supplies) -> bool {
    let Fact::Journey(plan) = plan else { return false };
    let (paid, payer, paying_party) = (plan.paid, plan.payer, plan.paying_party);
    let supplies = offered.supplies.map(|_| packed);
    **plan == *offered || **plan == Journey { supplies, paid, payer, paying_party, ..offered.clone() }
}

/// Those who are at hand with their animals, from where they last were, and with the habits of
/// the last journey.
fn new_journey(scene: &Scene<'_>) -> Journey {
    let (history, campaign) = (scene.history, scene.campaign());
    let is_at_hand = |candidate: &CreatureAt<'_>| candidate.trip().is_none() && candidate.is_alive();
    let mut at_hand: Vec<_> = history.party(scene.at).filter(is_at_hand).collect();
    let last_trip = at_hand.iter().filter_map(CreatureAt::last_trip).max_by_key(|trip| trip.away.end);
    let none = Journey::default();
    let last = last_trip.and_then(|trip| campaign.get(trip.id).ok()).unwrap_or(&none);
    for traveller in last_trip.and_then(|trip| trip.days.last()).iter().flat_map(|day| day.group.who()) {
        let came_along = |animal: &CreatureAt<'_>| {
            animal.fact.role == Role::Animal
                && animal.last_trip().map(|trip| trip.id) == last_trip.map(|trip| trip.id)
        };
        at_hand.extend(scene.creature_at(traveller).filter(came_along).filter(is_at_hand));
    }
    // Only those who are at its start can set out.
    let from = at_hand
        .iter()
        .filter_map(CreatureAt::whereabouts)
        .counts()
        .into_iter()
        .max_by_key(|&(hex, number)| (number, hex))
        .map(|(hex, _)| hex);
    at_hand.retain(|traveller| traveller.whereabouts().is_none_or(|hex| Some(hex) == from));
    // Where no rule sets a pace, the last one that was typed is the likeliest.
    let last_pace = || campaign.all::<Journey>().rev().find_map(|(_, _, journey)| journey.daily_miles);
    let mut journey = Journey {
        who: at_hand.iter().map(|candidate| candidate.id).collect(),
        daily_miles: (!history.rules_at(scene.at).marching().sets_a_pace())
            .then(|| last_pace().unwrap_or(new_leg(history).miles)),
        from,
        legs: if campaign.map().tiles.is_empty() { vec![new_leg(history)] } else { Vec::new() },
        seats: last.seats.clone(),
        vehicles: last.vehicles.clone(),
        supplies: (last.supplies.is_some() || last.shares_stores).then(Supplies::default),
        roll_weather: last.roll_weather,
        check_encounters: last.check_encounters,
        check_nights: last.check_nights,
        game_tables: true,
        ..Journey::default()
    };
    journey.drop_lost_seats();
    journey
}

/// The first click is the start and the latest is the goal; those between are waypoints.
fn add_stop(journey: &mut Journey, hex: Hex) {
    (journey.legs, journey.turn_back) = (Vec::new(), false);
    match (journey.from, journey.to) {
        (None, _) => journey.from = Some(hex),
        (_, Some(to)) if to == hex => journey.to = journey.via.pop(),
        (Some(from), None) if from == hex => journey.from = None,
        _ if journey.via.contains(&hex) => journey.via.retain(|&other| other != hex),
        _ => journey.via.extend(journey.to.replace(hex)),
    }
}

/// The journey that a preview records, and the campaign as it would then be.
pub(super) fn planned(outcome: &Outcome) -> Option<(&Trip, &History)> {
    Some((outcome.history.trip(Id::new(outcome.entry?))?, &outcome.history))
}

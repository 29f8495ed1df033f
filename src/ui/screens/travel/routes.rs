//! Journeys as the map shows them.

use itertools::Itertools;

use crate::campaign::facts::Journey;
use crate::campaign::history::{DaySpent, Trip};
use crate::ui::map::{Marker, Route};
use crate::ui::prelude::*;

fn route(trip: &Trip, history: &History) -> Option<Route> {
    let way = trip.route(history.campaign());
    let nights = (1..trip.days.len()).zip(&trip.days).filter(|(_, day)| day.spent == DaySpent::Moving);
    Some(Route {
        hexes: [way.from?].into_iter().chain(way.legs.iter().filter_map(|leg| leg.hex)).collect(),
        camps: nights
            .filter_map(|(number, day)| Some((number, trip.place_after(day.walked(), history)?)))
            .collect(),
        ..Route::default()
    })
}

pub(super) fn under_way(scene: &Scene<'_>) -> Vec<Route> {
    scene.trips_under_way().into_iter().filter_map(|trip| route(trip, scene.history)).collect()
}

/// Its stops are shown even when no route joins them.
pub(super) fn planned(plan: &Journey, outcome: Option<(&Trip, &History)>) -> Route {
    Route {
        stops: plan.from.into_iter().chain(plan.via.iter().copied()).chain(plan.to).collect(),
        is_planned: true,
        ..outcome.and_then(|(trip, history)| route(trip, history)).unwrap_or_default()
    }
}

/// Each group on the road, and those of the party who have stopped somewhere.
pub(super) fn markers(scene: &Scene<'_>) -> Vec<Marker> {
    let (history, campaign) = (scene.history, scene.campaign());
    let moving = scene.trips_under_way().into_iter();
    let stopped = history.party(scene.at).filter_map(|member| member.last_trip());
    let marker = |trip: &Trip| {
        let name =
            if trip.away.contains(&scene.at) { trip.whole(history).name() } else { &campaign.party().name };
        Some(Marker { place: trip.place_after(trip.position(scene.at), history)?, name: name.to_owned() })
    };
    let others =
        history.parties_in_play().into_iter().filter(|&party| party != campaign.header().party).filter_map(
            |party| {
                let now = history.now_of(party)?;
                let (hex, name) = (history.place_of(party, now)?, &campaign.parties().get(&party)?.name);
                Some(Marker { place: (hex, hex, 0.0), name: format!("{name}, {}", scene.date(now.day())) })
            },
        );
    moving.chain(stopped).unique_by(|trip| trip.id).filter_map(marker).chain(others).collect()
}

//! The places that a journey reaches. The map has no dates, so they are looked up when asked for.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use itertools::Itertools;

use super::Trip;
use crate::calendar::{Day, Moment};
use crate::campaign::Campaign;
use crate::campaign::facts::Page;
use crate::campaign::history::{Event, Happening, History};
use crate::campaign::world::PageKey;
use crate::rules::travel::Hex;

/// What the hexes are called: by the map, or else by a page that lies there.
pub(crate) struct PlaceNames<'a> {
    campaign: &'a Campaign,
    /// Looked through only when the map has no name for a hex.
    pages: OnceCell<HashMap<Hex, &'a str>>,
}

impl<'a> PlaceNames<'a> {
    pub(crate) fn of(campaign: &'a Campaign) -> Self {
        Self { campaign, pages: OnceCell::new() }
    }

    pub(crate) fn at(&self, hex: Hex) -> Option<&'a str> {
        let on_the_map = self.campaign.map().tiles.get(&hex).map(|tile| tile.place.as_str());
        on_the_map.filter(|name| !name.is_empty()).or_else(|| self.pages().get(&hex).copied())
    }

    /// Of several in one hex, the oldest.
    fn pages(&self) -> &HashMap<Hex, &'a str> {
        self.pages.get_or_init(|| {
            let pages = self.campaign.all::<Page>().rev();
            pages.filter_map(|(_, _, page)| Some((page.hex?, page.title.as_str()))).collect()
        })
    }

    /// The page of the place that a hex is called after.
    pub(crate) fn page(&self, hex: Hex) -> PageKey {
        let is_named = self.campaign.map().tiles.get(&hex).is_some_and(|tile| !tile.place.is_empty());
        let written = self.campaign.all::<Page>().find(|(_, _, page)| !is_named && page.hex == Some(hex));
        written.map_or(PageKey::Place(hex), |(id, ..)| id.into())
    }
}

impl Trip {
    /// Each once, although a change of course may cut a hex's leg in two.
    fn hexes(&self) -> impl Iterator<Item = (Moment, Hex)> {
        self.entered.iter().map(|&(at, hex, _)| (at, hex)).dedup_by(|a, b| a.1 == b.1)
    }

    /// The names reached on a day, in order.
    pub(crate) fn places_on<'a>(&self, day: Day, names: &PlaceNames<'a>) -> Vec<&'a str> {
        let from_then = &self.entered[self.entered.partition_point(|(at, ..)| at.day() < day)..];
        let hexes = from_then.iter().take_while(|(at, ..)| at.day() == day).map(|&(_, hex, _)| hex);
        hexes.dedup().filter_map(|hex| names.at(hex)).collect()
    }

    /// The hex that it enters at this very moment, as when the clock has stopped for it.
    pub(crate) fn just_reached(&self, at: Moment) -> Option<Hex> {
        self.hexes().find(|&(entered, _)| entered == at).map(|(_, hex)| hex)
    }
}

impl History {
    /// In order. A journey's goal is left out, as the arrival is an event already.
    pub(in crate::campaign::history) fn places_reached(&self, after: Moment) -> impl Iterator<Item = Event> {
        let names = Rc::new(PlaceNames::of(&self.campaign));
        let on_the_way = self.trips().filter(|trip| trip.away.end > after).map(|trip| {
            let names = names.clone();
            let is_the_goal = move |at| trip.arrives && at == trip.away.end;
            let hexes = trip.hexes().filter(move |&(at, _)| at > after && !is_the_goal(at));
            hexes
                .filter(move |&(_, hex)| names.at(hex).is_some())
                .map(|(at, hex)| Event { at, what: Happening::Reaches(trip.id, hex) })
        });
        on_the_way.collect_vec().into_iter().kmerge()
    }
}

//! The part of the map that a party knows.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use image::{GenericImageView, RgbaImage};

use super::Knowledge;
use crate::calendar::Moment;
use crate::campaign::facts::{MapReveal, Page};
use crate::campaign::map::{Map, MapLayout, Tile};
use crate::campaign::{Entry, History, JourneyId};
use crate::picture::Picture;
use crate::refusal::Result;
use crate::rules::travel::{Hex, Miles};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Explored {
    /// The hexes whose ground they know: walked, seen from there, or brushed in.
    pub(crate) seen: BTreeSet<Hex>,
    /// Those whose place they know too, because they have reached it or were shown its page.
    pub(crate) named: BTreeSet<Hex>,
}

impl Explored {
    /// By the present party.
    pub(crate) fn at(truth: &History, at: Moment) -> Self {
        Knowledge::of(truth, at).explored
    }

    pub(super) fn by(knowledge: &Knowledge<'_>) -> Self {
        let (campaign, journeys) = (knowledge.campaign(), journeys_of(knowledge));
        let (mut explored, mut walked_until) = (Self::default(), Moment::FIRST);
        for (id, at, brush) in campaign.all::<MapReveal>().take_while(|(_, at, _)| *at <= knowledge.at) {
            if !knowledge.is_public(id) || brush.party.is_some_and(|party| party != knowledge.party) {
                continue;
            }
            if brush.hide {
                explored.walk(&journeys, walked_until, at, knowledge);
                walked_until = at;
                for hex in &brush.hexes {
                    explored.seen.remove(hex);
                    explored.named.remove(hex);
                }
            } else {
                explored.seen.extend(&brush.hexes);
            }
        }
        explored.walk(&journeys, walked_until, knowledge.at, knowledge);
        for (id, ..) in campaign.all::<Page>().filter(|(.., page)| page.hex.is_some()) {
            let page = campaign.world().page(id.into()).filter(|page| page.is_known(knowledge.at));
            if let Some((hex, _)) = page.and_then(|page| page.place) {
                explored.seen.insert(hex);
                explored.named.insert(hex);
            }
        }
        explored
    }

    /// Adds the hexes that were entered after one moment, and by another.
    fn walk(&mut self, journeys: &[(&Entry, Moment)], after: Moment, by: Moment, knowledge: &Knowledge<'_>) {
        for &(entry, left) in journeys.iter().filter(|(entry, left)| entry.at <= by && after < *left) {
            let Some(trip) = knowledge.truth.trip(JourneyId::new(entry.id)) else { continue };
            let route = trip.route(knowledge.campaign());
            if let Some(start) = route.from.filter(|_| after < entry.at) {
                self.enter(start);
            }
            let (before, reached, mut walked) =
                (trip.position(after), trip.position(by.min(left)), Miles::ZERO);
            for leg in route.legs {
                walked = walked + leg.miles;
                if let Some(hex) = leg.hex.filter(|_| before < walked && walked <= reached) {
                    self.enter(hex);
                }
            }
        }
    }

    fn enter(&mut self, hex: Hex) {
        self.named.insert(hex);
        self.seen.extend(hex.neighbours().into_iter().chain([hex]).filter(|hex| hex.is_in_range()));
    }

    /// Hidden ground is not covered over: it is not there.
    pub(super) fn map(&self, whole: &Map, picture: Option<&CutPicture>) -> Map {
        let known = |&hex: &Hex| {
            let Tile { terrain, roads, trails, rivers, .. } = whole.tiles.get(&hex)?.clone();
            let ground = Tile { terrain, roads, trails, rivers, ..Tile::default() };
            let place = whole.tiles.get(&hex).filter(|_| self.named.contains(&hex));
            Some((hex, place.map_or(ground, |tile| Tile { note: String::new(), ..tile.clone() })))
        };
        let bare = MapLayout { hex_miles: whole.layout.hex_miles, ..MapLayout::default() };
        let (picture, layout) = picture.and_then(|cut| cut.part.clone()).unzip();
        Map { tiles: self.seen.iter().filter_map(known).collect(), layout: layout.unwrap_or(bare), picture }
    }
}

/// Each journey that the party had a part in, and when the last of them left it.
fn journeys_of<'a>(knowledge: &Knowledge<'a>) -> Vec<(&'a Entry, Moment)> {
    let mut left = BTreeMap::<JourneyId, Moment>::new();
    for creature in knowledge.truth.everyone(knowledge.at) {
        for (trip, away) in creature.trips() {
            if knowledge.is_public(trip.id) && knowledge.is_ours(creature.id, away.start) {
                let latest = left.entry(trip.id).or_insert(away.end);
                *latest = away.end.max(*latest);
            }
        }
    }
    left.into_iter().filter_map(|(id, left)| Some((&**knowledge.campaign().entry(id).ok()?, left))).collect()
}

/// The part of the map's picture that lies in known hexes, and what it was cut from.
#[derive(Clone)]
pub(super) struct CutPicture {
    whole: (Picture, MapLayout),
    hexes: BTreeSet<Hex>,
    part: Option<(Picture, MapLayout)>,
}

impl CutPicture {
    pub(super) fn of(map: &Map, explored: &Explored, earlier: Option<&Self>) -> Result<Option<Self>> {
        let Some(picture) = &map.picture else { return Ok(None) };
        let is_the_same = |cut: &&Self| {
            Arc::ptr_eq(&cut.whole.0.0, &picture.0) && cut.whole.1 == map.layout && cut.hexes == explored.seen
        };
        if let Some(cut) = earlier.filter(is_the_same) {
            return Ok(Some(cut.clone()));
        }
        let part = if explored.seen.is_empty() { None } else { cut(picture, map.layout, &explored.seen)? };
        Ok(Some(Self { whole: (picture.clone(), map.layout), hexes: explored.seen.clone(), part }))
    }
}

/// Copies the pixels that lie in the hexes to a transparent picture just large enough for them.
fn cut(picture: &Picture, layout: MapLayout, hexes: &BTreeSet<Hex>) -> Result<Option<(Picture, MapLayout)>> {
    let whole = picture.decode()?;
    let scale = f64::from(whole.width()) / layout.picture_width;
    let (corner, size) = ([layout.picture_x, layout.picture_y], [whole.width(), whole.height()]);
    let pixels_around = |hex: Hex, axis: usize| {
        let pixel = |offset: f64| ((hex.centre()[axis] + offset - corner[axis]) * scale).ceil() as u32;
        pixel(-1.0).saturating_sub(1)..pixel(1.0).min(size[axis])
    };
    let squares = hexes.iter().map(|&hex| (hex, pixels_around(hex, 0), pixels_around(hex, 1)));
    let squares: Vec<_> =
        squares.filter(|(_, across, down)| !across.is_empty() && !down.is_empty()).collect();
    let bounds = squares.iter().map(|(_, across, down)| [across.start, down.start, across.end, down.end]);
    let union = |a: [u32; 4], b: [u32; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    let Some([left, top, right, bottom]) = bounds.reduce(union) else { return Ok(None) };

    let mut part = RgbaImage::new(right - left, bottom - top);
    let world = |pixel: u32, axis: usize| corner[axis] + (f64::from(pixel) + 0.5) / scale;
    for (hex, across, down) in squares {
        for (y, x) in itertools::iproduct!(down, across) {
            if hex.contains([world(x, 0), world(y, 1)]) {
                part.put_pixel(x - left, y - top, whole.get_pixel(x, y));
            }
        }
    }
    let layout = MapLayout {
        picture_x: corner[0] + f64::from(left) / scale,
        picture_y: corner[1] + f64::from(top) / scale,
        picture_width: (f64::from(part.width()) / scale).max(1.0),
        ..layout
    };
    Ok(Some((Picture::of_pixels(&part)?, layout)))
}

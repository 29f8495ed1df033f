//! The map as a picture: for a file, a printed page, the players' page and their window.

mod brush;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use itertools::Itertools;

use self::brush::Brush;
use crate::calendar::Moment;
use crate::campaign::History;
use crate::campaign::history::Trip;
use crate::campaign::map::{Line, Map, Tile};
use crate::cartography::{self, Point};
use crate::refusal::Result;
use crate::rules::travel::{Hex, Miles};

const PAPER: u32 = 0xf4f0e6;
const INK: u32 = 0x29251d;
const RIVER: u32 = 0x25699f;
const ROAD: u32 = 0x8a580a;
const ROUTE: u32 = 0xb5392e;
/// In pixels.
const LONGEST_HEX_SIDE: f64 = 72.0;
/// Below this length of a side in pixels, hexes are plain colour.
const DETAIL_FROM: f64 = 9.0;
/// Around the drawing, in lengths of a side.
const MARGIN: f64 = 1.6;

/// All that is drawn.
#[derive(Clone, PartialEq)]
pub(crate) struct MapDrawing {
    map: Map,
    /// The ways that have been walked, and any that is planned.
    walked: Vec<Vec<Point>>,
    planned: Vec<Vec<Point>>,
    /// Where each group stands, with its name.
    markers: Vec<(Point, String)>,
    /// The hexes that the picture must take in; none for all.
    focus: Vec<Hex>,
}

impl MapDrawing {
    /// The whole map, with the present party's way so far. `None` if nothing is on it.
    pub(crate) fn of(history: &History, at: Moment) -> Option<Self> {
        let mut drawing = Self::bare(history)?;
        let members = history.party(at).collect_vec();
        let trips = members.iter().flat_map(|member| member.trips()).filter(|(_, away)| away.start <= at);
        let trips = trips.map(|(trip, _)| trip).unique_by(|trip| trip.id);
        drawing.walked = trips.map(|trip| way(trip, trip.position(at), history)).collect();
        let standing = members.iter().filter(|member| member.is_alive()).filter_map(|member| {
            let trip = member.last_trip()?;
            Some((*way(trip, trip.position(at), history).last()?, member.name()))
        });
        let groups = standing.into_group_map_by(|(point, _)| point.map(f64::to_bits));
        let is_together = groups.len() == 1;
        for (_, group) in groups.into_iter().sorted_by_key(|(point, _)| *point) {
            let name = match group[..] {
                _ if is_together => history.campaign().party().name.clone(),
                [(_, only)] => only.to_owned(),
                _ => format!("{} and {} more", group[0].1, group.len() - 1),
            };
            drawing.markers.push((group[0].0, name));
        }
        Some(drawing)
    }

    /// The country around one journey. `None` if that does not go by the map.
    pub(super) fn of_journey(trip: &Trip, history: &History, at: Moment) -> Option<Self> {
        let whole = trip.whole(history);
        let routes = whole.parts().map(|part| part.route(history.campaign()));
        let hexes = routes
            .flat_map(|route| route.from.into_iter().chain(route.legs.iter().filter_map(|leg| leg.hex)));
        let focus = hexes.flat_map(Hex::neighbours).flat_map(Hex::neighbours).unique().collect_vec();
        let ways = |until| whole.parts().map(|part| way(part, part.position(until), history)).collect();
        let drawing = Self::bare(history).filter(|_| !focus.is_empty())?;
        Some(Self { walked: ways(at), planned: ways(Moment::LAST), focus, ..drawing })
    }

    fn bare(history: &History) -> Option<Self> {
        let (walked, planned, markers, focus) = Default::default();
        let map = history.campaign().map();
        let is_blank = map.tiles.is_empty() && map.picture.is_none();
        (!is_blank).then(|| Self { map: map.clone(), walked, planned, markers, focus })
    }

    /// No more than `longest` pixels either way.
    pub(crate) fn pixels(&self, longest: u16) -> Result<RgbaImage> {
        let (layout, picture) = (self.map.layout, self.map.picture.as_ref().map(|picture| picture.decode()));
        let picture = picture.transpose()?.map(|picture| {
            let height = layout.picture_width * f64::from(picture.height()) / f64::from(picture.width());
            let corner = [layout.picture_x, layout.picture_y];
            (picture, [corner, [corner[0] + layout.picture_width, corner[1] + height]])
        });
        let points: Vec<_> = if self.focus.is_empty() {
            let corners = picture.iter().flat_map(|(_, corners)| *corners);
            self.map.tiles.keys().map(|hex| hex.centre()).chain(corners).collect()
        } else {
            self.focus.iter().map(|hex| hex.centre()).collect()
        };
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let (least, most) =
                points.iter().map(|point| point[axis]).minmax().into_option().unwrap_or_default();
            (least - MARGIN, most + MARGIN)
        });
        let side = (f64::from(longest) / (right - left).max(bottom - top)).min(LONGEST_HEX_SIDE);
        let mut brush = Brush::new([left, top], [right, bottom], side);
        let mut sheet = brush.blank_sheet(PAPER);
        if let Some((picture, corners)) = &picture {
            lay_under(&mut sheet, picture, corners.map(|corner| brush.pixel(corner)));
        }
        self.draw(&mut brush, side >= DETAIL_FROM);
        imageops::overlay(&mut sheet, &brush.finish(), 0, 0);
        Ok(sheet)
    }

    fn draw(&self, brush: &mut Brush, is_detailed: bool) {
        let tiles = self.map.tiles.iter().filter(|(hex, _)| brush.reaches(hex.centre())).collect_vec();
        let opacity = if self.map.picture.is_some() { self.map.layout.paint as f32 / 100.0 } else { 1.0 };
        for &(hex, tile) in &tiles {
            let outline = around(*hex, &cartography::hex_corners());
            brush.fill(&outline, cartography::terrain_colours(&tile.terrain).light, opacity);
            if is_detailed {
                brush.line(&[&outline[..], &outline[..1]].concat(), INK, 0.12, 0.02, false);
                for figure in cartography::terrain_symbol(&tile.terrain) {
                    let points = around(*hex, &figure.points);
                    match figure.is_filled {
                        true => brush.fill(&points, INK, 0.36 * opacity),
                        false => brush.line(&points, INK, 0.36 * opacity, 0.07, false),
                    }
                }
            }
        }
        for (line, colour, width) in
            [(Line::River, RIVER, 0.16), (Line::Trail, ROAD, 0.08), (Line::Road, ROAD, 0.13)]
        {
            for course in tiles.iter().flat_map(|(hex, tile)| courses(**hex, tile, line)) {
                brush.line(&course, colour, 1.0, width, line == Line::Trail);
            }
        }
        for way in &self.planned {
            brush.line(&rounded(way), ROUTE, 0.9, 0.14, true);
        }
        for way in &self.walked {
            brush.line(&rounded(way), ROUTE, 0.9, 0.2, false);
        }
        let places = tiles.iter().filter(|(_, tile)| !tile.place.is_empty()).collect_vec();
        for (hex, _) in &places {
            brush.dot(hex.centre(), 0.26, INK, PAPER);
        }
        for (point, _) in &self.markers {
            brush.dot(*point, 0.36, ROUTE, PAPER);
        }
        for (point, name) in &self.markers {
            brush.label(name, *point, ROUTE, PAPER);
        }
        for (hex, tile) in places {
            brush.label(&tile.place, hex.centre(), INK, PAPER);
        }
    }
}

/// Stretches a picture between two pixels of the sheet, which may lie far outside it.
fn lay_under(sheet: &mut RgbaImage, picture: &image::DynamicImage, [from, to]: [Point; 2]) {
    let scale = f64::from(picture.width()) / (to[0] - from[0]);
    let [left, top] = from.map(|edge| edge.max(0.0));
    let (width, height) = (to[0].min(sheet.width().into()) - left, to[1].min(sheet.height().into()) - top);
    let [x, y, across, down] =
        [left - from[0], top - from[1], width, height].map(|length| (length * scale) as u32);
    if width >= 1.0 && height >= 1.0 && across > 0 && down > 0 {
        let part = picture.crop_imm(x, y, across, down).resize_exact(
            width as u32,
            height as u32,
            FilterType::Triangle,
        );
        imageops::overlay(sheet, &part.into_rgba8(), left as i64, top as i64);
    }
}

fn around(hex: Hex, offsets: &[Point]) -> Vec<Point> {
    let [x, y] = hex.centre();
    offsets.iter().map(|[across, down]| [x + across, y + down]).collect()
}

fn between(from: Point, to: Point, along: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along)
}

/// A curve from one point to another, drawn towards a third.
fn bend(from: Point, towards: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = (0..=6).map(|step| f64::from(step) / 6.0);
    steps.map(move |t| between(between(from, towards, t), between(towards, to, t), t))
}

/// It bends as roads do, so that it lies along those that it takes.
fn rounded(way: &[Point]) -> Vec<Point> {
    let bends = way.iter().tuple_windows().flat_map(|(&before, &centre, &after)| {
        bend(between(before, centre, 0.5), centre, between(after, centre, 0.5))
    });
    way.first().copied().into_iter().chain(bends).chain(way.last().copied()).collect()
}

/// A road, trail or river within one hex.
fn courses(hex: Hex, tile: &Tile, line: Line) -> Vec<Vec<Point>> {
    let sides = (0..6).filter(|&side| tile.has(line, side));
    let edges = sides.map(|side| between(hex.centre(), hex.neighbours()[side].centre(), 0.5)).collect_vec();
    match edges[..] {
        [from, to] if tile.place.is_empty() => vec![bend(from, hex.centre(), to).collect()],
        _ => edges.iter().map(|&edge| vec![hex.centre(), edge]).collect(),
    }
}

/// The first so many miles of a journey; nothing if it does not go by the map.
fn way(trip: &Trip, miles: Miles, history: &History) -> Vec<Point> {
    let route = trip.route(history.campaign());
    let Some((from, to, along)) = route.place_after(miles) else { return Vec::new() };
    let mut walked = Miles::ZERO;
    let behind = route.legs.iter().take_while(|leg| {
        walked = walked + leg.miles;
        walked <= miles
    });
    let hexes = route.from.into_iter().chain(behind.filter_map(|leg| leg.hex));
    hexes.map(Hex::centre).chain([between(from.centre(), to.centre(), along.into())]).dedup().collect()
}

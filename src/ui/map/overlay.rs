//! What lies on top of the ground: routes, camps, names and markers.

use egui::{Align2, Pos2, Rect, Shape, Stroke, vec2};
use itertools::Itertools;

use super::paint::{Canvas, Shown, bend};
use super::world_from_hex;
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::ui::theme::font;

/// With more places than this in sight, their names wait for a closer view.
const MOST_NAMES: usize = 200;

/// Between two hexes, and how far from the first.
type Place = (Hex, Hex, f32);

#[derive(Default)]
pub(crate) struct Route {
    pub(crate) hexes: Vec<Hex>,
    /// The start, the waypoints and the goal, as they were clicked.
    pub(crate) stops: Vec<Hex>,
    /// Each night's camp with the number of its day.
    pub(crate) camps: Vec<(usize, Place)>,
    /// As opposed to a journey under way.
    pub(crate) is_planned: bool,
}

impl Route {
    fn tone(&self) -> Tone {
        if self.is_planned { Tone::Travel } else { Tone::Muted }
    }
}

pub(crate) struct Marker {
    pub(crate) place: Place,
    pub(crate) name: String,
}

impl Canvas {
    fn screen_from_place(&self, (from, to, along): Place) -> Pos2 {
        self.view.screen_from_world(world_from_hex(from).lerp(world_from_hex(to), along))
    }

    /// It bends as roads do, so that it lies along those that it takes.
    pub(super) fn route(&self, route: &Route) {
        let centres = route.hexes.iter().map(|&hex| self.view.screen_from_hex(hex)).collect_vec();
        let bends = centres.iter().tuple_windows().flat_map(|(before, &centre, after)| {
            bend(before.lerp(centre, 0.5), centre, after.lerp(centre, 0.5))
        });
        let points = centres.first().copied().into_iter().chain(bends).chain(centres.last().copied());
        let ink = self.palette.ink(route.tone()).gamma_multiply(if route.is_planned { 0.8 } else { 0.45 });
        let width = (self.view.side * 0.45).clamp(space::SMALL, space::CARD);
        self.painter.line(points.dedup_by(|a, b| a.distance(*b) < 0.5).collect(), Stroke::new(width, ink));
    }

    /// Returns the room that they take.
    pub(super) fn camps(&self, route: &Route) -> Vec<Rect> {
        let mut taken = Vec::new();
        let radius = size::LINE / 2.0 - 1.5;
        for &stop in route.stops.iter() {
            self.outline(stop, route.tone());
        }
        let camps = route.camps.iter().map(|&(day, place)| (day, self.screen_from_place(place)));
        for (day, centre) in camps.dedup_by(|(_, a), (_, b)| a.distance(*b) < 2.0 * radius) {
            self.painter.circle_filled(centre, radius, self.palette.ink(route.tone()));
            self.painter.text(centre, Align2::CENTER_CENTER, day, font::section(), self.palette.ground);
            taken.push(Rect::from_center_size(centre, vec2(radius, radius)));
        }
        taken
    }

    /// Places and markers. Each name takes the first side of its dot where it lies on no other.
    pub(super) fn names(&self, tiles: &[Shown<'_>], markers: &[Marker], camps: &[Rect]) {
        let (palette, rim) = (self.palette, Stroke::new(1.5, self.palette.ground));
        let radius = (self.view.side * 0.22).clamp(space::HAIR + 1.0, size::METER + 1.0);
        let (places, notes): (Vec<_>, Vec<_>) = tiles
            .iter()
            .filter(|(.., tile)| !(tile.place.is_empty() && tile.note.is_empty()))
            .map(|&(_, centre, tile)| (centre, &tile.place))
            .partition(|(_, name)| !name.is_empty());
        let corner = vec2(0.3, -0.6) * self.view.side;
        self.painter.extend(notes.iter().map(|&(centre, _)| {
            Shape::circle_filled(centre + corner, self.view.side * 0.12, palette.accent)
        }));
        for &(centre, name) in &places {
            self.painter.add(mark_of_place(name, centre, radius, palette.text, rim));
        }

        let markers = markers.iter().map(|marker| (self.screen_from_place(marker.place), &marker.name));
        let mut taken = Vec::<Rect>::new();
        for (centre, name) in markers {
            self.painter.circle(centre, space::ITEM, palette.accent, rim);
            let mut below = centre + vec2(0.0, space::ITEM + space::HAIR);
            while let Some(other) = taken.iter().find(|other| other.contains(below)) {
                below.y = other.bottom() + 1.0;
            }
            taken.push(self.tag(name, Align2::CENTER_TOP, below));
        }
        if places.len() > MOST_NAMES {
            return;
        }
        taken.extend(places.iter().map(|&(centre, _)| Rect::from_center_size(centre, vec2(radius, radius))));
        for &(centre, name) in &places {
            let name = self.painter.layout_no_wrap(name.clone(), font::place(), palette.text);
            let letters = vec2(name.size().x + space::SMALL, font::place().size + space::HAIR);
            let sides = [
                Align2::CENTER_BOTTOM,
                Align2::CENTER_TOP,
                Align2::LEFT_CENTER,
                Align2::RIGHT_CENTER,
                Align2::RIGHT_BOTTOM,
                Align2::LEFT_BOTTOM,
            ]
            .into_iter()
            .map(|side| side.anchor_size(centre - side.to_sign() * (space::ITEM + 1.0), letters));
            let is_free = |rect: &Rect| {
                self.view.frame.contains_rect(*rect) && !taken.iter().any(|other| other.intersects(*rect))
            };
            let hides_a_camp = |rect: &Rect| camps.iter().any(|camp| camp.intersects(*rect));
            if let Some(rect) = sides.filter(is_free).min_by_key(hides_a_camp) {
                taken.push(rect);
                let corner = rect.center() - name.size() / 2.0;
                for halo in self.corners.map(|corner| corner.normalized() * rim.width) {
                    self.painter.galley_with_override_text_color(corner + halo, name.clone(), rim.color);
                }
                self.painter.galley(corner, name, palette.text);
            }
        }
    }

    pub(super) fn outline(&self, hex: Hex, tone: Tone) {
        let corners = self.corners.map(|corner| self.view.screen_from_hex(hex) + corner);
        self.painter.add(Shape::closed_line(corners.into(), self.palette.bold_line(tone)));
    }

    pub(super) fn legend(&self, text: &str) {
        self.tag(text, Align2::LEFT_BOTTOM, self.view.frame.shrink(space::ITEM).left_bottom());
    }

    fn tag(&self, text: &str, anchor: Align2, at: Pos2) -> Rect {
        let palette = self.palette;
        let text =
            self.painter.layout(text.chars().take(300).collect(), font::SMALL, palette.text, size::CARD);
        let rect = anchor.anchor_size(at, text.size() + vec2(space::CARD, space::SMALL + space::HAIR));
        self.painter.rect(rect, size::RADIUS, palette.card, palette.hairline(), egui::StrokeKind::Inside);
        self.painter.galley(rect.center() - text.size() / 2.0, text, palette.text);
        rect
    }
}

/// A square for a ruin, a triangle for a lair and a disc for a town, going by its name.
fn mark_of_place(name: &str, centre: Pos2, radius: f32, ink: egui::Color32, rim: Stroke) -> Shape {
    const RUINS: [&str; 8] = ["ruin", "barrow", "tomb", "crypt", "tower", "temple", "dungeon", "shrine"];
    const LAIRS: [&str; 6] = ["lair", "den", "cave", "nest", "warren", "pit"];
    let name = name.to_lowercase();
    let is_one_of = |words: &[&str]| name.split(' ').any(|word| words.contains(&word.trim_end_matches('s')));
    let (corners, turn) = if is_one_of(&RUINS) {
        (4, 0.125)
    } else if is_one_of(&LAIRS) {
        (3, -0.25)
    } else {
        (16, 0.0)
    };
    let reach = if corners < 16 { radius * 1.45 } else { radius };
    let corner = |number: i16| {
        centre
            + reach
                * egui::Vec2::angled(std::f32::consts::TAU * (turn + f32::from(number) / f32::from(corners)))
    };
    Shape::convex_polygon((0..corners).map(corner).collect(), ink, rim)
}

//! Draws the ground. Only what is in sight is drawn, and detail drops away as hexes shrink.

use std::collections::BTreeMap;

use egui::{Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, Vec2, pos2};

use super::View;
use super::symbols::{self, Stamp};
use crate::campaign::map::{Line, Map, Tile, Tiles};
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::ui::theme::Palette;

/// Below this length of a side, hexes are plain colour.
const DETAIL_FROM: f32 = 8.0;

/// A hex in sight, and its middle on the screen.
pub(super) type Shown<'a> = (Hex, Pos2, &'a Tile);

pub(super) struct Canvas {
    pub(super) painter: Painter,
    pub(super) palette: &'static Palette,
    pub(super) view: View,
    pub(super) corners: [Vec2; 6],
}

fn corners(side: f32) -> [Vec2; 6] {
    std::array::from_fn(|corner| Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3) * side)
}

/// A curve through a hex from one edge to another.
pub(super) fn bend(from: Pos2, centre: Pos2, to: Pos2) -> [Pos2; 7] {
    std::array::from_fn(|step| step as f32 / 6.0).map(|t| from.lerp(centre, t).lerp(centre.lerp(to, t), t))
}

/// One hex of a terrain, as a key to the map.
pub(super) fn swatch(ui: &mut Ui, terrain: &str) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size::CONTROL), Sense::hover());
    let (palette, side) = (ui.palette(), size::CONTROL * 0.56);
    let outline = corners(side).map(|corner| rect.center() + corner).into();
    ui.painter().add(Shape::convex_polygon(outline, palette.terrain(terrain), Stroke::NONE));
    ui.painter().extend(symbols::shapes(terrain, rect.center(), side, palette.terrain_symbol(terrain)));
}

impl Canvas {
    pub(super) fn new(ui: &Ui, view: View) -> Self {
        let palette = ui.palette();
        ui.painter().rect(
            view.frame,
            size::RADIUS,
            palette.panel,
            palette.hairline(),
            egui::StrokeKind::Inside,
        );
        Self {
            painter: ui.painter_at(view.frame.shrink(space::HAIR)),
            palette,
            view,
            corners: corners(view.side),
        }
    }

    fn corner_hexes(&self) -> [Hex; 2] {
        let reach = self.view.frame.expand(2.0 * self.view.side);
        [reach.min, reach.max].map(|corner| self.view.hex_from_screen(corner))
    }

    pub(super) fn in_sight<'a>(&self, map: &'a Map) -> impl Iterator<Item = (&'a Hex, &'a Tile)> + use<'a> {
        let [first, last] = self.corner_hexes();
        (first.column..=last.column).flat_map(move |column| {
            map.tiles.range(Hex { column, ..first }..=Hex { column, row: last.row.max(first.row) })
        })
    }

    /// `pending` is a stroke still being drawn.
    pub(super) fn tiles<'a>(&self, map: &'a Map, pending: &'a Tiles) -> Vec<Shown<'a>> {
        let settled = self.in_sight(map).filter(|(hex, _)| !pending.contains_key(hex));
        let tiles = settled.chain(pending.iter().filter_map(|(hex, tile)| Some((hex, tile.as_ref()?))));
        tiles.map(|(&hex, tile)| (hex, self.view.screen_from_hex(hex), tile)).collect()
    }

    /// The picture comes with the part of the world that it covers.
    pub(super) fn ground(&self, tiles: &[Shown<'_>], picture: Option<(&TextureHandle, Rect)>) {
        if let Some((texture, world)) = picture {
            let [min, max] = [world.min, world.max].map(|corner| self.view.screen_from_world(corner));
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            self.painter.image(texture.id(), Rect { min, max }, whole, self.palette.picture_tint());
        }
        self.colours(tiles, if picture.is_some() { 0.45 } else { 1.0 });
        if self.view.side >= DETAIL_FROM {
            self.grid(self.palette.grid(picture.is_some()));
            self.symbols(tiles);
        }
    }

    fn colours(&self, tiles: &[Shown<'_>], opacity: f32) {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(6 * tiles.len());
        mesh.reserve_triangles(4 * tiles.len());
        for (_, centre, tile) in tiles {
            let (first, colour) =
                (mesh.vertices.len() as u32, self.palette.terrain(&tile.terrain).gamma_multiply(opacity));
            self.corners.iter().for_each(|&corner| mesh.colored_vertex(*centre + corner, colour));
            (1..5).for_each(|corner| mesh.add_triangle(first, first + corner, first + corner + 1));
        }
        self.painter.add(mesh);
    }

    /// Each hex draws its three lower sides, and its neighbours draw the rest.
    fn grid(&self, stroke: Stroke) {
        let sides =
            Shape::line(self.corners[..4].iter().map(|&corner| Stamp::ORIGIN + corner).collect(), stroke);
        let (stamp, mut mesh) = (Stamp::of([sides], self.painter.pixels_per_point()), Mesh::default());
        let [first, last] = self.corner_hexes();
        (first.column..=last.column)
            .flat_map(|column| (first.row..=last.row).map(move |row| Hex { column, row }))
            .filter(|hex| hex.is_in_range())
            .for_each(|hex| stamp.press(&mut mesh, self.view.screen_from_hex(hex)));
        self.painter.add(mesh);
    }

    fn symbols(&self, tiles: &[Shown<'_>]) {
        let (mut stamps, mut mesh) = (BTreeMap::new(), Mesh::default());
        for (_, centre, Tile { terrain, .. }) in tiles {
            let stamp = stamps.entry(terrain).or_insert_with(|| {
                let ink = self.palette.terrain_symbol(terrain);
                let shapes = symbols::shapes(terrain, Stamp::ORIGIN, self.view.side, ink);
                Stamp::of(shapes, self.painter.pixels_per_point())
            });
            stamp.press(&mut mesh, *centre);
        }
        self.painter.add(mesh);
    }

    /// Rivers, and over them trails and roads.
    pub(super) fn lines(&self, tiles: &[Shown<'_>]) {
        let crossed: Vec<_> =
            tiles.iter().filter(|(.., tile)| tile.roads | tile.trails | tile.rivers != 0).collect();
        for (line, tone, width) in [
            (Line::River, Tone::Experience, 0.16),
            (Line::Trail, Tone::Accent, 0.09),
            (Line::Road, Tone::Accent, 0.14),
        ] {
            let stroke = Stroke::new((self.view.side * width).max(1.2), self.palette.ink(tone));
            crossed.iter().for_each(|shown| self.line_through(shown, line, stroke));
        }
    }

    fn line_through(&self, &(hex, centre, tile): &Shown<'_>, line: Line, stroke: Stroke) {
        let (side, is_detailed) = (self.view.side, self.view.side >= DETAIL_FROM);
        let draw = |path: &[Pos2]| match line {
            Line::Trail if is_detailed => {
                self.painter.extend(Shape::dashed_line(path, stroke, side * 0.27, side * 0.16));
            }
            _ => _ = self.painter.line(path.into(), stroke),
        };
        let edges: Vec<_> = (0..6)
            .filter(|&side| tile.has(line, side))
            .map(|side| centre.lerp(self.view.screen_from_hex(hex.neighbours()[side]), 0.5))
            .collect();
        match edges[..] {
            [from, to] if is_detailed && tile.place.is_empty() => draw(&bend(from, centre, to)),
            _ => edges.iter().for_each(|&edge| draw(&[centre, edge])),
        }
    }
}

//! Draws the ground. Only what is in sight is drawn, and detail drops away as hexes shrink.

use std::collections::BTreeMap;

use egui::{Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, Vec2, pos2};
use itertools::Itertools;

use super::View;
use super::symbols::{self, SymbolMesh};
use crate::campaign::map::{Line, Map, Tile, Tiles};
use crate::campaign::players::Explored;
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::ui::theme::Palette;

/// Below this length of a side, hexes are plain colour.
const DETAIL_FROM: f32 = 11.0;
/// Below this they are too small to have a shape, and a column of one terrain is one rectangle.
const SHAPE_FROM: f32 = 5.0;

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

    fn in_sight<'a>(&self, map: &'a Map) -> impl Iterator<Item = (&'a Hex, &'a Tile)> + use<'a> {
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
    pub(super) fn ground(&self, tiles: &[Shown<'_>], picture: Option<(&TextureHandle, Rect)>, paint: i64) {
        if let Some((texture, world)) = picture {
            let [min, max] = [world.min, world.max].map(|corner| self.view.screen_from_world(corner));
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            self.painter.image(texture.id(), Rect { min, max }, whole, self.palette.picture_tint());
        }
        let opacity = if picture.is_some() { paint as f32 / 100.0 } else { 1.0 };
        if self.view.side >= SHAPE_FROM {
            self.colours(tiles, opacity);
        } else {
            self.strips(tiles, opacity);
        }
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
            self.add_hex(&mut mesh, *centre, self.palette.terrain(&tile.terrain).gamma_multiply(opacity));
        }
        self.painter.add(mesh);
    }

    /// Shades what the players do not know.
    pub(super) fn fog(&self, explored: &Explored) {
        let ([first, last], mut mesh) = (self.corner_hexes(), Mesh::default());
        let hexes = itertools::iproduct!(first.column..=last.column, first.row..=last.row)
            .map(|(column, row)| Hex { column, row });
        for hex in hexes.filter(|hex| hex.is_in_range() && !explored.seen.contains(hex)) {
            self.add_hex(&mut mesh, self.view.screen_from_hex(hex), self.palette.ground.gamma_multiply(0.72));
        }
        self.painter.add(mesh);
    }

    fn add_hex(&self, mesh: &mut Mesh, centre: Pos2, colour: egui::Color32) {
        let first = mesh.vertices.len() as u32;
        for corner in self.corners {
            mesh.colored_vertex(centre + corner, colour);
        }
        for corner in 1..5 {
            mesh.add_triangle(first, first + corner, first + corner + 1);
        }
    }

    fn strips(&self, tiles: &[Shown<'_>], opacity: f32) {
        let (mut mesh, half) = (Mesh::default(), egui::vec2(0.75 * self.view.side, self.corners[1].y));
        mesh.reserve_vertices(4 * tiles.len());
        mesh.reserve_triangles(2 * tiles.len());
        let runs_on = |(above, _, upper): &Shown<'_>, (below, _, lower): &Shown<'_>| {
            (above.column, above.row + 1) == (below.column, below.row) && upper.terrain == lower.terrain
        };
        for strip in tiles.chunk_by(runs_on) {
            let ((_, top, tile), (_, bottom, _)) = (strip[0], strip[strip.len() - 1]);
            let colour = self.palette.terrain(&tile.terrain).gamma_multiply(opacity);
            mesh.add_colored_rect(Rect::from_min_max(top - half, bottom + half), colour);
        }
        self.painter.add(mesh);
    }

    /// Each hex draws its three lower sides, and its neighbours draw the rest.
    fn grid(&self, stroke: Stroke) {
        let sides = Shape::line(
            self.corners[..4].iter().map(|&corner| SymbolMesh::ORIGIN + corner).collect(),
            stroke,
        );
        let [first, last] = self.corner_hexes();
        let hexes = (first.column..=last.column)
            .flat_map(|column| (first.row..=last.row).map(move |row| Hex { column, row }));
        let centres: Vec<_> =
            hexes.filter(|hex| hex.is_in_range()).map(|hex| self.view.screen_from_hex(hex)).collect();
        self.painter.add(SymbolMesh::of([sides], self.painter.pixels_per_point()).pressed_at(&centres));
    }

    fn symbols(&self, tiles: &[Shown<'_>]) {
        let mut by_terrain = BTreeMap::<_, Vec<_>>::new();
        for (_, centre, tile) in tiles.iter() {
            by_terrain.entry(&tile.terrain).or_default().push(*centre);
        }
        for (terrain, centres) in by_terrain {
            let shapes = symbols::shapes(
                terrain,
                SymbolMesh::ORIGIN,
                self.view.side,
                self.palette.terrain_symbol(terrain),
            );
            self.painter.add(SymbolMesh::of(shapes, self.painter.pixels_per_point()).pressed_at(&centres));
        }
    }

    /// Rivers, and over them trails and roads.
    pub(super) fn lines(&self, tiles: &[Shown<'_>]) {
        let crossed: Vec<_> =
            tiles.iter().filter(|(.., tile)| tile.roads | tile.trails | tile.rivers != 0).collect();
        let mut shapes = Vec::with_capacity(2 * crossed.len());
        for (line, tone, width) in [
            (Line::River, Tone::Experience, 0.16),
            (Line::Trail, Tone::Accent, 0.09),
            (Line::Road, Tone::Accent, 0.14),
        ] {
            let stroke = Stroke::new((self.view.side * width).max(1.2), self.palette.ink(tone));
            for shown in crossed.iter() {
                self.line_through(shown, line, stroke, &mut shapes);
            }
        }
        self.painter.extend(shapes);
    }

    fn line_through(
        &self,
        &(hex, centre, tile): &Shown<'_>,
        line: Line,
        stroke: Stroke,
        shapes: &mut Vec<Shape>,
    ) {
        let (side, is_detailed) = (self.view.side, self.view.side >= DETAIL_FROM);
        let mut draw = |path: &[Pos2]| match (line, path) {
            (Line::Trail, _) if is_detailed => {
                shapes.extend(Shape::dashed_line(path, stroke, side * 0.27, side * 0.16))
            }
            (_, &[from, to]) => shapes.push(Shape::line_segment([from, to], stroke)),
            _ => shapes.push(Shape::line(path.into(), stroke)),
        };
        let sides = (0..6).filter(|&side| tile.has(line, side));
        let edges = sides.map(|side| centre.lerp(self.view.screen_from_hex(hex.neighbours()[side]), 0.5));
        match (is_detailed && tile.place.is_empty()).then(|| edges.clone().collect_array()).flatten() {
            Some([from, to]) => draw(&bend(from, centre, to)),
            None => {
                for edge in edges {
                    draw(&[centre, edge]);
                }
            }
        }
    }
}

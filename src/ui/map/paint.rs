//! Draws the map. Only what is in sight is drawn, and detail drops away as hexes shrink.

use std::collections::HashMap;

use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, Vec2, pos2, vec2,
};

use super::{View, world_from_hex};
use crate::campaign::map::{Line, Map, MapLayout, Tile, Tiles};
use crate::rules::travel::Hex;
use crate::ui::prelude::*;
use crate::ui::theme::{Palette, font};

/// Below this length of a side, hexes are plain colour.
const DETAIL_FROM: f32 = 10.0;

/// Between two hexes, and how far from the first.
type Place = (Hex, Hex, f32);

pub(in crate::ui) struct Route {
    pub(in crate::ui) hexes: Vec<Hex>,
    /// Each night's camp with the number of its day.
    pub(in crate::ui) camps: Vec<(usize, Place)>,
    pub(in crate::ui) tone: Tone,
}

pub(in crate::ui) struct Marker {
    pub(in crate::ui) place: Place,
    pub(in crate::ui) name: String,
}

pub(super) struct Canvas {
    painter: Painter,
    palette: &'static Palette,
    view: View,
    corners: [Vec2; 6],
}

fn symbol(terrain: &str) -> Option<Icon> {
    Some(match terrain {
        "open" => return None,
        "forest" => Icon::TreePine,
        "jungle" => Icon::TreePalm,
        "hills" => Icon::Tent,
        "mountain" => Icon::Mountain,
        "glacier" => Icon::MountainSnow,
        "snow" => Icon::Snowflake,
        "desert" => Icon::Sun,
        "swamp" => Icon::Sprout,
        "mud" => Icon::Droplets,
        "water" => Icon::Fish,
        _ => Icon::Shapes,
    })
}

impl Canvas {
    pub(super) fn new(ui: &Ui, view: View) -> Self {
        let painter = ui.painter_at(view.frame);
        painter.rect(
            view.frame,
            size::RADIUS,
            ui.palette().panel,
            ui.palette().hairline(),
            egui::StrokeKind::Inside,
        );
        let corners = std::array::from_fn(|corner| {
            Vec2::angled(corner as f32 * std::f32::consts::FRAC_PI_3) * view.side
        });
        Self {
            painter: painter.with_clip_rect(view.frame.shrink(space::HAIR)),
            palette: ui.palette(),
            view,
            corners,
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
    pub(super) fn map(&self, map: &Map, pending: &Tiles, picture: Option<(&TextureHandle, MapLayout)>) {
        if let Some((texture, layout)) = picture {
            let corner = self.view.screen_from_world(pos2(layout.picture_x as f32, layout.picture_y as f32));
            let rect = Rect::from_min_size(
                corner,
                vec2(1.0, 1.0 / texture.aspect_ratio()) * layout.picture_width as f32 * self.view.side,
            );
            self.painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
                Color32::WHITE,
            );
        }
        let settled = self.in_sight(map).filter(|(hex, _)| !pending.contains_key(hex));
        let tiles = settled.chain(pending.iter().filter_map(|(hex, tile)| Some((hex, tile.as_ref()?))));
        let tiles: Vec<_> = tiles.map(|(&hex, tile)| (hex, self.view.screen_from_hex(hex), tile)).collect();
        self.ground(&tiles, if picture.is_some() { 0.3 } else { 1.0 });
        if self.view.side >= DETAIL_FROM {
            self.grid();
            self.symbols(&tiles);
        }
        for (line, colour, width) in [
            (Line::River, self.palette.ink(Tone::Experience), 0.14),
            (Line::Trail, self.palette.accent, 0.07),
            (Line::Road, self.palette.accent, 0.13),
        ] {
            self.lines(&tiles, line, Stroke::new((self.view.side * width).max(1.0), colour));
        }
    }

    fn ground(&self, tiles: &[(Hex, Pos2, &Tile)], opacity: f32) {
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
    fn grid(&self) {
        let ([first, last], stroke) =
            (self.corner_hexes(), Stroke::new(1.0, self.palette.text.gamma_multiply(0.09)));
        let hexes = (first.column..=last.column)
            .flat_map(|column| (first.row..=last.row).map(move |row| Hex { column, row }));
        let sides = |hex| {
            Shape::line(
                self.corners[..4].iter().map(|&corner| self.view.screen_from_hex(hex) + corner).collect(),
                stroke,
            )
        };
        self.painter.extend(hexes.filter(|hex| hex.is_in_range()).map(sides));
    }

    fn symbols(&self, tiles: &[(Hex, Pos2, &Tile)]) {
        // Whole sizes only, so that zooming does not fill the font's atlas.
        let (font, ink) = (
            FontId { size: (self.view.side * 0.35).round() * 2.0, ..font::icon() },
            self.palette.text.gamma_multiply(0.42),
        );
        let mut glyphs = HashMap::new();
        for (centre, icon) in tiles
            .iter()
            .filter(|(.., tile)| tile.place.is_empty())
            .filter_map(|(_, centre, tile)| Some((*centre, char::from(symbol(&tile.terrain)?))))
        {
            let glyph = glyphs
                .entry(icon)
                .or_insert_with(|| self.painter.layout_no_wrap(icon.to_string(), font.clone(), ink));
            self.painter.galley(centre - glyph.size() / 2.0, glyph.clone(), ink);
        }
    }

    fn lines(&self, tiles: &[(Hex, Pos2, &Tile)], line: Line, stroke: Stroke) {
        for &(hex, centre, tile) in
            tiles.iter().filter(|(.., tile)| tile.roads | tile.trails | tile.rivers != 0)
        {
            let edges: Vec<_> = (0..6)
                .filter(|&side| tile.has(line, side))
                .map(|side| centre.lerp(self.view.screen_from_hex(hex.neighbours()[side]), 0.5))
                .collect();
            let paths = match edges[..] {
                [from, to] if self.view.side >= DETAIL_FROM => vec![
                    (0..=6)
                        .map(|step| step as f32 / 6.0)
                        .map(|t| from.lerp(centre, t).lerp(centre.lerp(to, t), t))
                        .collect(),
                ],
                _ => edges.iter().map(|&edge| vec![centre, edge]).collect::<Vec<Vec<_>>>(),
            };
            for path in paths {
                match line {
                    Line::Trail if self.view.side >= DETAIL_FROM => self.painter.extend(Shape::dashed_line(
                        &path,
                        stroke,
                        self.view.side * 0.22,
                        self.view.side * 0.14,
                    )),
                    _ => _ = self.painter.line(path, stroke),
                }
            }
        }
    }

    fn screen_from_place(&self, (from, to, along): Place) -> Pos2 {
        self.view.screen_from_world(world_from_hex(from).lerp(world_from_hex(to), along))
    }

    pub(super) fn route(&self, route: &Route) {
        let ink = self.palette.ink(route.tone);
        let points = route.hexes.iter().map(|&hex| self.view.screen_from_hex(hex)).collect();
        self.painter.line(
            points,
            Stroke::new((self.view.side * 0.3).clamp(space::HAIR, space::ITEM), ink.gamma_multiply(0.7)),
        );
        route.hexes.first().into_iter().for_each(|&start| self.outline(start));
        for &(day, place) in route.camps.iter().filter(|_| self.view.side >= DETAIL_FROM / 2.0) {
            self.painter.circle_filled(self.screen_from_place(place), size::LINE / 2.0 - 1.0, ink);
            self.painter.text(
                self.screen_from_place(place),
                Align2::CENTER_CENTER,
                day,
                font::section(),
                self.palette.ground,
            );
        }
    }

    pub(super) fn places(&self, map: &Map) {
        let mut taken = Vec::<Rect>::new();
        for (&hex, tile) in self.in_sight(map).filter(|(_, tile)| !tile.place.is_empty()) {
            let centre = self.view.screen_from_hex(hex);
            self.painter.circle(
                centre,
                (self.view.side * 0.2).clamp(space::HAIR, size::METER),
                self.palette.text,
                Stroke::new(1.5, self.palette.ground),
            );
            if self.view.side >= DETAIL_FROM / 2.0 {
                let name = self.painter.layout_no_wrap(
                    tile.place.clone(),
                    FontId { size: font::BODY.size + 1.0, ..font::title() },
                    self.palette.text,
                );
                let rect = Align2::CENTER_BOTTOM.anchor_size(centre - vec2(0.0, space::SMALL), name.size());
                // A name that would lie on another waits for a closer view.
                if !taken.iter().any(|other| other.intersects(rect.shrink(space::SMALL))) {
                    taken.push(rect);
                    self.corners.iter().for_each(|corner| {
                        self.painter.galley_with_override_text_color(
                            rect.min + corner.normalized() * 1.5,
                            name.clone(),
                            self.palette.ground,
                        )
                    });
                    self.painter.galley(rect.min, name, self.palette.text);
                }
            }
        }
    }

    pub(super) fn marker(&self, marker: &Marker) {
        let centre = self.screen_from_place(marker.place);
        self.painter.circle(centre, space::ITEM, self.palette.accent, Stroke::new(2.0, self.palette.ground));
        self.tag(&marker.name, Align2::CENTER_TOP, centre + vec2(0.0, space::CARD));
    }

    pub(super) fn outline(&self, hex: Hex) {
        let corners = self.corners.iter().map(|&corner| self.view.screen_from_hex(hex) + corner).collect();
        self.painter.add(Shape::closed_line(corners, self.palette.bold_line(Tone::Plain)));
    }

    /// The scale, or what is in the hex being pointed at.
    pub(super) fn legend(&self, map: &Map, pointed: Option<Hex>) {
        let text = match pointed.and_then(|hex| Some((hex, map.tiles.get(&hex)?))) {
            Some((hex, tile)) => [&hex.to_string(), &capitalised(&tile.terrain), &tile.place, &tile.note]
                .into_iter()
                .filter(|part| !part.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(" · "),
            None => format!("1 hex = {} miles", map.layout.hex_miles),
        };
        self.tag(&text, Align2::LEFT_BOTTOM, self.view.frame.shrink(space::ITEM).left_bottom());
    }

    fn tag(&self, text: &str, anchor: Align2, at: Pos2) {
        let text =
            self.painter.layout(text.chars().take(300).collect(), font::SMALL, self.palette.text, size::CARD);
        let rect = anchor.anchor_size(at, text.size() + vec2(space::CARD, space::ITEM));
        self.painter.rect(
            rect,
            size::RADIUS,
            self.palette.card,
            self.palette.hairline(),
            egui::StrokeKind::Inside,
        );
        self.painter.galley(rect.center() - text.size() / 2.0, text, self.palette.text);
    }
}

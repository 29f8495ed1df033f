//! The symbol of each terrain, so that the map reads without its colours.

use egui::epaint::{TessellationOptions, Tessellator, Vertex};
use egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2, pos2};

use crate::cartography;

/// The shapes of a terrain's symbol in a hex around `centre`.
pub(super) fn shapes(terrain: &str, centre: Pos2, side: f32, ink: Color32) -> impl Iterator<Item = Shape> {
    let stroke = Stroke::new((side * 0.07).max(1.0), ink);
    cartography::terrain_symbol(terrain).map(move |figure| {
        let points =
            figure.points.iter().map(|&[x, y]| centre + Vec2::new(x as f32, y as f32) * side).collect();
        if figure.is_filled {
            Shape::convex_polygon(points, ink, Stroke::NONE)
        } else {
            Shape::line(points, stroke)
        }
    })
}

/// Shapes that are turned into triangles once, to be copied into thousands of hexes.
pub(super) struct SymbolMesh(Mesh);

impl SymbolMesh {
    pub(super) const ORIGIN: Pos2 = pos2(0.0, 0.0);

    pub(super) fn of(shapes: impl IntoIterator<Item = Shape>, pixels_per_point: f32) -> Self {
        let options = TessellationOptions { coarse_tessellation_culling: false, ..Default::default() };
        let mut tessellator = Tessellator::new(pixels_per_point, options, [1, 1], Vec::new());
        let mut mesh = Mesh::default();
        for shape in shapes {
            tessellator.tessellate_shape(shape, &mut mesh);
        }
        Self(mesh)
    }

    pub(super) fn pressed_at(&self, places: &[Pos2]) -> Mesh {
        let (Mesh { vertices, indices, .. }, mut all) = (&self.0, Mesh::default());
        all.reserve_vertices(vertices.len() * places.len());
        all.reserve_triangles(indices.len() / 3 * places.len());
        for place in places {
            let first = all.vertices.len() as u32;
            all.indices.extend(indices.iter().map(|index| first + index));
            all.vertices.extend(
                vertices.iter().map(|&vertex| Vertex { pos: vertex.pos + place.to_vec2(), ..vertex }),
            );
        }
        all
    }
}

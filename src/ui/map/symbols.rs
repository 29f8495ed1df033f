//! The symbol of each terrain, so that the map reads without its colours.

use egui::epaint::{TessellationOptions, Tessellator, Vertex};
use egui::{Color32, Mesh, Pos2, Shape, Stroke, Vec2, pos2};

use self::Mark::{Arch, Dot, Line, Mound, Solid, Wave};

/// In hundredths of a side, from the middle of the hex.
type Point = (i8, i8);

enum Mark {
    /// Convex.
    Solid(&'static [Point]),
    Line(&'static [Point]),
    /// From one foot to the other, bulging so far upwards.
    Arch(Point, Point, i8),
    /// An arch, filled.
    Mound(Point, Point, i8),
    /// Its left end, and its length.
    Wave(Point, i8),
    Dot(Point),
}

#[rustfmt::skip]
fn marks(terrain: &str) -> &'static [Mark] {
    match terrain {
        "open" => &[],
        "forest" => &[
            Solid(&[(-18, -44), (8, 22), (-44, 22)]), Line(&[(-18, 22), (-18, 38)]),
            Solid(&[(28, -20), (46, 28), (10, 28)]), Line(&[(28, 28), (28, 42)]),
        ],
        "jungle" => &[
            Line(&[(2, -18), (-4, 10), (-4, 42)]),
            Arch((-42, -20), (2, -18), 16), Arch((2, -18), (44, -20), 16),
            Arch((-30, 10), (2, -18), 10), Arch((2, -18), (32, 10), 10),
        ],
        "hills" => &[Mound((-50, 30), (14, 30), 30), Mound((-8, -6), (48, -6), 26)],
        "mountain" => &[Solid(&[(-12, -44), (16, 6), (0, 32), (-54, 32)]), Solid(&[(29, -8), (54, 32), (6, 32)])],
        "glacier" => &[
            Line(&[(-46, 30), (0, -42), (46, 30), (-46, 30)]),
            Solid(&[(0, -42), (20, -10), (0, 2), (-20, -10)]),
        ],
        "snow" => &[Line(&[(0, -32), (0, 32)]), Line(&[(-28, -16), (28, 16)]), Line(&[(-28, 16), (28, -16)])],
        "desert" => &[Arch((-46, 2), (46, 2), 18), Dot((-26, 22)), Dot((0, 12)), Dot((26, 22)), Dot((0, 36))],
        "swamp" => &[
            Line(&[(0, 14), (0, -36)]), Line(&[(-12, 14), (-28, -20)]), Line(&[(12, 14), (28, -20)]),
            Line(&[(-42, 18), (42, 18)]), Line(&[(-20, 36), (20, 36)]),
        ],
        "mud" => &[Line(&[(-38, -14), (4, -14)]), Dot((26, -14)), Dot((-26, 16)), Line(&[(-4, 16), (38, 16)])],
        "water" => &[Wave((-44, -15), 72), Wave((-28, 17), 72)],
        _ => &[Line(&[(-44, 10), (-24, -22), (-6, 10), (14, -28), (42, 6)]), Dot((-22, 28)), Dot((16, 24))],
    }
}

/// The shapes of a terrain's symbol in a hex around `centre`.
pub(super) fn shapes(terrain: &str, centre: Pos2, side: f32, ink: Color32) -> impl Iterator<Item = Shape> {
    const STEPS: u8 = 10;
    let unit = side / 100.0;
    let stroke = Stroke::new((side * 0.07).max(1.0), ink);
    let at = move |&(x, y): &Point| centre + Vec2::new(x.into(), y.into()) * unit;
    let steps = || (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    let arch = move |from: Point, to: Point, rise: i8| {
        let bulge = (at(&to) - at(&from)).normalized().rot90() * f32::from(rise) * unit;
        steps().map(|t| at(&from).lerp(at(&to), t) + bulge * 4.0 * t * (1.0 - t)).collect()
    };
    marks(terrain).iter().map(move |mark| match *mark {
        Solid(corners) => Shape::convex_polygon(corners.iter().map(at).collect(), ink, Stroke::NONE),
        Line(points) => Shape::line(points.iter().map(at).collect(), stroke),
        Arch(from, to, rise) => Shape::line(arch(from, to, rise), stroke),
        Mound(from, to, rise) => Shape::convex_polygon(arch(from, to, rise), ink, Stroke::NONE),
        Wave(start, length) => {
            let offset =
                |t: f32| Vec2::new(t * f32::from(length), 6.0 * (t * 3.0 * std::f32::consts::PI).cos());
            Shape::line(steps().map(|t| at(&start) + offset(t) * unit).collect(), stroke)
        }
        Dot(point) => Shape::circle_filled(at(&point), stroke.width * 0.9, ink),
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
        shapes.into_iter().for_each(|shape| tessellator.tessellate_shape(shape, &mut mesh));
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

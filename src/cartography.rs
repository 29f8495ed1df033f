//! How each terrain is drawn, in the window and in exports alike.

use self::Mark::{Arch, Dot, Line, Mound, Solid, Wave};

/// Across and down, in lengths of a hex's side.
pub(crate) type Point = [f64; 2];

/// In hundredths of a side, from the middle of the hex.
type Hundredths = (i8, i8);

/// As `0xrrggbb`, for each theme. Paper takes the light one.
pub(crate) struct Colours {
    pub(crate) dark: u32,
    pub(crate) light: u32,
}

/// A part of a symbol: a convex shape or a line, around the middle of a hex.
pub(crate) struct Figure {
    pub(crate) points: Vec<Point>,
    pub(crate) is_filled: bool,
}

pub(crate) fn hex_corners() -> [Point; 6] {
    std::array::from_fn(|corner| (corner as f64 * std::f64::consts::FRAC_PI_3).sin_cos()).map(|(y, x)| [x, y])
}

/// One of the campaign's own takes that of broken ground.
pub(crate) fn terrain_colours(terrain: &str) -> Colours {
    let (dark, light) = match terrain {
        "open" => (0x3f4c35, 0xd5dfae),
        "forest" => (0x28422f, 0x9fc291),
        "jungle" => (0x1d4a38, 0x7fba92),
        "hills" => (0x564a2e, 0xdcc794),
        "mountain" => (0x4b4a52, 0xbab5b3),
        "desert" => (0x6a5b36, 0xf1e0a8),
        "swamp" => (0x304743, 0xa5bfb0),
        "mud" => (0x46392c, 0xc4ad92),
        "snow" => (0x5d666e, 0xf2f4f5),
        "glacier" => (0x476373, 0xd0e6ef),
        "water" => (0x21374f, 0xa9cbe3),
        _ => (0x54443c, 0xd0b5a0),
    };
    Colours { dark, light }
}

enum Mark {
    /// Convex.
    Solid(&'static [Hundredths]),
    Line(&'static [Hundredths]),
    /// From one foot to the other, bulging so far upwards.
    Arch(Hundredths, Hundredths, i8),
    /// An arch, filled.
    Mound(Hundredths, Hundredths, i8),
    /// Its left end, and its length.
    Wave(Hundredths, i8),
    Dot(Hundredths),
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

/// It lets the map read without its colours.
pub(crate) fn terrain_symbol(terrain: &str) -> impl Iterator<Item = Figure> {
    const DOT_RADIUS: f64 = 0.065;
    let at = |(x, y): Hundredths| [f64::from(x) / 100.0, f64::from(y) / 100.0];
    let steps = || (0..=10).map(|step| f64::from(step) / 10.0);
    let arch = move |from, to, rise: i8| {
        let ([x, y], [to_x, to_y]) = (at(from), at(to));
        let (across, down) = (to_x - x, to_y - y);
        let bulge = move |t: f64| f64::from(rise) / 100.0 * 4.0 * t * (1.0 - t) / across.hypot(down);
        steps().map(|t| [x + across * t + down * bulge(t), y + down * t - across * bulge(t)]).collect()
    };
    marks(terrain).iter().map(move |mark| {
        let points = match *mark {
            Solid(corners) | Line(corners) => corners.iter().copied().map(at).collect(),
            Arch(from, to, rise) | Mound(from, to, rise) => arch(from, to, rise),
            Wave(start, length) => {
                let ([x, y], length) = (at(start), f64::from(length) / 100.0);
                steps().map(|t| [x + t * length, y + 0.06 * (t * 3.0 * std::f64::consts::PI).cos()]).collect()
            }
            Dot(centre) => {
                let [x, y] = at(centre);
                hex_corners().map(|[across, down]| [x + across * DOT_RADIUS, y + down * DOT_RADIUS]).into()
            }
        };
        Figure { points, is_filled: matches!(mark, Solid(_) | Mound(..) | Dot(_)) }
    })
}

//! From Worldographer's columns, rows and positions to our hexes.

use itertools::iproduct;

use super::file::{Point, Step};
use crate::refusal::{Result, at_most};
use crate::rules::travel::Hex;

const ACROSS: f64 = 300.0;
/// From one line of hexes to the next, which dovetails with it.
const PITCH: f64 = 225.0;
const MOST_SAMPLES: usize = 2_000_000;

pub(super) struct Grid {
    /// Ours have flat tops. Turning such a map by a twelfth of a circle keeps every neighbour.
    pub(super) has_pointed_tops: bool,
    /// Keeps a turned map's lower left corner within our columns. It is even.
    shift: i32,
    samples: usize,
}

impl Grid {
    pub(super) fn new(has_pointed_tops: bool, rows: usize) -> Self {
        let beyond = rows as i32 / 2 + Hex::RANGE.start();
        Self {
            has_pointed_tops,
            shift: if has_pointed_tops { (beyond.max(0) + 1) / 2 * 2 } else { 0 },
            samples: 0,
        }
    }

    /// Both are counted from 0 there, and from 1 here.
    pub(super) fn hex(&self, column: i32, row: i32) -> Hex {
        if !self.has_pointed_tops {
            return Hex { column: column + 1, row: row + 1 };
        }
        let slanted = column - row.div_euclid(2);
        Hex { column: slanted + self.shift + 1, row: row + slanted.div_euclid(2) + 1 }
    }

    /// The hex whose centre is nearest.
    pub(super) fn hex_at(&self, (x, y): Point) -> Hex {
        let (between, along) = if self.has_pointed_tops { (y, x) } else { (x, y) };
        let (line, place) = ((between / PITCH) as i32, (along / ACROSS) as i32);
        // Its hexes are stretched to be as wide as they are high, and distances are taken without that.
        let distance = |&(line, place): &(i32, i32)| {
            let across = (between - 150.0 - PITCH * f64::from(line)) / PITCH * 0.75_f64.sqrt();
            let down = (along - 150.0 * f64::from(1 + line.rem_euclid(2))) / ACROSS - f64::from(place);
            (across.hypot(down) * 1e6).round() as i64
        };
        let (line, place) =
            iproduct!(line - 1..=line + 1, place - 1..=place + 1).min_by_key(distance).unwrap_or_default();
        if self.has_pointed_tops { self.hex(place, line) } else { self.hex(line, place) }
    }

    /// The hexes that each unbroken part of a path runs through.
    pub(super) fn strokes(&mut self, steps: &[Step]) -> Result<Vec<Vec<Hex>>> {
        let (mut strokes, mut from) = (Vec::<Vec<Hex>>::new(), None);
        for step in steps {
            let curve = match (step, from) {
                (&Step::Line(to), Some(from)) => [from, from, to, to],
                (&Step::Curve([first, second, to]), Some(from)) => [from, first, second, to],
                (&(Step::Move(to) | Step::Line(to) | Step::Curve([.., to])), _) => {
                    strokes.push(Vec::new());
                    [to; 4]
                }
            };
            let length: f64 =
                curve.windows(2).map(|pair| (pair[1].0 - pair[0].0).hypot(pair[1].1 - pair[0].1)).sum();
            let samples = (length / 50.0) as usize + 1;
            self.samples += samples;
            at_most("steps of roads and rivers", self.samples, MOST_SAMPLES)?;
            if let Some(stroke) = strokes.last_mut() {
                for sample in 1..=samples {
                    extend(stroke, self.hex_at(along(curve, sample as f64 / samples as f64)));
                }
            }
            from = Some(curve[3]);
        }
        Ok(strokes)
    }
}

fn along(curve: [Point; 4], part: f64) -> Point {
    let rest = 1.0 - part;
    let weights = [rest.powi(3), 3.0 * rest * rest * part, 3.0 * rest * part * part, part.powi(3)];
    curve
        .iter()
        .zip(weights)
        .fold((0.0, 0.0), |sum, (point, weight)| (sum.0 + point.0 * weight, sum.1 + point.1 * weight))
}

/// A line that follows the edges of hexes wavers between them, so a hex that it only grazes is dropped.
fn extend(stroke: &mut Vec<Hex>, hex: Hex) {
    if stroke.last() == Some(&hex) {
        return;
    }
    if stroke.len() >= 2 && stroke[stroke.len() - 2].steps_to(hex) <= 1 {
        stroke.pop();
    }
    if stroke.last() != Some(&hex) {
        stroke.push(hex);
    }
}

//! Shapes and names in lengths of a hex's side, turned into pixels.

use image::{Rgba, RgbaImage};
use ttf_parser::{Face, OutlineBuilder};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::kurbo::{self, Affine, BezPath, Circle, Rect, Shape, Stroke};
use vello_cpu::peniko::ImageAlphaType;
use vello_cpu::{Pixmap, RenderContext, Resources};

use crate::cartography::Point;
use crate::exchange::export::pdf::built_in_faces;

const MOST_LETTERS: usize = 40;

pub(super) struct Brush {
    context: RenderContext,
    /// The upper left corner of the sheet, in the world.
    corner: Point,
    /// Pixels to a hex's side.
    side: f64,
    faces: [Face<'static>; 3],
    /// The room that names and dots take, in pixels.
    taken: Vec<Rect>,
}

fn colour(rgb: u32, opacity: f32) -> AlphaColor<Srgb> {
    let [_, red, green, blue] = rgb.to_be_bytes();
    AlphaColor::from_rgb8(red, green, blue).with_alpha(opacity)
}

impl Brush {
    pub(super) fn new(corner: Point, opposite: Point, side: f64) -> Self {
        let [width, height] = [0, 1].map(|axis| (((opposite[axis] - corner[axis]) * side) as u16).max(1));
        Self {
            context: RenderContext::new(width, height),
            corner,
            side,
            faces: built_in_faces(),
            taken: Vec::new(),
        }
    }

    pub(super) fn blank_sheet(&self, rgb: u32) -> RgbaImage {
        let [_, red, green, blue] = rgb.to_be_bytes();
        RgbaImage::from_pixel(
            self.context.width().into(),
            self.context.height().into(),
            Rgba([red, green, blue, 255]),
        )
    }

    /// What has been drawn, on a transparent sheet.
    pub(super) fn finish(mut self) -> RgbaImage {
        let (width, height) = (self.context.width(), self.context.height());
        let mut pixmap = Pixmap::new(width, height);
        self.context.flush();
        self.context.render(&mut pixmap, &mut Resources::new());
        RgbaImage::from_raw(width.into(), height.into(), pixmap.take_rgba8(ImageAlphaType::Alpha))
            .unwrap_or_default()
    }

    pub(super) fn pixel(&self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.corner[axis]) * self.side)
    }

    fn place(&self, point: Point) -> kurbo::Point {
        let [x, y] = self.pixel(point);
        (x, y).into()
    }

    fn sheet(&self) -> Rect {
        Rect::new(0.0, 0.0, self.context.width().into(), self.context.height().into())
    }

    /// Whether a hex with this centre would show.
    pub(super) fn reaches(&self, centre: Point) -> bool {
        self.sheet().inflate(self.side, self.side).contains(self.place(centre))
    }

    fn path(&self, points: &[Point]) -> BezPath {
        let mut path = BezPath::new();
        for (index, &point) in points.iter().enumerate() {
            if index == 0 { path.move_to(self.place(point)) } else { path.line_to(self.place(point)) }
        }
        path
    }

    pub(super) fn fill(&mut self, corners: &[Point], rgb: u32, opacity: f32) {
        self.context.set_paint(colour(rgb, opacity));
        self.context.fill_path(&self.path(corners));
    }

    pub(super) fn line(&mut self, points: &[Point], rgb: u32, opacity: f32, width: f64, is_dashed: bool) {
        let (stroke, dash) = (Stroke::new((width * self.side).max(1.0)), (self.side * 0.2).max(2.0));
        self.context.set_stroke(if is_dashed { stroke.with_dashes(0.0, [dash, 1.2 * dash]) } else { stroke });
        self.context.set_paint(colour(rgb, opacity));
        self.context.stroke_path(&self.path(points));
    }

    /// Names grow with the sheet, so that they can be read however it is scaled to fit.
    fn letter_size(&self) -> f64 {
        (self.sheet().size().max_side() / 48.0).clamp(self.side * 0.5, self.side * 2.0).max(11.0)
    }

    /// `size` is its radius, as a part of a letter's height.
    pub(super) fn dot(&mut self, centre: Point, size: f64, rgb: u32, rim: u32) {
        let dot = Circle::new(self.place(centre), size * self.letter_size());
        self.taken.push(dot.bounding_box());
        self.outlined(&dot.to_path(0.1), rgb, rim);
    }

    /// Takes the first side of its dot where it lies on nothing else; with none, it is left out.
    pub(super) fn label(&mut self, name: &str, dot: Point, rgb: u32, halo: u32) {
        let (size, dot) = (self.letter_size(), self.place(dot));
        let (mut letters, width) = self.outline_of(name, size);
        let (across, down) = (width / 2.0 + 0.6 * size, size);
        let sides =
            [(0.0, -down), (0.0, down), (across, 0.0), (-across, 0.0), (0.0, -2.0 * down), (0.0, 2.0 * down)];
        let mut rooms = sides.into_iter().map(|offset| {
            let room = Rect::from_center_size(dot + offset, (width, 0.95 * size));
            // A name at the edge is pushed inwards.
            room + kurbo::Vec2::new(
                (4.0 - room.x0).max(0.0) + (self.sheet().x1 - 4.0 - room.x1).min(0.0),
                0.0,
            )
        });
        let is_free = |room: &Rect| {
            room.y0 >= 0.0
                && room.y1 <= self.sheet().y1
                && !self.taken.iter().any(|other| other.overlaps(*room))
        };
        if let Some(room) = rooms.find(is_free) {
            letters.apply_affine(Affine::translate((room.x0, room.center().y + 0.3 * size)));
            self.taken.push(room);
            self.outlined(&letters, rgb, halo);
        }
    }

    fn outlined(&mut self, shape: &BezPath, rgb: u32, rim: u32) {
        self.context.set_stroke(Stroke::new(0.22 * self.letter_size()));
        self.context.set_paint(colour(rim, 0.9));
        self.context.stroke_path(shape);
        self.context.set_paint(colour(rgb, 1.0));
        self.context.fill_path(shape);
    }

    /// On a baseline through the origin, with its width.
    fn outline_of(&self, text: &str, size: f64) -> (BezPath, f64) {
        let (mut pen, mut width) = (Pen { path: BezPath::new(), place: Affine::IDENTITY }, 0.0);
        for letter in text.chars().take(MOST_LETTERS) {
            let found = self.faces.iter().rev().find_map(|face| Some((face, face.glyph_index(letter)?)));
            let (face, glyph) = found.unwrap_or((&self.faces[0], Default::default()));
            let scale = size / f64::from(face.units_per_em());
            pen.place = Affine::new([scale, 0.0, 0.0, -scale, width, 0.0]);
            face.outline_glyph(glyph, &mut pen);
            width += f64::from(face.glyph_hor_advance(glyph).unwrap_or_default()) * scale;
        }
        (pen.path, width)
    }
}

struct Pen {
    path: BezPath,
    place: Affine,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> kurbo::Point {
        self.place * kurbo::Point::new(x.into(), y.into())
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

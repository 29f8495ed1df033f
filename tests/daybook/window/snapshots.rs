//! A few screens, pixel by pixel, at the smallest size. `UPDATE_SNAPSHOTS=1` writes them anew.
//!
//! They are painted here from egui's triangles, since a test may have neither a display nor a GPU.

use std::path::Path;

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, ColorImage, Key, Rect, Theme, pos2, vec2};
use image::{Rgb, RgbImage};

use super::Window;
use crate::support::Table;

const SIZE: [u32; 2] = [1024, 640];
/// Less than one changed word makes.
const MOST_PIXELS_CHANGED: usize = 40;

fn paint(picture: &mut RgbImage, corners: [Vertex; 3], clip: Rect, letters: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let area = |from: egui::Pos2, to: egui::Pos2, point: egui::Pos2| (to - from).rot90().dot(point - from);
    let (whole, bounds) = (area(a, b, c), Rect::from_points(&[a, b, c]).intersect(clip));
    for y in bounds.top() as u32..(bounds.bottom().ceil() as u32).min(SIZE[1]) {
        for x in bounds.left() as u32..(bounds.right().ceil() as u32).min(SIZE[0]) {
            // A little off centre, so that no pixel lies on an edge that two triangles share.
            let point = pos2(x as f32 + 0.501, y as f32 + 0.503);
            let shares = [area(b, c, point) / whole, area(c, a, point) / whole, area(a, b, point) / whole];
            if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                continue;
            }
            let mixed = |of: &dyn Fn(&Vertex) -> f32| {
                of(&corners[0]) * shares[0] + of(&corners[1]) * shares[1] + of(&corners[2]) * shares[2]
            };
            let [width, height] = letters.resolution();
            let (u, v) =
                (mixed(&|corner| corner.uv.x) * width as f32, mixed(&|corner| corner.uv.y) * height as f32);
            let texel: Color32 = letters[((u as usize).min(width - 1), (v as usize).min(height - 1))];
            let ink = |channel: usize| {
                mixed(&|corner| corner.color[channel].into()) * f32::from(texel[channel]) / 255.0
            };
            let left = 1.0 - ink(3) / 255.0;
            let Rgb(under) = picture[(x, y)];
            picture[(x, y)] =
                Rgb([0, 1, 2].map(|channel| (ink(channel) + f32::from(under[channel]) * left).round() as u8));
        }
    }
}

impl Window {
    fn small(options: &[&str], theme: Theme) -> Self {
        let mut window = Self::on(Table::with(options));
        window.harness.set_size(vec2(SIZE[0] as f32, SIZE[1] as f32));
        window.harness.ctx.set_theme(theme);
        window.harness.run();
        window
    }

    fn picture(&self) -> RgbImage {
        let (ctx, mut picture) = (&self.harness.ctx, RgbImage::new(SIZE[0], SIZE[1]));
        let letters = ctx.fonts(|fonts| fonts.image());
        for clipped in ctx.tessellate(self.harness.output().shapes.clone(), 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            for triangle in mesh.triangles() {
                paint(
                    &mut picture,
                    triangle.map(|corner| mesh.vertices[corner as usize]),
                    clipped.clip_rect,
                    &letters,
                );
            }
        }
        picture
    }

    #[track_caller]
    fn looks_like(&self, name: &str) {
        let kept =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/daybook/window/snapshots/{name}.png"));
        let picture = self.picture();
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            return picture.save(kept).unwrap();
        }
        let before = image::open(&kept).unwrap().into_rgb8();
        let differs = |(old, new): &(&Rgb<u8>, &Rgb<u8>)| {
            (0..3).any(|channel| old[channel].abs_diff(new[channel]) > 32)
        };
        let changed = before.pixels().zip(picture.pixels()).filter(differs).count();
        if changed > MOST_PIXELS_CHANGED {
            let now = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            picture.save(&now).unwrap();
            panic!("{changed} pixels of {} differ in {}", kept.display(), now.display());
        }
    }
}

#[test]
fn today_in_the_light_theme() {
    Window::small(&["--sample"], Theme::Light).looks_like("today");
}

#[test]
fn a_fight_in_the_dark_theme() {
    Window::small(&["--sample"], Theme::Dark).click("Combat").press(Key::F2).looks_like("fight");
}

#[test]
fn a_fifth_edition_sheet() {
    Window::small(&["--sample", "--rules", "5e"], Theme::Dark).click("Characters").looks_like("sheet");
}

#[test]
fn a_page_of_the_world() {
    Window::small(&["--sample"], Theme::Light).click("World").looks_like("page");
}

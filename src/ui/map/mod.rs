//! The hex map: panning, zooming, and the tools that draw on it.

mod paint;
mod tools;

use egui::{Pos2, Rect, Response, Sense, Vec2, pos2, vec2};

pub(super) use self::paint::{Marker, Route};
pub(super) use self::tools::{Tool, Tools};
use super::prelude::*;
use crate::rules::travel::Hex;

/// The height of a hex whose sides are 1.
const HEIGHT: f32 = 1.732_050_8;
const SIDE_IN_POINTS: std::ops::RangeInclusive<f32> = 1.0..=90.0;

/// In lengths of a side, from the middle of hex 0000.
fn world_from_hex(hex: Hex) -> Pos2 {
    pos2(1.5 * hex.column as f32, HEIGHT * (hex.row as f32 - if hex.column % 2 == 0 { 0.0 } else { 0.5 }))
}

fn hex_from_world(world: Pos2) -> Hex {
    let rough = Hex { column: (world.x / 1.5).round() as i32, row: (world.y / HEIGHT).round() as i32 };
    let distance = |hex: &Hex| world_from_hex(*hex).distance_sq(world);
    rough
        .neighbours()
        .into_iter()
        .fold(rough, |nearest, hex| if distance(&hex) < distance(&nearest) { hex } else { nearest })
}

/// The part of the world that fills a rectangle of the screen.
#[derive(Clone, Copy)]
struct View {
    frame: Rect,
    centre: Pos2,
    side: f32,
}

impl View {
    fn screen_from_world(self, world: Pos2) -> Pos2 {
        self.frame.center() + (world - self.centre) * self.side
    }

    fn world_from_screen(self, screen: Pos2) -> Pos2 {
        self.centre + (screen - self.frame.center()) / self.side
    }

    fn screen_from_hex(self, hex: Hex) -> Pos2 {
        self.screen_from_world(world_from_hex(hex))
    }

    fn hex_from_screen(self, screen: Pos2) -> Hex {
        hex_from_world(self.world_from_screen(screen))
    }

    fn fitting(frame: Rect, hexes: impl Iterator<Item = Hex>) -> Self {
        let extent = hexes
            .map(world_from_hex)
            .fold(Rect::NOTHING, |extent, point| extent | Rect::from_center_size(point, Vec2::splat(4.0)));
        let extent =
            if extent.is_positive() { extent } else { Rect::from_min_size(Pos2::ZERO, vec2(24.0, 20.0)) };
        Self {
            frame,
            centre: extent.center(),
            side: (frame.size() / extent.size()).min_elem().clamp(*SIDE_IN_POINTS.start(), space::WIDE),
        }
    }

    fn zoom_about(&mut self, screen: Pos2, factor: f32) {
        let fixed = self.world_from_screen(screen);
        self.side = (self.side * factor).clamp(*SIDE_IN_POINTS.start(), *SIDE_IN_POINTS.end());
        self.centre += fixed - self.world_from_screen(screen);
    }
}

#[derive(Default)]
pub(super) struct MapView {
    view: Option<View>,
    /// Where the keyboard is.
    cursor: Hex,
    picture: picture::Texture,
    pub(super) tools: Tools,
}

impl MapView {
    /// Fills what is left of the screen; returns the hex that was picked for a route.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        routes: &[Route],
        markers: &[Marker],
    ) -> Option<Hex> {
        let map = scene.campaign().map();
        let (frame, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map"));
        let mut view =
            View { frame, ..self.view.unwrap_or_else(|| View::fitting(frame, map.tiles.keys().copied())) };
        self.steer(ui, &response, &mut view);
        let pointed =
            response.hover_pos().map(|pointer| view.hex_from_screen(pointer)).filter(|hex| hex.is_in_range());
        let is_keyed =
            response.has_focus() && response.clicked() && !response.clicked_by(egui::PointerButton::Primary);
        let picked = if is_keyed { Some(self.cursor) } else { pointed.filter(|_| response.clicked()) };
        self.tools.work(scene, &response, pointed, picked, response.drag_delta() / view.side);

        let canvas = paint::Canvas::new(ui, view);
        let picture = map.picture.as_ref().and_then(|picture| self.picture.of(ui.ctx(), picture));
        canvas.map(map, &self.tools.pending(map), picture.map(|texture| (texture, self.tools.layout(map))));
        routes.iter().for_each(|route| canvas.route(route));
        canvas.places(map);
        markers.iter().for_each(|marker| canvas.marker(marker));
        pointed
            .into_iter()
            .chain(response.has_focus().then_some(self.cursor))
            .chain(self.tools.chosen_hex())
            .for_each(|hex| canvas.outline(hex));
        canvas.legend(map, pointed.or(response.has_focus().then_some(self.cursor)));
        self.view = self.zoom_buttons(ui, view).filter(|_| !self.tools.has_imported());
        picked.filter(|_| self.tools.tool == Tool::Route)
    }

    fn steer(&mut self, ui: &Ui, response: &Response, view: &mut View) {
        let pans_with_any_button = matches!(self.tools.tool, Tool::Route | Tool::Place);
        if response.dragged() && (pans_with_any_button || !response.dragged_by(egui::PointerButton::Primary))
        {
            view.centre -= response.drag_delta() / view.side;
        }
        if let Some(pointer) = response.hover_pos() {
            view.zoom_about(
                pointer,
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp()),
            );
        }
        if response.has_focus() {
            use egui::Key::*;
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(
                    response.id,
                    egui::EventFilter {
                        horizontal_arrows: true,
                        vertical_arrows: true,
                        ..Default::default()
                    },
                )
            });
            let presses = |more, less| {
                ui.input(|input| input.num_presses(more) as i32 - input.num_presses(less) as i32)
            };
            let moved = Hex {
                column: self.cursor.column + presses(ArrowRight, ArrowLeft),
                row: self.cursor.row + presses(ArrowDown, ArrowUp),
            };
            if moved != self.cursor && moved.is_in_range() {
                self.cursor = moved;
                view.centre = if view.frame.contains(view.screen_from_hex(moved)) {
                    view.centre
                } else {
                    world_from_hex(moved)
                };
            }
        } else {
            self.cursor = hex_from_world(view.centre);
        }
    }

    /// Returns `None` to have the whole map fitted again.
    fn zoom_buttons(&self, ui: &mut Ui, mut view: View) -> Option<View> {
        let corner = egui::UiBuilder::new()
            .max_rect(view.frame.shrink(space::ITEM))
            .layout(egui::Layout::right_to_left(egui::Align::Max));
        let mut corner = ui.new_child(corner);
        for (label, name, factor) in [("+", "Zoom in", 1.5), ("−", "Zoom out", 1.0 / 1.5)] {
            if corner.secondary(label).accessible_name(name).clicked() {
                view.zoom_about(view.frame.center(), factor);
            }
        }
        (!corner.secondary("Fit").clicked()).then_some(view)
    }
}

//! The hex map: panning, zooming, and the tools that draw on it.

mod overlay;
mod paint;
mod symbols;
mod tools;

use egui::{Pos2, Rect, Response, Sense, Vec2, pos2, vec2};

pub(super) use self::overlay::{Marker, Route};
pub(super) use self::tools::{Tool, Tools};
use super::prelude::*;
use crate::calendar::Moment;
use crate::campaign::map::{Map, MapLayout};
use crate::campaign::players::Explored;
use crate::rules::travel::Hex;
use crate::ui::memo::Memo;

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

fn world_of_picture(layout: MapLayout, aspect_ratio: f32) -> Rect {
    let corner = pos2(layout.picture_x as f32, layout.picture_y as f32);
    Rect::from_min_size(corner, vec2(1.0, 1.0 / aspect_ratio) * layout.picture_width as f32)
}

/// "0308 · Open · Heron's Rest"; with no hex, the scale.
fn describe(map: &Map, hex: Option<Hex>) -> String {
    let Some(hex) = hex else { return format!("1 hex = {} miles", map.layout.hex_miles) };
    let Some(tile) = map.tiles.get(&hex) else { return format!("{hex} · Not painted") };
    let parts = [hex.to_string(), capitalised(&tile.terrain), tile.place.clone(), tile.note.clone()];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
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

    fn fitting(frame: Rect, map: &Map, picture: Option<Rect>) -> Self {
        let hexes =
            map.tiles.keys().map(|&hex| Rect::from_center_size(world_from_hex(hex), Vec2::splat(2.5)));
        let extent = hexes.chain(picture).fold(Rect::NOTHING, Rect::union);
        let extent =
            if extent.is_positive() { extent } else { Rect::from_min_size(Pos2::ZERO, vec2(24.0, 20.0)) };
        Self {
            frame,
            centre: extent.center(),
            // The buttons along the top and bottom hide nothing of it.
            side: ((frame.size() - vec2(0.0, 2.0 * (size::CONTROL + space::ITEM))) / extent.size())
                .min_elem()
                .clamp(*SIDE_IN_POINTS.start(), space::WIDE),
        }
    }

    /// Pans no further than it must.
    fn bring_into_sight(&mut self, hex: Hex) {
        let point = self.screen_from_hex(hex);
        self.centre += (point - self.frame.shrink(space::WIDE * 2.0).clamp(point)) / self.side;
    }

    fn zoom_about(&mut self, screen: Pos2, factor: f32) {
        let fixed = self.world_from_screen(screen);
        self.side = (self.side * factor).clamp(*SIDE_IN_POINTS.start(), *SIDE_IN_POINTS.end());
        self.centre += fixed - self.world_from_screen(screen);
    }
}

#[derive(Default)]
pub(super) struct MapView {
    /// To point out when the map is next shown.
    pub(super) sought: Option<Hex>,
    view: Option<View>,
    /// Until it is panned or zoomed, the map is fitted again when the window changes its size.
    is_steered: bool,
    /// Where buttons lay over it in the last frame. A press on one must not paint the hex beneath.
    covered: Vec<Rect>,
    /// Where the keyboard is.
    cursor: Option<Hex>,
    picture: picture::Texture,
    explored: Memo<Moment, Explored>,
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
        let texture = map.picture.as_ref().and_then(|picture| self.picture.of(ui.ctx(), picture)).cloned();
        let picture = texture
            .as_ref()
            .map(|picture| (picture, world_of_picture(self.tools.layout(map), picture.aspect_ratio())));
        let before = match self.view {
            Some(view) if self.is_steered || view.frame == frame => View { frame, ..view },
            _ => View::fitting(frame, map, picture.map(|(_, world)| world)),
        };
        let mut view = before;
        if let Some(hex) = self.sought.take() {
            self.cursor = Some(hex);
            view.bring_into_sight(hex);
            response.request_focus();
        }
        self.steer(ui, &response, &mut view);
        let pointer = response.hover_pos().filter(|&at| !self.covered.iter().any(|rect| rect.contains(at)));
        let pointed = pointer.map(|pointer| view.hex_from_screen(pointer)).filter(|hex| hex.is_in_range());
        let keyed = self.cursor.filter(|_| response.has_focus());
        let picked = if response.clicked_by(egui::PointerButton::Primary) { pointed } else { keyed }
            .filter(|_| response.clicked());
        self.cursor = picked.or(self.cursor);
        self.tools.work(scene, &response, pointed, picked, response.drag_delta() / view.side);
        response.widget_info(|| egui::WidgetInfo {
            current_text_value: Some(describe(map, self.cursor)),
            ..egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Hex map")
        });

        let (canvas, pending) = (paint::Canvas::new(ui, view), self.tools.pending(map));
        let tiles = canvas.tiles(map, &pending);
        canvas.ground(&tiles, picture, self.tools.layout(map).paint);
        for route in routes.iter() {
            canvas.route(route);
        }
        canvas.lines(&tiles);
        let camps: Vec<_> = routes.iter().flat_map(|route| canvas.camps(route)).collect();
        if self.tools.tool == Tool::Fog {
            let explored =
                self.explored.get(scene.history, &scene.at, || Explored::at(scene.history, scene.at));
            canvas.fog(explored);
        }
        let in_hand = pointed.into_iter().flat_map(|hex| self.tools.reach(hex));
        for hex in in_hand.chain(keyed).chain(self.tools.chosen_hex()) {
            canvas.outline(hex, Tone::Plain);
        }
        canvas.names(&tiles, markers, &camps);
        canvas.legend(&describe(map, pointed.or(keyed)));

        let inside = || egui::UiBuilder::new().max_rect(frame.shrink(space::ITEM));
        let mut top = ui.new_child(inside());
        self.tools.chooser(&mut top, scene);
        let corner = inside().layout(egui::Layout::right_to_left(egui::Align::Max));
        let mut corner = ui.new_child(corner);
        let fits = zoom_buttons(&mut corner, &mut view) | self.tools.wants_fitting();
        let zoomers = corner.min_rect().with_min_y(corner.max_rect().bottom() - size::CONTROL);
        self.covered = vec![top.min_rect(), zoomers];
        self.is_steered =
            !fits && (self.is_steered || (view.centre, view.side) != (before.centre, before.side));
        self.view = (!fits).then_some(view);
        picked.filter(|_| self.tools.tool == Tool::Route)
    }

    fn steer(&mut self, ui: &Ui, response: &Response, view: &mut View) {
        let pans_with_any_button = matches!(self.tools.tool, Tool::Route | Tool::Place | Tool::Setup);
        if response.dragged() && (pans_with_any_button || !response.dragged_by(egui::PointerButton::Primary))
        {
            view.centre -= response.drag_delta() / view.side;
        }
        let zoom = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 300.0).exp());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            view.zoom_about(pointer, zoom);
        }
        self.cursor.take_if(|hex| !view.frame.contains(view.screen_from_hex(*hex)));
        if response.has_focus() {
            let cursor = *self.cursor.get_or_insert(hex_from_world(view.centre));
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
                column: cursor.column + presses(ArrowRight, ArrowLeft),
                row: cursor.row + presses(ArrowDown, ArrowUp),
            };
            if moved != cursor && moved.is_in_range() {
                self.cursor = Some(moved);
                view.bring_into_sight(moved);
            }
        }
    }
}

/// Returns whether the whole map is to be fitted again.
fn zoom_buttons(ui: &mut Ui, view: &mut View) -> bool {
    for (label, name, factor) in [("+", "Zoom in", 1.5), ("−", "Zoom out", 1.0 / 1.5)] {
        if ui.secondary(label).accessible_name(name).clicked() {
            view.zoom_about(view.frame.center(), factor);
        }
    }
    ui.secondary("Fit").clicked()
}

//! The timeline: a lane for each creature, to pan and zoom, with a marker that shows any day.

mod bars;
mod ruler;

use std::ops::Range;

use egui::{
    Align2, CursorIcon, Key, Painter, Rect, Response, Role, ScrollArea, Sense, StrokeKind, WidgetInfo, pos2,
    vec2,
};

use self::bars::{Bar, Lane};
use super::memo::Memo;
use super::prelude::*;
use super::theme::font;
use crate::calendar::{Moment, Span};

const NAMES_WIDTH: f32 = 112.0;
const ROW: f32 = 30.0;
const BAR: f32 = 22.0;
const DAYS_IN_SIGHT: Range<f64> = 1.0..4000.0;

pub(super) struct Lanes {
    lanes: Memo<(), Vec<Lane>>,
    /// How far the view has been dragged from now, in seconds.
    panned: f64,
    days_in_sight: f64,
}

impl Default for Lanes {
    fn default() -> Self {
        Self { lanes: Memo::default(), panned: 0.0, days_in_sight: 56.0 }
    }
}

/// Maps moments to the screen and back.
#[derive(Clone, Copy)]
struct Scale {
    left: f32,
    width: f32,
    first: f64,
    seconds_per_point: f64,
}

impl Scale {
    /// Clamped near the view, as far-off moments would overflow a shape's coordinates.
    fn x_from_moment(self, at: Moment) -> f32 {
        self.left
            + ((at.0 as f64 - self.first) / self.seconds_per_point).clamp(-50.0, f64::from(self.width) + 50.0)
                as f32
    }

    fn moment_from_x(self, x: f32) -> Moment {
        Moment((self.first + f64::from(x - self.left) * self.seconds_per_point) as i64)
    }

    fn in_sight(self) -> Range<Moment> {
        self.moment_from_x(self.left)..self.moment_from_x(self.left + self.width)
    }
}

impl Lanes {
    /// Grows with its lanes up to `most_height`, and scrolls past it.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, most_height: f32) {
        let top = ui.cursor().top();
        ui.ends(|ui| _ = ui.section("Timeline"), |ui| self.zoom_buttons(ui, scene));
        let scale = self.scale(ui, scene.history.now());
        let (_, head) = ui.allocate_space(vec2(ui.available_width(), ruler::HEIGHT));
        let head = head.with_min_x(scale.left);
        let ticks = ruler::show(ui, scene, scale, head);
        self.move_marker(ui, scene, scale, head);
        let height = (most_height - (ui.cursor().top() - top)).max(ROW);
        let body = ScrollArea::vertical()
            .id_salt("lanes")
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| self.lanes(ui, scene, scale, &ticks));
        ruler::flags(ui, scene, scale, head);
        self.pan_and_zoom(ui, &body.inner, scale);
    }

    fn scale(&self, ui: &Ui, now: Moment) -> Scale {
        const NOW_AT: f64 = 0.4;
        let width = (ui.available_width() - NAMES_WIDTH).max(ROW);
        let seconds = self.days_in_sight * Span::DAY.0 as f64;
        Scale {
            left: ui.cursor().left() + NAMES_WIDTH,
            width,
            first: now.0 as f64 + self.panned - seconds * NOW_AT,
            seconds_per_point: seconds / f64::from(width),
        }
    }

    fn zoom_buttons(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let step = self.days_in_sight * Span::DAY.0 as f64 / 3.0;
        for (icon, name, zoom, pan) in [
            (Icon::ZoomIn, "Zoom in", 0.5, 0.0),
            (Icon::ZoomOut, "Zoom out", 2.0, 0.0),
            (Icon::ChevronRight, "Later", 1.0, step),
            (
                Icon::Locate,
                "Centre on the marker",
                1.0,
                (scene.at - scene.history.now()).0 as f64 - self.panned,
            ),
            (Icon::ChevronLeft, "Earlier", 1.0, -step),
        ] {
            if ui.icon_button(icon, name).clicked() {
                self.zoom(zoom);
                self.panned += pan;
            }
        }
        ui.caption("Drag the marker to see any day");
    }

    fn zoom(&mut self, factor: f64) {
        self.days_in_sight = (self.days_in_sight * factor).clamp(DAYS_IN_SIGHT.start, DAYS_IN_SIGHT.end);
    }

    fn pan_and_zoom(&mut self, ui: &Ui, body: &Response, scale: Scale) {
        let (scrolled, pinched) = if body.contains_pointer() {
            ui.input(|input| (input.smooth_scroll_delta.x, input.zoom_delta()))
        } else {
            (0.0, 1.0)
        };
        self.panned -= f64::from(body.drag_delta().x + scrolled) * scale.seconds_per_point;
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| pinched != 1.0) {
            // The moment under the pointer stays under it.
            let under = |lanes: &Self| lanes.scale(ui, Moment(0)).moment_from_x(pointer.x).0 as f64;
            let before = under(self);
            self.zoom(1.0 / f64::from(pinched));
            self.panned += before - under(self);
        }
    }

    /// By dragging along the ruler, or with the arrow keys once it has the focus.
    fn move_marker(&mut self, ui: &mut Ui, scene: &Scene<'_>, scale: Scale, head: Rect) {
        let handle = ui
            .interact(head, ui.make_persistent_id("marker"), Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::ResizeHorizontal);
        handle.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Day in view"));
        ui.focus_ring(&handle);
        let now = scene.history.now();
        if let Some(pointer) = handle.interact_pointer_pos() {
            let step = if self.days_in_sight > 7.0 { Span::DAY } else { Span::HOUR };
            let steps = ((scale.moment_from_x(pointer.x.clamp(head.left(), head.right())) - now).0 as f64
                / step.0 as f64)
                .round();
            scene.look_at(now + step * steps as i64);
            ui.ctx().request_repaint();
        }
        if handle.has_focus() {
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(
                    handle.id,
                    egui::EventFilter { horizontal_arrows: true, ..Default::default() },
                )
            });
            let days = ui.input(|input| {
                input.num_presses(Key::ArrowRight) as i64 - input.num_presses(Key::ArrowLeft) as i64
            });
            let to = scene.at + Span::DAY * days;
            if days != 0 {
                scene.look_at(to);
                self.panned += if scale.in_sight().contains(&to) { 0.0 } else { (to - scene.at).0 as f64 };
            }
        }
    }

    fn lanes(&mut self, ui: &mut Ui, scene: &Scene<'_>, scale: Scale, ticks: &[f32]) -> Response {
        let in_sight = scale.in_sight();
        let lanes = self.lanes.get(scene.history, &(), || bars::lanes(scene.history));
        let lanes: Vec<_> = lanes
            .iter()
            .map(|lane| (lane, lane.rows_in(&in_sight) as f32 * ROW))
            .filter(|(_, height)| *height > 0.0)
            .collect();
        let (whole, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), lanes.iter().map(|(_, height)| height).sum()),
            Sense::CLICK | Sense::DRAG,
        );
        let painter = ui.painter_at(whole.with_min_x(scale.left));
        for &x in ticks.iter() {
            painter.vline(x, whole.y_range(), ui.palette().hairline());
        }
        ruler::lines(ui, scene, scale, whole.y_range());
        let (mut top, mut hovered) = (whole.top(), None);
        for (lane, height) in lanes {
            let strip = Rect::from_min_size(pos2(whole.left(), top), vec2(whole.width(), height));
            top += height;
            if !ui.is_rect_visible(strip) {
                continue;
            }
            let name = Rect::from_min_size(strip.min, vec2(NAMES_WIDTH - space::ITEM, ROW));
            let mut name = ui.new_child(
                egui::UiBuilder::new()
                    .id_salt((lane.owner, lane.heading))
                    .max_rect(name)
                    .layout(egui::Layout::left_to_right(egui::Align::Center)),
            );
            match lane.owner {
                Some(owner) => scene.link(&mut name, owner),
                None => _ = name.muted(lane.heading),
            }
            for bar in lane.bars_in(&in_sight) {
                let rect = paint_bar(&painter, ui, scene, scale, bar, strip.top() + bar.row as f32 * ROW);
                hovered =
                    response.hover_pos().filter(|&pointer| rect.contains(pointer)).map(|_| bar).or(hovered);
            }
        }
        if let Some(bar) = hovered.filter(|_| !response.dragged()) {
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
            response.clone().on_hover_ui_at_pointer(|ui| bar.details(ui, scene));
            if response.clicked() {
                scene.amend(bar.entry);
            }
        }
        response
    }
}

/// Solid up to the marker and faint beyond it. Returns where it can be pointed at.
fn paint_bar(painter: &Painter, ui: &Ui, scene: &Scene<'_>, scale: Scale, bar: &Bar, top: f32) -> Rect {
    let palette = ui.palette();
    let (start, middle) = (scale.x_from_moment(bar.period.start), top + ROW / 2.0);
    let rect = Rect::from_x_y_ranges(
        start..=scale.x_from_moment(bar.period.end).max(start + space::HAIR),
        middle - BAR / 2.0..=middle + BAR / 2.0,
    );
    let label = |from: f32, until: f32| {
        if until - from >= space::WIDE {
            let mut text =
                egui::text::LayoutJob::simple_singleline(bar.label(scene.history), font::SMALL, palette.text);
            text.wrap = egui::text::TextWrapping::truncate_at_width(until - from);
            let galley = painter.layout_job(text);
            painter.galley(
                Align2::LEFT_CENTER.anchor_size(pos2(from, middle), galley.size()).min,
                galley,
                palette.text,
            );
        }
    };
    if bar.period.is_empty() {
        painter.circle_filled(pos2(start, middle), size::METER, palette.ink(bar.tone));
        label(start + space::ITEM, scale.x_from_moment(bar.room_until) - space::ITEM);
        return rect.expand2(vec2(space::ITEM, 0.0));
    }
    painter.rect_filled(rect, space::SMALL, palette.wash(bar.tone));
    painter.with_clip_rect(rect.with_max_x(scale.x_from_moment(scene.at))).rect_filled(
        rect,
        space::SMALL,
        palette.fill(bar.tone),
    );
    for gap in &bar.idle_days {
        let gap = Rect::from_x_y_ranges(
            scale.x_from_moment(gap.midnight())..=scale.x_from_moment((*gap + 1).midnight()),
            rect.y_range(),
        );
        painter.rect_filled(gap.intersect(rect), 0.0, palette.card);
    }
    painter.rect_stroke(
        rect,
        space::SMALL,
        egui::Stroke::new(1.0, palette.ink(bar.tone).gamma_multiply(0.7)),
        StrokeKind::Inside,
    );
    // A bar too short for its name has it alongside.
    match rect.left().max(scale.left) + space::ITEM {
        from if rect.right() - from > space::WIDE + space::SMALL => label(from, rect.right() - space::SMALL),
        _ => label(rect.right() + space::SMALL, scale.x_from_moment(bar.room_until) - space::SMALL),
    }
    rect
}

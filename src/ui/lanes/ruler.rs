//! The dates above the lanes, and the markers that cross them.

use egui::{Align2, Rect, pos2, vec2};

use super::Scale;
use crate::calendar::{Day, Moment, Span};
use crate::ui::prelude::*;
use crate::ui::theme::font;

pub(super) const HEIGHT: f32 = 38.0;
const LEAST_GAP: f64 = 104.0;

/// Paints the dates, and returns where their lines fall.
pub(super) fn show(ui: &Ui, scene: &Scene<'_>, scale: Scale, head: Rect) -> Vec<f32> {
    let (painter, palette, calendar) = (ui.painter_at(head), ui.palette(), scene.history.calendar());
    let least_days = (LEAST_GAP * scale.seconds_per_point / Span::DAY.0 as f64).ceil() as i64;
    let week = calendar.week().0 / Span::DAY.0;
    // Whole weeks, doubling, so that lines keep their dates while zooming.
    let step = if least_days <= week / 2 {
        least_days.max(1)
    } else {
        week * ((least_days + week - 1) / week).cast_unsigned().next_power_of_two().cast_signed()
    };
    let (sight, today) = (scale.in_sight(), scene.history.now().day());
    let first = today + ((sight.start.day() - today).div_euclid(step) + 1) * step;
    let days = (first.0..=sight.end.day().0).step_by(step as usize).map(Day);
    days.map(|day| {
        let x = scale.x_from_moment(day.midnight());
        let date =
            painter.layout_no_wrap(calendar.short_date(day, scene.history.now()), font::SMALL, palette.muted);
        if x + space::SMALL + date.size().x <= head.right() {
            painter.galley(pos2(x + space::SMALL, head.bottom() - date.size().y), date, palette.muted);
        }
        x
    })
    .collect()
}

pub(super) fn markers(ui: &Ui, scene: &Scene<'_>, scale: Scale, over: Rect) {
    let now = scene.history.now();
    marker(ui, scale, over, now, "Now".to_owned(), if scene.at == now { Tone::Accent } else { Tone::Muted });
    if scene.at != now {
        marker(
            ui,
            scale,
            over,
            scene.at,
            scene.history.calendar().short_date(scene.at.day(), now),
            Tone::Accent,
        );
    }
}

fn marker(ui: &Ui, scale: Scale, over: Rect, at: Moment, text: String, tone: Tone) {
    if !scale.in_sight().contains(&at) {
        return;
    }
    let (painter, palette, x) = (ui.painter(), ui.palette(), scale.x_from_moment(at));
    painter.vline(x, over.top() + HEIGHT..=over.bottom(), palette.bold_line(tone));
    let text = painter.layout_no_wrap(text, font::section(), palette.ground);
    let flag =
        Align2::CENTER_TOP.anchor_size(pos2(x, over.top()), vec2(text.size().x + space::PAGE, size::LINE));
    painter.rect_filled(flag, size::LINE, palette.ink(tone));
    painter.add(egui::Shape::convex_polygon(
        [vec2(-space::SMALL, 0.0), vec2(space::SMALL, 0.0), vec2(0.0, space::SMALL)]
            .map(|corner| flag.center_bottom() + corner)
            .to_vec(),
        palette.ink(tone),
        egui::Stroke::NONE,
    ));
    painter.galley(flag.center() - text.size() / 2.0, text, palette.ground);
}

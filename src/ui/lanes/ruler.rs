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

/// Now, and the moment in view if that is another.
fn marked(scene: &Scene<'_>, scale: Scale) -> impl Iterator<Item = (Moment, Tone)> + use<> {
    let now = Some((scene.history.now(), Tone::Muted)).filter(|&(now, _)| now != scene.at);
    let parties = scene.history.parties_in_play().into_iter().filter_map(|party| scene.history.now_of(party));
    let others: Vec<_> = parties
        .filter(|&at| at != scene.history.now() && at != scene.at)
        .map(|at| (at, Tone::Travel))
        .collect();
    others
        .into_iter()
        .chain(now)
        .chain([(scene.at, Tone::Accent)])
        .filter(move |(at, _)| scale.in_sight().contains(at))
}

/// To lie under the bars, whose names they would otherwise strike through.
pub(super) fn lines(ui: &Ui, scene: &Scene<'_>, scale: Scale, heights: egui::Rangef) {
    for (at, tone) in marked(scene, scale) {
        ui.painter().vline(scale.x_from_moment(at), heights, ui.palette().bold_line(tone));
    }
}

pub(super) fn flags(ui: &Ui, scene: &Scene<'_>, scale: Scale, head: Rect) {
    let now = scene.history.now();
    for (at, tone) in marked(scene, scale) {
        let text = match scene.campaign().parties().values().find(|party| party.now == at) {
            _ if at == now => "Now".to_owned(),
            Some(party) => party.name.clone(),
            None => scene.history.calendar().short_date(at.day(), now),
        };
        flag(ui, scale, head, at, text, tone);
    }
}

fn flag(ui: &Ui, scale: Scale, over: Rect, at: Moment, text: String, tone: Tone) {
    let (painter, palette, x) = (ui.painter(), ui.palette(), scale.x_from_moment(at));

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

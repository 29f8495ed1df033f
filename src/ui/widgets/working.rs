//! Figures that say why, when hovered or focused.

use egui::{Label, Mesh, Rect, Response, RichText, Sense, Ui, vec2};
use itertools::Itertools;

use super::{Layouts, Texts};
use crate::campaign::History;
use crate::rules::{Figure, Source, Working, settings};
use crate::ui::theme::{Tone, size};
use crate::words::capitalised;

/// A figure with a dotted line under it.
pub(crate) fn figure(
    ui: &mut Ui,
    history: &History,
    text: impl Into<String>,
    working: impl FnOnce() -> Working,
) -> Response {
    let text = text.into();
    let response = underlined(ui, &text);
    explain(&response, history, &text, working);
    response
}

fn underlined(ui: &mut Ui, text: &str) -> Response {
    let response = ui.add(Label::new(text).sense(Sense::focusable_noninteractive()));
    let (start, colour) = (response.rect.left_bottom().round(), ui.palette().muted);
    let dots = (0..response.rect.width() as u16)
        .step_by(3)
        .map(|x| Rect::from_min_size(start + vec2(x.into(), 0.0), vec2(1.0, 1.0)));
    // A mesh, as shapes this small are smoothed away.
    let mut line = Mesh::default();
    for dot in dots {
        line.add_colored_rect(dot, colour);
    }
    ui.painter().add(line);
    response
}

/// The working is built only when it is looked at.
pub(crate) fn explain(response: &Response, history: &History, what: &str, working: impl FnOnce() -> Working) {
    show_working(response, history, what, Box::new(working));
}

/// The working is boxed so that egui's tooltip is compiled once, and not for each figure.
fn show_working(
    response: &Response,
    history: &History,
    what: &str,
    working: Box<dyn FnOnce() -> Working + '_>,
) {
    // One that was open would stay on top of a dialog that a key has opened.
    if !response.ctx.memory(|memory| memory.is_above_modal_layer(response.layer_id)) {
        return;
    }
    let contents = |ui: &mut Ui| {
        ui.set_width(size::NOTICE);
        ui.ends(|ui| _ = ui.bold(capitalised(what)), |ui| _ = ui.caption("Why?"));
        steps(ui, history, &working());
    };
    if response.has_focus() {
        response.show_tooltip_ui(contents);
    } else {
        response.clone().on_hover_ui(contents);
    }
}

pub(crate) fn steps(ui: &mut Ui, history: &History, working: &Working) {
    for step in &working.steps {
        let styled = |text: String| {
            if step.is_total {
                RichText::new(text).font(crate::ui::theme::font::strong())
            } else {
                text.into()
            }
        };
        ui.rule();
        ui.wrapping_ends(
            |ui| ui.label(styled(step.label.to_string())),
            |ui| ui.label(styled(written(step.figure, history))),
        );
    }
    ui.caption(match working.source {
        Source::Chapter(chapter) => format!("Darkest Dungeons, chapter {chapter}"),
        Source::Ruling(chapter) => format!("Darkest Dungeons, chapter {chapter}, and our ruling"),
        Source::Cited(place) => place.to_owned(),
        Source::Entries => "From your entries".to_owned(),
    });
    if !working.house_rules.is_empty() {
        ui.toned(
            Tone::Accent,
            format!("House rule: {}", working.house_rules.iter().map(|key| settings::label(key)).join("; ")),
        );
    }
}

fn written(figure: Figure, history: &History) -> String {
    match figure {
        Figure::Date(day) => history.calendar().short_date(day, history.now()),
        Figure::Moment(at) => history.calendar().short_moment(at, history.now()),
        other => history.written(other),
    }
}

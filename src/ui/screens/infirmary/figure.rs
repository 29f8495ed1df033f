//! A body seen from the front, with its wounded places marked.

use egui::{Align2, Pos2, Rect, Role, Sense, StrokeKind, Vec2, WidgetInfo, vec2};

use crate::rules::healing::Place;
use crate::ui::prelude::*;
use crate::ui::theme::font;
use crate::words::listed;

pub(super) const SIZE: Vec2 = vec2(104.0, 196.0);

/// Each place's corner, size and rounding. The back, which cannot be seen, stands beside the head.
const SHAPES: [(Place, [f32; 4], f32); 9] = [
    (Place::Head, [38.0, 0.0, 28.0, 32.0], 14.0),
    (Place::Neck, [45.0, 33.0, 14.0, 9.0], 3.0),
    (Place::Chest, [28.0, 43.0, 48.0, 38.0], 9.0),
    (Place::Abdomen, [31.0, 82.0, 42.0, 28.0], 7.0),
    (Place::Back, [80.0, 6.0, 22.0, 28.0], 7.0),
    (Place::RightArm, [9.0, 45.0, 17.0, 72.0], 8.0),
    (Place::LeftArm, [78.0, 45.0, 17.0, 72.0], 8.0),
    (Place::RightLeg, [31.0, 111.0, 20.0, 84.0], 9.0),
    (Place::LeftLeg, [53.0, 111.0, 20.0, 84.0], 9.0),
];

/// Returns the place that was pressed.
pub(super) fn show(ui: &mut Ui, creature: CreatureAt<'_>) -> Option<Place> {
    let (whole, _) = ui.allocate_exact_size(SIZE, Sense::hover());
    let (palette, mut pressed) = (ui.palette(), None);
    for (place, [x, y, width, height], rounding) in SHAPES {
        let rect = Rect::from_min_size(Pos2::new(x, y) + whole.min.to_vec2(), vec2(width, height));
        let wounds: Vec<_> = creature
            .wounds()
            .map(|wound| wound.injury())
            .filter(|injury| injury.whereabouts() == Some(place))
            .map(|injury| &injury.name)
            .collect();
        let is_maimed = creature.losses().any(|(wound, _)| wound.injury().whereabouts() == Some(place));
        let response = ui.interact(rect, ui.make_persistent_id(place), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Wound in the {}", place.label().to_lowercase()))
        });
        let (fill, mark) = match (wounds.len(), is_maimed) {
            (0, false) => (palette.wash(Tone::Muted), String::new()),
            (0, true) => (palette.card, "×".to_owned()),
            (wounds, _) => (palette.fill(Tone::Wound), wounds.to_string()),
        };
        let stroke = match (response.hovered() || response.has_focus(), mark.is_empty()) {
            (true, _) => palette.bold_line(Tone::Accent),
            (_, true) => palette.hairline(),
            (_, false) => palette.outline(Tone::Wound),
        };
        ui.painter().rect(rect, rounding, fill, stroke, StrokeKind::Inside);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, mark, font::SMALL, palette.text);
        if place == Place::Back {
            ui.painter().text(
                rect.center_top(),
                Align2::CENTER_BOTTOM,
                "back",
                font::section(),
                palette.muted,
            );
        }
        let hint = if wounds.is_empty() { place.to_string() } else { format!("{place}: {}", listed(wounds)) };
        pressed = pressed.or(response.on_hover_text(hint).clicked().then_some(place));
    }
    pressed
}

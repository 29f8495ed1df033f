//! One run of words, with the links in it.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{CursorIcon, Galley, Label, Rect, Role, Sense, TextFormat, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::blocks::Span;
use super::{Clicks, LinkKind, Links, Rendering};
use crate::ui::theme::{Tone, font};
use crate::ui::widgets::{Controls, Texts};

impl Rendering<'_> {
    /// With the letters that each span takes up.
    pub(super) fn lay_out(&self, ui: &Ui, spans: &[Span], width: f32) -> (Arc<Galley>, Vec<Range<usize>>) {
        let palette = ui.palette();
        let (mut job, mut ranges, mut letters) = (LayoutJob::default(), Vec::new(), 0);
        job.wrap.max_width = width;
        for span in spans {
            let (mut format, first) = (span.style.format(&self.font, palette), letters);
            match span.target.as_ref().zip(self.links).map(|(target, links)| links.kind(target)) {
                Some(LinkKind::Opens) => format.color = palette.accent,
                Some(LinkKind::Rolls) => {
                    format.color = palette.accent;
                    let die = TextFormat { font_id: font::icon(), ..format.clone() };
                    job.append(&char::from(Icon::Dices).to_string(), 0.0, die);
                    job.append("\u{a0}", 0.0, format.clone());
                    letters += 2;
                }
                Some(LinkKind::LeadsNowhere) => {
                    (format.color, format.underline) = (palette.muted, palette.outline(Tone::Muted));
                }
                None => {}
            }
            job.append(&span.text, 0.0, format);
            letters += span.text.chars().count();
            ranges.push(first..letters);
        }
        (ui.fonts_mut(|fonts| fonts.layout_job(job)), ranges)
    }

    pub(super) fn words(&self, ui: &mut Ui, spans: &[Span], width: f32, clicks: &mut Clicks) {
        let (galley, ranges) = self.lay_out(ui, spans, width);
        let label = ui.add(Label::new(galley.clone()).selectable(!self.is_editable));
        let corner = label.rect.min;
        let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_click()));
        if let Some(click) = click.filter(|click| click.y >= corner.y && click.x >= corner.x) {
            let letter = galley.cursor_from_pos(click - corner).index.0;
            if let Some((span, range)) = spans.iter().zip(&ranges).find(|(_, range)| letter <= range.end) {
                let before = span.text.chars().take(letter.saturating_sub(range.start));
                clicks.place = Some(span.source + before.map(char::len_utf8).sum::<usize>());
            }
        }
        let Some(links) = self.links.filter(|_| ui.is_rect_visible(label.rect)) else { return };
        for (span, range) in spans.iter().zip(ranges) {
            let Some(target) = &span.target else { continue };
            for (row, area) in areas(&galley, &range).enumerate() {
                let id = label.id.with((range.start, row));
                link(ui, area.translate(corner.to_vec2()), id, &span.text, target, links);
            }
        }
    }
}

fn link(ui: &Ui, area: Rect, id: egui::Id, name: &str, target: &str, links: &dyn Links) {
    let link = ui.interact(area, id, Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
    link.widget_info(|| WidgetInfo::labeled(Role::Link, true, name));
    ui.focus_ring(&link);
    if link.hovered() {
        ui.painter().hline(area.x_range(), area.bottom() - 2.0, ui.palette().outline(Tone::Accent));
    }
    if link.on_hover_ui(|ui| links.preview(ui, target)).clicked() {
        links.follow(target);
    }
}

/// What some letters cover, on each row that they reach.
fn areas(galley: &Galley, letters: &Range<usize>) -> impl Iterator<Item = Rect> {
    let mut next = 0;
    galley.rows.iter().filter_map(move |row| {
        let first = next;
        next += row.char_count_including_newline().0;
        let end = letters.end.saturating_sub(first).min(row.glyphs.len());
        let glyphs = row.glyphs.get(letters.start.saturating_sub(first)..end)?;
        let across = row.pos.x + glyphs.first()?.pos.x..=row.pos.x + glyphs.last()?.max_x();
        Some(Rect::from_x_y_ranges(across, row.rect().y_range()))
    })
}

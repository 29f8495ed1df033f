//! Markdown as it is read. Web addresses are shown as text, and never fetched.

mod blocks;
mod words;

use egui::{Align2, FontId, Rect, Sense, TextureHandle, Ui, UiBuilder, vec2};

pub(super) use self::blocks::Style;
use self::blocks::{Block, Body, Marker, Span, blocks};
use super::{Layouts, Texts};
use crate::ui::theme::{Tone, font, size, space};

/// Deeper lists and quotes are indented no further.
const DEEPEST: usize = 6;

pub(crate) trait Markdown {
    /// With its links as plain words.
    fn markdown(&mut self, text: &str);
}

impl Markdown for Ui {
    fn markdown(&mut self, text: &str) {
        Rendering { font: font::BODY, links: None, is_editable: false }.show(self, text);
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkKind {
    Opens,
    Rolls,
    LeadsNowhere,
}

/// What the links in a text lead to.
pub(crate) trait Links {
    fn kind(&self, target: &str) -> LinkKind;
    fn preview(&self, ui: &mut Ui, target: &str);
    fn follow(&self, target: &str);
    fn picture(&self, ui: &Ui, target: &str) -> Option<TextureHandle>;
}

pub(crate) struct Rendering<'a> {
    pub(crate) font: FontId,
    pub(crate) links: Option<&'a dyn Links>,
    /// Its tasks can be ticked, and a click on its words is left to whatever lies beneath.
    pub(crate) is_editable: bool,
}

/// In bytes of the source.
#[derive(Default)]
pub(crate) struct Clicks {
    /// The place nearest to a click in this frame.
    pub(crate) place: Option<usize>,
    /// The opening bracket of a task that was ticked or unticked.
    pub(crate) task: Option<usize>,
}

impl Rendering<'_> {
    pub(crate) fn show(&self, ui: &mut Ui, text: &str) -> Clicks {
        let mut clicks = Clicks::default();
        let blocks = blocks(text);
        for (index, block) in blocks.iter().enumerate() {
            let top = ui.cursor().top();
            let before = index.checked_sub(1).map(|before| &blocks[before]);
            if before.is_some_and(|before| before.lists == 0 || block.lists == 0) {
                ui.add_space(space::SMALL);
            }
            let row = ui.horizontal_top(|ui| self.block(ui, block, &mut clicks)).response.rect;
            for depth in 0..block.quotes.min(DEEPEST) {
                let goes_on = before.is_some_and(|before| before.quotes > depth);
                let top = if goes_on { top - ui.spacing().item_spacing.y } else { row.top() };
                let x = row.left() + depth as f32 * space::PAGE + space::HAIR;
                ui.painter().vline(x, top..=row.bottom(), ui.palette().bold_line(Tone::Accent));
            }
        }
        clicks
    }

    fn block(&self, ui: &mut Ui, block: &Block, clicks: &mut Clicks) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.add_space(block.quotes.min(DEEPEST) as f32 * space::PAGE);
        if block.lists > 0 {
            let line = font::line_height(&self.font);
            ui.add_space((block.lists.min(DEEPEST) - 1) as f32 * line);
            let (_, gutter) = ui.allocate_space(vec2(line + space::SMALL, line));
            if let Some(marker) = block.marker {
                self.marker(ui, marker, gutter, block, clicks);
            }
        }
        let width = ui.available_width();
        match &block.body {
            Body::Words(spans) => self.words(ui, spans, width, clicks),
            Body::Rule => _ = ui.vertical(Layouts::rule),
            Body::Table(rows) => _ = ui.vertical(|ui| self.table(ui, rows, clicks)),
            Body::Picture { link, width: wanted } => {
                match self.links.and_then(|links| links.picture(ui, &link.text)) {
                    Some(texture) => {
                        let most = vec2(wanted.map_or(width, |wanted| wanted.min(width)), size::DIALOG);
                        let picture = egui::Image::new(&texture).max_size(most).corner_radius(size::RADIUS);
                        ui.add(picture.alt_text(&link.text));
                    }
                    None => self.words(ui, std::slice::from_ref(link), width, clicks),
                }
            }
        }
    }

    fn marker(&self, ui: &mut Ui, marker: Marker, gutter: Rect, block: &Block, clicks: &mut Clicks) {
        let sign = match marker {
            Marker::Bullet => "• ".to_owned(),
            Marker::Number(number) => format!("{number}."),
            Marker::Task { mut is_done, source } => {
                let spans = if let Body::Words(spans) = &block.body { &spans[..] } else { &[] };
                let name: String = spans.iter().map(|span| span.text.as_str()).collect();
                let mut gutter = ui.new_child(UiBuilder::new().max_rect(gutter));
                let task = gutter.add_enabled(self.is_editable, egui::Checkbox::without_text(&mut is_done));
                if task.accessible_name(format!("Done: {name}")).changed() {
                    clicks.task = Some(source);
                }
                return;
            }
        };
        let corner = gutter.right_top() - vec2(space::SMALL, 0.0);
        ui.painter().text(corner, Align2::RIGHT_TOP, sign, self.font.clone(), ui.palette().muted);
    }

    fn table(&self, ui: &mut Ui, rows: &[Vec<Vec<Span>>], clicks: &mut Clicks) {
        let mut wanted = vec![0.0_f32; rows.first().map_or(0, Vec::len)];
        for row in rows {
            for (widest, cell) in wanted.iter_mut().zip(row) {
                *widest = widest.max(self.lay_out(ui, cell, f32::INFINITY).0.size().x + space::PAGE + 1.0);
            }
        }
        let widths = fitted(&wanted, ui.available_width());
        for row in rows {
            let line = ui.horizontal_top(|ui| {
                for (&width, cell) in widths.iter().zip(row) {
                    let left = ui.cursor().left();
                    self.words(ui, cell, (width - space::PAGE).max(1.0), clicks);
                    ui.allocate_exact_size(
                        vec2((left + width - ui.cursor().left()).max(0.0), 0.0),
                        Sense::hover(),
                    );
                }
            });
            let line = line.response.rect;
            ui.painter().hline(line.x_range(), line.bottom() + space::HAIR, ui.palette().hairline());
        }
    }
}

/// Narrow columns keep their widths, and the wide ones share what room is left.
fn fitted(wanted: &[f32], room: f32) -> Vec<f32> {
    let mut narrowest_first = wanted.to_vec();
    narrowest_first.sort_by(f32::total_cmp);
    let (mut left, mut widest) = (room, room);
    for (index, width) in narrowest_first.into_iter().enumerate() {
        let share = left / (wanted.len() - index) as f32;
        if width > share {
            widest = share;
            break;
        }
        left -= width;
    }
    wanted.iter().map(|width| width.min(widest)).collect()
}

//! A table of text whose columns fit their contents and whose cells wrap. Only the rows in sight
//! are laid out; the others count as one line high until they have been.

use std::cmp::Reverse;

use egui::{Align, Color32, FontId, Label, Rect, ScrollArea, UiBuilder, pos2, vec2};
use itertools::Itertools;

use crate::search::reference::{Row, Sheet};
use crate::ui::prelude::*;
use crate::ui::theme::font;

const GAP: f32 = space::CARD;
const PADDING: f32 = space::SMALL + space::HAIR;

#[derive(Default)]
pub(super) struct Grid {
    /// The width that the rest was worked out for.
    width: f32,
    columns: Vec<Column>,
    heights: Vec<f32>,
}

struct Column {
    left: f32,
    width: f32,
    holds_figures: bool,
}

impl Grid {
    /// For other rows of the same table.
    pub(super) fn forget_heights(&mut self) {
        self.heights.clear();
    }

    /// Shows the rows at the places in `found`. `button` is called at the end of each that has an action.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        sheet: &Sheet,
        found: &[usize],
        mut button: impl FnMut(&mut Ui, &Row),
    ) {
        let width = ui.available_width();
        if self.width != width {
            (self.width, self.columns) = (width, columns(ui, sheet, width));
            self.heights.clear();
        }
        self.heights.resize(found.len(), size::CONTROL);
        let palette = ui.palette();
        let height = self.line(ui, ui.cursor().min, &sheet.columns, &font::SMALL, [palette.muted; 2]);
        let heading = ui.allocate_space(vec2(width, height - ui.spacing().item_spacing.y)).1;
        ui.painter().hline(heading.x_range(), ui.cursor().top() - 1.0, palette.hairline());
        ScrollArea::vertical().auto_shrink(false).show_viewport(ui, |ui, in_sight| {
            let (corner, mut top) = (ui.max_rect().min, 0.0);
            for (place, &index) in found.iter().enumerate() {
                // One row more at each end, for the keyboard to move into.
                let is_near = top < in_sight.bottom() + size::CONTROL
                    && top + self.heights[place] > in_sight.top() - size::CONTROL;
                if is_near {
                    let (row, corner) = (&sheet.rows[index], corner + vec2(0.0, top));
                    let stripe = ui.painter().add(egui::Shape::Noop);
                    let first = if row.is_house_ruled { palette.accent } else { palette.text };
                    self.heights[place] =
                        self.line(ui, corner, &row.cells, &font::BODY, [first, palette.text]);
                    let rect = Rect::from_min_size(corner, vec2(width, self.heights[place]));
                    if place % 2 == 0 {
                        ui.painter()
                            .set(stripe, egui::Shape::rect_filled(rect, 0, ui.visuals().faint_bg_color));
                    }
                    if row.action.is_some() {
                        let end = rect
                            .with_min_x(rect.right() - size::CONTROL - GAP)
                            .shrink2(vec2(0.0, space::HAIR));
                        button(&mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(end)), row);
                    }
                }
                top += self.heights[place];
            }
            ui.expand_to_include_y(corner.y + top);
        });
    }

    /// Draws a row, its first cell in the first of the `inks`, and returns its height.
    fn line(
        &self,
        ui: &mut Ui,
        corner: egui::Pos2,
        cells: &[impl AsRef<str>],
        font: &FontId,
        inks: [Color32; 2],
    ) -> f32 {
        let mut height = size::CONTROL;
        for (place, (cell, column)) in
            cells.iter().zip(&self.columns).enumerate().filter(|(_, (cell, _))| !cell.as_ref().is_empty())
        {
            let mut job = egui::text::LayoutJob::simple(
                cell.as_ref().to_owned(),
                font.clone(),
                inks[place.min(1)],
                column.width,
            );
            job.halign = if column.holds_figures { Align::Max } else { Align::Min };
            let galley = ui.painter().layout_job(job);
            let slack = if column.holds_figures { column.width - galley.size().x } else { 0.0 };
            let rect =
                Rect::from_min_size(pos2(corner.x + column.left + slack, corner.y + PADDING), galley.size());
            height = height.max(rect.height() + 2.0 * PADDING);
            ui.place(rect, Label::new(galley));
        }
        height
    }
}

/// Where not all fits, a column gets room for its usual cells and its longest word, and the wide ones share the rest.
fn columns(ui: &Ui, sheet: &Sheet, width: f32) -> Vec<Column> {
    const MEASURED: usize = 4;
    let measure = |text: &str, font: FontId| {
        ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER).size().x.ceil() + 1.0
    };
    let cells = |place: usize| sheet.rows.iter().map(move |row| row.cells[place].as_str());
    let widest = |texts: &[&str], font: FontId| {
        texts.iter().take(MEASURED).map(|text| measure(text, font.clone())).fold(0.0, f32::max)
    };
    let (mut whole, mut usual, mut least) = (Vec::new(), Vec::new(), Vec::new());
    for (place, heading) in sheet.columns.iter().enumerate() {
        let longest_first = cells(place).sorted_unstable_by_key(|cell| Reverse(cell.len())).collect_vec();
        let words = longest_first
            .iter()
            .take(50)
            .flat_map(|cell| cell.split_whitespace())
            .sorted_by_key(|word| Reverse(word.len()))
            .collect_vec();
        let longest_word =
            widest(&words, font::BODY).max(widest(&heading.split(' ').collect_vec(), font::SMALL));
        whole.push(widest(&longest_first, font::BODY).max(measure(heading, font::SMALL)));
        usual.push(widest(&longest_first[longest_first.len() / 10..], font::BODY).max(longest_word));
        least.push(longest_word);
    }
    let for_buttons = if sheet.rows.iter().any(|row| row.action.is_some()) { size::CONTROL } else { 0.0 };
    let count = sheet.columns.len() as f32;
    let room = width - for_buttons - GAP * count - space::ITEM;
    let sum = |widths: &[f32]| widths.iter().sum::<f32>();
    // Each column goes the same part of the way from one width to the next.
    let (narrow, wide) = match room {
        _ if sum(&usual) <= room => (usual, whole),
        _ if sum(&least) <= room => (least, usual),
        _ => (vec![0.0; least.len()], least),
    };
    let part = ((room - sum(&narrow)) / (sum(&wide) - sum(&narrow)).max(1.0)).min(1.0);
    let widths = narrow.iter().zip(wide).map(|(narrow, wide)| narrow + (wide - narrow) * part).collect_vec();
    let gap = GAP + ((room - sum(&widths)) / count).clamp(0.0, space::WIDE);
    let mut left = space::ITEM;
    let column = |(place, width): (usize, f32)| {
        let column = Column { left, width, holds_figures: place > 0 && cells(place).all(is_a_figure) };
        left += width + gap;
        column
    };
    widths.into_iter().enumerate().map(column).collect()
}

fn is_a_figure(cell: &str) -> bool {
    const LONGEST: usize = 10;
    // Dice stand beside phrases such as "best 3 of 4d6", and so are set like them.
    cell.chars().count() <= LONGEST
        && !cell.contains('d')
        && cell.chars().next().is_none_or(|first| !first.is_alphabetic())
}

//! Lists and tables. Only the rows in sight are laid out.

use egui::{Align, Label, Layout, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use egui_extras::TableBuilder;

use super::{Controls, Layouts, Texts};
use crate::ui::theme::{Tone, size, space};
use crate::words::mentions;

/// A row of the list that chooses what a screen shows.
pub(crate) struct ListRow {
    pub(crate) title: String,
    pub(crate) detail: String,
    pub(crate) badge: Option<(Tone, String)>,
    pub(crate) is_chosen: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    /// Shares the width that the others leave.
    Wide(&'a str),
    /// So many standard cells wide.
    Text(&'a str, f32),
    /// The same, set to the right.
    Figure(&'a str, f32),
}

pub(crate) trait Lists {
    /// Fills the height; returns the item that was clicked.
    fn chooser<'a, T>(&mut self, name: &str, items: &'a [T], row: impl Fn(&T) -> ListRow) -> Option<&'a T>;

    /// A [`Self::chooser`] that, once it is long, has a box to search its titles.
    fn searchable_chooser<'a, 't, T>(
        &mut self,
        name: &str,
        items: &'a [T],
        title: impl Fn(&T) -> &'t str,
        row: impl Fn(&T) -> ListRow,
    ) -> Option<&'a T>;
    /// Calls `cell` with an item and a column's index. It scrolls past `most_height`.
    fn table<T>(
        &mut self,
        name: &str,
        columns: &[Column<'_>],
        items: &[T],
        most_height: f32,
        cell: impl FnMut(&mut Ui, &T, usize),
    );
}

impl Lists for Ui {
    fn chooser<'a, T>(&mut self, name: &str, items: &'a [T], row: impl Fn(&T) -> ListRow) -> Option<&'a T> {
        let mut clicked = None;
        self.spacing_mut().item_spacing.y = space::HAIR;
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show_rows(
            self,
            size::LIST_ROW,
            items.len(),
            |ui, in_sight| {
                for item in &items[in_sight] {
                    if list_row(ui, row(item)) {
                        clicked = Some(item);
                    }
                }
            },
        );
        clicked
    }

    fn searchable_chooser<'a, 't, T>(
        &mut self,
        name: &str,
        items: &'a [T],
        title: impl Fn(&T) -> &'t str,
        row: impl Fn(&T) -> ListRow,
    ) -> Option<&'a T> {
        const MOST_WITHOUT_SEARCH: usize = 20;
        if items.len() <= MOST_WITHOUT_SEARCH {
            return self.chooser(name, items, row);
        }
        let id = self.make_persistent_id((name, "query"));
        let mut query: String = self.data(|data| data.get_temp(id)).unwrap_or_default();
        self.search_box(&mut query, &format!("Search the {name}"));
        let found: Vec<_> =
            items.iter().filter(|item| query.is_empty() || mentions(title(item), &query)).collect();
        self.data_mut(|data| data.insert_temp(id, query));
        if found.is_empty() {
            self.muted("Nothing matches.");
        }
        self.chooser(name, &found, |item| row(item)).copied()
    }

    fn table<T>(
        &mut self,
        name: &str,
        columns: &[Column<'_>],
        items: &[T],
        most_height: f32,
        mut cell: impl FnMut(&mut Ui, &T, usize),
    ) {
        show_table(self, name, columns, items.len(), most_height, &mut |ui, row, column| {
            cell(ui, &items[row], column)
        });
    }
}

/// It knows rows only by number, so that egui's table is compiled once.
fn show_table(
    ui: &mut Ui,
    name: &str,
    columns: &[Column<'_>],
    rows: usize,
    most_height: f32,
    cell: &mut dyn FnMut(&mut Ui, usize, usize),
) {
    let fixed = |column: &Column<'_>| {
        if let Column::Text(_, cells) | Column::Figure(_, cells) = column { cells * size::CELL } else { 0.0 }
    };
    let taken = columns.iter().map(fixed).sum::<f32>() + space::ITEM * columns.len() as f32 + space::CARD;
    let wide = (ui.available_width() - taken)
        / columns.iter().filter(|column| matches!(column, Column::Wide(_))).count() as f32;
    let in_column = |ui: &mut Ui, column: &Column<'_>, contents: &mut dyn FnMut(&mut Ui)| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let is_figure = matches!(column, Column::Figure(..));
        ui.with_layout(
            if is_figure {
                Layout::right_to_left(Align::Center)
            } else {
                Layout::left_to_right(Align::Center)
            },
            |ui| {
                ui.add_space(space::SMALL);
                contents(ui);
            },
        );
    };
    ui.push_id(name, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;

        let table = columns.iter().fold(TableBuilder::new(ui), |table, column| {
            table.column(
                egui_extras::Column::exact(if matches!(column, Column::Wide(_)) {
                    wide.max(0.0)
                } else {
                    fixed(column)
                })
                .clip(true),
            )
        });
        let table = table
            .min_scrolled_height(most_height.min(size::CARD))
            .max_scroll_height(most_height - size::CONTROL)
            .header(size::CONTROL, |mut row| {
                for column
                @ (Column::Wide(heading) | Column::Text(heading, _) | Column::Figure(heading, _)) in
                    columns
                {
                    row.col(|ui| in_column(ui, column, &mut |ui| _ = ui.caption(*heading)));
                }
            });
        table.body(|body| {
            body.rows(size::CONTROL, rows, |mut row| {
                let place = row.index();
                for (index, column) in columns.iter().enumerate() {
                    row.col(|ui| in_column(ui, column, &mut |ui| cell(ui, place, index)));
                }
            });
        });
    });
}

fn list_row(ui: &mut Ui, row: ListRow) -> bool {
    let palette = ui.palette();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), size::LIST_ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, row.is_chosen, &row.title));
    if row.is_chosen || response.hovered() {
        let stroke = if row.is_chosen { palette.outline(Tone::Accent) } else { palette.hairline() };
        ui.painter().rect(rect, size::RADIUS, palette.card, stroke, egui::StrokeKind::Inside);
    }
    ui.focus_ring(&response);
    let mut inside =
        ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(space::ITEM + space::HAIR, space::SMALL))));
    inside.spacing_mut().item_spacing.y = 0.0;
    inside.ends(|ui| _ = ui.label(row.title), |ui| _ = row.badge.map(|(tone, text)| ui.chip(tone, text)));
    inside.add(Label::new(RichText::new(row.detail).small().weak()).truncate());
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

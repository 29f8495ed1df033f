//! Cards, rows and columns.

use egui::{Align, Frame, Layout, ScrollArea, Sides, Ui, UiBuilder, vec2};

use super::Texts;
use crate::ui::theme::{size, space};

pub(crate) trait Layouts {
    fn card<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R;
    /// One line with something at each end. The right is laid out from the edge inwards, and the
    /// left gives way to it.
    fn ends(&mut self, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui));
    /// [`Self::ends`], where the left runs on to further lines.
    fn wrapping_ends<L, R>(&mut self, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R);
    /// [`Self::ends`], tall enough for buttons.
    fn toolbar(&mut self, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui));
    /// A muted name on the left, and its value on the right.
    fn fact_row(&mut self, name: impl Into<String>, value: impl FnOnce(&mut Ui));
    /// Two columns, the left of a given width.
    fn split(&mut self, left_width: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui));
    /// Two views of one `subject`: side by side where there is room, otherwise one above the other.
    fn beside_if_wide<T, R>(
        &mut self,
        subject: &mut T,
        first: impl FnOnce(&mut Ui, &mut T),
        second: impl FnOnce(&mut Ui, &mut T) -> R,
    ) -> R;
    /// Cards of equal size, in as many columns as fit.
    fn card_grid(&mut self, count: usize, least_width: f32, card: impl FnMut(&mut Ui, usize));
    fn scrolling(&mut self, name: &str, contents: impl FnOnce(&mut Ui));
    fn rule(&mut self);
    /// A page at a width that is easy to read, with its aside next to it or, without room, beneath.
    fn page_with_aside(&mut self, page: impl FnOnce(&mut Ui), aside: impl FnOnce(&mut Ui));
    /// Says what an empty screen is for, above any first `steps`.
    fn empty_state(&mut self, title: &str, purpose: &str, steps: impl FnOnce(&mut Ui));
}

impl Layouts for Ui {
    fn card<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let palette = self.palette();
        let frame = Frame::new()
            .fill(palette.card)
            .stroke(palette.hairline())
            .corner_radius(size::RADIUS + 2)
            .inner_margin(space::CARD);
        let card = frame.show(self, |ui| {
            ui.take_available_width();
            ui.with_layout(Layout::top_down(Align::Min), contents).inner
        });
        card.inner
    }

    fn ends(&mut self, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
        show_sides(self, Sides::new().truncate(), Box::new(left), Box::new(right));
    }

    fn toolbar(&mut self, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
        show_sides(self, Sides::new().truncate().height(size::CONTROL), Box::new(left), Box::new(right));
    }

    fn wrapping_ends<L, R>(&mut self, left: impl FnOnce(&mut Ui) -> L, right: impl FnOnce(&mut Ui) -> R) {
        show_sides(self, Sides::new().wrap(), Box::new(|ui| _ = left(ui)), Box::new(|ui| _ = right(ui)));
    }

    fn fact_row(&mut self, name: impl Into<String>, value: impl FnOnce(&mut Ui)) {
        self.ends(|ui| _ = ui.muted(name), value);
    }

    fn split(&mut self, left_width: f32, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
        let whole = self.available_rect_before_wrap();
        let edge = whole.left() + left_width;
        let mut column =
            |rect| self.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
        let (mut left_ui, mut right_ui) =
            (column(whole.with_max_x(edge)), column(whole.with_min_x(edge + space::PAGE)));
        left(&mut left_ui);
        right(&mut right_ui);
        self.advance_cursor_after_rect(
            whole.with_max_y(left_ui.min_rect().bottom().max(right_ui.min_rect().bottom())),
        );
    }

    fn beside_if_wide<T, R>(
        &mut self,
        subject: &mut T,
        first: impl FnOnce(&mut Ui, &mut T),
        second: impl FnOnce(&mut Ui, &mut T) -> R,
    ) -> R {
        if self.available_width() < 2.0 * size::ASIDE + space::WIDE {
            first(self, subject);
            return second(self, subject);
        }
        let gap = std::mem::replace(&mut self.spacing_mut().item_spacing.x, space::WIDE);
        let result = self.columns_const(|[left, right]| {
            let column = |ui: &mut Ui| ui.spacing_mut().item_spacing.x = gap;
            left.vertical(|ui| (column(ui), first(ui, subject)));
            right.vertical(|ui| (column(ui), second(ui, subject)).1).inner
        });
        self.spacing_mut().item_spacing.x = gap;
        result
    }

    fn card_grid(&mut self, count: usize, least_width: f32, mut card: impl FnMut(&mut Ui, usize)) {
        let columns =
            (((self.available_width() + space::CARD) / (least_width + space::CARD)) as usize).max(1);
        let width = (self.available_width() + space::CARD) / columns as f32 - space::CARD;
        for first in (0..count).step_by(columns) {
            // A row takes the height that its tallest card had when it was last laid out.
            let row_id = self.make_persistent_id(("card row", first));
            let height: f32 = self.data(|data| data.get_temp(row_id)).unwrap_or(size::CELL);
            let row = egui::Rect::from_min_size(
                self.cursor().min,
                vec2(self.available_width(), height + 2.0 * (space::CARD + 1.0)),
            );
            let mut tallest = 0.0_f32;
            for index in (first..count.min(first + columns))
                .filter(|_| self.is_rect_visible(row.expand(size::CARD)))
                .collect::<Vec<_>>()
            {
                let corner = row.min + vec2((index - first) as f32 * (width + space::CARD), 0.0);
                self.new_child(
                    UiBuilder::new()
                        .id_salt(index)
                        .max_rect(egui::Rect::from_min_size(corner, vec2(width, row.height()))),
                )
                .card(|ui| {
                    card(ui, index);
                    tallest = tallest.max(ui.min_rect().height());
                    ui.expand_to_include_y(ui.min_rect().top() + height);
                });
            }
            if tallest > 0.0 && (tallest - height).abs() > 0.5 {
                self.data_mut(|data| data.insert_temp(row_id, tallest));
                self.ctx().request_discard("a row of cards has a new height");
            }
            self.advance_cursor_after_rect(
                row.with_max_y(row.bottom() + space::CARD - self.spacing().item_spacing.y),
            );
        }
    }

    fn scrolling(&mut self, name: &str, contents: impl FnOnce(&mut Ui)) {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(self, contents);
    }

    fn rule(&mut self) {
        self.add(egui::Separator::default().horizontal().spacing(space::HAIR));
    }

    fn empty_state(&mut self, title: &str, purpose: &str, steps: impl FnOnce(&mut Ui)) {
        self.card(|ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(space::PAGE);
                ui.title(title);
                ui.muted(purpose);
                ui.add_space(space::ITEM);
                steps(ui);
                ui.add_space(space::ITEM);
            });
        });
    }

    fn page_with_aside(&mut self, page: impl FnOnce(&mut Ui), aside: impl FnOnce(&mut Ui)) {
        let room = self.available_width() - size::ASIDE - space::PAGE;
        if room < size::NOTICE + size::CELL {
            page(self);
            return aside(self);
        }
        self.split(room.min(size::PAGE), page, |ui| {
            ui.set_max_width(ui.available_width().min(size::NOTICE));
            aside(ui);
        });
    }
}

type Side<'a> = Box<dyn FnOnce(&mut Ui) + 'a>;

/// The sides are boxed so that egui's layout is compiled once, and not for each of hundreds of rows.
fn show_sides(ui: &mut Ui, sides: Sides, left: Side<'_>, right: Side<'_>) {
    sides.shrink_left().show(ui, left, right);
}

//! A month as a grid of weeks.

use egui::{Rect, Role, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use super::{Controls, Texts};
use crate::calendar::{Calendar, Day};
use crate::ui::theme::{Tone, size, space};

pub(crate) trait MonthGrid {
    /// Shows the month that holds `day_in_month`; returns the day that was clicked.
    fn month_grid(
        &mut self,
        calendar: &Calendar,
        day_in_month: Day,
        marked: Day,
        contents: impl FnMut(&mut Ui, Day),
    ) -> Option<Day>;
}

impl MonthGrid for Ui {
    fn month_grid(
        &mut self,
        calendar: &Calendar,
        day_in_month: Day,
        marked: Day,
        mut contents: impl FnMut(&mut Ui, Day),
    ) -> Option<Day> {
        let (palette, weekdays) = (self.palette(), &calendar.spec().weekdays);
        let width = self.available_width() / weekdays.len() as f32;
        let (_, head) = self.allocate_space(vec2(self.available_width(), size::LINE));
        for (column, name) in weekdays.iter().enumerate() {
            let cell = Rect::from_min_size(
                head.min + vec2(column as f32 * width + space::ITEM, 0.0),
                vec2(width - space::ITEM, size::LINE),
            );
            self.new_child(UiBuilder::new().max_rect(cell))
                .add(egui::Label::new(egui::RichText::new(name).small().weak()).truncate());
        }
        let places = places(calendar, day_in_month);
        let rows = places.last().map_or(1, |(_, row, _)| row + 1) as f32;
        let height = (self.available_height() / rows).clamp(size::CONTROL, size::CELL + size::CONTROL);
        let (_, grid) = self.allocate_space(vec2(self.available_width(), rows * height));
        let mut clicked = None;
        for (day, row, column) in places {
            let corner = grid.min + vec2(column.unwrap_or(0) as f32 * width, row as f32 * height);
            let cell = Rect::from_min_size(corner, vec2(column.map_or(grid.width(), |_| width), height))
                .shrink(space::HAIR);
            let response = self.interact(cell, self.make_persistent_id(day), Sense::click());
            response.widget_info(|| {
                WidgetInfo::selected(Role::Button, true, day == marked, calendar.long_date(day))
            });
            let stroke = if day == marked { palette.bold_line(Tone::Accent) } else { palette.hairline() };
            self.painter().rect(
                cell,
                size::RADIUS,
                if response.hovered() { palette.panel } else { palette.card },
                stroke,
                StrokeKind::Inside,
            );
            self.focus_ring(&response);
            let mut inside = self.new_child(
                UiBuilder::new()
                    .id_salt(day)
                    .max_rect(cell.shrink2(vec2(space::SMALL + space::HAIR, space::SMALL))),
            );
            inside.shrink_clip_rect(cell);
            inside.spacing_mut().item_spacing.y = space::HAIR;
            inside.label(
                calendar
                    .date(day)
                    .number
                    .filter(|_| column.is_some())
                    .map_or_else(|| calendar.day_and_month(day), |number| number.to_string()),
            );
            contents(&mut inside, day);
            clicked = clicked.or(response.clicked().then_some(day));
        }
        clicked
    }
}

/// Each day's row and weekday. A day outside the week has a row to itself.
fn places(calendar: &Calendar, day_in_month: Day) -> Vec<(Day, usize, Option<usize>)> {
    let date = calendar.date(day_in_month);
    let mut places = Vec::<(Day, usize, Option<usize>)>::new();
    for day in (1..=date.month_length).map(|position| day_in_month + (position - date.position)) {
        let weekday = calendar.date(day).weekday;
        let row = places.last().map_or(0, |&(_, row, before)| {
            row + usize::from(before.zip(weekday).is_none_or(|(before, weekday)| weekday <= before))
        });
        places.push((day, row, weekday));
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_week_goes_on_after_a_festival_where_it_left_off() {
        let calendar: Calendar = toml::from_str(
            r#"first_weekday = 1
            weekdays = ["A", "B", "C"]
            months = [{ name = "Only", days = 4 }]
            leap_days = [{ month = 1, years = "1", festival_after = 2 }]"#,
        )
        .unwrap();
        let places: Vec<_> =
            places(&calendar, Day(3)).iter().map(|&(_, row, column)| (row, column)).collect();
        assert_eq!(places, [(0, Some(0)), (0, Some(1)), (1, None), (2, Some(2)), (3, Some(0))]);
    }
}

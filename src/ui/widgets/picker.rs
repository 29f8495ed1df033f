//! One of many choices, from a list that narrows as it is typed at.

use egui::{Button, Key, Modifiers, Popup, PopupCloseBehavior, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::text::glyph;
use super::{Controls, Texts};
use crate::ui::theme::{Tone, size, space};
use crate::words::{mentions, same_name};

const ROWS_IN_SIGHT: usize = 8;

pub(crate) trait Picker {
    /// A button that opens the list; returns what was picked. A choice's text is its name, and any
    /// details after " · ".
    fn picker<T: Clone>(
        &mut self,
        name: &str,
        shown: &str,
        choices: impl FnOnce() -> Vec<(T, String)>,
    ) -> Option<T>;
}

#[derive(Default, Clone)]
struct Search {
    query: String,
    /// The row that Enter takes.
    row: usize,
    had_focus: bool,
}

impl Picker for Ui {
    fn picker<T: Clone>(
        &mut self,
        name: &str,
        shown: &str,
        choices: impl FnOnce() -> Vec<(T, String)>,
    ) -> Option<T> {
        let mut values = Vec::new();
        let texts = Box::new(|| {
            let texts;
            (values, texts) = choices().into_iter().unzip();
            texts
        });
        pick(self, name, shown, texts).map(|place| values[place].clone())
    }
}

/// By its place among the texts, so that egui's popup is compiled once, and not for each type of choice.
fn pick(ui: &mut Ui, name: &str, shown: &str, texts: Box<dyn FnOnce() -> Vec<String> + '_>) -> Option<usize> {
    let button = Button::new(shown).right_text(glyph(Icon::ChevronDown)).truncate();
    let button = ui.add(button.min_size(egui::Vec2::splat(size::CONTROL))).accessible_name(name);
    ui.ctx().accesskit_node_builder(button.id, |node| node.set_value(shown));
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(space::SMALL);
    let picked = popup.show(|ui| {
        let id = button.id.with("search");
        let mut search: Search =
            ui.data(|data| data.get_temp(id)).filter(|_| !button.clicked()).unwrap_or_default();
        let picked = search.show(ui, texts().into_iter().enumerate().collect());
        ui.data_mut(|data| data.insert_temp(id, search));
        picked.inspect(|_| ui.close())
    });
    // Tab goes on from where the list was opened.
    picked?.inner.inspect(|_| button.request_focus())
}

impl Search {
    fn show(&mut self, ui: &mut Ui, choices: Vec<(usize, String)>) -> Option<usize> {
        ui.set_width(size::NOTICE);
        let mut pressed =
            |key| self.had_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(&mut pressed);
        let field = ui.search_box(&mut self.query, "Type to find");
        // A popup's first frames are invisible, and cannot keep the keyboard.
        self.had_focus |= field.has_focus() && ui.is_visible();
        if !self.had_focus {
            field.request_focus();
        }
        let matches = best_first(choices, &self.query);
        let row = if field.changed() { 0 } else { self.row + usize::from(down) };
        self.row = row.min(matches.len().saturating_sub(1)).saturating_sub(usize::from(up));
        if matches.is_empty() {
            ui.muted("Nothing matches.");
        }
        let clicked = self.list(ui, &matches, up || down || field.changed());
        matches.get(clicked.or(enter.then_some(self.row))?).map(|&(place, _)| place)
    }

    /// Returns the row that was clicked.
    fn list(&self, ui: &mut Ui, matches: &[(usize, String)], has_moved: bool) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = size::CONTROL * matches.len().min(ROWS_IN_SIGHT) as f32;
        let mut list = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        if has_moved {
            list = list
                .vertical_scroll_offset(self.row.saturating_sub(ROWS_IN_SIGHT - 2) as f32 * size::CONTROL);
        }
        let rows = list.show_rows(ui, size::CONTROL, matches.len(), |ui, in_sight| {
            let clicked = in_sight.filter(|&row| {
                let button =
                    Button::new((&matches[row].1, egui::Atom::grow())).frame_when_inactive(row == self.row);
                let button =
                    if row == self.row { button.fill(ui.palette().wash(Tone::Accent)) } else { button };
                ui.add(button.truncate().min_size(vec2(ui.available_width(), size::CONTROL))).clicked()
            });
            clicked.max()
        });
        rows.inner
    }
}

/// The very name, then names that begin so, then the rest in their own order.
fn best_first(mut choices: Vec<(usize, String)>, query: &str) -> Vec<(usize, String)> {
    let beginning = query.trim().to_lowercase();
    choices.retain(|(_, text)| mentions(text, query));
    choices.sort_by_cached_key(|(_, text)| {
        let name = text.split(" · ").next().unwrap_or_default();
        (!same_name(name, query), !name.to_lowercase().starts_with(&beginning))
    });
    choices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_very_name_comes_before_longer_ones_whatever_its_details() {
        let bows = ["Composite long bow · 1gp", "Long bowstring · 1cb", "Sling", "Long bow · 12sp"];
        let found = best_first(bows.map(str::to_owned).into_iter().enumerate().collect(), "long bow");
        assert_eq!(found.iter().map(|(place, _)| *place).collect::<Vec<_>>(), [3, 1, 0]);
    }
}

//! The list of names that opens at `[[`.

use std::sync::Arc;

use egui::{Area, Button, Frame, Id, Key, Modifiers, Order, Rect, Response, RichText, Sense, Ui, vec2};
use itertools::Itertools;

use crate::campaign::Campaign;
use crate::campaign::world::LinkName;
use crate::ui::theme::{Tone, size, space};
use crate::ui::widgets::Texts;
use crate::words::folded;

const MOST_OFFERED: usize = 7;
/// In bytes. Brackets further back than this were not meant for a link.
const LONGEST_QUERY: usize = 120;

#[derive(Clone, Default)]
pub(super) struct Completion {
    /// The byte after the brackets, while the list is open.
    start: Option<usize>,
    row: usize,
    /// Each under its folded name. They are gathered once while the editor has the keyboard.
    names: Option<Arc<Vec<(String, LinkName)>>>,
}

/// Those that work the list while it is open.
#[derive(Clone, Copy, Default)]
pub(super) struct Keys {
    up: bool,
    down: bool,
    accepts: bool,
    dismisses: bool,
}

impl Completion {
    pub(super) fn load(ui: &Ui, editor: Id) -> Self {
        ui.data(|data| data.get_temp(editor)).unwrap_or_default()
    }

    pub(super) fn store(self, ui: &Ui, editor: Id) {
        ui.data_mut(|data| data.insert_temp(editor, self));
    }

    pub(super) fn is_open(&self) -> bool {
        self.start.is_some()
    }

    /// Before the editor sees them.
    pub(super) fn take_keys(&self, ui: &Ui) -> Keys {
        let pressed = |key| self.is_open() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        Keys {
            up: pressed(Key::ArrowUp),
            down: pressed(Key::ArrowDown),
            accepts: pressed(Key::Enter) || pressed(Key::Tab),
            dismisses: pressed(Key::Escape),
        }
    }

    /// Shows the list under the caret. Returns where the cursor goes if a link was completed.
    pub(super) fn update(
        &mut self,
        editor: &Response,
        (text, cursor): (&mut String, usize),
        caret: Rect,
        keys: Keys,
        campaign: &Campaign,
    ) -> Option<usize> {
        // Moving the cursor into a link does not open the list: only typing does.
        let start = open_link(&text[..cursor]).filter(|&start| editor.changed() || self.start == Some(start));
        self.start = start.filter(|_| !keys.dismisses);
        let mut target = None;
        if let Some(start) = self.start {
            let names = self.names.get_or_insert_with(|| Arc::new(names_in(campaign))).clone();
            let offered = best_first(&names, &text[start..cursor]);
            let row = if editor.changed() { 0 } else { self.row + usize::from(keys.down) };
            self.row = row.min(offered.len().saturating_sub(1)).saturating_sub(usize::from(keys.up));
            let chosen = if keys.accepts { Some(self.row) } else { self.list(editor, caret, &offered) };
            target = chosen.and_then(|row| offered.get(row)).map(|name| (start, name.target.clone()));
        }
        let Some((start, target)) = target else {
            if !editor.ctx.memory(|memory| memory.has_focus(editor.id)) {
                *self = Self::default();
            }
            return None;
        };
        self.start = None;
        text.replace_range(start..cursor + rest_of_link(&text[cursor..]), &format!("{target}]]"));
        Some(start + target.len() + "]]".len())
    }

    /// Returns the row that was clicked.
    fn list(&self, editor: &Response, caret: Rect, offered: &[LinkName]) -> Option<usize> {
        let height = offered.len() as f32 * size::CONTROL + space::CARD;
        let fits_below = caret.bottom() + height < editor.ctx.content_rect().bottom();
        let top = if fits_below { caret.bottom() } else { caret.top() - height };
        // As high as a tooltip, so that it lies over a dialog too.
        let area = Area::new(editor.id.with("names")).order(Order::Tooltip).fixed_pos([caret.left(), top]);
        let rows = |ui: &mut Ui| {
            ui.set_width(size::ASIDE);
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut clicked = None;
            for (row, name) in offered.iter().enumerate() {
                let button = Button::new(&name.name).right_text(RichText::new(&name.noun).small().weak());
                let button = button.sense(Sense::CLICK).truncate().frame_when_inactive(row == self.row);
                let button =
                    if row == self.row { button.fill(ui.palette().wash(Tone::Accent)) } else { button };
                let button = ui.add(button.min_size(vec2(size::ASIDE, size::CONTROL)));
                if button.accessible_name(format!("Link to {}", name.name)).clicked() {
                    clicked = Some(row);
                }
            }
            clicked
        };
        area.show(&editor.ctx, |ui| Frame::popup(ui.style()).inner_margin(space::SMALL).show(ui, rows).inner)
            .inner
    }
}

fn names_in(campaign: &Campaign) -> Vec<(String, LinkName)> {
    campaign.world().link_names().into_iter().map(|name| (folded(&name.name), name)).collect()
}

/// Where the name begins, if the text ends in the middle of a link's name.
fn open_link(text: &str) -> Option<usize> {
    let near = text.floor_char_boundary(text.len().saturating_sub(LONGEST_QUERY));
    let start = near + text[near..].rfind("[[")? + "[[".len();
    (!text[start..].contains([']', '|', '\n'])).then_some(start)
}

/// How many bytes still belong to the link that the cursor is in, if that is closed already.
fn rest_of_link(after: &str) -> usize {
    match after.split_once("]]") {
        Some((rest, _)) if !rest.contains(['[', '\n']) => rest.len() + "]]".len(),
        _ => 0,
    }
}

/// Names that begin so, then those with a word that does, then the rest; and last what was typed.
fn best_first(names: &[(String, LinkName)], typed: &str) -> Vec<LinkName> {
    let query = folded(typed);
    let matches = names.iter().enumerate().filter_map(|(index, (name, _))| {
        let is_a_match = query.split_whitespace().all(|word| name.contains(word));
        let rank = || {
            (*name != query, !name.starts_with(&query), !name.split(' ').any(|word| word.starts_with(&query)))
        };
        is_a_match.then(|| (rank(), index))
    });
    let mut offered = matches.k_smallest(MOST_OFFERED).map(|(_, index)| names[index].1.clone()).collect_vec();
    if !query.is_empty() && offered.first().is_none_or(|first| folded(&first.name) != query) {
        let name = typed.trim().to_owned();
        offered.push(LinkName { target: name.clone(), name, noun: "not written yet".to_owned() });
    }
    offered
}

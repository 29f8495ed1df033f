//! Markdown as it is written: styled as it will be read, with its marks in sight.

mod completion;
mod lists;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Context, EventFilter, FontId, Frame, Id, Key, KeyboardShortcut, Modifiers, Response, TextBuffer,
    TextEdit, TextFormat, Ui,
};
use pulldown_cmark::{Event, Tag};

use self::completion::Completion;
use super::Texts;
use super::markdown::Style;
use crate::campaign::Campaign;
use crate::markdown;
use crate::ui::theme::{Palette, font, space};

pub(crate) struct Editor<'a> {
    pub(crate) id: Id,
    pub(crate) hint: &'a str,
    pub(crate) font: FontId,
    pub(crate) rows: usize,
    pub(crate) is_framed: bool,
    /// Then it takes Shift+Enter to begin a new line.
    pub(crate) enter_submits: bool,
    /// Whose names `[[` completes.
    pub(crate) campaign: Option<&'a Campaign>,
}

pub(crate) struct Edited {
    pub(crate) response: Response,
    pub(crate) is_submitted: bool,
    /// The target of the link at the cursor, after Ctrl+Enter or Ctrl+click.
    pub(crate) followed: Option<String>,
}

impl<'a> Editor<'a> {
    pub(crate) fn new(id: Id, campaign: Option<&'a Campaign>) -> Self {
        Self { id, hint: "", font: font::BODY, rows: 4, is_framed: true, enter_submits: false, campaign }
    }

    pub(crate) fn show(self, ui: &mut Ui, text: &mut String) -> Edited {
        let (id, palette) = (self.id, ui.palette());
        let mut completion = Completion::load(ui, id);
        let keys = completion.take_keys(ui);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlighted(text.as_str(), &self.font, palette);
            (job.wrap.max_width, job.keep_trailing_whitespace) = (width, true);
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let is_completing = completion.is_open();
        let new_line = if self.enter_submits { Modifiers::SHIFT } else { Modifiers::NONE };
        let field = TextEdit::multiline(text)
            .id(id)
            .hint_text(egui::RichText::new(self.hint).font(self.font.clone()).color(palette.hint))
            .font(self.font.clone())
            .layouter(&mut layouter)
            .desired_rows(self.rows)
            .desired_width(f32::INFINITY)
            .return_key(KeyboardShortcut::new(new_line, Key::Enter))
            .event_filter(EventFilter {
                tab: is_completing,
                escape: is_completing,
                horizontal_arrows: true,
                vertical_arrows: true,
            });
        let field =
            if self.is_framed { field.margin(space::ITEM) } else { field.frame(Frame::NONE).margin(0.0) };
        let output = field.show(ui);
        let mut response = output.response.response;

        let cursor =
            output.state.cursor.char_range().map_or(CCursor::end_of_str(text), |range| range.primary);
        let byte = text.byte_index_from_char_index(cursor.index).0;
        let enter = enter_pressed(ui).filter(|_| response.has_focus());
        let mut moved_to = None;
        if let Some(campaign) = self.campaign {
            let caret = output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2());
            moved_to = completion.update(&response, (text, byte), caret, keys, campaign);
        }
        completion.store(ui, id);
        if moved_to.is_none() && response.changed() && enter == Some(new_line) {
            moved_to = lists::carry_on(text, byte);
        }
        if let Some(byte) = moved_to {
            put_cursor(ui.ctx(), id, text, byte);
            response.mark_changed();
        }

        let follows = enter.is_some_and(|held| held.command)
            || (response.clicked() && ui.input(|input| input.modifiers.command));
        let links = if follows { markdown::links(text) } else { Vec::new() };
        let followed = links.into_iter().find(|link| (link.range.start..=link.range.end).contains(&byte));
        Edited {
            is_submitted: self.enter_submits && enter == Some(Modifiers::NONE),
            followed: followed.map(|link| link.target),
            response,
        }
    }
}

/// Gives an editor the keyboard, with its cursor before a byte of its text.
pub(crate) fn put_cursor(ctx: &Context, id: Id, text: &str, byte: usize) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::end_of_str(
        &text[..text.floor_char_boundary(byte)],
    ))));
    state.store(ctx, id);
    if !ctx.memory(|memory| memory.has_focus(id)) {
        ctx.memory_mut(|memory| memory.request_focus(id));
    }
    ctx.request_repaint();
}

/// With the keys that were held.
fn enter_pressed(ui: &Ui) -> Option<Modifiers> {
    let held = |event: &egui::Event| match event {
        egui::Event::Key { key: Key::Enter, pressed: true, modifiers, .. } => Some(*modifiers),
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(held))
}

/// Every letter of the source, with whatever a reader would not see made faint.
fn highlighted(text: &str, font: &FontId, palette: &Palette) -> LayoutJob {
    let mut job = LayoutJob::default();
    let marks = Style { is_faint: true, ..Style::default() }.format(font, palette);
    let mut open = Vec::<(Style, bool)>::new();
    let mut done = 0;
    for (event, range) in markdown::parser(text).into_offset_iter() {
        let (style, is_link) = open.last().copied().unwrap_or_default();
        match event {
            Event::Start(tag) => {
                open.push((
                    style.within(&tag),
                    is_link || matches!(tag, Tag::Link { .. } | Tag::Image { .. }),
                ));
            }
            Event::End(_) => drop(open.pop()),
            Event::Text(_) | Event::Code(_) if range.start >= done && text.get(range.clone()).is_some() => {
                let is_code = style.is_code || matches!(event, Event::Code(_));
                let format = Style { is_code, ..style }.format(font, palette);
                let color = if is_link { palette.accent } else { format.color };
                if done < range.start {
                    job.append(&text[done..range.start], 0.0, marks.clone());
                }
                job.append(&text[range.clone()], 0.0, TextFormat { color, ..format });
                done = range.end;
            }
            _ => {}
        }
    }
    if done < text.len() || text.is_empty() {
        job.append(&text[done..], 0.0, marks);
    }
    job
}

//! Long texts that are written where they are read. While one has the keyboard its words are a
//! draft; on leaving it they become one step of undo.

use egui::{Context, Event, Id, Rect, Role, Sense, WidgetInfo, vec2};

use super::desk::Desk;
use super::links::LinksIn;
use super::notice::Notice;
use super::prelude::*;
use super::theme::font;
use crate::campaign::Campaign;
use crate::campaign::facts::Session;
use crate::campaign::map::MapEdit;
use crate::campaign::world::PageKey;
use crate::daybook::{Command, Draft, MapCommand, WorldCommand};
use crate::refusal::{Refusal, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Audience {
    Players,
    Gm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum TextField {
    Page(PageKey, Audience),
    Session(crate::campaign::Id<Session>, Audience),
    /// The game master’s rewording of a recap.
    Recap(crate::campaign::Id<Session>),
}

/// A text that has been typed in and not yet left.
#[derive(Clone, Copy)]
pub(crate) struct Writing {
    field: TextField,
    area: Rect,
}

impl TextField {
    fn editor(self) -> Id {
        Id::unique(self)
    }

    /// It is stored with the draft, so it must stay the same from one release to the next.
    fn draft_name(self) -> String {
        let (whose, audience) = match self {
            Self::Page(PageKey::Place(hex), audience) => (format!("hex {hex}"), audience),
            Self::Page(PageKey::Entry(id), audience) => (format!("page {id}"), audience),
            Self::Session(id, audience) => (format!("session {}", id.entry()), audience),
            Self::Recap(id) => (format!("recap {}", id.entry()), Audience::Players),
        };
        format!("{whose}, {}", if audience == Audience::Gm { "for the GM" } else { "for the players" })
    }

    fn stored(self, campaign: &Campaign) -> String {
        let text = match self {
            Self::Page(key, audience) => campaign.world().page(key).map(|page| match audience {
                Audience::Players => page.text().to_owned(),
                Audience::Gm => page.gm_text().into_owned(),
            }),
            Self::Session(id, audience) => campaign.get(id).ok().map(|session| match audience {
                Audience::Players => session.notes.clone(),
                Audience::Gm => session.gm_notes.clone(),
            }),
            Self::Recap(id) => campaign.get(id).ok().map(|session| session.recap.clone()),
        };
        text.unwrap_or_default()
    }

    /// The folder that its links are read from.
    fn folder(self, campaign: &Campaign) -> &str {
        let Self::Page(key, _) = self else { return "" };
        campaign.world().page(key).map_or("", |page| page.folder())
    }

    fn command(self, text: String, campaign: &Campaign) -> Result<Command> {
        match self {
            Self::Page(key, audience) => match (campaign.world().page(key), key) {
                (Some(page), _) => {
                    let mut page = page.as_page();
                    *(if audience == Audience::Gm { &mut page.gm_text } else { &mut page.text }) = text;
                    Ok(Command::World(WorldCommand::Write(key, Box::new(page))))
                }
                (None, PageKey::Place(hex)) => Ok(Command::Map(MapCommand::Edit(MapEdit::Label {
                    hex,
                    place: String::new(),
                    note: text,
                }))),
                (None, PageKey::Entry(_)) => Err(Refusal::new("that page is gone")),
            },
            Self::Session(id, _) | Self::Recap(id) => {
                let mut session = campaign.get(id)?.clone();
                match self {
                    Self::Recap(_) => session.recap = text,
                    Self::Session(_, Audience::Gm) => session.gm_notes = text,
                    _ => session.notes = text,
                }
                let title = format!("Write on {}", session.title);
                let draft = Draft { fact: session.into(), ..Draft::of(campaign.entry(id)?) };
                Ok(Command::Together(Some(title), vec![Command::Amend(id.entry(), draft)]))
            }
        }
    }
}

impl Desk {
    /// At the start of a frame, so that whatever a click goes on to do finds the words in place.
    pub(super) fn keep_typed_words(&mut self, ctx: &Context) {
        if let Some(Writing { field, area }) = self.writing {
            let leaves = |event: &Event| match event {
                Event::PointerButton { pos, pressed: true, .. } => !area.contains(*pos),
                Event::AccessKitActionRequest(_) => true,
                _ => false,
            };
            let has_keyboard = ctx.memory(|memory| memory.has_focus(field.editor()));
            if !has_keyboard || ctx.input(|input| input.events.iter().any(leaves)) {
                self.finish_writing(field);
            }
        }
        if self.drafts.time_left().is_some_and(|left| left.is_zero()) {
            // The sidebar says so while there are words that could not be saved.
            let _ = self.drafts.save(&mut self.daybook);
        }
    }

    /// At the end of a frame.
    pub(super) fn wake_to_keep_words(&self, ctx: &Context) {
        if let Some(left) = self.drafts.time_left() {
            ctx.request_repaint_after(left);
        }
    }

    /// A text that is refused stays as a draft.
    fn finish_writing(&mut self, field: TextField) {
        self.writing = None;
        let Some(text) = self.drafts.get(&field.draft_name()) else { return };
        let history = self.daybook.history().clone();
        if text != field.stored(history.campaign())
            && let Err(refusal) =
                field.command(text, history.campaign()).and_then(|command| self.daybook.apply(command))
        {
            self.notice = Some(Notice::Refused(refusal));
            return;
        }
        self.drafts.set(&field.draft_name(), None);
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        if let Some(writing) = self.writing {
            self.finish_writing(writing.field);
        }
        // There is no window left to tell of a failure.
        let _ = self.drafts.save(&mut self.daybook);
    }
}

impl Scene<'_> {
    /// Adds a line to a text without opening it.
    pub(crate) fn add_line(&self, field: TextField, line: &str) {
        let text = field.stored(self.campaign());
        let is_in_a_list = text.trim_end().lines().last().is_some_and(|last| last.starts_with("- "));
        let text = format!("{}{}{line}", text.trim_end(), if is_in_a_list { "\n" } else { "\n\n" });
        self.set_text(field, text.trim_start().to_owned());
    }

    pub(crate) fn set_text(&self, field: TextField, text: String) {
        self.report(field.command(text, self.campaign()).and_then(|command| self.submit(command)));
    }

    /// A text as it is read, which a click or the keyboard turns into its editor.
    pub(crate) fn text_in_place(&self, ui: &mut Ui, field: TextField, name: &str, hint: &str) {
        let (id, campaign) = (field.editor(), self.campaign());
        let draft = self.desk().drafts.get(&field.draft_name());
        let is_waiting = draft.is_some() && self.desk().writing.is_none_or(|writing| writing.field != field);
        let mut text = draft.unwrap_or_else(|| field.stored(campaign));
        let links = LinksIn { scene: self, folder: field.folder(campaign) };
        // A dialog that has just closed keeps the keyboard for one more frame.
        let is_free = ui.memory(|memory| memory.top_modal_layer().is_none());
        if self.desk().begins_writing.take_if(|wanted| *wanted == field && is_free).is_some() {
            put_cursor(ui.ctx(), id, &text, text.len());
        } else if self.desk().begins_writing == Some(field) {
            ui.ctx().request_repaint();
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            let editor = Editor {
                hint,
                font: font::PAGE,
                rows: 3,
                is_framed: false,
                ..Editor::new(id, Some(campaign))
            };
            let edited = editor.show(ui, &mut text);
            let response = edited.response.accessible_name(name);
            let mut desk = self.desk();
            if response.changed() {
                desk.drafts.set(&field.draft_name(), Some(text));
            }
            if response.changed() || desk.writing.is_some_and(|writing| writing.field == field) {
                desk.writing = Some(Writing { field, area: response.interact_rect });
            }
            drop(desk);
            ui.caption(
                "Markdown. [[ links to anything, and Ctrl+Enter follows a link. Esc when you are done.",
            );
            if let Some(target) = edited.followed {
                links.follow(&target);
            }
            if response.lost_focus() {
                ui.ctx().request_repaint();
            }
            return;
        }
        if let Some(task) = read(ui, id, &text, (name, hint), &links) {
            let tick = if text[task..].starts_with("[ ]") { "[x]" } else { "[ ]" };
            text.replace_range(task..task + tick.len(), tick);
            self.desk().drafts.set(&field.draft_name(), Some(text));
            self.desk().finish_writing(field);
        }
        if is_waiting {
            self.offer_to_keep(ui, field);
        }
    }

    fn offer_to_keep(&self, ui: &mut Ui, field: TextField) {
        let buttons = |ui: &mut Ui| {
            if ui.compact("Discard the draft").clicked() {
                self.desk().drafts.set(&field.draft_name(), None);
            }
            if ui.compact("Keep it").clicked() {
                self.desk().finish_writing(field);
            }
        };
        ui.wrapping_ends(|ui| ui.warning("This is a draft that was left unfinished."), buttons);
    }
}

/// Shows a text over a widget with its editor's id, so that focusing the one opens the other.
/// Returns the task that was ticked.
fn read(ui: &mut Ui, id: Id, text: &str, (name, hint): (&str, &str), links: &dyn Links) -> Option<usize> {
    // It must lie beneath the links, so it takes the height that the text last had.
    let height = ui.data(|data| data.get_temp(id.with("height"))).unwrap_or(size::LIST_ROW);
    let area = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), height));
    let beneath = ui.interact(area, id, Sense::click()).on_hover_cursor(egui::CursorIcon::Text);
    beneath.widget_info(|| WidgetInfo::labeled(Role::MultilineTextInput, true, name));
    let shown = ui.vertical(|ui| {
        ui.set_min_height(size::LIST_ROW);
        if text.trim().is_empty() {
            ui.label(egui::RichText::new(hint).font(font::PAGE).color(ui.palette().hint));
        }
        Rendering { font: font::PAGE, links: Some(links), is_editable: true }.show(ui, text)
    });
    ui.data_mut(|data| data.insert_temp(id.with("height"), shown.response.rect.height()));
    if beneath.clicked() || beneath.gained_focus() {
        put_cursor(ui.ctx(), id, text, shown.inner.place.unwrap_or(text.len()));
    }
    shown.inner.task.filter(|&task| text.get(task..task + 3).is_some_and(|mark| mark.starts_with('[')))
}

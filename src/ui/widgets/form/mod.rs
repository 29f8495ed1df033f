//! Forms: fields that edit typed values, each with its label above it and its error beneath.

mod choices;
mod creatures;
mod typed;
mod words;

use std::collections::HashMap;

use egui::{Id, Ui};

use self::typed::Typed;
pub(crate) use self::typed::read_number;
pub(crate) use self::words::TypedWords;
use super::{Controls, Layouts, Texts};
use crate::campaign::History;
use crate::refusal::{Refusal, Result};
use crate::rules::Feature;
use crate::ui::theme::{size, space};

/// What a form remembers between frames.
#[derive(Default)]
pub(crate) struct FormState {
    typed: HashMap<Id, Typed>,
    pub(crate) words: TypedWords,
    /// Why the last try to submit it failed.
    pub(crate) refusal: Option<Refusal>,
    pub(crate) was_tried: bool,
    /// The next text field to be drawn takes the keyboard.
    pub(crate) wants_focus: bool,
    /// Or the one of this name does.
    focus_for: Option<String>,
    /// Or the field that was refused does.
    returns_to_refused: bool,
    /// Found while it was last drawn.
    pub(crate) seen: Seen,
}

#[derive(Default, Clone, Copy)]
pub(crate) struct Seen {
    pub(crate) unreadable_field: bool,
    pub(crate) enter_pressed: bool,
    button_pressed: bool,
    refusal_shown: bool,
    /// The first text field that could not be read, and the one that Enter left.
    unreadable: Option<Id>,
    entered: Option<Id>,
}

impl FormState {
    /// Gives the keyboard to the text field of this name, when it is next drawn.
    pub(crate) fn focus(&mut self, name: String) {
        self.focus_for = Some(name);
    }
    pub(crate) fn focused() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        history: Option<&History>,
        fields: impl FnOnce(&mut Form<'_>),
    ) {
        // After a refusal the keyboard goes to the fault, or else back where it was.
        let last = std::mem::take(&mut self.seen);
        if (last.enter_pressed || last.button_pressed) && (last.unreadable_field || self.refusal.is_some()) {
            self.returns_to_refused = !last.unreadable_field;
            if let Some(id) = last.unreadable.or(last.entered) {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
        }
        fields(&mut Form { ui, state: self, history });
        self.returns_to_refused = false;
        self.seen.enter_pressed |= is_confirmed(ui);
    }

    /// The form's main button, which Enter in a field presses too; returns whether `act` succeeded.
    pub(crate) fn submit(&mut self, ui: &mut Ui, label: &str, act: impl FnOnce() -> Result<()>) -> bool {
        if !(ui.primary(label).clicked() || self.seen.enter_pressed) {
            return false;
        }
        (self.was_tried, self.seen.button_pressed) = (true, true);
        ui.ctx().request_repaint();
        if self.seen.unreadable_field {
            return false;
        }
        self.refusal = act().err();
        self.refusal.is_none()
    }

    /// Shows a refusal that belongs to none of the fields.
    pub(crate) fn show_refusal(&self, ui: &mut Ui) {
        if let Some(refusal) = self.refusal.as_ref().filter(|_| !self.seen.refusal_shown) {
            ui.error(refusal.to_string());
        }
    }
}

/// In a dialog: Ctrl+Enter anywhere, or Enter while no control has the keyboard.
fn is_confirmed(ui: &Ui) -> bool {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    is_entered_with(ui, |modifiers| modifiers.command || is_free)
}

/// For a dialog in which a plain Enter asks for the preview.
pub(crate) fn is_confirmed_with_ctrl(ui: &Ui) -> bool {
    is_entered_with(ui, |modifiers| modifiers.command)
}

fn is_entered_with(ui: &Ui, suffice: impl Fn(egui::Modifiers) -> bool) -> bool {
    // The event's own modifiers, as quick fingers have let go of Ctrl by the time of the frame.
    let confirms = |event: &egui::Event| match event {
        egui::Event::Key { key: egui::Key::Enter, pressed: true, modifiers, .. } => suffice(*modifiers),
        _ => false,
    };
    ui.memory(|memory| memory.top_modal_layer()) == Some(ui.layer_id())
        && ui.input(|input| input.events.iter().any(confirms))
}

pub(crate) struct Form<'a> {
    pub(crate) ui: &'a mut Ui,
    state: &'a mut FormState,
    history: Option<&'a History>,
}

impl<'a> Form<'a> {
    /// A labelled control for the command's field `key`.
    pub(crate) fn field<R>(&mut self, key: &str, label: &str, control: impl FnOnce(&mut Form<'_>) -> R) -> R {
        let meaning = crate::dice::meaning_in(label);
        let label = self.ui.add(egui::Label::new(egui::RichText::new(label).small().weak()).truncate());
        let label = match meaning {
            Some(meaning) => label.on_hover_text(meaning),
            None => label,
        };
        self.ui.add_space(-space::HAIR);
        let (state, history) = (&mut *self.state, self.history);
        let is_refused = state.refusal.as_ref().is_some_and(|refusal| refusal.field == Some(key));
        let takes_keyboard = is_refused && std::mem::take(&mut state.returns_to_refused);
        state.wants_focus |= takes_keyboard;
        let result = self.ui.label_inputs_by(label.id, |ui| control(&mut Form { ui, state, history }));
        self.state.wants_focus &= !takes_keyboard;
        if let Some(refusal) = self
            .state
            .refusal
            .as_ref()
            .filter(|refusal| refusal.field == Some(key) && !self.state.seen.refusal_shown)
        {
            self.ui.error(&refusal.cause);
            self.state.seen.refusal_shown = true;
        }
        self.ui.add_space(space::HAIR);
        result
    }

    /// Fields side by side, in equal columns.
    pub(crate) fn columns(&mut self, count: usize, mut column: impl FnMut(&mut Form<'_>, usize)) {
        let (state, history) = (&mut *self.state, self.history);
        self.ui.columns(count, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    column(&mut Form { ui, state, history }, index)
                });
            }
        });
    }

    pub(crate) fn pair(&mut self, mut left: impl FnMut(&mut Form<'_>), mut right: impl FnMut(&mut Form<'_>)) {
        self.columns(2, |form, index| if index == 0 { left(form) } else { right(form) });
    }

    /// Two fields of one `subject`.
    pub(crate) fn pair_of<T>(
        &mut self,
        subject: &mut T,
        mut left: impl FnMut(&mut Form<'_>, &mut T),
        mut right: impl FnMut(&mut Form<'_>, &mut T),
    ) {
        self.columns(2, |form, index| if index == 0 { left(form, subject) } else { right(form, subject) });
    }

    /// Keeps fields apart from others of the same labels.
    pub(crate) fn scoped<R>(&mut self, line: usize, fields: impl FnOnce(&mut Form<'_>) -> R) -> R {
        let (state, history) = (&mut *self.state, self.history);
        self.ui.push_id(line, |ui| fields(&mut Form { ui, state, history })).inner
    }

    /// Gives the keyboard to a text field that is about to appear.
    pub(crate) fn focus(&mut self, name: String) {
        self.state.focus(name);
    }

    /// Fields that few need, behind a heading.
    pub(crate) fn folded(&mut self, heading: &str, starts_open: bool, fields: impl FnOnce(&mut Form<'_>)) {
        let (state, history) = (&mut *self.state, self.history);
        egui::CollapsingHeader::new(heading)
            .default_open(starts_open)
            .show_unindented(self.ui, |ui| fields(&mut Form { ui, state, history }));
    }

    /// Controls in a row that wraps.
    pub(crate) fn wrapped<R>(&mut self, controls: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui.spacing_mut().interact_size.y = size::CONTROL;
        let result = self.ui.horizontal_wrapped(controls).inner;
        self.ui.spacing_mut().interact_size.y = size::LINE;
        result
    }

    /// Controls on one line with something at each end; see [`Layouts::toolbar`].
    pub(crate) fn ends(&mut self, left: impl FnOnce(&mut Form<'_>), right: impl FnOnce(&mut Ui)) {
        let (state, history) = (&mut *self.state, self.history);
        self.ui.toolbar(|ui| left(&mut Form { ui, state, history }), right);
    }

    pub(crate) fn history(&self) -> &'a History {
        self.history.expect("only the welcome screen has no campaign, and it has no field that needs one")
    }

    pub(crate) fn uses(&self, feature: Feature) -> bool {
        self.history().rules_at(self.history().now()).uses(feature)
    }
}

//! Fields that are typed in. The text is kept beside the value, so that it survives an error.

use egui::{Id, Response, TextEdit};
use itertools::Itertools;

use super::Form;
use crate::calendar::{Moment, Span};
use crate::dice::Roller;
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::ui::widgets::{Controls, Layouts, Texts, was_entered};
use crate::words::whole_number;

pub(super) struct Typed {
    text: String,
    /// The value as it was last written out; if that changes, something else has set it.
    value: String,
}

impl Form<'_> {
    /// A text box without a label, whose text is read into `value` whenever it can be.
    pub(crate) fn input<T>(
        &mut self,
        name: &str,
        hint: &str,
        value: &mut T,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T>,
    ) -> Response {
        self.text_input(name, hint, write(value), &mut |text, is_changed| {
            let read = read(text)?;
            Ok(is_changed.then(|| {
                *value = read;
                write(value)
            }))
        })
    }

    /// All of [`Self::input`] that is the same for every type. `take` reads the text and, if that has
    /// changed, gives the new value in writing.
    fn text_input(
        &mut self,
        name: &str,
        hint: &str,
        written: String,
        take: &mut dyn FnMut(&str, bool) -> Result<Option<String>>,
    ) -> Response {
        let typed = self
            .state
            .typed
            .entry(Id::unique(name))
            .or_insert_with(|| Typed { text: written.clone(), value: written.clone() });
        if typed.value != written {
            *typed = Typed { text: written.clone(), value: written };
        }
        let response =
            self.ui.push_id(name, |ui| ui.text_box(&mut typed.text, hint)).inner.accessible_name(name);
        if !self.ui.is_sizing_pass()
            && self.ui.is_visible()
            && (std::mem::take(&mut self.state.wants_focus)
                || self.state.focus_for.take_if(|wanted| wanted == name).is_some())
        {
            response.request_focus();
            select_all(&response, &typed.text);
        }
        if response.gained_focus() && !response.is_pointer_button_down_on() {
            select_all(&response, &typed.text);
        }
        match take(&typed.text, response.changed()) {
            Ok(Some(written)) => typed.value = written,
            Ok(None) => {}
            Err(refusal) => {
                self.state.seen.unreadable_field = true;
                self.state.seen.unreadable.get_or_insert(response.id);
                if self.state.was_tried || !(response.has_focus() || typed.text.is_empty()) {
                    self.ui.error(refusal.to_string());
                }
            }
        }
        if was_entered(&response) {
            (self.state.seen.enter_pressed, self.state.seen.entered) = (true, Some(response.id));
        }
        response
    }

    pub(crate) fn parsed<T>(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut T,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T>,
    ) {
        self.field(key, label, |form| form.input(label, hint, value, write, read));
    }

    pub(crate) fn number(&mut self, key: &str, label: &str, value: &mut i64) {
        self.parsed(key, label, "", value, i64::to_string, read_number);
    }

    /// Left empty, it means what `hint` says.
    pub(crate) fn optional_number(&mut self, key: &str, label: &str, hint: &str, value: &mut Option<i64>) {
        self.optional(key, label, hint, value, i64::to_string, read_number);
    }

    pub(crate) fn optional<T>(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Option<T>,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T>,
    ) {
        let read = |text: &str| (!text.trim().is_empty()).then(|| read(text.trim())).transpose();
        self.parsed(key, label, hint, value, |value| value.as_ref().map(&write).unwrap_or_default(), read);
    }

    /// A line of a list of things with a number each; returns whether the thing stays.
    pub(crate) fn counted(&mut self, thing: &str, field: &str, number: &mut i64) -> bool {
        let mut stays = true;
        self.columns(3, |form, column| match column {
            0 => form.wrapped(|ui| _ = ui.label(thing)),
            1 => _ = form.input(field, "", number, i64::to_string, read_number),
            _ => stays = !form.wrapped(|ui| ui.act_on("Remove", thing)),
        });
        stays
    }

    /// Words separated by commas.
    pub(crate) fn words(&mut self, key: &str, label: &str, hint: &str, value: &mut Vec<String>) {
        let read = |text: &str| {
            Ok(text
                .split([',', ';'])
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect())
        };
        self.parsed(key, label, hint, value, |words| words.join(", "), read);
    }

    pub(crate) fn numbers(&mut self, key: &str, label: &str, hint: &str, value: &mut Vec<i64>) {
        self.parsed(key, label, hint, value, |numbers| numbers.iter().join(" "), read_numbers);
    }

    /// Dice typed from the table, or rolled at a press.
    pub(crate) fn rolls(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Vec<i64>,
        roll: impl FnOnce(&mut Roller) -> Vec<i64>,
    ) {
        let (write, read) = (|rolls: &Vec<i64>| rolls.iter().join(" "), read_numbers);
        self.field(key, label, |form| {
            let (mut is_pressed, state, history) = (false, &mut *form.state, form.history);
            form.ui.toolbar(
                |ui| _ = ui.vertical(|ui| Form { ui, state, history }.input(label, hint, value, write, read)),
                |ui| is_pressed = ui.secondary("Roll").accessible_name(format!("Roll: {label}")).clicked(),
            );
            if is_pressed {
                *value = roll(&mut Roller::fresh());
            }
        });
    }

    pub(crate) fn roll(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Option<i64>,
        roll: impl FnOnce(&mut Roller) -> i64,
    ) {
        let mut rolls = Vec::from_iter(*value);
        self.rolls(key, label, hint, &mut rolls, |dice| vec![roll(dice)]);
        *value = rolls.first().copied();
    }

    /// Left empty, it is nothing. Coins without rates make no sum, so then it is not asked for.
    pub(crate) fn money(&mut self, key: &str, label: &str, value: &mut Money) {
        if !self.history().has_sums() && *value == Money::ZERO {
            return;
        }
        let coins = self.history().coins();
        let hint = coins.0.iter().map(|coin| format!("1{}", coin.symbol)).join(" ");
        let write = |&sum: &Money| if sum == Money::ZERO { String::new() } else { coins.show(sum) };
        let read = |text: &str| if text.trim().is_empty() { Ok(Money::ZERO) } else { coins.parse(text) };
        self.field(key, label, |form| form.input(label, &hint, value, write, read))
            .on_hover_text(coins.rates());
    }

    /// Says beside the label how the date was read.
    pub(crate) fn moment(&mut self, key: &str, label: &str, value: &mut Moment) {
        let (history, calendar) = (self.history(), self.history().calendar());
        let write = |at: &Moment| format!("{} {}", calendar.long_date(at.day()), at.clock());
        let reading = format!(
            "{label}: {}, {}",
            calendar.short_moment(*value, history.now()),
            value.relative_to(history.now())
        );
        self.field(key, &reading, |form| {
            form.input(label, "tomorrow, in 3 weeks, 2d ago", value, write, |text| history.read_moment(text))
        });
    }

    pub(crate) fn optional_moment(&mut self, key: &str, label: &str, hint: &str, value: &mut Option<Moment>) {
        let history = self.history();
        self.optional(
            key,
            label,
            hint,
            value,
            |at| format!("{} {}", history.calendar().long_date(at.day()), at.clock()),
            |text| history.read_moment(text),
        );
    }

    pub(crate) fn optional_span(&mut self, key: &str, label: &str, hint: &str, value: &mut Option<Span>) {
        let history = self.history();
        self.optional(
            key,
            label,
            hint,
            value,
            |span| span.typed_in(Span::WEEK),
            |text| history.read_span(text, Span::WEEK),
        );
    }
}

pub(crate) fn read_number(text: &str) -> Result<i64> {
    whole_number(text).ok_or_else(|| Refusal::new("type a whole number"))
}

fn read_numbers(text: &str) -> Result<Vec<i64>> {
    text.split([' ', ',']).filter(|number| !number.is_empty()).map(read_number).collect()
}

/// So that typing replaces a suggested value.
fn select_all(response: &Response, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(&response.ctx, response.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(&response.ctx, response.id);
}

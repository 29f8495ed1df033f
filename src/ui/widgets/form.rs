//! Fields that edit typed values. What was typed is kept beside the value, so that it survives
//! an error, and each error stands under its own field.

use std::collections::HashMap;

use egui::{Id, Response, TextEdit, Ui};
use itertools::Itertools;

use super::{Controls, Layouts, Texts};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Holder;
use crate::campaign::{CreatureId, History};
use crate::dice::Roller;
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::ui::theme::{size, space};
use crate::words::{Keyword, whole_number};

/// What a form remembers between frames.
#[derive(Default)]
pub(in crate::ui) struct FormState {
    typed: HashMap<Id, Typed>,
    /// Why the last try to submit it failed.
    pub(in crate::ui) refusal: Option<Refusal>,
    pub(in crate::ui) was_tried: bool,
    /// The next text field to be drawn takes the keyboard.
    pub(in crate::ui) wants_focus: bool,
    /// Or the one of this name does.
    focus_for: Option<String>,
    /// Found while it was last drawn.
    pub(in crate::ui) seen: Seen,
}

#[derive(Default, Clone, Copy)]
pub(in crate::ui) struct Seen {
    pub(in crate::ui) unreadable_field: bool,
    pub(in crate::ui) enter_pressed: bool,
    refusal_shown: bool,
}

struct Typed {
    text: String,
    /// The value as it was last written out; if that changes, something else has set it.
    value: String,
}

impl FormState {
    pub(in crate::ui) fn focused() -> Self {
        Self { wants_focus: true, ..Self::default() }
    }

    pub(in crate::ui) fn show(
        &mut self,
        ui: &mut Ui,
        history: Option<&History>,
        fields: impl FnOnce(&mut Form<'_>),
    ) {
        self.seen = Seen::default();
        fields(&mut Form { ui, state: self, history });
    }

    /// The form's main button, which Enter in a field presses too; returns whether `act` succeeded.
    pub(in crate::ui) fn submit(
        &mut self,
        ui: &mut Ui,
        label: &str,
        act: impl FnOnce() -> Result<()>,
    ) -> bool {
        if !(ui.primary(label).clicked() || self.seen.enter_pressed) {
            return false;
        }
        self.was_tried = true;
        ui.ctx().request_repaint();
        if self.seen.unreadable_field {
            return false;
        }
        self.refusal = act().err();
        self.refusal.is_none()
    }

    /// Shows a refusal that belongs to none of the fields.
    pub(in crate::ui) fn show_refusal(&self, ui: &mut Ui) {
        if let Some(refusal) = self.refusal.as_ref().filter(|_| !self.seen.refusal_shown) {
            ui.error(refusal.to_string());
        }
    }
}

pub(in crate::ui) struct Form<'a> {
    pub(in crate::ui) ui: &'a mut Ui,
    state: &'a mut FormState,
    history: Option<&'a History>,
}

impl<'a> Form<'a> {
    /// A labelled control for the command's field `key`.
    pub(in crate::ui) fn field<R>(
        &mut self,
        key: &str,
        label: &str,
        control: impl FnOnce(&mut Form<'_>) -> R,
    ) -> R {
        let label = self.ui.caption(label);
        self.ui.add_space(-space::HAIR);
        let (state, history) = (&mut *self.state, self.history);
        let result = self.ui.label_inputs_by(label.id, |ui| control(&mut Form { ui, state, history }));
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
    pub(in crate::ui) fn columns(&mut self, count: usize, mut column: impl FnMut(&mut Form<'_>, usize)) {
        let (state, history) = (&mut *self.state, self.history);
        self.ui.columns(count, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                    column(&mut Form { ui, state, history }, index)
                });
            }
        });
    }

    pub(in crate::ui) fn pair(
        &mut self,
        mut left: impl FnMut(&mut Form<'_>),
        mut right: impl FnMut(&mut Form<'_>),
    ) {
        self.columns(2, |form, index| if index == 0 { left(form) } else { right(form) });
    }

    /// Two fields of one `subject`.
    pub(in crate::ui) fn pair_of<T>(
        &mut self,
        subject: &mut T,
        mut left: impl FnMut(&mut Form<'_>, &mut T),
        mut right: impl FnMut(&mut Form<'_>, &mut T),
    ) {
        self.columns(2, |form, index| if index == 0 { left(form, subject) } else { right(form, subject) });
    }

    /// Gives the keyboard to a text field that is about to appear.
    pub(in crate::ui) fn focus(&mut self, name: String) {
        self.state.focus_for = Some(name);
    }

    /// Fields that few need, behind a heading.
    pub(in crate::ui) fn folded(
        &mut self,
        heading: &str,
        starts_open: bool,
        fields: impl FnOnce(&mut Form<'_>),
    ) {
        let (state, history) = (&mut *self.state, self.history);
        egui::CollapsingHeader::new(heading)
            .default_open(starts_open)
            .show_unindented(self.ui, |ui| fields(&mut Form { ui, state, history }));
    }

    /// Controls in a row that wraps.
    pub(in crate::ui) fn wrapped<R>(&mut self, controls: impl FnOnce(&mut Ui) -> R) -> R {
        self.ui.spacing_mut().interact_size.y = size::CONTROL;
        let result = self.ui.horizontal_wrapped(controls).inner;
        self.ui.spacing_mut().interact_size.y = size::LINE;
        result
    }

    /// A text box without a label, whose text is read into `value` whenever it can be.
    pub(in crate::ui) fn input<T>(
        &mut self,
        name: &str,
        hint: &str,
        value: &mut T,
        write: impl Fn(&T) -> String,
        read: impl Fn(&str) -> Result<T>,
    ) -> Response {
        let written = write(value);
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
        match read(&typed.text) {
            Ok(read) if response.changed() => {
                *value = read;
                typed.value = write(value);
            }
            Ok(_) => {}
            Err(refusal) => {
                self.state.seen.unreadable_field = true;
                if self.state.was_tried || !(response.has_focus() || typed.text.is_empty()) {
                    self.ui.error(refusal.to_string());
                }
            }
        }
        self.state.seen.enter_pressed |=
            response.lost_focus() && self.ui.input(|input| input.key_pressed(egui::Key::Enter));
        response
    }

    pub(in crate::ui) fn parsed<T>(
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

    pub(in crate::ui) fn text(&mut self, key: &str, label: &str, hint: &str, value: &mut String) {
        self.parsed(key, label, hint, value, String::clone, |text| Ok(text.to_owned()));
    }

    pub(in crate::ui) fn notes(&mut self, key: &str, label: &str, value: &mut String) {
        self.field(key, label, |form| {
            form.ui.add(
                TextEdit::multiline(value).margin(space::ITEM).desired_rows(4).desired_width(f32::INFINITY),
            )
        });
    }

    pub(in crate::ui) fn number(&mut self, key: &str, label: &str, value: &mut i64) {
        self.parsed(key, label, "", value, i64::to_string, read_number);
    }

    /// Left empty, it means what `hint` says.
    pub(in crate::ui) fn optional_number(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Option<i64>,
    ) {
        self.optional(key, label, hint, value, i64::to_string, read_number);
    }

    pub(in crate::ui) fn optional<T>(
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

    /// Words separated by commas.
    pub(in crate::ui) fn words(&mut self, key: &str, label: &str, hint: &str, value: &mut Vec<String>) {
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

    pub(in crate::ui) fn keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.field(key, label, |form| form.wrapped(|ui| ui.options(value)));
    }

    /// For a keyword with too many choices to show at once.
    pub(in crate::ui) fn listed_keyword<K: Keyword>(&mut self, key: &str, label: &str, value: &mut K) {
        self.pick(key, label, value.label(), value, || {
            K::ALL.iter().map(|&each| (each, each.label().to_owned())).collect()
        });
    }

    /// `none` names the choice of none.
    pub(in crate::ui) fn optional_keyword<K: Keyword>(
        &mut self,
        key: &str,
        label: &str,
        none: &str,
        value: &mut Option<K>,
    ) {
        let name = |choice: Option<K>| choice.map_or(none, |each| each.label()).to_owned();
        let choices = [None].into_iter().chain(K::ALL.iter().copied().map(Some));
        self.pick(key, label, &name(*value), value, || {
            choices.map(|choice| (choice, name(choice))).collect()
        });
    }

    pub(in crate::ui) fn numbers(&mut self, key: &str, label: &str, hint: &str, value: &mut Vec<i64>) {
        self.parsed(key, label, hint, value, |numbers| numbers.iter().join(" "), read_numbers);
    }

    pub(in crate::ui) fn switch(&mut self, label: &str, value: &mut bool) {
        self.ui.checkbox(value, label);
    }

    /// Dice typed from the table, or rolled at a press.
    pub(in crate::ui) fn rolls(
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

    pub(in crate::ui) fn roll(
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

    /// Controls on one line with something at each end; see [`Layouts::toolbar`].
    pub(in crate::ui) fn ends(&mut self, left: impl FnOnce(&mut Form<'_>), right: impl FnOnce(&mut Ui)) {
        let (state, history) = (&mut *self.state, self.history);
        self.ui.toolbar(|ui| left(&mut Form { ui, state, history }), right);
    }

    /// One of a few choices, all in sight.
    pub(in crate::ui) fn choice<T: PartialEq>(
        &mut self,
        key: &str,
        label: &str,
        value: &mut T,
        choices: impl IntoIterator<Item = (T, String)>,
    ) {
        self.field(key, label, |form| {
            form.wrapped(|ui| {
                for (choice, text) in choices {
                    if ui.option(choice == *value, text).clicked() {
                        *value = choice;
                    }
                }
            });
        });
    }

    /// One of many choices, from a searchable list.
    pub(in crate::ui) fn pick<T: Clone>(
        &mut self,
        key: &str,
        label: &str,
        shown: &str,
        value: &mut T,
        choices: impl FnOnce() -> Vec<(T, String)>,
    ) {
        if let Some(picked) = self.field(key, label, |form| form.ui.picker(label, shown, choices)) {
            *value = picked;
        }
    }

    pub(in crate::ui) fn history(&self) -> &'a History {
        self.history.expect("only the welcome screen has no campaign, and it has no field that needs one")
    }

    pub(in crate::ui) fn uses(&self, feature: crate::rules::Feature) -> bool {
        self.history().rules_at(self.history().now()).uses(feature)
    }

    /// Left empty, it is nothing. Coins without rates make no sum, so then it is not asked for.
    pub(in crate::ui) fn money(&mut self, key: &str, label: &str, value: &mut Money) {
        if !self.history().has_sums() && *value == Money::ZERO {
            return;
        }
        let coins = self.history().coins();
        let hint = coins.0.iter().map(|coin| format!("1{}", coin.symbol)).collect::<Vec<_>>().join(" ");
        self.parsed(
            key,
            label,
            &hint,
            value,
            |&sum| if sum == Money::ZERO { String::new() } else { coins.show(sum) },
            |text| if text.trim().is_empty() { Ok(Money::ZERO) } else { coins.parse(text) },
        );
    }

    /// Says beside the label how the date was read.
    pub(in crate::ui) fn moment(&mut self, key: &str, label: &str, value: &mut Moment) {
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

    pub(in crate::ui) fn optional_moment(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Option<Moment>,
    ) {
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

    pub(in crate::ui) fn optional_span(
        &mut self,
        key: &str,
        label: &str,
        hint: &str,
        value: &mut Option<Span>,
    ) {
        self.optional(key, label, hint, value, |span| span.typed(), |text| Span::parse(text, Span::WEEK));
    }

    /// A creature's purse, a party's, or the world's.
    pub(in crate::ui) fn purse(&mut self, key: &str, label: &str, value: &mut Option<Holder>) {
        let parties = self
            .history()
            .campaign()
            .parties()
            .iter()
            .map(|(&id, party)| (Some(Holder::Party(id)), party.name.as_str()));
        let others: Vec<_> = [(None, "The world")].into_iter().chain(parties).collect();
        let chosen = *value;
        *value = self
            .field(key, label, |form| {
                form.creature_options(label, &others, |id| Some(Holder::Creature(id)), |each| *each == chosen)
            })
            .unwrap_or(chosen);
    }

    pub(in crate::ui) fn creature(&mut self, key: &str, label: &str, value: &mut CreatureId) {
        let chosen = *value;
        *value = self
            .field(key, label, |form| form.creature_options(label, &[], |id| id, |id| *id == chosen))
            .unwrap_or(chosen);
    }

    /// `nobody` names the choice of no creature.
    pub(in crate::ui) fn optional_creature(
        &mut self,
        key: &str,
        label: &str,
        nobody: &str,
        value: &mut Option<CreatureId>,
    ) {
        let chosen = *value;
        *value = self
            .field(key, label, |form| {
                form.creature_options(label, &[(None, nobody)], Some, |id| *id == chosen)
            })
            .unwrap_or(chosen);
    }

    pub(in crate::ui) fn creatures(&mut self, key: &str, label: &str, value: &mut Vec<CreatureId>) {
        let clicked = self
            .field(key, label, |form| form.creature_options(label, &[], |id| id, |id| value.contains(id)));
        match clicked {
            Some(id) if value.contains(&id) => value.retain(|&other| other != id),
            other => value.extend(other),
        }
    }

    /// The party and whoever is chosen are buttons; the rest of a large cast is in a list.
    fn creature_options<T: Clone>(
        &mut self,
        label: &str,
        first: &[(T, &str)],
        choice: impl Fn(CreatureId) -> T,
        is_chosen: impl Fn(&T) -> bool,
    ) -> Option<T> {
        const MOST_BUTTONS: usize = 8;
        let history = self.history();
        let (extras, off_the_roster) = (history.extras(history.now()), history.campaign().creatures());
        // A monster of an old fight is shown only where it is already chosen.
        let chosen = off_the_roster.filter(|(id, each)| each.encounter.is_some() && is_chosen(&choice(*id)));
        let chosen = chosen.filter_map(|(id, _)| history.standing(id, history.now()));
        let extras: Vec<_> = extras.into_iter().chain(chosen).unique_by(|each| each.id).collect();
        let everyone = history.everyone(history.now()).chain(extras);
        let is_small_cast = everyone.clone().nth(MOST_BUTTONS).is_none();
        let party: Vec<_> = history.party(history.now()).take(MOST_BUTTONS).map(|each| each.id).collect();
        self.wrapped(|ui| {
            let in_sight = everyone
                .clone()
                .filter(|each| is_small_cast || party.contains(&each.id) || is_chosen(&choice(each.id)));
            let mut clicked = None;
            for (each, name) in
                first.iter().cloned().chain(in_sight.map(|each| (choice(each.id), each.name())))
            {
                if ui
                    .option(is_chosen(&each), shortened(name))
                    .accessible_name(format!("{label}: {name}"))
                    .clicked()
                {
                    clicked = Some(each);
                }
            }
            if everyone.clone().next().is_none() {
                ui.muted("Add a character first.");
            }
            let others = || everyone.map(|each| (choice(each.id), each.name().to_owned())).collect();
            clicked.or((!is_small_cast)
                .then(|| ui.picker(&format!("{label}: someone else"), "Others", others))
                .flatten())
        })
    }
}

fn shortened(name: &str) -> String {
    const LONGEST: usize = 24;
    if name.chars().count() > LONGEST {
        name.chars().take(LONGEST - 1).chain(['…']).collect()
    } else {
        name.to_owned()
    }
}

pub(in crate::ui) fn read_number(text: &str) -> Result<i64> {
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

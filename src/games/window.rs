//! What a game adds to the window.

use egui::{KeyboardShortcut, Ui};
use serde_json::Value;

use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, Item, LevelUp};
use crate::campaign::history::CreatureAt;
use crate::campaign::{Entry, EntryId, History};
use crate::rules::Rules;
use crate::ui::forms::{belongings, characters, experience};
use crate::ui::scene::Scene;
use crate::ui::screens::characters::levels;
use crate::ui::widgets::Form;

pub(crate) trait GameWindow {
    fn creature_form(&self, form: &mut Form<'_>, creature: &mut Creature) {
        characters::in_free_words(form, creature);
    }

    fn item_form(&self, form: &mut Form<'_>, item: &mut Item) {
        belongings::in_free_words(form, item);
    }

    /// A level's choices and rolls. `amends` is the level's entry, if it has one.
    fn level_form(&self, form: &mut Form<'_>, level: &mut LevelUp, _at: Moment, _amends: Option<EntryId>) {
        experience::typed_level(form, level);
    }

    /// What a level's entry would come to.
    fn level_consequences(&self, _ui: &mut Ui, _history: &History, _entry: &Entry) {}

    fn levels_tab(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        levels::taken(ui, scene, creature);
    }

    /// The tabs of a sheet that follow its overview.
    fn sheet_tabs(&self) -> Vec<Box<dyn GameTab>> {
        Vec::new()
    }

    /// Buttons at the head of a sheet.
    fn sheet_buttons(&self, _ui: &mut Ui, _scene: &Scene<'_>, _creature: CreatureAt<'_>) {}

    fn actions(&self) -> &'static [GameAction] {
        &[]
    }
}

/// A tab keeps its own filters between frames.
pub(crate) trait GameTab {
    fn title(&self) -> &'static str;

    fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>);
}

/// Something that can be done from anywhere, in one game.
#[derive(Debug)]
pub(crate) struct GameAction {
    pub(crate) label: &'static str,
    /// What else it may be looked for by.
    pub(crate) other_words: &'static str,
    pub(crate) shortcut: KeyboardShortcut,
    pub(crate) offered: Offered,
    pub(crate) run: fn(&Scene<'_>),
}

/// Where an action has a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offered {
    AsAWayToAddACharacter,
    /// On Today, and beside the sessions.
    AsAnAward,
    OnToday,
    InAFight,
}

impl PartialEq for GameAction {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label
    }
}

impl Eq for GameAction {}

/// The form of one of [`super::kinds`].
pub(crate) trait KindForm {
    /// The dialog's title, and its button.
    fn wording(&self) -> (&'static str, &'static str);

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, amends: Option<EntryId>);

    /// The figures that its entry would lead to.
    fn consequences(&self, _ui: &mut Ui, _history: &History, _entry: &Entry) {}

    /// The title of the sheet's tab that shows it. With none, its name leads to its form.
    fn tab(&self) -> Option<&'static str> {
        None
    }

    /// The die that a fight's log gives beside it.
    fn roll(&self) -> Option<i64> {
        None
    }

    /// Another entry that the GM may have meant, with the label of its button.
    fn alternative(&self, _at: Moment, _history: &History) -> Option<(&'static str, Fact)> {
        None
    }
}

/// The field of a figure whose kind only one game has.
#[derive(Debug)]
pub(crate) struct FigureField {
    /// It is given the label, the figure and the rules so far.
    pub(crate) show: fn(&mut Form<'_>, &str, &mut Value, &Rules),
}

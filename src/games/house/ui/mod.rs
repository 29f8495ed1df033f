//! The house system's forms and tabs.

mod forms;
pub(super) mod tabs;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::House;
use super::facts::{CombatAward, Exertion, Training, Turning};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Item, LevelUp};
use crate::campaign::{Entry, EntryId};
use crate::games::{GameAction, GameTab, GameWindow, KindForm, Offered};
use crate::ui::prelude::*;

impl GameWindow for House {
    fn creature_form(&self, form: &mut Form<'_>, creature: &mut Creature) {
        if let Ok(game) = form.rules().house_system() {
            forms::creature(form, creature, game);
        }
    }

    fn item_form(&self, form: &mut Form<'_>, item: &mut Item) {
        if let Ok(game) = form.rules().house_system() {
            forms::item(form, item, game);
        }
    }

    fn level_form(&self, form: &mut Form<'_>, level: &mut LevelUp, _: Moment, _: Option<EntryId>) {
        forms::level_up(form, level);
    }

    fn sheet_tabs(&self) -> Vec<Box<dyn GameTab>> {
        vec![Box::new(tabs::Courses), Box::<tabs::Fighting>::default(), Box::new(tabs::Magic)]
    }

    fn sheet_buttons(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        if creature.max_endurance().is_some() && ui.compact("Endurance").clicked() {
            scene.compose(Exertion { who: creature.id, ep: 1 });
        }
    }

    fn actions(&self) -> &'static [GameAction] {
        const {
            &[GameAction {
                label: "Award a fight",
                other_words: "",
                shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::U),
                offered: Offered::AsAnAward,
                run: |scene| {
                    scene.compose(CombatAward { who: scene.living_party(), ..CombatAward::default() })
                },
            }]
        }
    }
}

impl KindForm for Training {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Begin training", "Begin")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, amends: Option<EntryId>) {
        if let Ok(game) = form.history().rules_at(at).house_system() {
            forms::training(form, self, game, amends.is_none());
        }
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        forms::consequences(ui, history, entry);
    }

    fn tab(&self) -> Option<&'static str> {
        Some(tabs::Courses.title())
    }
}

impl KindForm for Turning {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Turn undead", "Turn")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        forms::turning(form, self, at);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        forms::consequences(ui, history, entry);
    }

    fn tab(&self) -> Option<&'static str> {
        Some(tabs::Magic.title())
    }
}

impl KindForm for Exertion {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Change endurance", "Record")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        forms::exertion(form, self);
    }
}

impl KindForm for CombatAward {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Award a fight", "Award")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        forms::award(form, self);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        forms::consequences(ui, history, entry);
    }
}

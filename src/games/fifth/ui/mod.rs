//! The forms, cards and buttons of fifth edition.

mod attack;
mod character_forms;
pub(super) mod health_forms;
pub(super) mod infirmary;
mod saves;
pub(super) mod travel;
pub(super) mod workshop;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::facts::{Exhaustion, Privation};
use super::{Fifth, figures};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Creature, Fact, Item, LevelUp, LivingCosts, Payment};
use crate::campaign::{Entry, EntryId};
use crate::games::kinds::TemporaryHitPoints;
use crate::games::{AttackLine, FightWindow, GameAction, GameWindow, Offered};
use crate::money::Money;
use crate::ui::dialogs::Dialog;
use crate::ui::prelude::*;

const ACTIONS: &[GameAction] = &[
    GameAction {
        label: "Hunger or thirst",
        other_words: "",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::U),
        offered: Offered::OnToday,
        run: |scene| scene.compose(Privation { who: scene.living_party(), ..Privation::default() }),
    },
    GameAction {
        label: "Cast, or call for saves",
        other_words: "spell saving throw breath trap fireball",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::J),
        offered: Offered::InAFight,
        run: |scene| scene.open(Dialog::of(saves::SavingThrows::new(scene))),
    },
];

impl GameWindow for Fifth {
    fn creature_form(&self, form: &mut Form<'_>, creature: &mut Creature) {
        character_forms::creature(form, creature);
    }

    fn item_form(&self, form: &mut Form<'_>, item: &mut Item) {
        character_forms::item(form, item);
    }

    fn level_form(&self, form: &mut Form<'_>, level: &mut LevelUp, at: Moment, _: Option<EntryId>) {
        character_forms::level(form, level, at);
    }

    fn level_consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        character_forms::level_consequences(ui, history, entry);
    }

    fn sheet_buttons(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        let (wages, who) = (figures(creature.rules()).hirelings, creature.id);
        let hirelings = [("Skilled hireling", wages.skilled), ("Untrained hireling", wages.untrained)];
        egui::Popup::menu(&ui.compact("Hire…")).show(|ui| {
            for (note, wage) in hirelings {
                if ui.menu_item(note).clicked() {
                    let (amount, every) = (Money(wage.into()), Some(Span::DAY));
                    scene.compose(Payment {
                        from: Some(who),
                        amount,
                        every,
                        note: note.to_owned(),
                        ..Payment::default()
                    });
                }
            }
        });
        if ui.act_on("Lifestyle", creature.name()) {
            scene.compose(LivingCosts { who: vec![who], ..LivingCosts::default() });
        }
        infirmary::buttons(ui, scene, creature);
    }

    fn actions(&self) -> &'static [GameAction] {
        ACTIONS
    }
}

impl FightWindow for Fifth {
    fn attack_line(&self) -> Option<Box<dyn AttackLine>> {
        Some(Box::<attack::RollLine>::default())
    }

    fn fighter_actions(&self, fighter: CreatureAt<'_>) -> Vec<(&'static str, Key, Fact)> {
        let who = fighter.id;
        vec![
            ("Temp HP", Key::T, TemporaryHitPoints { who, hp: 1 }.into()),
            ("Exhaust", Key::X, Exhaustion { who, levels: 1 }.into()),
        ]
    }
}

//! The forms, tabs and dialogs of Darkest Dungeons.

mod builder;
pub(super) mod catalogue;
mod character_form;
mod combat_forms;
pub(super) mod enchanting_forms;
mod item_form;
mod levelling;
mod levels_tab;
mod magic_forms;
mod magic_tab;
mod npc;
pub(super) mod rule_fields;
mod skills_tab;
mod spell_picker;
mod strike_line;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Darkest;
use super::facts::{Casting, Check, ManaTransfer, OwnSpell};
use super::rules::characters::Build;
use super::rules::combat::Action;
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Declaration, Fact, Item, LevelUp, Mishap, OwnRecipe, Strike};
use crate::campaign::{Entry, EntryId};
use crate::games::darkest::rules::combat::Tempo;
use crate::games::{AttackLine, FightWindow, GameAction, GameTab, GameWindow, KindForm, Offered};
use crate::ui::dialogs::Dialog;
use crate::ui::forms::concerned;
use crate::ui::prelude::*;

const ACTIONS: &[GameAction] = &[
    GameAction {
        label: "Build a character",
        other_words: "",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::B),
        offered: Offered::AsAWayToAddACharacter,
        run: |scene| scene.open(Dialog::of(builder::Builder::new())),
    },
    GameAction {
        label: "Generate an NPC",
        other_words: "",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::G),
        offered: Offered::AsAWayToAddACharacter,
        run: |scene| scene.open(Dialog::of(npc::Npc::new())),
    },
    GameAction {
        label: "Record a hazard",
        other_words: "fall fire lava oil drowning trap",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::J),
        offered: Offered::InAFight,
        run: |scene| {
            scene.compose(Mishap { who: scene.in_hand().unwrap_or_default(), feet: 10, ..Mishap::default() })
        },
    },
];

impl GameWindow for Darkest {
    fn creature_form(&self, form: &mut Form<'_>, creature: &mut Creature) {
        character_form::creature(form, creature);
    }

    fn item_form(&self, form: &mut Form<'_>, item: &mut Item) {
        item_form::item(form, item);
    }

    fn level_form(&self, form: &mut Form<'_>, level_up: &mut LevelUp, at: Moment, amends: Option<EntryId>) {
        if let Some(creature) = form.history().creature_at(level_up.who, at) {
            let (level, before) = creature.before_level(amends, level_up.starting_level);
            levelling::choices(form, level_up, level, &Build::of(creature.fact, &before), creature.rules());
        }
    }

    fn level_consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        let mut levels = concerned(history, entry).flat_map(|creature| creature.levels());
        if let Some(taken) = levels.find(|taken| taken.entry.entry() == entry.id)
            && let Some(report) = taken.outcome.own.get()
        {
            levelling::points(ui, history, report);
        }
    }

    fn levels_tab(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        levels_tab::show(ui, scene, creature);
    }

    fn sheet_tabs(&self) -> Vec<Box<dyn GameTab>> {
        vec![Box::new(skills_tab::Skills), Box::<magic_tab::Spells>::default()]
    }

    fn actions(&self) -> &'static [GameAction] {
        ACTIONS
    }
}

impl FightWindow for Darkest {
    fn attack_line(&self) -> Option<Box<dyn AttackLine>> {
        Some(Box::<strike_line::StrikeLine>::default())
    }

    fn intent(&self, fighter: CreatureAt<'_>) -> Option<String> {
        let orders = fighter.orders();
        match (fighter.preparation(), orders.shift, orders.tempo) {
            (Some(spell), ..) if spell.rounds >= spell.needs => Some(format!("{} is ready", spell.spell)),
            (Some(spell), ..) => Some(format!("{}/{} {}", spell.rounds, spell.needs, spell.spell)),
            (None, 0, Tempo::Normal) => {
                (orders.action != Default::default()).then(|| orders.action.to_string())
            }
            (None, 0, tempo) => Some(format!("{}, {}", orders.action, tempo.key())),
            (None, shift, _) => Some(format!("{} {}", orders.action, signed(-shift))),
        }
    }

    fn fighter_actions(&self, fighter: CreatureAt<'_>) -> Vec<(&'static str, Key, Fact)> {
        let orders = fighter.orders();
        let casting = Casting::applied(fighter.id, orders.spell.clone().unwrap_or_default());
        vec![("Cast", Key::C, casting.into()), ("Declare", Key::O, orders.into())]
    }
}

impl KindForm for Check {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Make a check", "Check")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        character_form::check(form, self, at);
    }
}

impl KindForm for Casting {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Cast a spell", "Cast")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, amends: Option<EntryId>) {
        magic_forms::casting(form, self, at, amends.is_none());
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        magic_forms::consequences(ui, history, entry);
    }

    fn tab(&self) -> Option<&'static str> {
        Some(magic_tab::TITLE)
    }

    fn alternative(&self, at: Moment, history: &History) -> Option<(&'static str, Fact)> {
        let (caster, spell) = (history.creature_at(self.who, at)?, history.campaign().spell(&self.spell)?);
        history.fights_under_way(at).next()?;

        let orders =
            Declaration { action: Action::PrepareSpell, spell: Some(self.spell.clone()), ..caster.orders() };
        (self.item.is_none() && caster.has_yet_to_prepare(&spell))
            .then(|| ("Begin preparing it", orders.into()))
    }
}

impl KindForm for ManaTransfer {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Transfer mana", "Transfer")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        magic_forms::transfer(form, self);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        magic_forms::consequences(ui, history, entry);
    }

    fn tab(&self) -> Option<&'static str> {
        Some(magic_tab::TITLE)
    }
}

impl KindForm for OwnSpell {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Add a spell", "Add")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        magic_forms::own_spell(form, self);
    }
}

impl KindForm for Declaration {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Declare an action", "Declare")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        combat_forms::declaration(form, self, at);
    }
}

impl KindForm for Strike {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Make an attack", "Strike")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, amends: Option<EntryId>) {
        combat_forms::strike(form, self, (at, amends.unwrap_or(EntryId::LAST)));
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        combat_forms::consequences(ui, history, entry);
    }

    fn roll(&self) -> Option<i64> {
        self.roll
    }
}

impl KindForm for Mishap {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Record a hazard", "Record")
    }

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        combat_forms::mishap(form, self, at);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        combat_forms::consequences(ui, history, entry);
    }
}

impl KindForm for OwnRecipe {
    fn wording(&self) -> (&'static str, &'static str) {
        ("Save as a recipe", "Save")
    }

    fn fields(&mut self, form: &mut Form<'_>, _: Moment, _: Option<EntryId>) {
        enchanting_forms::own_recipe(form, self);
    }
}

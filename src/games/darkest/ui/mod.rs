//! The forms, tabs and dialogs of Darkest Dungeons.

mod builder;
mod character_form;
mod item_form;
mod levelling;
mod levels_tab;
mod magic_forms;
mod magic_tab;
mod npc;
mod skills_tab;
mod strike_line;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::Darkest;
use super::facts::{Casting, Check, ManaTransfer, OwnSpell};
use crate::calendar::Moment;
use crate::campaign::facts::{Creature, Fact, Item, ItemUse, LevelUp};
use crate::campaign::{Campaign, Entry, EntryId};
use crate::games::{AttackLine, FightWindow, GameAction, GameTab, GameWindow, KindForm, Offered};
use crate::rules::combat::Tempo;
use crate::ui::dialogs::Dialog;
use crate::ui::forms::concerned;
use crate::ui::prelude::*;

const ACTIONS: &[GameAction] = &[
    GameAction {
        label: "Build a character",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::B),
        offered: Offered::AsAWayToAddACharacter,
        run: |scene| scene.open(Dialog::of(builder::Builder::new())),
    },
    GameAction {
        label: "Generate an NPC",
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, Key::G),
        offered: Offered::AsAWayToAddACharacter,
        run: |scene| scene.open(Dialog::of(npc::Npc::new())),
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
            levelling::choices(form, level_up, level, &before, creature.rules());
        }
    }

    fn level_consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        let mut levels = concerned(history, entry).flat_map(|creature| creature.levels());
        if let Some(taken) = levels.find(|taken| taken.entry.entry() == entry.id) {
            levelling::points(ui, history, &taken.report);
        }
    }

    fn levels_tab(&self, ui: &mut Ui, scene: &Scene<'_>, creature: CreatureAt<'_>) {
        levels_tab::show(ui, scene, creature);
    }

    fn sheet_tabs(&self) -> Vec<Box<dyn GameTab>> {
        vec![Box::new(skills_tab::Skills), Box::<magic_tab::Spells>::default()]
    }

    fn casting_from(&self, used: &ItemUse, campaign: &Campaign) -> Option<Fact> {
        let (_, effect) = campaign.entry(used.item).ok()?.fact.enchantment()?;
        let spell = campaign
            .spell(effect?)
            .filter(|spell| !used.inscribe && used.cure(campaign).is_none() && spell.is_applied(campaign))?;
        Some(Casting { item: Some(used.item), ..Casting::applied(used.who, spell.id.clone()) }.into())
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
        vec![("Cast", Key::C, casting.into()), ("Orders", Key::O, orders.into())]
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

    fn fields(&mut self, form: &mut Form<'_>, at: Moment, _: Option<EntryId>) {
        magic_forms::casting(form, self, at);
    }

    fn consequences(&self, ui: &mut Ui, history: &History, entry: &Entry) {
        magic_forms::consequences(ui, history, entry);
    }

    fn tab(&self) -> Option<&'static str> {
        Some(magic_tab::TITLE)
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

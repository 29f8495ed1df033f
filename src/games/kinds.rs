//! The kinds of fact that belong to one game or another. A file of any game has tables for them all,
//! so their stored shapes are named here, and nothing else of a game is.

use super::KindForm;
pub(crate) use super::darkest::facts::*;
pub(crate) use super::darkest::rules::combat::{
    Action, ArmourClass, AttackTable, Cover, CriticalKind, Declared, Grade, Hazard, Size, Tempo, attack_table,
};
pub(crate) use super::darkest::rules::enchanting::{CombatAbility, Design, ItemKind};
pub(crate) use super::darkest::rules::spells::Sphere;
pub(crate) use super::fifth::facts::*;
pub(crate) use super::house::facts::*;
pub(crate) use super::house::rules::{Coin, Coins, Difficulty, Undead};
use crate::campaign::facts::Fact;

/// Hands `$callback` the kinds that it is given, and then the games'.
macro_rules! with_game_kinds {
    ($callback:ident; $($shared:tt)*) => {
        $callback! {
            $($shared)*
            Check, "check", "check", Characters;
            Casting, "cast", "casting", Characters;
            ManaTransfer, "transfer-mana", "transfer of mana", Characters;
            OwnSpell, "add-spell", "spell", Rules;

            Declaration, "declare", "declaration", Combat;
            Strike, "attack", "attack", Combat;
            Mishap, "hazard", "hazard", Combat;
            OwnRecipe, "add-recipe", "recipe", Crafting;
            Training, "train", "training", Characters;
            Turning, "turn-undead", "turning", Characters;
            Exertion, "exert", "change of endurance", Characters;
            CombatAward, "award-combat", "award", Experience;
            AttackRoll, "roll-attack", "attack", Combat;
            DeathSave, "death-save", "death save", Healing;
            Stabilising, "stabilise", "first aid", Healing;
            TemporaryHitPoints, "temporary-hp", "gift of temporary hit points", Healing;
            Exhaustion, "exhaust", "change of exhaustion", Healing;
            Privation, "go-without", "want of food or water", Healing;
        }
    };
}
pub(crate) use with_game_kinds;

macro_rules! declare_game_kinds {
    ($($kind:ident, $verb:literal, $noun:literal, $subject:ident;)+) => {
        impl Fact {
            /// Its form, if it is a game's own.
            pub(crate) fn game_form(&self) -> Option<&dyn KindForm> {
                match self {
                    $(Self::$kind(fact) => Some(&**fact),)+
                    _ => None,
                }
            }

            pub(crate) fn game_form_mut(&mut self) -> Option<&mut dyn KindForm> {
                match self {
                    $(Self::$kind(fact) => Some(&mut **fact),)+
                    _ => None,
                }
            }
        }

        /// A pattern for all of them, which keeps a match over the shared kinds exhaustive.
        macro_rules! game_kind {
            () => { $(Fact::$kind(_))|+ };
        }
        pub(crate) use game_kind;
    };
}
with_game_kinds!(declare_game_kinds;);

//! The games. Each is one folder here and one under `assets/`, and the rest of the program reaches it
//! only through the [`Game`] trait: the folders are private, and a [`Ruleset`] has no variants to match.

mod any;
mod characters;
mod darkest;

mod fifth;
mod fighting;
mod game;
mod goods;
mod house;
pub(crate) mod kinds;
mod magic_items;
mod marching;
mod medicine;
mod own;
mod progression;
mod quoting;
mod recovery;
mod ruleset;
pub(crate) mod sheet;
mod window;

pub(crate) use self::characters::{Characters, Pool};
pub(crate) use self::fighting::{AttackLine, FightWindow, Fighting, Listing, NamedCondition};
pub(crate) use self::game::{Game, Sample};
pub(crate) use self::goods::{Goods, Light, Listed};
pub(crate) use self::magic_items::{Charges, MagicItems};
pub(crate) use self::marching::{Marching, Tiring};
pub(crate) use self::medicine::{Exposed, Medicine};
pub(crate) use self::own::{Own, OwnData};
pub(crate) use self::progression::{Earner, Growth, LevelOutcome, Progression};
pub(crate) use self::quoting::{Catalogue, ListedOrder, Quoting};
pub(crate) use self::recovery::Recovering;
pub(crate) use self::ruleset::Ruleset;
pub(crate) use self::window::{FigureField, GameAction, GameTab, GameWindow, KindForm, Offered};

/// The first is the default, and its figures lie beneath the others' for them to borrow.
const GAMES: &[Ruleset] = &[
    Ruleset::of(&darkest::Darkest),
    Ruleset::of(&house::House),
    Ruleset::of(&fifth::Fifth),
    Ruleset::of(&any::AnyGame),
];

/// The game whose healing, pace and enchanted items another may borrow.
pub(crate) fn lender() -> &'static dyn Game {
    Ruleset::default().game()
}

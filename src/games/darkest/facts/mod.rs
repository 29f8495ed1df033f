//! The kinds of fact that only this game has.

mod check;
mod declaration;
mod enchantments;
mod harm;
mod magic;
mod mishap;
mod strike;

pub(crate) use self::check::*;
pub(crate) use self::declaration::*;
pub(crate) use self::enchantments::*;
pub(crate) use self::magic::*;
pub(crate) use self::mishap::*;
pub(crate) use self::strike::*;

crate::campaign::facts::known_once_it_happens!(
    Check,
    Casting,
    ManaTransfer,
    OwnSpell,
    Declaration,
    Strike,
    Mishap,
    OwnRecipe
);

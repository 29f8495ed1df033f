//! The kinds of fact that only this game has.

mod check;
mod magic;

pub(crate) use self::check::*;
pub(crate) use self::magic::*;

crate::campaign::facts::known_once_it_happens!(Check, Casting, ManaTransfer, OwnSpell);

//! Fights. What a blow does to its target comes with it as ordinary entries of the
//! infirmary, so the game master can change any of them.

mod encounter;
mod rounds;

pub(crate) use self::encounter::*;
pub(crate) use self::rounds::*;

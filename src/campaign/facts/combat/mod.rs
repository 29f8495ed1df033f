//! Fights and hazards. What a blow does to its target comes with it as ordinary entries of the
//! infirmary, so the game master can change any of them.

mod encounter;
mod harm;
mod mishap;
mod rounds;
mod strike;

pub(crate) use self::encounter::*;
pub(crate) use self::mishap::*;
pub(crate) use self::rounds::*;
pub(crate) use self::strike::*;

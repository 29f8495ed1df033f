//! What follows from this game's facts.

mod aim;
mod arms;
mod enchantments;
mod fighter;
mod fights;
mod figures;
mod magic;
mod readiness;

pub(super) use self::aim::Aim;
pub(super) use self::enchantments::ward;

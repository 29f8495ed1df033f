//! The rules that several games share, as pure functions over a game's figures: no clock, no I/O.

pub(crate) mod abilities;
pub(crate) mod bench;
pub(crate) mod downtime;
pub(crate) mod experience;
mod explained;
mod faults;
mod figures;
pub(crate) mod healing;
pub(crate) mod own_sheet;
pub(crate) mod patch;
pub(crate) mod settings;
pub(crate) mod tables;
pub(crate) mod travel;
pub(crate) mod turns;

pub(crate) use explained::{Explained, Figure, Source, Working};
pub(crate) use faults::Fault;
pub(crate) use figures::{Feature, Hours, Percent, Rules, between, embedded_table};

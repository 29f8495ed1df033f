//! The book as pure functions over the data in `assets/`: no clock, no I/O.

pub(crate) mod characters;
pub(crate) mod combat;
pub(crate) mod crafting;
pub(crate) mod downtime;
pub(crate) mod equipment;
pub(crate) mod experience;
mod explained;
mod faults;
mod figures;
pub(crate) mod healing;
pub(crate) mod monsters;
pub(crate) mod own_sheet;
pub(crate) mod patch;
pub(crate) mod settings;
pub(crate) mod spells;
pub(crate) mod tables;
pub(crate) mod travel;

pub(crate) use explained::{Explained, Figure, Source, Working};
pub(crate) use faults::Fault;
pub(crate) use figures::{Feature, Hours, Rules, between, embedded_table};

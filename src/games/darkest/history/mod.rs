//! What follows from this game's facts.

mod figures;
mod magic;

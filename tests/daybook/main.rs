//! Tests of the whole program, in one binary because each binary links the window anew.

mod characters;
mod command_line;
mod corrections;
mod crafting;
mod exchange;
mod experience;
mod healing;
mod overland;
mod parties;
mod properties;
mod story;
mod support;
mod travel;
mod window;

//! Tests of the whole program, in one binary because each binary links the window anew.

mod any_game;
mod characters;
mod combat;
mod command_line;
mod corrections;
mod crafting;
mod cures;
mod exchange;
mod experience;
mod format_1;
mod healing;
mod house;
mod illness;
mod layers;
mod magic;
mod overland;
mod own_rules;
mod parties;
mod properties;
mod safety;
mod story;
mod support;
mod travel;
mod window;

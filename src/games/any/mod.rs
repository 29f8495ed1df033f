//! A game that the program does not know. It has no rules of its own: it takes every default of
//! [`Game`], and the game master types the figures.

use serde_json::{Map, Value};

use super::{Characters, Game, GameWindow, Goods, Progression, Sample};
use crate::campaign::facts::Creature;
use crate::games::{FightWindow, Fighting};
use crate::rules::{Fault, Rules, embedded_table};
use crate::search::reference::{Page, Shelf, coins, levels};

pub(super) struct AnyGame;

impl Game for AnyGame {
    fn id(&self) -> &'static str {
        "any"
    }

    fn title(&self) -> &'static str {
        "Any game"
    }

    fn pitch(&self) -> &'static str {
        "Your own words, fields and counters. You type how long things take, and the clock does the rest."
    }

    fn sample(&self) -> Sample {
        Sample {
            name: "The Hedgerow Watch",
            blurb: "Three mice on patrol, in a game of the GM’s own: one nursing a paw, and luck running low.",
            script: include_str!("../../../assets/any/sample.jsonl"),
        }
    }

    fn figures(&self) -> Map<String, Value> {
        embedded_table(include_str!("../../../assets/any/rules.toml"))
    }

    fn read_figures(&self, rules: &mut Rules) -> Result<(), Fault> {
        rules.experience.count_at_once();
        Ok(())
    }

    fn tables_in_play(&self) -> &'static [&'static str] {
        &["experience", "coins"]
    }

    fn rulings(&self) -> &'static str {
        include_str!("../../../assets/any/rulings.md")
    }

    fn reference(&self, _: &Rules) -> Vec<Page> {
        vec![Page::new(Shelf::People, "Levels", "", levels), Page::new(Shelf::Gear, "Coins", "", coins)]
    }
}

impl Characters for AnyGame {
    fn blank_creature(&self) -> Creature {
        Creature { race: String::new(), ..Creature::default() }
    }
}

impl Fighting for AnyGame {}

impl FightWindow for AnyGame {}

impl Progression for AnyGame {}

impl Goods for AnyGame {}

impl GameWindow for AnyGame {}

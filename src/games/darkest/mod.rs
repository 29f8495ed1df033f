//! *Darkest Dungeons*, the default game.

mod characters;
pub(super) mod facts;
mod fighting;
mod glossary;
mod history;
mod magic;
pub(super) mod marching;
mod reference;
mod settings;
mod sheet;
mod ui;

use serde_json::{Map, Value, json};

use self::facts::{Casting, Check, ManaTransfer, OwnSpell};
use super::{Game, Marching, Sample};
use crate::campaign::Campaign;
use crate::campaign::facts::Kind;
use crate::rules::settings::{Collection, Section, Setting};
use crate::rules::spells::Spell;
use crate::rules::{Rules, embedded_table};
use crate::search::reference::Page;

pub(super) struct Darkest;

impl Game for Darkest {
    fn id(&self) -> &'static str {
        "darkest"
    }

    fn title(&self) -> &'static str {
        "Darkest Dungeons"
    }

    fn pitch(&self) -> &'static str {
        "The whole book: skills, spells, attack and critical tables, slow wounds and enchanted items."
    }

    fn credit(&self) -> &'static str {
        "Darkest Dungeons: its author placed the original text in the public domain. Some of its terms are \
         Copyright 2000-2003 Wizards of the Coast, Inc., and are Open Game Content under the Open Game License 1.0a."
    }

    fn licence(&self) -> &'static str {
        include_str!("../../../assets/darkest/LICENSE-OGL.txt")
    }

    fn sample(&self) -> Sample {
        Sample {
            name: "The Ashen March",
            blurb: "Five adventurers after a bad night at the mill: one in bed, one on the road, an axe in \
                    the making and a level waiting.",
            script: include_str!("../../../assets/sample.jsonl"),
        }
    }

    fn figures(&self) -> Map<String, Value> {
        embedded_table(include_str!("../../../assets/darkest/rules.toml"))
    }

    fn tables_in_play(&self) -> &'static [&'static str] {
        &["races", "characters", "experience", "coins"]
    }

    fn settings(&self) -> &'static [(Section, &'static [Setting])] {
        settings::SETTINGS
    }

    fn collections(&self) -> &'static [Collection] {
        settings::COLLECTIONS
    }

    fn rulings(&self) -> &'static str {
        include_str!("../../../assets/darkest/rulings.md")
    }

    fn reference(&self, _: &Rules) -> Vec<Page> {
        reference::pages()
    }

    fn spell_lines(&self) -> &'static [(&'static str, &'static str)] {
        magic::lines()
    }

    fn spells(&self, campaign: &Campaign) -> Vec<Value> {
        let shown = |spell: &Spell| {
            json!({
                "name": spell.name, "path": spell.path, "level": spell.level, "range": spell.range, "duration": spell.duration,
                "effect": spell.line(campaign), "applied": spell.is_applied(campaign)
            })
        };
        campaign.spells().map(|spell| shown(&spell)).collect()
    }

    fn marching(&self, _: &Rules) -> &'static dyn Marching {
        &marching::BySpeed
    }

    fn verbs(&self) -> &'static [&'static str] {
        &[Check::VERB, Casting::VERB, ManaTransfer::VERB, OwnSpell::VERB]
    }
}

//! *Darkest Dungeons*, the default game.

mod characters;
mod enchanting;
pub(super) mod facts;
mod fighting;
mod glossary;
mod goods;
mod history;
mod magic;
mod magic_items;
mod marching;
mod medicine;
mod progression;
mod reference;
pub(super) mod rules;
mod settings;
mod sheet;
mod ui;

use serde_json::{Map, Value, json};

use self::facts::{Casting, Check, ManaTransfer, OwnSpell};
use self::rules::Figures;
use super::{Game, MagicItems, Marching, Medicine, Quoting, Sample};
use crate::campaign::Campaign;
use crate::campaign::facts::{Declaration, Kind, Mishap, Strike};
use crate::games::darkest::rules::spells::Spell;
use crate::rules::settings::{Collection, Section, Setting};
use crate::rules::{Fault, Rules, embedded_table};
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
            script: include_str!("../../../assets/darkest/sample.jsonl"),
        }
    }

    fn figures(&self) -> Map<String, Value> {
        embedded_table(include_str!("../../../assets/darkest/rules.toml"))
    }

    fn own_keys(&self) -> &'static [&'static str] {
        Figures::KEYS
    }

    fn read_figures(&self, rules: &mut Rules) -> Result<(), Fault> {
        rules.set_own(Figures::read(rules)?);
        Ok(())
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

    fn lent_reference(&self, rules: &Rules) -> Vec<Page> {
        reference::lent_pages(rules)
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

    fn quoting(&self, _: &Rules) -> &'static dyn Quoting {
        &enchanting::Enchanting
    }

    fn magic_items(&self) -> &'static dyn MagicItems {
        &enchanting::Enchanting
    }

    fn medicine(&self) -> &'static dyn Medicine {
        &Self
    }

    fn verbs(&self) -> &'static [&'static str] {
        &[
            Check::VERB,
            Casting::VERB,
            ManaTransfer::VERB,
            OwnSpell::VERB,
            Declaration::VERB,
            Strike::VERB,
            Mishap::VERB,
        ]
    }
}

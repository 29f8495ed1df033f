//! Fifth edition (SRD 5.2.1): the game master's side of it, and its rules of time.

mod afflictions;
mod attacks;
mod characters;
mod crafting;
pub(super) mod facts;
mod fighting;
mod figures;
mod goods;
mod monsters;
mod recovery;
mod reference;
mod saves;
mod script;
mod settings;
mod sheet;
mod tables;
mod travel;
mod ui;

use serde::Deserialize;
use serde_json::{Map, Value};

use self::facts::{AttackRoll, DeathSave, Exhaustion, Privation, Stabilising, TemporaryHitPoints};
use self::figures::Figures;
use super::{Game, Marching, Quoting, Recovering, Ruleset, Sample};
use crate::calendar::Span;
use crate::campaign::facts::Kind;
use crate::refusal::Result;
use crate::rules::settings::{Collection, Section, Setting};
use crate::rules::travel::Rate;
use crate::rules::{Fault, Rules, embedded_table};
use crate::search::reference::Page;

pub(super) struct Fifth;

const ID: &str = "5e";
const ROUND: Span = Span(6);
/// In copper pieces.
const GOLD: i64 = 100;

/// Cites a section of the document.
macro_rules! book {
    ($section:literal) => {
        $crate::rules::Source::Cited(concat!("SRD 5.2.1, “", $section, "”"))
    };
}
use book;

/// Cites a section, and our ruling on what it leaves open.
macro_rules! ruling {
    ($section:literal) => {
        $crate::rules::Source::Cited(concat!("SRD 5.2.1, “", $section, "”, and our ruling"))
    };
}
use ruling;

/// An entry of this game's in a campaign of another goes by the printed figures.
fn figures(rules: &Rules) -> &Figures {
    let printed = || Ruleset::of(&Fifth).rules().own().expect("the embedded rules are tested");
    rules.own().unwrap_or_else(printed)
}

impl Game for Fifth {
    fn id(&self) -> &'static str {
        ID
    }

    fn title(&self) -> &'static str {
        "Fifth edition (SRD 5.2.1)"
    }

    fn pitch(&self) -> &'static str {
        "The GM’s side of it: rests, exhaustion, travel pace, magic items and 330 monsters."
    }

    fn credit(&self) -> &'static str {
        include_str!("../../../assets/fifth/LICENSE.txt")
    }

    fn sample(&self) -> Sample {
        Sample {
            name: "The Toll Bridge",
            blurb: "Four friends of level 3, a forced march behind them, an ogre ahead and a Bag of Holding in the making.",
            script: include_str!("../../../assets/fifth/sample.jsonl"),
        }
    }

    fn figures(&self) -> Map<String, Value> {
        let mut figures = embedded_table(include_str!("../../../assets/fifth/campaign.toml"));
        figures
            .insert(ID.to_owned(), embedded_table(include_str!("../../../assets/fifth/rules.toml")).into());
        figures
    }

    fn own_keys(&self) -> &'static [&'static str] {
        &[ID]
    }

    fn read_figures(&self, rules: &mut Rules) -> Result<(), Fault> {
        #[derive(Deserialize)]
        struct Tables {
            #[serde(rename = "5e")]
            fifth: Figures,
        }
        let Tables { fifth: figures } = rules.read_own(self)?;
        rules.experience.count_at_once();
        let rate = |pace| Rate(figures.paces.of(pace).day);
        rules.travel.terrain =
            figures.terrain.iter().map(|(name, terrain)| (name.clone(), rate(terrain.fastest))).collect();
        rules.set_own(figures);
        Ok(())
    }

    fn tables_in_play(&self) -> &'static [&'static str] {
        &[ID, "coins", "experience"]
    }

    fn settings(&self) -> &'static [(Section, &'static [Setting])] {
        settings::SETTINGS
    }

    fn collections(&self) -> &'static [Collection] {
        settings::COLLECTIONS
    }

    fn rulings(&self) -> &'static str {
        include_str!("../../../assets/fifth/rulings.md")
    }

    fn reference(&self, _: &Rules) -> Vec<Page> {
        reference::pages()
    }

    fn recovery(&self, _: &Rules) -> &'static dyn Recovering {
        &Self
    }

    fn quoting(&self, _: &Rules) -> &'static dyn Quoting {
        &Self
    }

    fn marching(&self, _: &Rules) -> &'static dyn Marching {
        &Self
    }

    fn verbs(&self) -> &'static [&'static str] {
        &[
            AttackRoll::VERB,
            DeathSave::VERB,
            Exhaustion::VERB,
            Privation::VERB,
            Stabilising::VERB,
            TemporaryHitPoints::VERB,
        ]
    }

    fn expand(&self, verb: &str, fields: &mut Map<String, Value>) -> Result<()> {
        script::expand(verb, fields);
        Ok(())
    }
}

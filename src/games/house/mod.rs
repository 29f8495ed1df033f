//! The house system: a game in the old style, known only by its tables.

mod characters;
pub(super) mod facts;
mod fighting;
mod goods;
mod history;
mod reference;
pub(super) mod rules;
mod script;
mod settings;
mod sight;
mod ui;

use serde::Deserialize;
use serde_json::{Map, Value};

use self::facts::{CombatAward, Exertion, Training, Turning};
use self::rules::HouseSystem;
use super::recovery::AsTyped;
use super::{Game, MagicItems, Marching, Medicine, Quoting, Sample, lender};
use crate::campaign::facts::Kind;
use crate::refusal::Result;
use crate::rules::settings::{Collection, Section, Setting};
use crate::rules::{Fault, Feature, Rules, embedded_table, patch};
use crate::search::reference::Page;

pub(super) struct House;

const ID: &str = "house";

impl Game for House {
    fn id(&self) -> &'static str {
        ID
    }

    fn title(&self) -> &'static str {
        "The house system"
    }

    fn pitch(&self) -> &'static str {
        "An older style: seven attributes, training for a fee, attack modes and turning undead."
    }

    fn sample(&self) -> Sample {
        Sample {
            name: "The Barrow Road",
            blurb: "Three delvers home from a barrow: one in training, one hurt, and a fight to be shared.",
            script: include_str!("../../../assets/house/sample.jsonl"),
        }
    }

    fn figures(&self) -> Map<String, Value> {
        let mut figures = embedded_table(include_str!("../../../assets/house/campaign.toml"));
        figures
            .insert(ID.to_owned(), embedded_table(include_str!("../../../assets/house/rules.toml")).into());
        figures
    }

    fn own_keys(&self) -> &'static [&'static str] {
        &[ID]
    }

    fn read_figures(&self, rules: &mut Rules) -> Result<(), Fault> {
        #[derive(Deserialize)]
        struct Figures {
            house: HouseSystem,
        }
        let Figures { mut house } = rules.read_own(self)?;
        rules.experience.follow(|level| house.levels.least_for(level));
        // Without rates, what the borrowed rules charge stays in their own coins.
        if let Some(coins) = house.coinage() {
            rules.coins = coins;
        }
        house.month_days = rules.month_days;
        let changed = rules.changes().iter().filter_map(|(key, _)| key.strip_prefix("house."));
        house.house_ruled = changed.map(str::to_owned).collect();
        rules.set_own(house);
        Ok(())
    }

    fn tables_in_play(&self) -> &'static [&'static str] {
        &[ID, "uses"]
    }

    fn settings(&self) -> &'static [(Section, &'static [Setting])] {
        settings::SETTINGS
    }

    fn collections(&self) -> &'static [Collection] {
        settings::COLLECTIONS
    }

    fn setting_name(&self, key: &str) -> String {
        settings::name_of(key)
    }

    fn is_timeless(&self, key: &str) -> bool {
        patch::is_within(key, "house.coin-rates")
    }

    fn rulings(&self) -> &'static str {
        include_str!("../../../assets/house/rulings.md")
    }

    fn reference(&self, rules: &Rules) -> Vec<Page> {
        rules.own().map(reference::pages).unwrap_or_default()
    }

    fn marching(&self, rules: &Rules) -> &'static dyn Marching {
        if rules.uses(Feature::Travel) { lender().marching(rules) } else { &TypedPace }
    }

    fn quoting(&self, rules: &Rules) -> &'static dyn Quoting {
        if rules.uses(Feature::Crafting) { lender().quoting(rules) } else { &AsTyped }
    }

    fn magic_items(&self) -> &'static dyn MagicItems {
        lender().magic_items()
    }

    fn medicine(&self) -> &'static dyn Medicine {
        lender().medicine()
    }

    fn verbs(&self) -> &'static [&'static str] {
        &[Training::VERB, Turning::VERB, Exertion::VERB, CombatAward::VERB]
    }

    fn expand(&self, verb: &str, fields: &mut Map<String, Value>) -> Result<()> {
        script::expand(verb, fields)
    }
}

/// The tables give no pace.
struct TypedPace;

impl Marching for TypedPace {
    fn sets_a_pace(&self) -> bool {
        false
    }

    fn counts_loads(&self) -> bool {
        true
    }
}

impl Rules {
    fn house_system(&self) -> Result<&HouseSystem> {
        self.own().ok_or_else(|| crate::refusal::Refusal::new("this is for campaigns of the house system"))
    }
}

#[cfg(test)]
fn rules_as_printed() -> &'static Rules {
    super::Ruleset::of(&House).rules()
}

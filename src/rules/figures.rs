//! A game's figures, and house rules that replace them one key at a time.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use super::characters::{CharacterRules, Race};
use super::combat::CombatRules;
use super::crafting::CraftingRules;
use super::experience::ExperienceRules;
use super::healing::{HealingRules, Illness};
use super::house::{self, HouseSystem};
use super::monsters::Monster;
use super::travel::{MixedTerrain, TravelRules};
use super::{Source, Working};
use crate::calendar::{Span, Term};
use crate::money::Coinage;
use crate::refusal::{Refusal, Result};
use crate::words::keywords;

keywords! {
    /// The game that a campaign is played in.
    Ruleset {
        Darkest = "darkest", "Darkest Dungeons";
        House = "house", "The house system";
    }
}

keywords! {
    /// A part of the rules that a campaign may do without.
    Feature {
        Sheets = "sheets", "Abilities, skills, spells and classes of Darkest Dungeons";
        Combat = "combat", "Attack and critical tables";
        Healing = "healing", "Healing times, cures, poison and disease";
        Travel = "travel", "Pace, terrain and fatigue";
        Crafting = "crafting", "Enchanted items";
        Attributes = "attributes", "Attributes, training and turning of the house system";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Rules {
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) month_days: i64,
    pub(crate) mixed_terrain: MixedTerrain,
    pub(crate) coins: Coinage,
    uses: BTreeMap<Feature, bool>,
    pub(crate) day: Hours,
    pub(crate) combat: CombatRules,
    /// The campaign's own.
    pub(crate) monsters: BTreeMap<String, Monster>,
    pub(crate) house: Option<HouseSystem>,
    pub(crate) healing: HealingRules,
    pub(crate) illnesses: BTreeMap<String, Illness>,
    pub(crate) travel: TravelRules,
    pub(crate) crafting: CraftingRules,
    pub(crate) experience: ExperienceRules,
    pub(crate) characters: CharacterRules,
    pub(crate) races: BTreeMap<String, Race>,
    /// What the fields above were read from; house rules edit this.
    #[serde(skip)]
    document: Value,
    #[serde(skip)]
    house_ruled: Vec<String>,
}

/// The turning points of a day, as times since midnight.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hours {
    #[serde(deserialize_with = "hour")]
    pub(crate) sunrise: Span,
    /// Where a creature is at this time decides how it spends the day.
    #[serde(deserialize_with = "hour")]
    pub(crate) noon: Span,
    /// The day's miles, fatigue and rest count from here.
    #[serde(deserialize_with = "hour")]
    pub(crate) evening: Span,
    #[serde(deserialize_with = "hour")]
    pub(crate) bedtime: Span,
}

impl Ruleset {
    pub(crate) fn rules(self) -> &'static Arc<Rules> {
        const FIRST_GAME: &str = include_str!("../../assets/darkest/rules.toml");
        static DARKEST: LazyLock<Arc<Rules>> = LazyLock::new(|| Rules::embedded(table(FIRST_GAME)));
        // The first game's rules lie beneath, for the subjects that a campaign borrows.
        static HOUSE: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let mut document = table(FIRST_GAME);
            document.extend(table(include_str!("../../assets/house/campaign.toml")));
            document.insert("house".to_owned(), table(house::FIGURES).into());
            Rules::embedded(document)
        });
        match self {
            Self::Darkest => &DARKEST,
            Self::House => &HOUSE,
        }
    }
}

fn table(embedded: &str) -> Map<String, Value> {
    toml::from_str(embedded).expect("the embedded rules are tested")
}

impl Rules {
    #[cfg(test)]
    pub(crate) fn darkest() -> &'static Self {
        Ruleset::Darkest.rules()
    }

    fn embedded(document: Map<String, Value>) -> Arc<Self> {
        Arc::new(Self::read(document.into(), Vec::new()).expect("the embedded rules are tested"))
    }

    fn read(document: Value, house_ruled: Vec<String>) -> Result<Self> {
        let mut rules: Self = serde_path_to_error::deserialize(&document).map_err(Refusal::new)?;
        let Hours { sunrise, noon, evening, bedtime } = rules.day;
        if ![sunrise, noon, evening, bedtime].is_sorted_by(|a, b| a < b) {
            return Err(Refusal::new("sunrise, noon, evening and bedtime must come in that order"));
        }
        if let Some(house) = &mut rules.house {
            house.month_days = rules.month_days;
            house.house_ruled =
                house_ruled.iter().filter_map(|key| key.strip_prefix("house.")).map(str::to_owned).collect();
        }
        Ok(Self { document, house_ruled, ..rules })
    }

    pub(crate) fn uses(&self, feature: Feature) -> bool {
        self.uses.get(&feature) == Some(&true)
    }

    /// The figure that a dotted `key` names.
    pub(crate) fn figure(&self, key: &str) -> Option<&Value> {
        self.document.pointer(&pointer(key))
    }

    /// These rules with one figure or table replaced, or added where the rules keep a list by name.
    pub(crate) fn with(&self, key: &str, value: &Value) -> Result<Self> {
        let mut document = self.document.clone();
        let (section, name) =
            key.rsplit_once('.').map_or((String::new(), key), |(section, name)| (pointer(section), name));
        let section =
            document.pointer_mut(&section).and_then(Value::as_object_mut).filter(|_| !name.is_empty());
        section
            .ok_or_else(|| Refusal::of("key", format!("no rule is called \"{key}\"")))?
            .insert(name.to_owned(), value.clone());
        Self::read(document, [&self.house_ruled[..], &[key.to_owned()]].concat())
            .map_err(|refusal| Refusal::of("value", refusal))
    }

    /// Starts a working that rests on the figures under `keys`, noting any that are house-ruled.
    pub(crate) fn working(&self, source: Source, keys: &[&str]) -> Working {
        let touched = self
            .house_ruled
            .iter()
            .filter(|changed| keys.iter().any(|key| changed.starts_with(key) || key.starts_with(*changed)));
        Working { house_rules: touched.cloned().collect(), ..Working::new(source) }
    }

    pub(crate) fn span(&self, term: Term) -> Span {
        term.span(self.month_days)
    }
}

fn pointer(key: &str) -> String {
    format!("/{}", key.replace('.', "/"))
}

/// A number that a house rule cannot push outside `MIN..=MAX`.
pub(super) fn between<'de, D: Deserializer<'de>, const MIN: i64, const MAX: i64>(
    deserializer: D,
) -> Result<i64, D::Error> {
    match i64::deserialize(deserializer)? {
        number if (MIN..=MAX).contains(&number) => Ok(number),
        number => Err(de::Error::custom(format!("must be from {MIN} to {MAX}, not {number}"))),
    }
}

/// A rate that is safe to divide by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) struct Percent(#[serde(deserialize_with = "between::<_, 1, 1000>")] pub(crate) i64);

fn hour<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Span, D::Error> {
    between::<D, 0, 23>(deserializer).map(|hour| Span::HOUR * hour)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_house_rule_is_marked_in_the_workings_that_it_touches() {
        let rules = Rules::darkest().with("month-days", &json!(28)).unwrap();
        assert_eq!(rules.working(Source::Chapter(8), &["healing", "month-days"]).house_rules, ["month-days"]);
        assert!(rules.working(Source::Chapter(9), &["travel"]).house_rules.is_empty());
    }

    #[test]
    fn a_house_rule_that_cannot_be_computed_is_refused() {
        for (key, value, named) in [
            ("month-days", json!(0), "month-days"),
            ("mixed-terrain", json!("average"), "proportional"),
            ("travel.terrain.open", json!(0), "travel.terrain.open"),
            ("day.sunrise", json!(23), "order"),
            ("moon-days", json!(28), "moon-days"),
        ] {
            assert!(Rules::darkest().with(key, &value).unwrap_err().to_string().contains(named), "{key}");
        }
    }
}

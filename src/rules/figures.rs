//! A game's figures, and house rules that replace them one key at a time.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::characters::{CharacterRules, Race};
use super::crafting::CraftingRules;
use super::experience::ExperienceRules;
use super::healing::HealingRules;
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
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Rules {
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) month_days: i64,
    pub(crate) mixed_terrain: MixedTerrain,
    pub(crate) coins: Coinage,
    pub(crate) day: Hours,
    pub(crate) healing: HealingRules,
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
        static DARKEST: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Rules::embedded(include_str!("../../assets/darkest/rules.toml")));
        match self {
            Self::Darkest => &DARKEST,
        }
    }
}

impl Rules {
    #[cfg(test)]
    pub(crate) fn darkest() -> &'static Self {
        Ruleset::Darkest.rules()
    }

    fn embedded(text: &str) -> Arc<Self> {
        let document = toml::from_str(text).map_err(Refusal::new);
        Arc::new(document.and_then(Self::read).expect("the embedded rules are tested"))
    }

    fn read(document: Value) -> Result<Self> {
        let rules: Self = serde_path_to_error::deserialize(&document).map_err(Refusal::new)?;
        let Hours { sunrise, noon, evening, bedtime } = rules.day;
        if ![sunrise, noon, evening, bedtime].is_sorted_by(|a, b| a < b) {
            return Err(Refusal::new("sunrise, noon, evening and bedtime must come in that order"));
        }
        Ok(Self { document, ..rules })
    }

    /// The figure that a dotted `key` names.
    pub(crate) fn figure(&self, key: &str) -> Option<&Value> {
        self.document.pointer(&pointer(key))
    }

    /// These rules with one figure replaced.
    pub(crate) fn with(&self, key: &str, value: &Value) -> Result<Self> {
        let mut document = self.document.clone();
        let figure =
            document.pointer_mut(&pointer(key)).filter(|figure| !figure.is_object() && !figure.is_array());
        *figure.ok_or_else(|| Refusal::of("key", format!("no rule is called \"{key}\"")))? = value.clone();
        let rules = Self::read(document).map_err(|refusal| Refusal::of("value", refusal))?;
        Ok(Self { house_ruled: [&self.house_ruled[..], &[key.to_owned()]].concat(), ..rules })
    }

    /// Starts a working that rests on the figures under `keys`, noting any that are house-ruled.
    pub(crate) fn working(&self, source: Source, keys: &[&str]) -> Working {
        let touched =
            self.house_ruled.iter().filter(|changed| keys.iter().any(|key| changed.starts_with(key)));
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

//! A game's figures, and house rules that replace them one key at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::bench::BenchRules;
use super::experience::ExperienceRules;
use super::healing::{HealingRules, Illness};
use super::travel::{MixedTerrain, TravelRules};
use super::{Fault, Source, Working, patch};
use crate::calendar::{Span, Term};
use crate::games::{Game, Own, OwnData, Ruleset};
use crate::money::Coinage;
use crate::refusal::{Result, out_of_range};
use crate::rules::own_sheet::NewCharacters;
use crate::words::{Keyword, keywords};

keywords! {
    /// A part of the rules that a campaign may do without.
    Feature {
        Combat = "combat", "Attack and critical tables";
        Healing = "healing", "Healing times, cures, poison and disease";
        Travel = "travel", "Pace, terrain and fatigue";
        Crafting = "crafting", "Enchanted items";
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Rules {
    #[serde(deserialize_with = "between::<_, 1, 1000>")]
    pub(crate) month_days: i64,
    pub(crate) mixed_terrain: MixedTerrain,
    pub(crate) coins: Coinage,
    uses: BTreeMap<String, bool>,
    pub(crate) day: Hours,

    pub(crate) healing: HealingRules,
    pub(crate) illnesses: BTreeMap<String, Illness>,
    pub(crate) travel: TravelRules,
    pub(crate) crafting: BenchRules,
    pub(crate) experience: ExperienceRules,

    pub(crate) new_characters: NewCharacters,

    #[serde(skip)]
    pub(crate) ruleset: Ruleset,
    /// What the game, and the one that it borrows from, have read from their own figures.
    #[serde(skip)]
    own: Vec<Own>,
    /// What the fields above were read from; house rules edit this.
    #[serde(skip)]
    document: Value,
    /// The document without house rules.
    #[serde(skip)]
    printed: Arc<Value>,
    #[serde(skip)]
    changes: Vec<(String, Value)>,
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

pub(crate) fn embedded_table(embedded: &str) -> Map<String, Value> {
    toml::from_str(embedded).expect("the embedded rules are tested")
}

impl Rules {
    #[cfg(test)]
    pub(crate) fn of_the_default_game() -> &'static Self {
        Ruleset::default().rules()
    }

    /// The default game's figures lie beneath, for the subjects that a campaign borrows.
    pub(crate) fn printed_for(ruleset: Ruleset) -> Self {
        let mut document = Value::from(Ruleset::default().figures());
        for (key, figure) in ruleset.figures() {
            *patch::place(&mut document, &key) = figure;
        }
        Self::read(ruleset, document.clone(), Arc::new(document)).expect("the embedded rules are tested")
    }

    fn read(ruleset: Ruleset, document: Value, printed: Arc<Value>) -> Result<Self, Fault> {
        let is_foreign = |other: &&Ruleset| **other != ruleset && document.get(other.id()).is_some();
        if let Some(other) = Ruleset::ALL.iter().find(is_foreign) {
            let title = other.title().replacen("The ", "the ", 1);
            let cause = format!("these are figures of {title}, and the campaign plays another game");
            return Err(Fault::new(other.id(), cause));
        }
        let mut shared = document.clone();
        let games = [Ruleset::default(), ruleset].into_iter().dedup();
        for key in games.clone().flat_map(|game| game.own_keys()) {
            patch::put(&mut shared, key, &Value::Null);
        }
        let rules: Self =
            serde_path_to_error::deserialize(&shared).map_err(|error| Fault::of_reading(&error))?;
        let changes = patch::differences("", &printed, &document);

        let mut rules = Self { ruleset, document, printed, changes, ..rules };
        for game in games {
            game.read_figures(&mut rules)?;
        }
        rules.check().map(|()| rules)
    }

    pub(crate) fn game(&self) -> &'static dyn Game {
        self.ruleset.game()
    }

    /// Reads the figures under a game's [`Game::own_keys`], each in its place.
    pub(crate) fn read_own<T: DeserializeOwned>(&self, game: &dyn Game) -> Result<T, Fault> {
        let mut own = Value::from(Map::new());
        for key in game.own_keys() {
            if let Some(figure) = self.figure(key) {
                patch::place(&mut own, key).clone_from(figure);
            }
        }
        serde_path_to_error::deserialize(&own).map_err(|error| Fault::of_reading(&error))
    }

    pub(crate) fn set_own(&mut self, figures: impl OwnData) {
        self.own.push(Own::of(figures));
    }

    /// A game's own figures; `None` in a campaign of another game.
    pub(crate) fn own<T: OwnData>(&self) -> Option<&T> {
        self.own.iter().find_map(Own::get)
    }

    pub(crate) fn uses(&self, feature: Feature) -> bool {
        self.uses.get(feature.key()) == Some(&true)
    }

    /// The figure that a dotted `key` names.
    pub(crate) fn figure(&self, key: &str) -> Option<&Value> {
        patch::get(&self.document, key)
    }

    /// The same without house rules.
    pub(crate) fn printed(&self, key: &str) -> Option<&Value> {
        patch::get(&self.printed, key)
    }

    /// Where these rules differ from the book: a figure each, or all of something added.
    pub(crate) fn changes(&self) -> &[(String, Value)] {
        &self.changes
    }

    /// The change that puts what is at `key` back to the book's; `None` if it is the book's already.
    pub(crate) fn way_back(&self, key: &str) -> Option<Value> {
        let mut way_back = None;
        for (changed, _) in self.changes.iter().filter(|(changed, _)| patch::is_within(changed, key)) {
            let inner = changed[key.len()..].trim_start_matches('.');
            *patch::place(way_back.get_or_insert_default(), inner) =
                self.printed(changed).cloned().unwrap_or_default();
        }
        way_back
    }

    #[cfg(test)]
    pub(crate) fn with(&self, key: &str, change: &Value) -> Result<Self, Fault> {
        self.with_all([(key, change)])
    }

    /// These rules after some changes, of which only the end result must be sound.
    pub(crate) fn with_all<'a>(
        &self,
        changes: impl IntoIterator<Item = (impl AsRef<str>, &'a Value)>,
    ) -> Result<Self, Fault> {
        let mut document = self.document.clone();
        for (key, change) in changes {
            patch::put(&mut document, key.as_ref(), change);
        }
        Self::read(self.ruleset, document, self.printed.clone())
    }

    /// Whether a change would leave these rules as they are.
    pub(crate) fn already_have(&self, key: &str, change: &Value) -> bool {
        let old = self.figure(key).cloned().unwrap_or_default();
        let mut new = old.clone();
        patch::put(&mut new, "", change);
        if change.is_null() { old.is_null() } else { new == old }
    }

    /// A dotted key in the rules' own spelling.
    pub(crate) fn spelling(&self, key: &str) -> String {
        key.split('.').fold(String::new(), |parent, name| {
            patch::joined(&parent, &patch::spelling(name, self.figure(&parent)))
        })
    }

    /// A change to what is at `key`, with its names in the rules' own spelling and its figures of their kind.
    pub(crate) fn tidied(&self, key: &str, change: &Value) -> Result<Value, Fault> {
        const LONGEST_KEY: usize = 150;
        if key.chars().count() > LONGEST_KEY || key.contains(char::is_control) {
            return Err(Fault::new(
                key,
                format!("a key must be one line of at most {LONGEST_KEY} characters"),
            ));
        }
        let Value::Object(table) = change else { return Ok(patch::like(self.figure(key), change)) };
        let mut tidy = Map::new();
        for (typed, inner) in table {
            let name = patch::spelling(typed, self.figure(key));
            let inner_key = patch::joined(key, &name);
            if name.is_empty() || name.contains('.') {
                return Err(Fault::new(
                    patch::joined(key, typed),
                    "a name needs letters, and has no full stop",
                ));
            }
            if tidy.insert(name, self.tidied(&inner_key, inner)?).is_some() {
                return Err(Fault::new(inner_key, "it is given twice, in different spellings"));
            }
        }
        Ok(tidy.into())
    }

    /// Starts a working that rests on the figures under `keys`, noting any that are house-ruled.
    pub(crate) fn working(&self, source: Source, keys: &[&str]) -> Working {
        let mut working = Working::new(source);
        self.mark(&mut working, keys);
        working
    }

    /// Notes the house rules among the figures whose keys begin with one of `keys`.
    pub(crate) fn mark(&self, working: &mut Working, keys: &[&str]) {
        for (changed, _) in &self.changes {
            let is_touched =
                keys.iter().any(|key| changed.starts_with(key) || patch::is_within(key, changed));
            if is_touched && !working.house_rules.contains(changed) {
                working.house_rules.push(changed.clone());
            }
        }
    }

    pub(crate) fn span(&self, term: Term) -> Span {
        term.span(self.month_days)
    }
}

/// A number that a house rule cannot push outside `MIN..=MAX`.
pub(crate) fn between<'de, D: Deserializer<'de>, const MIN: i64, const MAX: i64>(
    deserializer: D,
) -> Result<i64, D::Error> {
    match i64::deserialize(deserializer)? {
        number if (MIN..=MAX).contains(&number) => Ok(number),
        number => Err(de::Error::custom(out_of_range(number, MIN..=MAX))),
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
        let rules = Rules::of_the_default_game().with("month-days", &json!(28)).unwrap();
        assert_eq!(rules.working(Source::Chapter(8), &["healing", "month-days"]).house_rules, ["month-days"]);
        assert!(rules.working(Source::Chapter(9), &["travel"]).house_rules.is_empty());
    }

    #[test]
    fn a_figure_that_is_back_at_the_books_is_no_house_rule() {
        let rules = Rules::of_the_default_game()
            .with_all([("month-days", &json!(28)), ("month-days", &json!(30))])
            .unwrap();
        assert_eq!(rules.changes(), []);
    }

    #[test]
    fn a_house_rule_that_cannot_be_computed_is_refused() {
        for (key, value, named) in [
            ("month-days", json!(0), "month-days"),
            ("mixed-terrain", json!("average"), "proportional"),
            ("travel.terrain.open", json!(0), "travel.terrain.open"),
            ("day.sunrise", json!(23), "order"),
            ("moon-days", json!(28), "moon-days"),
            ("races.human", json!(null), "not taken away"),
            ("healing.time.light", json!(null), "not taken away"),
            ("races.dwarf.saves.fear", json!(null), "missing fear"),
            ("experience.levels", json!([]), "experience.levels"),
            ("experience.levels", json!([0, 300, 200]), "above the one before"),
            ("coins", json!([]), "worth 1"),
            ("crafting.materials.glass", json!({"spells": ["Craft Glass"]}), "Craft Glass"),
            ("monsters.blob", json!({"hit_points": 0}), "hit_points"),
            ("uses.attributes", json!(true), "switches"),
            ("house.levels.then-every", json!(5), "another game"),
        ] {
            assert!(
                Rules::of_the_default_game().with(key, &value).unwrap_err().to_string().contains(named),
                "{key}"
            );
        }
    }
}

//! What a table may house-rule, in words: each figure's label and kind, and the lists that it may add to.

mod catalogue;

use itertools::Itertools;
use serde_json::Value;

use super::patch::joined;
use super::{Feature, Rules};
use crate::calendar::{Span, Term};
use crate::games::{FigureField, Ruleset, lender};
use crate::money::{Coinage, Money};
use crate::words::{Keyword, capitalised, grouped, keywords};

pub(crate) use self::catalogue::{PERCENT, PLAIN, among, optional, set};

keywords! {
    Section {
        Time = "time", "Time";
        Borrowing = "borrowing", "Borrowed rules";
        Healing = "healing", "Healing";
        Travel = "travel", "Pace and fatigue";
        Crafting = "crafting", "Crafting";
        Levels = "levels", "Levels and awards";
        Characters = "characters", "Characters";
        Training = "training", "Training";
        Combat = "combat", "Arms and monsters";
        Money = "money", "Money";
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Setting {
    /// Dotted. A `*` stands for each name of a table, which takes the label's `*` too.
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
    pub(crate) kind: Kind,
    /// What leaving it empty means, where it may be.
    pub(crate) otherwise: Option<&'static str>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind {
    /// With its unit.
    Number(&'static str),
    Numbers,
    Hour,
    Term,
    Money,
    Switch,
    /// Keys and labels.
    Choice(fn() -> Vec<(&'static str, &'static str)>),
    /// With an example.
    Text(&'static str),
    Coins,
    Own(&'static FigureField),
}

/// A list by name, such as the races, that a campaign may add to.
#[derive(Debug)]
pub(crate) struct Collection {
    pub(crate) key: &'static str,
    pub(crate) noun: &'static str,
    pub(crate) heading: &'static str,
    pub(crate) section: Section,
    /// In rows, by keys within a member. A member that is one figure has one, with an empty key.
    pub(crate) fields: &'static [&'static [Setting]],
    /// What a new member starts as, in JSON.
    pub(crate) blank: &'static str,
}

impl Collection {
    /// Those of every game.
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        Ruleset::ALL.iter().flat_map(|game| game.collections()).chain(catalogue::COLLECTIONS)
    }

    pub(crate) fn blank(&self) -> Value {
        self.blank.parse().expect("the blanks are tested")
    }

    /// The collection that a key leads into, the member's name, and the rest of the key.
    pub(crate) fn holding(key: &str) -> Option<(&'static Self, &str, &str)> {
        Self::all().find_map(|collection| {
            let inside = key.strip_prefix(collection.key)?.strip_prefix('.')?;
            let (name, rest) = inside.split_once('.').unwrap_or((inside, ""));
            Some((collection, name, rest))
        })
    }

    pub(crate) fn is_member(key: &str) -> bool {
        Self::holding(key).is_some_and(|(.., rest)| rest.is_empty())
    }

    pub(crate) fn member(&self, name: &str) -> String {
        joined(self.key, name)
    }
}

/// The part of the rules that a figure belongs to, if it is one that can be borrowed.
fn feature_of(key: &str) -> Option<Feature> {
    match key.split('.').next()? {
        "healing" | "illnesses" => Some(Feature::Healing),
        "travel" | "mixed-terrain" => Some(Feature::Travel),
        "crafting" => Some(Feature::Crafting),
        "combat" | "monsters" => Some(Feature::Combat),
        _ => None,
    }
}

/// Whether a figure is read once for the whole campaign.
pub(crate) fn is_timeless(key: &str) -> bool {
    key == "coins" || Ruleset::ALL.iter().any(|game| game.is_timeless(key))
}

/// "Half orc" for `half-orc`.
pub(crate) fn name_of(key: &str) -> String {
    if key.contains(' ') { capitalised(key) } else { capitalised(&key.replace('-', " ")) }
}

impl Setting {
    /// The setting of a single figure, and its label.
    pub(crate) fn of(key: &str) -> Option<(&'static Self, String)> {
        if let Some((collection, name, rest)) = Collection::holding(key) {
            let field = collection.fields.iter().copied().flatten().find(|field| field.key == rest)?;
            return Some((field, format!("{}: {}", name_of(name), field.label.to_lowercase())));
        }
        let lists = Ruleset::ALL.iter().map(|&game| (game, game.settings()));
        let lists = lists.chain([(Ruleset::default(), catalogue::SETTINGS)]);
        let mut all = lists.flat_map(|(game, list)| {
            list.iter().flat_map(|(_, settings)| *settings).map(move |setting| (game, setting))
        });
        all.find_map(|(game, setting)| {
            let Some((before, after)) = setting.key.split_once('*') else {
                return (setting.key == key).then(|| (setting, setting.label.to_owned()));
            };
            let name = key.strip_prefix(before)?.strip_suffix(after).filter(|name| !name.contains('.'))?;
            Some((setting, setting.label.replace('*', &game.setting_name(name))))
        })
    }
}

/// What a key is called, or the key itself where it has no label.
pub(crate) fn label(key: &str) -> String {
    match Collection::holding(key) {
        Some((collection, name, "")) => format!("{}, a {}", name_of(name), collection.noun),
        _ => Setting::of(key).map_or_else(|| key.to_owned(), |(_, label)| label),
    }
}

/// A figure for people to read.
pub(crate) fn written(key: &str, value: &Value, coins: &Coinage) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let Some((setting, _)) = Setting::of(key) else { return plain(value) };
    let items = || value.as_array().into_iter().flatten();
    let said = match setting.kind {
        _ if value.is_null() => Some(setting.otherwise.unwrap_or("none").to_owned()),
        Kind::Number("%") => value.as_i64().map(|percent| format!("{}%", grouped(percent))),
        Kind::Number(unit) => value.as_i64().map(|number| {
            let unit = if number == 1 { unit.trim_end_matches('s') } else { unit };
            format!("{} {unit}", grouped(number)).trim_end().to_owned()
        }),
        Kind::Hour => value.as_i64().map(|hour| format!("{hour:02}:00")),
        Kind::Term => Term::parse(&plain(value), Span::WEEK).ok().map(|term| term.to_string()),
        Kind::Money => value.as_i64().map(|sum| coins.show(Money(sum))),
        Kind::Switch => value.as_bool().map(|is_on| if is_on { "Yes" } else { "No" }.to_owned()),
        Kind::Choice(choices) => {
            choices().into_iter().find(|(key, _)| value == key).map(|(_, label)| label.to_owned())
        }
        Kind::Own(_) if !items().all(Value::is_string) || value.is_object() => None,
        Kind::Numbers | Kind::Own(_) => Some(items().map(plain).join(", ")),
        Kind::Coins => Some(items().map(|coin| plain(&coin["name"])).join(", ")),
        Kind::Text(_) => None,
    };
    said.unwrap_or_else(|| plain(value))
}

impl Rules {
    /// Whether a figure counts in this campaign.
    pub(crate) fn plays_with(&self, key: &str) -> bool {
        let table = key.split('.').next().unwrap_or_default();
        ["month-days", "day", "new-characters"].contains(&table)
            || self.game().tables_in_play().contains(&table)
            || feature_of(key).is_some_and(|feature| self.uses(feature))
    }

    /// The names in one of the rules' tables, in their order.
    pub(crate) fn names_in(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.figure(key)
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(|table| table.keys().map(String::as_str))
    }

    /// The keys of a section's single figures that are in play.
    pub(crate) fn settings(&self, section: Section) -> Vec<String> {
        let in_the_section = |list: &'static [(Section, &[Setting])]| {
            list.iter().filter(move |(home, _)| *home == section).flat_map(|(_, settings)| *settings)
        };
        let lent = in_the_section(lender().settings()).filter(|setting| feature_of(setting.key).is_some());
        let listed =
            in_the_section(catalogue::SETTINGS).chain(in_the_section(self.game().settings())).chain(lent);
        let keys = listed.flat_map(|setting| match setting.key.split_once(".*") {
            Some((table, rest)) => self.names_in(table).map(|name| joined(table, name) + rest).collect(),
            None => vec![setting.key.to_owned()],
        });
        keys.filter(|key| self.plays_with(key)).unique().collect()
    }

    pub(crate) fn collections(&self) -> impl Iterator<Item = &'static Collection> {
        let lent = lender().collections().iter().filter(|collection| feature_of(collection.key).is_some());
        let listed = self.game().collections().iter().chain(catalogue::COLLECTIONS).chain(lent);
        listed.filter(|collection| self.plays_with(collection.key)).unique_by(|collection| collection.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::patch;

    #[test]
    fn every_figure_of_every_game_has_a_label_and_a_section() {
        // The weather has tables of its own on the Travel screen, and the other switches name the game.
        let elsewhere = ["travel.weather", "uses.sheets", "uses.combat", "uses.attributes"];
        let games = Ruleset::ALL.iter().map(|game| game.rules());
        let listed = games
            .flat_map(|rules| Section::ALL.iter().flat_map(|&section| rules.settings(section)))
            .collect_vec();
        let figures_of = |game: &Ruleset| patch::pieces("", game.rules().figure("").unwrap(), |_| false);
        let figures = Ruleset::ALL.iter().flat_map(figures_of).collect_vec();
        for (key, _) in figures.iter().filter(|(_, figure)| !figure.is_object()) {
            let is_editable =
                Setting::of(key).is_some() && (listed.contains(key) || Collection::holding(key).is_some());
            assert!(is_editable || elsewhere.iter().any(|parent| patch::is_within(key, parent)), "{key}");
        }
    }

    #[test]
    fn every_blank_member_is_a_sound_one() {
        for rules in Ruleset::ALL.iter().map(|game| game.rules()) {
            for collection in rules.collections() {
                let added = rules.with(&collection.member("new"), &collection.blank());
                assert_eq!(added.unwrap().changes().len(), 1, "{}", collection.key);
            }
        }
    }
}

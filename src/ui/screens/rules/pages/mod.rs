//! Each table of a game as rows of text, written from the rules in force.

mod characters;
pub(super) mod combat;
mod world;

use serde_json::Value;

use super::Tab;
use crate::campaign::EntryId;
use crate::rules::combat::AttackTable;
use crate::rules::{Feature, Rules, house, patch};
use crate::ui::prelude::*;

/// The `key` of the pages to which a spell can be added.
pub(super) const SPELLS: &str = "spells";

pub(super) struct Page {
    pub(super) shelf: Tab,
    pub(super) title: &'static str,
    /// The list of the rules that its rows are, if they are one.
    pub(super) key: &'static str,
    source: Source,
}

type Writer = fn(&History, &Rules) -> Sheet;

enum Source {
    Book(Writer),
    House(house::Table),
}

#[rustfmt::skip]
const BOOK: [(Tab, &str, Feature, &str, Writer); 19] = [
    (Tab::People, "Races", Feature::Sheets, "races", characters::races),
    (Tab::People, "Classes", Feature::Sheets, "", characters::classes),
    (Tab::People, "Skills", Feature::Sheets, "", characters::skills),
    (Tab::People, "Skill costs", Feature::Sheets, "", characters::skill_costs),
    (Tab::People, "Levels", Feature::Sheets, "", characters::levels),
    (Tab::Gear, "Equipment", Feature::Sheets, "", world::equipment),
    (Tab::Gear, "Materials", Feature::Crafting, "crafting.materials", world::materials),
    (Tab::Gear, "Coins", Feature::Sheets, "", world::coins),
    (Tab::Magic, "Spells", Feature::Sheets, SPELLS, characters::spells),
    (Tab::Magic, "Paths", Feature::Sheets, SPELLS, characters::paths),
    (Tab::Fighting, combat::ATTACKS, Feature::Combat, "", combat::attacks),
    (Tab::Fighting, combat::CRITICALS, Feature::Combat, "", combat::criticals),
    (Tab::Fighting, "Monsters", Feature::Combat, "monsters", combat::monsters),
    (Tab::Fighting, "Hazards", Feature::Combat, "", combat::hazards),
    (Tab::Health, "Wounds", Feature::Healing, "", world::wounds),
    (Tab::Health, "Remedies", Feature::Healing, "", world::remedies),
    (Tab::Health, "Poisons and diseases", Feature::Healing, "illnesses", world::illnesses),
    (Tab::Overland, "Miles a day", Feature::Travel, "travel.terrain", world::terrains),
    (Tab::Overland, "Animals and vehicles", Feature::Travel, "", world::carriers),
];

pub(super) fn in_play(rules: &Rules) -> Vec<Page> {
    let of_the_house = rules.house.iter().flat_map(|house| house.tables()).map(|table| {
        let (shelf, key) = match table.title {
            "Races" => (Tab::People, "house.races"),
            "Classes" => (Tab::People, "house.classes"),
            "Metals" => (Tab::Gear, "house.materials"),
            "Armour" => (Tab::Gear, "house.armour.suits"),
            "Helmets" => (Tab::Gear, "house.armour.helmets"),
            "Shields" => (Tab::Gear, "house.armour.shields"),
            "Weapons" | "Ammunition and strings" | "Extras" | "Coins" => (Tab::Gear, ""),
            "Chance to cast" | "Experience for spells" | "Turning undead" => (Tab::Magic, ""),
            "Attack modes" | "Situations" | "Crossbow rates" => (Tab::Fighting, ""),
            "Hit point states" | "Endurance states" => (Tab::Health, ""),
            _ => (Tab::People, ""),
        };
        Page { shelf, title: table.title, key, source: Source::House(table) }
    });
    let of_the_book = BOOK.into_iter().filter(|&(_, _, feature, ..)| rules.uses(feature));
    of_the_house
        .chain(of_the_book.map(|(shelf, title, _, key, write)| Page {
            shelf,
            title,
            key,
            source: Source::Book(write),
        }))
        .collect()
}

impl Page {
    pub(super) fn write(&self, scene: &Scene<'_>) -> Sheet {
        let rules = scene.history.rules_at(scene.at);
        match &self.source {
            Source::Book(write) => write(scene.history, rules),
            Source::House(table) => {
                let mut members = rules.names_in(self.key).filter(|_| !self.key.is_empty());
                let rows = table.rows.iter().map(|cells| match members.next() {
                    Some(name) => Row::new(cells.clone()).of_member(self.key, name, rules),
                    None => Row::new(cells.clone()),
                });
                Sheet::new("", table.columns.clone(), rows)
            }
        }
    }
}

pub(super) struct Sheet {
    pub(super) note: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    pub(super) cells: Vec<String>,
    lowercase: String,
    pub(super) action: Option<Action>,
    pub(super) is_house_ruled: bool,
}

pub(super) enum Action {
    /// What the rules have at this key.
    Change(String),
    /// One of the book's monsters, as the start of the campaign's own.
    Adapt(String, Value),
    Amend(EntryId),
    Open(&'static AttackTable),
}

impl Sheet {
    fn new(
        note: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            note: note.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// The places of the rows that hold every word of a `query` in lower case.
    pub(super) fn find(&self, query: &str) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(move |&place| {
            query.split_whitespace().all(|word| self.rows[place].lowercase.contains(word))
        })
    }

    /// How well it answers a query: 0 not at all, 1 somewhere in a row, 2 by a row's first words.
    pub(super) fn fit(&self, query: &str) -> u8 {
        self.find(query)
            .map(|place| 1 + u8::from(self.rows[place].lowercase.starts_with(query)))
            .max()
            .unwrap_or(0)
    }
}

impl Row {
    fn new(cells: Vec<String>) -> Self {
        Self { lowercase: cells.join(" ").to_lowercase(), cells, action: None, is_house_ruled: false }
    }

    fn with(self, action: Option<Action>) -> Self {
        Self { action, ..self }
    }

    fn of_member(self, list: &str, name: &str, rules: &Rules) -> Self {
        self.of_key(patch::joined(list, name), rules)
    }

    /// A row that a house rule may change. One that has been is marked, in colour and in words.
    fn of_key(mut self, key: String, rules: &Rules) -> Self {
        let is_house_ruled = rules.way_back(&key).is_some();
        if is_house_ruled {
            self.cells[0].push_str(" (house rule)");
        }
        Self { is_house_ruled, ..Self::new(self.cells).with(Some(Action::Change(key))) }
    }
}

/// A row of cells of any types that can be shown.
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { Row::new(vec![$($cell.to_string()),+]) };
}
use row;

fn or_blank(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}

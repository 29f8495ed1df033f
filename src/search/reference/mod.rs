//! Each table of a game as rows of text, written from the rules in force.

mod characters;
pub(crate) mod combat;
mod rulings;
mod world;

use serde_json::Value;

pub(crate) use self::rulings::rulings;

use crate::campaign::EntryId;
use crate::campaign::History;
use crate::rules::combat::AttackTable;
use crate::rules::{Feature, Rules, house, patch};
use crate::words::keywords;

keywords! {
    /// The parts of the reference. The last two hold no tables.
    Shelf {
        People = "people", "People";
        Gear = "gear", "Gear";
        Magic = "magic", "Magic";
        Fighting = "fighting", "Fighting";
        Health = "health", "Health";
        Overland = "overland", "Overland";
        Rulings = "rulings", "Rulings";
        HouseRules = "house-rules", "House rules";
    }
}

/// The `key` of the pages to which a spell can be added.
pub(crate) const SPELLS: &str = "spells";
const SKILL_COSTS: &str = "Skill costs";

pub(crate) struct Page {
    pub(crate) shelf: Shelf,
    pub(crate) title: &'static str,
    /// The list of the rules that its rows are, if they are one.
    pub(crate) key: &'static str,
    source: Source,
}

type Writer = fn(&History, &Rules) -> Sheet;

enum Source {
    Book(Writer),
    House(house::Table),
}

#[rustfmt::skip]
const BOOK: [(Shelf, &str, Feature, &str, Writer); 19] = [
    (Shelf::People, "Races", Feature::Sheets, "races", characters::races),
    (Shelf::People, "Classes", Feature::Sheets, "", characters::classes),
    (Shelf::People, "Skills", Feature::Sheets, "", characters::skills),
    (Shelf::People, SKILL_COSTS, Feature::Sheets, "", characters::skill_costs),
    (Shelf::People, "Levels", Feature::Sheets, "", characters::levels),
    (Shelf::Gear, "Equipment", Feature::Sheets, "", world::equipment),
    (Shelf::Gear, "Materials", Feature::Crafting, "crafting.materials", world::materials),
    (Shelf::Gear, "Coins", Feature::Sheets, "", world::coins),
    (Shelf::Magic, "Spells", Feature::Sheets, SPELLS, characters::spells),
    (Shelf::Magic, "Paths", Feature::Sheets, SPELLS, characters::paths),
    (Shelf::Fighting, combat::ATTACKS, Feature::Combat, "", combat::attacks),
    (Shelf::Fighting, combat::CRITICALS, Feature::Combat, "", combat::criticals),
    (Shelf::Fighting, "Monsters", Feature::Combat, "monsters", combat::monsters),
    (Shelf::Fighting, "Hazards", Feature::Combat, "", combat::hazards),
    (Shelf::Health, "Wounds", Feature::Healing, "", world::wounds),
    (Shelf::Health, "Remedies", Feature::Healing, "", world::remedies),
    (Shelf::Health, "Poisons and diseases", Feature::Healing, "illnesses", world::illnesses),
    (Shelf::Overland, "Miles a day", Feature::Travel, "travel.terrain", world::terrains),
    (Shelf::Overland, "Animals and vehicles", Feature::Travel, "", world::carriers),
];

pub(crate) fn in_play(rules: &Rules) -> Vec<Page> {
    let of_the_house = rules.house.iter().flat_map(|house| house.tables()).map(|table| {
        let (shelf, key) = match table.title {
            "Races" => (Shelf::People, "house.races"),
            "Classes" => (Shelf::People, "house.classes"),
            "Metals" => (Shelf::Gear, "house.materials"),
            "Armour" => (Shelf::Gear, "house.armour.suits"),
            "Helmets" => (Shelf::Gear, "house.armour.helmets"),
            "Shields" => (Shelf::Gear, "house.armour.shields"),
            "Weapons" | "Ammunition and strings" | "Extras" | "Coins" => (Shelf::Gear, ""),
            "Chance to cast" | "Experience for spells" | "Turning undead" => (Shelf::Magic, ""),
            "Attack modes" | "Situations" | "Crossbow rates" => (Shelf::Fighting, ""),
            "Hit point states" | "Endurance states" => (Shelf::Health, ""),
            _ => (Shelf::People, ""),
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
    /// Whether each row is a thing of its own, named in its first cell.
    pub(crate) fn lists_things(&self) -> bool {
        ![SKILL_COSTS, combat::CRITICALS].contains(&self.title)
    }

    pub(crate) fn write(&self, history: &History, rules: &Rules) -> Sheet {
        match &self.source {
            Source::Book(write) => write(history, rules),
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

pub(crate) struct Sheet {
    pub(crate) note: String,
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) cells: Vec<String>,
    lowercase: String,
    pub(crate) action: Option<RowAction>,
    pub(crate) is_house_ruled: bool,
}

pub(crate) enum RowAction {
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
    pub(crate) fn find(&self, query: &str) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(move |&place| {
            query.split_whitespace().all(|word| self.rows[place].lowercase.contains(word))
        })
    }

    /// How well it answers a query: 0 not at all, 1 somewhere in a row, 2 by a row's first words.
    pub(crate) fn fit(&self, query: &str) -> u8 {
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

    fn with(self, action: Option<RowAction>) -> Self {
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
        Self { is_house_ruled, ..Self::new(self.cells).with(Some(RowAction::Change(key))) }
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

//! Each table of a game as rows of text, written from the rules in force.

mod rulings;
mod world;

use serde_json::Value;

use crate::campaign::facts::Fact;
use crate::campaign::{EntryId, History};
use crate::games::lender;
use crate::rules::{Feature, Rules, patch};
use crate::words::keywords;

pub(crate) use self::rulings::rulings;
pub(crate) use self::world::{coins, levels};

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

pub(crate) struct Page {
    pub(crate) shelf: Shelf,
    pub(crate) title: &'static str,
    /// The list of the rules that its rows are, if they are one.
    pub(crate) key: &'static str,
    lists_things: bool,
    writer: BoxedWriter,
    /// For a page that stands for many tables, which are read one at a time.
    pub(crate) parts: Option<Parts>,
    /// The label of the button that adds to it, and the entry that this begins.
    pub(crate) addition: Option<(&'static str, Fact)>,
}

pub(crate) struct Parts {
    /// What one is called.
    pub(crate) noun: &'static str,
    /// What the button says that leads back to the page itself. Without one, only a search shows that.
    pub(crate) way_back: Option<&'static str>,
    pub(crate) all: Vec<Part>,
}

pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// Tells apart those of one name: the button's text, and its full name.
    pub(crate) variant: Option<(&'static str, String)>,
    pub(crate) write: Box<dyn Fn() -> Sheet + Send + Sync>,
}

type BoxedWriter = Box<dyn Fn(&History, &Rules) -> Sheet + Send + Sync>;
type Writer = fn(&History, &Rules) -> Sheet;

/// The tables of the subjects that a game can borrow.
#[rustfmt::skip]
const BORROWED: &[(Shelf, &str, Feature, &str, Writer)] = &[
    (Shelf::Health, "Wounds", Feature::Healing, "", world::wounds),
    (Shelf::Health, "Remedies", Feature::Healing, "", world::remedies),
    (Shelf::Health, "Poisons and diseases", Feature::Healing, "illnesses", world::illnesses),
    (Shelf::Overland, "Miles a day", Feature::Travel, "travel.terrain", world::terrains),
    (Shelf::Overland, "Animals and vehicles", Feature::Travel, "", world::carriers),
];

pub(crate) fn in_play(rules: &Rules) -> Vec<Page> {
    let mut pages = rules.game().reference(rules);
    pages.extend(lender().lent_reference(rules));
    for &(shelf, title, feature, key, write) in BORROWED {
        if rules.uses(feature) {
            pages.push(Page::new(shelf, title, key, write));
        }
    }
    pages
}

impl Page {
    pub(crate) fn new(
        shelf: Shelf,
        title: &'static str,
        key: &'static str,
        writer: impl Fn(&History, &Rules) -> Sheet + Send + Sync + 'static,
    ) -> Self {
        Self { shelf, title, key, lists_things: true, writer: Box::new(writer), parts: None, addition: None }
    }

    /// For a table whose rows are not worth finding one by one.
    #[must_use]
    pub(crate) fn of_figures(self) -> Self {
        Self { lists_things: false, ..self }
    }

    #[must_use]
    pub(crate) fn in_parts(self, parts: Parts) -> Self {
        Self { parts: Some(parts), ..self }
    }

    #[must_use]
    pub(crate) fn added_to_by(self, label: &'static str, entry: impl Into<Fact>) -> Self {
        Self { addition: Some((label, entry.into())), ..self }
    }

    /// Whether each row is a thing of its own, named in its first cell.
    pub(crate) fn lists_things(&self) -> bool {
        self.lists_things
    }

    pub(crate) fn write(&self, history: &History, rules: &Rules) -> Sheet {
        (self.writer)(history, rules)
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
    /// One of the page's parts, by its place.
    Open(usize),
}

impl Sheet {
    pub(crate) fn new(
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
    pub(crate) fn new(cells: Vec<String>) -> Self {
        Self { lowercase: cells.join(" ").to_lowercase(), cells, action: None, is_house_ruled: false }
    }

    pub(crate) fn with(self, action: Option<RowAction>) -> Self {
        Self { action, ..self }
    }

    pub(crate) fn of_member(self, list: &str, name: &str, rules: &Rules) -> Self {
        self.of_key(patch::joined(list, name), rules)
    }

    /// A row that a house rule may change. One that has been is marked, in colour and in words.
    pub(crate) fn of_key(mut self, key: String, rules: &Rules) -> Self {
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
pub(crate) use row;

pub(crate) fn or_blank(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}

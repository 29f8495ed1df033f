//! Rosters, session logs and tables from CSV, xlsx and ods: read the sheet, match its columns, draft
//! the entries.

mod cells;
mod league;
mod matching;
mod ods;
mod roster;
mod row;
mod separated;
mod sessions;
mod sheet;
mod table;
mod workbook;
mod xlsx;

use itertools::Itertools;

pub(crate) use self::cells::DateOrder;
pub(super) use self::league::LeagueLog;
pub(crate) use self::matching::Matching;
pub(super) use self::sheet::LARGEST_FILE;
pub(crate) use self::sheet::Sheet;
pub(super) use self::table::is_a_table;
pub(super) use self::workbook::recognises as is_a_workbook;
use crate::games::Ruleset;
use crate::words::{Keyword, keywords};

keywords! {
    /// What a sheet's rows are.
    Records {
        Characters = "characters", "Characters";
        Sessions = "sessions", "Sessions";
        Table = "table", "Table";
    }
}

/// Something that a column can hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Field {
    /// Its name in a command.
    key: &'static str,
    pub(crate) label: &'static str,
    other_headings: &'static [&'static str],
}

impl Field {
    /// Any number of columns may be kept under their own headings.
    const KEPT: Self = Self::new("field", "Kept as it is", &[]);

    const fn new(key: &'static str, label: &'static str, other_headings: &'static [&'static str]) -> Self {
        Self { key, label, other_headings }
    }

    /// 0 for its own name, more for a looser one.
    fn distance(&self, heading: &str) -> Option<usize> {
        /// No heading that is known is longer, and a cell may be of any length.
        const LONGEST: usize = 60;
        fn bare(text: &str) -> impl Iterator<Item = char> {
            let before_unit = text.chars().take(LONGEST).take_while(|c| !matches!(c, '(' | '['));
            before_unit.filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        [self.key, self.label].iter().chain(self.other_headings).position(|name| bare(name).eq(bare(heading)))
    }
}

impl Records {
    /// The first is the one that no sheet can do without.
    fn fields(self, game: Ruleset) -> Vec<Field> {
        match self {
            Self::Characters => roster::fields(game),
            Self::Sessions => sessions::FIELDS.into(),
            Self::Table => table::FIELDS.into(),
        }
    }

    /// How many of its fields, in any game, these are the headings of.
    pub(super) fn known(self, headings: &[String]) -> usize {
        let fields = Ruleset::ALL.iter().flat_map(|&game| self.fields(game)).unique_by(|field| field.key);
        fields.filter(|field| headings.iter().any(|heading| field.distance(heading).is_some())).count()
    }

    fn has_its_first_field(self, headings: &[String]) -> bool {
        let first = self.fields(Ruleset::default())[0];
        headings.iter().any(|heading| first.distance(heading).is_some())
    }
}

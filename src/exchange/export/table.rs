//! Rows under headings, and how they are written as CSV.

use itertools::Itertools;

use crate::rules::travel::Miles;

pub(super) struct Table {
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// It is set to the right, and a spreadsheet may take it for a number.
    pub(super) is_figure: bool,
}

/// A row of anything that makes a [`Cell`].
macro_rules! row {
    ($($cell:expr),+ $(,)?) => { vec![$($crate::exchange::export::table::Cell::from($cell)),+] };
}
pub(super) use row;

impl Table {
    pub(super) fn new<'a>(
        headings: impl IntoIterator<Item = &'a str>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self { headings: headings.into_iter().map(str::to_owned).collect(), rows: rows.into_iter().collect() }
    }

    /// Drops the columns that hold nothing.
    pub(super) fn trimmed(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column].text.is_empty()) {
                self.headings.remove(column);
                for row in &mut self.rows {
                    row.remove(column);
                }
            }
        }
        self
    }

    pub(super) fn holds_figures(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row[column].is_figure)
    }

    /// With a byte-order mark, without which Excel misreads names beyond ASCII.
    pub(super) fn csv(&self) -> Vec<u8> {
        let headings: Vec<_> = self.headings.iter().map(Cell::from).collect();
        let mut text = String::from('\u{feff}');
        for row in [&headings].into_iter().chain(&self.rows) {
            text += &row.iter().map(Cell::guarded).join(",");
            text.push('\n');
        }
        text.into_bytes()
    }
}

impl Cell {
    pub(super) fn figure(text: String) -> Self {
        Self { text, is_figure: true }
    }

    /// All text is quoted, as a spreadsheet may split at semicolons and tabs too. An apostrophe
    /// keeps it from running the text as a formula.
    fn guarded(&self) -> String {
        if self.text.is_empty() || self.is_figure && !self.text.contains([',', '"']) {
            return self.text.clone();
        }
        let guard = if looks_like_a_formula(&self.text) { "'" } else { "" };
        format!("\"{guard}{}\"", self.text.replace('"', "\"\""))
    }
}

/// A cell as it was before it was guarded.
pub(in crate::exchange) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_a_formula(rest)).unwrap_or(text)
}

/// Apostrophes of the text's own are looked past, so that guarding can be undone.
fn looks_like_a_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, is_figure: false }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Cell {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<i64> for Cell {
    fn from(number: i64) -> Self {
        Self::figure(number.to_string())
    }
}

impl From<Miles> for Cell {
    fn from(miles: Miles) -> Self {
        Self::figure(miles.to_string().replace(',', ""))
    }
}

impl From<bool> for Cell {
    fn from(holds: bool) -> Self {
        if holds { "yes" } else { "" }.into()
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map(Into::into).unwrap_or_default()
    }
}

//! One row, whose cells are reached by their fields' keys.

use super::sheet::{Line, letters};
use super::{Field, Matching, Sheet, cells};
use crate::exchange::plan::Problems;
use crate::refusal::{Refusal, Result};
use crate::words::count;

pub(super) struct Row<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) matching: &'a Matching,
    pub(super) line: &'a Line,
}

impl<'a> Row<'a> {
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.line.cells.get(self.matching.column(key)?).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// A cell that is empty, or holds a mark for nothing, gives `None`.
    pub(super) fn read<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let text = self.text(key).filter(|text| !cells::means_nothing(text));
        text.map(read).transpose().map_err(|refusal| self.refusal(key, refusal.cause))
    }

    pub(super) fn number(&self, key: &str) -> Result<Option<i64>> {
        self.read(key, |text| cells::number(text, self.sheet.has_decimal_comma))
    }

    /// The column and the text of each cell that is kept as it is.
    pub(super) fn kept(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let cells = self.line.cells.iter().zip(&self.matching.columns).enumerate();
        let kept = cells.filter(|(_, (text, field))| **field == Some(Field::KEPT) && !text.is_empty());
        kept.map(|(column, (text, _))| (column, text.as_str()))
    }

    /// Whether its cell is the one of the row above, merged.
    pub(super) fn continues(&self, key: &str) -> bool {
        self.matching.column(key).is_some_and(|column| self.line.continued.contains(&column))
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.line.is_hidden || self.sheet.is_hidden
    }

    /// Any mark but a plain no is taken for a yes.
    pub(super) fn is_secret(&self) -> bool {
        self.is_hidden() || self.read("secret", cells::yes_or_no).map_or(true, |secret| secret == Some(true))
    }

    pub(super) fn refusal(&self, key: &str, cause: impl std::fmt::Display) -> Refusal {
        match self.matching.column(key) {
            Some(column) => self.refusal_at(column, cause),
            None => Refusal::new(format!("row {}: {key}: {cause}", self.line.number)),
        }
    }

    fn refusal_at(&self, column: usize, cause: impl std::fmt::Display) -> Refusal {
        Refusal::new(format!("row {}, column {}: {cause}", self.line.number, self.sheet.column_name(column)))
    }

    /// A command's refusal, with the cell that it is about.
    pub(super) fn placed(&self, refusal: Refusal) -> Refusal {
        match refusal.field {
            Some(key) => self.refusal(key, refusal.cause),
            None => refusal.in_context(format!("row {}", self.line.number)),
        }
    }

    pub(super) fn is_a_total(&self) -> bool {
        self.line.is_a_total()
    }

    /// Cells beyond the headings mean that a separator stands unquoted in one of them. A formula
    /// that failed is no value to store.
    pub(super) fn is_sound(&self, problems: &mut Problems) -> bool {
        let (number, cells, headings) = (self.line.number, &self.line.cells, self.matching.columns.len());
        if cells.len() > headings {
            problems.add(Refusal::new(format!(
                "row {number}: it has {} cells under {}: put quotes around a cell that holds the separator",
                cells.len(),
                count(headings as i64, "heading")
            )));
            return false;
        }
        let mut is_sound = true;
        for (column, cell) in
            cells.iter().enumerate().filter(|&(column, _)| self.matching.columns[column].is_some())
        {
            if let Some(fault) = cells::fault(cell) {
                problems.add(self.refusal_at(column, format!("cell {}{number} {fault}", letters(column))));
                is_sound = false;
            }
        }
        is_sound
    }
}

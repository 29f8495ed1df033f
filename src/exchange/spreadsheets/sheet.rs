//! A file as headings and rows of text, whatever stands above its header.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::Path;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Records, separated, workbook};
use crate::exchange::export::unguarded;
use crate::exchange::{Progress, unread};
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::words::{grouped, same_name};

pub(in crate::exchange) const LARGEST_FILE: usize = 16 << 20;
pub(super) const MOST_ROWS: usize = 20_000;
pub(super) const MOST_COLUMNS: usize = 256;
const ROWS_SEARCHED_FOR_THE_HEADER: usize = 30;

/// A row that holds anything, without the empty cells at its end.
#[derive(Debug, Clone, Default)]
pub(in crate::exchange) struct Line {
    pub(in crate::exchange) number: usize,
    pub(in crate::exchange) cells: Vec<String>,
    pub(super) is_hidden: bool,
    /// The columns in which it shares a merged cell with the row above.
    pub(super) continued: Vec<usize>,
}

impl Line {
    pub(super) fn is_a_total(&self) -> bool {
        let first = self.cells.iter().find(|cell| !cell.is_empty());
        first.is_some_and(|cell| {
            ["total", "totals", "sum"].contains(&cell.to_lowercase().trim_end_matches(':'))
        })
    }
}

/// A cell that spans rows, by their numbers.
#[derive(Debug, Clone)]
pub(super) struct Merged {
    pub(super) rows: RangeInclusive<usize>,
    pub(super) column: usize,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Sheet {
    /// A worksheet's own; empty for CSV.
    pub(crate) name: String,
    pub(super) file_stem: String,
    pub(crate) headings: Vec<String>,
    pub(in crate::exchange) lines: Vec<Line>,
    /// Which of the lines holds the headings, if any does.
    pub(super) header: Option<usize>,
    pub(super) is_hidden: bool,
    pub(super) hidden_columns: BTreeSet<usize>,
    pub(super) merged: Vec<Merged>,
    /// Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    pub(super) has_decimal_comma: bool,
    /// A file that is not Unicode does not say what its bytes beyond ASCII mean.
    pub(super) has_guessed_accents: bool,
}

impl Sheet {
    /// A file's sheets, of which there is at least one. The first visible one that fits comes first.
    pub(crate) fn read_all(path: &Path, records: Records, progress: &Progress) -> Result<Vec<Self>> {
        progress.begin("Reading the file");
        let sheets = Self::all_in(&files::read(path, LARGEST_FILE)?, records, progress);
        let mut sheets = sheets.map_err(|refusal| refusal.in_context(path.display()))?;
        for sheet in &mut sheets {
            sheet.file_stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
        Ok(sheets)
    }

    pub(crate) fn all_in(bytes: &[u8], records: Records, progress: &Progress) -> Result<Vec<Self>> {
        unread::check_bytes(bytes)?;
        let mut sheets = match workbook::recognises(bytes) {
            true => workbook::read(bytes, records, progress)?,
            false => vec![separated::read(bytes, records)?],
        };
        sheets.retain(|sheet| !sheet.lines.is_empty());
        sheets.sort_by_cached_key(|sheet| (sheet.is_hidden, !sheet.fits(records)));
        if sheets.is_empty() { Err(Refusal::new("the file is empty")) } else { Ok(sheets) }
    }

    /// Whether it has rows, and the heading that `records` cannot do without.
    pub(in crate::exchange) fn fits(&self, records: Records) -> bool {
        records.has_its_first_field(&self.headings) && self.rows().next().is_some()
    }

    /// The header is the early row with the most known headings, or failing that the most cells.
    pub(super) fn find_header(&mut self, records: Records) {
        let rank = |line: &Line| match records.known(&line.cells) {
            0 => (0, line.cells.iter().filter(|cell| !cell.is_empty()).count()),
            known => (known, 0),
        };
        let early = self.lines.iter().take(ROWS_SEARCHED_FOR_THE_HEADER);
        self.header = early.position_min_by_key(|line| Reverse(rank(line)));
        self.headings = self.header.map(|header| self.lines[header].cells.clone()).unwrap_or_default();
    }

    /// The same with its first row, and any above that, read as the others are.
    pub(crate) fn without_headings(&self) -> Self {
        let mut sheet = Self { header: None, ..self.clone() };
        sheet.headings = vec![String::new(); sheet.widest_row()];
        sheet
    }

    pub(crate) fn has_headings(&self) -> bool {
        self.header.is_some()
    }

    /// The number of the row of headings, or else of the first.
    pub(super) fn first_row(&self) -> usize {
        self.lines.get(self.header.unwrap_or(0)).map_or(1, |line| line.number)
    }

    /// Those below the headings, but for ruled lines and the header again, as in logs pasted together.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Line> + Clone {
        let header = self.header.map_or(&[][..], |header| &self.lines[header].cells);
        let is_ruled = |cell: &String| cell.chars().all(|c| "-=_`:".contains(c));
        self.lines[self.header.map_or(0, |header| header + 1)..].iter().filter(
            move |Line { cells, .. }| {
                let is_the_header =
                    cells.len() == header.len() && cells.iter().zip(header).all(|(a, b)| same_name(a, b));
                !is_the_header && !cells.iter().all(is_ruled)
            },
        )
    }

    /// The cells of a column that hold anything.
    pub(super) fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        let cells = self.rows().filter_map(move |line| line.cells.get(column));
        cells.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// `B (Level)`
    pub(crate) fn column_name(&self, column: usize) -> String {
        match self.headings[column].chars().take(40).collect::<String>().as_str() {
            "" => letters(column),
            heading => format!("{} ({heading})", letters(column)),
        }
    }

    /// Its heading, or `Column B`.
    pub(super) fn heading(&self, column: usize) -> String {
        match self.headings[column].as_str() {
            "" => format!("Column {}", letters(column)),
            heading => heading.to_owned(),
        }
    }

    pub(super) fn column_headed(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| same_name(heading, name))
    }

    /// By its heading or its letter.
    pub(super) fn column_called(&self, name: &str) -> Result<usize> {
        (self.column_headed(name))
            .or_else(|| (0..self.headings.len()).find(|&column| same_name(&letters(column), name)))
            .ok_or_else(|| Refusal::not_among("heading", name, self.headings.iter().map(String::as_str)))
    }

    /// The first few cells of a column that hold anything.
    pub(crate) fn examples(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows().take(50).filter_map(move |line| line.cells.get(column)?.lines().next()).take(3)
    }

    pub(super) fn widest_row(&self) -> usize {
        self.rows().map(|line| line.cells.len()).max().unwrap_or(0)
    }
}

pub(super) fn letters(column: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column % 26)]).collect()
}

pub(super) fn check_length(rows: usize) -> Result<()> {
    if rows > MOST_ROWS + 1 {
        return Err(Refusal::new(format!(
            "it has too many rows: the limit is {}",
            grouped(MOST_ROWS as i64)
        )));
    }
    Ok(())
}

pub(super) fn tidy(cell: &str) -> String {
    let cell =
        unguarded(cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'));
    cell.replace("\r\n", "\n").replace('\u{a0}', " ").nfc().collect()
}

//! What xlsx and ods share: a zip of XML, read cell by cell, as one stray cell far out would make a
//! worksheet's rectangle vast.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::ops::RangeInclusive;

use zip::ZipArchive;

use super::sheet::{Line, MOST_COLUMNS, Sheet, check_length, tidy};
use super::{Records, ods, xlsx};
use crate::exchange::Progress;
use crate::files;
use crate::refusal::{Refusal, Result, at_most};

const MOST_UNPACKED: usize = 64 << 20;
/// Over all its worksheets. A cell that is merged or repeated counts each time.
const MOST_TEXT: usize = 64 << 20;
const MOST_CELLS: usize = 5_200_000;

pub(super) struct Parts<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub(in crate::exchange) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(format!("this is no sound xlsx or ods workbook: save it as one, or as CSV ({error})"))
}

pub(super) fn read(bytes: &[u8], records: Records, progress: &Progress) -> Result<Vec<Sheet>> {
    let mut parts = Parts(ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?);
    parts.check_size(progress)?;
    let mut book = Book { records, progress, sheets: Vec::new(), lines: BTreeMap::new(), text: 0, cells: 0 };
    match parts.0.index_for_name("content.xml") {
        Some(_) => ods::read(&parts.text("content.xml")?, &mut book)?,
        None => xlsx::read(bytes, &mut parts, &mut book)?,
    }
    Ok(book.sheets)
}

impl Parts<'_> {
    /// By unpacking them, since the sizes that a zip declares may be false.
    fn check_size(&mut self, progress: &Progress) -> Result<()> {
        let (mut left, count) = (MOST_UNPACKED as u64, self.0.len());
        for index in 0..count {
            progress.step("Unpacking", index, count)?;
            let part = self.0.by_index(index).map_err(unreadable)?;
            let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(unreadable)?;
            left = left.checked_sub(size).ok_or_else(|| {
                Refusal::new(format!(
                    "it is too large once unpacked: the limit is {} MiB",
                    MOST_UNPACKED >> 20
                ))
            })?;
        }
        Ok(())
    }

    pub(super) fn text(&mut self, name: &str) -> Result<String> {
        files::text(&files::read_from(self.0.by_name(name).map_err(unreadable)?, MOST_UNPACKED)?)
    }
}

/// The worksheets so far, and the cells of the one that is being read.
pub(super) struct Book<'a> {
    records: Records,
    progress: &'a Progress,
    sheets: Vec<Sheet>,
    lines: BTreeMap<usize, Line>,
    text: usize,
    cells: usize,
}

impl Book<'_> {
    /// Rows count from 1, and columns from 0.
    pub(super) fn put(&mut self, number: usize, column: usize, text: &str) -> Result<()> {
        let text = tidy(text);
        if text.is_empty() {
            return Ok(());
        }
        self.progress.check()?;
        at_most("columns", column.saturating_add(1), MOST_COLUMNS)?;
        let line = self.lines.entry(number).or_insert_with(|| Line { number, ..Line::default() });
        let width = line.cells.len().max(column + 1);
        self.text += text.len();
        self.cells += (width - line.cells.len()).max(1);
        line.cells.resize(width, String::new());
        line.cells[column] = text;
        at_most("bytes of text", self.text, MOST_TEXT)?;
        at_most("cells", self.cells, MOST_CELLS)?;
        check_length(self.lines.len())
    }

    pub(super) fn hide(&mut self, rows: RangeInclusive<usize>) {
        for (_, line) in self.lines.range_mut(rows) {
            line.is_hidden = true;
        }
    }

    /// Gives a worksheet the cells that were put. A merged cell counts for each of its rows.
    pub(super) fn finish(&mut self, mut sheet: Sheet) -> Result<()> {
        sheet.lines = self.lines.values().take(100).cloned().collect();
        sheet.find_header(self.records);
        let header = sheet.first_row();
        for merged in
            std::mem::take(&mut sheet.merged).into_iter().filter(|merged| *merged.rows.start() > header)
        {
            let mut spanned = self.lines.range(merged.rows.clone());
            let first = spanned.next().filter(|(number, _)| *number == merged.rows.start());
            let Some(text) = first.and_then(|(_, line)| line.cells.get(merged.column)).cloned() else {
                continue;
            };
            let below: Vec<_> = spanned.map(|(&number, _)| number).filter(|_| !text.is_empty()).collect();
            for number in below {
                self.put(number, merged.column, &text)?;
                self.lines.entry(number).or_default().continued.push(merged.column);
            }
        }
        sheet.lines = std::mem::take(&mut self.lines).into_values().collect();
        // Here a cell without a heading is a remark at the side, never a slipped separator.
        sheet.headings.resize(sheet.headings.len().max(sheet.widest_row()), String::new());
        self.sheets.push(sheet);
        at_most("worksheets", self.sheets.len(), 1000)
    }
}

//! LibreOffice's workbooks. A run of like rows or cells is written once with its count, which may
//! be vast, so it is read here and not through calamine, which would make them all.

use std::collections::HashSet;

use super::cells::UNSAVED_FORMULA;
use super::sheet::{MOST_COLUMNS, Merged, Sheet};
use super::workbook::Book;
use crate::exchange::xml::{self, Attributes, Piece};
use crate::refusal::Result;

#[derive(Default)]
struct Reader {
    /// The style that is being defined, and those that hide a worksheet.
    style: String,
    hiding_styles: HashSet<String>,
    sheet: Sheet,
    /// The rows that are done, and how many this one stands for.
    rows: (usize, usize),
    is_row_hidden: bool,
    column: usize,
    cell: Option<Cell>,
    /// Within a comment on a cell, whose words are not the cell's.
    is_in_a_comment: bool,
}

#[derive(Default)]
struct Cell {
    repeats: usize,
    /// What a number or date is, however it is shown.
    value: String,
    shown: String,
    paragraphs: usize,
    is_in_a_paragraph: bool,
    has_no_result: bool,
}

pub(super) fn read(content: &str, book: &mut Book<'_>) -> Result<()> {
    let mut reader = Reader::default();
    xml::read(content, |piece| {
        match piece {
            Piece::Open(name, attributes) => reader.open(name, attributes),
            Piece::Text(text) => reader.write(text),
            Piece::Close(name) => {
                return reader.close(name, book).map_err(|refusal| refusal.in_context(&reader.sheet.name));
            }
        }
        Ok(())
    })
}

impl Reader {
    fn open(&mut self, name: &str, attributes: Attributes<'_>) {
        let count = |name| attributes.number::<u32>(name).unwrap_or(1).max(1) as usize;
        let is_hidden = || matches!(attributes.text("visibility").as_str(), "collapse" | "filter");
        match name {
            "style" => self.style = attributes.text("name"),
            "table-properties" if attributes.text("display") == "false" => {
                self.hiding_styles.insert(self.style.clone());
            }
            "table" => {
                let is_hidden = self.hiding_styles.contains(&attributes.text("style-name"));
                self.sheet = Sheet { name: attributes.text("name"), is_hidden, ..Sheet::default() };
                (self.rows, self.column) = ((0, 0), 0);
            }
            "table-column" => {
                let end = self.column + count("number-columns-repeated");
                if is_hidden() {
                    self.sheet.hidden_columns.extend(self.column..end.min(MOST_COLUMNS));
                }
                self.column = end;
            }
            "table-row" => {
                (self.rows.1, self.is_row_hidden, self.column) =
                    (count("number-rows-repeated"), is_hidden(), 0)
            }
            "table-cell" | "covered-table-cell" => {
                let (first, spanned) = (self.rows.0 + 1, count("number-rows-spanned"));
                if spanned > 1 {
                    self.sheet.merged.push(Merged { rows: first..=first + spanned - 1, column: self.column });
                }
                self.cell = Some(Cell { repeats: count("number-columns-repeated"), ..Cell::of(attributes) });
            }
            "annotation" => self.is_in_a_comment = true,
            "p" if !self.is_in_a_comment => {
                if let Some(cell) = &mut self.cell {
                    cell.shown.push_str(if cell.paragraphs > 0 { "\n" } else { "" });
                    (cell.paragraphs, cell.is_in_a_paragraph) = (cell.paragraphs + 1, true);
                }
            }
            "s" => self.write(&" ".repeat(count("c").min(8))),
            "tab" => self.write("\t"),
            "line-break" => self.write("\n"),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|cell| cell.is_in_a_paragraph) {
            cell.shown.push_str(text);
        }
    }

    fn close(&mut self, name: &str, book: &mut Book<'_>) -> Result<()> {
        let rows = self.rows.0 + 1..=self.rows.0 + self.rows.1.max(1);
        match (name, &mut self.cell) {
            ("annotation", _) => self.is_in_a_comment = false,
            ("p", Some(cell)) => cell.is_in_a_paragraph = false,
            ("table-cell" | "covered-table-cell", Some(cell)) => {
                let columns = self.column..self.column + cell.repeats;
                let text = super::sheet::tidy(cell.text());
                if !text.is_empty() {
                    for (row, column) in itertools::iproduct!(rows, columns.clone()) {
                        book.put(row, column, &text)?;
                    }
                }
                (self.column, self.cell) = (columns.end, None);
            }
            ("table-row", _) => {
                self.rows = (*rows.end(), 0);
                if self.is_row_hidden {
                    book.hide(rows);
                }
            }
            ("table", _) => book.finish(std::mem::take(&mut self.sheet))?,
            _ => {}
        }
        Ok(())
    }
}

impl Cell {
    fn of(attributes: Attributes<'_>) -> Self {
        let kind = attributes.text("value-type");
        let value = match kind.as_str() {
            "float" => attributes.text("value"),
            "boolean" => attributes.text("boolean-value"),
            "date" => attributes.text("date-value").trim_end_matches("T00:00:00").replace('T', " "),
            _ => String::new(),
        };
        Self {
            value,
            has_no_result: kind.is_empty() && !attributes.text("formula").is_empty(),
            ..Self::default()
        }
    }

    fn text(&self) -> &str {
        match self.shown.as_str() {
            // A formula that fails has the value 0, and shows its error.
            shown if super::cells::fault(shown).is_some() => shown,
            "" if self.has_no_result && self.paragraphs == 0 => UNSAVED_FORMULA,
            shown if self.value.is_empty() => shown,
            _ => &self.value,
        }
    }
}

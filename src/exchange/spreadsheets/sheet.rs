//! A file as headings and rows of text, whatever separates its cells and stands above its header.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Matching, Records};
use crate::exchange::Progress;
use crate::exchange::export::unguarded;
use crate::files;
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result, at_most};
use crate::words::{Keyword, grouped, same_name};

const LARGEST_FILE: usize = 16 << 20;
const MOST_ROWS: usize = 20_000;
const MOST_COLUMNS: usize = 256;
/// For a workbook, whose text is packed.
const MOST_TEXT: usize = 64 << 20;
const MOST_UNPACKED: u128 = 128 << 20;
const ROWS_SEARCHED_FOR_THE_HEADER: usize = 30;

/// Rows that hold anything, with their numbers, each without the empty cells at its end.
type Rows = Vec<(usize, Vec<String>)>;

#[derive(Debug)]
pub(crate) struct Sheet {
    /// A worksheet's own; empty for CSV.
    pub(crate) name: String,
    pub(crate) headings: Vec<String>,
    pub(super) header_row: usize,
    pub(super) rows: Rows,
    /// Spreadsheets separate cells with semicolons where the comma is the decimal mark.
    pub(super) has_decimal_comma: bool,
    /// A file that is not Unicode does not say what its bytes beyond ASCII mean.
    pub(super) has_guessed_accents: bool,
}

impl Sheet {
    /// A file's sheets, of which there is at least one, the likeliest to hold `records` first.
    pub(crate) fn read_all(path: &Path, records: Records, progress: &Progress) -> Result<Vec<Self>> {
        progress.begin("Reading the file");
        let bytes = files::read(path, LARGEST_FILE)?;
        let sheets = match bytes[..] {
            [b'P', b'K', 3, 4, ..] => workbook(&bytes, records),
            [0xD0, 0xCF, ..] => Err(Refusal::new(
                "this workbook is of the old kind, or has a password: save it as xlsx or CSV",
            )),
            _ => decoded(&bytes).and_then(|(text, encoding)| {
                let has_guessed_accents = encoding.output_encoding() != encoding_rs::UTF_8;
                Ok(Vec::from_iter(
                    separated(&text, records)?.map(|sheet| Self { has_guessed_accents, ..sheet }),
                ))
            }),
        };
        let sheets = sheets.and_then(|sheets| match sheets.is_empty() {
            true => Err(Refusal::new("the file is empty")),
            false => Ok(sheets
                .into_iter()
                .sorted_by_cached_key(|sheet| Reverse(known(&sheet.headings, records)))
                .collect()),
        });
        sheets.map_err(|refusal| refusal.in_context(path.display()))
    }

    /// The header is the early row with the most known headings, or failing that the most cells.
    fn of(name: &str, mut rows: Rows, records: Records) -> Option<Self> {
        let rank = |cells: &[String]| match known(cells, records) {
            0 => (0, cells.iter().filter(|cell| !cell.is_empty()).count()),
            known => (known, 0),
        };
        let header = rows
            .iter()
            .take(ROWS_SEARCHED_FOR_THE_HEADER)
            .position_min_by_key(|(_, cells)| Reverse(rank(cells)))?;
        let (header_row, headings) = rows.drain(..=header).next_back()?;
        rows.retain(|(_, cells)| !cells.iter().all(|cell| is_a_ruled_line(cell)));
        // Logs pasted together repeat the header.
        rows.retain(|(_, cells)| {
            !itertools::equal(
                cells.iter().map(|cell| cell.to_lowercase()),
                headings.iter().map(|cell| cell.to_lowercase()),
            )
        });
        Some(Self {
            name: name.to_owned(),
            headings,
            header_row,
            rows,
            has_decimal_comma: false,
            has_guessed_accents: false,
        })
    }

    /// `B (Level)`
    pub(crate) fn column_name(&self, column: usize) -> String {
        match self.headings[column].chars().take(40).collect::<String>().as_str() {
            "" => letters(column),
            heading => format!("{} ({heading})", letters(column)),
        }
    }

    /// By its heading or its letter.
    pub(super) fn column_called(&self, name: &str) -> Result<usize> {
        (self.headings.iter().position(|heading| same_name(heading, name)))
            .or_else(|| (0..self.headings.len()).find(|&column| same_name(&letters(column), name)))
            .ok_or_else(|| Refusal::not_among("heading", name, self.headings.iter().map(String::as_str)))
    }

    /// The first few cells of a column that hold anything.
    pub(crate) fn examples(&self, column: usize) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().take(50).filter_map(move |(_, cells)| cells.get(column)?.lines().next());
        cells.take(3)
    }

    fn widest_row(&self) -> usize {
        self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0)
    }
}

fn known(headings: &[String], records: Records) -> usize {
    let columns =
        Ruleset::ALL.iter().flat_map(|&game| Matching::by_headings(records, game, headings).columns);
    columns.flatten().map(|field| field.key).unique().count()
}

fn is_a_ruled_line(cell: &str) -> bool {
    cell.chars().all(|c| "-=_`".contains(c))
}

fn letters(column: usize) -> String {
    let letter = |index: usize| char::from(b'A' + index as u8);
    (column / 26).checked_sub(1).map(letter).into_iter().chain([letter(column % 26)]).collect()
}

fn add_row(rows: &mut Rows, number: usize, mut cells: Vec<String>) -> Result<()> {
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    let width = at_most("columns", cells.len(), MOST_COLUMNS);
    // The start of a row that is too wide still tells which separator the file has.
    cells.truncate(MOST_COLUMNS);
    rows.extend((!cells.is_empty()).then_some((number, cells)));
    width.map_err(|refusal| refusal.in_context(format!("row {number}"))).and(check_length(rows.len()))
}

fn check_length(rows: usize) -> Result<()> {
    match rows > MOST_ROWS + 1 {
        true => {
            Err(Refusal::new(format!("it has too many rows: the limit is {}", grouped(MOST_ROWS as i64))))
        }
        false => Ok(()),
    }
}

fn tidy(cell: &str) -> String {
    let cell =
        unguarded(cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}'));
    cell.replace("\r\n", "\n").replace('\u{a0}', " ").nfc().collect()
}

/// Unless told otherwise, a spreadsheet saves CSV in its country's old encoding.
fn decoded(bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accents are too little to go by, so the detector is told to expect Western Europe.
    match detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes) {
        (text, encoding, false) if !text.contains('\0') => Ok((text.into_owned(), encoding)),
        _ => Err(Refusal::new("this cannot be read as text: save it as CSV in UTF-8, or as xlsx")),
    }
}

/// The separator is the one under which the header reads best.
fn separated(text: &str, records: Records) -> Result<Option<Sheet>> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let readings = [b',', b';', b'\t', b'|'].map(|separator| {
        let mut rows = Rows::new();
        let outcome = split(&text, separator, &mut rows);
        let sheet =
            Sheet::of("", rows, records).map(|sheet| Sheet { has_decimal_comma: separator == b';', ..sheet });
        (sheet, outcome)
    });
    let rank = |sheet: &Sheet| {
        (known(&sheet.headings, records), sheet.headings.len(), sheet.widest_row() <= sheet.headings.len())
    };
    let best = readings.into_iter().min_by_key(|(sheet, _)| Reverse(sheet.as_ref().map(rank)));
    best.map_or(Ok(None), |(sheet, outcome)| outcome.map(|()| sheet))
}

fn split(text: &str, separator: u8, rows: &mut Rows) -> Result<()> {
    /// A last row that an open quote would swallow. No text that was let in holds it.
    const END: &str = "\0";
    let text = format!("{text}\n{END}");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    for record in reader.records() {
        let record = record.map_err(Refusal::new)?;
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        match record.iter().position(|cell| cell.ends_with(END)) {
            Some(0) if record[0] == *END => {}
            Some(column) => {
                let column = letters(column.min(MOST_COLUMNS));
                return Err(Refusal::new(format!(
                    "row {number}, column {column}: a quotation mark is never closed"
                )));
            }
            None => add_row(rows, number, record.iter().map(tidy).collect())?,
        }
    }
    Ok(())
}

/// Cell by cell, as one stray cell far out would make a worksheet's rectangle vast.
fn workbook(bytes: &[u8], records: Records) -> Result<Vec<Sheet>> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|parts| parts.decompressed_size());
    if unpacked.is_some_and(|size| size > MOST_UNPACKED) {
        return Err(Refusal::new(format!(
            "it is too large once unpacked: the limit is {} MiB",
            MOST_UNPACKED >> 20
        )));
    }
    let unreadable =
        |error| Refusal::new(format!("this is no sound xlsx workbook: save it as xlsx or CSV ({error})"));
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let worksheets =
        book.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let (mut sheets, mut size) = (Vec::new(), 0);
    for name in worksheets.map(|sheet| sheet.name.clone()).collect_vec() {
        let mut cells = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        let mut rows = BTreeMap::<usize, Vec<String>>::new();
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (text, (row, column)) = (written(cell.get_value().clone().into()), cell.get_position());
            if text.is_empty() {
                continue;
            }
            size += text.len();
            at_most("bytes of text", size, MOST_TEXT)
                .and(at_most("columns", column as usize + 1, MOST_COLUMNS))
                .and(check_length(rows.len() + 1))
                .map_err(|refusal| refusal.in_context(&name))?;
            let row = rows.entry(row as usize + 1).or_default();
            row.resize(row.len().max(column as usize + 1), String::new());
            row[column as usize] = text;
        }
        // Here a cell without a heading is a remark at the side, never a slipped separator.
        sheets.extend(Sheet::of(&name, rows.into_iter().collect(), records).map(|mut sheet| {
            sheet.headings.resize(sheet.headings.len().max(sheet.widest_row()), String::new());
            sheet
        }));
    }
    Ok(sheets)
}

fn written(cell: Data) -> String {
    match cell {
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => tidy(&other.to_string()),
    }
}

//! CSV, whatever separates its cells.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::Records;
use super::sheet::{Line, MOST_COLUMNS, Sheet, check_length, letters, tidy};
use crate::refusal::{Refusal, Result, at_most};

/// The separator is the one under which the header reads best.
pub(super) fn read(bytes: &[u8], records: Records) -> Result<Sheet> {
    let (text, encoding) = decoded(bytes)?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let reading = |separator| {
        let mut sheet = Sheet {
            has_decimal_comma: separator == b';',
            has_guessed_accents: encoding.output_encoding() != encoding_rs::UTF_8,
            ..Sheet::default()
        };
        let outcome = split(&text, separator, &mut sheet.lines);
        sheet.find_header(records);
        let is_even = sheet.widest_row() <= sheet.headings.len();
        let split_rows = sheet.lines.iter().filter(|line| line.cells.len() > 1).count();
        let rank = (
            records.known(&sheet.headings),
            split_rows * 2 > sheet.lines.len(),
            sheet.headings.len(),
            is_even,
        );
        (Reverse(rank), outcome.map(|()| sheet))
    };
    let others = [b';', b'\t', b'|'].into_iter().map(reading);
    others.fold(reading(b','), |best, other| if other.0 < best.0 { other } else { best }).1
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

fn split(text: &str, separator: u8, lines: &mut Vec<Line>) -> Result<()> {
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
            None => add_line(lines, number, &record)?,
        }
    }
    Ok(())
}

fn add_line(lines: &mut Vec<Line>, number: usize, record: &csv::StringRecord) -> Result<()> {
    let width = record.len() - record.iter().rev().take_while(|cell| tidy(cell).is_empty()).count();
    if width > 0 {
        // The start of a row that is too wide still tells which separator the file has.
        let cells = record.iter().take(width.min(MOST_COLUMNS)).map(tidy).collect();
        lines.push(Line { number, cells, ..Line::default() });
    }
    at_most("columns", width, MOST_COLUMNS).map_err(|refusal| refusal.in_context(format!("row {number}")))?;
    check_length(lines.len())
}

//! Excel's workbooks.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use itertools::Itertools;

use super::cells::UNSAVED_FORMULA;
use super::sheet::{MOST_COLUMNS, Merged, Sheet};
use super::workbook::{Book, Parts, unreadable};
use crate::calendar::{Moment, Span};
use crate::exchange::xml::{self, Piece};
use crate::refusal::Result;

pub(super) fn read(bytes: &[u8], parts: &mut Parts<'_>, book: &mut Book<'_>) -> Result<()> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let paths = paths_of_sheets(parts)?;
    let worksheets = file.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    // Worksheets that share a part would have it unpacked again and again.
    for about in worksheets.cloned().unique_by(|about| paths.get(&about.name)).collect_vec() {
        let is_hidden = about.visible != SheetVisible::Visible;
        let mut sheet = Sheet { name: about.name.clone(), is_hidden, ..Sheet::default() };
        let mut cells = file.worksheet_cells_reader(&about.name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            let text = match Data::from(cell.value) {
                Data::Empty if cell.formula.is_some() => UNSAVED_FORMULA.to_owned(),
                value => written(&value),
            };
            let put = book.put(cell.pos.0 as usize + 1, cell.pos.1 as usize, &text);
            put.map_err(|refusal| refusal.in_context(&about.name))?;
        }
        drop(cells);
        let merged = file.merge_cells_by_sheet_name(&about.name).map_err(unreadable)?;
        let tall = merged.iter().filter(|area| area.start.0 < area.end.0).map(|area| Merged {
            rows: area.start.0 as usize + 1..=area.end.0 as usize + 1,
            column: area.start.1 as usize,
        });
        sheet.merged = tall.collect();
        if let Some(path) = paths.get(&about.name) {
            mark_hidden(&parts.text(path)?, &mut sheet, book)?;
        }
        book.finish(sheet)?;
    }
    Ok(())
}

/// By the worksheets' names.
fn paths_of_sheets(parts: &mut Parts<'_>) -> Result<HashMap<String, String>> {
    let (mut targets, mut paths) = (HashMap::new(), HashMap::new());
    xml::read(&parts.text("xl/_rels/workbook.xml.rels")?, |piece| {
        if let Piece::Open("Relationship", attributes) = piece {
            let target = attributes.text("Target");
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            targets.insert(attributes.text("Id"), path);
        }
        Ok(())
    })?;
    xml::read(&parts.text("xl/workbook.xml")?, |piece| {
        if let Piece::Open("sheet", attributes) = piece {
            paths.extend(targets.remove(&attributes.text("id")).map(|path| (attributes.text("name"), path)));
        }
        Ok(())
    })?;
    Ok(paths)
}

/// calamine does not tell which rows and columns are hidden.
fn mark_hidden(worksheet: &str, sheet: &mut Sheet, book: &mut Book<'_>) -> Result<()> {
    let mut row = 0_usize;
    xml::read(worksheet, |piece| {
        match piece {
            Piece::Open("row", attributes) => {
                row = attributes.number("r").unwrap_or(row.saturating_add(1));
                if attributes.is_true("hidden") {
                    book.hide(row..=row);
                }
            }
            Piece::Open("col", attributes) if attributes.is_true("hidden") => {
                let [first, last] = ["min", "max"].map(|end| attributes.number(end).unwrap_or(0_usize));
                sheet.hidden_columns.extend(first.saturating_sub(1)..last.min(MOST_COLUMNS));
            }
            _ => {}
        }
        Ok(())
    })
}

fn written(cell: &Data) -> String {
    let Data::DateTime(moment) = cell else { return cell.to_string() };
    let seconds = (moment.as_f64().fract() * Span::DAY.0 as f64).round() as i64;
    let clock = Moment(seconds.clamp(0, Span::DAY.0 - 1)).clock();
    if (0.0..1.0).contains(&moment.as_f64()) {
        return clock;
    }
    if moment.is_duration() {
        return cell.to_string();
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    if seconds == 0 { date } else { format!("{date} {clock}") }
}

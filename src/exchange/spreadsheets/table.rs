//! A table to roll on, with a result to a row.

use itertools::Itertools;

use super::row::Row;
use super::{Field, Records, Sheet};
use crate::campaign::History;
use crate::exchange::Plan;
use crate::exchange::plan::Problems;
use crate::exchange::tables::{Ranged, Table, is_a_die, range};
use crate::refusal::{Refusal, Result};

const RESULT: Field =
    Field::new("result", "Result", &["results", "text", "outcome", "entry", "encounter", "effect"]);
const ROLL: Field = Field::new(
    "roll",
    "Roll",
    &["range", "die", "dice", "number", "d4", "d6", "d8", "d10", "d12", "d20", "d100"],
);
const WEIGHT: Field = Field::new("weight", "Weight", &["chance", "odds"]);
pub(super) const FIELDS: [Field; 3] = [RESULT, ROLL, WEIGHT];

/// Whether it has a column of rolls or of weights, or one that is headed as results.
pub(in crate::exchange) fn is_a_table(sheet: &Sheet) -> bool {
    sheet.fits(Records::Table) || sheet.headings.len() > 1 && numbers_in(sheet).is_some()
}

fn numbers_in(sheet: &Sheet) -> Option<usize> {
    let rows = sheet.rows().count();
    (0..sheet.headings.len())
        .find(|&column| rows > 0 && sheet.column(column).filter_map(range).count() == rows)
}

impl Sheet {
    /// A table's first row is one like the others unless it has a known heading, or words above its rolls.
    pub(crate) fn has_no_table_headings(&self) -> bool {
        let is_above_rolls = numbers_in(self).is_some_and(|column| range(&self.headings[column]).is_none());
        Records::Table.known(&self.headings) == 0 && !is_above_rolls
    }
}

/// Where no heading tells, numbers that rise are the rolls, any others the weights, and the first
/// column of words the results.
pub(super) fn match_by_cells(sheet: &Sheet, columns: &mut [Option<Field>]) {
    if let Some(column) = numbers_in(sheet).filter(|&column| columns[column] == Some(Field::KEPT))
        && columns.len() > 1
        && !columns.iter().flatten().any(|field| [ROLL, WEIGHT].contains(field))
    {
        let numbers = sheet.column(column).filter_map(range).collect_vec();
        let is_of_rolls = is_a_die(&sheet.headings[column])
            || numbers.iter().any(|(first, last)| first != last)
            || numbers.iter().tuple_windows().all(|(above, below)| below.0 == above.1 + 1);
        columns[column] = Some(if is_of_rolls { ROLL } else { WEIGHT });
    }
    let has_words =
        |&column: &usize| columns[column] == Some(Field::KEPT) && sheet.column(column).next().is_some();
    if let Some(column) = (0..columns.len()).find(has_words).filter(|_| !columns.contains(&Some(RESULT))) {
        columns[column] = Some(RESULT);
    }
}

pub(super) fn plan(rows: &[Row<'_>], history: &History, plan: &mut Plan, problems: &mut Problems) {
    let Some(Row { sheet, matching, .. }) = rows.first() else { return };
    let heading = matching.column("roll").map(|column| sheet.headings[column].clone());
    let formula = heading.filter(|heading| is_a_die(heading)).unwrap_or_default();
    let mut table = Table { name: sheet.file_stem.clone(), formula, rows: Vec::new() };
    for row in rows {
        match ranged(row, table.rows.last().map_or(1, |above| above.last + 1)) {
            Ok(ranged) => table.rows.push(ranged),
            Err(refusal) => problems.add(refusal),
        }
    }
    if let Err(refusal) = table.add_to(plan, history) {
        problems.add(refusal);
    }
}

fn ranged(row: &Row<'_>, next: i64) -> Result<Ranged> {
    let unreadable = |text: &str| Refusal::new(format!("\"{text}\" is no roll: write it like 7 or 3-5"));
    let rolls = row.read("roll", |text| range(text).ok_or_else(|| unreadable(text)))?;
    let weight = row.read("weight", |text| {
        super::cells::number(text.trim_end_matches('%'), row.sheet.has_decimal_comma)
    })?;
    let weight = weight.unwrap_or(1);
    if !(0..=1_000_000).contains(&weight) {
        return Err(row.refusal("weight", "must be from 0 to 1,000,000"));
    }
    let (first, last) = rolls.unwrap_or((next, next + weight - 1));
    let result = row.text("result").into_iter().chain(row.kept().map(|(_, text)| text)).join(" · ");
    Ok(Ranged { first, last, result })
}

//! Which column holds what.

use super::roster::is_understood;
use super::row::Row;
use super::{DateOrder, Field, Records, Sheet, roster, sessions, table};
use crate::campaign::History;
use crate::exchange::plan::Problems;
use crate::exchange::{Plan, Progress};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result};
use crate::words::listed;
use crate::words::listed_briefly;

/// How a sheet is to be read.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Matching {
    records: Records,
    /// What a column may hold.
    pub(crate) fields: Vec<Field>,
    /// What each column holds.
    pub(crate) columns: Vec<Option<Field>>,
    /// Left out, the dates themselves must tell.
    pub(crate) dates: Option<DateOrder>,
}

impl Matching {
    /// Each field goes to the heading that is nearest its name, if the cells below suit it. Every
    /// other column is kept as it is.
    pub(crate) fn of(records: Records, game: Ruleset, sheet: &Sheet) -> Self {
        let (mut columns, mut fields) = (vec![Some(Field::KEPT); sheet.headings.len()], records.fields(game));
        for (index, &field) in fields.iter().enumerate() {
            let suits = |&column: &usize| {
                records != Records::Characters || roster::suits(field, sheet.column(column))
            };
            let distance = |column: usize| Some((field.distance(&sheet.headings[column])?, column));
            let free = (0..columns.len()).filter(|&column| columns[column] == Some(Field::KEPT));
            let mut near: Vec<_> = free.filter_map(distance).filter(|(_, column)| suits(column)).collect();
            near.sort_unstable();
            // Two columns of names are for the GM to settle, so both are marked.
            let rivals = near.iter().take_while(|(distance, _)| *distance == near[0].0);
            for &(_, column) in rivals.take(if index == 0 { 2 } else { 1 }) {
                columns[column] = Some(field);
            }
        }
        match records {
            Records::Characters => roster::pass_over_derived(sheet, &mut columns),
            Records::Table => table::match_by_cells(sheet, &mut columns),
            Records::Sessions => {}
        }
        fields.push(Field::KEPT);
        Self { records, fields, columns, dates: None }
    }

    /// With choices such as `Hero=name`; with nothing after the `=`, the column is passed over.
    /// A sheet has no headings if columns are chosen by letter and no heading is known.
    pub(crate) fn typed(
        records: Records,
        game: Ruleset,
        sheet: &mut Sheet,
        choices: &[String],
    ) -> Result<Self> {
        let mut matching = Self::of(records, game, sheet);
        let (mut has_headings, mut chosen) = (choices.is_empty(), Vec::new());
        for choice in choices {
            let (heading, name) =
                choice.rsplit_once('=').ok_or_else(|| Refusal::new("write it like Hero=name"))?;
            let field = matching.fields.iter().find(|field| field.distance(name).is_some()).copied();
            if field.is_none() && !name.trim().is_empty() {
                return Err(Refusal::not_among("field", name, matching.fields.iter().map(|field| field.key)));
            }
            let column = sheet.column_called(heading)?;
            has_headings |=
                sheet.column_headed(heading).is_some() || records.known(&sheet.headings[column..=column]) > 0;
            chosen.push((column, field));
            matching.set(column, field);
        }
        let is_matched_by_heading = |(column, field): (usize, &Option<Field>)| {
            field.is_some_and(|field| field != Field::KEPT)
                && !chosen.iter().any(|&(other, _)| other == column)
        };
        if !has_headings && !matching.columns.iter().enumerate().any(is_matched_by_heading) {
            *sheet = sheet.without_headings();
            matching.columns.resize(sheet.headings.len(), Some(Field::KEPT));
        }
        Ok(matching)
    }

    /// A field is in one column only, so any other that held it is kept as it is.
    pub(crate) fn set(&mut self, column: usize, field: Option<Field>) {
        for other in self.columns.iter_mut().filter(|other| other.is_some() && **other == field) {
            *other = Some(Field::KEPT);
        }
        self.columns[column] = field;
    }

    pub(super) fn column(&self, key: &str) -> Option<usize> {
        self.columns.iter().position(|field| field.is_some_and(|field| field.key == key))
    }

    pub(crate) fn plan(&self, sheet: &Sheet, history: &History, progress: &Progress) -> Result<Plan> {
        self.plan_rows(sheet, history, progress).map_err(|refusal| match sheet.name.as_str() {
            "" => refusal,
            name => refusal.in_context(format!("worksheet “{name}”")),
        })
    }

    fn plan_rows(&self, sheet: &Sheet, history: &History, progress: &Progress) -> Result<Plan> {
        self.check(sheet)?;
        let mut rows: Vec<_> = sheet.rows().map(|line| Row { sheet, matching: self, line }).collect();
        let may_have_a_total = rows.len() > 1 && self.records != Records::Table;
        let total = rows.pop_if(|last| may_have_a_total && last.is_a_total());
        let mut problems = Problems::default();
        rows.retain(|row| row.is_sound(&mut problems));
        let mut plan = Plan::on(history);
        match self.records {
            Records::Characters => roster::plan(&rows, history, progress, &mut plan, &mut problems)?,
            Records::Sessions => sessions::plan(&rows, history, progress, &mut plan, &mut problems)?,
            Records::Table => table::plan(&rows, history, &mut plan, &mut problems),
        }
        problems.refuse()?;
        if let Some(row) = total {
            plan.warnings.push(format!("Row {} was taken for a total, and not read", row.line.number));
        }
        plan.warnings.extend(self.remarks(sheet, &rows, history));
        Ok(plan)
    }

    fn remarks(&self, sheet: &Sheet, rows: &[Row<'_>], history: &History) -> Vec<String> {
        let mut remarks = Vec::new();
        if !sheet.has_headings() && self.records != Records::Table {
            remarks
                .push(format!("Row {} was read like the others, as it holds no heading", sheet.first_row()));
        }
        let mut words = rows.iter().flat_map(|row| &row.line.cells).flat_map(|cell| cell.split_whitespace());
        if let Some(word) = words.find(|word| !word.is_ascii()).filter(|_| sheet.has_guessed_accents) {
            remarks.push(format!(
                "The file is not Unicode. If “{word:.40}” is misspelt, save it as CSV in UTF-8, or as xlsx"
            ));
        }
        let hidden = rows.iter().filter(|row| row.is_hidden()).map(|row| row.line.number);
        let hidden = listed_briefly(hidden);
        if !hidden.is_empty() && self.records != Records::Table {
            remarks.push(format!("Rows that are hidden in the file are for the GM only: {hidden}"));
        }
        let kept = match self.records {
            Records::Characters => "Columns that are kept as the characters’ own fields",
            Records::Sessions => "Columns that are kept in the GM’s notes",
            Records::Table => "Columns that are added to the results",
        };
        for (field, remark) in [(Some(Field::KEPT), kept), (None, "Columns that were not read")] {
            let is_read = |column, text| {
                self.records == Records::Characters
                    && field.is_some()
                    && is_understood(sheet, column, text, history)
            };
            let is_meant = |&column: &usize| {
                self.columns[column] == field && sheet.column(column).any(|text| !is_read(column, text))
            };
            let names =
                listed((0..self.columns.len()).filter(is_meant).map(|column| sheet.column_name(column)));
            if !names.is_empty() {
                remarks.push(format!("{remark}: {names}"));
            }
        }
        remarks
    }

    fn check(&self, sheet: &Sheet) -> Result<()> {
        let refuse = |cause: String| Err(Refusal::new(format!("row {}: {cause}", sheet.first_row())));
        let names = |columns: Vec<usize>| listed(columns.into_iter().map(|column| sheet.column_name(column)));
        let first = self.fields[0];
        let columns: Vec<_> =
            (0..self.columns.len()).filter(|&column| self.columns[column] == Some(first)).collect();
        match columns.len() {
            0 => {
                let all = names((0..self.columns.len().min(12)).collect());
                refuse(format!("no column is headed \"{}\"; the columns are {all}", first.key))
            }
            2.. => refuse(format!("columns {} are both headed \"{}\"", names(columns), first.key)),
            _ if sheet.rows().next().is_none() => refuse("there is nothing below the headings".to_owned()),
            _ => Ok(()),
        }
    }
}

//! Rosters and session logs from CSV and xlsx: read the sheet, match its columns, draft the entries.

mod cells;
mod roster;
mod sessions;
mod sheet;

pub(crate) use self::cells::DateOrder;
pub(crate) use self::sheet::Sheet;
use super::Progress;
use crate::campaign::History;
use crate::campaign::facts::Context;
use crate::daybook::{Command, Daybook, Draft, Outcome};
use crate::games::Ruleset;
use crate::refusal::{Refusal, Result};
use crate::words::{count, keywords, listed};

keywords! {
    /// What a sheet's rows are.
    Records {
        Characters = "characters", "Characters";
        Sessions = "sessions", "Sessions";
    }
}

/// Something that a column can hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Field {
    /// Its name in a command.
    key: &'static str,
    pub(crate) label: &'static str,
    other_headings: &'static [&'static str],
}

impl Field {
    const fn new(key: &'static str, label: &'static str, other_headings: &'static [&'static str]) -> Self {
        Self { key, label, other_headings }
    }

    /// 0 for its own name, more for a looser one.
    fn distance(&self, heading: &str) -> Option<usize> {
        let bare = |text: &str| -> String {
            let before_unit = text.split(['(', '[']).next().unwrap_or_default();
            before_unit.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
        };
        let heading = bare(heading);
        [self.key, self.label].iter().chain(self.other_headings).position(|name| bare(name) == heading)
    }
}

impl Records {
    /// The first is the one that no sheet can do without.
    fn fields(self, game: Ruleset) -> Vec<Field> {
        match self {
            Self::Characters => roster::fields(game),
            Self::Sessions => sessions::FIELDS.into(),
        }
    }

    pub(crate) fn counted(self, number: usize) -> String {
        count(number as i64, if self == Self::Characters { "character" } else { "session" })
    }
}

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

/// The entries that a sheet comes to. Nothing is stored yet.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) drafts: Vec<Draft>,
    pub(crate) warnings: Vec<String>,
}

impl Matching {
    /// Each field goes to the heading that is nearest its name.
    pub(crate) fn by_headings(records: Records, game: Ruleset, headings: &[String]) -> Self {
        let (mut columns, fields) = (vec![None; headings.len()], records.fields(game));
        for &field in &fields {
            let distances: Vec<_> = headings.iter().map(|heading| field.distance(heading)).collect();
            let nearest = distances.iter().flatten().min().copied();
            for (column, _) in
                columns.iter_mut().zip(distances).filter(|(_, each)| each.is_some() && *each == nearest)
            {
                column.get_or_insert(field);
            }
        }
        Self { records, fields, columns, dates: None }
    }

    /// A field is in one column only, so any other that held it is freed.
    pub(crate) fn set(&mut self, column: usize, field: Option<Field>) {
        self.columns.iter_mut().for_each(|other| _ = other.take_if(|other| Some(*other) == field));
        self.columns[column] = field;
    }

    /// The same from text such as `Hero=name`; with nothing after the `=`, the column is passed over.
    pub(crate) fn set_typed(&mut self, typed: &str, sheet: &Sheet) -> Result<()> {
        let (heading, name) =
            typed.rsplit_once('=').ok_or_else(|| Refusal::new("write it like Hero=name"))?;
        let (column, fields) = (sheet.column_called(heading)?, &self.fields);
        let field = fields.iter().find(|field| field.distance(name).is_some()).copied();
        if field.is_none() && !name.trim().is_empty() {
            return Err(Refusal::not_among("field", name, fields.iter().map(|field| field.key)));
        }
        self.set(column, field);
        Ok(())
    }

    pub(crate) fn plan(&self, sheet: &Sheet, history: &History, progress: &Progress) -> Result<Plan> {
        self.check(sheet)?;
        let mut rows: Vec<_> = sheet
            .rows
            .iter()
            .map(|(number, cells)| Row { sheet, matching: self, number: *number, cells })
            .collect();
        let total = rows.pop_if(|last| sheet.rows.len() > 1 && last.is_a_total());
        rows.iter().try_for_each(Row::check_width)?;
        let mut plan = match self.records {
            Records::Characters => roster::plan(&rows, history, progress),
            Records::Sessions => sessions::plan(&rows, history, progress),
        }?;
        plan.warnings
            .extend(total.map(|row| format!("Row {} was taken for a total, and not read", row.number)));
        let accented = rows
            .iter()
            .flat_map(|row| row.cells)
            .flat_map(|cell| cell.split_whitespace())
            .find(|word| !word.is_ascii());
        plan.warnings.extend(accented.filter(|_| sheet.has_guessed_accents).map(|word| {
            format!(
                "The file is not Unicode. If “{word:.40}” is misspelt, save it as CSV in UTF-8, or as xlsx"
            )
        }));
        let is_passed_over = |&column: &usize| {
            self.columns[column].is_none()
                && rows.iter().any(|row| row.cells.get(column).is_some_and(|cell| !cell.is_empty()))
        };
        let passed_over =
            listed((0..self.columns.len()).filter(is_passed_over).map(|column| sheet.column_name(column)));
        plan.warnings
            .extend((!passed_over.is_empty()).then(|| format!("Columns that were not read: {passed_over}")));
        Ok(plan)
    }

    fn check(&self, sheet: &Sheet) -> Result<()> {
        let refuse = |cause: String| Err(Refusal::new(format!("row {}: {cause}", sheet.header_row)));
        for (index, &field) in self.fields.iter().enumerate() {
            let columns: Vec<_> =
                (0..self.columns.len()).filter(|&column| self.columns[column] == Some(field)).collect();
            let names =
                |columns: Vec<usize>| listed(columns.into_iter().map(|column| sheet.column_name(column)));
            match columns.len() {
                0 if index == 0 => {
                    let all = names((0..self.columns.len().min(12)).collect());
                    return refuse(format!("no column is headed \"{}\"; the columns are {all}", field.key));
                }
                2.. => {
                    return refuse(format!("columns {} are both headed \"{}\"", names(columns), field.key));
                }
                _ => {}
            }
        }
        if sheet.rows.is_empty() { refuse("there is nothing below the headings".to_owned()) } else { Ok(()) }
    }
}

impl Plan {
    /// Records it all as one undo step.
    pub(crate) fn apply(self, daybook: &mut Daybook, progress: &Progress) -> Result<Outcome> {
        progress.begin("Saving");
        let mut outcome = daybook.apply(Command::RecordAll(self.drafts))?;
        outcome.warnings.splice(..0, self.warnings);
        Ok(outcome)
    }
}

/// One row, whose cells are reached by their fields' keys.
struct Row<'a> {
    sheet: &'a Sheet,
    matching: &'a Matching,
    number: usize,
    cells: &'a [String],
}

impl<'a> Row<'a> {
    fn column(&self, key: &str) -> Option<usize> {
        self.matching.columns.iter().position(|field| field.is_some_and(|field| field.key == key))
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.cells.get(self.column(key)?).map(String::as_str).filter(|text| !text.is_empty())
    }

    /// A cell that is empty, or holds a mark for nothing, gives `None`.
    fn read<T>(&self, key: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let text = self.text(key).filter(|text| !cells::means_nothing(text));
        text.map(read).transpose().map_err(|refusal| self.refusal(key, refusal.cause))
    }

    fn number(&self, key: &str) -> Result<Option<i64>> {
        self.read(key, |text| cells::number(text, self.sheet.has_decimal_comma))
    }

    fn refusal(&self, key: &str, cause: impl std::fmt::Display) -> Refusal {
        match self.column(key) {
            Some(column) => Refusal::new(format!(
                "row {}, column {}: {cause}",
                self.number,
                self.sheet.column_name(column)
            )),
            None => Refusal::new(format!("row {}: {key}: {cause}", self.number)),
        }
    }

    fn is_a_total(&self) -> bool {
        let first = self.cells.iter().find(|cell| !cell.is_empty());
        first.is_some_and(|cell| {
            ["total", "totals", "sum"].contains(&cell.to_lowercase().trim_end_matches(':'))
        })
    }

    /// Cells beyond the headings mean that a separator stands unquoted in one of them.
    fn check_width(&self) -> Result<()> {
        let (cells, headings) = (self.cells.len(), self.matching.columns.len());
        if cells <= headings {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "row {}: it has {cells} cells under {}: put quotes around a cell that holds the separator",
            self.number,
            count(headings as i64, "heading")
        )))
    }

    /// Checks a draft as the command will, while its row can still be named.
    fn admit(&self, draft: &mut Draft, history: &History) -> Result<()> {
        let campaign = history.campaign();
        let context =
            Context { history, campaign, id: campaign.header().next_entry, at: draft.at, came_with: None };
        draft.fact.prepare(&context).map_err(|refusal| match refusal.field {
            Some(key) => self.refusal(key, refusal.cause),
            None => refusal.in_context(format!("row {}", self.number)),
        })
    }
}

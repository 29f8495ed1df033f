//! `daybook import` and `daybook export`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::daybook::{Access, Command, Daybook, MapCommand, Outcome};
use crate::exchange::{
    self, Audience, DateOrder, ImportedCalendar, Matching, Progress, Records, Sheet, Topic,
};
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Miles;
use crate::words::{Keyword, same_name};

#[derive(Subcommand)]
pub(super) enum Import {
    /// A roster in CSV or xlsx
    Characters(Spreadsheet),
    /// A session log in CSV or xlsx
    Sessions(Spreadsheet),
    /// A Text Mapper file
    Map {
        path: PathBuf,
        /// Miles from the middle of one hex to the next [default: as it is]
        #[arg(long)]
        hex_miles: Option<f64>,
    },
    /// A calendar file, whose current date becomes the name of today
    Calendar { path: PathBuf },
    /// House rules in TOML
    Rules {
        path: PathBuf,
        /// When they begin [default: they hold for the whole campaign]
        #[arg(long, allow_hyphen_values = true)]
        at: Option<String>,
        /// Says what would move, and changes nothing
        #[arg(long)]
        preview: bool,
    },
}

#[derive(Args)]
pub(super) struct Spreadsheet {
    path: PathBuf,
    /// The worksheet [default: the one whose headings fit best]
    #[arg(long)]
    sheet: Option<String>,
    /// Reads a column as a field, such as Hero=name; with no field, passes it over
    #[arg(long, value_name = "HEADING=FIELD")]
    column: Vec<String>,
    /// How 03/04/2024 is meant: day-first or month-first
    #[arg(long, value_parser = DateOrder::from_word)]
    dates: Option<DateOrder>,
}

#[derive(Args)]
pub(super) struct Export {
    pub(super) file: PathBuf,
    /// What to export, such as character, journey, commission, recap, chronicle, characters or campaign
    #[arg(value_parser = Topic::from_word)]
    kind: Topic,
    name: Option<String>,
    /// Its extension picks the format: pdf, md, html, png, csv, json or toml
    #[arg(long)]
    to: PathBuf,
    /// Leaves out what is for the GM only
    #[arg(long)]
    players: bool,
    /// The moment to show [default: now]
    #[arg(long, allow_hyphen_values = true)]
    at: Option<String>,
}

impl Import {
    pub(super) fn run(self, file: &Path) -> Result<Value> {
        let mut daybook = Daybook::open(file)?;
        let (outcome, result) = match self {
            Self::Characters(spreadsheet) => spreadsheet.import(Records::Characters, &mut daybook)?,
            Self::Sessions(spreadsheet) => spreadsheet.import(Records::Sessions, &mut daybook)?,
            Self::Map { path, hex_miles } => {
                let hex_miles = hex_miles
                    .map(Miles::try_from)
                    .transpose()
                    .map_err(|cause| Refusal::of("--hex-miles", cause))?;
                let outcome = daybook
                    .apply(Command::Map(MapCommand::import(&path, hex_miles)?))
                    .map_err(|refusal| refusal.in_context(path.display()))?;
                (outcome, json!({ "hexes": daybook.history().campaign().map().tiles.len() }))
            }
            Self::Rules { path, at, preview } => {
                return import_rules(&path, at.as_deref(), preview, &mut daybook);
            }
            Self::Calendar { path } => {
                let imported = ImportedCalendar::read(&path)?;
                let mut outcome = daybook.apply(imported.command(daybook.history())?)?;
                outcome.warnings.extend_from_slice(&imported.left_out);
                (outcome, json!({ "came_in": imported.came_in() }))
            }
        };
        Ok(json!({ "entry": outcome.entry, "warnings": outcome.warnings, "result": result }))
    }
}

fn import_rules(path: &Path, at: Option<&str>, only_preview: bool, daybook: &mut Daybook) -> Result<Value> {
    let from = at.map(|text| daybook.history().read_moment(text)).transpose()?;
    let mut plan = exchange::RuleFile::read(path)?.plan(daybook.history(), from)?;
    let run = |command| {
        if only_preview {
            crate::daybook::preview(command, daybook.history())
        } else {
            daybook.apply(command)
        }
    };
    let outcome =
        plan.command().map(run).transpose().map_err(|refusal| refusal.in_context(path.display()))?;
    plan.warnings.extend(outcome.iter().flat_map(|outcome| outcome.warnings.clone()));
    let moves: Vec<_> =
        outcome.iter().flat_map(|outcome| outcome.moves.iter().flatten()).map(|each| &each.text).collect();
    let entry = outcome.as_ref().and_then(|outcome| outcome.entry).filter(|_| !only_preview);
    Ok(
        json!({ "entry": entry, "warnings": plan.warnings, "result": { "rules": plan.drafts.len(), "moves": moves } }),
    )
}

impl Spreadsheet {
    fn import(self, records: Records, daybook: &mut Daybook) -> Result<(Outcome, Value)> {
        let progress = Progress::default();
        let sheets = Sheet::read_all(&self.path, records, &progress)?;
        let sheet = match &self.sheet {
            None => &sheets[0],
            Some(name) => (sheets.iter().find(|sheet| same_name(&sheet.name, name))).ok_or_else(|| {
                Refusal::not_among("--sheet", name, sheets.iter().map(|sheet| sheet.name.as_str()))
            })?,
        };
        let game = daybook.history().campaign().header().ruleset;
        let mut matching = Matching::by_headings(records, game, &sheet.headings);
        matching.dates = self.dates;
        for typed in &self.column {
            matching.set_typed(typed, sheet).map_err(|refusal| refusal.in_context("--column"))?;
        }
        let mut plan = matching
            .plan(sheet, daybook.history(), &progress)
            .map_err(|refusal| refusal.in_context(self.path.display()))?;
        if self.sheet.is_none() && sheets.len() > 1 {
            plan.warnings
                .push(format!("Only the worksheet “{}” was read: --sheet picks another", sheet.name));
        }
        let result = json!({ records.key(): plan.drafts.len() });
        Ok((plan.apply(daybook, &progress)?, result))
    }
}

impl Export {
    /// Returns any warnings.
    pub(super) fn run(self) -> Result<Vec<String>> {
        let daybook = Daybook::open_for(&self.file, Access::Read)?;
        let history = daybook.history();
        let export = exchange::Export {
            topic: self.kind,
            subject: self.kind.subject_called(self.name.as_deref(), history.campaign())?,
            audience: if self.players { Audience::Players } else { Audience::GameMaster },
            at: self.at.map_or(Ok(history.now()), |text| history.read_moment(&text))?,
        };
        export.write(history, &self.to, &Progress::default())
    }
}

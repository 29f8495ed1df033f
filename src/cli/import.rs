//! `daybook import`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::campaign::History;
use crate::campaign::facts::{Creature, Fact, Note, PagePicture, Session};
use crate::daybook::{Daybook, preview};
use crate::exchange::{
    DateOrder, Fate, ImportKind, ImportedCalendar, Incoming, Matching, Plan, Progress, Records, RuleFile,
    Sheet, Vault, VaultChoices,
};
use crate::refusal::{Refusal, Result, within};
use crate::rules::travel::Miles;
use crate::words::{Keyword, same_name};

#[derive(Subcommand)]
pub(super) enum Import {
    /// Any of the others, recognised by its content
    Any { path: PathBuf },
    /// A roster in CSV, xlsx or ods, an actor of Foundry's dnd5e, or an Adventurers League log
    Characters(Spreadsheet),
    /// A session log in CSV, xlsx or ods
    Sessions(Spreadsheet),
    /// A folder of Markdown notes, such as an Obsidian vault, or one note
    Notes {
        path: PathBuf,
        #[command(flatten)]
        options: NoteOptions,
    },
    /// A roll table of Foundry, a spreadsheet, or a list in plain text
    Table(Spreadsheet),
    /// A map of Worldographer or Text Mapper
    Map {
        path: PathBuf,
        /// Miles from the middle of one hex to the next [default: 8 for Worldographer, else as it is]
        #[arg(long)]
        hex_miles: Option<f64>,
    },
    /// A calendar file, whose current date becomes the name of today
    Calendar {
        path: PathBuf,
        /// Which of the ways to read it that a warning has numbered [default: 1]
        #[arg(long)]
        reading: Option<u16>,
    },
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
    #[command(flatten)]
    options: SheetOptions,
}

#[derive(Args, Default)]
struct SheetOptions {
    /// The worksheet [default: the first visible one whose headings fit]
    #[arg(long)]
    sheet: Option<String>,
    /// Reads a column as a field, such as Hero=name or A=name; with no field, passes it over
    #[arg(long, value_name = "HEADING=FIELD")]
    column: Vec<String>,
    /// How 03/04/2024 is meant: day-first or month-first
    #[arg(long, value_parser = DateOrder::from_word)]
    dates: Option<DateOrder>,
}

#[derive(Args, Default)]
pub(super) struct NoteOptions {
    /// The kind of a note, or of all in a folder, such as People/Nobles=person
    #[arg(long, value_name = "PATH=KIND")]
    kind: Vec<String>,
    /// Takes the vault's Calendarium calendar too
    #[arg(long)]
    calendar: bool,
    /// Replaces pages that were edited here
    #[arg(long)]
    overwrite: bool,
}

/// Those of every kind of import. Each reads only its own.
#[derive(Default)]
struct Options {
    sheet: SheetOptions,
    notes: NoteOptions,
    hex_miles: Option<f64>,
    reading: Option<u16>,
    at: Option<String>,
    preview: bool,
}

impl Import {
    pub(super) fn run(self, file: &Path) -> Result<Value> {
        let (mut daybook, progress, none) = (Daybook::open(file)?, Progress::default(), Options::default());
        let (kind, path, options) = match self {
            Self::Any { path } => (ImportKind::of(&path, ImportKind::default(), &progress)?, path, none),
            Self::Characters(it) => (ImportKind::Characters, it.path, Options { sheet: it.options, ..none }),
            Self::Sessions(it) => (ImportKind::Sessions, it.path, Options { sheet: it.options, ..none }),
            Self::Table(it) => (ImportKind::Table, it.path, Options { sheet: it.options, ..none }),
            Self::Notes { path, options } => (ImportKind::Notes, path, Options { notes: options, ..none }),
            Self::Map { path, hex_miles } => (ImportKind::Map, path, Options { hex_miles, ..none }),
            Self::Calendar { path, reading } => (ImportKind::Calendar, path, Options { reading, ..none }),
            Self::Rules { path, at, preview } => (ImportKind::Rules, path, Options { at, preview, ..none }),
        };
        let (history, named) =
            (daybook.history().clone(), |refusal: Refusal| refusal.in_context(path.display()));
        let (plan, what, result) = match kind.read(&path, &history, &progress)? {
            Incoming::Sheets(records, sheets) => {
                counted(options.sheet.plan(records, sheets, &history, &path)?)
            }
            Incoming::Entries(plan) => counted(*plan),
            Incoming::Notes(vault) => options.notes.plan(&vault, &history).map_err(named)?,
            Incoming::Map(mut map) => {
                let typed = options.hex_miles.map(Miles::try_from).transpose();
                map.hex_miles =
                    typed.map_err(|cause| Refusal::of("--hex-miles", cause))?.unwrap_or(map.hex_miles);
                (map.plan(&history), "a map".to_owned(), json!({ "hexes": map.tiles.len() }))
            }
            Incoming::Calendar(imported) => {
                let imported = chosen_reading(*imported, options.reading)?;
                let mut plan = Plan::of(imported.command(&history)?, &history);
                plan.warnings.clone_from(&imported.left_out);
                (plan, "a calendar".to_owned(), json!({ "came_in": imported.came_in() }))
            }
            Incoming::Rules(rules) => return import_rules(&rules, &options, &path, &mut daybook),
        };
        let (entry, warnings) = plan.apply(&what, &mut daybook, &progress).map_err(named)?;
        Ok(json!({ "entry": entry, "warnings": warnings, "result": result }))
    }
}

/// A plan, what undo calls it, and the reply's result.
type Counted = (Plan, String, Value);

fn counted(plan: Plan) -> Counted {
    let amounts = [("characters", plan.count::<Creature>()), ("sessions", plan.count::<Session>())];
    let result = match plan.drafts.first().map(|draft| &draft.fact) {
        Some(Fact::RollTable(table)) => json!({ "table": table.name, "rows": table.rows.len() }),
        _ => amounts.into_iter().filter(|(_, amount)| *amount > 0).collect(),
    };
    let what = plan.amount();
    (plan, what, result)
}

/// Unless one is chosen, a warning offers the others.
pub(super) fn chosen_reading(
    mut imported: ImportedCalendar,
    reading: Option<u16>,
) -> Result<ImportedCalendar> {
    let Some(reading) = reading else {
        for (number, other) in (2..).zip(&imported.others) {
            let offer =
                format!("--reading {number} reads it another way. {}: {}", other.label, other.today());
            imported.left_out.push(offer);
        }
        return Ok(imported);
    };
    within("--reading", reading.into(), 1..=imported.others.len() as i64 + 1)?;
    if let Some(other) = usize::from(reading).checked_sub(2) {
        imported.turn_to(other);
    }
    Ok(imported)
}

fn import_rules(rules: &RuleFile, options: &Options, path: &Path, daybook: &mut Daybook) -> Result<Value> {
    let from = options.at.as_ref().map(|text| daybook.history().read_moment(text)).transpose()?;
    let mut plan = rules.plan(daybook.history(), from)?;
    let run =
        |command| if options.preview { preview(command, daybook.history()) } else { daybook.apply(command) };
    let outcome =
        plan.command().map(run).transpose().map_err(|refusal| refusal.in_context(path.display()))?;
    plan.warnings.extend(outcome.iter().flat_map(|outcome| outcome.warnings.clone()));
    let moves = outcome
        .iter()
        .flat_map(|outcome| outcome.moves.iter().flatten())
        .map(|moved| &moved.text)
        .collect_vec();
    let entry = outcome.as_ref().and_then(|outcome| outcome.entry).filter(|_| !options.preview);
    let result = json!({ "rules": plan.drafts.len(), "moves": moves });
    Ok(json!({ "entry": entry, "warnings": plan.warnings, "result": result }))
}

impl SheetOptions {
    fn plan(&self, records: Records, mut sheets: Vec<Sheet>, history: &History, path: &Path) -> Result<Plan> {
        let chosen = match &self.sheet {
            None => 0,
            Some(name) => {
                (sheets.iter().position(|sheet| same_name(&sheet.name, name))).ok_or_else(|| {
                    Refusal::not_among("--sheet", name, sheets.iter().map(|sheet| sheet.name.as_str()))
                })?
            }
        };
        let (mut sheet, game) = (sheets.remove(chosen), history.campaign().header().ruleset);
        let typed = Matching::typed(records, game, &mut sheet, &self.column);
        let mut matching = typed.map_err(|refusal| refusal.in_context("--column"))?;
        matching.dates = self.dates;
        let plan = matching.plan(&sheet, history, &Progress::default());
        let mut plan = plan.map_err(|refusal| refusal.in_context(path.display()))?;
        if self.sheet.is_none() && !sheets.is_empty() {
            plan.warnings
                .push(format!("Only the worksheet “{}” was read: --sheet picks another", sheet.name));
        }
        Ok(plan)
    }
}

impl NoteOptions {
    fn plan(&self, vault: &Vault, history: &History) -> Result<Counted> {
        let mut choices =
            VaultChoices { takes_calendar: self.calendar, overwrites: self.overwrite, ..Default::default() };
        for typed in &self.kind {
            let (path, kind) =
                typed.rsplit_once('=').ok_or_else(|| Refusal::of("--kind", "write it like NPCs=person"))?;
            let path = path.trim_matches('/').trim_end_matches(".md");
            if !vault.notes.iter().any(|note| note.is_within(path)) {
                return Err(Refusal::of("--kind", format!("it has no note or folder {path}")));
            }
            choices.kinds.insert(path.to_owned(), kind.to_owned());
        }
        let planned = vault.plan(&choices, history, &Progress::default())?;
        let (mut plan, counts) = (planned.plan, planned.fates.into_iter().counts());
        match (&vault.calendar, self.calendar) {
            (None, true) => plan.warnings.push("The vault has no calendar of Calendarium".to_owned()),
            (Some(calendar), false)
                if calendar.calendar.spec().months != history.calendar().spec().months =>
            {
                plan.warnings
                    .push(format!("The vault has a calendar, {}: --calendar takes it too", calendar.label));
            }
            _ => {}
        }
        if counts.contains_key(&Fate::Kept) {
            plan.warnings.push("--overwrite replaces them with the vault’s".to_owned());
        }
        let of_fates = Fate::ALL.iter().map(|fate| (fate.key(), counts.get(fate).copied().unwrap_or(0)));
        let others = [("pictures", plan.count::<PagePicture>()), ("dates", plan.count::<Note>())];
        let result = [("notes", vault.notes.len())].into_iter().chain(of_fates).chain(others).collect();
        Ok((plan, "notes".to_owned(), result))
    }
}

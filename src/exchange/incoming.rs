//! A file or folder on its way in: what it is, and what it holds.

use std::path::Path;

use super::foundry::{actor, table};
use super::spreadsheets::{self, LeagueLog, is_a_table, is_a_workbook};
use super::tables::Table;
use super::{
    ImportedCalendar, ImportedMap, JsonFile, Plan, Progress, Records, RuleFile, Sheet, Vault, calendars,
    maps, unread, worldographer,
};
use crate::campaign::History;
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::Hex;
use crate::words::keywords;

keywords! {
    ImportKind {
        Characters = "characters", "Characters";
        Sessions = "sessions", "Sessions";
        Notes = "notes", "Notes";
        Calendar = "calendar", "Calendar";
        Map = "map", "Map";
        Table = "table", "Table";
        Rules = "rules", "House rules";
    }
}

pub(crate) enum Incoming {
    /// Their columns are still to be matched.
    Sheets(Records, Vec<Sheet>),
    /// Nothing is left to choose.
    Entries(Box<Plan>),
    Notes(Box<Vault>),
    Calendar(Box<ImportedCalendar>),
    Map(ImportedMap),
    Rules(Box<RuleFile>),
}

/// As much of a file as tells what it is.
fn start_of(path: &Path) -> Result<(Vec<u8>, String)> {
    let bytes = files::read_start(path, 64 << 10)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    Ok((bytes, text))
}

fn is_json(start: &str) -> bool {
    start.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

impl ImportKind {
    /// By its content. Only between Markdown and a plain list does the file's name decide. What
    /// could be more than one kind is taken for the `likely` one.
    pub(crate) fn of(path: &Path, likely: Self, progress: &Progress) -> Result<Self> {
        if path.is_dir() {
            return Ok(Self::Notes);
        }
        let (bytes, start) = start_of(path)?;
        unread::check_bytes(&bytes).map_err(|refusal| refusal.in_context(path.display()))?;
        if is_json(&start) || files::extension(path) == "json" {
            return Self::of_json(&JsonFile::read(path)?);
        }
        let lines = || start.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let is_a_hex = |line: &&str| {
            Hex::parse_start(line)
                .is_some_and(|(_, rest)| rest.starts_with(' ') && !rest.contains(['\t', ';']))
        };
        let is_a_setting = |line: &str| line.starts_with(['#', '[']) || line.contains(" = ");
        let is_of_rules = || start.parse::<toml::Table>().is_ok_and(|table| !table.is_empty());
        let of_sheets =
            if matches!(likely, Self::Sessions | Self::Table) { likely } else { Self::Characters };
        match files::extension(path).as_str() {
            _ if worldographer::recognises(&bytes) => Ok(Self::Map),
            _ if is_a_workbook(&bytes) => {
                Self::of_sheet(path, progress).map(|kind| kind.unwrap_or(of_sheets))
            }
            "md" | "markdown" => Ok(Self::Notes),
            "toml" => Ok(Self::Rules),
            _ if lines().any(|line| is_a_hex(&line)) => Ok(Self::Map),
            _ if lines().take(3).all(is_a_setting) && is_of_rules() => Ok(Self::Rules),
            extension => match Self::of_sheet(path, progress) {
                Ok(Some(kind)) => Ok(kind),
                _ if ["csv", "tsv"].contains(&extension) || start.trim().is_empty() => Ok(of_sheets),
                _ if likely != Self::default() => Ok(likely),
                _ if start.starts_with("---") || start.contains("\n#") => Ok(Self::Notes),
                _ => Ok(Self::Table),
            },
        }
    }

    fn of_json(file: &JsonFile) -> Result<Self> {
        if file.is_a_campaign() {
            return Err(file.refusal(unread::WHOLE_CAMPAIGN));
        }
        file.interpret(|value| match value {
            _ if table::recognises(value) => Ok(Self::Table),
            _ if actor::recognises(value) => Ok(Self::Characters),
            _ if calendars::recognises(value) => Ok(Self::Calendar),
            _ => unread::check_json(value)
                .and(Err(Refusal::new("this JSON is no calendar, and no roll table or actor of Foundry"))),
        })
    }

    /// A log has a column of characters too, so it is looked for first.
    fn of_sheet(path: &Path, progress: &Progress) -> Result<Option<Self>> {
        let first = |records| Sheet::read_all(path, records, progress).map(|mut sheets| sheets.remove(0));
        let (roster, log) = (first(Records::Characters)?, first(Records::Sessions)?);
        let is_more_a_log =
            Records::Sessions.known(&log.headings) >= Records::Characters.known(&roster.headings);
        Ok(match () {
            () if LeagueLog::of(&roster).is_some() => Some(Self::Characters),
            () if log.fits(Records::Sessions) && (is_more_a_log || !roster.fits(Records::Characters)) => {
                Some(Self::Sessions)
            }
            () if roster.fits(Records::Characters) => Some(Self::Characters),
            () => is_a_table(&first(Records::Table)?).then_some(Self::Table),
        })
    }

    pub(crate) fn read(self, path: &Path, history: &History, progress: &Progress) -> Result<Incoming> {
        progress.begin("Reading the file");
        let named = |refusal: Refusal| refusal.in_context(path.display());
        match self {
            Self::Notes => Vault::read(path, progress).map(|vault| Incoming::Notes(vault.into())),
            Self::Calendar => {
                ImportedCalendar::read(path).map(|calendar| Incoming::Calendar(calendar.into()))
            }
            Self::Rules => RuleFile::read(path).map(|file| Incoming::Rules(file.into())),
            Self::Map => {
                let bytes = files::read(path, maps::LARGEST_FILE)?;
                ImportedMap::of(&bytes, history, progress).map(Incoming::Map).map_err(named)
            }
            _ if is_json(&start_of(path)?.1) => {
                self.read_json(&JsonFile::read(path)?, history).map(Box::new).map(Incoming::Entries)
            }
            Self::Table => read_table(path, history, progress),
            Self::Characters | Self::Sessions => {
                let records = if self == Self::Sessions { Records::Sessions } else { Records::Characters };
                let sheets = Sheet::read_all(path, records, progress)?;
                match LeagueLog::of(&sheets[0]).map(|log| log.plan(history)) {
                    Some(plan) => plan.map(Box::new).map(Incoming::Entries).map_err(named),
                    None => Ok(Incoming::Sheets(records, sheets)),
                }
            }
        }
    }

    fn read_json(self, file: &JsonFile, history: &History) -> Result<Plan> {
        match Self::of_json(file)? {
            Self::Table if self == Self::Table => file.interpret(|value| table::read(value)?.plan(history)),
            Self::Characters if self == Self::Characters => {
                file.interpret(|value| actor::plan(value, history))
            }
            Self::Characters => Err(file.refusal("this is an actor of Foundry: import it as characters")),
            Self::Table => Err(file.refusal("this is a roll table of Foundry: import it as a table")),
            _ => Err(file.refusal("this is a calendar: import it as one")),
        }
    }
}

/// Text is a plain list, whatever commas it has, unless it has columns of a table's kind.
fn read_table(path: &Path, history: &History, progress: &Progress) -> Result<Incoming> {
    let is_a_sheet =
        is_a_workbook(&start_of(path)?.0) || ["csv", "tsv"].contains(&files::extension(path).as_str());
    match Sheet::read_all(path, Records::Table, progress) {
        Ok(sheets) if is_a_sheet || is_a_table(&sheets[0]) => {
            let settled =
                |sheet: Sheet| if sheet.has_no_table_headings() { sheet.without_headings() } else { sheet };
            Ok(Incoming::Sheets(Records::Table, sheets.into_iter().map(settled).collect()))
        }
        Err(refusal) if is_a_sheet => Err(refusal),
        _ => {
            let bytes = files::read(path, spreadsheets::LARGEST_FILE)?;
            let text = unread::check_bytes(&bytes).and_then(|()| files::text(&bytes));
            let plan = text.and_then(|text| Table::of_list(&text, path).plan(history));
            plan.map(Box::new).map(Incoming::Entries).map_err(|refusal| refusal.in_context(path.display()))
        }
    }
}

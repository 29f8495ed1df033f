//! The command line: the same engine as the window, for scripts.

mod export;
mod import;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use serde_json::{Value, json};

use self::export::Export;
use self::import::Import;
use crate::crash::CrashLog;
use crate::daybook::{Access, Backups, Daybook, NewCampaign};
use crate::exchange::{ImportedCalendar, JsonFile, Progress, read_campaign};
use crate::files;
use crate::games::Ruleset;
use crate::refusal::{Refusal, Remedy, Result};
use crate::words::Keyword;

const LARGEST_SCRIPT: usize = 64 << 20;

/// Dungeon Daybook: a campaign manager for game masters.
#[derive(Parser)]
#[command(name = "daybook", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A campaign to open in the window
    file: Option<PathBuf>,
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(Subcommand)]
enum Verb {
    /// Create a campaign; never overwrites
    New(New),
    /// Apply commands in JSON Lines, all or nothing
    Apply {
        file: PathBuf,
        /// Read from standard input if left out
        script: Option<PathBuf>,
    },
    /// Print one JSON value
    Show {
        file: PathBuf,
        /// What to show, such as date, characters, character, journey or agenda
        kind: String,
        name: Option<String>,
        /// The moment to show, such as "812-01-18 08:00" [default: now]
        #[arg(long, allow_hyphen_values = true)]
        at: Option<String>,
        /// Shows it as the players may know it
        #[arg(long)]
        players: bool,
    },
    /// Bring in another tool's file, as one undo step
    Import {
        file: PathBuf,
        #[command(subcommand)]
        what: Import,
    },
    /// Write a page, a list or the whole campaign to a file
    Export(Export),
    /// Exit with 0 if the file is sound
    Check { file: PathBuf },
    /// Copy a campaign's newest sound backup to a new file beside it
    Restore { file: PathBuf },
}

#[derive(Args)]
struct New {
    file: PathBuf,
    /// [default: the file's name]
    #[arg(long)]
    name: Option<String>,
    #[arg(long, default_value = "darkest", value_parser = Ruleset::from_word)]
    rules: Ruleset,
    /// plain, gregorian, or a file of Fantasy Calendar, Simple Calendar or this program
    #[arg(long, default_value = "plain")]
    calendar: String,
    /// Which way to read a calendar file that can be read in several
    #[arg(long)]
    reading: Option<u16>,

    /// The first moment, such as "812-01-01 08:00"
    #[arg(long, allow_hyphen_values = true)]
    start: Option<String>,
    /// Makes the program's dice repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// The sample campaign, already in mid-story
    #[arg(long, conflicts_with_all = ["calendar", "start"])]
    sample: bool,
    /// A whole campaign that was exported as JSON
    #[arg(long, value_name = "PATH", conflicts_with_all = ["name", "rules", "calendar", "start", "seed", "sample"])]
    from: Option<PathBuf>,
}

/// Runs the program on the process's own arguments.
pub fn run() -> ExitCode {
    crate::platform::prepare();
    CrashLog::usual().install();
    let Arguments { file, verb } = Arguments::parse();
    let Some(verb) = verb else { return crate::ui::run(file) };
    let file = verb.campaign().to_owned();
    let Err(refusal) = verb.run() else { return ExitCode::SUCCESS };
    tell(&refusal);
    if refusal.remedy == Some(Remedy::RestoreBackup)
        && let Some(backup) = Daybook::newest_sound_backup(&file)
    {
        let taken = backup.taken.format("%F %R");
        tell(format!("its newest sound backup is from {taken}; `daybook restore FILE` makes a copy of that"));
    }
    ExitCode::FAILURE
}

impl Verb {
    fn campaign(&self) -> &Path {
        match self {
            Self::New(New { file, .. })
            | Self::Export(Export { file, .. })
            | Self::Apply { file, .. }
            | Self::Show { file, .. }
            | Self::Import { file, .. }
            | Self::Check { file }
            | Self::Restore { file } => file,
        }
    }
    fn run(self) -> Result<()> {
        match self {
            Self::New(new) => new.run(),
            Self::Apply { file, script } => {
                let mut daybook = Daybook::open(&file)?;
                acknowledge(&file, &daybook.apply_script(&read_script(script.as_deref())?)?);
                Ok(())
            }
            Self::Show { file, kind, name, at, players } => {
                let show = if players { Daybook::show_players } else { Daybook::show };
                print(&[show(
                    &Daybook::open_for(&file, Access::Read)?,
                    &kind,
                    name.as_deref(),
                    at.as_deref(),
                )?])
            }
            Self::Import { file, what } => what.run(&file).map(|reply| acknowledge(&file, &[reply])),
            Self::Restore { file } => {
                let none = || Refusal::new("it has no sound backup").in_context(file.display());
                let backup = Daybook::newest_sound_backup(&file).ok_or_else(none)?;
                let copy = Daybook::restore_backup(&file, &backup)?;
                print(&[json!({ "file": copy.path().display().to_string(), "taken": backup.taken })])
            }
            Self::Export(export) => export.run().map(|warnings| warn(&warnings)),
            Self::Check { file } => Daybook::open_for(&file, Access::Read)?
                .check()
                .map_err(|refusal| refusal.in_context(file.display())),
        }
    }
}

impl New {
    fn run(self) -> Result<()> {
        if let Some(path) = &self.from {
            let campaign = read_campaign(&JsonFile::read(path)?, &Progress::default())?;
            return Daybook::restore(&self.file, &campaign).map(drop);
        }
        let (mut new, left_out) = self.plan()?;
        new.name = self.name.unwrap_or(new.name);
        new.seed = self.seed.map_or(new.seed, u64::cast_signed);
        new.create(&self.file).map(|_| warn(&left_out))
    }

    /// The campaign, and what could not be taken from its calendar's file.
    fn plan(&self) -> Result<(NewCampaign, Vec<String>)> {
        if self.sample {
            return Ok((NewCampaign::sample(self.rules)?, Vec::new()));
        }
        let (name, path) =
            (self.file.file_stem().unwrap_or_default().to_string_lossy(), Path::new(&self.calendar));
        let calendar = match NewCampaign::built_in_calendar(&self.calendar) {
            Err(_) if path.exists() || path.extension().is_some() => {
                import::chosen_reading(ImportedCalendar::read(path)?, self.reading)?
            }
            built_in => built_in?.into(),
        };
        let new = calendar.new_campaign(&name, self.rules, self.start.as_deref());
        Ok((new.map_err(|refusal| refusal.in_context("--start"))?, calendar.left_out))
    }
}

/// The campaign is saved by now, so nothing here may fail the command: a script would repeat it.
fn acknowledge(file: &Path, replies: &[Value]) {
    if let Err(refusal) = print(replies) {
        warn(&[format!("saved, but the reply could not be printed: {refusal}")]);
    }
    if let Err(refusal) = Backups::of(file).take_if_due() {
        warn(&[format!("saved, but no backup could be made: {refusal}")]);
    }
}

fn warn(warnings: &[String]) {
    for warning in warnings.iter() {
        tell(format!("warning: {warning}"));
    }
}

fn tell(message: impl std::fmt::Display) {
    // With no standard error, the exit code is all that can be said.
    let _ = writeln!(std::io::stderr(), "daybook: {message}");
}

fn read_script(path: Option<&Path>) -> Result<String> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => files::read_text(path, LARGEST_SCRIPT),
        None => files::read_from(std::io::stdin(), LARGEST_SCRIPT)
            .and_then(|bytes| files::text(&bytes))
            .map_err(|refusal| refusal.in_context("the script")),
    }
}

fn print(lines: &[Value]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")) {
        // The reader has seen enough, and the campaign is already saved.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Refusal::new),
    }
}

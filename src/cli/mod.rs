//! The command line: the same engine as the window, for scripts.

mod exchange;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use serde_json::Value;

use self::exchange::{Export, Import};
use crate::daybook::{Access, Daybook, NewCampaign};
use crate::exchange::{ImportedCalendar, JsonFile, Progress, read_campaign};
use crate::files;
use crate::refusal::{Refusal, Result};
use crate::rules::Ruleset;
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
    /// The first moment, such as "812-01-01 08:00"
    #[arg(long, allow_hyphen_values = true)]
    start: Option<String>,
    /// Makes the program's dice repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// The sample campaign, already in mid-story
    #[arg(long, conflicts_with_all = ["rules", "calendar", "start"])]
    sample: bool,
    /// A whole campaign that was exported as JSON
    #[arg(long, value_name = "PATH", conflicts_with_all = ["name", "rules", "calendar", "start", "seed", "sample"])]
    from: Option<PathBuf>,
}

/// Runs the program on the process's own arguments.
pub fn run() -> ExitCode {
    let Arguments { file, verb } = Arguments::parse();
    match verb.map_or_else(|| crate::ui::run(file), Verb::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("daybook: {refusal}");
            ExitCode::FAILURE
        }
    }
}

impl Verb {
    fn run(self) -> Result<()> {
        match self {
            Self::New(new) => new.run(),
            Self::Apply { file, script } => {
                let mut daybook = Daybook::open(&file)?;
                print(&daybook.apply_script(&read_script(script.as_deref())?)?)
            }
            Self::Show { file, kind, name, at } => print(&[Daybook::open_for(&file, Access::Read)?.show(
                &kind,
                name.as_deref(),
                at.as_deref(),
            )?]),
            Self::Import { file, what } => print(&[what.run(&file)?]),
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
            return Ok((NewCampaign::sample()?, Vec::new()));
        }
        let (name, path) =
            (self.file.file_stem().unwrap_or_default().to_string_lossy(), Path::new(&self.calendar));
        let calendar = match NewCampaign::built_in_calendar(&self.calendar) {
            Err(_) if path.exists() || path.extension().is_some() => ImportedCalendar::read(path)?,
            built_in => built_in?.into(),
        };
        let new = calendar.new_campaign(&name, self.rules, self.start.as_deref());
        Ok((new.map_err(|refusal| refusal.in_context("--start"))?, calendar.left_out))
    }
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("daybook: warning: {warning}"));
}

fn read_script(path: Option<&Path>) -> Result<String> {
    files::unicode(&match path.filter(|path| *path != Path::new("-")) {
        Some(path) => files::read(path, LARGEST_SCRIPT)?,
        None => files::read_from(std::io::stdin(), LARGEST_SCRIPT)
            .map_err(|refusal| refusal.in_context("the script"))?,
    })
}

fn print(lines: &[Value]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")) {
        // The reader has seen enough, and the campaign is already saved.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Refusal::new),
    }
}

//! `daybook export`.

use std::path::PathBuf;

use clap::Args;

use crate::daybook::{Access, Daybook};
use crate::exchange::{self, Audience, Progress, Topic};
use crate::refusal::Result;
use crate::words::Keyword;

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

//! Everything that the window or a script can do to a campaign, and the changes that it comes to.

use super::Direction;
use super::calendar::set_calendar;
use super::entries::{amend, record};
use super::removal::remove;
use crate::calendar::{Calendar, Moment};
use crate::campaign::facts::{Fact, tidy_name};
use crate::campaign::{Change, Entry, EntryId, Header, History, Party};
use crate::refusal::{Refusal, Result};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command {
    Record(Draft),
    /// Several entries as one step. They take the next free numbers, so each can refer to those before it.
    RecordAll(Vec<Draft>),
    Amend(EntryId, Draft),
    Remove(EntryId),
    Accept(super::Acceptance),
    Advance(Moment),
    RenameCampaign(String),
    /// The drafts, such as its festivals, come in with it.
    SetCalendar(Calendar, Vec<Draft>),
    Party(super::PartyCommand),
    Map(super::MapCommand),
    World(super::WorldCommand),
    /// One after another as one step, under a title or else the last one's. The entry is the last one's.
    Together(Option<String>, Vec<Command>),
    /// Undo or redo.
    Step(Direction),
}

/// An entry that has not been checked or numbered yet.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Draft {
    pub(crate) at: Moment,
    pub(crate) label: Option<String>,
    pub(crate) secret: bool,
    pub(crate) fact: Fact,
}

impl Draft {
    pub(crate) fn new(at: Moment, fact: impl Into<Fact>) -> Self {
        Self { at, label: None, secret: false, fact: fact.into() }
    }

    pub(crate) fn of(entry: &Entry) -> Self {
        Self { at: entry.at, label: entry.label.clone(), secret: entry.secret, fact: entry.fact.clone() }
    }
}

/// A command, checked and turned into changes.
pub(super) struct Edit {
    /// What undo calls it.
    pub(super) title: String,
    pub(super) entry: Option<EntryId>,
    pub(super) changes: Vec<Change>,
    /// Warnings about the command itself, as opposed to the story.
    pub(super) cautions: Vec<String>,
}

impl Edit {
    pub(super) fn new(title: String, changes: Vec<Change>) -> Self {
        Self { title, entry: None, changes, cautions: Vec::new() }
    }
}

impl Command {
    /// Gives the first entry that it records a label, or makes it secret.
    #[must_use]
    pub(super) fn marked(mut self, label: Option<String>, secret: Option<bool>) -> Self {
        let first = match &mut self {
            Self::Record(draft) => Some(draft),
            Self::RecordAll(drafts) => drafts.first_mut(),
            _ => None,
        };
        if let Some(draft) = first {
            draft.label = label.or(draft.label.take());
            draft.secret = secret.unwrap_or(draft.secret);
        }
        self
    }

    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        match self {
            Self::Together(title, commands) => together(title, commands, history),
            Self::World(command) => command.edit(history),
            Self::Accept(acceptance) => acceptance.edit(history),
            Self::Party(command) => command.edit(history),
            single => super::world::keep_in_step(single.plain_edit(history)?, history.campaign()),
        }
    }

    fn plain_edit(self, history: &History) -> Result<Edit> {
        match self {
            Self::Together(..) | Self::World(_) | Self::Accept(_) | Self::Party(_) => self.edit(history),
            Self::Record(draft) => record(vec![draft], history),
            Self::RecordAll(drafts) => record(drafts, history),
            Self::Amend(id, draft) => amend(id, draft, history),
            Self::Remove(id) => remove(id, history),
            Self::Advance(to) => advance(to, history),
            Self::RenameCampaign(mut name) => {
                tidy_name("name", &mut name)?;
                let title = format!("Rename the campaign to {name}");
                Ok(Edit::new(
                    title,
                    vec![Change::Header(Header { name, ..history.campaign().header().clone() })],
                ))
            }
            Self::SetCalendar(calendar, drafts) => set_calendar(calendar, drafts, history),
            Self::Map(command) => command.edit(history),
            Self::Step(_) => Err(Refusal::new("undo and redo cannot be previewed")),
        }
    }
}

fn together(title: Option<String>, commands: Vec<Command>, history: &History) -> Result<Edit> {
    let (mut whole, mut history, mut made) = (Edit::new(String::new(), Vec::new()), history.clone(), 0);
    for command in commands {
        if made < whole.changes.len() {
            (history, made) = (history.after(&whole.changes[made..])?.0, whole.changes.len());
        }
        let edit = command.edit(&history)?;
        whole.changes.extend(edit.changes);
        whole.cautions.extend(edit.cautions);
        (whole.title, whole.entry) = (edit.title, edit.entry);
    }
    Ok(Edit { title: title.unwrap_or(whole.title), ..whole })
}

fn advance(to: Moment, history: &History) -> Result<Edit> {
    let campaign = history.campaign();
    campaign.calendar().check_reach(to.day())?;
    let title = format!("Advance to {}", campaign.calendar().short_moment(to, campaign.now()));
    let change = Change::Party(campaign.header().party, Some(Party { now: to, ..campaign.party().clone() }));
    let cautions =
        (to < campaign.now()).then(|| format!("This sets the clock back by {}", campaign.now() - to));
    Ok(Edit { cautions: cautions.into_iter().collect(), ..Edit::new(title, vec![change]) })
}

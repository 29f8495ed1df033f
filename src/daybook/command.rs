//! Everything that the window or a script can do to a campaign, and the changes that it comes to.

use std::sync::Arc;

use super::Direction;
use super::entries::{amend, record, remove};
use crate::calendar::{Calendar, Moment};
use crate::campaign::facts::{Fact, tidy_name};
use crate::campaign::{Campaign, Change, Entry, EntryId, Header, History, Party, PartyId};
use crate::refusal::{Refusal, Result, at_most};
use crate::words::same_name;

const MOST_PARTIES: usize = 100;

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
    /// Renames every date and moves nothing. The drafts, such as its festivals, come in with it.
    SetCalendar(Calendar, Vec<Draft>),
    /// Adds a party and turns to it, or changes one that there is.
    PutParty(Option<PartyId>, Party),
    TurnTo(PartyId),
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
    pub(super) fn edit(self, history: &History) -> Result<Edit> {
        match self {
            Self::Together(title, commands) => together(title, commands, history),
            Self::World(command) => command.edit(history),
            Self::Accept(acceptance) => acceptance.edit(history),
            single => super::world::keep_in_step(single.plain_edit(history)?, history.campaign()),
        }
    }

    fn plain_edit(self, history: &History) -> Result<Edit> {
        match self {
            Self::Together(..) | Self::World(_) | Self::Accept(_) => self.edit(history),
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
            Self::SetCalendar(calendar, drafts) => {
                let mut edit =
                    Edit { title: "Change the calendar".to_owned(), entry: None, ..record(drafts, history)? };
                edit.changes.push(Change::Calendar(Arc::new(calendar)));
                Ok(edit)
            }
            Self::PutParty(id, party) => put_party(id, party, history.campaign()),
            Self::TurnTo(party) => {
                let campaign = history.campaign();
                let name = &campaign
                    .parties()
                    .get(&party)
                    .ok_or_else(|| Refusal::of("party", "there is no such party"))?
                    .name;
                Ok(Edit::new(
                    format!("Turn to {name}"),
                    vec![Change::Header(Header { party, ..campaign.header().clone() })],
                ))
            }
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

fn put_party(id: Option<PartyId>, mut party: Party, campaign: &Campaign) -> Result<Edit> {
    tidy_name("name", &mut party.name)?;
    let parties = campaign.parties();
    if parties.iter().any(|(&other, each)| Some(other) != id && same_name(&each.name, &party.name)) {
        return Err(Refusal::of("name", format!("there is already a party called {}", party.name)));
    }
    at_most("parties", parties.len() + usize::from(id.is_none()), MOST_PARTIES)?;
    let title = format!("{} {}", if id.is_some() { "Change" } else { "Add" }, party.name);
    let new_id = PartyId(parties.keys().last().map_or(1, |last| last.0 + 1));
    let turn = id.is_none().then(|| Change::Header(Header { party: new_id, ..campaign.header().clone() }));
    Ok(Edit::new(title, [Change::Party(id.unwrap_or(new_id), Some(party))].into_iter().chain(turn).collect()))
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

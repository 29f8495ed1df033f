//! An open campaign: apply a command, undo it, preview it, ask about it.

mod acceptance;
mod calendar;
mod characters;
mod command;
mod drafts;
mod entries;
mod house_rules;
mod map;
mod new;
mod parties;
mod recovery;
mod removal;
#[cfg(test)]
mod replay_tests;
mod restoring;
mod script;
mod shorthand;
mod show;
mod watch;
mod world;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use self::acceptance::Acceptance;
pub(crate) use self::characters::{NewCharacter, NpcWish};
use self::command::Edit;
pub(crate) use self::command::{Command, Draft};
pub(crate) use self::map::MapCommand;
pub(crate) use self::new::{EXTENSION, NewCampaign};
pub(crate) use self::parties::{Expedition, PartyCommand};
pub(crate) use self::recovery::{RecoveryPlan, recovery_plans};
pub(crate) use self::removal::Losses;
pub(crate) use self::watch::Trouble;
use self::watch::{Knowledge, Watch};
pub(crate) use self::world::{HandOver, WorldCommand};
use crate::campaign::history::RuleEffect;
use crate::campaign::{Change, EntryId, History};
use crate::refusal::{Refusal, Remedy, Result};
pub(crate) use crate::store::{Access, Backup, Backups, Direction, Glimpse, Kept};
use crate::store::{Store, damaged};

/// A campaign file, open, with its history derived.
pub struct Daybook {
    path: PathBuf,
    store: Store,
    history: Arc<History>,
    /// What undo and redo would do.
    next_steps: [Option<String>; 2],
    known: Knowledge,
    watch: Option<Watch>,
    trouble: Option<Trouble>,
}

/// What came of a command.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub(crate) title: String,
    pub(crate) entry: Option<EntryId>,
    pub(crate) warnings: Vec<String>,
    /// What it moved, if it changed the rules.
    pub(crate) moves: Option<Vec<RuleEffect>>,
    /// Those of the warnings that tell what it moved in the past of another party.
    pub(crate) moves_in_played_days: Vec<String>,
    /// The campaign as the command left it.
    pub(crate) history: Arc<History>,
}

impl Daybook {
    /// Opens a campaign file for reading and writing.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_for(path, Access::Write)
    }

    pub(crate) fn open_for(path: &Path, access: Access) -> Result<Self> {
        let opened = Store::open(path, access).and_then(|mut store| {
            let history = read(&mut store)?;
            Self::of(path, store, history)
        });
        opened.map_err(|refusal| refusal.in_context(path.display()))
    }

    fn of(path: &Path, store: Store, history: Arc<History>) -> Result<Self> {
        let (next_steps, known) = (next_steps(&store)?, Knowledge::unchecked(store.stamp()));
        Ok(Self { path: path.to_owned(), store, history, next_steps, known, watch: None, trouble: None })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// A new one is derived for every change, so the pointer tells whether anything has changed.
    pub(crate) fn history(&self) -> &Arc<History> {
        &self.history
    }

    pub(crate) fn next_step(&self, direction: Direction) -> Option<&str> {
        self.next_steps[direction as usize].as_deref()
    }

    /// Carries out a command as one transaction and one undo step.
    pub(crate) fn apply(&mut self, command: Command) -> Result<Outcome> {
        self.apply_if(command, |_| Ok(()))
    }

    /// Stores a command only if it is still approved once it has been worked out, given the history before it.
    pub(crate) fn apply_if(
        &mut self,
        command: Command,
        approve: impl FnOnce(&History) -> Result<()>,
    ) -> Result<Outcome> {
        self.transact(|daybook| {
            let before = daybook.history.clone();
            let outcome = daybook.step(command)?;
            approve(&before).map(|()| outcome)
        })
    }

    /// Has the file checked and backed up in the background from now on, and takes in what other
    /// programs have done to it. `wake` asks, from another thread, for this to be called again.
    pub(crate) fn keep_watch(&mut self, wake: impl Fn() + Send + 'static) {
        let watch = self.watch.get_or_insert_with(|| Watch::start(&self.path, self.known.clone(), wake));
        self.trouble = match watch.latest_report() {
            None => return,
            Some(unusable @ Some(Trouble::Unusable(_))) => unusable,
            Some(lesser) => match self.store.follow_file().and_then(|()| self.catch_up()) {
                // The program that has it now is changing it, so another report will come.
                Err(refusal) if refusal.remedy != Some(Remedy::TryAgain) => Some(Trouble::Unusable(refusal)),
                _ => lesser,
            },
        };
    }

    pub(crate) fn trouble(&self) -> Option<Trouble> {
        match &self.trouble {
            None | Some(Trouble::NotBackedUp(_)) if self.store.is_read_only() => Some(Trouble::ReadOnly),
            trouble => trouble.clone(),
        }
    }

    /// Reads the file again if another program has written to it.
    fn catch_up(&mut self) -> Result<()> {
        if self.store.is_stale()? {
            self.history = read(&mut self.store)?;
            self.next_steps = next_steps(&self.store)?;
        }
        Ok(())
    }

    /// Keeps all that `work` does, in the file and in memory, or none of it. A damaged file is
    /// never written to.
    fn transact<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let knowledge = self.known.clone();
        let mut known = knowledge.lock();
        (self.store.follow_file())
            .and_then(|()| known.vouch(self.store.stamp(), || self.store.check()))
            .map_err(|refusal| refusal.in_context(self.path.display()))?;
        self.store.begin()?;
        let refreshed = self.catch_up();
        let before = self.history.clone();
        let done = refreshed.and_then(|()| work(self)).and_then(|done| {
            let next_steps = next_steps(&self.store)?;
            self.store.commit()?;
            (self.next_steps, known.stamp) = (next_steps, self.store.stamp());
            Ok(done)
        });
        if done.is_err() {
            self.store.roll_back();
            self.history = before;
        }
        done
    }

    fn step(&mut self, command: Command) -> Result<Outcome> {
        let (edit, crossed) = match command {
            Command::Step(direction) => {
                let nothing = || Refusal::new(format!("there is nothing to {direction:?}").to_lowercase());
                let step = self.store.next_step(direction)?.ok_or_else(nothing)?;
                (Edit::new(step.title.clone(), self.store.changes_of(&step)?), Some(step))
            }
            command => (command.edit(&self.history)?, None),
        };
        let (outcome, inverse) = carry_out(&edit, &self.history)?;
        self.store.write(&edit.changes)?;
        match crossed {
            Some(step) => self.store.cross_step(&step, &inverse)?,
            None => self.store.log_step(&edit.title, &inverse)?,
        }
        self.history = outcome.history.clone();
        Ok(outcome)
    }

    /// Whether the file is whole, and every entry is one that a command could have written.
    pub(crate) fn check(&self) -> Result<()> {
        self.store.check()?;
        if let Some((hex, terrain)) = self.history.unknown_ground() {
            return Err(Refusal::new(format!("hex {hex}: the rules have no terrain \"{terrain}\""))
                .with_remedy(Remedy::RestoreBackup));
        }
        self.history.campaign().chronicle().try_for_each(|entry| {
            entry.fact.check_sound(entry.at, self.history.campaign()).map_err(|refusal| {
                refusal.in_context(format!("entry {}", entry.id)).with_remedy(Remedy::RestoreBackup)
            })
        })
    }
}

/// What a command would do. Nothing is stored.
pub(crate) fn preview(command: Command, history: &History) -> Result<Outcome> {
    carry_out(&command.edit(history)?, history).map(|(outcome, _)| outcome)
}

/// The outcome of an edit, and the changes that take it back.
fn carry_out(edit: &Edit, before: &History) -> Result<(Outcome, Vec<Change>)> {
    let (history, inverse) = before.after(&edit.changes)?;
    let moves = house_rules::moves(edit.changes.iter().chain(&inverse), before, &history)?;
    let found = history.warnings_since(before, edit.entry);
    let entry = edit.entry.and_then(|id| history.campaign().entry(id).ok());
    let past_changes = history.past_changes(before, entry.map(Arc::as_ref));
    let warnings = edit
        .cautions
        .iter()
        .cloned()
        .chain(past_changes.iter().map(|change| change.describe(before, &history)))
        .chain(found.iter().map(|warning| warning.describe(&history)))
        .collect();
    let moved = past_changes.iter().filter(|change| change.moves_something());
    let outcome = Outcome {
        title: edit.title.clone(),
        entry: edit.entry,
        warnings,
        moves,
        moves_in_played_days: moved.map(|change| change.describe(before, &history)).collect(),
        history: Arc::new(history),
    };
    Ok((outcome, inverse))
}

/// Only what can be read and computed is ever written, so whatever cannot be is damage.
fn read(store: &mut Store) -> Result<Arc<History>> {
    store.load().and_then(History::derive).map(Arc::new).map_err(|refusal| {
        store.mark_stale();
        if refusal.remedy.is_some() { refusal } else { damaged(refusal) }
    })
}

fn next_steps(store: &Store) -> Result<[Option<String>; 2]> {
    let title = |direction| store.next_step(direction).map(|step| step.map(|step| step.title));
    Ok([title(Direction::Undo)?, title(Direction::Redo)?])
}

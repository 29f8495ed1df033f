//! One entry being written or amended, with a live preview of what it would do.

use super::forms;
use super::memo::Memo;
use super::notice::warning_list;
use super::prelude::*;
use crate::calendar::Moment;
use crate::campaign::{Entry, EntryId};
use crate::daybook::{Command, Draft, Outcome, preview};
use crate::refusal::Result;

pub(crate) struct Composer {
    pub(crate) amends: Option<EntryId>,
    pub(crate) draft: Draft,
    form: FormState,
    preview: Memo<Command, Result<Outcome>>,
    /// The date that it was last given by the clock.
    clock: Moment,
}

impl Composer {
    pub(crate) fn new(draft: Draft) -> Self {
        Self { amends: None, clock: draft.at, draft, form: FormState::default(), preview: Memo::default() }
    }

    pub(crate) fn amending(entry: &Entry) -> Self {
        Self { amends: Some(entry.id), ..Self::new(Draft::of(entry)) }
    }

    pub(crate) fn take_keyboard(&mut self) {
        self.form.wants_focus = true;
    }

    /// For a form that stays on a screen: its date moves with the clock until one is typed.
    pub(crate) fn follow(&mut self, at: Moment) {
        if self.draft.at == self.clock {
            self.draft.at = at;
        }
        self.clock = at;
    }

    /// A field that was left empty takes the name that it suggests.
    pub(crate) fn command(&self, history: &History) -> Command {
        let mut draft = self.draft.clone();
        forms::fill_in(&mut draft.fact, history);
        self.amends.map_or_else(|| Command::Record(draft.clone()), |id| Command::Amend(id, draft.clone()))
    }

    pub(crate) fn fields(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        let before = self.draft.clone();
        self.form.show(ui, Some(scene.history), |form| forms::fields(form, &mut self.draft, self.amends));
        if self.draft != before {
            self.form.refusal = None;
        }
    }

    pub(crate) fn outcome(&mut self, scene: &Scene<'_>) -> Option<&Outcome> {
        let command = self.command(scene.history);
        self.preview.get(scene.history, &command, || preview(command.clone(), scene.history)).as_ref().ok()
    }

    /// Why it could not be stored as it stands.
    pub(crate) fn obstacle(&mut self, scene: &Scene<'_>) -> Option<String> {
        let command = self.command(scene.history);
        let outcome = self.preview.get(scene.history, &command, || preview(command.clone(), scene.history));
        outcome.as_ref().err().filter(|_| self.form.refusal.is_none()).map(|refusal| refusal.cause.clone())
    }

    /// What it would lead to, and what it would warn of.
    pub(crate) fn consequences(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        // Neither figures nor warnings give away what dice are still to decide.
        let is_undecided = self.amends.is_none() && self.draft.fact.awaits_dice();
        if let Some(outcome) = self.outcome(scene).filter(|_| !is_undecided) {
            forms::consequences(ui, outcome);
            warning_list(ui, &outcome.warnings);
        }
        self.form.show_refusal(ui);
    }

    /// Returns whether the entry was stored.
    pub(crate) fn submit_button(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let label = if self.amends.is_some() { "Save" } else { forms::wording(&self.draft.fact).1 };
        let command = self.command(scene.history);
        self.form.submit(ui, label, || scene.submit(command))
    }
}

//! One entry being written or amended, with a live preview of what it would do.

use super::forms;
use super::memo::Memo;
use super::notice::warning_list;
use super::prelude::*;
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, PageId};
use crate::campaign::{CreatureId, Entry, EntryId};
use crate::daybook::{Command, Draft, Outcome, WorldCommand, preview};
use crate::refusal::Result;

pub(crate) struct Composer {
    pub(crate) amends: Option<EntryId>,
    pub(crate) draft: Draft,
    /// Set where a session gathers the jottings, and perhaps a plan.
    pub(crate) ends_session: Option<Option<PageId>>,
    /// Whether it began with words that were left in it before; `None` until that is looked up.
    has_old_words: Option<bool>,
    /// The draft before any such words.
    pub(crate) blank: Draft,
    form: FormState,
    preview: Memo<Command, Result<Outcome>>,
    /// The first of the work that the preview moves, in words.
    work_moved: Memo<Command, Vec<String>>,
    /// The date that it was last given by the clock.
    clock: Moment,
    /// Those to whom the same happens, each in an entry of its own.
    pub(crate) others: Vec<CreatureId>,
}

impl Composer {
    pub(crate) fn new(draft: Draft) -> Self {
        Self {
            amends: None,
            others: Vec::new(),
            ends_session: None,
            has_old_words: None,
            blank: draft.clone(),
            clock: draft.at,
            draft,
            form: FormState::default(),
            preview: Memo::default(),
            work_moved: Memo::default(),
        }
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
        match (self.amends, self.ends_session) {
            (Some(id), _) => Command::Amend(id, draft),
            (None, Some(plan)) => Command::World(WorldCommand::EndSession(Box::new(draft), plan)),
            (None, None) if !self.others.is_empty() => {
                let first = victim(&mut draft.fact).map(|who| *who);
                let for_another = |&who: &CreatureId| {
                    let mut draft = draft.clone();
                    *victim(&mut draft.fact).filter(|_| Some(who) != first)? = who;
                    Some(draft)
                };
                Command::RecordAll(
                    [draft.clone()].into_iter().chain(self.others.iter().filter_map(for_another)).collect(),
                )
            }
            (None, None) => Command::Record(draft),
        }
    }

    /// What its words are kept under while they are in no entry.
    fn draft_name(&self) -> String {
        self.amends.map_or_else(|| format!("new {}", self.draft.fact.verb()), |id| format!("entry {id}"))
    }

    fn restore_words(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        if self.has_old_words.is_none() {
            let left = scene.desk().drafts.get(&self.draft_name());
            self.has_old_words = Some(left.is_some());
            self.form.words = left.map(|left| TypedWords::restoring(&left)).unwrap_or_default();
        }
        if self.has_old_words != Some(true) {
            return;
        }
        let mut discards = false;
        ui.ends(
            |ui| _ = ui.muted("Your unfinished words were kept."),
            |ui| discards = ui.compact("Discard them").clicked(),
        );
        if discards {
            (self.draft, self.form, self.has_old_words) =
                (self.blank.clone(), FormState::focused(), Some(false));
        }
    }

    pub(crate) fn fields(&mut self, ui: &mut Ui, scene: &Scene<'_>) {
        self.restore_words(ui, scene);
        let before = self.draft.clone();
        self.form.show(ui, Some(scene.history), |form| {
            forms::fields(form, &mut self.draft, self.amends);
            if self.amends.is_none() && victim(&mut self.draft.fact).is_some() {
                form.folded("The same for others", !self.others.is_empty(), |form| {
                    form.creatures("", "And", &mut self.others)
                });
            }
        });
        if self.draft != before {
            self.form.refusal = None;
        }
        scene.desk().drafts.set(&self.draft_name(), self.form.words.draft());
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
        let command = self.command(scene.history);
        if let Ok(outcome) =
            self.preview.get(scene.history, &command, || preview(command.clone(), scene.history))
        {
            if !is_undecided {
                forms::consequences(ui, outcome);
                for line in
                    self.work_moved.get(scene.history, &command, || work_moved(outcome, scene.history))
                {
                    ui.toned(Tone::Accent, line);
                }
            }
            warning_list(ui, &outcome.warnings);
        }
        self.form.show_refusal(ui);
    }

    /// Returns whether the entry was stored.
    pub(crate) fn submit_button(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> bool {
        let label = if self.amends.is_some() { "Save" } else { forms::wording(&self.draft.fact).1 };
        let command = self.command(scene.history);
        let mut is_stored = self.form.submit(ui, label, || scene.submit(command));
        let alternative = self
            .draft
            .fact
            .game_form()
            .filter(|_| self.amends.is_none())
            .and_then(|kind| kind.alternative(self.draft.at, scene.history));
        if let Some((label, fact)) = alternative
            && ui.secondary(label).clicked()
        {
            scene.run(Command::Record(Draft { fact, ..self.draft.clone() }));
            is_stored = true;
        }
        if is_stored {
            self.form.words = TypedWords::default();
            scene.desk().drafts.set(&self.draft_name(), None);
        }
        is_stored
    }
}

/// Whom an entry befalls, if it is of a kind that often befalls several at once.
fn victim(fact: &mut Fact) -> Option<&mut CreatureId> {
    match fact {
        Fact::Damage(damage) => Some(&mut damage.who),
        Fact::Heal(heal) => Some(&mut heal.who),
        Fact::StatusChange(change) => Some(&mut change.who),
        _ => None,
    }
}

fn work_moved(outcome: &Outcome, before: &History) -> Vec<String> {
    // A house rule lists all that it moves.
    if outcome.moves.is_some() {
        return Vec::new();
    }
    outcome
        .history
        .work_moved_since(before)
        .take(2)
        .map(|shift| shift.describe(before, &outcome.history))
        .collect()
}

//! An open campaign, and where in it the game master is looking.

use super::destination::Destination;
use super::dialogs::Dialog;
use super::dice_box::DiceBox;
use super::memo::Memo;
use super::notice::Notice;
use super::screens::Screen;
use crate::calendar::Moment;
use crate::campaign::facts::Fact;
use crate::campaign::{CreatureId, EncounterId, EntryId, Id, JourneyId, Subject};
use crate::daybook::{Command, Daybook};
use crate::refusal::Result;

pub(super) struct Desk {
    pub(super) daybook: Daybook,
    pub(super) screen: Screen,
    /// Another moment than now, being looked at.
    pub(super) viewing: Option<Moment>,
    pub(super) chosen: Chosen,
    pub(super) destination: Option<Destination>,
    pub(super) dialog: Option<Dialog>,
    pub(super) notice: Option<Notice>,
    pub(super) dice: DiceBox,
    /// The figure beside each screen's name, which takes a look at every creature.
    pub(super) badges: Memo<Moment, Vec<usize>>,
    pub(super) wants_to_close: bool,
    /// A copy made from a backup, which is to take this campaign's place in the window.
    pub(super) restored: Option<Daybook>,
}

/// What each screen has in hand. Links from other screens set these.
#[derive(Default, Clone, Copy)]
pub(super) struct Chosen {
    pub(super) creature: Option<CreatureId>,
    pub(super) journey: Option<JourneyId>,
    pub(super) session: Option<EntryId>,
    pub(super) encounter: Option<EncounterId>,
}

impl Desk {
    pub(super) fn new(daybook: Daybook) -> Self {
        Self {
            daybook,
            screen: Screen::Today,
            viewing: None,
            chosen: Chosen::default(),
            destination: None,
            dialog: None,
            notice: None,
            dice: DiceBox::default(),
            badges: Memo::default(),
            wants_to_close: false,
            restored: None,
        }
    }

    /// What was said on one screen is left behind, but for a digest, whose lines lead to several.
    pub(super) fn turn_to(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.notice.take_if(|notice| !matches!(notice, Notice::Digest(_)));
        }
    }

    /// Applies a command and says what came of it.
    pub(super) fn apply(&mut self, command: Command) -> Result<()> {
        let (lead, records) = match command {
            Command::Step(direction) => (format!("{direction:?}: "), false),
            _ => (String::new(), matches!(command, Command::Record(_) | Command::RecordAll(_))),
        };
        let outcome = self.daybook.apply(command)?;
        outcome.entry.filter(|_| records).into_iter().for_each(|entry| self.choose(entry));
        let result = outcome.entry.and_then(|entry| outcome.history.result_of(entry));
        let result = result.or_else(|| match outcome.moves.as_deref()? {
            [] => None,
            [only] => Some(only.text.clone()),
            [first, rest @ ..] => Some(format!("{}, and {} more", first.text, rest.len())),
        });
        self.notice = Some(Notice::Done { title: lead + &outcome.title, result, warnings: outcome.warnings });
        Ok(())
    }

    /// Puts an entry in the hands of the screen that shows it.
    pub(super) fn choose(&mut self, id: EntryId) {
        match self.daybook.history().campaign().entry(id).map(|entry| &entry.fact) {
            Ok(Fact::Creature(_)) => self.chosen.creature = Some(Id::new(id)),
            Ok(Fact::Journey(_)) => self.chosen.journey = Some(Id::new(id)),
            Ok(Fact::Session(_)) => self.chosen.session = Some(id),
            Ok(Fact::Encounter(_)) => self.chosen.encounter = Some(Id::new(id)),
            Ok(Fact::Round(round)) => self.chosen.encounter = Some(round.encounter),
            Ok(Fact::Training(training)) => self.chosen.creature = Some(training.who),
            Ok(Fact::Cure(cure)) => self.chosen.creature = Some(cure.who),
            Ok(fact) if fact.subject() == Subject::Healing => {
                self.chosen.creature = fact.links().first().copied().map(Id::new)
            }
            _ => {}
        }
    }
}

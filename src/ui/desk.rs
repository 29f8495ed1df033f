//! An open campaign, and where in it the game master is looking.

use std::rc::Rc;

use super::destination::Destination;
use super::dialogs::Dialog;
use super::dice_box::DiceBox;
use super::memo::Memo;
use super::notice::Notice;
use super::screens::{Screen, WorldTab};
use crate::calendar::Moment;
use crate::campaign::facts::{Fact, SESSION};
use crate::campaign::history::Warning;
use crate::campaign::world::{Linked, PageKey};
use crate::campaign::{CreatureId, EncounterId, EntryId, Id, JourneyId, Subject};
use crate::daybook::{Command, Daybook};
use crate::refusal::Result;
use crate::ui::drafts::Drafts;
use crate::ui::jotter::Jotter;
use crate::ui::links::LinkCache;
use crate::ui::players::PlayersWindow;
use crate::ui::trail::Trail;
use crate::ui::writing::{TextField, Writing};

pub(crate) struct Desk {
    pub(crate) daybook: Daybook,
    pub(crate) screen: Screen,
    /// Another moment than now, being looked at.
    pub(crate) viewing: Option<Moment>,
    pub(crate) chosen: Chosen,
    /// The one whose card the Combat screen shows.
    pub(crate) fighter: Option<CreatureId>,
    pub(crate) destination: Option<Destination>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) notice: Option<Notice>,
    pub(crate) dice: DiceBox,
    pub(crate) drafts: Drafts,
    pub(crate) writing: Option<Writing>,
    /// The text that takes the keyboard when it is next shown.
    pub(crate) begins_writing: Option<TextField>,
    pub(crate) jotter: Jotter,
    pub(crate) links: LinkCache,
    pub(crate) trail: Trail,
    pub(crate) players: PlayersWindow,
    /// The figure beside each screen's name, which takes a look at every creature.
    pub(crate) badges: Memo<Moment, Vec<usize>>,
    pub(crate) warnings: Memo<Moment, Rc<[Warning]>>,
    pub(crate) trips_under_way: Memo<Moment, Vec<JourneyId>>,
    pub(crate) wants_to_close: bool,
    /// A copy made from a backup, which is to take this campaign's place in the window.
    pub(crate) restored: Option<Daybook>,
}

/// What each screen has in hand. Links from other screens set these.
#[derive(Default, Clone, Copy)]
pub(crate) struct Chosen {
    pub(crate) creature: Option<CreatureId>,
    pub(crate) journey: Option<JourneyId>,
    pub(crate) session: Option<EntryId>,
    pub(crate) encounter: Option<EncounterId>,
    pub(crate) world_tab: WorldTab,
    pub(crate) page: Option<PageKey>,
    pub(crate) table: Option<Linked>,
}

impl Desk {
    pub(crate) fn new(daybook: Daybook) -> Self {
        Self {
            drafts: Drafts::of(&daybook),
            fighter: None,
            writing: None,
            begins_writing: None,
            jotter: Jotter::default(),
            links: LinkCache::default(),
            trail: Trail::default(),
            players: PlayersWindow::default(),
            daybook,
            screen: Screen::Today,
            viewing: None,
            chosen: Chosen::default(),
            destination: None,
            dialog: None,
            notice: None,
            dice: DiceBox::default(),
            badges: Memo::default(),
            warnings: Memo::default(),
            trips_under_way: Memo::default(),
            wants_to_close: false,
            restored: None,
        }
    }

    /// What was said on one screen is left behind, but for a digest, whose lines lead to several.
    pub(crate) fn turn_to(&mut self, screen: Screen) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.notice.take_if(|notice| !matches!(notice, Notice::Digest(_)));
        }
    }

    pub(crate) fn turn_to_page(&mut self, key: PageKey) {
        (self.chosen.page, self.chosen.world_tab) = (Some(key), WorldTab::Pages);
        self.turn_to(Screen::World);
    }

    /// Applies a command and says what came of it.
    pub(crate) fn apply(&mut self, command: Command) -> Result<()> {
        let (lead, records) = match command {
            Command::Step(direction) => (format!("{direction:?}: "), false),
            _ => (String::new(), matches!(command, Command::Record(_) | Command::RecordAll(_))),
        };
        let outcome = self.daybook.apply(command)?;
        if let Some(entry) = outcome.entry.filter(|_| records) {
            self.choose(entry);
        }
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
    pub(crate) fn choose(&mut self, id: EntryId) {
        match self.daybook.history().campaign().entry(id).map(|entry| &entry.fact) {
            Ok(Fact::Creature(_)) => self.chosen.creature = Some(Id::new(id)),
            Ok(Fact::Journey(_)) => self.chosen.journey = Some(Id::new(id)),
            Ok(Fact::Session(_)) => self.chosen.session = Some(id),
            Ok(Fact::Page(page)) if page.kind == SESSION => self.chosen.session = Some(id),
            Ok(Fact::RollTable(table)) if table.name.is_some() => self.chosen.table = Some(Linked::Entry(id)),
            Ok(Fact::Encounter(_)) => self.chosen.encounter = Some(Id::new(id)),
            Ok(Fact::Round(round)) => self.chosen.encounter = Some(round.encounter),
            Ok(Fact::Cure(cure)) => self.chosen.creature = Some(cure.who),
            Ok(fact) if fact.subject() == Subject::Healing => {
                self.chosen.creature = fact.links().first().copied().map(Id::new)
            }
            _ => {}
        }
    }
}

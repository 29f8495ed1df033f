//! What can be done from anywhere. Buttons, shortcuts and the list of shortcuts all read this.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::dialogs::Dialog;
use super::scene::Scene;
use super::screens::Screen;
use crate::calendar::Span;
use crate::campaign::facts::{Creature, Damage, Injury, Note, Page, Payment, Resting, XpAward};
use crate::campaign::{CreatureId, History};
use crate::daybook::{Command, Direction};
use crate::games::{Game, GameAction, Offered};
use crate::ui::players::PlayersAction;
use crate::words::Keyword;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Show(Screen),
    Advance(Stride),
    AdvanceUntil,
    BackToNow,
    Back,
    Forward,
    Undo,
    Redo,
    AddCharacter,
    RollDice,
    Damage,
    Injure,
    Rest,
    Pay,
    PrepareSession,
    LogSession,
    AwardExperience,
    Jot,
    NewPage,
    NewTable,
    AddNote,
    PrepareEncounter,
    NextRound,
    Find,
    Import,
    Export,
    EditCalendar,
    Backups,
    Settings,
    CloseCampaign,
    Players(PlayersAction),
    Game(&'static GameAction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stride {
    Hour,
    Day,
    Week,
}

impl Stride {
    pub(crate) const ALL: [Self; 3] = [Self::Hour, Self::Day, Self::Week];

    pub(crate) fn span(self, history: &History) -> Span {
        match self {
            Self::Hour => Span::HOUR,
            Self::Day => Span::DAY,
            Self::Week => history.calendar().week(),
        }
    }
}

impl Action {
    /// Those that the campaign's rules have a use for.
    pub(crate) fn offered(scene: &Scene<'_>) -> Vec<Self> {
        Self::all(scene.game()).filter(|action| action.is_offered(scene)).collect()
    }

    fn all(game: &dyn Game) -> impl Iterator<Item = Self> + use<> {
        use Action::*;
        let own = game.actions().iter().map(Self::Game);
        // A shortcut with Shift comes before the same one without, which would match it too.
        let others = [
            AdvanceUntil,
            NewTable,
            BackToNow,
            Back,
            Forward,
            Redo,
            Undo,
            NewPage,
            AddCharacter,
            RollDice,
            Damage,
            Injure,
            Rest,
            Pay,
            PrepareSession,
            LogSession,
            AwardExperience,
            Jot,
            AddNote,
            PrepareEncounter,
            NextRound,
            Find,
            Import,
            Export,
            EditCalendar,
            Backups,
            Settings,
            CloseCampaign,
        ];
        Stride::ALL
            .map(Advance)
            .into_iter()
            .chain(others)
            .chain(PlayersAction::ALL.map(Players))
            .chain(own)
            .chain(Screen::ALL.iter().copied().map(Show))
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Game(action) => action.label,
            Self::Show(screen) => screen.label(),
            Self::Advance(Stride::Hour) => "+ Hour",
            Self::Advance(Stride::Day) => "+ Day",
            Self::Advance(Stride::Week) => "+ Week",
            Self::AdvanceUntil => "Advance until…",
            Self::BackToNow => "Back to now",
            Self::Back => "Back",
            Self::Forward => "Forward",
            Self::PrepareSession => "Prepare a session",
            Self::Jot => "Jot a line",
            Self::NewPage => "New page",
            Self::NewTable => "New table",
            Self::Players(action) => action.label(),
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::AddCharacter => "Add a character",
            Self::RollDice => "Roll dice",
            Self::Damage => "Record damage",
            Self::Injure => "Record an injury",
            Self::Rest => "Take a rest",
            Self::Pay => "Record a payment",
            Self::LogSession => "Log a session",
            Self::AwardExperience => "Award experience",
            Self::AddNote => "Add a note",
            Self::PrepareEncounter => "Prepare an encounter",
            Self::NextRound => "Next round",
            Self::Find => "Find",
            Self::Import => "Import…",
            Self::Export => "Export…",
            Self::EditCalendar => "Edit the calendar",
            Self::Backups => "Backups",
            Self::Settings => "Settings",
            Self::CloseCampaign => "Close the campaign",
        }
    }

    /// Whether the campaign's rules have a use for it.
    pub(crate) fn is_offered(self, scene: &Scene<'_>) -> bool {
        match self {
            Self::Rest => scene
                .history
                .party(scene.at)
                .any(|member| member.rules().recovery().keeps_vitals() || !member.fact.counters.0.is_empty()),
            _ => true,
        }
    }

    /// What else it may be looked for by.
    pub(crate) fn other_words(self) -> &'static str {
        match self {
            Self::Game(action) => action.other_words,
            Self::Advance(_) => "advance time",
            Self::Injure => "wound",
            Self::NewPage => "person place faction quest rumour lore wiki",
            Self::NewTable => "random roll list",
            Self::Players(_) => "television second screen show",
            Self::Pay => "pay money",
            Self::LogSession | Self::AwardExperience => "experience xp",
            Self::AddNote => "reminder",
            Self::PrepareEncounter => "fight combat monsters",
            Self::Import => "csv xlsx spreadsheet roster calendar",
            Self::Export => "print pdf csv markdown json sheet chronicle backup",
            Self::EditCalendar => "months weekdays leap moons seasons eras",
            Self::Backups => "restore recover copy",
            Self::Settings => "theme dark light size shortcuts",
            _ => "",
        }
    }

    pub(crate) fn shortcut(self) -> KeyboardShortcut {
        const DIGITS: [Key; 9] = [
            Key::Num1,
            Key::Num2,
            Key::Num3,
            Key::Num4,
            Key::Num5,
            Key::Num6,
            Key::Num7,
            Key::Num8,
            Key::Num9,
        ];
        let (modifiers, key) = match self {
            Self::Game(action) => return action.shortcut,
            Self::Show(screen) => DIGITS
                .get(screen as usize)
                .map_or((Modifiers::NONE, Key::F1), |&digit| (Modifiers::COMMAND, digit)),
            Self::Players(action) => (Modifiers::NONE, action.key()),
            Self::Back => (Modifiers::ALT, Key::ArrowLeft),
            Self::Forward => (Modifiers::ALT, Key::ArrowRight),
            Self::PrepareSession => (Modifiers::COMMAND | Modifiers::SHIFT, Key::L),
            Self::Jot => (Modifiers::NONE, Key::F3),
            Self::NewPage => (Modifiers::COMMAND | Modifiers::SHIFT, Key::N),
            Self::NewTable => (Modifiers::COMMAND | Modifiers::SHIFT, Key::T),
            Self::Advance(Stride::Hour) => (Modifiers::NONE, Key::F5),
            Self::Advance(Stride::Day) => (Modifiers::NONE, Key::F6),
            Self::Advance(Stride::Week) => (Modifiers::NONE, Key::F7),
            Self::AdvanceUntil => (Modifiers::NONE, Key::F8),
            Self::BackToNow => (Modifiers::COMMAND, Key::T),
            Self::Undo => (Modifiers::COMMAND, Key::Z),
            Self::Redo => (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
            Self::AddCharacter => (Modifiers::COMMAND, Key::N),
            Self::Damage => (Modifiers::COMMAND, Key::D),
            Self::RollDice => (Modifiers::COMMAND, Key::R),
            Self::Injure => (Modifiers::COMMAND, Key::I),
            Self::Rest => (Modifiers::COMMAND, Key::H),
            Self::Pay => (Modifiers::COMMAND, Key::P),
            Self::LogSession => (Modifiers::COMMAND, Key::L),
            Self::AwardExperience => (Modifiers::COMMAND | Modifiers::SHIFT, Key::E),
            Self::AddNote => (Modifiers::COMMAND, Key::M),
            Self::PrepareEncounter => (Modifiers::COMMAND, Key::F),
            Self::NextRound => (Modifiers::NONE, Key::F2),
            Self::Find => (Modifiers::COMMAND, Key::K),
            Self::Import => (Modifiers::COMMAND | Modifiers::SHIFT, Key::O),
            Self::Export => (Modifiers::COMMAND, Key::E),
            Self::EditCalendar => (Modifiers::COMMAND, Key::F9),
            Self::Backups => (Modifiers::COMMAND, Key::S),
            Self::Settings => (Modifiers::COMMAND, Key::Comma),
            Self::CloseCampaign => (Modifiers::COMMAND, Key::O),
        };
        KeyboardShortcut::new(modifiers, key)
    }

    pub(crate) fn pressed(ctx: &Context, game: &dyn Game) -> Option<Self> {
        // While text is being typed, undo and the arrows belong to the text.
        let is_typing = ctx.text_edit_focused();
        let mut free = Self::all(game).filter(|action| {
            !(is_typing && matches!(action, Self::Undo | Self::Redo | Self::Back | Self::Forward))
        });
        ctx.input_mut(|input| free.find(|action| input.consume_shortcut(&action.shortcut())))
    }
}

impl Scene<'_> {
    pub(crate) fn game(&self) -> &'static dyn Game {
        self.campaign().header().ruleset.game()
    }

    /// The game's own actions that have a button in one place.
    pub(crate) fn game_actions(&self, place: Offered) -> impl Iterator<Item = Action> + use<> {
        self.game().actions().iter().filter(move |action| action.offered == place).map(Action::Game)
    }

    /// The selected fighter, the creature that was last chosen, or else the first of the party.
    pub(crate) fn in_hand(&self) -> Option<CreatureId> {
        let fighter = self.desk().fighter;
        let fighter = fighter.filter(|_| self.desk().screen == Screen::Combat);
        let chosen = fighter.or(self.chosen.creature).and_then(|id| self.creature_at(id));
        chosen.or_else(|| self.history.party(self.at).next()).map(|creature| creature.id)
    }

    pub(crate) fn act(&self, action: Action) {
        match action {
            _ if !action.is_offered(self) => {}
            Action::PrepareEncounter => self.prepare_encounter(),
            Action::Game(action) => (action.run)(self),
            Action::NextRound => self.next_round(),
            Action::Show(screen) => self.desk().turn_to(screen),
            Action::Advance(stride) => {
                self.advance_or_say_why(self.history.now() + stride.span(self.history))
            }
            Action::AdvanceUntil => self.open(Dialog::advance(self.history)),
            Action::BackToNow => self.look_at(self.history.now()),
            Action::Undo => self.run(Command::Step(Direction::Undo)),
            Action::Redo => self.run(Command::Step(Direction::Redo)),
            Action::AddCharacter => self.compose(Creature::starting(self.history.rules_at(self.at))),
            Action::Rest => self.compose(Resting { who: self.living_party(), ..Resting::default() }),
            Action::RollDice => self.desk().dice.wants_focus = true,
            Action::Damage => self.compose(Damage { who: self.in_hand().unwrap_or_default(), hp: 1 }),
            Action::Injure => {
                self.compose(Injury { who: self.in_hand().unwrap_or_default(), ..Injury::default() })
            }
            Action::Pay => self.compose(Payment { from: self.in_hand(), ..Payment::default() }),
            Action::LogSession => self.log_session(),
            Action::AwardExperience => {
                self.compose(XpAward { who: self.living_party(), ..XpAward::default() })
            }
            Action::PrepareSession => self.prepare_session(),
            Action::Back => self.desk().go_back(),
            Action::Forward => self.desk().go_forward(),
            Action::Jot => self.desk().jotter.open(),
            Action::NewPage => self.open(Dialog::new_page(Page::default())),
            Action::NewTable => self.new_table(),
            Action::Players(action) => self.desk().players.act(action),
            Action::AddNote => self.compose(Note::default()),
            Action::Find => self.open(Dialog::find(self)),
            Action::Import => self.open(Dialog::import(None)),
            Action::Export => self.open(Dialog::export(self)),
            Action::EditCalendar => self.open(Dialog::calendar(self.history)),
            Action::Backups => self.open(Dialog::backups(self)),
            Action::Settings => self.open(Dialog::settings(self.history)),
            Action::CloseCampaign => self.desk().wants_to_close = true,
        }
    }
}

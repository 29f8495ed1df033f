//! What can be done from anywhere. Buttons, shortcuts and the list of shortcuts all read this.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::screens::Screen;
use crate::calendar::Span;
use crate::campaign::History;
use crate::words::Keyword;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Show(Screen),
    Advance(Stride),
    AdvanceUntil,
    BackToNow,
    Undo,
    Redo,
    AddCharacter,
    BuildCharacter,
    GenerateNpc,
    RollDice,
    Damage,
    Injure,
    Pay,
    LogSession,
    Settings,
    CloseCampaign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stride {
    Hour,
    Day,
    Week,
}

impl Stride {
    pub(super) const ALL: [Self; 3] = [Self::Hour, Self::Day, Self::Week];

    pub(super) fn span(self, history: &History) -> Span {
        match self {
            Self::Hour => Span::HOUR,
            Self::Day => Span::DAY,
            Self::Week => history.calendar().week(),
        }
    }
}

impl Action {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        use Action::*;
        // Redo comes before Undo, whose shortcut would also match with Shift held.
        let others = [
            AdvanceUntil,
            BackToNow,
            Redo,
            Undo,
            AddCharacter,
            BuildCharacter,
            GenerateNpc,
            RollDice,
            Damage,
            Injure,
            Pay,
            LogSession,
            Settings,
            CloseCampaign,
        ];
        Stride::ALL.map(Advance).into_iter().chain(others).chain(Screen::ALL.iter().copied().map(Show))
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Show(screen) => screen.label(),
            Self::Advance(Stride::Hour) => "+ Hour",
            Self::Advance(Stride::Day) => "+ Day",
            Self::Advance(Stride::Week) => "+ Week",
            Self::AdvanceUntil => "Advance until…",
            Self::BackToNow => "Back to now",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::AddCharacter => "Add a character",
            Self::BuildCharacter => "Build a character",
            Self::GenerateNpc => "Generate an NPC",
            Self::RollDice => "Roll dice",
            Self::Damage => "Record damage",
            Self::Injure => "Record an injury",
            Self::Pay => "Record a payment",
            Self::LogSession => "Log a session",
            Self::Settings => "Settings",
            Self::CloseCampaign => "Close the campaign",
        }
    }

    pub(super) fn shortcut(self) -> KeyboardShortcut {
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
            Self::Show(screen) => (Modifiers::COMMAND, DIGITS[screen as usize]),
            Self::Advance(Stride::Hour) => (Modifiers::NONE, Key::F5),
            Self::Advance(Stride::Day) => (Modifiers::NONE, Key::F6),
            Self::Advance(Stride::Week) => (Modifiers::NONE, Key::F7),
            Self::AdvanceUntil => (Modifiers::NONE, Key::F8),
            Self::BackToNow => (Modifiers::COMMAND, Key::T),
            Self::Undo => (Modifiers::COMMAND, Key::Z),
            Self::Redo => (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
            Self::AddCharacter => (Modifiers::COMMAND, Key::N),
            Self::Damage => (Modifiers::COMMAND, Key::D),
            Self::BuildCharacter => (Modifiers::COMMAND, Key::B),
            Self::GenerateNpc => (Modifiers::COMMAND, Key::G),
            Self::RollDice => (Modifiers::COMMAND, Key::R),
            Self::Injure => (Modifiers::COMMAND, Key::I),
            Self::Pay => (Modifiers::COMMAND, Key::P),
            Self::LogSession => (Modifiers::COMMAND, Key::L),
            Self::Settings => (Modifiers::COMMAND, Key::Comma),
            Self::CloseCampaign => (Modifiers::COMMAND, Key::O),
        };
        KeyboardShortcut::new(modifiers, key)
    }

    pub(super) fn pressed(ctx: &Context) -> Option<Self> {
        // While text is being typed, undo belongs to the text.
        let is_typing = ctx.text_edit_focused();
        let mut free = Self::all().filter(|action| !(is_typing && matches!(action, Self::Undo | Self::Redo)));
        ctx.input_mut(|input| free.find(|action| input.consume_shortcut(&action.shortcut())))
    }
}

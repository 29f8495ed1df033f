//! The long texts of each kind of fact. They are Markdown, and may hold links.

use crate::campaign::facts::Fact;

/// One list serves reading and writing.
macro_rules! texts {
    ($fact:expr, $iter:ident, $values:ident, $($borrow:tt)+) => {
        match $fact {
            Fact::Page(page) => vec![$($borrow)+ page.text, $($borrow)+ page.gm_text],
            Fact::Session(session) => vec![$($borrow)+ session.notes, $($borrow)+ session.gm_notes, $($borrow)+ session.recap],
            Fact::Note(note) => vec![$($borrow)+ note.text],
            Fact::Jotting(jotting) => vec![$($borrow)+ jotting.text],
            Fact::Creature(creature) => vec![$($borrow)+ creature.notes],
            Fact::Encounter(encounter) => vec![$($borrow)+ encounter.notes],
            Fact::Item(item) => vec![$($borrow)+ item.description],
            Fact::Payment(payment) => vec![$($borrow)+ payment.note],
            Fact::Meeting(meeting) => vec![$($borrow)+ meeting.notes],
            Fact::Project(project) => vec![$($borrow)+ project.notes],
            Fact::ProjectResult(result) => vec![$($borrow)+ result.notes],
            Fact::Journey(journey) => journey.notes.$values().collect(),
            Fact::RollTable(table) => table.rows.$iter().map(|row| $($borrow)+ row.result).collect(),
            _ => Vec::new(),
        }
    };
}

impl Fact {
    pub(crate) fn texts(&self) -> Vec<&String> {
        texts!(self, iter, values, &)
    }

    pub(crate) fn texts_mut(&mut self) -> Vec<&mut String> {
        texts!(self, iter_mut, values_mut, &mut)
    }
}

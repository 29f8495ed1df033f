//! When a wound or a patient will be well, or why it never will.

use super::Wound;
use crate::calendar::Moment;
use crate::campaign::history::{CreatureAt, History};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Prospect {
    Well(Moment),
    DiesFirst,
    /// Waiting does nothing for it.
    NotHealing,
}

impl Prospect {
    /// In a few words, of which `well` gives those for a date.
    pub(crate) fn describe(self, well: impl FnOnce(Moment) -> String) -> String {
        match self {
            Self::Well(at) => well(at),
            Self::DiesFirst => "dies first".to_owned(),
            Self::NotHealing => "not healing".to_owned(),
        }
    }

    /// Of a wound: "heals 3 Thaw", with the date as `when` writes it.
    pub(crate) fn heals(self, when: impl FnOnce(Moment) -> String) -> String {
        self.describe(|at| format!("heals {}", when(at)))
    }
}

impl History {
    /// Those of the party whom [`Self::everyone_fit`] leaves out, as waiting will not make them fit.
    pub(crate) fn not_recovering(&self, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> {
        self.party(at).filter(|member| member.is_a_patient() && member.fit_at().is_none())
    }
}

impl CreatureAt<'_> {
    pub(crate) fn prospect(&self) -> Prospect {
        self.prospect_given(self.fit_at())
    }

    pub(crate) fn prospect_of(&self, wound: &Wound) -> Prospect {
        self.prospect_given(wound.ends)
    }

    fn prospect_given(&self, well: Option<Moment>) -> Prospect {
        match well {
            Some(at) => Prospect::Well(at),
            None if self.is_alive() && self.life.body.is_dead_at(Moment::LAST) => Prospect::DiesFirst,
            None => Prospect::NotHealing,
        }
    }
}

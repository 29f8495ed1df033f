//! Downtime, without what may go wrong in it.

use super::is_their_plan;
use crate::campaign::facts::*;
use crate::campaign::players::{Chapter, Knowledge};
use crate::campaign::{Entry, History};

known_once_it_happens!(Stay, LivingCosts);

impl Sight for Project {
    fn known_to_players(&self, _: &Entry, _: &Knowledge<'_>) -> Known {
        Known::Part(Self { complications: None, risk: 0, notes: String::new(), ..self.clone() }.into())
    }

    fn is_common_knowledge(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> bool {
        is_their_plan(entry, knowledge)
    }
}

impl Sight for ProjectResult {
    fn known_to_players(&self, _: &Entry, _: &Knowledge<'_>) -> Known {
        Known::Part(Self { complication: Some(String::new()), ..self.clone() }.into())
    }

    fn told(&self, _: &Entry, history: &History) -> Option<(Chapter, String)> {
        let notes = crate::markdown::opening(&self.notes, 200);
        let (name, notes) = (history.campaign().name(self.project), notes.trim_end_matches('.'));
        (!notes.is_empty()).then(|| (Chapter::Deeds, format!("What came of “{name}”: {notes}")))
    }
}

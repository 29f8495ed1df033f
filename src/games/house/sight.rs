//! What the players see of this game's own kinds of fact, and how a recap tells them.

use super::facts::{CombatAward, Exertion, Training, Turning};
use super::rules::HouseSystem;
use crate::campaign::facts::{Known, Sight, known_once_it_happens};
use crate::campaign::players::{Chapter, Knowledge};
use crate::campaign::{Entry, History};
use crate::words::listed;

known_once_it_happens!(Exertion, CombatAward);

/// Its dice are rolled as it begins, and they learn of them as it ends.
impl Sight for Training {
    fn known_to_players(&self, entry: &Entry, knowledge: &Knowledge<'_>) -> Known {
        let course = knowledge.truth.course(entry.id);
        if course.is_some_and(|course| course.period.end <= knowledge.dice_until) {
            return Known::Whole;
        }
        // The instructor's worth shows from the first lesson.
        Known::Part(Self { improve: Some(0), gain: Some(0), ..self.clone() }.into())
    }

    fn told(&self, _: &Entry, history: &History) -> Option<(Chapter, String)> {
        let (who, subject) = (history.campaign().name(self.who), HouseSystem::subject_name(&self.subject));
        Some((Chapter::Deeds, format!("{who} began to train in {subject}")))
    }
}

impl Sight for Turning {
    fn known_to_players(&self, _: &Entry, _: &Knowledge<'_>) -> Known {
        Known::Whole
    }

    fn told(&self, _: &Entry, history: &History) -> Option<(Chapter, String)> {
        let kinds = listed(self.group().into_iter().map(|(kind, _)| kind.to_string().to_lowercase()));
        Some((
            Chapter::Meetings,
            format!("{} tried to turn the undead: {kinds}", history.campaign().name(self.who)),
        ))
    }
}

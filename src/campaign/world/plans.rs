//! What is under way in the world: open quests, and the steps that stop the clock.

use super::{PageView, World};
use crate::calendar::Moment;
use crate::campaign::Id;
use crate::campaign::facts::{Note, OPEN, Page, QUEST, Repeat};

impl<'a> World<'a> {
    pub(crate) fn open_quests(self, at: Moment) -> Vec<PageView<'a>> {
        let quests = self.campaign.all::<Page>().filter(|(.., page)| page.kind == QUEST);
        quests
            .filter_map(|(id, ..)| self.page(id.into()))
            .filter(|quest| quest.status(at) == Some(OPEN))
            .collect()
    }

    /// A step that the clock has reached, and that waits for an answer. What repeats asks for none.
    pub(crate) fn step_due(self, id: Id<Note>, now: Moment) -> Option<&'a Note> {
        let (_, at, note) = self.campaign.entry(id).ok()?.as_kind::<Note>()?;
        (at <= now && note.is_undecided() && note.repeats == Repeat::Never).then_some(note)
    }
}

impl PageView<'_> {
    pub(crate) fn next_deadline(&self, after: Moment) -> Option<Moment> {
        self.notes().find(|(_, at, note)| *at > after && note.is_undecided()).map(|(_, at, _)| at)
    }
}

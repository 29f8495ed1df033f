//! The session that is being prepared or played: a page, and the lines jotted since the last.

use super::{PageView, World};
use crate::calendar::Moment;
use crate::campaign::facts::{Jotting, PLANNED, Page, SESSION, Session};
use crate::campaign::{Entry, Id};

impl<'a> World<'a> {
    /// The oldest comes first, and is the one in play.
    pub(crate) fn planned_sessions(self) -> Vec<PageView<'a>> {
        let pages = self.campaign.all::<Page>().filter(|(.., page)| page.kind == SESSION);
        let pages = pages.filter_map(|(id, ..)| self.page(id.into()));
        let mut planned: Vec<_> = pages.filter(PageView::is_a_planned_session).collect();
        planned.sort_by_key(PageView::id);
        planned
    }

    pub(crate) fn next_session_title(self) -> String {
        let first = self.campaign.all::<Session>().count() + 1;
        let mut titles = (first..).map(|number| format!("Session {number}"));
        titles.find(|title| self.resolve(title, "").is_none()).unwrap_or_default()
    }

    /// The present party’s.
    pub(crate) fn jottings(self) -> impl DoubleEndedIterator<Item = (&'a Entry, &'a Jotting)> {
        let campaign = self.campaign;
        let with_entry = |(id, _, jotting): (Id<Jotting>, _, _)| Some((&**campaign.entry(id).ok()?, jotting));
        let is_ours = move |(_, jotting): &(_, &Jotting)| {
            jotting.party.is_none_or(|party| party == campaign.header().party)
        };
        campaign.all().filter_map(with_entry).filter(is_ours)
    }

    /// A session with the words of the one in play and of the jottings after its own. What was
    /// jotted for the GM only stays so.
    pub(crate) fn gathered(self, mut session: Session, plan: Option<PageView<'_>>) -> Session {
        let (mut shared, mut secret) = (String::new(), String::new());
        for (entry, jotting) in self.jottings() {
            let stamp = self.campaign.calendar().short_moment(entry.at, self.campaign.now());
            let line = format!("- **{stamp}** {}\n", jotting.text.replace('\n', "\n  "));
            *(if entry.secret { &mut secret } else { &mut shared }) += &line;
        }
        let plan = plan.as_ref().map(PageView::as_page).unwrap_or_default();
        let joined = |parts: [&str; 3]| {
            itertools::join(parts.map(str::trim).into_iter().filter(|part| !part.is_empty()), "\n\n")
        };
        session.notes = joined([&session.notes, &plan.text, &shared]);
        session.gm_notes = joined([&session.gm_notes, &plan.gm_text, &secret]);
        if session.title.trim().is_empty() {
            session.title = if plan.title.is_empty() { self.next_session_title() } else { plan.title };
        }
        session
    }
}

impl PageView<'_> {
    pub(crate) fn is_a_planned_session(&self) -> bool {
        self.kind() == SESSION && self.status(Moment::LAST) == Some(PLANNED)
    }
}

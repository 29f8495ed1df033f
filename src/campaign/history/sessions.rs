//! Whose session each is, and what stretch of the story it covers.

use super::History;
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Fact, Session};
use crate::campaign::{Entry, EntryId, Id, Order, PartyId};

const THE_START: Order = (Moment::FIRST, EntryId(0));

impl History {
    /// The party that it names, or else that of those who were there. `None` if it is everyone's.
    pub(crate) fn party_of_session(&self, entry: &Entry) -> Option<PartyId> {
        let (_, at, session) = entry.as_kind::<Session>()?;
        let mut there = session.present.iter().chain(session.xp.keys());
        session.party.or_else(|| there.find_map(|&who| self.creature_at(who, at)?.party()))
    }

    /// The present party's, in date order.
    pub(crate) fn sessions(&self) -> impl DoubleEndedIterator<Item = (Id<Session>, Moment, &Session)> {
        self.sessions_of(Some(self.campaign.header().party))
    }

    fn sessions_of(
        &self,
        party: Option<PartyId>,
    ) -> impl DoubleEndedIterator<Item = (Id<Session>, Moment, &Session)> {
        let party = party.filter(|_| self.campaign.parties().len() > 1);
        self.campaign.all::<Session>().filter(move |(id, ..)| {
            let its_own = || self.party_of_session(self.campaign.entry(*id).ok()?);
            party.is_none() || its_own().is_none_or(|own| Some(own) == party)
        })
    }

    /// What comes after this point, up to its own entry, belongs to a session.
    pub(in crate::campaign) fn session_start(&self, session: &Entry) -> Order {
        if let Some(since) = session.as_kind::<Session>().and_then(|(.., session)| session.since) {
            return (since - Span::SECOND, EntryId::LAST);
        }
        let sessions = self.sessions_of(self.party_of_session(session)).map(|(id, at, _)| (at, id.entry()));
        sessions.take_while(|&order| order < session.order()).last().unwrap_or(THE_START)
    }

    /// The first and last moments that a session covers.
    pub(crate) fn session_covers(&self, id: Id<Session>) -> Option<(Moment, Moment)> {
        let entry = self.campaign.entry(id).ok()?;
        let first_entry = self.campaign.chronicle().next()?.at;
        Some((
            self.campaign.get(id).ok()?.since.unwrap_or(self.session_start(entry).0.max(first_entry)),
            entry.at,
        ))
    }

    /// The fights and turnings that gave experience in a session; or since the last, with `None`.
    pub(crate) fn awards_in(&self, session: Option<Id<Session>>) -> Vec<&Entry> {
        let last = self.sessions().next_back().map(|(id, at, _)| (at, id.entry()));
        let (after, before) = match session.and_then(|id| self.campaign.entry(id).ok()) {
            Some(session) => (self.session_start(session), session.order()),
            None => (last.unwrap_or(THE_START), (Moment::LAST, EntryId::LAST)),
        };
        let entries = self.campaign.between(after.0, before.0).map(AsRef::as_ref);
        entries
            .filter(|entry| {
                let mut earners =
                    entry.links().into_iter().filter_map(|id| self.creature_at(Id::new(id), entry.at));
                !matches!(entry.fact, Fact::Session(_))
                    && earners.any(|earner| earner.award(entry.id).is_some())
            })
            .filter(|entry| after < entry.order() && entry.order() < before)
            .collect()
    }
}

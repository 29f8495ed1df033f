//! The campaign as one party's players know it. Every output for them is made from this, so no
//! secret can show through a figure, a date or a gap in the numbering.

mod fog;
mod kinds;
mod knowledge;
mod numbering;
mod recap;
mod selection;
mod texts;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::fog::CutPicture;
pub(crate) use self::fog::Explored;
pub(crate) use self::knowledge::Knowledge;
pub(crate) use self::recap::Chapter;
use super::facts::Session;
use super::history::CreatureAt;
use super::{Campaign, Change, Entry, EntryId, Header, History, Id, Party, PartyId};
use crate::calendar::Moment;
use crate::refusal::Result;

/// A campaign of its own, which holds only what the players know.
#[derive(Clone)]
pub(crate) struct PlayersVersion {
    pub(crate) history: History,
    /// The moment as of which they know it.
    pub(crate) at: Moment,
    /// Its entries are numbered afresh. These are the new numbers, by the game master's.
    numbers: BTreeMap<EntryId, EntryId>,
    picture: Option<CutPicture>,
}

impl PlayersVersion {
    /// For the present party. An `earlier` version saves cutting the map's picture again.
    pub(crate) fn of(truth: &History, at: Moment, earlier: Option<&Self>) -> Result<Self> {
        let (campaign, knowledge) = (truth.campaign(), Knowledge::of(truth, at));
        let earlier = earlier.and_then(|earlier| earlier.picture.as_ref());
        let picture = CutPicture::of(campaign.map(), &knowledge.explored, earlier)?;
        let map = knowledge.explored.map(campaign.map(), picture.as_ref());

        let mut entries = selection::known_entries(&knowledge);
        texts::redact(&mut entries, &map, campaign);
        let mentioned = entries.values().flat_map(|entry| entry.fact.parties());
        let parties = mentioned.chain([knowledge.party]).filter_map(|id| {
            let party = campaign.parties().get(&id)?;
            let name = if party.secret && id != knowledge.party { selection::SOMEONE } else { &party.name };
            Some((id, Party::new(name.to_owned(), knowledge.dice_until)))
        });
        let parties = parties.collect();

        let numbers: BTreeMap<_, _> = entries.keys().copied().zip((1..).map(EntryId)).collect();
        let entries = entries.into_values().map(|entry| numbering::renumbered(entry, &numbers, campaign));
        let next_entry = EntryId(numbers.len() as i64 + 1);
        let header = Header { seed: 0, next_entry, ..campaign.header().clone() };
        let known =
            Campaign::new(header, campaign.calendar().clone(), parties, entries.collect::<Result<_>>()?);
        Ok(Self { history: History::derive(known.with_map(map))?, at, numbers, picture })
    }

    /// For the party that a character, session or the like belongs to, which may not be the present one.
    pub(crate) fn about(subject: Option<EntryId>, truth: &History, at: Moment) -> Result<Self> {
        let campaign = truth.campaign();
        let Some(subject) = subject.and_then(|id| campaign.entry(id).ok()) else {
            return Self::of(truth, at, None);
        };
        let ended = subject.as_kind::<Session>().map_or(Moment::FIRST, |(_, ended, _)| ended);
        match Knowledge::of(truth, at).other_party_of(subject) {
            Some(party) => {
                let turned = turned_to(party, truth)?;
                let at = if at == truth.now() { turned.now() } else { at };
                Self::of(&turned, at.max(ended), None)
            }
            None => Self::of(truth, at.max(ended), None),
        }
    }

    /// What one of the game master's entries is numbered here; `None` if they do not know it.
    pub(crate) fn number_of(&self, id: EntryId) -> Option<EntryId> {
        self.numbers.get(&id).copied()
    }
}

fn turned_to(party: PartyId, history: &History) -> Result<History> {
    let header = Header { party, ..history.campaign().header().clone() };
    Ok(history.after(&[Change::Header(header)])?.0)
}

impl History {
    /// A session's story in Markdown, as its party knows it.
    pub(crate) fn recap(&self, id: Id<Session>) -> Option<String> {
        // The game master may read out even a session that is not yet for the players to see.
        let session = Entry { secret: false, ..Entry::clone(self.campaign().entry(id).ok()?) };
        let (truth, _) = self.after(&[Change::Entry(session.id, Some(Arc::new(session)))]).ok()?;
        let known = PlayersVersion::about(Some(id.entry()), &truth, self.now()).ok()?;
        known.history.story_of(Id::new(known.number_of(id.entry())?))
    }
}

impl CreatureAt<'_> {
    /// What an onlooker can tell of its health, without figures.
    pub(crate) fn looks(&self) -> &'static str {
        let (left, most) = (self.hit_points().value, self.max_hit_points().value);
        if !self.is_alive() {
            "dead"
        } else if !self.can_act() {
            "down"
        } else if 2 * left <= most {
            "badly hurt"
        } else if left < most || self.wounds().next().is_some() {
            "hurt"
        } else {
            "unhurt"
        }
    }
}

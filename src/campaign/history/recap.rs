//! What happened in a session, told for the players.

use std::fmt::Write;

use super::{Happening, History};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{Exposure, Fact, Session};
use crate::campaign::{Entry, EntryId, Id, Order};
use crate::words::{listed, signed};

const MOST_LINES: usize = 300;

impl History {
    /// What comes after this point, up to its own entry, belongs to a session.
    fn session_start(&self, session: &Entry) -> Order {
        let earlier = self
            .campaign
            .all::<Session>()
            .map(|(id, at, _)| (at, id.entry()))
            .take_while(|&order| order < session.order());
        match &session.fact {
            Fact::Session(Session { since: Some(since), .. }) => (*since - Span::SECOND, EntryId::LAST),
            _ => earlier.last().unwrap_or((Moment::FIRST, EntryId::default())),
        }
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
        let last = self.campaign.all::<Session>().next_back().map(|(id, at, _)| (at, id.entry()));
        let (after, before) = match session.and_then(|id| self.campaign.entry(id).ok()) {
            Some(session) => (self.session_start(session), session.order()),
            None => (last.unwrap_or((Moment::FIRST, EntryId::default())), (Moment::LAST, EntryId::LAST)),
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

    /// Markdown, without anything that is for the game master only.
    pub(crate) fn recap(&self, id: Id<Session>) -> Option<String> {
        let (entry, session) = (self.campaign.entry(id).ok()?, self.campaign.get(id).ok()?);
        let mut text = format!("# {}\n\n", plain(&session.title));
        if !session.notes.trim().is_empty() {
            let _ = writeln!(text, "{}\n", session.notes.trim());
        }
        let lines = self.story(self.session_start(entry), entry.order());
        for day in lines[..lines.len().min(MOST_LINES)].chunk_by(|a, b| a.0.day() == b.0.day()) {
            let deeds: Vec<_> = day.iter().map(|(_, line)| plain(line)).collect();
            let _ = writeln!(
                text,
                "- **{}.** {}.",
                plain(&self.calendar().short_date(day[0].0.day(), entry.at)),
                deeds.join(". ")
            );
        }
        if lines.len() > MOST_LINES {
            let _ = writeln!(text, "- And {} more.", lines.len() - MOST_LINES);
        }
        let known = entry
            .links()
            .into_iter()
            .filter(|&who| !self.campaign.is_secret(who))
            .filter_map(|who| self.creature_at(Id::new(who), entry.at));
        let awards: Vec<_> = known
            .filter_map(|each| {
                Some(format!(
                    "{} {}",
                    plain(each.name()),
                    signed(each.award(entry.id).filter(|&points| points != 0)?)
                ))
            })
            .collect();
        if !awards.is_empty() {
            let _ = writeln!(text, "\n**Experience.** {}.", listed(awards));
        }
        Some(text)
    }

    /// The entries and events worth telling, after one point and before another.
    fn story(&self, after: Order, before: Order) -> Vec<(Moment, String)> {
        let campaign = &self.campaign;
        let entries = campaign
            .between(after.0, before.0)
            .filter(|entry| after < entry.order() && entry.order() < before && is_worth_telling(&entry.fact));
        let entries = entries.filter_map(|entry| Some((entry.at, entry.id, self.told(entry, before.0)?)));
        let events = self.agenda(after.0).take_while(|event| event.at <= before.0).filter(|event| {
            use Happening::*;
            matches!(
                event.what,
                Dies(_)
                    | Revives(_)
                    | WoundHeals(..)
                    | ItemReady(_)
                    | ItemRuined(_)
                    | Reaches(..)
                    | Arrives(_)
                    | CourseEnds(_)
            )
        });
        let events = events.map(|event| (event.at, event.entry(), event.describe(self)));
        let mut lines: Vec<_> = entries
            .chain(events)
            .filter(|(_, id, _)| !campaign.is_secret(*id))
            .map(|(at, _, line)| (at, line))
            .chain(self.onsets().filter(|(at, _)| after.0 < *at && *at <= before.0))
            .collect();
        lines.sort_by_key(|(at, _)| *at);
        lines
    }

    /// A fight is told once, as far as it has come by `until`; its monsters' wounds are not.
    fn told(&self, entry: &Entry, until: Moment) -> Option<String> {
        match &entry.fact {
            Fact::Round(round) => {
                let fight = self.fight(round.encounter, until)?;
                (fight.rounds.first()?.0.entry() == entry.id).then(|| fight.summary())
            }
            Fact::Journey(journey) => Some(self.trip(Id::new(entry.id))?.told(journey, self)),
            Fact::Injury(injury) if self.creature_at(injury.who, entry.at)?.is_an_extra() => None,
            fact => Some(fact.describe(&self.campaign)),
        }
    }

    /// When each illness first shows, which is when players learn of it.
    fn onsets(&self) -> impl Iterator<Item = (Moment, String)> {
        self.campaign.all::<Exposure>().filter_map(|(id, _, exposure)| {
            let is_hidden =
                self.campaign.entry(id).ok()?.secret || self.campaign.is_secret(exposure.who.entry());
            let onset = self.affliction(id).filter(|_| !is_hidden)?.onset()?;
            Some((onset, format!("{} falls ill with {}", self.campaign.name(exposure.who), exposure.to)))
        })
    }
}

/// Bookkeeping is left out.
fn is_worth_telling(fact: &Fact) -> bool {
    use Fact::*;
    fact.is_dated()
        && !fact.is_routine()
        && !matches!(
            fact,
            Damage(_)
                | Heal(_)
                | StatusChange(_)
                | StatusEnd(_)
                | Revival(_)
                | Declaration(_)
                | Strike(_)
                | FightEnd(_)
                | ItemChange(_)
                | ItemUse(_)
                | Reordering(_)
                | Pause(_)
                | Resumption(_)
                | Session(_)
                | Jotting(_)
                | HouseRule(_)
        )
}

/// Keeps a name from being read as Markdown.
fn plain(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_[]<>#~&|".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

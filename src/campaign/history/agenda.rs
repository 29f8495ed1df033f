//! What happens without anyone writing it down, and how far the clock may run past it.

use itertools::Itertools;

use super::History;
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::{Fact, Holder, Note, Repeat, Watch};
use crate::campaign::{Change, CreatureId, Entry, EntryId, InjuryId, JourneyId, Party, PartyId, Subject};
use crate::rules::healing::Progress;
use crate::rules::travel::Hex;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Event {
    pub(crate) at: Moment,
    pub(crate) what: Happening,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Happening {
    /// A check of a poison or disease that has no typed roll.
    CheckDue {
        exposure: EntryId,
        could_kill: bool,
        is_asked: bool,
    },
    /// To another stage or course, or to its end.
    IllnessTurns(EntryId, Option<Progress>),
    Faints(CreatureId),
    DeathSaveDue(CreatureId),
    /// It reaches a level of exhaustion, by itself.
    Exhaustion(CreatureId, i64),
    Dies(CreatureId),
    GraceEnds(CreatureId),
    Revives(CreatureId),
    Wakes(CreatureId),
    HitPointsFull(CreatureId),
    WoundHeals(CreatureId, InjuryId),
    ItemReady(EntryId),
    ItemRuined(EntryId),
    /// The morning of the day off that would ruin it.
    LastChance(EntryId),
    WorkBegins(EntryId),
    SetsOut(JourneyId),
    RestDay(JourneyId),
    /// By the day of its check.
    Encounter(JourneyId, Day, Watch),
    /// A place on the way.
    Reaches(JourneyId, Hex),
    /// A walker or a mount is still down in the morning.
    CannotGoOn(JourneyId, CreatureId),
    Arrives(JourneyId),
    StayEnds(EntryId),
    LevelReady(CreatureId, i64),
    CourseEnds(EntryId),
    /// The next payment of one that recurs.
    FallsDue(EntryId),
    /// A recurring payment overdraws a purse.
    RunsDry(Holder, EntryId),
    /// An entry dated ahead.
    Planned(EntryId),
    /// A note that stops the clock.
    Deadline(EntryId),
}

impl Event {
    /// The entry that it is about.
    pub(crate) fn entry(self) -> EntryId {
        use Happening::*;
        match self.what {
            CheckDue { exposure, .. } | IllnessTurns(exposure, _) => exposure,
            Faints(who)
            | DeathSaveDue(who)
            | Exhaustion(who, _)
            | Dies(who)
            | GraceEnds(who)
            | Revives(who)
            | Wakes(who)
            | HitPointsFull(who)
            | LevelReady(who, _) => who.entry(),
            WoundHeals(_, injury) => injury.entry(),
            ItemReady(item) | ItemRuined(item) | LastChance(item) | WorkBegins(item) => item,
            SetsOut(journey)
            | RestDay(journey)
            | Encounter(journey, ..)
            | Reaches(journey, _)
            | CannotGoOn(journey, _)
            | Arrives(journey) => journey.entry(),
            StayEnds(entry)
            | CourseEnds(entry)
            | FallsDue(entry)
            | RunsDry(_, entry)
            | Planned(entry)
            | Deadline(entry) => entry,
        }
    }

    pub(crate) fn subject(self, history: &History) -> Subject {
        use Happening::*;
        match self.what {
            Faints(_) | DeathSaveDue(_) | Exhaustion(..) | Dies(_) | GraceEnds(_) | Revives(_) | Wakes(_)
            | HitPointsFull(_) => Subject::Healing,
            LevelReady(..) => Subject::Experience,
            _ => {
                history.campaign.entry(self.entry()).map_or(Subject::Characters, |entry| entry.fact.subject())
            }
        }
    }

    /// Whether the game master has something to decide before time runs on.
    pub(crate) fn stops_the_clock(self) -> bool {
        use Happening::*;
        matches!(
            self.what,
            CheckDue { is_asked: true, .. }
                | DeathSaveDue(_)
                | Dies(_)
                | GraceEnds(_)
                | ItemReady(_)
                | ItemRuined(_)
                | LastChance(_)
                | Encounter(..)
                | Reaches(..)
                | CannotGoOn(..)
                | Arrives(_)
                | CourseEnds(_)
                | StayEnds(_)
                | Deadline(_)
        )
    }

    /// Whether it is an outcome, and not only a step on the way to one.
    pub(crate) fn is_news(self) -> bool {
        use Happening::*;
        self.stops_the_clock()
            || matches!(
                self.what,
                LevelReady(..) | WoundHeals(..) | IllnessTurns(_, None) | Revives(_) | RunsDry(..)
            )
    }

    /// Who must be alive for it to happen.
    fn needs_life(self) -> Option<CreatureId> {
        if let Happening::LevelReady(who, _) = self.what { Some(who) } else { None }
    }
}

/// What it is for the clock to reach an entry.
fn reaching(entry: &Entry) -> Happening {
    match &entry.fact {
        Fact::Note(note) if note.is_undecided() => Happening::Deadline(entry.id),
        _ => Happening::Planned(entry.id),
    }
}

pub(super) fn recurs(entry: &Entry) -> bool {
    match &entry.fact {
        Fact::Note(note) => note.repeats != Repeat::Never,
        Fact::Payment(payment) => payment.every.is_some(),
        _ => false,
    }
}

/// A move of the clock, worked out before it is made.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Advance {
    pub(crate) from: Moment,
    pub(crate) to: Moment,
    /// Where it was headed, if a decision stopped it short.
    pub(crate) wanted: Option<Moment>,
    pub(crate) events: Vec<Event>,
    /// In a fight, what the clock stopped short of.
    pub(crate) danger: Option<Event>,
}

impl History {
    /// The next time that each recurring note comes round again.
    fn reminders(&self, after: Moment) -> impl Iterator<Item = Event> {
        self.recurring.iter().filter_map(move |&id| {
            let entry = self.campaign.entries.get(id)?;
            let (_, first, note) = entry.as_kind::<Note>().filter(|(_, first, _)| *first <= after)?;
            Some(Event { at: note.next_repeat(first, after, self.calendar())?, what: reaching(entry) })
        })
    }

    /// For every party, in order.
    pub(super) fn events_after(&self, after: Moment) -> impl Iterator<Item = Event> {
        self.findings.events_after(after).filter(|&event| self.takes_place(event))
    }

    /// False for what needs someone alive who is dead by then.
    pub(super) fn takes_place(&self, event: Event) -> bool {
        let life = event.needs_life().and_then(|who| self.lives.get(&who));
        !life.is_some_and(|life| life.body.is_dead_at(event.at))
    }

    pub(crate) fn agenda(&self, after: Moment) -> impl Iterator<Item = Event> {
        self.agenda_of(self.campaign.header().party, after)
    }

    /// What comes for a party after a moment, in order: events, and entries dated later. What recurs
    /// is listed once.
    pub(crate) fn agenda_of(&self, party: PartyId, after: Moment) -> impl Iterator<Item = Event> {
        let later = self.campaign.between(after + Span::SECOND, Moment::LAST);
        // A journey's setting out is an event already.
        let planned = later.filter(|entry| {
            entry.fact.is_dated() && entry.came_with.is_none() && !matches!(entry.fact, Fact::Journey(_))
        });
        let planned = planned.map(|entry| Event { at: entry.at, what: reaching(entry) });
        let recurring = self
            .payments_due(after)
            .chain(self.reminders(after))
            .chain(self.end_of_stay(party, after))
            .sorted();
        planned
            .merge_by(recurring.merge(self.events_after(after)).merge(self.places_reached(after)), |a, b| {
                a.at <= b.at
            })
            .filter(move |&event| self.is_affair_of(party, event.entry(), event.at))
    }

    /// The move from now to `wanted`, cut short at the first decision unless told to `run_on`.
    pub(crate) fn advance(&self, wanted: Moment, run_on: bool) -> Advance {
        let from = self.now();
        let has_dice_to_roll = self
            .events_between(from - Span::SECOND, wanted)
            .any(|event| matches!(event.what, Happening::CheckDue { .. }));
        let rolled = (has_dice_to_roll && !run_on).then(|| self.with_the_clock_at(wanted)).flatten();
        let stop = rolled
            .as_ref()
            .unwrap_or(self)
            .events_between(from, wanted)
            .find(|event| !run_on && event.stops_the_clock());
        let to = stop.map_or(wanted, |stop| stop.at);
        let danger = self.first_danger(from, to).filter(|_| !run_on);
        let to = danger.map_or(to, |danger| (danger.at - self.round_length()).max(from));
        Advance {
            from,
            to,
            danger,
            wanted: (to != wanted).then_some(wanted),
            events: self.events_between(from, to).collect(),
        }
    }

    /// The first thing in a fight that someone could still prevent, given a round to do it in.
    fn first_danger(&self, from: Moment, until: Moment) -> Option<Event> {
        use Happening::{CheckDue, DeathSaveDue, Dies, Faints, GraceEnds};
        self.fights_under_way(from).next()?;
        self.events_between(from, until).find(|event| {
            matches!(event.what, CheckDue { .. } | DeathSaveDue(_) | Faints(_) | Dies(_) | GraceEnds(_))
        })
    }

    pub(crate) fn events_between(&self, after: Moment, until: Moment) -> impl Iterator<Item = Event> {
        self.agenda(after).take_while(move |event| event.at <= until)
    }

    fn with_the_clock_at(&self, now: Moment) -> Option<Self> {
        let party = Party { now, ..self.campaign.party().clone() };
        self.after(&[Change::Party(self.campaign.header().party, Some(party))])
            .ok()
            .map(|(history, _)| history)
    }
}

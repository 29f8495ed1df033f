//! Where each character's own story has come to, and when several can set out together.

use std::ops::Range;

use super::{CreatureAt, History};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::Role;
use crate::campaign::{CreatureId, EntryId, PartyId};
use crate::rules::travel::Hex;

/// One character on its own date.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct RosterLine {
    pub(crate) who: CreatureId,
    pub(crate) party: Option<PartyId>,
    pub(crate) date: Moment,
    pub(crate) place: Option<Hex>,
    pub(crate) doing: Doing,
    /// When all that it has begun or planned is over; `None` if nothing written would end it.
    pub(crate) free: Option<Moment>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Doing {
    Nothing,
    Dead,
    Travelling(EntryId),
    /// A commission, a project or a course.
    Working(EntryId),
    Recovering,
}

/// The start of an expedition.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Muster {
    pub(crate) starts: Moment,
    /// Those who have a day or more with nothing to do before it.
    pub(crate) waiting: Vec<Wait>,
    /// Those who are not free by then.
    pub(crate) busy: Vec<RosterLine>,
}

/// Some who wait through the same days.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Wait {
    pub(crate) who: Vec<CreatureId>,
    pub(crate) period: Range<Moment>,
}

impl Wait {
    pub(crate) fn days(&self) -> i64 {
        (self.period.end - self.period.start).0 / Span::DAY.0
    }
}

impl Muster {
    /// The later start that would find everyone free, if there is one.
    pub(crate) fn all_free(&self) -> Option<Moment> {
        self.busy.iter().map(|line| line.free).collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}

impl CreatureAt<'_> {
    pub(crate) fn roster_line(&self) -> RosterLine {
        let creature = Self { at: self.own_date(), ..*self };
        let trips = creature.trips().map(|(trip, away)| (Doing::Travelling(trip.id.entry()), away));
        let jobs = creature.jobs().map(|job| (Doing::Working(job.id), job.period()));
        let courses =
            creature.courses().iter().map(|course| (Doing::Working(course.id), course.period.clone()));
        let until_fit = || creature.at..creature.fit_at().unwrap_or(Moment::LAST);
        let recovery = creature.is_a_patient().then(|| (Doing::Recovering, until_fit()));
        let ahead: Vec<_> = trips
            .chain(jobs)
            .chain(courses)
            .chain(recovery)
            .filter(|(_, period)| period.end > creature.at)
            .collect();
        let first = ahead.iter().min_by_key(|(_, period)| period.start.max(creature.at));
        let (doing, free) = match creature.is_alive() {
            true => (
                first.map_or(Doing::Nothing, |(doing, _)| *doing),
                ahead.iter().map(|(_, period)| period.end).max().unwrap_or(creature.at),
            ),
            false => (Doing::Dead, Moment::LAST),
        };
        RosterLine {
            who: self.id,
            party: self.last_move().1,
            date: creature.at,
            place: creature.whereabouts(),
            doing,
            free: (free < Moment::LAST).then_some(free),
        }
    }
}

impl History {
    /// Every player character, and whoever else is in a party. Party by party, with those in none last.
    pub(crate) fn roster_board(&self) -> Vec<RosterLine> {
        let is_listed = |creature: &CreatureAt<'_>| {
            creature.fact.role == Role::Player || creature.last_move().1.is_some()
        };
        let mut lines: Vec<_> =
            self.everyone(Moment::LAST).filter(is_listed).map(|creature| creature.roster_line()).collect();
        lines.sort_by_key(|line| (line.party.is_none(), line.party));
        lines
    }

    /// Without a date of its own, it starts at the latest of theirs.
    pub(crate) fn muster(&self, who: &[CreatureId], at: Option<Moment>) -> Muster {
        let lines: Vec<_> =
            who.iter().filter_map(|&who| Some(self.creature_at(who, self.now())?.roster_line())).collect();
        let starts = at.or(lines.iter().map(|line| line.date).max()).unwrap_or(self.now());
        let mut muster = Muster { starts, waiting: Vec::new(), busy: Vec::new() };
        for line in lines {
            match line.free {
                Some(free) if free + Span::DAY <= starts => {
                    match muster.waiting.iter_mut().find(|wait| wait.period.start == free) {
                        Some(wait) => wait.who.push(line.who),
                        None => muster.waiting.push(Wait { who: vec![line.who], period: free..starts }),
                    }
                }
                Some(free) if free <= starts => {}
                _ => muster.busy.push(line),
            }
        }
        muster
    }
}

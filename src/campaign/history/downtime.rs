//! A party's stay, and the projects that wait for their results.

use std::ops::Range;

use super::{CreatureAt, Event, Happening, History, Job};
use crate::calendar::{Moment, Span};
use crate::campaign::facts::{LivingCosts, Project, ProjectResult, Stay};
use crate::campaign::{EntryId, Id, PartyId};
use crate::money::Money;

/// How long after its end a project's result is still asked for.
const ASKED_FOR: Span = Span(14 * Span::DAY.0);

impl History {
    /// That of the present party, if it is in the middle of one.
    pub(crate) fn stay(&self, at: Moment) -> Option<(EntryId, Range<Moment>)> {
        self.stay_of(self.campaign.header().party, at)
    }

    fn stay_of(&self, party: PartyId, at: Moment) -> Option<(EntryId, Range<Moment>)> {
        let party = Some(party);
        let (id, begins, stay) =
            self.campaign.all::<Stay>().rfind(|&(_, begins, stay)| begins <= at && stay.party == party)?;
        (at < stay.until).then(|| (id.entry(), begins..stay.until))
    }

    pub(super) fn end_of_stay(&self, party: PartyId, after: Moment) -> Option<Event> {
        self.stay_of(party, after).map(|(id, period)| Event { at: period.end, what: Happening::StayEnds(id) })
    }

    pub(crate) fn project_result(&self, project: EntryId) -> Option<(Id<ProjectResult>, &ProjectResult)> {
        self.campaign.all_about::<ProjectResult>(project).map(|(id, _, result)| (id, result)).next_back()
    }

    /// The present party's projects that have lately ended, with nothing written of what came of them.
    pub(crate) fn awaiting_results(&self, at: Moment) -> impl Iterator<Item = &Job> {
        let projects = self.campaign.all::<Project>().filter_map(|(id, ..)| self.job(id));
        projects.filter(move |job| {
            job.is_over(at)
                && at - job.period().end < ASKED_FOR
                && self.project_result(job.id).is_none()
                && self.is_affair_of(self.campaign.header().party, job.id, at)
        })
    }
}

impl CreatureAt<'_> {
    /// For a day that is not spent on the road.
    pub(crate) fn living_costs(&self) -> Money {
        let mut all = self.history.campaign.all_about::<LivingCosts>(self.id);
        all.rfind(|&(_, from, _)| from <= self.at).map_or(Money::ZERO, |(_, _, costs)| costs.daily)
    }
}

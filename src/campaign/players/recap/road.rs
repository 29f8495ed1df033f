//! Where they went, and what they came upon.

use super::{Chapter, LONGEST_NOTE, Sentence, Telling, mid_sentence};
use crate::campaign::facts::{Journey, Meeting, MeetingOutcome, Watch};
use crate::campaign::history::{DaySpent, PlaceNames, Trip};
use crate::markdown;
use crate::rules::travel::Hex;
use crate::words::{count, listed};

impl<'a> Telling<'a> {
    /// The party's journeys that were under way at some time in the session.
    pub(super) fn trips(&self) -> impl Iterator<Item = (&'a Trip, &'a Journey)> {
        let history = self.history;
        let trips = history.trips().filter(move |trip| {
            self.after.0 < trip.away.end
                && trip.away.start <= self.session.at
                && self.is_ours(trip.id.entry())
        });
        trips.filter_map(|trip| Some((trip, history.campaign().get(trip.id).ok()?)))
    }

    pub(super) fn travels(&self) -> Vec<Sentence> {
        let (mut sentences, names) = (Vec::new(), PlaceNames::of(self.history.campaign()));
        for (trip, journey) in self.trips() {
            let who = self.group(&journey.who, trip.away.start);
            let has_a_goal =
                trip.arrives && self.place(journey.legs.last().and_then(|leg| leg.hex)).is_some();
            let mut tell = |at, text| sentences.push(Sentence { chapter: Chapter::Road, at, text });
            if (self.after..self.session.order()).contains(&(trip.away.start, trip.id.entry())) {
                tell(trip.away.start, format!("{who} {}", self.setting_out(journey)));
            }
            for day in &trip.days {
                let evening =
                    day.day.at(self.history.rules_at(trip.away.start).day.evening).min(trip.away.end);
                let mut places = trip.places_on(day.day, &names);
                places.truncate(
                    places.len().saturating_sub(usize::from(evening == trip.away.end && has_a_goal)),
                );
                if self.covers(evening) && day.spent == DaySpent::Astray {
                    tell(evening, format!("{who} lost the way"));
                } else if self.covers(evening) && !places.is_empty() {
                    tell(evening, format!("{who} passed {}", listed(places)));
                }
            }
            if self.covers(trip.away.end) && trip.goes_on_as(self.history).is_none() {
                tell(trip.away.end, format!("{who} {}", self.ending(trip, journey)));
            }
        }
        sentences
    }

    /// Its days and miles are those of the whole journey, over all its changes of course.
    fn ending(&self, trip: &Trip, journey: &Journey) -> String {
        let whole = trip.whole(self.history);
        let length =
            format!("after {} and {} miles", count(whole.days().count() as i64, "day"), whole.miles());
        match self.goal(journey) {
            _ if !trip.arrives => format!("broke off the journey {length}"),
            Some(goal) => format!("reached {goal}, {length}"),
            None => format!("came to the end of “{}”, {length}", whole.name()),
        }
    }

    /// What was met, and what was written of it.
    pub(super) fn meeting(&self, meeting: &Meeting) -> String {
        let verb = if meeting.outcome == MeetingOutcome::Fought { "were set upon by" } else { "came upon" };
        let when = if meeting.watch == Watch::Night { " in the night" } else { " on the road" };
        let met = format!("they {verb} {}{when}", mid_sentence(meeting.what.trim_end_matches('.')));
        let notes = markdown::opening(&meeting.notes, LONGEST_NOTE);
        if notes.is_empty() { met } else { format!("{met}. {notes}") }
    }

    fn setting_out(&self, journey: &Journey) -> String {
        let from = self.place(journey.from).map(|place| format!(" from {place}")).unwrap_or_default();
        match (journey.continues, self.goal(journey)) {
            (Some(_), _) if journey.turn_back => "turned back".to_owned(),
            (Some(_), Some(goal)) if journey.to.is_some() => format!("changed course for {goal}"),
            (Some(_), _) => "went on".to_owned(),
            (None, Some(goal)) if journey.name.contains(&goal) => format!("set out{from} for {goal}"),
            (None, Some(goal)) => format!("set out{from} for {goal}, on the journey “{}”", journey.name),
            (None, None) => format!("set out{from} on the journey “{}”", journey.name),
        }
    }

    fn place(&self, hex: Option<Hex>) -> Option<String> {
        let tile = self.history.campaign().map().tiles.get(&hex?)?;
        Some(tile.place.clone()).filter(|place| !place.is_empty())
    }

    /// The place where it ends, or else the one that a name like "To Greyford" gives.
    pub(super) fn goal(&self, journey: &Journey) -> Option<String> {
        let named = journey.name.strip_prefix("To ").map(|goal| goal.trim_end_matches(", continued"));
        let end = journey.legs.last().and_then(|leg| leg.hex);
        self.place(end).or(named.filter(|_| !journey.turn_back).map(str::to_owned))
    }
}

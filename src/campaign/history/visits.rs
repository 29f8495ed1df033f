//! Who is at a place, and when the party last was.

use super::{History, Trip};
use crate::calendar::{Day, Moment};
use crate::campaign::CreatureId;
use crate::rules::travel::{Hex, Miles};

impl History {
    /// The living whom their travels have brought there.
    pub(crate) fn creatures_at(&self, hex: Hex, at: Moment) -> Vec<CreatureId> {
        let present =
            self.everyone(at).filter(|creature| creature.whereabouts() == Some(hex) && creature.is_alive());
        present.map(|creature| creature.id).collect()
    }

    /// The last day on which any of the party came to a hex, or set out from it.
    pub(crate) fn last_visit(&self, hex: Hex, at: Moment) -> Option<Day> {
        let trips = self.party(at).flat_map(|member| member.trips()).filter(|(_, away)| away.start <= at);
        trips.filter_map(|(trip, away)| self.last_day_at(trip, hex, at.min(away.end))).max()
    }

    fn last_day_at(&self, trip: &Trip, hex: Hex, until: Moment) -> Option<Day> {
        let journey = self.campaign.get(trip.id).ok()?;
        let mut last = (journey.from == Some(hex)).then(|| trip.away.start.day());
        let (mut miles, walked) = (Miles::ZERO, trip.miles_by(until));
        for leg in &journey.legs {
            miles = miles + leg.miles;
            if leg.hex == Some(hex) && miles <= walked {
                last = trip.days.iter().find(|day| day.walked() >= miles).map(|day| day.day);
            }
        }
        last
    }
}

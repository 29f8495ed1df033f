//! All that is known ahead to befall a creature: entries, rests, forced hours and hungry days.

use std::collections::BTreeMap;

use crate::calendar::Day;
use crate::campaign::history::{Patient, RestTaken};
use crate::campaign::{Entry, EntryId, JourneyId, Order};
use crate::games::fifth::facts::{Lack, Privation};
use crate::games::fifth::travel;

/// What a creature goes without on one day.
#[derive(Default, Clone, Copy)]
pub(super) struct Wants {
    pub(super) source: EntryId,
    pub(super) food: bool,
    pub(super) water: bool,
    /// Against eating too little.
    pub(super) save: Option<Throw>,
}

/// A saving throw as it is stored.
#[derive(Clone, Copy)]
pub(super) enum Throw {
    Total(i64),
    Die(i64),
}

impl Throw {
    /// The one of a number, counted from 0: typed if there is one, and otherwise the program's.
    pub(super) fn numbered(number: usize, totals: &[i64], dice: &[i64]) -> Self {
        let die = dice.get(number % dice.len().max(1)).copied().unwrap_or_default();
        totals.get(number).map_or(Self::Die(die), |&total| Self::Total(total))
    }
}

pub(super) enum Turn<'a> {
    Entry(&'a Entry),
    RestEnds(&'a RestTaken),
    ForcedHour { journey: JourneyId, dc: i64, save: Throw },
    DayEnds(Wants),
}

/// All that is known ahead to happen, in order. What ends at a moment comes before its entries.
pub(super) fn turns<'a>(patient: &Patient<'a>) -> Vec<(Order, Turn<'a>)> {
    let mut turns: Vec<_> = patient.entries().map(|entry| (entry.order(), Turn::Entry(entry))).collect();
    let mut add = |at, turn| turns.push(((at, EntryId::FIRST), turn));
    let mut saves_made = BTreeMap::<JourneyId, usize>::new();
    for day in patient.road {
        let Ok(journey) = patient.campaign.get(day.journey) else { continue };
        for (at, dc) in travel::forced_hours(day) {
            let number = saves_made.entry(day.journey).or_default();
            let save =
                Throw::numbered(*number, journey.saves.of(patient.id), journey.app_saves.of(patient.id));
            *number += 1;
            add(at, Turn::ForcedHour { journey: day.journey, dc, save });
        }
    }
    for (day, wants) in days_of_want(patient) {
        add(day.at(patient.rules(day.midnight()).day.bedtime), Turn::DayEnds(wants));
    }
    for rest in patient.rests.recorded() {
        add(rest.period.end, Turn::RestEnds(rest));
    }
    turns.sort_by_key(|(order, _)| *order);
    turns
}

/// Each day on which something is lacking, and the first day of plenty after it.
fn days_of_want(patient: &Patient<'_>) -> BTreeMap<Day, Wants> {
    let mut days = BTreeMap::<Day, Wants>::new();
    for day in patient.road.iter().filter(|day| !day.is_fed) {
        days.insert(
            day.sets_out.day(),
            Wants { source: day.journey.entry(), food: true, ..Wants::default() },
        );
    }
    for (id, at, privation) in patient.campaign.all_about::<Privation>(patient.id) {
        for number in 0..privation.days {
            let day = at.first_day_reaching(patient.rules(at).day.bedtime) + number;
            let wants = days.entry(day).or_default();
            wants.source = id.entry();
            match privation.lacks {
                Lack::Food => wants.food = true,
                Lack::Water => wants.water = true,
                Lack::EnoughFood => {
                    let (totals, dice) = (privation.saves.of(patient.id), privation.app_saves.of(patient.id));
                    wants.save = Some(Throw::numbered(number as usize, totals, dice));
                }
            }
        }
    }
    for (day, Wants { source, .. }) in days.clone() {
        days.entry(day + 1).or_insert(Wants { source, ..Wants::default() });
    }
    days
}

//! How a journey turns out, and where it stands at any moment.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::course::Detour;
use super::stores::StoresAtTheEnd;
use super::{Group, Morning, Pace};
use crate::calendar::{Day, Moment, Span};
use crate::campaign::facts::Journey;
use crate::campaign::history::{CreatureAt, History, RoadDay, up_to};
use crate::campaign::{Campaign, CreatureId, JourneyId};
use crate::rules::travel::{Ahead, Hex, Miles, Route, Supplies, Weather};
use crate::rules::{Explained, Figure, Hours, Source, Working};
use crate::words::{capitalised, keywords};

/// One entry's part of a journey: up to its goal, a halt, or a change of course.
#[derive(Debug)]
pub(crate) struct Trip {
    pub(crate) id: JourneyId,
    /// From setting out to the evening of its last day.
    pub(crate) away: Range<Moment>,
    pub(super) hours: Hours,
    /// On setting out.
    pub(super) group: Arc<Group>,
    pub(crate) days: Vec<TravelDay>,
    /// False if it is halted, or everyone leaves it, short of its goal.
    pub(crate) arrives: bool,
    /// It is halted on reaching a hex, which ends that day's march.
    pub(super) stops_at_a_place: bool,
    /// When each hex is reached, and after how many miles.
    pub(super) entered: Vec<(Moment, Hex, Miles)>,
    pub(super) stores: StoresAtTheEnd,
    pub(super) detour: Option<Detour>,
}

keywords! {
    DaySpent {
        Moving = "moving", "On the way";
        Resting = "resting", "Rest day";
        Halted = "halted", "Day in camp";
        Astray = "astray", "Lost, and no nearer";
        Foraging = "foraging", "Foraging";
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct TravelDay {
    pub(crate) day: Day,
    pub(crate) weather: Weather,
    pub(crate) spent: DaySpent,
    pub(crate) group: Arc<Group>,
    pub(super) walked_before: Miles,
    /// Towards the goal.
    pub(crate) miles: Miles,
    /// What is left in the evening.
    pub(crate) supplies: Option<Supplies>,
    pub(crate) encounter: Option<String>,
    pub(crate) night_encounter: Option<String>,
}

impl TravelDay {
    pub(crate) fn is_rest(&self) -> bool {
        !matches!(self.spent, DaySpent::Moving | DaySpent::Astray)
    }

    pub(crate) fn walked(&self) -> Miles {
        self.walked_before + self.miles
    }
}

impl Trip {
    pub(crate) fn route<'a>(&'a self, campaign: &'a Campaign) -> Route<'a> {
        match &self.detour {
            Some(detour) => detour.route(),
            None => campaign.get(self.id).map(Journey::route).unwrap_or_default(),
        }
    }

    /// On setting out.
    pub(crate) fn pace(&self, history: &History) -> Pace {
        let journey = history.campaign.get(self.id);
        journey.map_or_else(|_| Pace::of_nobody(), |journey| journey.muster(self.away.start, history).0)
    }

    pub(crate) fn arrives_on(&self) -> Day {
        self.away.end.day()
    }

    pub(crate) fn miles(&self) -> Miles {
        self.days.last().map_or(Miles::ZERO, TravelDay::walked)
    }

    /// A day's miles count from its evening.
    pub(crate) fn miles_by(&self, at: Moment) -> Miles {
        let behind = up_to(&self.days, at, |day| day.day.at(self.hours.evening).min(self.away.end));
        behind.last().map_or(Miles::ZERO, TravelDay::walked)
    }

    /// How far along it is, counting the hexes reached since the morning.
    pub(crate) fn position(&self, at: Moment) -> Miles {
        let entered = up_to(&self.entered, at, |&(at, ..)| at).last();
        self.miles_by(at).max(entered.map_or(Miles::ZERO, |&(.., miles)| miles))
    }

    pub(crate) fn day(&self, day: Day) -> Option<&TravelDay> {
        self.days.get(usize::try_from(day - self.days.first()?.day).ok()?)
    }

    /// The first of its days that is not yet decided at `at`.
    pub(crate) fn next_day(&self, at: Moment) -> Option<&TravelDay> {
        self.day(at.max(self.away.start).first_day_reaching(self.hours.noon))
    }

    pub(crate) fn place_after(&self, walked: Miles, history: &History) -> Option<(Hex, Hex, f32)> {
        self.route(&history.campaign).place_after(walked)
    }

    pub(crate) fn arrival(&self, history: &History) -> Explained<Day> {
        let (campaign, legs) = (&history.campaign, self.route(&history.campaign).legs);
        let Pace { slowest, speed, .. } = self.pace(history);
        let house_rules = speed.working.house_rules;
        let mut working =
            Working { house_rules, ..Working::new(history.rules_at(self.away.start).marching().source()) };
        for rules in [self.away.start, self.away.end].map(|at| history.rules_at(at)) {
            rules.mark(&mut working, &["mixed-terrain", "travel.days-before-rest", "travel.riders-tire"]);
            let weathers = self.days.iter().map(|day| day.weather).filter(|_| !rules.changes().is_empty());
            for weather in weathers.unique() {
                for leg in legs.iter().unique_by(|leg| (&leg.terrain, leg.way)) {
                    leg.mark(&mut working, weather, rules);
                }
            }
        }
        working.push("Distance", Figure::Miles(self.miles()));
        if let Some(miles) = campaign.get(self.id).ok().and_then(|journey| journey.daily_miles) {
            working.push("Each day, as typed", Figure::Miles(miles));
        } else if self.goes_by_speed(history) {
            let slowest = campaign.name(slowest);
            working.push(format!("{slowest} sets the pace"), Figure::Feet(speed.value));
        }
        let days = |is_counted: fn(&&TravelDay) -> bool| self.days.iter().filter(is_counted).count() as i64;
        working.push("Sets out", Figure::Date(self.away.start.day()));
        working.push("On the move", Figure::Days(days(|day| day.spent == DaySpent::Moving)));
        if let astray @ 1.. = days(|day| day.spent == DaySpent::Astray) {
            working.push("Lost", Figure::Days(astray));
        }
        working
            .step("At rest", Figure::Days(days(|day| day.is_rest())))
            .total(if self.arrives { "Arrives" } else { "Breaks off" }, Figure::Moment(self.away.end))
            .gives(self.arrives_on())
    }

    /// Whether the slowest traveller bears on any of its miles.
    pub(crate) fn goes_by_speed(&self, history: &History) -> bool {
        history.rules_at(self.away.start).marching().goes_by_speed()
            && history.campaign.get(self.id).is_ok_and(Journey::goes_by_the_rules)
    }

    /// What a day crosses, or how it is spent if it gains nothing.
    pub(crate) fn ground(&self, day: &TravelDay, history: &History) -> String {
        if day.spent != DaySpent::Moving {
            return day.spent.to_string();
        }
        let crossed = Ahead::of(self.route(&history.campaign).legs, day.walked_before).within(day.miles);
        capitalised(&crossed.map(|(leg, _)| leg.ground().to_lowercase()).unique().join(", "))
    }

    /// The working of a day's miles.
    pub(crate) fn march(&self, day: &TravelDay, history: &History) -> Working {
        let (campaign, rules) = (&history.campaign, history.rules_at(day.day.at(self.hours.noon)));
        let mut working = Working::new(Source::Entries);
        let Ok(journey) = campaign.get(self.id) else { return working };
        let itinerary = &|who| history.lives.get(&who).map(|life| &*life.itinerary);
        let (group, weather) = (&*day.group, day.weather);
        let morning = Morning { campaign, rules, journey, group, day: day.day, weather, itinerary };
        let mut left = day.miles;
        for stage in morning.stages(Ahead::of(self.route(campaign).legs, day.walked_before)) {
            let (Some(leg), miles) = (stage.ahead.leg(), stage.miles.min(left)) else { break };
            if !stage.is_typed && stage.daily == day.miles && miles == day.miles {
                return rules.marching().march(&morning, stage.ahead).working;
            }
            if miles > Miles::ZERO {
                working.push(format!("{}, at {} a day", leg.ground(), stage.daily), Figure::Miles(miles));
            }
            left = left - miles;
        }
        working.total("Covered", Figure::Miles(day.miles))
    }

    /// Those who are still on it, as they stand on the evening of one of its days.
    pub(crate) fn evening_of<'a>(
        &self,
        day: &'a TravelDay,
        history: &'a History,
    ) -> impl Iterator<Item = CreatureAt<'a>> + use<'a> {
        let evening = day.day.at(self.hours.evening);
        day.group.who().filter_map(move |who| history.creature_at(who, evening))
    }

    /// Those who are on it at a moment.
    pub(crate) fn travellers_at<'a>(
        &self,
        at: Moment,
        history: &'a History,
    ) -> impl Iterator<Item = CreatureAt<'a>> + use<'a> {
        let id = self.id;
        let who = history.campaign.get(id).map_or(&[][..], |journey| &journey.who);
        let travellers = who.iter().filter_map(move |&who| history.creature_at(who, at));
        travellers.filter(move |creature| creature.life.itinerary.journey_at(at) == Some(id))
    }

    /// Those who should walk or pull, and are unconscious or dead.
    pub(crate) fn fallen<'a>(&self, at: Moment, history: &'a History) -> Vec<CreatureAt<'a>> {
        let Ok(journey) = history.campaign.get(self.id) else { return Vec::new() };
        let travellers = self.travellers_at(at, history);
        travellers.filter(|creature| !creature.can_act() && !journey.carries(creature.id)).collect()
    }

    /// How many hours of forced march a traveller has behind it.
    pub(crate) fn forced_hours_by(&self, who: CreatureId, at: Moment, history: &History) -> usize {
        let road = history.lives.get(&who).map_or(&[][..], |life| &life.itinerary.road);
        let ends = road.iter().filter(|day| day.journey == self.id).flat_map(|day| {
            (1..=day.forced_hours).map(|hour| day.sets_out + Span::HOUR * (RoadDay::USUAL_HOURS + hour))
        });
        ends.filter(|&end| end <= at).count()
    }

    /// That of the most tired.
    pub(crate) fn fatigue_on_arrival(&self, history: &History) -> i64 {
        let travellers = self.days.last().into_iter().flat_map(|day| self.evening_of(day, history));
        travellers.map(|traveller| traveller.fatigue_penalty()).min().unwrap_or(0)
    }
}

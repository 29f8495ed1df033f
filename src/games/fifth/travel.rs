//! Pace by terrain, and the hours of a forced march.

use std::sync::LazyLock;

use egui::Ui;

use super::{Fifth, figures, ruling, ui};
use crate::calendar::{Moment, Span};
use crate::campaign::History;
use crate::campaign::facts::{Context, Journey, RollTable};
use crate::campaign::history::{Morning, RoadDay, Toll, Traveller, Trip};
use crate::dice::Roller;
use crate::games::Marching;
use crate::money::Money;
use crate::refusal::{Refusal, Result};
use crate::rules::travel::{Ahead, Conveyance, Leg, Miles, Stage, Supplies, Way};
use crate::rules::{Explained, Figure, Rules, Source};
use crate::ui::widgets::Form;
use crate::words::{Keyword, count, keywords};

pub(super) const USUAL_HOURS: i64 = 8;
/// In copper pieces, for a day.
const RATIONS: i64 = 50;
const FEED: i64 = 5;

keywords! {
    Pace {
        Slow = "slow", "Slow";
        Normal = "normal", "Normal";
        Fast = "fast", "Fast";
    }
}

impl Pace {
    pub(super) fn of(journey: &Journey) -> Self {
        journey.pace.as_deref().and_then(|word| Self::from_word(word).ok()).unwrap_or(Self::Normal)
    }

    pub(super) fn effect(self) -> &'static str {
        match self {
            Self::Slow => "Advantage on Perception and Survival",
            Self::Normal => "Disadvantage on Stealth",
            Self::Fast => "Disadvantage on Perception, Survival and Stealth",
        }
    }

    /// The fastest that a leg allows.
    fn allowed_on(leg: &Leg, rules: &Rules) -> Self {
        match (
            figures(rules).terrain.get(&leg.terrain).map_or(Self::Normal, |terrain| terrain.fastest),
            leg.way,
        ) {
            (Self::Slow, Some(Way::Road)) => Self::Normal,
            (_, Some(Way::Road)) => Self::Fast,
            (pace, _) => pace,
        }
    }
}

/// The DC of the save at the end of each forced hour, counted from 1.
pub(super) fn march_dc(hour: i64) -> i64 {
    10 + hour
}

/// When each of a day's saves falls, and its DC.
pub(super) fn forced_hours(day: &RoadDay) -> impl Iterator<Item = (Moment, i64)> {
    (1..=day.forced_hours).map(|hour| (day.sets_out + Span::HOUR * (USUAL_HOURS + hour), march_dc(hour)))
}

pub(super) fn hours_past_the_usual(journey: &Journey) -> i64 {
    (journey.hours.unwrap_or(USUAL_HOURS) - USUAL_HOURS).max(0)
}

/// A day on the road.
struct March<'a> {
    parts: Vec<Part<'a>>,
    /// Those that it needed. A part of an hour counts.
    forced_hours: i64,
}

struct Part<'a> {
    leg: &'a Leg,
    pace: Pace,
    is_forced: bool,
    miles: Miles,
}

/// A walker at half speed or less holds everyone to a slow pace.
fn straggler<'a>(morning: &Morning<'a>) -> Option<&'a Traveller> {
    morning.group.travellers.iter().find(|traveller| traveller.is_slowed && traveller.speed.is_some())
}

fn is_mounted(morning: &Morning<'_>) -> bool {
    let rides = |who| morning.journey.seats.iter().any(|seat| seat.who == who && seat.rides.is_some());
    let mut people = morning.group.travellers.iter().filter(|traveller| !traveller.is_an_animal).peekable();
    people.peek().is_some() && people.all(|person| person.speed.is_none() && rides(person.who))
}

impl<'a> March<'a> {
    /// Spends the usual hours, and then the forced ones, on each stretch at its own pace.
    fn plan(morning: &Morning<'_>, ahead: Ahead<'a>) -> Self {
        const WHOLE: Miles = Miles::whole(1);
        let Morning { journey, rules, .. } = *morning;
        let wanted = if straggler(morning).is_some() { Pace::Slow } else { Pace::of(journey) };
        let (hours, forced) = (journey.hours.unwrap_or(USUAL_HOURS), hours_past_the_usual(journey));
        let gallop = i64::from(is_mounted(morning));
        let mut march = Self { parts: Vec::new(), forced_hours: 0 };
        let mut stretches = ahead.stretches();
        let mut next = stretches.next();
        for is_forced in [false, true].into_iter().take(if forced > 0 { 2 } else { 1 }) {
            // What is left of these hours, as a share of a mile.
            let mut time = WHOLE;
            while let Some((leg, left)) = next.filter(|_| time > Miles::ZERO) {
                let pace = wanted.min(Pace::allowed_on(leg, rules));
                let rate = figures(rules).paces.of(pace);
                let usual = if hours < USUAL_HOURS { rate.day.min(rate.hour * hours) } else { rate.day };
                let in_all =
                    Miles::whole(if is_forced { rate.hour * forced } else { usual + rate.hour * gallop });
                let reach = in_all.scaled(time, WHOLE);
                let miles = if reach.is_near(left) { left } else { left.min(reach) };
                time = if miles.is_near(reach) { Miles::ZERO } else { time - WHOLE.scaled(miles, in_all) };
                next = if miles == left { stretches.next() } else { Some((leg, left - miles)) };
                march.parts.push(Part { leg, pace, is_forced, miles });
            }
            if is_forced {
                // To the second, so that rounding does not begin an hour.
                march.forced_hours = forced - (time.part_of(forced * Span::HOUR.0, WHOLE) + 1) / Span::HOUR.0;
            }
        }
        march
    }

    fn miles(&self) -> Miles {
        self.parts.iter().map(|part| part.miles).sum()
    }
}

impl Marching for Fifth {
    fn march(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Explained<Miles> {
        let march = March::plan(morning, ahead);
        let mut working = morning.rules.working(self.source(), &["5e.paces", "5e.terrain"]);
        let why = match straggler(morning) {
            Some(slowed) => format!(", for {}", morning.campaign.name(slowed.who)),
            None if is_mounted(morning) => ", with an hour’s gallop".to_owned(),
            None => String::new(),
        };
        let is_alike = |a: &Part<'_>, b: &Part<'_>| {
            (a.pace, a.is_forced, a.leg.ground()) == (b.pace, b.is_forced, b.leg.ground())
        };
        for alike in march.parts.chunk_by(is_alike) {
            let Part { leg, pace, is_forced, .. } = alike[0];
            let how = if is_forced {
                format!(", {}", count(march.forced_hours, "forced hour"))
            } else {
                why.clone()
            };
            let label = format!("{}, {} pace{how}", leg.ground(), pace.key());
            working.push(label, Figure::Miles(alike.iter().map(|part| part.miles).sum()));
        }
        working.total("Covered", Figure::Miles(march.miles())).gives(march.miles())
    }

    fn miles(&self, morning: &Morning<'_>, ahead: Ahead<'_>) -> Miles {
        March::plan(morning, ahead).miles()
    }

    /// A sailing ship by day and night, or a flight at 60 feet and a fast pace.
    fn vessel_miles(&self, by: Conveyance) -> Miles {
        Miles::whole(if by == Conveyance::Boat { 48 } else { 64 })
    }

    fn source(&self) -> Source {
        ruling!("Travel Pace")
    }

    fn toll(&self, morning: &Morning<'_>, _: &Traveller, day: &[Stage<'_>]) -> Option<Toll> {
        let planned = Some(hours_past_the_usual(morning.journey)).filter(|&hours| hours > 0)?;
        let forced_hours = match day {
            [stage] if !stage.is_typed => March::plan(morning, stage.ahead).forced_hours,
            [stage] if stage.miles < stage.daily => 0,
            _ if day.iter().any(|stage| stage.is_aboard) => 0,
            _ => planned,
        };
        (forced_hours > 0).then_some(Toll { tires: false, forced_hours })
    }

    fn price(&self, supplies: Supplies, _: &Rules) -> Option<Money> {
        Some(Money(supplies.food() * RATIONS + supplies.fodder * FEED))
    }

    fn encounter_tables(&self) -> &[RollTable] {
        static TABLES: LazyLock<Vec<RollTable>> =
            LazyLock::new(|| RollTable::of_encounters(include_str!("../../../assets/fifth/encounters.csv")));
        &TABLES
    }

    fn resolve_journey(&self, journey: &mut Journey, context: &Context<'_>) -> Result<()> {
        /// No day of a forced march is shorter.
        const LEAST_MILES: f64 = 18.0;
        if let Some(earlier) = journey.continues.and_then(|id| context.campaign.get(id).ok()) {
            journey.pace = journey.pace.take().or_else(|| earlier.pace.clone());
        }
        if let Some(word) = &mut journey.pace {
            *word = Pace::from_word(word).map_err(|cause| Refusal::of("pace", cause))?.key().to_owned();
        }
        let days =
            (f64::from(journey.route().miles()) / LEAST_MILES) as i64 + journey.astray_days.len() as i64 + 1;
        // The weather and the encounters have the entry's own dice.
        let mut dice = Roller::seeded(context.campaign.header().seed, -context.id.0);
        let needed = days * hours_past_the_usual(journey);
        journey.app_saves.roll_ahead(&journey.who, needed, &mut dice);
        journey.saves.tidy();
        Ok(())
    }

    fn journey_fields(&self, form: &mut Form<'_>, journey: &mut Journey) {
        ui::travel::fields(form, journey);
    }

    fn plan_lines(&self, ui: &mut Ui, history: &History, trip: &Trip) {
        ui::travel::plan_lines(ui, history, trip);
    }

    fn variants(&self, plan: &Journey) -> Vec<(&'static str, Journey)> {
        let at = |pace: Pace, hours| Journey { pace: Some(pace.key().to_owned()), hours, ..plan.clone() };
        let variants = [
            ("Fast pace", at(Pace::Fast, None)),
            ("Normal pace", at(Pace::Normal, None)),
            ("Slow pace", at(Pace::Slow, None)),
            ("Ten hours a day", at(Pace::of(plan), Some(10))),
        ];
        let essence = |journey: &Journey| (Pace::of(journey), journey.hours.unwrap_or(USUAL_HOURS));
        let differs =
            |(_, variant): &(_, Journey)| plan.daily_miles.is_none() && essence(variant) != essence(plan);
        variants.into_iter().filter(differs).collect()
    }
}

//! How a creature stands at each turn of its story, and the working of each figure.

use std::ops::Range;

use itertools::Itertools;

use super::Case;
use crate::calendar::Moment;
use crate::campaign::facts::Fact;
use crate::campaign::history::{CreatureAt, Event, Patient, RestTaken, Vitals, VitalsTurn, Warning};
use crate::campaign::{Campaign, EntryId, JourneyId, Order};
use crate::games::fifth::characters::{conditions, hit_dice};
use crate::games::fifth::{book, figures, ruling};
use crate::rules::healing::Condition;
use crate::rules::{Explained, Figure, Rules, Working};
use crate::words::Keyword;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Life {
    #[default]
    Up,
    Dying {
        successes: i64,
        failures: i64,
    },
    Stable {
        wakes: Moment,
    },
    Dead,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) lost: i64,
    pub(crate) temporary: i64,
    pub(crate) hit_dice_spent: i64,
    pub(crate) exhaustion: i64,
    /// The levels among them that stay until a full day's food, and water.
    pub(crate) hungry: i64,
    pub(crate) thirsty: i64,
    pub(crate) life: Life,
    pub(super) condition: Condition,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Cause {
    Entry(EntryId),
    Night,
    ComesRound,
    March { journey: JourneyId, dc: i64, total: i64 },
    Want(EntryId),
}

#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) order: Order,
    pub(crate) cause: Cause,
    pub(crate) state: State,
}

#[derive(Debug)]
pub(crate) struct Health {
    pub(crate) steps: Vec<Step>,
    pub(crate) cases: Vec<Case>,
    pub(super) slowed: Vec<Range<Moment>>,
    pub(super) events: Vec<Event>,
    pub(super) warnings: Vec<Warning>,
}

fn steps_by(steps: &[Step], at: Moment) -> &[Step] {
    &steps[..steps.partition_point(|step| step.order.0 <= at)]
}

/// A rest needs at least 1 hit point to begin.
pub(super) fn was_up_to_begin(steps: &[Step], rest: &RestTaken) -> bool {
    steps_by(steps, rest.period.start).last().is_none_or(|step| step.state.life == Life::Up)
}

impl Cause {
    fn label(self, campaign: &Campaign) -> String {
        match self {
            Self::Night => "A night’s sleep".to_owned(),
            Self::ComesRound => "Comes round".to_owned(),
            Self::March { dc, total, .. } => format!("Forced march, {total} against DC {dc}"),
            Self::Want(_) => "Hunger or thirst".to_owned(),
            Self::Entry(id) => match campaign.entry(id).map(|entry| &entry.fact) {
                Ok(Fact::Resting(resting)) => resting.kind.label().to_owned(),
                Ok(Fact::Exposure(exposure)) => exposure.to.clone(),
                Ok(fact) => crate::words::capitalised(fact.noun()),
                Err(_) => String::new(),
            },
        }
    }
}

impl Health {
    pub(crate) fn of<'a>(creature: &CreatureAt<'a>) -> &'a Self {
        static UNTOUCHED: Health = Health {
            steps: Vec::new(),
            cases: Vec::new(),
            slowed: Vec::new(),
            events: Vec::new(),
            warnings: Vec::new(),
        };
        creature.vitals().unwrap_or(&UNTOUCHED)
    }

    pub(crate) fn at(&self, at: Moment) -> State {
        steps_by(&self.steps, at).last().map_or_else(State::default, |step| step.state)
    }

    /// Adds to a working how one figure has come from 0 to where it stands, times `sign`.
    fn trace(
        &self,
        mut working: Working,
        creature: &CreatureAt<'_>,
        figure: fn(&State) -> i64,
        sign: i64,
    ) -> Working {
        const MOST_STEPS: usize = 8;
        let (steps, history) = (steps_by(&self.steps, creature.at), creature.history);
        let mut before = 0;
        let mut changes = Vec::new();
        for step in
            &steps[steps.iter().rposition(|step| figure(&step.state) == 0).map_or(0, |last| last + 1)..]
        {
            let change = figure(&step.state) - std::mem::replace(&mut before, figure(&step.state));
            if change != 0 {
                changes.push((step, sign * change));
            }
        }
        let (earlier, latest) = changes.split_at(changes.len().saturating_sub(MOST_STEPS));
        working = working.modifier("Earlier", earlier.iter().map(|(_, change)| change).sum());
        for (step, change) in latest {
            let when = history.calendar().short_moment(step.order.0, creature.at);
            working
                .push(format!("{}, {when}", step.cause.label(history.campaign())), Figure::Signed(*change));
        }
        working
    }

    fn speed_at(&self, unhindered: Explained<i64>, at: Moment, rules: &Rules) -> Explained<i64> {
        let levels = self.at(at).exhaustion;
        let lost = (levels * figures(rules).exhaustion.feet).min(unhindered.value);
        let mut speed = unhindered.plus(format!("Exhaustion {levels}"), -lost);
        speed.working.source = book!("Exhaustion");
        rules.mark(&mut speed.working, &["5e.exhaustion.feet"]);
        match self.cases.iter().find(|case| case.halves_speed(at)) {
            Some(case) => {
                let halved = speed.value / 2 - speed.value;
                speed.plus(case.affliction.name.as_str(), halved)
            }
            None => speed,
        }
    }

    /// When it is down, or at half its speed or less.
    pub(super) fn slowed_periods(&self, patient: &Patient<'_>) -> Vec<Range<Moment>> {
        let is_slowed = |at| {
            let (state, usual) = (self.at(at), patient.creature.speed);
            let lost = state.exhaustion * figures(patient.rules(at)).exhaustion.feet;
            state.condition != Condition::Conscious
                || lost > 0 && lost * 2 >= usual
                || self.cases.iter().any(|case| case.halves_speed(at))
        };
        let cases = self.cases.iter().flat_map(|case| [case.shows, Some(case.period.end)]).flatten();
        let mut turns = self.steps.iter().map(|step| step.order.0).chain(cases).sorted();
        let mut periods = Vec::new();
        while let Some(start) = turns.find(|&at| is_slowed(at)) {
            periods.push(start..turns.find(|&at| !is_slowed(at)).unwrap_or(Moment::LAST));
        }
        periods
    }

    pub(crate) fn exhaustion(&self, creature: &CreatureAt<'_>) -> Explained<i64> {
        let working = creature.rules().working(book!("Exhaustion"), &["5e.slower-rests"]);
        self.trace(working, creature, |state| state.exhaustion, 1)
            .summed("Levels of exhaustion", Figure::Number)
    }

    pub(crate) fn temporary_hit_points(&self, creature: &CreatureAt<'_>) -> Explained<i64> {
        let working =
            self.trace(Working::new(ruling!("Temporary Hit Points")), creature, |state| state.temporary, 1);
        working.summed("Temporary hit points", Figure::Number)
    }

    pub(crate) fn hit_dice_left(&self, creature: &CreatureAt<'_>) -> Explained<i64> {
        let (dice, _) = hit_dice(creature.fact, creature.level());
        let working = Working::new(book!("Short Rest")).step("When rested", Figure::Number(dice));
        self.trace(working, creature, |state| state.hit_dice_spent, -1)
            .summed("Hit dice left", Figure::Number)
    }
}

impl Vitals for Health {
    fn turns(&self) -> Vec<VitalsTurn> {
        let turn = |step: &Step| VitalsTurn {
            order: step.order,
            source: match step.cause {
                Cause::Entry(id) | Cause::Want(id) => Some(id),
                Cause::March { journey, .. } => Some(journey.entry()),
                Cause::Night | Cause::ComesRound => None,
            },
            hit_points_lost: step.state.lost,
            condition: step.state.condition,
        };
        self.steps.iter().map(turn).collect()
    }

    fn findings(&self) -> (&[Event], &[Warning]) {
        (&self.events, &self.warnings)
    }

    fn hit_points(&self, creature: &CreatureAt<'_>) -> Explained<i64> {
        let working = creature.rules().working(ruling!("Damage and Healing"), &["5e.slower-rests"]);
        let working = working.step("Unhurt", Figure::Number(creature.max_hit_points().value));
        self.trace(working, creature, |state| state.lost, -1).summed("Hit points", Figure::Number)
    }

    fn penalty(&self, creature: &CreatureAt<'_>) -> Working {
        let (levels, rules) = (self.at(creature.at).exhaustion, creature.rules());
        let working = rules.working(book!("Exhaustion"), &["5e.exhaustion.penalty"]);
        working.modifier(format!("Exhaustion {levels}"), -levels * figures(rules).exhaustion.penalty)
    }

    fn speed(&self, unhindered: Explained<i64>, creature: &CreatureAt<'_>) -> Explained<i64> {
        let speed = self.speed_at(unhindered, creature.at, creature.rules());
        match conditions(creature).find(|condition| condition.still) {
            Some(condition) => {
                let all = speed.value;
                speed.plus(condition.name.as_str(), -all)
            }
            None => speed,
        }
    }

    fn slowed(&self) -> &[Range<Moment>] {
        &self.slowed
    }

    fn fit_from(&self, at: Moment) -> Option<Moment> {
        let cases = self.cases.iter().filter(|case| case.period.contains(&at));
        let at = cases.map(|case| case.period.end).max().unwrap_or(at);
        let is_fit = |state: State| state.lost == 0 && state.exhaustion == 0;
        if is_fit(self.at(at)) {
            return (at < Moment::LAST).then_some(at);
        }
        let later = &self.steps[steps_by(&self.steps, at).len()..];
        later.iter().find(|step| is_fit(step.state)).map(|step| step.order.0)
    }

    fn gains_from(&self, rest: &RestTaken) -> bool {
        was_up_to_begin(&self.steps, rest) && self.at(rest.period.end).life == Life::Up
    }

    fn is_ill_from(&self, at: Moment) -> bool {
        self.cases.iter().any(|case| case.period.end >= at)
    }
}

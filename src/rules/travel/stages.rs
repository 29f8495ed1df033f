//! One day's way, which may change between walking and a vessel.

use super::{Ahead, Leg, Miles};

/// A part of a day that goes at one rate.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(crate) ahead: Ahead<'a>,
    /// What a whole day at this rate would cover.
    pub(crate) daily: Miles,
    pub(crate) miles: Miles,
    /// Otherwise the game's rules set the rate.
    pub(crate) is_typed: bool,
    pub(crate) is_aboard: bool,
}

/// Spends a day on the way ahead. `typed` gives a leg's daily miles where the rules do not, and
/// `by_the_rules` a day's march from some point.
pub(crate) fn stages<'a>(
    mut ahead: Ahead<'a>,
    typed: impl Fn(&Leg) -> Option<Miles>,
    by_the_rules: impl Fn(Ahead<'a>) -> Miles,
) -> Vec<Stage<'a>> {
    let mut stages = Vec::<Stage<'a>>::new();
    // What is left of the day, as miles at the last stage's rate.
    let mut left = Miles::ZERO;
    while let Some(leg) = ahead.leg() {
        let (rate, is_aboard) = (typed(leg), leg.by.is_some());
        let way = if rate.is_some() { ahead } else { ahead.walk(!stages.is_empty()) };
        let daily = rate.unwrap_or_else(|| by_the_rules(way));
        let reach = stages.last().map_or(daily, |last| daily.scaled(left, last.daily));
        let mut miles = Miles::ZERO;
        for (_, stretch) in ahead.stretches().take_while(|(next, _)| (typed(next), next.by) == (rate, leg.by))
        {
            // A change of rate rounds, and must not leave a few inches for the next day.
            let is_reached = miles + stretch <= reach || !stages.is_empty() && reach.is_near(miles + stretch);
            miles = if is_reached { miles + stretch } else { reach };
            if miles >= reach {
                break;
            }
        }
        stages.push(Stage { ahead: way, daily, miles, is_typed: rate.is_some(), is_aboard });
        if miles >= reach || miles.is_near(reach) {
            break;
        }
        (ahead, left) = (ahead.after(miles), reach - miles);
    }
    stages
}

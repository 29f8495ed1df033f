//! The fatigue of many days on the road.

use super::BySpeed;
use crate::campaign::history::CreatureAt;
use crate::games::Tiring;
use crate::rules::travel::Fatigue;
use crate::rules::{Explained, Figure, Rules, Source};
use crate::words::count;

impl Tiring for BySpeed {
    fn after_march(&self, Fatigue { days_in_a_row, points, .. }: Fatigue, rules: &Rules) -> Fatigue {
        let starts_another_stint = days_in_a_row > 0 && days_in_a_row % rules.travel.days_before_rest == 0;
        Fatigue { days_in_a_row: days_in_a_row + 1, points: points + i64::from(starts_another_stint) }
    }

    fn is_due_a_rest(&self, morning: Fatigue, rules: &Rules) -> bool {
        morning.days_in_a_row >= rules.travel.days_before_rest
    }

    fn penalty(&self, creature: &CreatureAt<'_>) -> Explained<i64> {
        let (rules, penalty) = (creature.rules(), creature.fatigue_penalty());
        let keys = ["travel.days-before-rest", "travel.rest-removes", "travel.riders-tire"];
        let mut working = rules.working(Source::Ruling(9), &keys);
        if let Some((evening, rested)) = creature.last_march() {
            let stint = count(rules.travel.days_before_rest, "day");
            working.push("Marched in a row", Figure::Days(evening.days_in_a_row));
            working.push(
                format!("−1 for each {stint} or part, after the first"),
                Figure::Signed(-evening.points),
            );
            if rested > 0 {
                let regained = Figure::Signed(evening.points + penalty);
                working.push(format!("{} of rest since", count(rested, "day")), regained);
            }
        }
        working.total("To attacks and damage", Figure::Signed(penalty)).gives(penalty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fatigue_comes_on_the_seventh_and_thirteenth_day_and_leaves_a_point_a_day() {
        let after = |days| {
            (0..days)
                .fold(Fatigue::default(), |worn, _| BySpeed.after_march(worn, Rules::of_the_default_game()))
        };
        assert_eq!([6, 7, 12, 13, 19].map(|days| after(days).points), [0, 1, 1, 2, 3]);
        assert_eq!(after(13).after_rest(1, 1), Fatigue { days_in_a_row: 0, points: 1 });
    }
}

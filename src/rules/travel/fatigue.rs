//! The fatigue of many days on the road.

use super::TravelRules;

/// How worn one creature is by travel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Fatigue {
    pub(crate) days_in_a_row: i64,
    pub(crate) points: i64,
}

impl Fatigue {
    #[must_use]
    pub(crate) fn after_travel_day(self, rules: &TravelRules) -> Self {
        let starts_another_stint = self.days_in_a_row > 0 && self.days_in_a_row % rules.days_before_rest == 0;
        Self { days_in_a_row: self.days_in_a_row + 1, points: self.points + i64::from(starts_another_stint) }
    }

    #[must_use]
    pub(crate) fn after_rest(self, days: i64, points_a_day: i64) -> Self {
        let rested = Self { days_in_a_row: 0, points: (self.points - days * points_a_day).max(0) };
        if days <= 0 { self } else { rested }
    }

    pub(crate) fn is_due_a_rest(self, rules: &TravelRules) -> bool {
        self.days_in_a_row >= rules.days_before_rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn fatigue_comes_on_the_seventh_and_thirteenth_day_and_leaves_a_point_a_day() {
        let after = |days| {
            (0..days).fold(Fatigue::default(), |worn, _| worn.after_travel_day(&Rules::darkest().travel))
        };
        assert_eq!([6, 7, 12, 13, 19].map(|days| after(days).points), [0, 1, 1, 2, 3]);
        assert_eq!(after(13).after_rest(1, 1), Fatigue { days_in_a_row: 0, points: 1 });
    }
}

//! Experience points and levels.

use serde::{Deserialize, Deserializer, de};

use super::Rules;
use super::figures::between;
use super::tables::row_for;
use crate::calendar::{Moment, Span};
use crate::money::Money;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ExperienceRules {
    #[serde(deserialize_with = "rising")]
    levels: Vec<i32>,
    #[serde(deserialize_with = "between::<_, 0, 10_000>")]
    hours_to_reflect: i64,
    #[serde(deserialize_with = "between::<_, 1, 1_000_000_000>")]
    wealth_per_point: i64,
    #[serde(skip)]
    counts_at_once: bool,
}

fn rising<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<i32>, D::Error> {
    let starts = Vec::<i32>::deserialize(deserializer)?;
    if (1..=100).contains(&starts.len()) && starts[0] >= 0 && starts.is_sorted_by(|a, b| a < b) {
        return Ok(starts);
    }
    Err(de::Error::custom("give from 1 to 100 levels, the first at 0 or more and each above the one before"))
}

impl ExperienceRules {
    /// For a game whose levels have no end, and need no night's rest.
    pub(crate) fn follow(&mut self, levels: impl Fn(i64) -> i64) {
        const TOP_LEVEL: i64 = 100;
        self.levels = (1..=TOP_LEVEL).map_while(|level| levels(level).try_into().ok()).collect();
        self.count_at_once();
    }

    /// For a game in which a level needs no night of reflection.
    pub(crate) fn count_at_once(&mut self) {
        self.counts_at_once = true;
    }

    pub(crate) fn top_level(&self) -> i64 {
        self.levels.len() as i64
    }

    pub(crate) fn level_for(&self, points: i64) -> i64 {
        self.levels.iter().take_while(|&&start| i64::from(start) <= points).count() as i64
    }

    /// What brings `points` to the start of the next level.
    pub(crate) fn milestone(&self, points: i64) -> i64 {
        (self.least_for(self.level_for(points) + 1) - points).max(0)
    }

    /// The points that wealth earns, and what is carried over to the next award.
    pub(crate) fn for_wealth(&self, wealth: Money) -> (i64, Money) {
        (wealth.0 / self.wealth_per_point, Money(wealth.0 % self.wealth_per_point))
    }

    /// The fewest points that a creature of `level` has.
    pub(crate) fn least_for(&self, level: i64) -> i64 {
        row_for(&self.levels, level)
    }
}

/// When an award has been slept on, and can count towards a level.
pub(crate) fn counts_from(awarded: Moment, rules: &Rules) -> Moment {
    if rules.experience.counts_at_once {
        return awarded;
    }
    let rested = awarded + Span::HOUR * rules.experience.hours_to_reflect;
    rested.first_day_reaching(rules.day.sunrise).at(rules.day.sunrise)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar::Day;

    #[test]
    fn level_l_starts_at_20_l_squared_plus_100_l() {
        let rules = &Rules::of_the_default_game().experience;
        for level in 1..=20 {
            let start = 20 * level * level + 100 * level;
            assert_eq!(
                (rules.least_for(level), rules.level_for(start), rules.level_for(start - 1)),
                (start, level, level - 1)
            );
        }
        assert_eq!(rules.level_for(1_000_000), 20);
    }

    #[test]
    fn every_cell_of_the_sessions_to_level_table() {
        #[rustfmt::skip]
        const TABLE_9_2: [[i64; 6]; 20] = [
            [1, 2, 3, 3, 4, 5], [2, 3, 4, 5, 6, 8], [3, 4, 5, 6, 8, 10], [3, 5, 6, 8, 10, 12],
            [4, 6, 7, 9, 11, 13], [4, 6, 8, 10, 12, 15], [4, 7, 9, 11, 14, 16], [5, 8, 10, 12, 15, 17],
            [5, 8, 10, 12, 16, 19], [6, 9, 11, 13, 17, 20], [6, 9, 12, 14, 18, 20], [6, 10, 12, 15, 19, 20],
            [7, 10, 13, 15, 19, 20], [7, 11, 14, 16, 20, 20], [7, 11, 14, 17, 20, 20], [8, 12, 15, 17, 20, 20],
            [8, 12, 15, 18, 20, 20], [8, 12, 16, 19, 20, 20], [8, 13, 16, 19, 20, 20], [9, 13, 17, 20, 20, 20],
        ];
        for (sessions, row) in (5..).step_by(5).zip(TABLE_9_2) {
            let levels = [25, 50, 75, 100, 150, 200]
                .map(|points| Rules::of_the_default_game().experience.level_for(120 + sessions * points));
            assert_eq!(levels, row, "{sessions} sessions");
        }
    }

    #[test]
    fn an_award_counts_from_the_first_sunrise_eight_hours_on() {
        for (hour, day) in [(8, 1), (22, 1), (23, 2)] {
            assert_eq!(
                counts_from(Day(0).at(Span::HOUR * hour), Rules::of_the_default_game()),
                Day(day).at(Span::HOUR * 6)
            );
        }
    }
}

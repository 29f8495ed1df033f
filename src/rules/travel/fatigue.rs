//! The count of days on the road, for a game in which they tire.

/// How worn one creature is by travel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Fatigue {
    pub(crate) days_in_a_row: i64,
    pub(crate) points: i64,
}

impl Fatigue {
    #[must_use]
    pub(crate) fn after_rest(self, days: i64, points_a_day: i64) -> Self {
        let rested = Self { days_in_a_row: 0, points: (self.points - days * points_a_day).max(0) };
        if days <= 0 { self } else { rested }
    }
}

//! Food and fodder on the road. The book has no rule for hunger, so running out only warns.

use serde::{Deserialize, Serialize};

use crate::calendar::Span;
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::equipment::ware;

/// Each is counted in days for one mouth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Supplies {
    pub(crate) fresh: i64,
    pub(crate) dried: i64,
    pub(crate) fodder: i64,
}

impl Supplies {
    /// What is left on the evening of a journey's day, counted from 0; a shortfall is negative.
    /// Fresh food is eaten first.
    #[must_use]
    pub(crate) fn after_day(self, day: i64, people: i64, animals: i64, rules: &Rules) -> Self {
        let keeps =
            |term, amount: i64| if Span::DAY * day < rules.span(term) { amount } else { amount.min(0) };
        let (fresh, dried) =
            (keeps(rules.travel.fresh_keeps, self.fresh), keeps(rules.travel.dried_keeps, self.dried));
        Self {
            fresh: (fresh - people).max(0),
            dried: dried - (people - fresh).max(0),
            fodder: self.fodder - animals,
        }
    }

    pub(crate) fn food(self) -> i64 {
        self.fresh + self.dried
    }
}

/// Dried rations for so many days of one person, bought by the week.
pub(crate) fn price_of_food(days: i64) -> Money {
    Money(ware("Rations (1 week's, dried)").map_or(0, |rations| rations.price.0) * ((days + 6) / 7))
}

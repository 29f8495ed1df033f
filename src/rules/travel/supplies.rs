//! Food and fodder on the road. Running out only warns.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::calendar::{Day, Span};
use crate::rules::Rules;

/// Each is counted in days for one mouth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Supplies {
    pub(crate) fresh: i64,
    pub(crate) dried: i64,
    pub(crate) fodder: i64,
}

impl Supplies {
    pub(crate) fn food(self) -> i64 {
        self.fresh + self.dried
    }

    /// Without any shortfall.
    #[must_use]
    pub(crate) fn in_hand(self) -> Self {
        Self { fresh: self.fresh.max(0), dried: self.dried.max(0), fodder: self.fodder.max(0) }
    }

    /// Made up to what is `needed`. Dried food in hand stands in for fresh.
    #[must_use]
    pub(crate) fn topped_up_to(self, needed: Self) -> Self {
        let dried = self.dried.max(needed.dried);
        Self { fresh: self.fresh.max(needed.food() - dried), dried, fodder: self.fodder.max(needed.fodder) }
    }

    /// What falls to some of those who own it.
    #[must_use]
    pub(crate) fn share(self, some: Mouths, all: Mouths) -> Self {
        let Self { fresh, dried, fodder } = self.in_hand();
        // What nobody eats, such as fodder without animals, is shared by heads.
        let part = |amount: i64, some_of_them: i64, eaters: i64| match eaters {
            0 => amount * (some.people + some.animals) / (all.people + all.animals).max(1),
            _ => amount * some_of_them / eaters,
        };
        Self {
            fresh: part(fresh, some.people, all.people),
            dried: part(dried, some.people, all.people),
            fodder: part(fodder, some.animals, all.animals),
        }
    }

    /// What is left once as much as there is of `taken` is gone.
    #[must_use]
    pub(crate) fn less(self, taken: Self) -> Self {
        let less = |amount: i64, taken: i64| amount - taken.min(amount.max(0));
        Self {
            fresh: less(self.fresh, taken.fresh),
            dried: less(self.dried, taken.dried),
            fodder: less(self.fodder, taken.fodder),
        }
    }
}

impl Add for Supplies {
    type Output = Self;
    fn add(self, more: Self) -> Self {
        Self {
            fresh: self.fresh + more.fresh,
            dried: self.dried + more.dried,
            fodder: self.fodder + more.fodder,
        }
    }
}

/// How many eat food, and how many fodder.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Mouths {
    pub(crate) people: i64,
    pub(crate) animals: i64,
}

/// Supplies, and how old they are. A shortfall is negative.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Stores {
    pub(crate) left: Supplies,
    fresh_since: Day,
    dried_since: Day,
}

impl Stores {
    pub(crate) fn packed(left: Supplies, day: Day) -> Self {
        Self { left, fresh_since: day, dried_since: day }
    }

    /// Other amounts of the same age.
    #[must_use]
    pub(crate) fn holding(self, left: Supplies) -> Self {
        Self { left, ..self }
    }

    /// The older food is eaten first, so all of a kind is then as old as the newest.
    #[must_use]
    pub(crate) fn restocked(self, more: Supplies, day: Day, rules: &Rules) -> Self {
        Self {
            left: self.unspoilt(day, rules).in_hand() + more,
            fresh_since: if more.fresh > 0 { day } else { self.fresh_since },
            dried_since: if more.dried > 0 { day } else { self.dried_since },
        }
    }

    pub(crate) fn unspoilt(self, day: Day, rules: &Rules) -> Supplies {
        let kept = |amount: i64, since: Day, term| {
            if Span::DAY * (day - since) < rules.span(term) { amount } else { amount.min(0) }
        };
        Supplies {
            fresh: kept(self.left.fresh, self.fresh_since, rules.travel.fresh_keeps),
            dried: kept(self.left.dried, self.dried_since, rules.travel.dried_keeps),
            ..self.left
        }
    }

    /// On the evening of `day`. Fresh food is eaten first.
    #[must_use]
    pub(crate) fn after_day(self, day: Day, Mouths { people, animals }: Mouths, rules: &Rules) -> Self {
        let Supplies { fresh, dried, fodder } = self.unspoilt(day, rules);
        self.holding(Supplies {
            fresh: (fresh - people).max(0),
            dried: dried - (people - fresh).max(0),
            fodder: fodder - animals,
        })
    }
}

//! A row of legs, and the pieces of it that a change of course keeps.

use super::{Hex, Leg, Miles};

/// What is left of a route.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Ahead<'a> {
    legs: &'a [Leg],
    /// How much of the first leg is already behind.
    done: Miles,
    /// It ends at the first leg that has a pace of its own.
    is_a_walk: bool,
    /// Its last leg goes on for ever, so that a whole day's march fits.
    is_open_ended: bool,
}

impl<'a> Ahead<'a> {
    /// What remains of `legs` after `walked`.
    pub(crate) fn of(legs: &'a [Leg], walked: Miles) -> Self {
        Self { legs, done: Miles::ZERO, is_a_walk: false, is_open_ended: false }.after(walked)
    }

    #[must_use]
    pub(crate) fn after(mut self, walked: Miles) -> Self {
        self.done = self.done + walked;
        while let Some((first, rest)) = self.legs.split_first()
            && first.miles <= self.done
        {
            (self.legs, self.done) = (rest, self.done - first.miles);
        }
        self
    }

    /// The part that goes by the game's rules. Where a vessel waits at its end, its last leg is
    /// drawn out, to learn what share of a day the walk takes.
    #[must_use]
    pub(super) fn walk(self, is_open_ended: bool) -> Self {
        Self { is_a_walk: true, is_open_ended, ..self }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.legs.is_empty()
    }

    /// The one that the group is on.
    pub(crate) fn leg(self) -> Option<&'a Leg> {
        self.legs.first()
    }

    /// Each leg with the miles that are left of it.
    pub(crate) fn stretches(self) -> impl Iterator<Item = (&'a Leg, Miles)> {
        let ends_it = move |leg: &Leg| self.is_a_walk && leg.has_own_pace();
        self.legs.iter().take_while(move |leg| !ends_it(leg)).enumerate().map(move |(index, leg)| {
            let miles = match self.legs.get(index + 1) {
                Some(next) if ends_it(next) => Miles::ENDLESS,
                None if self.is_open_ended => Miles::ENDLESS,
                _ if index == 0 => leg.miles - self.done,
                _ => leg.miles,
            };
            (leg, miles)
        })
    }

    /// The stretches of the next so many miles.
    pub(crate) fn within(self, mut miles: Miles) -> impl Iterator<Item = (&'a Leg, Miles)> {
        self.stretches().map_while(move |(leg, left)| {
            let covered = left.min(miles);
            miles = miles - covered;
            (covered > Miles::ZERO).then_some((leg, covered))
        })
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Route<'a> {
    /// Where it starts, on the map.
    pub(crate) from: Option<Hex>,
    pub(crate) legs: &'a [Leg],
}

impl<'a> Route<'a> {
    pub(crate) fn miles(self) -> Miles {
        self.legs.iter().map(|leg| leg.miles).sum()
    }

    /// Each leg with the miles from the start to its end.
    pub(crate) fn milestones(self) -> impl Iterator<Item = (&'a Leg, Miles)> {
        self.legs.iter().scan(Miles::ZERO, |so_far, leg| {
            *so_far = *so_far + leg.miles;
            Some((leg, *so_far))
        })
    }

    /// The last one reached.
    pub(crate) fn hex_after(self, walked: Miles) -> Option<Hex> {
        self.milestones().take_while(|&(_, ends)| ends <= walked).last().map_or(self.from, |(leg, _)| leg.hex)
    }

    /// The two hexes that a group is between, and how far from the first, from 0 to 1.
    pub(crate) fn place_after(self, walked: Miles) -> Option<(Hex, Hex, f32)> {
        let mut last = self.from?;
        for (leg, ends) in self.milestones() {
            if walked < ends {
                return Some((last, leg.hex?, 1.0 - (ends - walked).share_of(leg.miles)));
            }
            last = leg.hex?;
        }
        Some((last, last, 0.0))
    }

    /// All that lies beyond a point.
    pub(crate) fn onward(self, walked: Miles) -> Vec<Leg> {
        Ahead::of(self.legs, walked).stretches().map(|(leg, miles)| Leg { miles, ..leg.clone() }).collect()
    }

    /// The legs from one point on it to another, forwards or back.
    pub(crate) fn between(self, start: Miles, end: Miles) -> Vec<Leg> {
        let (near, far) = (start.min(end), start.max(end));
        let stretches = Ahead::of(self.legs, near).within(far - near);
        let mut legs: Vec<_> = stretches.map(|(leg, miles)| Leg { miles, ..leg.clone() }).collect();
        if start > end {
            // Going back, each leg ends where it began.
            let mut begins = self.hex_after(near);
            for leg in &mut legs {
                std::mem::swap(&mut leg.hex, &mut begins);
            }
            legs.reverse();
        } else if let Some(last) = legs.last_mut() {
            last.hex = self.hex_after(end);
        }
        legs
    }

    /// The way for a group that has come `walked` along this route, and means to follow a `branch`
    /// that was planned from `fork`. No mile is skipped, and none is walked twice without need.
    pub(crate) fn joining(self, branch: Route<'_>, fork: Miles, walked: Miles, turns_back: bool) -> Vec<Leg> {
        let is_past_it = walked > fork;
        let shared = match (is_past_it, turns_back) {
            (true, false) => branch.miles_along(&self.onward(fork)),
            (false, true) => branch.miles_along(&self.between(fork, Miles::ZERO)),
            _ => Miles::ZERO,
        };
        if walked.distance_from(fork) <= shared {
            return branch.onward(walked.distance_from(fork));
        }
        let parts_at = if is_past_it { fork + shared } else { fork - shared };
        [self.between(walked, parts_at), branch.onward(shared)].concat()
    }

    /// How far it runs over the same ground as `other`, from the start of both.
    fn miles_along(self, other: &[Leg]) -> Miles {
        let mut shared = Miles::ZERO;
        for (own, other) in self.legs.iter().zip(other) {
            if (&own.terrain, own.way, own.by, own.hex) != (&other.terrain, other.way, other.by, other.hex) {
                break;
            }
            if !own.miles.is_near(other.miles) {
                return shared + own.miles.min(other.miles);
            }
            shared = shared + own.miles;
        }
        shared
    }
}

/// Whether two rows of legs are the same, to the precision that miles are stored with.
pub(crate) fn is_the_same_way(one: &[Leg], other: &[Leg]) -> bool {
    let is_alike =
        |(a, b): (&Leg, &Leg)| a.miles.is_near(b.miles) && *a == Leg { miles: a.miles, ..b.clone() };
    one.len() == other.len() && one.iter().zip(other).all(is_alike)
}

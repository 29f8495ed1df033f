//! Dice as the books write them, and the odds of the open-ended d20.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::refusal::{Refusal, Result, at_most, within};

/// Whatever can show one face of a die: the program's dice, or a list of real rolls in a test.
pub(crate) trait Roll {
    fn die(&mut self, sides: i64) -> i64;

    /// A 20 rolls on and adds. A first 1 rolls on and subtracts.
    fn open_ended(&mut self) -> i64 {
        let first = self.die(20);
        let sign = match first {
            20 => 1,
            1 => -1,
            _ => return first,
        };
        let mut further = self.die(20);
        while further % 20 == 0 {
            further += self.die(20);
        }
        first + sign * further
    }
}

pub(crate) struct Roller(ChaCha8Rng);

impl Roller {
    /// The same seed and stream always give the same rolls, so a preview shows what will be stored.
    pub(crate) fn seeded(seed: i64, stream: i64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed.cast_unsigned());
        generator.set_stream(stream.cast_unsigned());
        Self(generator)
    }

    /// For a roll that the user asks for and then sees.
    pub(crate) fn fresh() -> Self {
        Self::seeded(rand::random(), 0)
    }

    pub(crate) fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        rand::seq::IndexedRandom::choose(items, &mut self.0)
    }
}

impl Roll for Roller {
    fn die(&mut self, sides: i64) -> i64 {
        self.0.random_range(1..=sides.max(1))
    }
}

/// The exact chance that 1E20 gives `target` or more.
pub(crate) fn chance_of_at_least(target: i64) -> f64 {
    // The chance that a d20, rolled on and added while it shows 20, gives `least` or more.
    let rolled_on = |least: i64| {
        let (twenties, rest) = ((least - 1).max(0) / 20, (least - 1).max(0) % 20);
        0.05_f64.powi(twenties.min(500) as i32) * (20 - rest) as f64 / 20.0
    };
    if target >= 2 { rolled_on(target) } else { 1.0 - rolled_on(2 - target) / 20.0 }
}

/// "35%", with enough places to tell a small chance from none.
pub(crate) fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 0.005 => "under 0.01%".to_owned(),
        percent if percent < 100.0 && percent > 99.995 => "over 99.99%".to_owned(),
        percent => format!("{}%", (percent * 100.0).round() / 100.0),
    }
}

/// A sum such as `3d6`, `1E20+7` or `2d8-1d4`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Dice(Vec<(i64, Die)>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Die {
    Plain(i64),
    OpenEnded,
    /// Always 1, so that a modifier is a count of these.
    Fixed,
}

impl Dice {
    /// The total, and each die that went into it.
    pub(crate) fn throw(&self, dice: &mut impl Roll) -> (i64, Vec<i64>) {
        let (mut total, mut faces) = (0, Vec::new());
        for &(count, die) in &self.0 {
            let rolls: Vec<_> = match die {
                Die::Fixed => vec![count.abs()],
                Die::Plain(sides) => (0..count.abs()).map(|_| dice.die(sides)).collect(),
                Die::OpenEnded => (0..count.abs()).map(|_| dice.open_ended()).collect(),
            };
            total += count.signum() * rolls.iter().sum::<i64>();
            faces.extend(rolls.into_iter().filter(|_| die != Die::Fixed));
        }
        (total, faces)
    }
}

impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let unreadable =
            || Refusal::new(format!("cannot read \"{text}\" as dice: write them like 3d6 or 1E20+7"));
        let number = |digits: &str| digits.trim().parse::<u32>().map(i64::from).map_err(|_| unreadable());
        let sum = text.trim().to_lowercase().replace('−', "-").replace('-', "+-").replace('%', "100");
        let terms = sum.strip_prefix('+').unwrap_or(&sum).split('+');
        at_most("terms", terms.clone().count(), 20)?;
        let term = |term: &str| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
            let Some((count, sides)) = term.split_once(['d', 'e']) else {
                return Ok((sign * number(term)?, Die::Fixed));
            };
            let (count, sides) = (if count.trim().is_empty() { 1 } else { number(count)? }, number(sides)?);
            within("dice", count, 1..=1000)?;
            within("sides", sides, 1..=10_000)?;
            match term.contains('e') {
                true if sides == 20 => Ok((sign * count, Die::OpenEnded)),
                true => Err(unreadable()),
                false => Ok((sign * count, Die::Plain(sides))),
            }
        };
        terms.map(term).collect::<Result<_>>().map(Self)
    }
}

impl<'de> serde::Deserialize<'de> for Dice {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(count, die)) in self.0.iter().enumerate() {
            write!(f, "{}{count}", if index > 0 && count >= 0 { "+" } else { "" })?;
            match die {
                Die::Plain(sides) => write!(f, "d{sides}")?,
                Die::OpenEnded => f.write_str("E20")?,
                Die::Fixed => {}
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl<const N: usize> Roll for std::array::IntoIter<i64, N> {
        fn die(&mut self, _: i64) -> i64 {
            self.next().unwrap()
        }
    }

    #[test]
    fn the_books_open_ended_rolls() {
        assert_eq!([1, 20, 7].into_iter().open_ended(), -26);
        assert_eq!([20, 20, 1].into_iter().open_ended(), 41);
    }

    #[test]
    fn odds_of_the_open_ended_roll() {
        let one_in = |odds: f64| 1.0 / odds;
        for (target, chance) in [
            (11, 0.5),
            (2, 0.95),
            (1, 0.95),
            (0, 0.95 + one_in(400.0)),
            (20, 0.05),
            (21, 0.05),
            (22, 19.0 / 400.0),
            (41, one_in(400.0)),
            (-18, 1.0 - one_in(400.0)),
        ] {
            assert!((chance_of_at_least(target) - chance).abs() < 1e-12, "{target}");
        }
    }

    #[test]
    fn sums_of_dice_are_read_and_thrown() {
        let dice: Dice = " 2D6 + e20 − d4+7".parse().unwrap();
        assert_eq!(dice.to_string(), "2d6+1E20-1d4+7");
        assert_eq!(dice.throw(&mut [3, 4, 20, 5, 2].into_iter()), (3 + 4 + 25 - 2 + 7, vec![3, 4, 25, 2]));
        for typed in ["", "d", "3d0", "1e6", "2d6+", "5000d6", "3 dogs"] {
            assert!(typed.parse::<Dice>().is_err(), "{typed}");
        }
    }
}

//! Dice as the books write them, and the odds of the open-ended d20.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::refusal::{Refusal, Result, at_most, within};
use crate::words::grouped;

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

/// A sum such as `3d6`, `1E20+7`, `2d20kh1` or `2d8!-1d4`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Dice(Vec<Term>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    /// Negative if the term is subtracted.
    count: i64,
    die: Die,
    keep: Keep,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Die {
    Plain(i64),
    /// Its highest face rolls on and adds.
    Exploding(i64),
    OpenEnded,
    /// Always 1, so that a modifier is a count of these.
    Fixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Keep {
    All,
    Highest(i64),
    Lowest(i64),
}

/// What one die showed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Face {
    value: i64,
    is_kept: bool,
}

/// One that does not count is in brackets.
impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = grouped(self.value);
        if self.is_kept { f.write_str(&value) } else { write!(f, "({value})") }
    }
}

impl Dice {
    /// The total, and each die that was thrown for it.
    pub(crate) fn throw(&self, dice: &mut impl Roll) -> (i64, Vec<Face>) {
        let (mut total, mut faces) = (0, Vec::new());
        for term in &self.0 {
            if term.die == Die::Fixed {
                total += term.count;
                continue;
            }
            let thrown = term.throw(dice);
            let kept: i64 = thrown.iter().filter(|face| face.is_kept).map(|face| face.value).sum();
            total += term.count.signum() * kept;
            faces.extend(thrown);
        }
        (total, faces)
    }
}

impl Die {
    fn roll(self, dice: &mut impl Roll) -> i64 {
        match self {
            Self::Fixed => 1,
            Self::Plain(sides) => dice.die(sides),
            Self::OpenEnded => dice.open_ended(),
            Self::Exploding(sides) => {
                let mut total = dice.die(sides);
                while total % sides == 0 {
                    total += dice.die(sides);
                }
                total
            }
        }
    }
}

impl Term {
    fn throw(&self, dice: &mut impl Roll) -> Vec<Face> {
        let mut faces: Vec<_> =
            (0..self.count.abs()).map(|_| Face { value: self.die.roll(dice), is_kept: true }).collect();
        let (kept, best_first) = match self.keep {
            Keep::All => return faces,
            Keep::Highest(kept) => (kept, -1),
            Keep::Lowest(kept) => (kept, 1),
        };
        for face in faces.iter_mut().sorted_by_key(|face| face.value * best_first).skip(kept as usize) {
            face.is_kept = false;
        }
        faces
    }

    /// From lower-case text; `None` if it is no term.
    fn read(text: &str) -> Option<Self> {
        let number = |digits: &str| digits.trim().parse::<u32>().ok().map(i64::from);
        let number_or_one = |digits: &str| if digits.trim().is_empty() { Some(1) } else { number(digits) };
        let (sign, text) = text.trim().strip_prefix('-').map_or((1, text), |rest| (-1, rest));
        if let Some(keep) = Keep::of_advantage(text.trim()) {
            return Some(Self { count: sign * 2, die: Die::Plain(20), keep });
        }
        let Some((count, rest)) = text.split_once(['d', 'e']) else {
            return Some(Self { count: sign * number(text)?, die: Die::Fixed, keep: Keep::All });
        };
        let (sides, keep) = match rest.split_once('k') {
            None => (rest, Keep::All),
            Some((sides, kept)) => match kept.strip_prefix('l') {
                Some(kept) => (sides, Keep::Lowest(number_or_one(kept)?)),
                None => (sides, Keep::Highest(number_or_one(kept.strip_prefix('h').unwrap_or(kept))?)),
            },
        };
        let die = match sides.trim_end().strip_suffix(['!', 'x']) {
            _ if text.contains('e') => (number(sides)? == 20).then_some(Die::OpenEnded)?,
            Some(sides) => Die::Exploding(number(sides)?),
            None => Die::Plain(number(sides)?),
        };
        Some(Self { count: sign * number_or_one(count)?, die, keep })
    }

    fn check(&self) -> Result<()> {
        match self.die {
            Die::Fixed => return Ok(()),
            Die::Plain(sides) => within("sides", sides, 1..=10_000)?,
            Die::Exploding(sides) => within("sides of an exploding die", sides, 2..=10_000)?,
            Die::OpenEnded => {}
        }
        within("dice", self.count.abs(), 1..=1000)?;
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) | Keep::Lowest(kept) => within("dice kept", kept, 1..=self.count.abs()),
        }
    }
}

impl Keep {
    fn of_advantage(word: &str) -> Option<Self> {
        match word {
            "adv" | "advantage" => Some(Self::Highest(1)),
            "dis" | "disadvantage" => Some(Self::Lowest(1)),
            _ => None,
        }
    }
}

impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let unreadable = || {
            Refusal::new(format!(
                "cannot read \"{text}\" as dice: write them like 3d6, 1E20+7, 4d6kh3, 2d6! or adv+5"
            ))
        };
        let sum = text.trim().to_lowercase().replace('−', "-").replace('-', "+-").replace('%', "100");
        // In "1d20+5 adv" the last word is about the first die.
        let (sum, advantage) = match sum.rsplit_once(' ') {
            Some((before, word)) if !before.trim_end().ends_with(['+', '-']) => {
                Keep::of_advantage(word).map_or((&*sum, None), |keep| (before, Some(keep)))
            }
            _ => (&*sum, None),
        };
        let terms = sum.strip_prefix('+').unwrap_or(sum).split('+');
        at_most("terms", terms.clone().count(), 20)?;
        let mut terms: Vec<_> = terms.map(Term::read).collect::<Option<_>>().ok_or_else(unreadable)?;
        if let Some(keep) = advantage {
            let single = terms.iter_mut().find(|term| term.die != Die::Fixed).filter(|term| term.count == 1);
            let single = single.ok_or_else(unreadable)?;
            (single.count, single.keep) = (2, keep);
        }
        terms.iter().try_for_each(Term::check)?;
        Ok(Self(terms))
    }
}

impl<'de> serde::Deserialize<'de> for Dice {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &Term { count, die, keep }) in self.0.iter().enumerate() {
            write!(f, "{}{count}", if index > 0 && count >= 0 { "+" } else { "" })?;
            match die {
                Die::Plain(sides) => write!(f, "d{sides}")?,
                Die::Exploding(sides) => write!(f, "d{sides}!")?,
                Die::OpenEnded => f.write_str("E20")?,
                Die::Fixed => {}
            }
            match keep {
                Keep::All => {}
                Keep::Highest(kept) => write!(f, "kh{kept}")?,
                Keep::Lowest(kept) => write!(f, "kl{kept}")?,
            }
        }
        Ok(())
    }
}

/// What the notation in a label means, for one who has not met it.
pub(crate) fn meaning_in(label: &str) -> Option<&'static str> {
    label.contains("1E20").then_some("An open-ended d20. On a 20, roll again and add; on a 1, roll again and subtract. Each further 20 rolls again.")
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
        let (total, faces) = dice.throw(&mut [3, 4, 20, 5, 2].into_iter());
        assert_eq!((total, faces.iter().join(" ").as_str()), (3 + 4 + 25 - 2 + 7, "3 4 25 2"));
        for typed in ["", "d", "3d0", "1e6", "2d6+", "5000d6", "3 dogs", "d1!", "2d6kh3", "3d6 adv"] {
            assert!(typed.parse::<Dice>().is_err(), "{typed}");
        }
    }

    #[test]
    fn dice_are_kept_dropped_and_exploded() {
        for (typed, written, total, shown) in [
            ("2d20kh1", "2d20kh1", 6, "6 (2)"),
            ("ADV + 5", "2d20kh1+5", 11, "6 (2)"),
            ("dis", "2d20kl1", 2, "(6) 2"),
            ("1d20+3 dis", "2d20kl1+3", 5, "(6) 2"),
            ("3 + adv", "3+2d20kh1", 9, "6 (2)"),
            ("4d6kl3", "4d6kl3", 2 + 5 + 1, "(6) 2 5 1"),
            ("4d6k3", "4d6kh3", 6 + 2 + 5, "6 2 5 (1)"),
            ("2d6!", "2d6!", 6 + 2 + 5, "8 5"),
            ("10-2d6xkh", "10-2d6!kh1", 2, "8 (5)"),
        ] {
            let dice: Dice = typed.parse().unwrap();
            let (sum, faces) = dice.throw(&mut [6, 2, 5, 1].into_iter());
            assert_eq!((&*dice.to_string(), sum, &*faces.iter().join(" ")), (written, total, shown));
        }
    }
}

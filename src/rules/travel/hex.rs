//! The grid of a map: flat-topped hexes, rows growing downwards, even columns half a hex lower.

use std::fmt;

use serde::Serialize;

use crate::refusal::{Refusal, Result, within};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "String")]
pub(crate) struct Hex {
    pub(crate) column: i32,
    pub(crate) row: i32,
}

impl Hex {
    pub(crate) const RANGE: std::ops::RangeInclusive<i32> = -99..=500;

    /// Clockwise from the upper left, so that side `n + 3` faces side `n`.
    pub(crate) fn neighbours(self) -> [Self; 6] {
        let low = i32::from(self.column % 2 == 0);
        [(-1, low - 1), (0, -1), (1, low - 1), (1, low), (0, 1), (-1, low)]
            .map(|(across, down)| Self { column: self.column + across, row: self.row + down })
    }

    pub(crate) fn side_towards(self, other: Self) -> Option<usize> {
        self.neighbours().iter().position(|&neighbour| neighbour == other)
    }

    pub(crate) fn steps_to(self, other: Self) -> i32 {
        let slanted_row = |hex: Self| hex.row - (hex.column + 1).div_euclid(2);
        let (across, down) = (other.column - self.column, slanted_row(other) - slanted_row(self));
        across.abs().max(down.abs()).max((across + down).abs())
    }

    /// Both ends and the hexes between, each a step to the neighbour nearest the goal.
    pub(crate) fn line_to(self, goal: Self) -> impl Iterator<Item = Self> {
        let distance = move |hex: &Self| (hex.column - goal.column).pow(2) + (hex.row - goal.row).pow(2);
        std::iter::successors(Some(self), move |&hex| {
            (hex != goal).then(|| hex.neighbours().into_iter().min_by_key(distance)).flatten()
        })
    }

    pub(crate) fn is_in_range(self) -> bool {
        Self::RANGE.contains(&self.column) && Self::RANGE.contains(&self.row)
    }

    /// Reads `0304`, `-01-02` or `120.045`, with or without a level after it; `None` for anything else.
    pub(crate) fn parse(text: &str) -> Option<Result<Self>> {
        let (hex, rest) = Self::parse_start(text.trim())?;
        rest.is_empty().then_some(hex)
    }

    /// Also gives what follows the hex.
    pub(crate) fn parse_start(text: &str) -> Option<(Result<Self>, &str)> {
        let number = |text: &str, most_digits: usize| {
            let sign = usize::from(text.starts_with('-'));
            let digits = text[sign..].bytes().take(most_digits).take_while(u8::is_ascii_digit).count();
            Some((text[..sign + digits].parse::<i32>().ok().filter(|_| digits >= 2)?, sign + digits))
        };
        let is_dotted = number(text, 9).is_some_and(|(_, length)| text[length..].starts_with('.'));
        let (most_digits, gap) = if is_dotted { (9, 1) } else { (2, 0) };
        let (column, length) = number(text, most_digits)?;
        let text = &text[length + gap..];
        let (row, length) = number(text, most_digits)?;
        let after = text[length..].strip_prefix('.').unwrap_or(&text[length..]);
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        let range = i64::from(*Self::RANGE.start())..=i64::from(*Self::RANGE.end());
        let hex = within("column", column.into(), range.clone())
            .and(within("row", row.into(), range))
            .map(|()| Self { column, row });
        let is_on_another_level = after[..after.len() - rest.len()].bytes().any(|digit| digit != b'0');
        Some((
            if is_on_another_level { Err(Refusal::of("level", "a map has only one level")) } else { hex },
            rest,
        ))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |number: i32| format!("{}{:02}", if number < 0 { "-" } else { "" }, number.abs());
        write!(
            f,
            "{}{}{}",
            digits(self.column),
            if self.column.max(self.row) > 99 { "." } else { "" },
            digits(self.row)
        )
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hex_faces_its_neighbours_and_reads_back_from_its_number() {
        for hex in [(0, 0), (3, 4), (-1, -2), (-2, 7), (120, 5)].map(|(column, row)| Hex { column, row }) {
            assert_eq!(Hex::parse(&hex.to_string()), Some(Ok(hex)));
            for (side, neighbour) in hex.neighbours().into_iter().enumerate() {
                assert_eq!((neighbour.side_towards(hex), hex.steps_to(neighbour)), (Some((side + 3) % 6), 1));
            }
        }
    }
}

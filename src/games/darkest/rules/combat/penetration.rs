//! Chapter 4: a spell against a save.

use super::blow::LOWEST_LIVE_ROLL;
use crate::dice::chance_of_at_least;
use crate::rules::{Explained, Figure, Source, Working};

/// Added to the save DC of someone who wants the spell.
pub(crate) const WILLING_TARGET: i64 = -20;

/// The points by which the casting check succeeds, or `None` if the target resists.
pub(crate) fn penetrate(roll: i64, penetration: i64, save_dc: i64) -> Explained<Option<i64>> {
    let Explained { value: total, working } = Working::new(Source::Chapter(4))
        .step("Roll", Figure::Number(roll))
        .step("Penetration", Figure::Signed(penetration))
        .summed("Total", Figure::Number);
    let (working, excess) = (working.step("Save DC", Figure::Number(save_dc)), total - save_dc);
    if roll < LOWEST_LIVE_ROLL {
        working.total("Resisted: a natural", Figure::Number(1)).gives(None)
    } else if excess < 0 {
        working.total("Resisted by", Figure::Number(-excess)).gives(None)
    } else {
        working.total("Takes hold by", Figure::Number(excess)).gives(Some(excess))
    }
}

pub(crate) fn penetration_odds(penetration: i64, save_dc: i64) -> f64 {
    chance_of_at_least((save_dc - penetration).max(LOWEST_LIVE_ROLL))
}

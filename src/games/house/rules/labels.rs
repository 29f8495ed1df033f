//! The words for how skilled, hurt or tired someone is.

use serde::Deserialize;

use super::{HouseSystem, Roster, Within};
use crate::words::keywords;

keywords! {
    Points {
        Hit = "hp", "Hit points";
        Endurance = "ep", "Endurance points";
    }
}

/// Words, each with the percentage from which it applies.
pub(super) type Scale = Roster<Within<0, 1000>>;

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Labels {
    pub(super) skill: Scale,
    pub(super) hit_points: Scale,
    pub(super) endurance: Scale,
}

fn word_for(scale: &Scale, percent: i64) -> &str {
    let reached = scale.iter().filter(|word| word.0 <= percent).max_by_key(|word| word.0);
    reached.or(scale.first()).map_or("", |word| &word.name)
}

impl HouseSystem {
    pub(crate) fn skill_label(&self, percent: i64) -> &str {
        word_for(&self.labels.skill, percent)
    }

    /// The state of someone who has `lost` points out of `full`.
    pub(crate) fn state(&self, points: Points, lost: i64, full: i64) -> &str {
        let (scale, whole) = match points {
            Points::Hit => (&self.labels.hit_points, "Unhurt"),
            Points::Endurance => (&self.labels.endurance, "Fresh"),
        };
        if lost <= 0 { whole } else { word_for(scale, lost.saturating_mul(100) / full.max(1)) }
    }
}

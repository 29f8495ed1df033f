//! How characters grow in a game.

use super::Own;
use crate::campaign::facts::{Creature, LevelUp};
use crate::campaign::history::{CourseTaken, Replay};
use crate::campaign::{CreatureId, Entry};
use crate::refusal::{Refusal, Result};
use crate::rules::abilities::Scores;
use crate::rules::{Explained, Rules};

pub(crate) trait Progression {
    /// Completes a level's choices with the game's own spellings, or refuses them.
    fn resolve_level(&self, chosen: &mut LevelUp) -> Result<()> {
        if chosen.skills.is_empty() {
            Ok(())
        } else {
            Err(Refusal::of("skills", "this game's levels buy no skills"))
        }
    }

    /// A creature before any level's choices.
    fn first_growth(&self, creature: &Creature) -> Growth {
        Growth { scores: creature.abilities.clone(), ..Growth::default() }
    }

    /// Rises to a level with nothing chosen and nothing rolled.
    fn rise_to(&self, _creature: &Creature, growth: &mut Growth, level: i64, _rules: &Rules) {
        growth.level = level;
    }

    /// Gains a level. By default there is nothing to choose, and the hit points are typed.
    fn gain_level(
        &self,
        _creature: &Creature,
        growth: &mut Growth,
        level: i64,
        chosen: &LevelUp,
        _rules: &Rules,
    ) -> LevelOutcome {
        growth.level = level;
        growth.hit_dice.extend(&chosen.hit_dice);
        LevelOutcome::default()
    }

    /// For a character whose hit points were not entered.
    fn usual_hit_points(
        &self,
        _creature: &Creature,
        _growth: &Growth,
        _rules: &Rules,
    ) -> Option<Explained<i64>> {
        None
    }

    /// What its book suggests for a usual award.
    fn experience_guide(&self) -> Option<&'static str> {
        None
    }

    /// Whether new wealth earns experience.
    fn rewards_wealth(&self) -> bool {
        false
    }

    /// A creature's courses of training, in the order that they end.
    fn courses(&self, _who: CreatureId, _pupil: &Creature, _replay: &mut Replay<'_>) -> Vec<CourseTaken> {
        Vec::new()
    }

    /// The experience that an entry of the game's own kinds gives.
    fn award(&self, _entry: &Entry, _earner: Earner<'_>, _rules: &Rules) -> Option<i64> {
        None
    }
}

/// A creature as an entry found it.
#[derive(Clone, Copy)]
pub(crate) struct Earner<'a> {
    pub(crate) id: CreatureId,
    pub(crate) creature: &'a Creature,
    pub(crate) level: i64,
    /// Those that it has finished.
    pub(crate) courses: &'a [CourseTaken],
}

/// What a creature's levels have made of it, at one point in its career.
#[derive(Debug, Clone, Default)]
pub(crate) struct Growth {
    pub(crate) level: i64,
    pub(crate) scores: Scores,
    pub(crate) hit_dice: Vec<i64>,
    pub(crate) own: Own,
}

#[derive(Debug, Default)]
pub(crate) struct LevelOutcome {
    /// What breaks the game's rules. It takes effect all the same.
    pub(crate) faults: Vec<String>,
    pub(crate) own: Own,
}

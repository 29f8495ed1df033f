//! How characters grow in a game.

use crate::campaign::facts::Creature;
use crate::campaign::history::{CourseTaken, Replay};
use crate::campaign::{CreatureId, Entry};
use crate::rules::characters::{Build, Choices, LevelReport};
use crate::rules::{Explained, Rules};

pub(crate) trait Progression {
    /// A creature before any level's choices.
    fn first_build(&self, creature: &Creature) -> Build {
        Build::new(&creature.race, None, creature.abilities.clone(), None)
    }

    /// Gains a level. By default there is nothing to choose, and the hit points are typed.
    fn gain_level(
        &self,
        _creature: &Creature,
        build: &mut Build,
        level: i64,
        choices: Choices<'_>,
        _rules: &Rules,
    ) -> LevelReport {
        build.gain_as_typed(level, choices)
    }

    /// For a character whose hit points were not entered.
    fn usual_hit_points(
        &self,
        _creature: &Creature,
        _build: &Build,
        _rules: &Rules,
    ) -> Option<Explained<i64>> {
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

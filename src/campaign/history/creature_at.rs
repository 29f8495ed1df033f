//! One creature as of one moment. Each subject adds its own questions to [`CreatureAt`].

use super::{History, Life, Roster};
use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Creature, Kind, Role};
use crate::rules::Rules;
use crate::words::capitalised;

#[derive(Clone, Copy)]
pub(crate) struct CreatureAt<'a> {
    pub(crate) id: CreatureId,
    pub(crate) fact: &'a Creature,
    pub(crate) at: Moment,
    pub(crate) history: &'a History,
    pub(super) life: &'a Life,
}

impl History {
    pub(crate) fn creature_at(&self, id: CreatureId, at: Moment) -> Option<CreatureAt<'_>> {
        let life = self.lives.get(&id)?;
        Some(CreatureAt { id, fact: Creature::within(&life.entry.fact)?, at, history: self, life })
    }

    /// Everyone, by name.
    pub(crate) fn everyone(&self, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> + Clone {
        self.those_on(&self.roster, at)
    }

    fn those_on<'a>(
        &'a self,
        roster: &'a Roster,
        at: Moment,
    ) -> impl Iterator<Item = CreatureAt<'a>> + Clone {
        roster
            .iter()
            .filter_map(move |&(_, id)| self.creature_at(id, at))
            .filter(move |creature| self.is_on_the_roster(creature.fact.made_by, at))
    }

    /// The player characters of every party and of none, by name.
    pub(crate) fn players(&self, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> + Clone {
        self.those_on(&self.players, at)
    }

    /// By name.
    pub(crate) fn animals(&self, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> {
        self.those_on(&self.animals, at)
    }

    /// The present party's player characters, by name.
    pub(crate) fn party(&self, at: Moment) -> impl Iterator<Item = CreatureAt<'_>> + Clone {
        self.players(at).filter(CreatureAt::is_in_the_party)
    }
}

impl<'a> CreatureAt<'a> {
    pub(crate) fn name(&self) -> &'a str {
        &self.fact.name
    }

    #[must_use]
    pub(crate) fn as_of(self, at: Moment) -> Self {
        Self { at, ..self }
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        self.history.rules_at(self.at)
    }

    /// "Dwarf Warrior 5"
    pub(crate) fn summary(&self) -> String {
        let (race, level) = (capitalised(&self.fact.race), self.level());
        match (&self.fact.class, self.fact.role) {
            (Some(class), _) => format!("{race} {class} {level}").trim_start().to_owned(),
            (None, Role::Animal) => {
                self.fact.monster.as_deref().or(self.fact.breed.as_deref()).unwrap_or("Animal").to_owned()
            }
            (None, _) if race.is_empty() => format!("Level {level}"),
            (None, _) => format!("{race}, level {level}"),
        }
    }
}

//! One creature as of one moment. Each subject adds its own questions to [`Standing`].

use super::{History, Life, Roster};
use crate::calendar::Moment;
use crate::campaign::CreatureId;
use crate::campaign::facts::{Creature, Kind, Role};
use crate::rules::Rules;
use crate::words::capitalised;

#[derive(Clone, Copy)]
pub(crate) struct Standing<'a> {
    pub(crate) id: CreatureId,
    pub(crate) creature: &'a Creature,
    pub(crate) at: Moment,
    pub(super) history: &'a History,
    pub(super) life: &'a Life,
}

impl History {
    pub(crate) fn standing(&self, id: CreatureId, at: Moment) -> Option<Standing<'_>> {
        let life = self.lives.get(&id)?;
        Some(Standing { id, creature: Creature::within(&life.entry.fact)?, at, history: self, life })
    }

    /// Everyone, by name.
    pub(crate) fn everyone(&self, at: Moment) -> impl Iterator<Item = Standing<'_>> + Clone {
        self.those_on(&self.roster, at)
    }

    fn those_on<'a>(&'a self, roster: &'a Roster, at: Moment) -> impl Iterator<Item = Standing<'a>> + Clone {
        roster
            .iter()
            .filter_map(move |&(_, id)| self.standing(id, at))
            .filter(move |each| self.is_on_the_roster(each.creature.made_by, at))
    }

    /// The present party's player characters, by name.
    pub(crate) fn party(&self, at: Moment) -> impl Iterator<Item = Standing<'_>> + Clone {
        self.those_on(&self.players, at).filter(Standing::is_in_the_party)
    }
}

impl<'a> Standing<'a> {
    pub(crate) fn name(&self) -> &'a str {
        &self.creature.name
    }

    pub(crate) fn rules(&self) -> &'a Rules {
        self.history.rules_at(self.at)
    }

    /// "Dwarf Warrior 5"
    pub(crate) fn summary(&self) -> String {
        let (race, level) = (capitalised(&self.creature.race), self.level());
        match (&self.creature.class, self.creature.role) {
            (Some(class), _) => format!("{race} {class} {level}"),
            (None, Role::Animal) => self
                .creature
                .monster
                .as_deref()
                .or(self.creature.breed.as_deref())
                .unwrap_or("Animal")
                .to_owned(),
            (None, _) => format!("{race}, level {level}"),
        }
    }
}

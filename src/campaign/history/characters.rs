//! What every game's creatures have, and what the dice in an entry decided.

use super::{CreatureAt, History};
use crate::campaign::facts::{Bonus, Cure, Fact, Portrait, Retirement};
use crate::campaign::{EntryId, Id};
use crate::rules::Explained;
use crate::rules::healing::Treatment;
use crate::words::grouped;

impl<'a> CreatureAt<'a> {
    pub(crate) fn speed(&self) -> Explained<i64> {
        let unhindered = self.changed_by_spells(self.fact.own_speed(&self.worn(), self.rules()));
        match self.life.body.vitals.as_deref() {
            Some(vitals) => vitals.speed(unhindered, self),
            None => unhindered,
        }
    }

    fn changed_by_spells(&self, mut speed: Explained<i64>) -> Explained<i64> {
        for (spell, feet) in self.bonuses(Bonus::SPEED) {
            let more = feet - speed.value;
            speed = speed.plus(spell, more.max(0));
        }
        for (spell, times) in self.bonuses(Bonus::SPEED_TIMES) {
            let more = speed.value * (times - 1);
            speed = speed.plus(spell, more);
        }
        speed
    }

    /// Whether it has left the story, and joined no party since.
    pub(crate) fn is_retired(&self) -> bool {
        self.party().is_none()
            && self.history.campaign.all_about::<Retirement>(self.id).any(|(_, at, _)| at <= self.at)
    }

    /// Its game's scores, by their keys.
    pub(crate) fn scores(&self) -> Vec<(&'static str, i64)> {
        let game = self.rules().game();
        game.score_names().into_iter().filter_map(|(key, _)| Some((key, game.score(*self, key)?))).collect()
    }

    pub(crate) fn portrait(&self) -> Option<(EntryId, &'a Portrait)> {
        self.history
            .campaign
            .all_about::<Portrait>(self.id)
            .map(|(id, _, portrait)| (id.entry(), portrait))
            .max_by_key(|(id, _)| *id)
    }
}

impl History {
    /// What the dice in an entry decided, in a sentence.
    pub(crate) fn result_of(&self, id: EntryId) -> Option<String> {
        let entry = self.campaign.entry(id).ok()?;
        match &entry.fact {
            Fact::ItemUse(_) => self.result_of(self.campaign.all_about::<Cure>(id).next()?.0.entry()),
            Fact::FightEnd(end) => {
                self.campaign.header().ruleset.ammunition_lost(&self.fight(end.encounter, entry.at)?)
            }
            Fact::Exposure(exposure) => {
                let verdict = if self.rules_at(entry.at).recovery().takes_hold(Id::new(id), self) {
                    "takes hold"
                } else {
                    "is shaken off"
                };
                Some(format!("With a roll of {}, the {} {verdict}.", grouped(exposure.roll(0)), exposure.to))
            }
            Fact::Cure(cure) => {
                let (remedy, roll) = (cure.remedy(&self.campaign)?, grouped(cure.roll?));
                Some(match (remedy.treatment, self.creature_at(cure.who, entry.at)?.death()) {
                    (Treatment::Restore, _) => format!("It restores up to {roll} hit points."),
                    (Treatment::Raise, None) => format!("With a roll of {roll}, the soul returns."),
                    (Treatment::Raise, Some(death)) if death.is_in_grace(entry.at) => {
                        format!("With a roll of {roll}, the soul returns, but the body cannot live yet.")
                    }
                    (Treatment::Raise, _) => format!("With a roll of {roll}, the raising fails."),
                    _ => format!("It takes {roll} days."),
                })
            }
            fact => fact.verdict(entry, self),
        }
    }
}

//! What only fifth edition writes down about a body.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Known, LARGEST_FIGURE, Record, RollsByCreature, Sight, sort_once,
};
use crate::campaign::players::Knowledge;
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::dice::Roll;
use crate::games::fifth::recovery::{Health, Life};
use crate::refusal::{Refusal, Result, within};
use crate::words::{Keyword, count, keywords};

/// Levels of exhaustion that are gained; or lost, if negative.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exhaustion {
    pub(crate) who: CreatureId,
    pub(crate) levels: i64,
}

impl Record for Exhaustion {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        if self.levels == 0 {
            return Err(Refusal::of("levels", "say how many, or a negative number to remove some"));
        }
        within("levels", self.levels, -100..=100)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let creature = history.creature_at(self.who, entry.at)?;
        Some(json!({ "exhaustion": Health::of(&creature).at(entry.at).exhaustion }))
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry()]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let verb = if self.levels < 0 { "loses" } else { "gains" };
        format!("{} {verb} {} of exhaustion", campaign.name(self.who), count(self.levels.abs(), "level"))
    }
}

/// They do not add up: the higher number stands, and 0 ends them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TemporaryHitPoints {
    pub(crate) who: CreatureId,
    pub(crate) hp: i64,
}

impl Record for TemporaryHitPoints {
    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("hp", self.hp, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry()]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is given {}", campaign.name(self.who), count(self.hp, "temporary hit point"))
    }
}

/// The program rolls the dice that are left out.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DeathSave {
    pub(crate) who: CreatureId,
    /// The d20 by itself.
    pub(crate) roll: Option<i64>,
    /// The 1d4 hours until it comes round, should this make it stable.
    pub(crate) hours: Option<i64>,
}

impl Record for DeathSave {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        let mut dice = context.dice();
        self.roll = self.roll.or(Some(dice.die(20)));
        self.hours = self.hours.or(Some(dice.die(4)));
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("roll", self.roll.unwrap_or(0), 1..=20)?;
        within("hours", self.hours.unwrap_or(0), 1..=4)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let creature = history.creature_at(self.who, entry.at)?;
        let life = Health::of(&creature).at(entry.at).life;
        Some(
            json!({ "roll": self.roll, "condition": creature.condition(), "death_saves": life.death_saves() }),
        )
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry()]
    }

    fn awaits_dice(&self) -> bool {
        self.roll.is_none()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} rolls {} on a death save", campaign.name(self.who), self.roll.unwrap_or_default())
    }
}

impl Life {
    /// `null` for one who is up, or dead.
    pub(crate) fn death_saves(self) -> Value {
        match self {
            Self::Dying { successes, failures } => {
                json!({ "successes": successes, "failures": failures, "stable": false })
            }
            Self::Stable { .. } => json!({ "successes": 0, "failures": 0, "stable": true }),
            Self::Up | Self::Dead => Value::Null,
        }
    }
}

/// First aid has stopped someone dying.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stabilising {
    pub(crate) who: CreatureId,
    /// The 1d4 hours until it comes round. Left out, the program rolls.
    pub(crate) hours: Option<i64>,
}

impl Record for Stabilising {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        self.hours = self.hours.or(Some(context.dice().die(4)));
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("who", self.who)?;
        within("hours", self.hours.unwrap_or(0), 1..=4)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, _: &Entry, _: &History) -> Option<Value> {
        Some(json!({ "hours": self.hours }))
    }

    fn links(&self) -> Vec<EntryId> {
        vec![self.who.entry()]
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} is made stable", campaign.name(self.who))
    }
}

keywords! {
    Lack {
        Food = "food", "No food";
        EnoughFood = "enough-food", "Under half rations";
        Water = "water", "Under half their water";
    }
}

/// Days of hunger or thirst, from the one that it is dated on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Privation {
    pub(crate) who: Vec<CreatureId>,
    pub(crate) lacks: Lack,
    pub(crate) days: i64,
    /// The total of each day's save against eating too little.
    pub(crate) saves: RollsByCreature,
    /// The program's d20 for each day, which counts where `saves` has run out.
    pub(crate) app_saves: RollsByCreature,
}

impl Default for Privation {
    fn default() -> Self {
        let (who, lacks, saves, app_saves) = Default::default();
        Self { who, lacks, days: 1, saves, app_saves }
    }
}

impl Record for Privation {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        sort_once(&mut self.who);
        self.saves.tidy();
        let needed = if self.lacks == Lack::EnoughFood { self.days } else { 0 };
        self.app_saves.roll_ahead(&self.who, needed, &mut context.dice());
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known_group("who", &self.who)?;
        within("days", self.days, 1..=365)?;
        self.saves.validate("saves", &self.who, ANY_ROLL, campaign)?;
        self.app_saves.validate("app_saves", &self.who, 1..=20, campaign)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn links(&self) -> Vec<EntryId> {
        self.who.iter().map(|who| who.entry()).collect()
    }

    fn forget(&mut self, gone: EntryId) {
        if self.who.len() > 1 {
            self.who.retain(|who| who.entry() != gone);
            self.saves.forget(gone);
            self.app_saves.forget(gone);
        }
    }

    fn describe(&self, campaign: &Campaign) -> String {
        format!("{} for {}: {}", self.lacks.label(), count(self.days, "day"), campaign.names(&self.who))
    }
}

impl Sight for Privation {
    fn known_to_players(&self, _: &Entry, _: &Knowledge<'_>) -> Known {
        // The program's dice are rolled ahead, so only the typed saves are theirs to see.
        Known::Part(Self { app_saves: RollsByCreature::default(), ..self.clone() }.into())
    }
}

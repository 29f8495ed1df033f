//! A d20 against an armour class.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::calendar::Moment;
use crate::campaign::facts::{
    ANY_ROLL, Affected, Context, Damage, Fact, LARGEST_FIGURE, LONGEST_NAME, Record, links, trim,
};
use crate::campaign::{Campaign, CreatureId, Entry, EntryId, History};
use crate::dice::Roll;
use crate::games::fifth::attacks::Aim;
use crate::refusal::{Refusal, Result, at_most, within};
use crate::words::keywords;

keywords! {
    Edge {
        Plain = "plain", "Plain";
        Advantage = "advantage", "Advantage";
        Disadvantage = "disadvantage", "Disadvantage";
    }
}

keywords! {
    Outcome {
        Miss = "miss", "Miss";
        Hit = "hit", "Hit";
        Critical = "critical", "Critical hit";
    }
}

/// What is left out is filled in from the two fighters as it is recorded.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AttackRoll {
    pub(crate) attacker: CreatureId,
    pub(crate) target: CreatureId,
    /// A monster's attack, a weapon, or any words.
    pub(crate) with: String,
    pub(crate) edge: Option<Edge>,
    /// One d20, or both of a roll with advantage or disadvantage.
    pub(crate) rolls: Vec<i64>,
    pub(crate) bonus: Option<i64>,
    /// As a player calls it out, in place of the dice and the bonus.
    pub(crate) total: Option<i64>,
    pub(crate) ac: Option<i64>,
    /// Any hit is a critical one, as on a helpless target.
    pub(crate) critical: Option<bool>,
    /// All that a hit does, in place of the attack's own dice.
    pub(crate) damage: Option<i64>,
    /// What it came to. It is worked out, and never typed.
    pub(crate) dealt: i64,
}

impl AttackRoll {
    /// The d20 that counts.
    fn die(&self) -> Option<i64> {
        let mut dice = self.rolls.iter().copied().filter(|_| self.total.is_none());
        match self.edge.unwrap_or_default() {
            Edge::Plain => dice.next(),
            Edge::Advantage => dice.max(),
            Edge::Disadvantage => dice.min(),
        }
    }

    fn sum(&self) -> i64 {
        self.total.unwrap_or_else(|| self.die().unwrap_or(0) + self.bonus.unwrap_or(0))
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match self.die() {
            Some(20) => Outcome::Critical,
            Some(1) => Outcome::Miss,
            _ if self.sum() < self.ac.unwrap_or(0) => Outcome::Miss,
            _ if self.critical == Some(true) => Outcome::Critical,
            _ => Outcome::Hit,
        }
    }

    /// Drops what was filled in from a fighter who is no longer the one meant.
    fn forget_figures_of(&mut self, old: &Self) {
        if (old.attacker, &old.with) != (self.attacker, &self.with) && old.bonus == self.bonus {
            self.bonus = None;
        }
        if old.target != self.target && (old.ac, old.critical) == (self.ac, self.critical) {
            (self.ac, self.critical) = (None, None);
        }
    }
}

impl Record for AttackRoll {
    fn resolve(&mut self, context: &Context<'_>) -> Result<()> {
        trim(&mut self.with);
        self.validate(context.at, context.campaign)?;
        if let Some(old) = context.amended::<Self>() {
            self.forget_figures_of(old);
        }
        let aim = Aim::of(self, context.at, context.history)?;
        if let Some(attack) = &aim.attack {
            self.with.clone_from(&attack.name);
        }
        (self.edge, self.critical) = (Some(aim.edge), Some(aim.is_critical));
        (self.bonus, self.ac) = (Some(aim.bonus.value), Some(aim.armour_class.value));
        // Both are always thrown, so that the damage falls the same whatever is corrected.
        let mut dice = context.dice();
        let thrown = [dice.die(20), dice.die(20)];
        if self.rolls.is_empty() && self.total.is_none() {
            self.rolls = thrown[..if aim.edge == Edge::Plain { 1 } else { 2 }].to_vec();
        }
        self.dealt = match (self.outcome(), self.damage) {
            (Outcome::Miss, _) => 0,
            (_, Some(typed)) => typed,
            (outcome, None) => aim
                .roll_damage(outcome == Outcome::Critical, &mut dice)
                .ok_or_else(|| Refusal::of("damage", "it hits: say how much damage it does"))?,
        };
        Ok(())
    }

    fn validate(&self, _: Moment, campaign: &Campaign) -> Result<()> {
        campaign.known("attacker", self.attacker)?;
        campaign.known("target", self.target)?;
        at_most("with", self.with.chars().count(), LONGEST_NAME)?;
        at_most("rolls", self.rolls.len(), 2)?;
        self.rolls.iter().try_for_each(|&roll| within("rolls", roll, 1..=20))?;
        for (field, figure) in [("bonus", self.bonus), ("total", self.total), ("ac", self.ac)] {
            within(field, figure.unwrap_or(0), ANY_ROLL)?;
        }
        within("damage", self.damage.unwrap_or(0), 0..=LARGEST_FIGURE)?;
        within("dealt", self.dealt, 0..=LARGEST_FIGURE)
    }

    fn affects(&self) -> &'static [Affected] {
        &[Affected::Bodies]
    }

    fn result(&self, entry: &Entry, history: &History) -> Option<Value> {
        let hit_points = history.creature_at(self.target, entry.at)?.hit_points().value;
        Some(json!({
            "roll": self.die(),
            "total": self.sum(),
            "ac": self.ac,
            "outcome": self.outcome(),
            "damage": self.dealt,
            "hp": hit_points,
        }))
    }

    fn links(&self) -> Vec<EntryId> {
        links([self.attacker, self.target])
    }

    fn companions(&self, _: &Context<'_>) -> Vec<Fact> {
        Vec::from_iter((self.dealt > 0).then(|| Damage { who: self.target, hp: self.dealt }.into()))
    }

    fn awaits_dice(&self) -> bool {
        self.total.is_none() && self.rolls.is_empty() || self.damage.is_none()
    }

    fn describe(&self, campaign: &Campaign) -> String {
        let (attacker, target) = (campaign.name(self.attacker), campaign.name(self.target));
        let with = if self.with.is_empty() { String::new() } else { format!("{}, ", self.with) };
        let (sum, dealt) = (self.sum(), self.dealt);
        match self.outcome() {
            Outcome::Miss => format!("{attacker} misses {target} ({with}{sum})"),
            Outcome::Hit => format!("{attacker} hits {target} for {dealt} ({with}{sum})"),
            Outcome::Critical => format!("{attacker} hits {target} critically for {dealt} ({with}{sum})"),
        }
    }
}

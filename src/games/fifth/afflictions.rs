//! The listed poisons and magical contagions.

use serde::Deserialize;

use super::tables::copper;
use crate::calendar::Term;
use crate::campaign::facts::Exposure;
use crate::dice::{Dice, Roll};
use crate::money::Money;
use crate::rules::tables::{flag, list, table};
use crate::words::{keywords, same_name};

keywords! {
    Onset {
        Midnight = "midnight", "At midnight";
        Days = "days", "After 1d4 days";
    }
}

keywords! {
    Repeat {
        Round = "round", "each round";
        Day = "day", "every 24 hours";
        Dawn = "dawn", "at dawn";
        LongRest = "long-rest", "after each long rest";
    }
}

keywords! {
    Quirk {
        StopsHealing = "stops-healing", "Stops healing";
        HalvesSpeed = "halves-speed", "Halves speed";
        Fever = "fever", "Fever";
        Plague = "plague", "Plague";
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Affliction {
    pub(super) name: String,
    /// How it is taken in, or "contagion".
    pub(super) kind: String,
    #[serde(deserialize_with = "copper")]
    pub(super) price: Money,
    pub(super) dc: i64,
    pub(super) onset: Option<Onset>,
    pub(super) damage: Option<Dice>,
    /// A successful save halves the damage.
    #[serde(deserialize_with = "flag")]
    pub(super) half: bool,
    #[serde(deserialize_with = "list")]
    pub(super) conditions: Vec<String>,
    pub(super) lasts: Option<Term>,
    /// Where dice say how long it lasts.
    pub(super) hours: Option<Dice>,
    /// A save that fails by so much leaves the victim unconscious.
    pub(super) knocks_out_by: Option<i64>,
    pub(super) repeats: Option<Repeat>,
    pub(super) repeat_dc: Option<i64>,
    pub(super) repeat_damage: Option<Dice>,
    /// How many repeated saves end it.
    pub(super) successes: Option<i64>,
    pub(super) quirk: Option<Quirk>,
    pub(super) note: String,
}

table!(pub(super) AFFLICTIONS: Affliction = "fifth/afflictions.csv");

pub(super) fn affliction(name: &str) -> Option<&'static Affliction> {
    AFFLICTIONS.iter().find(|listed| same_name(&listed.name, name))
}

impl Affliction {
    pub(super) fn repeat_dc(&self) -> i64 {
        self.repeat_dc.unwrap_or(self.dc)
    }

    /// What its first dice decide, and those dice.
    pub(super) fn first_dice(&self) -> Option<(&'static str, Dice)> {
        match (&self.damage, &self.hours, self.onset) {
            (Some(damage), ..) => Some(("Damage", damage.clone())),
            (_, Some(hours), _) => Some(("Hours", hours.clone())),
            (.., Some(Onset::Days)) => Some(("Days until it shows", "1d4".parse().ok()?)),
            _ => None,
        }
    }

    /// Rolls what is missing of the saves, the first dice and the damage of later failures.
    pub(super) fn roll_ahead(&self, exposure: &mut Exposure, dice: &mut impl Roll) {
        if exposure.app_rolls.is_empty() {
            exposure.app_rolls = (0..Exposure::APP_ROLLS).map(|_| dice.die(20)).collect();
        }
        if let Some((_, first)) = self.first_dice().filter(|_| exposure.effects.is_empty()) {
            exposure.effects.push(first.throw(dice).0);
        }
        if let Some(damage) = &self.repeat_damage {
            let missing = Exposure::APP_ROLLS.saturating_sub(exposure.effects.len());
            exposure.effects.extend((0..missing).map(|_| damage.throw(dice).0));
        }
    }

    /// What a failed save brings, in a few sentences.
    pub(super) fn effect(&self) -> String {
        let mut parts = Vec::new();
        if let Some(onset) = self.onset {
            parts.push(format!("{onset}."));
        }
        if let Some(damage) = &self.damage {
            parts.push(format!(
                "{damage} poison damage{}.",
                if self.half { ", or half on a success" } else { "" }
            ));
        }
        if !self.conditions.is_empty() {
            let lasts = self.lasts.map(|lasts| lasts.span(0).to_string());
            let lasts = lasts.or(self.hours.as_ref().map(|hours| format!("{hours} hours")));
            let lasts = lasts.map(|lasts| format!(" for {lasts}")).unwrap_or_default();
            parts.push(format!("{}{lasts}.", self.conditions.join(" and ")));
        }
        match self.knocks_out_by {
            Some(1) => parts.push("Unconscious meanwhile.".to_owned()),
            Some(margin) => parts.push(format!("Unconscious too if the save fails by {margin}.")),
            None => {}
        }
        if let Some(repeats) = self.repeats {
            let damage = self.repeat_damage.as_ref().map(|damage| format!(", against {damage} more"));
            let ends = self.successes.map(|successes| format!(", until {successes} succeed"));
            let (damage, ends) = (damage.unwrap_or_default(), ends.unwrap_or_default());
            parts.push(format!("A DC {} save {repeats}{damage}{ends}.", self.repeat_dc()));
        }
        parts.push(self.note.clone());
        parts.join(" ").trim_end().to_owned()
    }
}

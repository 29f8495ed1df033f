//! Bandages, herbs and healing spells: what each treats, and how.

use serde::Deserialize;

use super::{IllnessKind, Part, Severity, Tissue};
use crate::calendar::{Span, Term};
use crate::dice::Dice;
use crate::money::Money;
use crate::rules::Rules;
use crate::rules::tables::{flag, list};
use crate::words::{Keyword, count, same_name};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Treatment {
    Restore,
    Regenerate,
    Unstun,
    Wake,
    /// Stops one wound that bleeds no more than its amount.
    Bandage,
    Staunch,
    Mend,
    /// Mends, and stops the dying at once.
    Stabilise,
    /// Moves a wound to the caster.
    Transfer,
    /// Makes a whole body, living or dead.
    Renew,
    Purge,
    Halt,
    Slow,
    Preserve,
    HoldSoul,
    Raise,
    /// It acts on something that the program does not track.
    ByHand,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Remedy {
    /// A herb's name or a spell's id.
    pub(crate) id: String,
    #[serde(rename = "action")]
    pub(crate) treatment: Treatment,
    #[serde(deserialize_with = "list")]
    pub(crate) treats: Vec<Tissue>,
    #[serde(deserialize_with = "list")]
    pub(crate) illnesses: Vec<IllnessKind>,
    most_severe: Severity,
    /// How many complaints it can treat at once.
    count: i64,
    /// Rounds of stun, bleeding a round, hit points a minute, a step of a raising's DC, or a
    /// budget in which a Light part costs 1, a Serious 2 and a Critical 3.
    pub(crate) amount: i64,
    /// For the hit points, the days of delay or the raising.
    pub(crate) dice: Option<Dice>,
    delay: Option<Term>,
    pub(super) lasts: Option<Term>,
    /// How long it lasts, or else its count, is for each level of the caster.
    #[serde(deserialize_with = "flag")]
    per_level: bool,
    #[serde(deserialize_with = "flag")]
    pub(crate) regrows: bool,
    #[serde(deserialize_with = "flag")]
    pub(crate) self_only: bool,
    /// A condition that the game master sees to.
    pub(crate) note: String,
    /// These two come from the game's lists of spells and of wares.
    #[serde(skip)]
    pub(crate) spell: Option<HealingSpell>,
    /// Of one dose, for a herb.
    #[serde(skip)]
    pub(crate) price: Option<Money>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct HealingSpell {
    pub(crate) name: &'static str,
    pub(crate) path: &'static str,
    pub(crate) level: i64,
    pub(crate) mana: i64,
}

/// Something that a remedy might treat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Complaint {
    HitPoints,
    Reeling,
    Out,
    Bleeding(i64),
    Part(Part, Severity),
    Illness { kind: IllnessKind, can_worsen: bool },
    Corpse,
    InGrace,
    SoulGone,
}

impl Remedy {
    pub(crate) fn name(&self) -> &str {
        self.spell.map_or(&self.id, |spell| spell.name)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        let name = name.replace('’', "'");
        same_name(&self.id, &name) || same_name(self.name(), &name)
    }

    pub(crate) fn helps(&self, complaint: &Complaint) -> bool {
        use Treatment::*;
        match (self.treatment, complaint) {
            (Restore | Regenerate, Complaint::HitPoints)
            | (Unstun, Complaint::Reeling)
            | (Wake, Complaint::Out)
            | (Staunch, Complaint::Bleeding(_))
            | (Transfer, Complaint::Part(..) | Complaint::Illness { .. })
            | (
                Renew,
                Complaint::Part(..) | Complaint::HitPoints | Complaint::Bleeding(_) | Complaint::Corpse,
            )
            | (Preserve, Complaint::Corpse)
            | (HoldSoul, Complaint::InGrace)
            | (Raise, Complaint::SoulGone) => true,
            (Bandage, Complaint::Bleeding(rate)) => *rate <= self.amount,
            (Mend | Stabilise | Staunch, Complaint::Part(part, severity)) => {
                *severity <= self.most_severe
                    && (self.regrows || !part.is_lost)
                    && part.tissues.iter().any(|tissue| self.treats.contains(tissue))
            }
            (ByHand, Complaint::Part(part, _)) => {
                part.tissues.iter().any(|tissue| self.treats.contains(tissue))
            }
            (Purge | Slow | Halt, Complaint::Illness { kind, can_worsen }) => {
                self.illnesses.contains(kind) && (*can_worsen || self.treatment != Halt)
            }
            _ => false,
        }
    }

    /// Of the complaints that it helps, worst first, those that one use reaches.
    pub(crate) fn reaches<T>(
        &self,
        helped: Vec<T>,
        complaint: impl Fn(&T) -> &Complaint,
        caster_level: i64,
    ) -> Vec<T> {
        let most = self.count * if self.per_level && self.lasts.is_none() { caster_level } else { 1 };
        let mut budget =
            if self.treatment == Treatment::Mend && self.amount > 0 { self.amount } else { i64::MAX };
        let affordable = helped.into_iter().filter(|helpful| {
            let cost =
                if let Complaint::Part(_, severity) = complaint(helpful) { *severity as i64 + 1 } else { 0 };
            (cost <= budget).then(|| budget -= cost).is_some()
        });
        affordable.take(most as usize).collect()
    }

    /// Until it has worked. `roll` is of its dice.
    pub(crate) fn delay(&self, roll: Option<i64>, rules: &Rules) -> Span {
        self.delay
            .map_or(Span(0), |delay| rules.span(delay) * roll.filter(|_| self.dice.is_some()).unwrap_or(1))
    }

    /// `None` where it has no end.
    pub(crate) fn duration(&self, caster_level: i64, rules: &Rules) -> Option<Span> {
        self.lasts.map(|lasts| rules.span(lasts) * if self.per_level { caster_level } else { 1 })
    }

    /// What it does, as the rest of a sentence about it.
    pub(crate) fn purpose(&self, rules: &Rules) -> String {
        let either = |words: Vec<&str>| words.join(" or ");
        let illnesses = either(self.illnesses.iter().map(|kind| kind.key()).collect());
        let dice = self.dice.as_ref().map(ToString::to_string).unwrap_or_default();
        let lasting = self
            .duration(1, rules)
            .map(|span| format!(" for {span}{}", if self.per_level { " a level" } else { "" }))
            .unwrap_or_default();
        let deed = match self.treatment {
            Treatment::Restore => format!("restores {dice} hit points"),
            Treatment::Regenerate => format!("restores {} a minute", count(self.amount, "hit point")),
            Treatment::Unstun => format!("ends {} of stun", count(self.amount, "round")),
            Treatment::Wake => "wakes one who is knocked out".to_owned(),
            Treatment::Bandage => format!("stops one wound that bleeds up to {} a round", self.amount),
            Treatment::Staunch if self.amount > 100 => {
                format!("stops {} bleeding", if self.count == 1 { "one wound’s" } else { "all" })
            }
            Treatment::Staunch => format!("cuts bleeding by {} a round", self.amount),
            Treatment::Mend | Treatment::Stabilise => {
                let limit = if self.most_severe < Severity::Critical {
                    format!(" up to {}", self.most_severe)
                } else {
                    String::new()
                };
                let tissues = either(self.treats.iter().take(2).map(|tissue| tissue.label()).collect());
                format!("{} {tissues}{limit}", if self.regrows { "restores" } else { "mends" })
            }
            Treatment::Transfer => "moves a wound or an illness to the caster".to_owned(),
            Treatment::Renew => "makes a body whole, living or dead".to_owned(),
            Treatment::Purge => format!("cures {illnesses}"),
            Treatment::Halt => format!("keeps {illnesses} from worsening"),
            Treatment::Slow => format!("delays {illnesses}{lasting}"),
            Treatment::Preserve => format!("stops a corpse’s decay{lasting}"),
            Treatment::HoldSoul => format!("holds a soul that has not yet left{lasting}"),
            Treatment::Raise => "calls back a soul that has left".to_owned(),
            Treatment::ByHand => "is for the GM to apply".to_owned(),
        };
        match self.delay {
            Some(_) if self.dice.is_some() => format!("{deed} in {dice} days"),
            Some(delay) => format!("{deed} in {}", rules.span(delay)),
            None => deed,
        }
    }
}

//! One attack on one target: from the roll to damage and a grade.

use serde::{Deserialize, Serialize};

use super::{ArmourClass, Attack, Cell, Grade, Nature, Range, Tempo};
use crate::dice::chance_of_at_least;
use crate::refusal::{Refusal, Result, within};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::{Keyword, keywords};

/// Only a natural 1 brings an open-ended roll below this, and that always fails.
pub(super) const LOWEST_LIVE_ROLL: i64 = 2;

keywords! {
    Cover {
        None = "none", "No cover";
        SoftToKnees = "soft-knees", "Soft cover to the knees";
        SoftToWaist = "soft-waist", "Soft cover to the waist";
        SoftPeering = "soft-peering", "Peering from soft cover";
        SoftFull = "soft-full", "Full soft cover";
        HardToKnees = "hard-knees", "Hard cover to the knees";
        HardToWaist = "hard-waist", "Hard cover to the waist";
        HardPeering = "hard-peering", "Peering from hard cover";
        HardFull = "hard-full", "Full hard cover";
    }
}

impl Cover {
    /// `None` where no attack gets through.
    fn modifier(self) -> Option<i64> {
        Some(match self {
            Self::None => 0,
            Self::SoftToKnees => -1,
            Self::SoftToWaist | Self::HardToKnees => -2,
            Self::SoftPeering => -3,
            Self::SoftFull | Self::HardToWaist => -4,
            Self::HardPeering => -6,
            Self::HardFull => return None,
        })
    }
}

/// What the sheets cannot know. The default changes nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Situation {
    pub(crate) range: Option<Range>,
    pub(crate) cover: Cover,
    pub(crate) off_hand: bool,
    /// From above, from behind or invisible.
    pub(crate) attacker_unseen: bool,
    pub(crate) target_unseen: bool,
    pub(crate) target_running: bool,
    /// The target is at the centre of a ball.
    pub(crate) centred: bool,
    pub(crate) attacker_tempo: Tempo,
    pub(crate) target_tempo: Tempo,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Blow {
    pub(crate) attack: Attack,
    /// After wounds, and after any shift to dodge.
    pub(crate) bonus: i64,
    /// The attacker's points of fatigue.
    pub(crate) fatigue: i64,
    /// A typed bonus has the fatigue in it already.
    pub(crate) bonus_is_final: bool,
    pub(crate) armour_class: ArmourClass,
    /// All of it, the shield included.
    pub(crate) dodge: i64,
    /// The part of `dodge` that is lost when a shield does not count.
    pub(crate) shield: i64,
    pub(crate) situation: Situation,
}

/// No damage is a miss.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Hit {
    /// After the cap.
    pub(crate) total: i64,
    pub(crate) damage: i64,
    /// As the table gives it, before the target's nature.
    pub(crate) grade: Option<Grade>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Odds {
    pub(crate) hit: f64,
    pub(crate) critical: f64,
}

impl Blow {
    /// With no bonus on either side.
    #[cfg(test)]
    pub(crate) fn new(attack: Attack, armour_class: ArmourClass) -> Self {
        Self {
            attack,
            bonus: 0,
            fatigue: 0,
            bonus_is_final: false,
            armour_class,
            dodge: 0,
            shield: 0,
            situation: Situation::default(),
        }
    }

    pub(crate) fn is_ranged(&self) -> bool {
        self.situation.range.is_some() || self.attack.table.is_only_ranged()
    }

    /// Refuses a blow that cannot be struck.
    pub(crate) fn check(&self) -> Result<()> {
        within("bonus", self.bonus, -1000..=1000)?;
        within("dodge", self.dodge, -1000..=1000)?;
        if self.is_ranged() && self.situation.cover.modifier().is_none() {
            return Err(Refusal::of("cover", "a target wholly behind hard cover cannot be shot at"));
        }
        if self.is_ranged() && self.situation.target_unseen {
            return Err(Refusal::of("target", "an unseen target can be attacked only in melee"));
        }
        Ok(())
    }

    /// All that is added to the roll.
    pub(crate) fn modifier(&self) -> Explained<i64> {
        self.modifiers(Working::new(Source::Chapter(7))).summed("Added to the roll", Figure::Signed)
    }

    fn modifiers(&self, working: Working) -> Working {
        let (table, situation) = (self.attack.table, self.situation);
        let when = |applies: bool, amount: i64| if applies { amount } else { 0 };
        let shield_is_lost = table.ignores_shield || situation.attacker_unseen || situation.target_running;
        working
            .step("Attack bonus", Figure::Signed(self.bonus))
            .modifier("Fatigue", when(!self.bonus_is_final, -self.fatigue))
            .modifier(Range::Short.label(), when(situation.range == Some(Range::Short), 1))
            .modifier(Range::Long.label(), when(situation.range == Some(Range::Long), -1))
            .modifier(
                situation.cover.label(),
                when(self.is_ranged(), situation.cover.modifier().unwrap_or(0)),
            )
            .modifier("Off hand", when(situation.off_hand, -4))
            .modifier("Unseen attacker", when(situation.attacker_unseen, 2))
            .modifier("Unseen target", when(situation.target_unseen, -4))
            .modifier("Centred on the target", when(situation.centred, table.centre_bonus.unwrap_or(0)))
            .modifier(
                "Haste or slowness",
                2 * (situation.attacker_tempo.level() - situation.target_tempo.level()),
            )
            .modifier("The target’s dodge", -self.dodge)
            .modifier("Its shield does not count", when(shield_is_lost, self.shield))
    }

    /// For an open-ended `roll` of 1E20.
    pub(crate) fn resolve(&self, roll: i64) -> Explained<Hit> {
        let rolled = Working::new(Source::Chapter(7)).step("Roll", Figure::Number(roll));
        if roll < LOWEST_LIVE_ROLL {
            let miss = Hit { total: roll, damage: 0, grade: None };
            return rolled.total("Damage: a natural 1 misses", Figure::Number(0)).gives(miss);
        }
        let Explained { value: sum, mut working } = self.modifiers(rolled).summed("Total", Figure::Number);
        let total = sum.min(self.attack.cap());
        if total < sum {
            let label = self
                .attack
                .size
                .map_or("The table ends at".to_owned(), |size| format!("{size} attack: read at"));
            working.push(label, Figure::Number(total));
        }
        let Cell { damage: printed, grade } = self.attack.table.cell(total, self.armour_class);
        let damage = (printed - self.fatigue).max(printed.min(1));
        working
            .step(
                format!("{} against {}", self.attack.table.name, self.armour_class),
                Figure::Number(printed),
            )
            .modifier("Fatigue", damage - printed)
            .total(
                grade.map_or("Damage".to_owned(), |grade| format!("Damage, with critical {grade}")),
                Figure::Number(damage),
            )
            .gives(Hit { total, damage, grade })
    }

    /// Exact. A critical that the `target` would shrug off does not count.
    pub(crate) fn odds(&self, target: &Nature) -> Odds {
        let (modifier, cap) = (self.modifier().value, self.attack.cap());
        let reaching = |total: i64| chance_of_at_least((total - modifier).max(LOWEST_LIVE_ROLL));
        let mut odds = Odds::default();
        for total in 1..=cap {
            let chance = reaching(total) - if total < cap { reaching(total + 1) } else { 0.0 };
            let Cell { damage, grade } = self.attack.table.cell(total, self.armour_class);
            if damage > 0 {
                odds.hit += chance;
            }
            if grade.is_some_and(|grade| !self.attack.criticals(grade, &[], target).is_empty()) {
                odds.critical += chance;
            }
        }
        odds
    }
}

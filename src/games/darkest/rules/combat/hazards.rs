//! Chapter 9: harm from the surroundings.

use serde::{Deserialize, Serialize};

use super::{Attack, AttackTable, Critical, CriticalKind, Grade, Size, attack_table};
use crate::refusal::{Result, within};
use crate::rules::{Explained, Figure, Source, Working};
use crate::words::keywords;

keywords! {
    Hazard {
        Fall = "fall", "A fall";
        CampFire = "camp-fire", "A camp fire";
        BurningBuilding = "burning-building", "A burning building";
        Lava = "lava", "Lava or molten metal";
        AboveLava = "above-lava", "The heat above lava";
        BurningOil = "burning-oil", "Burning oil";
        Drowning = "drowning", "Drowning or suffocating";
        Trap = "trap", "A trap";
    }
}

/// A hazard with what the game master says about it. Each hazard reads only its own fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Danger {
    pub(crate) hazard: Hazard,
    /// Fall: the height.
    pub(crate) feet: i64,
    /// Fall: 1E20 plus the Strength score, for one who jumped.
    pub(crate) jump_check: i64,
    /// Fall: the sizes that a soft landing takes off.
    pub(crate) softness: i64,
    /// Oil: the thrower's Brawling. Trap: its attack bonus.
    pub(crate) bonus: i64,
    /// Oil: it was thrown at this creature, not just near it.
    pub(crate) aimed: bool,
    /// Drowning: there was time for a deep breath.
    pub(crate) deep_breath: bool,
    /// Trap: what it attacks on. Without a table it does plain `damage`.
    pub(crate) table: Option<&'static AttackTable>,
    pub(crate) size: Option<Size>,
    pub(crate) damage: i64,
}

/// What a hazard does to one creature.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Peril {
    Attack {
        attack: Attack,
        bonus: i64,
        dodgeable: bool,
    },
    /// Each round, to be passed through [`super::Nature::suffers`].
    Critical(Critical),
    Damage(i64),
    /// For so many rounds the breath is held; then see [`Breath`].
    Airless(i64),
}

impl Peril {
    pub(crate) fn is_an_attack(&self) -> bool {
        matches!(self, Self::Attack { .. })
    }

    pub(crate) fn gives_criticals(&self) -> bool {
        matches!(self, Self::Attack { .. } | Self::Critical(_))
    }
}

impl Danger {
    const AIMED_OIL_BONUS: i64 = 5;

    /// For a creature with this Constitution score.
    pub(crate) fn peril(&self, constitution: i64) -> Result<Explained<Peril>> {
        within("feet", self.feet, 0..=5000)?;
        within("jump_check", self.jump_check, -1000..=1000)?;
        within("softness", self.softness, 0..=3)?;
        within("bonus", self.bonus, -100..=100)?;
        within("damage", self.damage, 0..=100_000)?;
        let working = Working::new(Source::Chapter(9));
        let fire = |grade: Grade| {
            Working::new(Source::Chapter(9))
                .total(format!("Fire criticals of grade {grade} each round"), Figure::Number(1))
                .gives(Peril::Critical(Critical { kind: CriticalKind::Fire, grade }))
        };
        let strikes = |table, size, Explained { value: bonus, working }: Explained<i64>| {
            working.gives(Peril::Attack {
                attack: Attack { size, ..Attack::on(table) },
                bonus,
                dodgeable: true,
            })
        };
        Ok(match (self.hazard, self.table) {
            (Hazard::Fall, _) => self.fall(working)?,
            (Hazard::CampFire | Hazard::AboveLava, _) => fire(Grade::A),
            (Hazard::BurningBuilding, _) => fire(Grade::C),
            (Hazard::Lava, _) => fire(Grade::E),
            (Hazard::BurningOil, _) => {
                let bonus = working
                    .step("The thrower’s Brawling", Figure::Signed(self.bonus))
                    .modifier("Thrown at the target", if self.aimed { Self::AIMED_OIL_BONUS } else { 0 });
                strikes(
                    attack_table("fireball")?,
                    Some(Size::Small),
                    bonus.summed("Attack bonus", Figure::Signed),
                )
            }
            (Hazard::Drowning, _) => {
                let percent = if self.deep_breath { 100 } else { 50 };
                let rounds = constitution * percent / 100;
                working
                    .step("Constitution", Figure::Number(constitution))
                    .step(
                        if self.deep_breath { "A deep breath" } else { "Caught unawares" },
                        Figure::Times(percent),
                    )
                    .total("Rounds of held breath", Figure::Number(rounds))
                    .gives(Peril::Airless(rounds))
            }
            (Hazard::Trap, Some(table)) => {
                let bonus = Working::new(Source::Entries).total("Attack bonus", Figure::Signed(self.bonus));
                strikes(table, self.size, bonus.gives(self.bonus))
            }
            (Hazard::Trap, None) => Working::new(Source::Entries)
                .total("Damage", Figure::Number(self.damage))
                .gives(Peril::Damage(self.damage)),
        })
    }

    fn fall(&self, working: Working) -> Result<Explained<Peril>> {
        let feet = (self.feet - self.jump_check.max(0)).max(0);
        let working = working.step("Height", Figure::Feet(self.feet)).modifier("Jumped", feet - self.feet);
        if feet == 0 {
            return Ok(working.total("Damage", Figure::Number(0)).gives(Peril::Damage(0)));
        }
        let size = Size::Small.stepped((feet - 1) / 10).stepped(-self.softness);
        let (attack, bonus) = (Attack { size: Some(size), ..Attack::on(attack_table("crush")?) }, feet / 5);
        Ok(working
            .step(format!("{size} attack: capped at"), Figure::Number(size.cap()))
            .total("Attack bonus, 1 for each 5 ft", Figure::Signed(bonus))
            .gives(Peril::Attack { attack, bonus, dodgeable: false }))
    }
}

/// The rounds of each stage without air; death follows the last. Healing magic starts them over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Breath {
    pub(crate) held: i64,
    /// At [`Self::GASPING_PENALTY`], and unable to cast.
    pub(crate) gasping: i64,
    pub(crate) unconscious: i64,
}

impl Breath {
    pub(crate) const GASPING_PENALTY: i64 = -5;

    pub(crate) fn rounds_to_live(self) -> i64 {
        self.held + self.gasping + self.unconscious
    }
}

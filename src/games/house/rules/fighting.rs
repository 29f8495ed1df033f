//! Attack modes and situations, and the figures of a fighter who uses them.

use serde::Deserialize;

use super::arms::EXTRAS;
use super::{Attribute, Attributes, Class, Extra, HouseSystem, Named, Pool, Rate, Weapon, WeaponKind};
use crate::refusal::{Refusal, Result};
use crate::rules::tables::table;
use crate::rules::{Explained, Figure, Working};
use crate::words::{Keyword, keywords};

keywords! {
    Mode {
        Normal = "normal", "Normal attack";
        FullAttack = "full-attack", "Full attack";
        PartialAttack = "partial-attack", "Partial attack";
        PartialDefence = "partial-defence", "Partial defence";
        FullDefence = "full-defence", "Full defence";
    }
}

keywords! {
    /// As the attacker finds it.
    Situation {
        Surprise = "surprise", "By surprise";
        PartialSurprise = "partial-surprise", "By partial surprise";
        Behind = "behind", "From behind";
        Above = "above", "From above";
        Below = "below", "From below";
        Side = "side", "From the side";
        PointBlank = "point-blank", "Point blank";
        ShootingInMelee = "shooting-in-melee", "Shooting in melee";
        FirstRank = "first-rank", "In the first rank";
        Switching = "switching", "Drawing or switching";
        SwitchingBoth = "switching-both", "Switching weapon and shield";
    }
}

#[derive(Deserialize)]
pub(super) struct Effect<Cause> {
    #[serde(alias = "mode", alias = "situation")]
    pub(super) cause: Cause,
    /// `None` where no attack can be made.
    pub(super) to_hit: Option<i64>,
    pub(super) critical: i64,
    pub(super) armour: i64,
    pub(super) initiative: i64,
    #[serde(default)]
    pub(super) note: String,
}

table!(pub(super) MODES: Effect<Mode> = "house/attack-modes.csv");
table!(pub(super) SITUATIONS: Effect<Situation> = "house/situations.csv");

/// What someone fights with. Armour, shields and metals go by key or name.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Outfit<'a> {
    pub(crate) weapon: Option<&'a Weapon>,
    pub(crate) weapon_metal: Option<&'a str>,
    pub(crate) extras: &'a [Extra],
    pub(crate) armour: Option<&'a str>,
    pub(crate) armour_metal: Option<&'a str>,
    pub(crate) shield: Option<&'a str>,
    /// Its bearer is under 3 feet 6 inches.
    pub(crate) is_short: bool,
}

impl Outfit<'_> {
    fn kind(&self) -> WeaponKind {
        self.weapon.map_or(WeaponKind::Hand, |weapon| weapon.kind)
    }
}

/// How someone fights this round.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Stance<'a> {
    pub(crate) mode: Mode,
    pub(crate) situations: &'a [Situation],
}

impl Stance<'_> {
    fn counts(&self, situation: Situation, kind: WeaponKind) -> bool {
        let is = |situation| self.situations.contains(&situation);
        is(situation)
            && match situation {
                Situation::PointBlank => kind.is_bow_or_crossbow() && !is(Situation::ShootingInMelee),
                Situation::ShootingInMelee => kind.is_bow_or_crossbow(),
                Situation::FirstRank => kind == WeaponKind::SecondRank,
                Situation::PartialSurprise => !is(Situation::Surprise),
                Situation::Switching => !is(Situation::SwitchingBoth),
                _ => true,
            }
    }

    /// Adds one figure of the mode, and of each situation that counts.
    fn apply(&self, mut working: Working, kind: WeaponKind, figure: Stat) -> Working {
        for effect in MODES.iter().filter(|effect| effect.cause == self.mode) {
            working = effect.apply(working, figure);
        }
        for effect in SITUATIONS.iter().filter(|effect| self.counts(effect.cause, kind)) {
            working = effect.apply(working, figure);
        }
        working
    }
}

#[derive(Clone, Copy)]
enum Stat {
    ToHit,
    Critical,
    Armour,
    Initiative,
}

impl<Cause: Keyword> Effect<Cause> {
    fn apply(&self, working: Working, figure: Stat) -> Working {
        let amount = match figure {
            Stat::ToHit => self.to_hit.unwrap_or(0),
            Stat::Critical => self.critical,
            Stat::Armour => self.armour,
            Stat::Initiative => self.initiative,
        };
        working.modifier(self.cause.label(), amount)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Attack {
    pub(crate) to_hit: Explained<i64>,
    /// Added to the chance of a critical hit, in percent.
    pub(crate) critical: Explained<i64>,
    /// The weapon's dice with every bonus.
    pub(crate) damage: Explained<Pool>,
    /// Less than the dice can show, for someone short.
    pub(crate) most_damage: i64,
    /// For a crossbow.
    pub(crate) rate: Option<Rate>,
}

impl HouseSystem {
    /// Refused, with the reason, where no attack can be made.
    pub(crate) fn attack(
        &self,
        scores: &Attributes,
        outfit: Outfit<'_>,
        stance: Stance<'_>,
    ) -> Result<Attack> {
        let weapon = outfit.weapon.ok_or_else(|| Refusal::of("weapon", "choose a weapon"))?;
        if MODES.iter().any(|effect| effect.cause == stance.mode && effect.to_hit.is_none()) {
            return Err(Refusal::of("mode", format!("{} allows no attack", stance.mode)));
        }
        let kind = weapon.kind;
        let has = |extra: Extra| outfit.extras.contains(&extra) && extra.fits(kind);
        let rate = Rate::of(kind, scores.of(Attribute::St), has(Extra::CockingDevice));
        if rate.is_none() && WeaponKind::CROSSBOWS.contains(&kind) {
            return Err(Refusal::of("weapon", format!("{} needs more Strength", weapon.name)));
        }
        let metal = outfit.weapon_metal.map(|word| self.materials.find("metal", word)).transpose()?;
        let path = metal.map(|metal| format!("materials.{}", metal.key));
        let start = self.working(path.as_deref().as_slice());

        let (strength, dexterity) = (scores.strength(), scores.dexterity());
        let (strength_to_hit, dexterity_to_hit) = match kind {
            WeaponKind::Hand | WeaponKind::SecondRank => (strength.to_hit, dexterity.to_hit),
            WeaponKind::Scattered => (0, 0),
            _ => (0, dexterity.missile),
        };
        let mut to_hit = start
            .clone()
            .modifier("Strength", strength_to_hit)
            .modifier("Dexterity", dexterity_to_hit)
            .modifier(weapon.name.clone(), weapon.to_hit);
        let mut critical = start.clone().modifier(weapon.name.clone(), weapon.critical);
        let mut damage = match kind {
            WeaponKind::Hand | WeaponKind::SecondRank | WeaponKind::Thrown => {
                start.modifier("Strength", strength.damage)
            }
            _ if kind == WeaponKind::Atlatl || has(Extra::Tailored) => {
                start.modifier("Half of Strength", strength.damage / 2)
            }
            _ => start,
        };

        let metal = metal.map(|metal| (&*metal.name, metal.to_hit.0, metal.critical.0, metal.damage.0));
        let extras = EXTRAS.iter().filter(|row| has(row.extra));
        let extras = extras.map(|row| (row.extra.label(), row.to_hit, row.critical, row.damage));
        for (name, on_hit, on_critical, on_damage) in metal.into_iter().chain(extras) {
            to_hit = to_hit.modifier(name.to_owned(), on_hit);
            critical = critical.modifier(name.to_owned(), on_critical);
            damage = damage.modifier(name.to_owned(), on_damage);
        }
        let bonus = damage.summed("Added to the dice", Figure::Signed);
        let dice = weapon.damage.plus(bonus.value);
        Ok(Attack {
            to_hit: stance.apply(to_hit, kind, Stat::ToHit).summed("To hit", Figure::Signed),
            critical: stance
                .apply(critical, kind, Stat::Critical)
                .summed("Critical, in percent", Figure::Signed),
            damage: bonus.working.gives(dice),
            most_damage: dice.range().end() - i64::from(outfit.is_short),
            rate,
        })
    }

    /// Higher is better. `attacked` holds the attacker's situations, which can get past a guard.
    pub(crate) fn armour_class(
        &self,
        scores: &Attributes,
        outfit: Outfit<'_>,
        stance: Stance<'_>,
        attacked: &[Situation],
    ) -> Result<Explained<i64>> {
        let mut working = self.working(&["armour", "materials"]);
        if let Some(word) = outfit.armour {
            let suit = self.armour.suits.find("armour", word)?;
            working.push(suit.name.clone(), Figure::Number(suit.0));
            if let Some(word) = outfit.armour_metal {
                let metal = self.materials.find("metal", word)?;
                working = working.modifier(metal.name.clone(), metal.armour.0);
            }
        }
        let shield = outfit.shield.map(|word| self.armour.shields.find("shield", word)).transpose()?;
        let unguarded = [Situation::Surprise, Situation::PartialSurprise, Situation::Behind];
        let is_guarded =
            outfit.kind() != WeaponKind::SecondRank && !unguarded.iter().any(|part| attacked.contains(part));
        if let Some(shield) = shield.filter(|_| is_guarded) {
            working = working.modifier(shield.name.clone(), shield.armour.0);
        }
        let dexterity = scores.dexterity().armour;
        working = match dexterity {
            1.. if attacked.contains(&Situation::Surprise) => working,
            1.. if attacked.contains(&Situation::PartialSurprise) => {
                working.modifier("Half of Dexterity", dexterity / 2)
            }
            _ => working.modifier("Dexterity", dexterity),
        };
        Ok(stance.apply(working, outfit.kind(), Stat::Armour).summed("Armour class", Figure::Number))
    }

    pub(crate) fn initiative(
        &self,
        class: &Named<Class>,
        level: i64,
        scores: &Attributes,
        stance: Stance<'_>,
    ) -> Explained<i64> {
        let working = self
            .working(&["levels.initiative-until", &format!("classes.{}.initiative", class.key)])
            .modifier("Dexterity", scores.dexterity().initiative)
            .modifier(format!("{} of level {level}", class.name), self.levels.initiative(class, level));
        stance.apply(working, WeaponKind::Hand, Stat::Initiative).summed("Initiative", Figure::Signed)
    }
}
